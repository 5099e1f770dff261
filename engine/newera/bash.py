"""Shield Bash: as an action, after a charge, and as a reaction."""

from collections.abc import Callable
from functools import cache

from ...events.commands import Attack, Bash
from ...events.deeds import Attacked, Pushed, Reacted
from ...events.items import ItemDropped
from ...events.refusal import Refusal
from ...projections.state import Combatant, Item
from ..grammar.lines import quote
from ..notation import amount
from ..turns import opponents
from .block import attempt_block, blocks, require_block, resolve_block
from .blow import Blow, against_passive, durability_check, edge, land_by, perfect_block
from .checks import Check, Degree, against_number, against_roll, conclude, roll_check
from .fighter import conscious, has_feat, passive_agility, skill, usable_shield
from .frames import pay
from .reactions import FIELDS, defense_terms, impossible, react, require_one, require_reaction
from .tables import Frame
from .wounds import hurt, stagger


def bash(scene: Frame, command: Bash) -> None:
    who, target = opponents(scene, command)
    if not (shield := usable_shield(who) or who.shield):
        raise Refusal(f"{who.name} has no shield in hand to bash with.", "`ready` one first.")
    if shield.broken:
        scene.forbid("broken", f"{who.name}'s {shield.title} is broken.", "`attack` instead.")
    if command.charge and not has_feat(who, "shield-charge") and scene.ruling("charge") == "feat":
        scene.forbid("charge", f"{who.name} lacks the shield-charge feat.", "Leave out --charge.")
    require_one(command)
    blocked_with = require_block(scene, command, target) if blocks(command) else None
    _expect_damage(scene, shield)
    pay(scene, who, 1 + command.charge, f"bash {target.id} {shield.id}")
    scene.record(Attacked(who.id, target.id, "bash", shield.id))

    # The basher's die is `defense`, but `attack` once a blocker needs that name. It is the same die either way.
    if blocked_with and not scene.dice.has("attack"):
        scene.dice.rename("defense", "attack")
    terms = [
        *defense_terms(who, "bash"),
        *[(name, held.attack) for name, held in who.conditions.items()],
        *scene.mods(),
    ]
    die = "attack" if blocked_with or scene.dice.has("attack") else "defense"
    check = roll_check(scene, who, die, terms, edge(who, target, command), seeded_as="attack")
    damage = cache(lambda: _roll_damage(scene, who, shield, charge=command.charge))
    if blocked_with:
        blow = Blow(
            command,
            who,
            target,
            None,
            check,
            damage,
            lambda struck, critical: _land(scene, check, struck, damage(), critical),
        )
        resolve_block(scene, blow, blocked_with, conclude(scene, attempt_block(scene, blow, blocked_with)))
    else:
        scene.pause_for_reactions()
        degree = conclude(scene, against_number(scene, check, passive_agility(target)))
        _resolve(scene, check, target, shield, degree, damage)


def require_basher(scene: Frame, command: Attack) -> tuple[Combatant, Item]:
    if command.by == command.who or (command.by and command.by not in scene.state.combatants):
        raise impossible("--by must name someone in the fight other than the attacker.")
    who = scene[command.by or command.target]
    require_reaction(scene, who)
    if not (shield := usable_shield(who) or who.shield):
        raise impossible(f"{who.name} has no shield in hand.")
    if shield.broken:
        scene.forbid(
            "broken-block", f"{who.name}'s {shield.title} is broken.", "Choose another reaction.", falls_away=FIELDS
        )
    _expect_damage(scene, shield)
    return who, shield


def bash_in_answer(scene: Frame, blow: Blow, who: Combatant, shield: Item) -> None:
    """It stops nothing: the attack goes on, whatever became of the attacker."""
    scene.record(Reacted(who.id, blow.attacker.id, "bash"))
    check = react(scene, blow.command, who, "defense", defense_terms(who, "bash"))
    degree = conclude(scene, against_roll(scene, check, blow.check, reaction=True))
    _resolve(scene, check, blow.attacker, shield, degree, lambda: _roll_damage(scene, who, shield))
    if degree == Degree.CRITICAL_SUCCESS:
        perfect_block(scene, blow, who)
    land_by(blow, against_passive(scene, blow))


def _resolve(
    scene: Frame, check: Check, target: Combatant, shield: Item, degree: Degree, damage: Callable[[], int]
) -> None:
    match degree:
        case Degree.CRITICAL_SUCCESS:
            _land(scene, check, target, damage(), True)
        case Degree.SUCCESS:
            _land(scene, check, target, damage(), False)
        case Degree.FAILURE:
            pass
        case Degree.CRITICAL_FAILURE:
            stagger(scene, check.who)
            durability_check(scene, check.who, shield)


def _land(scene: Frame, check: Check, target: Combatant, damage: int, critical: bool) -> None:
    hurt(scene, target, damage * (1 + critical), check.who.id)
    stagger(scene, target)
    weapons = [item for item in target.holding if item.kind == "weapon"]
    if critical and conscious(target) and weapons:
        save = roll_check(scene, target, "save", skill(target, "endurance"))
        if against_number(scene, save, check.shown) < Degree.SUCCESS:
            for weapon in weapons:
                scene.record(ItemDropped(target.id, weapon.id))
    if has_feat(check.who, "shield-impact"):
        scene.record(Pushed(target.id, scene.roll("push", 4, check.who).shown))


def _own_damage(scene: Frame, shield: Item) -> str | None:
    return shield.bash_damage or scene.tables.made_shields[shield.name][0].bash_damage


def _expect_damage(scene: Frame, shield: Item) -> None:
    if sides := amount(_own_damage(scene, shield) or scene.ruling("bash-damage", noted=False)).sides:
        scene.dice.expect("bash-damage", sides)


def _roll_damage(scene: Frame, who: Combatant, shield: Item, *, charge: bool = False) -> int:
    if not (dice := _own_damage(scene, shield)):
        dice = scene.ruling("bash-damage")
        if dice in scene.rules.book.rulings["bash-damage"].choices:
            scene.remark(
                f"bash damage {dice} is a placeholder; set the real one with `set {quote(who.name)} bash-damage=DICE`"
            )
    run = who.stat("speed") * charge
    return scene.reckon("bash damage", [(dice, scene.roll_amount("bash-damage", dice, who, run)), ("charge", run)])
