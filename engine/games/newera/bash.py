"""`bash`: Shield Bash as an action, also after a charge."""

from ...kit import Attacked, Refusal, opponents
from .answers import answer, require_answer
from .block import blocks
from .blow import agility_against, roll_attack
from .checks import against_number, conclude
from .commands import ShieldBash
from .fighter import has_feat
from .frames import pay_for_attack
from .gear import shield_in_hand
from .reactions import defense_terms
from .shield_blow import SECOND, ShieldBlow
from .tables import Scene


def bash(scene: Scene, command: ShieldBash) -> None:
    basher, target = opponents(scene, command)
    if not (shield := shield_in_hand(basher)):
        raise Refusal(f"{basher.name} has no shield in hand to bash with.", "`ready` one first.")
    if shield.broken:
        scene.forbid("broken", f"{basher.name}'s {shield.title} is broken.", "`attack` instead.")
    if command.charge and not has_feat(basher, "shield-charge") and scene.ruling("charge") == "feat":
        scene.forbid("charge", f"{basher.name} lacks the shield-charge feat.", "Leave out --charge.")
    answered = require_answer(scene, command, shield)

    pay_for_attack(scene, basher, target, 1, f"bash {target.id} {shield.id}", run=command.charge)
    scene.record(Attacked(basher.id, target.id, "bash", shield.id))
    die = _die_when_answered(scene, command) if answered else _die_when_alone(scene)
    check = roll_attack(scene, command, die, defense_terms(basher, "bash"))
    blow = ShieldBlow(basher, target, shield, check, basher.stat("speed") if command.charge else 0)
    if answered:
        answer(scene, command, blow)
    else:
        scene.pause_for_reactions()
        blow.resolve(scene, conclude(scene, against_number(scene, check, agility_against(scene, blow))))
    blow.push(scene)


def renamed_dice(command: ShieldBash) -> dict[str, str]:
    """The basher's dice whose names its reaction needs."""
    return {"defense": "attack", **(SECOND if command.bash else {})}


def _die_when_answered(scene: Scene, command: ShieldBash) -> str:
    """The faces that the basher has rolled outlast any revision."""
    dice = scene.dice
    if not dice.kept("attack"):
        for old, new in renamed_dice(command).items():
            dice.rename(old, new)
    # A protector rolls no `defense`, so one that is typed can only be the basher's.
    only_protected = command.protect and not blocks(command)
    return "defense" if only_protected and dice.typed("defense") and not dice.typed("attack") else "attack"


def _die_when_alone(scene: Scene) -> str:
    dice = scene.dice
    if dice.typed("defense") and not dice.typed("attack") and not scene.fell_away("block"):
        dice.rename("attack", "defense")
    return "attack" if dice.typed("attack") or dice.kept("attack") else "defense"
