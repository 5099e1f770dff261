"""Knights ride at each other until one falls."""

from shieldlog.engine.kit import NoTables, System, Tactic, Wording, nothing

from . import sheet
from .tilt import ROLLS, TILT, Tilt, moves

SYSTEM: System[NoTables] = System(
    name="joust",
    wording=Wording("Joust", "course", "tilt", "health", {"seat": "seat"}),
    keys=sheet.KEYS,
    deeds={Tilt: TILT},
    equip=sheet.equip,
    keys_of=sheet.keys_of,
    rolls=ROLLS,
    tactics={
        "brace": Tactic(moves, "rides, and braces while the shield lasts"),
        "trust-to-luck": Tactic(moves, "rides, and never braces", nothing),
    },
)
