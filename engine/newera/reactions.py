"""The one reaction: who has it, and the Defense check that it buys."""

from collections.abc import Sequence

from ...events.commands import Assault, Attack, Bash
from ...events.refusal import Refusal
from ...events.turns import ReactionSpent
from ...events.working import Term
from ...projections.state import Combatant
from ..notation import modifier
from ..scene import Impossible
from .checks import Check, roll_check
from .fighter import skill
from .tables import Frame

FIELDS = (
    "block",
    "block_with",
    "parry",
    "protect",
    "helpers",
    "distance",
    "counter",
    "disarm",
    "bash",
    "by",
    "item",
    "defense_mods",
)
"""All that falls away with a reaction."""

PROTECTING = ("protect", "helpers", "distance")


def why_no_reaction(who: Combatant, *, free: bool = False) -> str:
    """A `free` reaction needs someone able to react, though they have spent theirs."""
    if who.left:
        return f"{who.name} has left the fight, and has no reaction."
    for condition in ("dead", "unconscious", "stunned", "staggered"):
        if condition in who.conditions:
            return f"{who.name} is {condition}, and has no reaction."
    return f"{who.name}'s reaction is spent until their next turn." if who.reacted and not free else ""


def require_reaction(scene: Frame, who: Combatant, fields: Sequence[str] = FIELDS, *, free: bool = False) -> None:
    if cause := why_no_reaction(who, free=free):
        scene.forbid("reaction", cause, "Leave the reaction out.", falls_away=fields)


def require_one(command: Attack | Bash) -> bool:
    """Whether the command names a reaction. Refuses two at once, and a flag that goes with one that is not named."""
    attack = command if isinstance(command, Attack) else Attack(command.who, command.target)
    flags = {
        "--block": command.block and not command.block_with,
        "--block-with": command.block_with,
        "--parry": command.parry,
        "--protect": attack.protect,
        "--counter": attack.counter,
        "--disarm": attack.disarm,
        "--bash": attack.bash,
    }
    named = [flag for flag, given in flags.items() if given]
    if len(named) > 1 and (named[1:] != ["--protect"]):
        raise Refusal(f"An attack meets one reaction, not {' and '.join(named)} at once.", "Choose one.")
    for given, flag, needs in (
        (attack.helpers, "--helper", "--protect"),
        (attack.distance is not None, "--distance", "--protect"),
        (attack.by, "--by", "--bash"),
        (command.item, "--item", "--disarm"),
    ):
        if given and needs not in named:
            raise Refusal(f"{flag} goes with {needs}.", f"Add {needs}, or leave {flag} out.")
    if command.defense_mods and not named:
        raise Refusal("--defense-mod goes with a reaction.", "Name one, or use --mod for the attack.")
    return bool(named)


def impossible(cause: str, mend: str = "Choose another reaction, or none.") -> Impossible:
    return Impossible(cause, mend, FIELDS)


def defense_terms(who: Combatant, specialty: str = "") -> list[Term]:
    return [*skill(who, "defense"), *([(f"{specialty} specialty", who.stat(specialty))] if specialty else [])]


def react(
    scene: Frame, command: Assault, who: Combatant, die: str, terms: Sequence[Term], *, free: bool = False
) -> Check:
    if not free:
        scene.record(ReactionSpent(who.id))
    conditions = [(name, held.defence) for name, held in who.conditions.items()]
    return roll_check(scene, who, die, [*terms, *conditions, *map(modifier, command.defense_mods)])
