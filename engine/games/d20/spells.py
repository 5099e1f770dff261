"""`cast`, whose damage has types, and which those who save take half of."""

from msgspec.structs import replace

from ...kit import SPELL_FLAGS, Cast, Deed, Misuse, NoTables, Scene, Word, begin_spell, require_able, spend, work_spell
from .by_hand import PARTS_DICE, deal
from .damage import DAMAGE


class Spell(Cast, frozen=True):
    half: tuple[str, ...] = ()


def cast(scene: Scene[NoTables], command: Spell) -> None:
    who = scene[command.who]
    for saved in command.half:
        if not command.damage or saved not in command.targets:
            raise Misuse(f"{scene[saved].name} takes no damage to halve.", "Give --damage and --at too.", field="half")
    require_able(scene, who)
    spend(scene, who, 1)
    begin_spell(scene, command)
    if not command.damage:
        work_spell(scene, command)
        return
    deal(scene, who, command.damage, [scene[id] for id in command.targets], command.half, command.pool)


FLAGS = (
    *[
        replace(DAMAGE, help='Rolled once, as in "8d6 fire".', example="8d6 fire") if word.field == "damage" else word
        for word in SPELL_FLAGS
    ],
    Word(
        "half",
        "who",
        "WHO",
        "They saved, and take half, rounded down; may repeat.",
        "--half",
        many=True,
        title="half damage to",
    ),
)
DEED = Deed(cast, FLAGS, PARTS_DICE | {"heal": 0})
