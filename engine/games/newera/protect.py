"""Protect Ally, with helpers, and the Party Protector feat."""

from ...kit import Check, Impossible, Reacted, ReactionSpent, Refusal, ShieldStruck, limits
from .blow import AnyAttack, Blow, against_passive
from .checks import Degree, against_roll, conclude, roll_skill
from .reactions import PROTECTING, REACTING, defense_terms, react, require_reaction, standing_terms
from .shields import attempt_block, blocks, perfect_block, resolve_block, strike_shield
from .stats import has_feat, shield_in_hand
from .tables import Scene
from .wounds import knock_prone, stagger


def protect(scene: Scene, command: AnyAttack, blow: Blow) -> None:
    if not _dive(scene, command, blow):
        if scene.ruling("failed-protect") == "hits":
            blow.hit(scene, blow.target)
        else:
            blow.resolve(scene, against_passive(scene, blow))


def block_then_protect(scene: Scene, command: AnyAttack, blow: Blow) -> None:
    """Party Protector: the protector tries only if the block fails. If they fail too, the block's result stands."""
    blocked = attempt_block(scene, command, blow)
    if blocked >= Degree.SUCCESS:
        resolve_block(scene, command, blow, conclude(scene, blocked))
    elif not _dive(scene, command, blow):
        resolve_block(scene, command, blow, blocked)


def _dive(scene: Scene, command: AnyAttack, blow: Blow) -> bool:
    """Returns whether the protector came between the attack and its target."""
    protector = scene[command.protect]
    shield = shield_in_hand(protector)
    degree = conclude(scene, _attempt(scene, command, blow))
    match degree:
        case Degree.CRITICAL_SUCCESS:
            if shield and not shield.broken:
                scene.record(ShieldStruck(protector.id, shield.id, blow.attacker.id))
                perfect_block(scene, blow, protector)
            blow.resolve(scene, Degree.CRITICAL_FAILURE)
        case Degree.SUCCESS:
            if not shield or shield.broken:
                blow.hit(scene, protector)
            elif strike_shield(scene, blow, protector, shield) and scene.ruling("protect-stagger") == "yes":
                stagger(scene, protector)
        case Degree.FAILURE | Degree.CRITICAL_FAILURE:
            pass
    knock_prone(scene, protector)
    return degree >= Degree.SUCCESS


def _attempt(scene: Scene, command: AnyAttack, blow: Blow) -> Degree:
    protector = scene[command.protect]
    scene.record(Reacted(protector.id, blow.target.id, "protect"))
    check = react(scene, command, protector, "protect", defense_terms(protector, "protect"), free=blocks(command))
    helpers: list[Check] = []
    for number, who in _helpers(scene, command).items():
        helper = scene[who]
        scene.record(Reacted(helper.id, protector.id, "help"))
        scene.record(ReactionSpent(helper.id))
        terms = defense_terms(helper, "protect")
        helpers.append(roll_skill(scene, helper, f"helper{number}", terms, standing_terms(scene, command, helper)))
    return against_roll(scene, check, blow.check, helpers)


def require_protector(scene: Scene, command: AnyAttack) -> None:
    after_block = blocks(command)
    fields = PROTECTING if after_block else REACTING
    everyone = [command.who, command.target, command.protect, *command.helpers]
    if command.protect not in scene.state.combatants:
        raise Impossible("The protector is not in the fight.", "Name someone else.", fields)
    helpers = _helpers(scene, command)
    for number, helper in helpers.items():
        if helper not in scene.state.combatants:
            raise Impossible("A helper is not in the fight.", "Name someone else.", (f"helpers:{number}",))
    if len(set(everyone)) < len(everyone):
        cause = "The attacker, the target, the protector and each helper must all differ."
        raise Impossible(cause, "Name someone else.", fields)
    if len(command.helpers) > limits.HELPERS:
        raise Refusal(f"A protector has at most {limits.HELPERS} helpers.", "Name fewer.")

    protector = scene[command.protect]
    if after_block and not has_feat(protector, "party-protector"):
        cause = f"An attack meets one reaction, and {protector.name} lacks the party-protector feat to follow a block."
        scene.forbid("party-protector", cause, "Choose one reaction.", falls_away=fields)
    require_reaction(scene, protector, fields, free=after_block)
    speed = protector.stat("speed") * (2 if has_feat(protector, "fast-protection") else 1)
    if (command.distance or 0) > speed:
        cause = f"{protector.name} is too far away: a distance of {command.distance} ft is beyond a speed of {speed}."
        scene.forbid("distance", cause, "Choose another protector.", falls_away=fields)
    for number, helper in helpers.items():
        require_reaction(scene, scene[helper], (f"helpers:{number}",))


def _helpers(scene: Scene, command: AnyAttack) -> dict[int, str]:
    """By number, which stays with each, and so with their die, when another has fallen away."""
    return {number: who for number, who in enumerate(command.helpers, 1) if not scene.fell_away(f"helpers:{number}")}
