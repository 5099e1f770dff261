"""A combatant's modifiers, feats, hands and gear."""

from bisect import bisect_right

from ...events.working import Term
from ...projections.state import Combatant, Item
from .tables import Frame, Material, Weapon

HP, LP = "hp", "lp"
FRAMES = 3
HANDS = 2

SCORE_STEPS = (5, 7, 9, 10, 12, 13, 15, 17, 19, 21, 24, 27, 30)
"""The least score for each modifier from -3 up."""

SKILLS = {
    "defense": ("str",),
    "one-handed": ("dex",),
    "two-handed": ("str",),
    "athletics": ("str",),
    "endurance": ("str", "con"),
}
ARMOUR_SPECIALIST = {
    "armor-specialist:1": 1,
    "armor-specialist:2": 3,
    "armor-specialist:3": 6,
    "armor-specialist:4": 10,
}


def modifier(who: Combatant, ability: str) -> int:
    return bisect_right(SCORE_STEPS, who.stat(ability)) - 4


def skill(who: Combatant, name: str) -> list[Term]:
    return [(name, who.stat(name)), *[(ability.title(), modifier(who, ability)) for ability in SKILLS[name]]]


def passive_agility(who: Combatant) -> int:
    if "unconscious" in who.conditions:
        return 0
    return who.stat("agility", max(who.stat("dex") - who.stat("size"), 0)) + sum(
        [held.defence for held in who.conditions.values()]
    )


def has_feat(who: Combatant, feat: str) -> bool:
    return feat in who.listed("feat")


def armour_of(who: Combatant) -> int:
    return who.armour and who.armour + max([ARMOUR_SPECIALIST.get(feat, 0) for feat in who.listed("feat")], default=0)


def conscious(who: Combatant) -> bool:
    return "unconscious" not in who.conditions and "dead" not in who.conditions


def made_of(scene: Frame, item: Item) -> tuple[Weapon, Material]:
    return scene.tables.made_weapons[item.name]


def rating(scene: Frame, shield: Item) -> int:
    row, material = scene.tables.made_shields[shield.name]
    return row.rating + material.rating


def durability(scene: Frame, item: Item) -> int:
    row, material = scene.tables.made_shields[item.name] if item.kind == "shield" else made_of(scene, item)
    return row.durability + material.durability


def hands_for(scene: Frame, item: Item) -> int:
    return 2 if item.kind == "weapon" and made_of(scene, item)[0].needs_two_hands else 1


def free_hands(scene: Frame, who: Combatant) -> int:
    return max(0, HANDS - sum([hands_for(scene, item) for item in who.holding]))


def weapons_in_hand(scene: Frame, who: Combatant) -> list[Item]:
    """Those that could be fought with: whole, and no odd objects."""
    return [
        item for item in who.holding if item.kind == "weapon" and not item.broken and not made_of(scene, item)[0].is_odd
    ]


def usable_shield(who: Combatant) -> Item | None:
    return next((item for item in who.holding if item.kind == "shield" and not item.broken), None)
