"""What every action shares: that its actor can act, what it costs, and the multiple attack penalty."""

from typing import Protocol

from ....kit import Combatant, Marked, Rolling, Word, opponents, require_able, spend, switch
from ..modifiers import UNTYPED, Modifier
from ..reactions import DELAYING
from ..tables import Scene
from .delay import return_to_the_order

COST = Word("actions", "number", "N", "What it costs, in place of the usual.", "--actions", most=9)
REROLL = switch("reroll", "A hero point: the second face of the d20 counts.")
MAP = Word("map", "number", "0|1|2", "The attacks before this one, for the multiple attack penalty.", "--map", most=2)
ATTACKS = "attacks"


class Attempt(Rolling, frozen=True, kw_only=True):
    """An action that rolls a d20."""

    actions: int | None = None
    reroll: bool = False


class AttackAction(Attempt, frozen=True, kw_only=True):
    map: int | None = None


class Paid(Protocol):
    @property
    def who(self) -> str: ...
    @property
    def actions(self) -> int | None: ...


class Aimed(Paid, Protocol):
    @property
    def target(self) -> str: ...


def act(scene: Scene, command: Paid, cost: int = 1) -> Combatant:
    """This may start the actor's turn, and so end another's: it comes before the rule looks at anyone."""
    require_able(scene, scene[command.who])
    pay(scene, command, cost)
    return scene[command.who]


def act_against(scene: Scene, command: Aimed) -> tuple[Combatant, Combatant]:
    both = opponents(scene, command)
    pay(scene, command, 1)
    return both


def pay(scene: Scene, command: Paid, cost: int) -> None:
    who = scene[command.who]
    if DELAYING in who.conditions:
        return_to_the_order(scene, who)
    spend(scene, who, cost if command.actions is None else command.actions)


def forbid_while(scene: Scene, who: Combatant, *conditions: str) -> None:
    for condition in conditions:
        if condition in who.conditions:
            scene.forbid(condition, f"{who.name} is {condition}, and cannot do that.", "`escape` may free them.")


def attacks_made(who: Combatant) -> int:
    made = who.mark(ATTACKS)
    return made if isinstance(made, int) else 0


def attacks_before(scene: Scene, who: Combatant, command: AttackAction, *, reaction: bool = False) -> int:
    """Count one more attack action. Outside one's own turn, and for a reaction, none counts."""
    made = 0
    if scene.state.turn == who.id and not reaction:
        made = attacks_made(who)
        scene.record(Marked(who.id, ATTACKS, made + 1, for_turn=True))
    return made if command.map is None else command.map


def attack_penalty(before: int, *, agile: bool) -> Modifier:
    return "multiple attack penalty", UNTYPED, -min(2, before) * (4 if agile else 5)
