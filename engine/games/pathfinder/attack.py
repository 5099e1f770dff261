"""`attack` and `bash`: a strike against armour class, step by step, and the reactions to it."""

from collections.abc import Iterator

from msgspec.structs import replace

from ... import kit
from ...kit import ACTOR, DAMAGE_DICE, TARGET, Check, Combatant, Deed, Item, Misuse, Reaction, Refusal, Verb, Word
from .blow import impact_on, land, offer_blocks
from .checks import CIRCUMSTANCE, Modifier, degree
from .conditions import RESTRAINED
from .damage import Swing, roll_blow, roll_splash, warn_of_odd_types
from .damage_types import parts_of, slug
from .follow_ups import FOLLOW_UPS, after_a_hit, require_follow_up
from .reactions import (
    has_feat,
    pay_reaction,
    reactions_left,
    require_feat,
    require_reaction,
    spend_last_reaction,
    spend_reaction,
    takes_strike_back,
)
from .shields import RAISED, block_of, can_block, raise_shield, require_block, require_shield
from .stats import is_off_guard, made_with
from .strikes import Weapon, as_held, as_thrown, has_loose_grip, ready_strikes, strike_named, strikes_of, weapon_in
from .tables import Deeds, Scene
from .to_hit import (
    ATTACK_DEGREES,
    COVER_FLAG,
    HITS,
    OFF_GUARD_FLAG,
    against_ac,
    armour_class,
    attack_modifiers,
    finds_the_target,
    from_cover,
    roll_attack,
)
from .turns import COST, MAP, REROLL, AttackAction, attack_penalty, attacks_before, forbid_while, pay


class Strike(AttackAction, frozen=True):
    who: str
    target: str
    weapon: str = ""
    damage_type: str = ""
    thrown: bool = False
    extra: str = ""
    off_guard: bool = False
    cover: str = ""
    flat: int | None = None
    nonlethal: bool = False
    two_handed: bool = False
    reduce: int | None = None
    reaction: bool = False
    raised: bool = False
    reactive_shield: bool = False
    block: bool = False
    block_by: str = ""
    then: str = ""


class Bash(Strike, frozen=True): ...


def strike(scene: Scene, command: Strike) -> None:
    item = _chosen(scene, command)
    make_strike(scene, command, as_thrown(scene[command.who], item) if command.thrown else item)


def make_strike(scene: Scene, command: Strike, item: Item) -> None:
    attacker, target = kit.opponents(scene, command)
    forbid_while(scene, attacker, RESTRAINED)
    swing = _swing(scene, command, item)
    if command.then:
        require_follow_up(swing.damage.riders, command.then)
    if command.reaction:
        _reactive_strike(scene, command, swing)
    else:
        pay(scene, command, 2 if "spell" in swing.traits else 1)
    blocker = check_reactions(scene, command, swing)
    held = as_held(attacker, item)
    manner = "throw" if swing.thrown else "attack"
    scene.record(kit.Attacked(attacker.id, target.id, "bash" if held.kind == "shield" else manner, held.id))

    earlier = _earlier_targets(scene, command, item)
    modifiers = _modifiers(scene, command, swing, item, earlier)
    outcome, known, rolls = "miss", "", finds_the_target(scene, attacker, target, command.flat)
    if rolls:
        check = roll_attack(scene, attacker, (item.name, swing.weapon.bonus), modifiers, reroll=command.reroll)
        outcome, known = _judge_strike(scene, command, swing, check)
    if scene.conclude(outcome) not in HITS:
        if rolls and scene.outcome == "miss" and (splash := roll_splash(scene, attacker, swing)):
            land(scene, impact_on(scene, replace(splash, reduce=command.reduce or 0), target))
        return

    swing = replace(swing, off_guard=is_off_guard(target, flanked=command.off_guard))
    blow = roll_blow(scene, attacker, target, swing, len(earlier), critical=scene.outcome == "critical-hit")
    impact = impact_on(scene, replace(blow, reduce=command.reduce or 0), target)
    if not blocker:
        offer_blocks(scene, impact, _blocks_open(scene, command), known)
    land(scene, impact, blocker and block_of(scene, blocker, magical="magical" in blow.traits))
    if swing.damage.riders:
        after_a_hit(scene, attacker, target, swing.damage.riders, command.then)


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
    if weapon.of_the_shield and kit.items_of(who, "shield"):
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
    kinds = [*[part.type for part in weapon.damage.immediate[:1]], *weapon.versatile]
    kind = next((kind for kind in kinds if wanted and kind.startswith(wanted)), wanted)
    if kind and kind not in kinds:
        mend = f"--type takes {' or '.join(kinds)}." if weapon.versatile else "Leave out --type."
        scene.forbid("versatile", f"The {weapon.name} is not versatile {kind}.", mend)
    return kind


