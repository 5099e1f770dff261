"""What the GM asks for. Combatants and items are names as typed, and ids once bound.

Keys, rulings and modifiers stay in the GM's words: "ps=16", "ties=attack", "+10 high ground".
A game accepts only the fields that it declares flags for.
"""

from msgspec import Struct

from .event import snake_case


class Command(Struct, frozen=True, gc=False, omit_defaults=True, kw_only=True, tag=snake_case):
    force: bool = False


class Rolling(Command, frozen=True, kw_only=True):
    """A command that the dice decide."""

    mods: tuple[str, ...] = ()
    outcome: str = ""
    rulings: tuple[str, ...] = ()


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


class Cast(Command, frozen=True):
    who: str
    spell: str
    cost: int | None = None
    target: str = ""
    damage: str = ""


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


class Add(Command, frozen=True):
    name: str
    keys: tuple[str, ...] = ()
    count: int | None = None


class AddMany(Command, frozen=True):
    """A roster, added as one entry."""

    members: tuple[Add, ...]


class Leave(Command, frozen=True):
    target: str
    reason: str = ""
    back: bool = False


class Define(Command, frozen=True):
    kind: str
    name: str
    keys: tuple[str, ...] = ()


class Rule(Command, frozen=True):
    rulings: tuple[str, ...]


class Damage(Command, frozen=True):
    targets: tuple[str, ...]
    amount: str
    shield: bool = False
    pool: str = ""
    by: str = ""


class Heal(Command, frozen=True):
    targets: tuple[str, ...]
    amount: str
    shield: bool = False
    pool: str = ""


class Set(Command, frozen=True):
    target: str
    keys: tuple[str, ...] = ()


class Condition(Command, frozen=True):
    target: str
    name: str
    rounds: int | None = None
    attack: int | None = None
    defence: int | None = None
    end: bool = False


class Note(Command, frozen=True):
    text: str
    secret: bool = False


AnyCommand = (
    Attack
    | Bash
    | Disarm
    | Evade
    | Recover
    | Cast
    | Stand
    | Drop
    | Ready
    | Next
    | Round
    | Add
    | AddMany
    | Leave
    | Define
    | Rule
    | Damage
    | Heal
    | Set
    | Condition
    | Note
)
