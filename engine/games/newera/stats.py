"""What is worked out from a sheet: modifiers, feats, what gear is made of, and what two hands can do with it."""

from bisect import bisect_right

from ...kit import Combatant, Item, Term, amount, defence_conditions, sum_of
from .tables import Material, Scene, Weapon

LP = "lp"
FRAMES = 3

LEAST_SCORES = (1, 5, 7, 9, 10, 12, 13, 15, 17, 19, 21, 24, 27, 30)
MODIFIERS = (-4, -3, -2, -1, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9)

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
HANDS = 2
UNARMED = "unarmed"


def modifier(who: Combatant, ability: str) -> int:
    return MODIFIERS[bisect_right(LEAST_SCORES, who.stat(ability)) - 1]


def skill(who: Combatant, name: str) -> list[Term]:
    return [(name, who.stat(name)), *[(ability.title(), modifier(who, ability)) for ability in SKILLS[name]]]


def passive_agility(who: Combatant) -> int:
    if "unconscious" in who.conditions:
        return 0
    agility = who.stat("agility", max(who.stat("dex") - who.stat("size"), 0))
    return agility + sum_of(defence_conditions(who))


def has_feat(who: Combatant, feat: str) -> bool:
    return feat in who.listed("feat")


def armour_of(who: Combatant) -> int:
    if not who.armour:
        return 0
    return who.armour + sum([ARMOUR_SPECIALIST.get(feat, 0) for feat in who.listed("feat")])


def made_of(scene: Scene, weapon: Item) -> tuple[Weapon, Material]:
    return scene.tables.made_weapons[weapon.name]


def weapon_row(scene: Scene, weapon: Item) -> Weapon:
    return made_of(scene, weapon)[0]


def weapon_die(scene: Scene, weapon: Item, *, two_handed: bool = False) -> int:
    """The sides of its damage die."""
    row = weapon_row(scene, weapon)
    die = row.two_hands if two_handed or row.needs_two_hands else row.one_hand
    return amount(die).sides if die else 0


def damage_types(scene: Scene, weapon: Item | None) -> tuple[str, ...]:
    return weapon_row(scene, weapon).types if weapon and weapon.kind == "weapon" else ("bludgeoning",)


def can_cut(scene: Scene, item: Item) -> bool:
    types = damage_types(scene, item)
    return ("slashing" in types or "piercing" in types) and not weapon_row(scene, item).is_odd


def rating(scene: Scene, shield: Item) -> int:
    row, material = scene.tables.made_shields[shield.name]
    return max(0, row.rating + material.rating)


def durability(scene: Scene, item: Item) -> int:
    row, material = scene.tables.made_shields[item.name] if item.kind == "shield" else made_of(scene, item)
    return row.durability + material.durability


def bash_damage(scene: Scene, shield: Item) -> str:
    """This shield's own, or else its type's, if either has been given."""
    of_its_type = scene.tables.made_shields[shield.name][0].bash_damage
    return shield.bash_damage or ("" if of_its_type is None else str(of_its_type))


def hands_for(scene: Scene, item: Item) -> int:
    return 2 if item.kind == "weapon" and weapon_row(scene, item).needs_two_hands else 1


def free_hands(scene: Scene, who: Combatant) -> int:
    return max(0, HANDS - sum([hands_for(scene, item) for item in who.holding]))


def too_few_hands(scene: Scene, who: Combatant, item: Item) -> bool:
    """One hand can hold any item, but not wield a two-handed one."""
    return len(who.hands) > 1 and hands_for(scene, item) == 2


def weapons_in_hand(scene: Scene, who: Combatant) -> list[Item]:
    """Whole or broken, but no odd objects."""
    return [item for item in who.holding if item.kind == "weapon" and not weapon_row(scene, item).is_odd]


def weapon_in_hand(scene: Scene, who: Combatant) -> Item | None:
    """What an attack uses unless told."""
    return _first_wieldable(scene, who, [weapon for weapon in weapons_in_hand(scene, who) if not weapon.broken])


def weapon_to_parry_with(scene: Scene, who: Combatant) -> Item | None:
    melee = [weapon for weapon in weapons_in_hand(scene, who) if weapon_row(scene, weapon).is_melee]
    return _first_wieldable(scene, who, melee)


def shield_in_hand(who: Combatant) -> Item | None:
    """A broken one only if there is no other."""
    for item in who.holding:
        if item.kind == "shield" and not item.broken:
            return item
    return who.shield


def _first_wieldable(scene: Scene, who: Combatant, weapons: list[Item]) -> Item | None:
    """The first that can be wielded. Failing that the first, so that a refusal can say what is wrong with it."""
    for weapon in weapons:
        if not weapon.broken and not too_few_hands(scene, who, weapon):
            return weapon
    return weapons[0] if weapons else None
