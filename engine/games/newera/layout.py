"""A NewEra sheet, as buttons."""

from ...kit import Combatant, Item, Layout, StrikeSummary, sum_of
from .stats import Scene, damage_types, made_of, modifier, skill, weapon_die, weapon_row
from .tables import Tables


def _strike(scene: Scene, who: Combatant, item: Item | None) -> StrikeSummary:
    strength = modifier(who, "str")
    if not item:
        return StrikeSummary(f"{sum_of(skill(who, 'athletics')):+}, {max(0, 1 + strength)} bludgeoning")
    row, types = weapon_row(scene, item), damage_types(scene, item)
    bonus = sum_of(skill(who, "two-handed" if row.needs_two_hands else "one-handed"))
    damage = f"d{weapon_die(scene, item)}{strength + made_of(scene, item)[1].damage:+}".removesuffix("+0")
    can = {"two-hand": row.two_hands and not row.needs_two_hands, "versatile": types[1:]}
    return StrikeSummary(f"{bonus:+}, {damage} {types[0]}", [trait for trait, has in can.items() if has])


LAYOUT = Layout[Tables](
    moves={"Stand up": "stand", "Move": "act moves", "Shield bash": "bash", "Disarm": "disarm"},
    switches={
        "--adv": ("attack", "bash"),
        "--dis": ("attack", "bash"),
        "--two-handed": ("two-hand",),
        "--power": ("attack",),
        "--type": ("versatile",),
        "--charge": ("bash",),
    },
    titles={"--power": "power attack", "--both-hands": "parry with both hands", "--defense-mod": "defense modifier"},
    strike=_strike,
)
