"""`act` and `cast`: an ability or a spell, or what the GM spells out in its place."""

from msgspec.structs import replace

from ... import kit
from ...kit import DAMAGE_DICE, Combatant, Deed, Impossible, Misuse, Parts, Word
from .ability_commands import Act, Cast
from .by_hand import save_flags, save_typed
from .checks import is_rerolled, passes_flat
from .conditions import GRABBED, RESTRAINED, spent_condition
from .damage_types import parts_of
from .defences import is_immune
from .follow_ups import NAMES, follow_up
from .non_strike_damage import deal
from .reactions import pay_reaction
from .shields import can_block, shield_to_mend
from .stats import CRAFTING_RANK
from .tables import Deeds, Scene
from .to_hit import COVER_FLAG, OFF_GUARD_FLAG
from .turns import COST, REROLL, begin_action, forbid_while

SPELL_FLAT_DC = 5
BANDAGED = "bandaged"
"""By Battle Medicine, until they rest. Each healer is a source of it."""


def use_ability(scene: Scene, command: Act | Cast) -> None:
    who, name = scene[command.who], command.ability
    if isinstance(command, Act) and name in NAMES and not scene.grammar.ability(scene.state, "abilities", name, who):
        _require_use_for_flags(scene, command, "check")
        follow_up(scene, command)
        return
    traits = _require_usable(scene, command)
    aimed_at = [scene[id] for id in command.targets] or [who]
    if "on-a-shield" in traits:
        for bearer in aimed_at:
            _require_a_shield(scene, who, bearer)
    patients = aimed_at if "once-a-patient" in traits else []
    for patient in patients:
        _require_untreated(scene, who, patient)
    kit.use_ability(scene, command)
    for patient in patients:
        if not patient.gone:
            scene.record(kit.ConditionGained(patient.id, BANDAGED, origin=kit.Origin(who.id), stacks=True))


def _require_usable(scene: Scene, command: Act | Cast) -> tuple[str, ...]:
    """Returns the ability's traits. One that the rulebook no longer has is for the kit to refuse."""
    who, name = scene[command.who], command.ability
    if not (ability := scene.ability(name, who)):
        return ()
    written = ability.written
    _require_use_for_flags(scene, command, *_rolls_in(written), *ability.parts[0].step.names)
    if written.roll or written.do:
        kit.require_a_target_left(scene, command.targets)
    if spent_condition(name) in who.conditions:
        scene.forbid("spent", f"{who.name} must wait 10 minutes before casting {name} again.")
    return written.traits


def _require_untreated(scene: Scene, healer: Combatant, patient: Combatant) -> None:
    if any((condition, held.source) == (BANDAGED, healer.id) for condition, held in patient.instances()):
        scene.forbid("treated", f"{healer.name} has already tried that on {patient.name}.", "A `rest` lets them again.")


def _rolls_in(ability: kit.Ability) -> list[str]:
    steps = [ability, *[step for step in ability.do if not isinstance(step, str)]]
    return [step.roll[0] for step in steps if step.roll]


def _require_use_for_flags(scene: Scene, command: Act | Cast, *has: str) -> None:
    """`has` holds the kind of each of the ability's rolls, and the names that it reads."""
    needs = (
        ("dc", command.dc is not None, ("save", "check", "dc")),
        ("as", command.choice, ("choice",)),
        ("off-guard", command.off_guard, ("attack",)),
        ("cover", command.cover, ("attack",)),
    )
    for flag, given, uses in needs:
        if given and not any(use in has for use in uses):
            raise Misuse(f"{command.ability or 'That'} has no use for --{flag}.", "Leave it out.")
    if command.block or command.blockers:
        _require_blocks(scene, command, attack="attack" in has)


def _require_blocks(scene: Scene, command: Act | Cast, *, attack: bool) -> None:
    able = [id for id in command.targets if can_block(scene, scene[id], scene[id], attack=attack)]
    for field, asked in (("block", command.block and not able), ("blockers", {*command.blockers} - {*able})):
        if asked:
            mend = "It takes a reaction, and the Shield spell or, against an attack, a raised shield."
            raise Impossible("No such block is open to a target of this.", mend, [field])


def _require_a_shield(scene: Scene, smith: Combatant, bearer: Combatant) -> None:
    shield_to_mend(scene, bearer)
    if CRAFTING_RANK not in smith.stats or CRAFTING_RANK in smith.assumed:
        scene.remark(f"{smith.name}'s {CRAFTING_RANK} is assumed to be 1")


