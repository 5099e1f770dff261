"""`attack` and `bash`: the roll, the reaction that it meets, and those that are open against it."""

from collections.abc import Iterator

from msgspec.structs import replace

from ... import kit
from ...kit import ADVANTAGE_FLAGS, Command, Deed, Item, Reaction, Refusal, limits
from .blow import AnyAttack, Blow, ShieldBash, Strike, against_passive, agility_against, roll_attack
from .checks import ATTACK_DEGREES, DEGREES, against_number, conclude
from .counter import counter, require_counter
from .disarm import disarm_as_reaction, require_disarm
from .protect import block_then_protect, protect, require_protector
from .reactions import REACTION_FLAGS, defense_terms, names_a_reaction, require_no_opportunity
from .shield_bash import BASH_DICE, SECOND, ShieldBlow, bash_as_reaction, require_basher
from .shields import block, blocks, require_block
from .stats import UNARMED, damage_types, has_feat, shield_in_hand, skill, weapon_in_hand, weapon_row
from .tables import DAMAGE_TYPES, Scene
from .turns import pay_for_attack


def attack(scene: Scene, command: Strike) -> None:
    attacker, target = kit.opponents(scene, command)
    weapon = weapon_for(scene, command)
    two_handed = _takes_two_hands(scene, command, weapon)
    ranged = is_ranged(scene, command, weapon)
    has_reaction = check_reaction(scene, command, weapon, ranged=ranged)

    frames, grip = (2, "two-handed") if two_handed else (1, "one-handed")
    deed = f"attack {target.id} {weapon.id if weapon else UNARMED}"
    pay_for_attack(scene, attacker, target, 3 if command.power else frames, deed)
    manner = "shoot" if ranged else "strike"
    if ranged and weapon and not weapon_row(scene, weapon).ranged:
        manner = "throw"
    scene.record(kit.Attacked(attacker.id, target.id, manner, weapon.id if weapon else ""))
    terms = skill(attacker, grip if weapon else "athletics")
    check = roll_attack(scene, command, "attack", terms, ranged=ranged)
    blow = Blow(attacker, target, weapon, check, two_handed, command.power, command.damage_type)

    if has_reaction:
        meet_reaction(scene, command, blow)
    else:
        scene.pause_for_reactions()
        blow.resolve(scene, conclude(scene, against_passive(scene, blow), ATTACK_DEGREES))


def weapon_for(scene: Scene, command: Strike) -> Item | None:
    attacker = scene[command.who]
    if not command.weapon:
        return weapon_in_hand(scene, attacker)
    if command.weapon == UNARMED:
        return None
    item = scene.held(attacker, command.weapon)
    if item.kind != "weapon" or weapon_row(scene, item).is_odd:
        raise Refusal(
            f"The {item.title} is not a weapon.",
            "`bash` strikes with a shield, and `define weapon` gives a thing a die.",
        )
    if item.broken:
        scene.forbid("broken", f"{attacker.name}'s {item.name} is broken.", "Use another, or --weapon unarmed.")
    return item


def is_ranged(scene: Scene, command: Strike, weapon: Item | None) -> bool:
    return command.ranged or (weapon is not None and weapon_row(scene, weapon).ranged)


def _takes_two_hands(scene: Scene, command: Strike, weapon: Item | None) -> bool:
    """Refuses what the weapon or the hands cannot do."""
    attacker = scene[command.who]
    row = weapon_row(scene, weapon) if weapon else None
    name = f"The {weapon.name}" if weapon else "An unarmed blow"
    if command.damage_type and command.damage_type not in (types := damage_types(scene, weapon)):
        scene.forbid("damage-type", f"{name} does no {command.damage_type} damage.", f"Choose {' or '.join(types)}.")
    if command.power and not (row and row.power):
        scene.forbid("power", f"{name} cannot make a power attack.", "Leave out --power.")
    if command.two_handed and not (row and row.two_hands):
        raise Refusal(f"{name} has no two-handed use.", "Leave out --two-handed.")
    two_handed = command.two_handed or (row is not None and row.needs_two_hands)
    if two_handed and len(attacker.hands) > 1:
        cause = f"{name} needs two hands for that, and {attacker.name}'s other hand is full."
        scene.forbid("two-hands", cause, "`drop` what it holds.")
    return two_handed


def bash(scene: Scene, command: ShieldBash) -> None:
    basher, target = kit.opponents(scene, command)
    shield = kit.shield_to_bash_with(scene, basher, shield_in_hand(basher))
    if command.charge and not has_feat(basher, "shield-charge") and scene.ruling("charge") == "feat":
        scene.forbid("charge", f"{basher.name} lacks the shield-charge feat.", "Leave out --charge.")
    has_reaction = check_reaction(scene, command, shield)

    pay_for_attack(scene, basher, target, 1, f"bash {target.id} {shield.id}", run=command.charge)
    scene.record(kit.Attacked(basher.id, target.id, "bash", shield.id))
    die = _die_against_a_reaction(scene, command) if has_reaction else _die_when_alone(scene)
    check = roll_attack(scene, command, die, defense_terms(basher, "bash"))
    blow = ShieldBlow(basher, target, shield, check, shield=shield, run=basher.stat("speed") if command.charge else 0)
    if has_reaction:
        meet_reaction(scene, command, blow)
    else:
        scene.pause_for_reactions()
        blow.resolve(scene, conclude(scene, against_number(scene, check, agility_against(scene, blow))))
    blow.push(scene)