def _reactive_strike(scene: Scene, command: Strike, swing: Swing) -> None:
    who = scene[command.who]
    if command.actions is not None:
        raise Misuse("A reaction costs no actions.", "Leave out --actions.", field="actions")
    is_paid_for = takes_strike_back(scene, who, scene[command.target])
    if not is_paid_for:
        require_feat(scene, who, "reactive-strike")
    if not swing.melee:
        scene.forbid("melee", "A Reactive Strike is a melee strike.", "Name one with --weapon.")
    if not is_paid_for and not spend_last_reaction(scene, who):
        pay_reaction(scene, who)


def _earlier_targets(scene: Scene, command: Strike, item: Item) -> tuple[str, ...]:
    """Whom this weapon has struck at in this turn, if it is the attacker's own. This strike is then counted."""
    who, mark = scene[command.who], f"struck with {item.id}"
    if scene.state.turn != who.id or weapon_in(item).traits.isdisjoint(("sweep", "forceful")):
        return ()
    earlier = who.mark(mark)
    earlier = earlier if isinstance(earlier, tuple) else ()
    scene.record(kit.Marked(who.id, mark, (*earlier, command.target), for_turn=True))
    return earlier


def _modifiers(scene: Scene, command: Strike, swing: Swing, item: Item, earlier: tuple[str, ...]) -> list[Modifier]:
    who, traits = scene[command.who], swing.weapon.traits
    sweeps = "sweep" in traits and any(other != command.target for other in earlier)
    return [
        attack_penalty(attacks_before(scene, who, command.map, reaction=command.reaction), agile="agile" in traits),
        *attack_modifiers(scene, who, scene[command.target], made_with(swing.traits, melee=swing.melee)),
        ("nonlethal", CIRCUMSTANCE, -2 if command.nonlethal and "nonlethal" not in traits else 0),
        ("loose grip", CIRCUMSTANCE, -2 if has_loose_grip(who, as_held(who, item)) else 0),
        ("sweep", CIRCUMSTANCE, 1 if sweeps else 0),
    ]


def _judge_strike(scene: Scene, command: Strike, swing: Swing, check: Check) -> tuple[str, str]:
    """The degree, and the totals in words."""
    target = scene[command.target]
    outcome, ac, more = against_ac(scene, check, target, from_cover(command.cover), flanked=command.off_guard)
    if (command.outcome or outcome) in HITS and command.reactive_shield:
        spend_reaction(scene, target)
        raise_shield(scene, target)
        ac = armour_class(scene, target, more, flanked=command.off_guard)
        outcome = degree(scene, check, ac, ATTACK_DEGREES)
    elif outcome in HITS and scene.listener:
        known = f"{check.shown} against AC {ac}, a {outcome.replace('-', ' ')}"
        scene.offer("attack", reactive_shield_on_offer(scene, command, swing.melee), known=known, anyone=True)
    return outcome, f"{check.shown} against AC {ac}"


def bash(scene: Scene, command: Bash) -> None:
    who = scene[command.who]
    require_shield(who)
    bashes = [item for item in strikes_of(who) if weapon_in(item).of_the_shield and command.weapon in ("", item.id)]
    if not bashes:
        which = "That is no" if command.weapon else f"{who.name} has no"
        mend = f'`set {who.name} strike="shield bash +7 1d4+3 bludgeoning"` gives one.'
        raise Refusal(f"{which} strike whose name begins with shield.", mend)
    make_strike(scene, command, bashes[0])


def check_reactions(scene: Scene, command: Strike, swing: Swing) -> Combatant | None:
    """Refuse, before any roll, the reactions that cannot be. Returns who will block."""
    target = scene[command.target]
    if command.block and command.block_by:
        raise Misuse("Only one shield blocks a blow.", "Give --block or --block-by.", field="block_by")
    if command.raised and RAISED not in target.conditions:
        require_shield(target, "raised")
        raise_shield(scene, target)
    if command.reactive_shield:
        fields = ("reactive_shield",)
        require_feat(scene, target, "reactive-shield", fields)
        require_shield(target, *fields)
        if RAISED in target.conditions:
            scene.forbid("raised", f"{target.name}'s shield is already raised.", falls_away=fields)
        if not swing.melee:
            scene.forbid("melee", "Reactive Shield answers only a melee strike.", falls_away=fields)
        require_reaction(scene, target, fields)
    if command.block_by:
        require_block(scene, scene[command.block_by], target, "block_by")
        return scene[command.block_by]
    if command.block:
        require_block(scene, target, target, "block", raising=command.reactive_shield)
        return target
    return None


