"""The twelve classes, and the keys that a class and a level stand for."""

from msgspec import Struct

from ...kit import Combatant, KeyValues

FULL_SLOTS = (
    "2", "3", "42", "43", "432", "433", "4331", "4332", "43331", "43332", "433321", "433321", "4333211", "4333211",
    "43332111", "43332111", "433321111", "433331111", "433332111", "433332211",
)  # fmt: skip
"""For each level of a full caster, one digit for each level of slot."""


class Class(Struct, frozen=True):
    """`attacks` are the levels that each bring one more, and `features` has the level of each."""

    hit_die: int
    saves: tuple[str, str]
    casting: str = ""
    slots: str = ""
    attacks: tuple[int, ...] = ()
    features: dict[str, int] = {}


BARBARIAN = {"rage": 1, "reckless-attack": 2, "danger-sense": 2}
CLERIC = {"channel-divinity": 2, "turn-undead": 2, "divine-spark": 2}
MONK = {
    **dict.fromkeys(("focus", "flurry-of-blows", "patient-defense"), 2),
    "deflect-attacks": 3,
    "stunning-strike": 5,
    "evasion": 7,
}
PALADIN = {
    "lay-on-hands": 1,
    "divine-smite": 2,
    "channel-divinity": 3,
    "aura-of-protection": 6,
    "abjure-foes": 9,
    "aura-of-courage": 10,
    "radiant-strikes": 11,
}
ROGUE = {"sneak-attack": 1, "cunning-action": 2, "steady-aim": 3, "uncanny-dodge": 5, "evasion": 7}
CLASSES = {
    "barbarian": Class(12, ("str", "con"), attacks=(5,), features=BARBARIAN),
    "bard": Class(8, ("dex", "cha"), "cha", "full", features={"bardic-inspiration": 1}),
    "cleric": Class(8, ("wis", "cha"), "wis", "full", features=CLERIC),
    "druid": Class(8, ("int", "wis"), "wis", "full", features={"wild-shape": 2}),
    "fighter": Class(10, ("str", "con"), attacks=(5, 11, 20), features={"second-wind": 1, "action-surge": 2}),
    "monk": Class(8, ("str", "dex"), "wis", attacks=(5,), features=MONK),
    "paladin": Class(10, ("wis", "cha"), "cha", "half", (5,), PALADIN),
    "ranger": Class(10, ("str", "dex"), "wis", "half", (5,), {"precise-hunter": 17}),
    "rogue": Class(8, ("dex", "int"), features=ROGUE),
    "sorcerer": Class(6, ("con", "cha"), "cha", "full"),
    "warlock": Class(8, ("wis", "cha"), "cha", "pact"),
    "wizard": Class(6, ("int", "wis"), "int", "full"),
}
NO_CLASS = Class(8, ("", ""))


def class_of(who: Combatant) -> Class:
    return CLASSES.get(str(who.stats.get("class")), NO_CLASS)


def slots_at(kind: str, level: int) -> dict[int, int]:
    """How many of each level."""
    if kind == "pact":
        return {min(5, (level + 1) // 2): 1 + (level >= 2) + (level >= 11) + (level >= 17)}
    row = {"full": level, "half": (level + 1) // 2}.get(kind)
    return dict(enumerate(map(int, FULL_SLOTS[row - 1]), 1)) if row else {}


def keys_of_class(who: Combatant, values: KeyValues) -> KeyValues:
    """A new class or level brings full slots and hit dice. Charisma counts a bard's uses."""
    row = CLASSES.get(values.get("class", [str(who.stats.get("class"))])[0])
    if not row or values.keys().isdisjoint(("class", "level", "cha")):
        return {}
    level = int(values.get("level", [who.stat("level", 1)])[0])
    keys = {"feature": [name for name, needed in row.features.items() if level >= needed] or ["none"]}
    if "class" in values or "level" in values:
        lost = {name: 0 for name in who.pools if name.startswith("slot") and name[4:].isdigit()}
        pools = lost | {f"slot{slot}": count for slot, count in slots_at(row.slots, level).items()}
        keys |= {name: [f"{count}/{count}"] for name, count in (pools | {"hit-dice": level}).items()}
    return keys


def slot_for(who: Combatant, level: int) -> int:
    """A warlock has slots of one level, and casts everything with those."""
    return max(level, *slots_at("pact", who.stat("level", 1))) if class_of(who).slots == "pact" else level
