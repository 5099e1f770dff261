"""Protect Ally, with helpers."""

from ...events.commands import Attack
from ...events.deeds import Reacted
from ...events.refusal import Refusal
from ...events.shields import ShieldStruck
from ...events.turns import ReactionSpent
from .. import limits
from ..scene import Impossible
from .blow import Blow, against_passive, land_by, perfect_block, strike_shield
from .checks import Check, Degree, against_roll, roll_check
from .fighter import has_feat, usable_shield
from .reactions import FIELDS, PROTECTING, defense_terms, react, require_reaction
from .tables import Frame
from .wounds import knock_prone, stagger


def require_protector(scene: Frame, command: Attack, *, after_block: bool) -> None:
    fields = PROTECTING if after_block else FIELDS
    everyone = [command.who, command.target, command.protect, *command.helpers]
    if missing := [who for who in everyone if who not in scene.state.combatants]:
        raise Impossible(
            "A protector or helper is not in the fight.", "", fields if command.protect in missing else ("helpers",)
        )
    if len(set(everyone)) < len(everyone):
        raise Impossible(
            "The attacker, the target, the protector and each helper must all differ.", "Name someone else.", fields
        )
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
    for helper in command.helpers:
        require_reaction(scene, scene[helper], ("helpers",))


def attempt_protect(scene: Frame, blow: Blow, command: Attack, *, after_block: bool) -> Degree:
    protector = scene[command.protect]
    scene.record(Reacted(protector.id, blow.target.id, "protect"))
    check = react(scene, command, protector, "protect", defense_terms(protector, "protect"), free=after_block)
    helpers: list[Check] = []
    for number, helper in enumerate([scene[who] for who in command.helpers], 1):
        scene.record(Reacted(helper.id, protector.id, "help"))
        scene.record(ReactionSpent(helper.id))
        helpers.append(roll_check(scene, helper, f"helper{number}", defense_terms(helper, "protect")))
    return against_roll(scene, check, blow.check, reaction=True, helpers=helpers)


def resolve_protect(scene: Frame, blow: Blow, command: Attack, degree: Degree, *, after_block: bool) -> None:
    protector = scene[command.protect]
    shield = usable_shield(protector)
    match degree:
        case Degree.CRITICAL_SUCCESS:
            if shield:
                scene.record(ShieldStruck(protector.id, shield.id, blow.attacker.id))
                perfect_block(scene, blow, protector)
        case Degree.SUCCESS:
            if not shield:
                blow.land(protector, False)
            elif strike_shield(scene, blow, protector, shield) and scene.ruling("protect-stagger") == "yes":
                stagger(scene, protector)
        case Degree.FAILURE | Degree.CRITICAL_FAILURE:
            if not after_block:
                passive = scene.ruling("failed-protect") == "passive"
                land_by(blow, against_passive(scene, blow) if passive else Degree.SUCCESS)
    knock_prone(scene, protector)
