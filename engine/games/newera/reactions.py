"""The one reaction: who has it, and the Defense check that it buys."""

from collections.abc import Sequence

from ... import kit
from ...kit import Check, Combatant, Impossible, Item, Refusal, Term, Word
from .blow import AnyAttack
from .checks import roll_skill
from .stats import skill
from .tables import Scene
from .turns import has_opportunity

# The fields of a command that fall away together, when a revision makes that part of it impossible.
BLOCKING = ("block", "block_with", "parry", "both_hands")
PROTECTING = ("protect", "distance", "helpers")
REACTING = (*BLOCKING, *PROTECTING, "counter", "disarm", "item", "bash", "by", "defense_mods")

REACTIONS = ("block", "block_with", "parry", "protect", "counter", "disarm", "bash")


def react(
    scene: Scene, command: AnyAttack, who: Combatant, die: str, terms: Sequence[Term], *, free: bool = False
) -> Check:
    if not free:
        scene.record(kit.ReactionSpent(who.id))
    mods = map(kit.modifier, command.defense_mods)
    return roll_skill(scene, who, die, terms, [*standing_terms(scene, command, who), *mods])


def defense_terms(who: Combatant, specialty: str = "") -> list[Term]:
    terms = skill(who, "defense")
    if specialty:
        terms.append((f"{specialty} specialty", who.stat(specialty)))
    return terms


def standing_terms(scene: Scene, command: AnyAttack, who: Combatant) -> list[Term]:
    """What conditions and house rules add to any reaction."""
    return [*kit.defence_conditions(who), *scene.house_terms("defence", scene[command.who], who)]


def names_a_reaction(command: AnyAttack) -> bool:
    """Refuses two at once, and a flag that goes with one that is not named."""
    named = [field for field in REACTIONS if getattr(command, field)]
    if command.block and command.block_with:
        named.remove("block")
    if len(named) > 1 and named[1:] != ["protect"]:
        flags = " and ".join(f"--{field.replace('_', '-')}" for field in named)
        raise Refusal(f"An attack meets one reaction, not {flags} at once.", "Choose one.")
    for given, flag, needs in (
        (command.both_hands and not command.block_with, "--both-hands", "parry"),
        (command.helpers, "--helper", "protect"),
        (command.distance is not None, "--distance", "protect"),
        (command.by, "--by", "bash"),
        (command.item, "--item", "disarm"),
    ):
        if given and needs not in named:
            raise Refusal(f"{flag} goes with --{needs}.", f"Add --{needs}, or leave {flag} out.")
    if command.defense_mods and not named:
        raise Refusal("--defense-mod goes with a reaction.", "Name one, or use --mod for the attack.")
    return bool(named)


def why_no_reaction(who: Combatant, *, free: bool = False) -> str:
    """A `free` reaction needs someone able to react, though they have spent theirs."""
    if who.left:
        return f"{who.name} has left the fight, and has no reaction."
    for condition in ("dead", "unconscious", "stunned", "staggered"):
        if condition in who.conditions:
            return f"{who.name} is {condition}, and has no reaction."
    return f"{who.name}'s reaction is spent until their next turn." if who.reacted and not free else ""


def require_reaction(scene: Scene, who: Combatant, fields: Sequence[str] = REACTING, *, free: bool = False) -> None:
    if cause := why_no_reaction(who, free=free):
        scene.forbid("reaction", cause, "Leave the reaction out.", falls_away=fields)


def pay_reaction(scene: Scene, who: Combatant, _: int) -> None:
    require_reaction(scene, who, ())
    scene.record(kit.ReactionSpent(who.id))


def require_whole(scene: Scene, who: Combatant, item: Item, fields: Sequence[str] = REACTING) -> None:
    if item.broken:
        cause = f"{who.name}'s {item.title} is broken."
        scene.forbid("broken-block", cause, "Choose another reaction.", falls_away=fields)


def require_no_opportunity(scene: Scene, command: AnyAttack) -> None:
    if has_opportunity(scene[command.who], command.target):
        cause = "An attack of opportunity allows no reaction."
        scene.forbid("opportunity", cause, "Leave the reaction out.", falls_away=REACTING)


def require_melee(scene: Scene, how: str, *, ranged: bool) -> None:
    if ranged:
        cause = f"Only a melee attack can be {how}."
        scene.forbid("melee-only", cause, "Choose another reaction.", falls_away=REACTING)


def impossible(cause: str) -> Impossible:
    return Impossible(cause, "Choose another reaction, or none.", REACTING)


REACTION_FLAGS = (
    kit.switch("block", "Reaction: the target blocks with a shield.", role="reaction"),
    Word(
        "block_with",
        "item",
        "ITEM",
        "Reaction: the target blocks with this item.",
        "--block-with",
        owner="target",
        role="reaction",
    ),
    kit.switch("parry", "Reaction: the target blocks with a melee weapon.", role="reaction"),
    kit.switch("both-hands", "Parry with the Two-Handed skill.", role="detail"),
    Word("protect", "who", "WHO", "Reaction: an ally dives to protect the target.", "--protect", role="reaction"),
    Word("helpers", "who", "WHO", "Someone who helps the protector.", "--helper", many=True, role="detail"),
    Word("distance", "number", "FEET", "How far the protector has to move.", "--distance", role="detail"),
    kit.switch("counter", "Reaction: the target counters the attack.", role="reaction"),
    kit.switch("disarm", "Reaction: the target tries to disarm the attacker.", role="reaction"),
    Word("item", "item", "ITEM", "What --disarm goes for, if not the weapon.", "--item", role="detail"),
    kit.switch("bash", "Reaction: a shield bash. It does not stop the attack.", role="reaction"),
    Word("by", "who", "WHO", "An ally who makes that bash instead.", "--by", role="detail"),
    Word(
        "defense_mods",
        "mod",
        '"+N REASON"',
        "A bonus or penalty to the reaction.",
        "--defense-mod",
        many=True,
        role="detail",
    ),
)
