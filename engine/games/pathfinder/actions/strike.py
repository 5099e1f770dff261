"""`attack`: a strike against armour class, step by step."""

from msgspec.structs import replace

from ....kit import ACTOR, TARGET, Attacked, Deed, Item, Marked, Misuse, Refusal, Verb, opponents
from ..blows import land, show_riders
from ..checks import Check, degree, passes_flat, roll_check
from ..damage import DAMAGE_DICE, warn_of_odd_types
from ..holds import RESTRAINED
from ..impact import Impact
from ..modifiers import CIRCUMSTANCE, STATUS, Modifier, given, reckon, untyped
from ..reactions import require_feat, require_reaction, spend_last_reaction, spend_reaction
from ..shield_block import block_of
from ..shields import raise_shield, require_shield
from ..statistics import modifiers_to, modifiers_to_ac
from ..strikes import as_held, has_loose_grip, ready_strikes, strike_named, strikes_of, weapon_in
from ..swing import Swing, roll_blow
from ..tables import Scene
from ..traits import Weapon, parts_of
from .answers import blocks_on_offer, reactive_shield_on_offer, require_answers
from .costs import attack_penalty, attacks_before, forbid_while, pay
from .strike_flags import COVER, FLAGS, Strike

DEGREES = ("critical-hit", "hit", "miss", "critical-miss")
HITS = DEGREES[:2]
HARD_TO_SEE = {"concealed": 5, "invisible": 11}
HARD_OF_SIGHT = {"dazzled": 5, "blinded": 11}


def strike(scene: Scene, command: Strike) -> None:
    make_strike(scene, command, _chosen(scene, command))


def make_strike(scene: Scene, command: Strike, item: Item) -> None:
    attacker, target = opponents(scene, command)
    forbid_while(scene, attacker, RESTRAINED)
    swing = _swing(scene, command, item)
    if command.reaction:
        _reactive_strike(scene, command, swing)
    else:
        pay(scene, command, 2 if "spell" in swing.traits else 1)
    blocker = require_answers(scene, command, swing)
    held = as_held(attacker, item)
    manner = "bash" if held.kind == "shield" else "throw" if swing.thrown else "attack"
    scene.record(Attacked(attacker.id, target.id, manner, held.id))

    earlier = _earlier_targets(scene, command, item)
    modifiers = _modifiers(scene, command, swing, item, earlier)
    outcome, known = "miss", ""
    if _finds_the_target(scene, command):
        check = roll_check(scene, attacker, "attack", (item.name, swing.weapon.bonus), modifiers, reroll=command.reroll)
        outcome, known = _against_ac(scene, command, swing, check)
    if scene.conclude(outcome) not in HITS:
        return

    blow = roll_blow(scene, attacker, target, swing, len(earlier), critical=scene.outcome == "critical-hit")
    impact = Impact(scene, replace(blow, reduce=command.reduce or 0), target)
    if not blocker and scene.listener:
        damage = impact.cost(impact.totals)[0]
        scene.offer("damage", blocks_on_offer(scene, command, impact), known=known, damage=damage, anyone=True)
    land(scene, impact, blocker and block_of(scene, blocker))
    show_riders(scene, swing.damage.riders, target)


def _chosen(scene: Scene, command: Strike) -> Item:
    """The strike that is named; or the first that is ready and fits the flags."""
    who = scene[command.who]
    if command.weapon:
        return strike_named(scene, who, command.weapon)
    ready = ready_strikes(who)
    if not ready:
        if strikes := strikes_of(who):
            raise Refusal(f"{who.name} does not have the {strikes[0].name} in hand.", "`ready` takes it up.")
        raise Refusal(f"{who.name} has no strike.", f'`set {who.name} strike="claw +7 1d6+2 slashing"` gives one.')
    if command.thrown or command.reaction:
        weapons = [(item, weapon_in(item)) for item in ready]
        ready = [item for item, weapon in weapons if (weapon.throwable if command.thrown else weapon.melee)] or ready
    return ready[0]


def _swing(scene: Scene, command: Strike, item: Item) -> Swing:
    who, weapon = scene[command.who], weapon_in(item)
    if weapon.of_the_shield and any(each.kind == "shield" for each in who.items.values()):
        require_shield(who)
    if command.thrown and not weapon.throwable:
        scene.forbid("thrown", f"The {weapon.name} lacks the trait thrown.", "Leave out --thrown.")
    if command.two_handed and not weapon.two_hand:
        raise Refusal(f"The {weapon.name} lacks the trait two-hand.", "Leave out --two-handed.", field="two_handed")
    damage = weapon.damage
    if command.extra:
        extra = parts_of(command.extra)
        warn_of_odd_types(scene, extra.parts)
        damage = replace(damage, parts=damage.parts + extra.parts, riders=damage.riders + extra.riders)
    return Swing(
        weapon,
        damage,
        weapon.traits | {"nonlethal"} if command.nonlethal else weapon.traits,
        melee=weapon.melee and not command.thrown,
        thrown=command.thrown or (weapon.throwable and not weapon.melee),
        two_handed=command.two_handed,
        type=_versatile_type(scene, weapon, command.damage_type),
    )


