"""An ability, a house rule or a condition as it is stored: its author's own words, which only the rules read."""

from typing import Literal

from msgspec import Struct, field

Section = Literal["rules", "abilities", "conditions"]
"""Where a rulebook keeps it. A rule needs no owner, and a condition's owner is its sufferer."""
SECTIONS: tuple[Section, ...] = ("rules", "abilities", "conditions")


def own_name(who: str, name: str) -> str:
    """What an ability that is one combatant's own is stored as, since two dragons breathe differently."""
    return f"{who}/{name}"


def plain_name(stored_as: str) -> str:
    """Without its owner, if it has one."""
    return stored_as.rpartition("/")[2]


class Ability(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    """It adds `on` sums, or acts `when` an event happens, or else is used as an action.

    docs/developers/abilities.md has the keys.
    `roll` is the kind of its roll and the words for it, as ("save", "ref 17"). An effect is a command, or a step that
    has an `if` or a roll of its own.
    """

    says: str = ""
    on: str | tuple[str, ...] = ""
    add: str = ""
    when: str = ""
    do: "tuple[str | Ability, ...]" = ()
    if_: str = field(default="", name="if")
    optional: bool = False
    cost: str = ""
    uses: str = ""
    recharge: str = ""
    at: str = ""
    roll: tuple[str, str] | None = None
    outcomes: "tuple[tuple[str, tuple[str | Ability, ...]], ...]" = ()
    also: "tuple[Ability, ...]" = ()
    then: "tuple[str | Ability, ...]" = ()
    traits: tuple[str, ...] = ()
    shots: str = ""
    targets: str = ""

    @property
    def sums(self) -> tuple[str, ...]:
        if isinstance(self.on, tuple):
            return self.on
        return (self.on,) if self.on else ()

    @property
    def is_action(self) -> bool:
        return not (self.on or self.when)

    @property
    def is_left_to_gm(self) -> bool:
        """Whether it does nothing of itself, or not all that it should."""
        return not (self.do or self.roll) or "unbuilt" in self.traits

    @property
    def adds_damage(self) -> bool:
        return any("damage" in part.sums for part in (self, *self.also))

    def traits_after(self, lead: str) -> tuple[str, ...]:
        """The rest of each trait that begins so: the "action" of "again-action"."""
        return tuple([trait.removeprefix(lead) for trait in self.traits if trait.startswith(lead)])

    @property
    def period(self) -> str:
        """What brings its uses back: the round of "1/round"."""
        return "recharge" if self.recharge else self.uses.rpartition("/")[2].strip().casefold()
