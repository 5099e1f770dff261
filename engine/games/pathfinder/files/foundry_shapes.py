"""The shape of a Foundry creature's file. Whatever is not named is passed over."""

from typing import Any

from msgspec import Struct, field

from .newcomer import RANKS


class Shape(Struct, frozen=True, rename="camel"): ...


class Number(Shape, frozen=True):
    value: int = 0
    max: int = 0
    mod: int = 0
    base: int = 0
    dc: int = 0


class Text(Shape, frozen=True):
    value: str = ""


class Words(Shape, frozen=True):
    value: tuple[str, ...] = ()
    custom: str = ""


class Item(Shape, frozen=True):
    type: str
    name: str = ""
    id: str = field(default="", name="_id")
    system: dict[str, Any] = {}
    flags: dict[str, Any] = {}


class Common(Shape, frozen=True):
    """What any item's `system` has."""

    slug: str = ""
    description: Text = Text()
    traits: Words = Words()
    rules: tuple[dict[str, Any], ...] = ()


class Defence(Shape, frozen=True):
    type: str = ""
    value: int = 0
    exceptions: tuple[Any, ...] = ()
    double_vs: tuple[Any, ...] = ()


class Attributes(Shape, frozen=True):
    ac: Number
    hp: Number
    hardness: Number | int = 0
    all_saves: dict[str, Any] = {}
    adjustment: str = ""
    immunities: tuple[Defence, ...] = ()
    weaknesses: tuple[Defence, ...] = ()
    resistances: tuple[Defence, ...] = ()


class Details(Shape, frozen=True):
    level: Number


class Resources(Shape, frozen=True):
    focus: Number = Number()


class Sheet(Shape, frozen=True):
    attributes: Attributes
    details: Details
    saves: dict[str, Number]
    perception: Number
    abilities: dict[str, Number] = {}
    skills: dict[str, Number] = {}
    traits: Words = Words()
    resources: Resources = Resources()


class Actor(Shape, frozen=True):
    name: str
    system: Sheet
    items: tuple[Item, ...] = ()


class DamageRoll(Shape, frozen=True):
    damage: str | int = ""
    damage_type: str = "untyped"
    category: str = ""


class Melee(Shape, frozen=True):
    bonus: Number = Number()
    damage_rolls: dict[str, DamageRoll] = {}
    attack_effects: Words = Words()
    traits: Words = Words()
    range: Any = None

    @property
    def thrown(self) -> bool:
        return any(trait.startswith("thrown") for trait in self.traits.value)


class Material(Shape, frozen=True):
    type: str = ""
    grade: str = ""


class Runes(Shape, frozen=True):
    reinforcing: int = 0
    property: tuple[str, ...] = ()


class Gear(Common, frozen=True):
    category: Any = ""
    runes: Runes = Runes()
    specific: Any = None


class Shield(Shape, frozen=True):
    base_item: str = ""
    ac_bonus: int = 2
    hardness: int = 0
    hp: Number = Number()
    material: Material = Material()
    runes: Runes = Runes()


class Frequency(Shape, frozen=True):
    max: int = 1
    per: str = "day"


class Action(Common, frozen=True):
    action_type: Text = Text("passive")
    actions: Number = Number()
    frequency: Frequency | None = None

    @property
    def cost(self) -> str:
        """A free action has none, so that it takes nobody's turn."""
        if self.action_type.value == "action":
            return f"{min(3, max(1, self.actions.value))} actions"
        return "reaction" if self.action_type.value == "reaction" else ""


class Slots(Shape, frozen=True):
    max: int = 0
    prepared: Any = ()


class Entry(Shape, frozen=True):
    prepared: Text = Text()
    spelldc: Number = Number()
    slots: dict[str, Slots] = {}
    auto_heighten_level: Number = Number()

    def slots_at(self, rank: int) -> Slots:
        return self.slots.get(f"slot{rank}", Slots())


class Location(Shape, frozen=True):
    value: str = ""
    heightened_level: int = 0
    auto_heighten_level: int = 0
    uses: Number = Number()


class SpellDamage(Shape, frozen=True):
    formula: str | int = ""
    type: str = "untyped"
    category: str = ""
    kinds: tuple[str, ...] = ("damage",)
    apply_mod: bool = False


class SpellSave(Shape, frozen=True):
    statistic: str = ""
    basic: bool = False


class Defense(Shape, frozen=True):
    save: SpellSave = SpellSave()
    passive: dict[str, Any] = {}


class AtRank(Shape, frozen=True):
    damage: dict[str, SpellDamage] = {}


class Heightening(Shape, frozen=True):
    interval: int = 1
    damage: dict[str, str | int] = {}
    levels: dict[int, AtRank] = {}


class Spell(Common, frozen=True):
    level: Number = Number(1)
    location: Location = Location()
    time: Text = Text("2")
    damage: dict[str, SpellDamage] = {}
    defense: Defense = Defense()
    heightening: Heightening = Heightening()
    area: Any = None
    ritual: Any = None

    @property
    def rank(self) -> int:
        return min(RANKS[-1], max(1, self.level.value))