def _versatile_type(scene: Scene, weapon: Weapon, wanted: str) -> str:
    kinds = [*[part.type for part in weapon.damage.parts if not part.persistent][:1], *weapon.versatile]
    kind = next((kind for kind in kinds if wanted and kind.startswith(wanted)), wanted)
    if kind and kind not in kinds:
        mend = f"--type takes {' or '.join(kinds)}." if weapon.versatile else "Leave out --type."
        scene.forbid("versatile", f"The {weapon.name} is not versatile {kind}.", mend)
    return kind


def _reactive_strike(scene: Scene, command: Strike, swing: Swing) -> None:
    who = scene[command.who]
    if command.actions is not None:
        raise Misuse("A reaction costs no actions.", "Leave out --actions.", field="actions")
    require_feat(scene, who, "reactive-strike")
    if not swing.melee:
        scene.forbid("melee", "A Reactive Strike is a melee strike.", "Name one with --weapon.")
    if not spend_last_reaction(scene, who):
        require_reaction(scene, who)
        spend_reaction(scene, who)


def _earlier_targets(scene: Scene, command: Strike, item: Item) -> tuple[str, ...]:
    """Whom this weapon has struck at in this turn, if it is the attacker's own. This strike is then counted."""
    who, mark = scene[command.who], f"struck with {item.id}"
    if scene.state.turn != who.id or weapon_in(item).traits.isdisjoint(("sweep", "forceful")):
        return ()
    earlier = who.mark(mark)
    earlier = earlier if isinstance(earlier, tuple) else ()
    scene.record(Marked(who.id, mark, (*earlier, command.target), for_turn=True))
    return earlier


def _modifiers(scene: Scene, command: Strike, swing: Swing, item: Item, earlier: tuple[str, ...]) -> list[Modifier]:
    who, traits = scene[command.who], swing.weapon.traits
    sweeps = "sweep" in traits and any(other != command.target for other in earlier)
    return [
        attack_penalty(attacks_before(scene, who, command, reaction=command.reaction), agile="agile" in traits),
        *modifiers_to(who, swing.made_with),
        *[(name, STATUS, held.attack) for name, held in who.conditions.items()],
        ("prone", CIRCUMSTANCE, -2 * ("prone" in who.conditions)),
        ("nonlethal", CIRCUMSTANCE, -2 * (command.nonlethal and "nonlethal" not in traits)),
        ("loose grip", CIRCUMSTANCE, -2 * has_loose_grip(who, as_held(who, item))),
        ("sweep", CIRCUMSTANCE, int(sweeps)),
        *given(scene),
        *untyped(scene.house_terms("attack", who, scene[command.target])),
    ]


def _finds_the_target(scene: Scene, command: Strike) -> bool:
    """Of several flat checks, only the hardest is rolled."""
    attacker, target = scene[command.who], scene[command.target]
    checks = [(dc, name) for name, dc in HARD_TO_SEE.items() if name in target.conditions]
    checks += [(dc, name) for name, dc in HARD_OF_SIGHT.items() if name in attacker.conditions]
    checks += [(command.flat, "to find the target")] if command.flat else []
    return not checks or passes_flat(scene, attacker, "flat", *max(checks))


def _against_ac(scene: Scene, command: Strike, swing: Swing, check: Check) -> tuple[str, str]:
    """The degree, and the totals in words."""
    target = scene[command.target]
    ac = _armour_class(scene, command)
    outcome = degree(scene, check, ac, DEGREES)
    if (command.outcome or outcome) in HITS and command.reactive_shield:
        spend_reaction(scene, target)
        raise_shield(scene, target)
        ac = _armour_class(scene, command)
        outcome = degree(scene, check, ac, DEGREES)
    elif outcome in HITS and scene.listener:
        known = f"{check.total} against AC {ac}, a {outcome.replace('-', ' ')}"
        scene.offer("attack", reactive_shield_on_offer(scene, command, swing.melee), known=known, anyone=True)
    return outcome, f"{check.total} against AC {ac}"


def _armour_class(scene: Scene, command: Strike) -> int:
    target = scene[command.target]
    modifiers = [
        *modifiers_to_ac(target, flanked=command.off_guard),
        (f"{command.cover} cover", CIRCUMSTANCE, COVER.get(command.cover, 0)),
        *untyped(scene.house_terms("defence", scene[command.who], target)),
    ]
    return reckon(scene, "AC", [("base", target.stat("ac"))], modifiers)


DEED = Deed(
    strike,
    FLAGS,
    {"flat": 20, "attack": 20, **DAMAGE_DICE, "deadly": 0, "fatal": 0},
    ("attack", "damage"),
    DEGREES,
    Verb(
        "attack",
        "Fight",
        "Strike someone. WHO may be left out on their turn.",
        "attack Ogre Ilsa 13 4 --block",
        args=(ACTOR, TARGET),
        aliases=("strike",),
    ),
)