def renamed_dice(command: ShieldBash) -> dict[str, str]:
    """The basher's dice whose names its reaction needs."""
    return {"defense": "attack", **(SECOND if command.bash else {})}


def _die_against_a_reaction(scene: Scene, command: ShieldBash) -> str:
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
    return "attack" if dice.has("attack") else "defense"


def check_reaction(scene: Scene, command: AnyAttack, weapon: Item | None, *, ranged: bool = False) -> bool:
    """Whether a reaction is named. One that is not open is refused, before any die is rolled."""
    if not names_a_reaction(command):
        return False
    require_no_opportunity(scene, command)
    if command.counter:
        require_counter(scene, command, ranged=ranged)
    if command.disarm:
        require_disarm(scene, command, weapon, ranged=ranged)
    if command.bash:
        require_basher(scene, command)
    if blocks(command):
        require_block(scene, command)
    if command.protect:
        require_protector(scene, command)
    return True


def meet_reaction(scene: Scene, command: AnyAttack, blow: Blow) -> None:
    if command.counter:
        counter(scene, command, blow)
    elif command.disarm:
        disarm_as_reaction(scene, command, blow)
    elif command.bash:
        bash_as_reaction(scene, command, blow)
    elif blocks(command) and command.protect:
        block_then_protect(scene, command, blow)
    elif blocks(command):
        block(scene, command, blow)
    else:
        protect(scene, command, blow)


def open_reactions(scene: Scene, command: Command) -> Iterator[Reaction]:
    command = scene.grammar.typed(command)
    if not isinstance(command, (Strike, ShieldBash)) or names_a_reaction(command) or command.outcome:
        return iter(())
    return (reaction for reaction in _candidates(scene, command) if _is_open(scene, reaction.command))


def _candidates(scene: Scene, command: AnyAttack) -> Iterator[Reaction]:
    def reaction(words: tuple[str, ...], who: str, die: str, **fields: bool | str) -> Reaction:
        met = replace(command, **fields)
        renames = renamed_dice(met) if isinstance(met, ShieldBash) else {}
        return Reaction(words, scene[who], met, die, renames, stops_nothing=met.bash)

    for name in ("block", "parry", "counter", "disarm", "bash"):
        yield reaction((name,), command.target, "defense", **{name: True})
    for ally in scene.state.combatants.values():
        if ally.side == scene[command.target].side and ally.id not in (command.who, command.target):
            yield reaction(("protect", ally.name), ally.id, "protect", protect=ally.id)
            yield reaction(("bash", ally.name), ally.id, "defense", bash=True, by=ally.id)


def _is_open(scene: Scene, command: Command) -> bool:
    try:
        if isinstance(command, Strike):
            weapon = weapon_for(scene, command)
            return check_reaction(scene, command, weapon, ranged=is_ranged(scene, command, weapon))
        return isinstance(command, ShieldBash) and check_reaction(scene, command, shield_in_hand(scene[command.who]))
    except Refusal:
        return False


ATTACK_FLAGS = (
    kit.option("weapon", "item", "WEAPON", "Which weapon in hand to use, or unarmed.", choices=(UNARMED,)),
    kit.switch("two-handed", "Use the weapon in both hands."),
    kit.switch("power", "A power attack: two damage dice, for three frames."),
    kit.option("type", "choice", "TYPE", "The type of damage.", "damage_type", DAMAGE_TYPES),
    kit.switch("ranged", "It is a ranged attack."),
    *ADVANTAGE_FLAGS,
    *REACTION_FLAGS,
)


HELPER_DICE = {f"helper{number + 1}": 20 for number in range(limits.HELPERS)}


REACTION_DICE = {"protect": 20, "defense": 20} | BASH_DICE | HELPER_DICE


ATTACK = Deed(
    attack,
    ATTACK_FLAGS,
    {"attack": 20, "damage": 0} | REACTION_DICE,
    ("attack", "damage"),
    (*ATTACK_DEGREES[::-1], *DEGREES[::-1]),
    reaction_die="defense",
)
BASH = Deed(
    bash,
    (kit.switch("charge", "Charge in, adding speed to the damage."), *ADVANTAGE_FLAGS, *REACTION_FLAGS),
    {"attack": 20} | REACTION_DICE | {SECOND[name]: sides for name, sides in BASH_DICE.items()},
    ("defense", "bash-damage"),
    DEGREES[::-1],
    reaction_die="defense",
)
