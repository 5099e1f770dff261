"""Elite and weak: what they do to a sheet, and to the abilities on it."""

import re
from collections.abc import Collection

from msgspec import Struct
from msgspec.structs import replace

from ... import kit
from ...kit import Amount, Combatant, KeyValues, Parts, Refusal
from .checks import UNTYPED, Modifier
from .stats import STATISTICS
from .strikes import strikes_of, weapon_in
from .tables import Scene

ADJUSTMENTS = {"elite": 2, "weak": -2, kit.NONE: 0}
HIT_POINTS = {"elite": ((1, 10), (4, 15), (19, 20), (99, 30)), "weak": ((2, -10), (5, -15), (20, -20), (99, -30))}
"""The change in hit points, up to each level."""
ADJUSTED = "adjusted"
ALWAYS_MOVED = ("ac", "fort", "ref", "will", "perception", "athletics", "acrobatics", "intimidation")
"""Any other number moves only if it is on the sheet."""


class Adjustment(Struct, frozen=True):
    name: str = kit.NONE
    hp: int = 0
    level: int = 0

    def __str__(self) -> str:
        if self.name == kit.NONE:
            return kit.NONE
        return f"{self.name} {self.hp:+} HP" + (f" {self.level:+} level" if self.level else "")


def read_adjustment(text: str) -> Adjustment:
    pattern = rf"{kit.NONE}|(elite|weak) ([+-][0-9]{{1,2}}) hp(?: ([+-][12]) levels?)?"
    if not (found := re.fullmatch(pattern, " ".join(text.casefold().split()))):
        mend = f'`adjust=elite` makes an adjustment; {ADJUSTED}="elite +15 hp" says that the numbers have had one.'
        raise Refusal(f'{ADJUSTED} cannot be "{text}".', mend, field=ADJUSTED)
    return Adjustment(found[1] or kit.NONE, int(found[2] or 0), int(found[3] or 0))


def _had(who: Combatant) -> Adjustment:
    return read_adjustment(str(who.stats.get(ADJUSTED, kit.NONE)))


def is_written_out(ability: kit.Ability) -> bool:
    """Whether elite or weak moves the number of its roll. One that is read from the sheet has moved already."""
    return not ability.roll or "{" not in ability.roll[1]


def to_abilities(who: Combatant, *, limited: bool = False) -> Modifier:
    """For an ability's own DC or bonus; or its damage, which moves twice as far if its uses are `limited`."""
    name = _had(who).name
    return name, UNTYPED, ADJUSTMENTS[name] * (2 if limited else 1)


def adjust(scene: Scene, who: Combatant, values: KeyValues) -> None:
    """It changes the numbers once. An earlier one comes off, but for numbers that are given afresh."""
    name, earlier = values["adjust"][0], _had(who)
    new, old = ADJUSTMENTS[name], ADJUSTMENTS[earlier.name]
    others = [key for key in (*STATISTICS, "dc", "spell-attack") if key in who.stats]
    for key in dict.fromkeys([*ALWAYS_MOVED, *others]):
        change = new if key in values else new - old
        scene.record(kit.StatSet(who.id, key, who.stat(key) + change, key in who.assumed))
    _adjust_strikes(scene, who, new, old, kit.strike_names(kit.without_none(values.get("strike", ()))))

    level = who.stat("level") if "level" in values else who.stat("level") - earlier.level
    pool = who.pools[kit.HP]
    plain = pool.max if "/" in values.get(kit.HP, [""])[0] else pool.max - earlier.hp
    full = max(1, plain + next((points for up_to, points in HIT_POINTS.get(name, ()) if level <= up_to), 0))
    now = max(1, pool.now + full - pool.max) if pool.now else 0
    made = Adjustment(name, full - plain, _change_of_level(name, level))
    scene.record(kit.PoolSet(who.id, kit.HP, now, full, kit.HP in who.assumed))
    scene.record(kit.StatSet(who.id, "level", level + made.level))
    scene.record(kit.StatSet(who.id, ADJUSTED, str(made)))


def _change_of_level(name: str, level: int) -> int:
    if name == "elite":
        return 2 if level <= 0 else 1
    if name == "weak":
        return -2 if level == 1 else -1
    return 0


def _adjust_strikes(scene: Scene, who: Combatant, new: int, old: int, fresh: Collection[str]) -> None:
    for item in strikes_of(who):
        strike, change = kit.read_strike(kit.line_of(item)), new if item.name in fresh else new - old
        parts = list(strike.damage.parts)
        typed = weapon_in(item).damage
        if typed.immediate:
            first = typed.parts.index(typed.immediate[0])
            dice = kit.amount(parts[first].dice)
            plus = dice.plus + change
            parts[first] = replace(parts[first], dice=str(Amount(dice.terms, plus if dice.terms else max(1, plus))))
        line = replace(strike, bonus=strike.bonus + change, damage=Parts(tuple(parts), strike.damage.riders))
        kit.set_item(scene, who, item, terms=(("strike", str(line)),))
