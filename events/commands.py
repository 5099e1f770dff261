"""What the GM asks for. Combatants and items are names as typed, and ids once bound.

Keys, rulings and modifiers stay in the GM's words: "ps=16", "ties=attack", "+10 high ground".
A game accepts only the fields that it declares flags for. One that needs more declares a command of its own.
"""

from typing import TYPE_CHECKING, Literal

from msgspec import Struct

from .event_types import snake_case

FactValue = int | str | tuple[str, ...]
"""A fact that a rule or a command tells an ability."""


class Command(Struct, frozen=True, gc=False, omit_defaults=True, kw_only=True, tag=snake_case):
    """Whatever its type, a command says who acts, at whom, and whether in secret.

    `using` holds the optional abilities that join it if their moment comes, each as [WHO.]NAME[:SLOT].
    """

    force: bool = False
    using: tuple[str, ...] = ()

    @property
    def actor(self) -> str:
        return getattr(self, "who", "")

    @property
    def all_targets(self) -> tuple[str, ...]:
        """From whichever fields hold them: `targets`, or `target` and any `others`."""
        target = getattr(self, "target", "")
        return getattr(self, "targets", ()) or ((target, *getattr(self, "others", ())) if target else ())

    @property
    def sole_target(self) -> str:
        """Nothing, if it has none or several."""
        targets = self.all_targets
        return targets[0] if len(targets) == 1 else ""

    @property
    def is_secret(self) -> bool:
        return getattr(self, "secret", False)

    @property
    def cost_given(self) -> str:
        """What the GM says that it costs, in place of an ability's own actions: "2 actions", say."""
        return ""

    @property
    def facts(self) -> dict[str, FactValue]:
        """What else it tells the ability that it uses."""
        return {}


class Rolling(Command, frozen=True, kw_only=True):
    """A command that the dice decide."""

    mods: tuple[str, ...] = ()
    outcome: str = ""
    rulings: tuple[str, ...] = ()


class Several:
    """A command for its `target` and for any `others`."""

    __slots__ = ()
    if TYPE_CHECKING:
        target: str
        others: tuple[str, ...]

    @property
    def targets(self) -> tuple[str, ...]:
        return (self.target, *self.others) if self.target else self.others


class Assault(Rolling, frozen=True, kw_only=True):
    """What an attack, a bash and a disarm have in common."""

    arc: str = ""
    charge: bool = False
    chance: int | None = None
    no_block: bool = False
    advantage: bool = False
    disadvantage: bool = False
    block: bool = False
    block_with: str = ""
    parry: bool = False
    defense_mods: tuple[str, ...] = ()
    item: str = ""


class Attack(Assault, frozen=True):
    who: str
    target: str
    weapon: str = ""
    two_handed: bool = False
    range: int | None = None
    close: bool = False
    at_shield: bool = False
    cleave: bool = False
    power: bool = False
    damage_type: str = ""
    ranged: bool = False
    protect: str = ""
    helpers: tuple[str, ...] = ()
    distance: int | None = None
    counter: bool = False
    disarm: bool = False
    bash: bool = False
    by: str = ""


class Bash(Assault, frozen=True):
    who: str
    target: str


class Disarm(Assault, frozen=True):
    who: str
    target: str


class Evade(Command, frozen=True):
    who: str


class Recover(Rolling, frozen=True):
    who: str


class Act(Rolling, frozen=True):
    """Binding sets `ability`, if the `text` names one. Any other words are only told."""

    who: str
    text: str
    targets: tuple[str, ...] = ()
    half: tuple[str, ...] = ()
    slot: int | None = None
    ability: str = ""


class Cast(Rolling, Several, frozen=True):
    """Binding sets `ability`, if the `spell` is one and the command does not say what it does."""

    who: str
    spell: str
    cost: int | None = None
    target: str = ""
    damage: str = ""
    others: tuple[str, ...] = ()
    heal: str = ""
    pool: str = ""
    chance: int | None = None
    half: tuple[str, ...] = ()
    slot: int | None = None
    ability: str = ""