def act(scene: Scene, command: Act) -> None:
    if command.reroll or command.slot:
        raise Misuse("--rank and --reroll go with an ability.", "Leave them out.")
    _require_use_for_flags(scene, command)
    if command.cost_given == "reaction":
        pay_reaction(scene, kit.able_actor(scene, command))
    else:
        begin_action(scene, command)
    kit.tell_act(scene, command, "reacts" if command.reaction else "acts")


def cast(scene: Scene, command: Cast) -> None:
    _check_cast_words(command, scene[command.who])
    _require_use_for_flags(scene, command, "save")
    who = begin_action(scene, command, 2)
    forbid_while(scene, who, RESTRAINED)
    kit.begin_spell(scene, command)
    if _is_lost(scene, who, reroll=command.reroll and not command.save):
        return
    if command.heal or command.pool:
        immune = [id for id in command.targets if command.heal and is_immune(scene[id], "healing")]
        for id in immune:
            scene.remark(f"{scene[id].name} is immune to healing")
        if others := [id for id in command.targets if id not in immune]:
            kit.work_spell(scene, replace(command, target=others[0], others=tuple(others[1:])))
    else:
        damage = parts_of(command.damage) if command.damage else Parts(())
        traits = {"magical", "spell", "area"} if command.area else {"magical", "spell"}
        deal(scene, who, damage, command.targets, save_typed(scene, command, who.id), frozenset(traits))


def _check_cast_words(command: Cast, who: Combatant) -> None:
    if command.save and not command.targets:
        raise Misuse("--save needs a target.", "Add --at WHO.", field="targets")
    if command.save and (command.heal or command.pool):
        raise Misuse("--save does not go with --heal or --pool.", "Leave one out.", field="save")
    if command.pool and command.damage and command.damage != parts_of(command.damage).parts[0].dice:
        raise Misuse("--pool takes exact points, with no type.", "Give a number or dice.", field="damage")
    if command.save and command.dc is None and "dc" not in who.stats:
        raise Misuse(f"{who.name} has no dc.", f"Give --dc N, or `set {who.name} dc=N`.", field="dc")
    if not command.save and (command.dc is not None or command.mods):
        raise Misuse("--dc and --mod are for a save.", "Add --save fort, ref or will.", field="save")
    if command.reroll and not command.save and who.conditions.keys().isdisjoint((GRABBED, "stupefied")):
        raise Misuse("The spell rolls no d20.", "Leave out --reroll.", field="reroll")


def _is_lost(scene: Scene, who: Combatant, *, reroll: bool) -> bool:
    """Of two flat checks, only the harder is rolled."""
    causes = [name for name in ("stupefied", GRABBED) if name in who.conditions]
    if not causes or passes_flat(scene, who, "flat", SPELL_FLAT_DC + who.level("stupefied"), causes[0], reroll=reroll):
        return False
    scene.record(kit.Fact("spell-lost", "The spell is lost.", who.id, seen="all", tone="warning"))
    return True


def may_cast(scene: Scene, who: Combatant) -> bool:
    forbid_while(scene, who, RESTRAINED)
    return not _is_lost(scene, who, reroll=is_rerolled(scene, who, "flat"))


ABILITY_FLAGS = (
    COST,
    replace(kit.SLOT, flag="--rank", help="The rank to cast it at. It spends a slot of that rank."),
    replace(
        kit.option("as", "text", "CHOICE", "The choice that it asks for, such as melee.", "choice"), read=str.casefold
    ),
    OFF_GUARD_FLAG,
    COVER_FLAG,
    kit.switch("block", "Reaction: every target who can block does so.", role="reaction"),
    Word("blockers", "who", "WHO", "Reaction: only this target blocks.", "--block-by", many=True, role="reaction"),
)
DC_HELP = "The DC, if not their usual one."
CAST_FLAGS = (*kit.typed_spell_flags("6d6 fire"), *save_flags(DC_HELP), *ABILITY_FLAGS)
ACT_FLAGS = (
    kit.switch("reaction", "Use their reaction, not an action."),
    kit.option("dc", "number", "N", DC_HELP),
    REROLL,
    *ABILITY_FLAGS,
)
DEEDS: Deeds = {
    Cast: Deed(cast, CAST_FLAGS, {"flat": 20, **DAMAGE_DICE, "heal": 0}),
    Act: Deed(act, ACT_FLAGS),
}