def reactive_shield_on_offer(scene: Scene, command: Strike, melee: bool) -> Iterator[Reaction]:
    who = scene[command.target]
    lowered = kit.whole_shield(who) and RAISED not in who.conditions
    if melee and lowered and has_feat(who, "reactive-shield") and reactions_left(scene, who):
        yield Reaction(("reactive-shield",), who, replace(command, reactive_shield=True))


def _blocks_open(scene: Scene, command: Strike) -> Iterator[Reaction]:
    target = scene[command.target]
    for who in sorted(scene.state.combatants.values(), key=lambda who: who is not target):
        if who.id != command.who and can_block(scene, who, target):
            if who is target:
                yield Reaction(("block",), who, replace(command, block=True))
            else:
                yield Reaction(("block-by", who.name), who, replace(command, block_by=who.id))


def open_reactions(scene: Scene, command: object) -> Iterator[Reaction]:
    """What `odds` sets beside a plain strike: each reaction that is open, and a shield that had been raised."""
    if not isinstance(command, Strike) or command.block or command.block_by or command.reactive_shield:
        return
    target = scene[command.target]
    yield from _blocks_open(scene, command)
    yield from reactive_shield_on_offer(scene, command, melee=True)
    if kit.whole_shield(target) and RAISED not in target.conditions:
        if not command.raised:
            yield Reaction(("raised",), target, replace(command, raised=True))
        if can_block(scene, target, target, raising=True):
            yield Reaction(("raised", "block"), target, replace(command, raised=True, block=True))


ATTACK_FLAGS = (
    kit.option("weapon", "item", "NAME", "Which of their attacks to use."),
    Word("damage_type", "text", "TYPE", "The damage type, for a versatile weapon.", "--type", read=slug),
    kit.switch("thrown", "Throw a melee weapon with the thrown trait."),
    Word(
        "extra",
        "text",
        "DAMAGE",
        'Extra damage, such as "1d6 precision".',
        "--extra",
        read=kit.checked_damage,
        example="1d6 precision",
    ),
    OFF_GUARD_FLAG,
    COVER_FLAG,
    Word("flat", "number", "DC", "The DC of a flat check to pass first.", "--flat", least=1, most=20),
    kit.switch("nonlethal", "Knock out instead of killing (-2 with a lethal weapon)."),
    kit.switch("two-handed", "Use both hands, for the two-hand damage die."),
    Word("reduce", "number", "N", "Resistance to all its damage, as from a champion.", "--reduce", role="detail"),
    kit.switch("reaction", "A Reactive Strike, or a champion's strike back."),
    kit.switch("raised", "The target's shield was raised, but you did not log it."),
    kit.switch("reactive-shield", "Reaction: raise the target's shield if it would hit.", role="reaction"),
    kit.switch("block", "Reaction: the target uses Shield Block if it hits.", role="reaction"),
    Word("block_by", "who", "WHO", "Reaction: a Shield Warden blocks for the target.", "--block-by", role="reaction"),
    kit.option(
        "then", "choice", "ABILITY", "On a hit, follow up with Grab, Knockdown or Push.", choices=tuple(FOLLOW_UPS)
    ),
    MAP,
    REROLL,
    COST,
)
ATTACK_DICE = {"flat": 20, "attack": 20, **DAMAGE_DICE, "deadly": 0, "fatal": 0, "check": 20}
ATTACK = Verb(
    "attack",
    "Fight",
    "Strike someone.",
    "attack Ann Ogre 13 4",
    details=kit.VERBS["attack"].details,
    args=(ACTOR, TARGET),
    aliases=("strike",),
)
BASH = Verb(
    "bash",
    "Fight",
    "Strike someone with a shield.",
    "bash Ann Ogre 12 3",
    args=(ACTOR, TARGET),
    details='They need a Strike for it: `set Ann strike="shield bash +7 1d4+3 bludgeoning"`.',
)
DEEDS: Deeds = {
    Strike: Deed(strike, ATTACK_FLAGS, ATTACK_DICE, ("attack", "damage"), ATTACK_DEGREES, ATTACK),
    Bash: Deed(bash, ATTACK_FLAGS, ATTACK_DICE, ("attack", "damage"), ATTACK_DEGREES, BASH),
}