class Stand(Command, frozen=True):
    who: str


class Drop(Command, frozen=True):
    who: str
    item: str


class Ready(Command, frozen=True):
    who: str
    item: str


class Next(Command, frozen=True):
    """Binding turns this into `Round` when nobody is left to act, unless `same_round`."""

    target: str = ""
    same_round: bool = False


class Round(Command, frozen=True):
    pass


class Encounter(Command, frozen=True):
    name: str = ""


class Rest(Command, frozen=True):
    """With no `targets`, those of the party who are alive and in the fight."""

    targets: tuple[str, ...] = ()
    pool: str = ""


class Add(Command, frozen=True):
    """Binding sets `again` on a later wave of a series, which takes its numbers and keys from the earlier."""

    name: str
    keys: tuple[str, ...] = ()
    count: int | None = None
    again: bool = False


class AddMany(Command, frozen=True):
    """A roster, added as one entry; or the members of `series` one by one, since one of them was amended."""

    members: tuple[Add, ...]
    series: tuple[Add, ...] = ()


class Leave(Command, Several, frozen=True):
    target: str
    reason: str = ""
    back: bool = False
    others: tuple[str, ...] = ()


class Define(Command, frozen=True):
    kind: str
    name: str
    keys: tuple[str, ...] = ()


class Rule(Command, frozen=True):
    rulings: tuple[str, ...]


class ChangeFight(Command, frozen=True):
    title: str = ""
    dice: str = ""


class Damage(Command, frozen=True):
    targets: tuple[str, ...]
    amount: str
    shield: bool = False
    pool: str = ""
    by: str = ""
    half: tuple[str, ...] = ()


class Heal(Command, frozen=True):
    targets: tuple[str, ...]
    amount: str
    shield: bool = False
    pool: str = ""
    by: str = ""


class Set(Command, Several, frozen=True):
    target: str
    keys: tuple[str, ...] = ()
    others: tuple[str, ...] = ()


class Condition(Command, Several, frozen=True):
    target: str
    name: str
    rounds: int | None = None
    attack: int | None = None
    defence: int | None = None
    end: bool = False
    level: int | None = None
    until: str = ""
    of: str = ""
    secret: bool = False
    damage: str = ""
    heal: str = ""
    others: tuple[str, ...] = ()
    ends: str = ""
    until_save: str = ""
    during: str = ""


class RollDice(Rolling, frozen=True):
    """Any roll. With `under` or `over`, that number itself succeeds."""

    dice: str
    text: str = ""
    by: str = ""
    under: int | None = None
    over: int | None = None
    secret: bool = False


class Order(Command, frozen=True):
    """`place` is "before" or "after"."""

    target: str
    place: str
    other: str


class Note(Command, frozen=True):
    text: str
    secret: bool = False


class Correct(Command, frozen=True):
    """`amend`, `retract` or `insert` with --now, of or before `action`. The action's `instead` holds the new judgment.

    `changed` names the fields, keys and dice that an amendment gave. The rest follow the action that it corrects.
    """

    kind: Literal["amend", "retract", "insert"]
    action: int
    changed: tuple[str, ...] = ()


class GameCommand(Rolling, frozen=True):
    """A command of a type that only its game has, as it is stored. Its `fields` can be read as attributes."""

    verb: str
    fields: dict[str, bool | int | str | tuple[str, ...] | None] = {}

    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> object:
            if name not in self.fields:
                raise AttributeError(name)
            return self.fields[name]


AnyCommand = (
    GameCommand
    | Attack
    | Bash
    | Disarm
    | Evade
    | Recover
    | Act
    | Cast
    | Stand
    | Drop
    | Ready
    | Next
    | Round
    | Encounter
    | Rest
    | Add
    | AddMany
    | Leave
    | Define
    | Rule
    | ChangeFight
    | Damage
    | Heal
    | Set
    | Condition
    | Note
    | Order
    | RollDice
    | Correct
)
