"""`attack` and `bash`: the roll, the reaction that it meets, and those that are open against it."""

from collections.abc import Iterator

from msgspec.structs import replace

from ...kit import Attacked, Command, Item, Reaction, Refusal, opponents
from .blow import AnyAttack, Blow, ShieldBash, Strike, against_passive, agility_against, roll_attack
from .checks import ATTACK_DEGREES, against_number, conclude
from .counter import counter, require_counter
from .disarm import disarm_as_reaction, require_disarm
from .protect import block_then_protect, protect, require_protector
from .reactions import defense_terms, names_a_reaction, require_no_opportunity
from .shield_bash import SECOND, ShieldBlow, bash_as_reaction, require_basher
from .shields import block, blocks, require_block
from .stats import UNARMED, damage_types, has_feat, made_of, shield_in_hand, skill, weapon_in_hand
from .tables import Scene
from .turns import pay_for_attack


def attack(scene: Scene, command: Strike) -> None:
    attacker, target = opponents(scene, command)
    weapon = weapon_for(scene, command)
    two_handed = _takes_two_hands(scene, command, weapon)
    ranged = is_ranged(scene, command, weapon)
    answered = check_reaction(scene, command, weapon, ranged=ranged)

    frames = 3 if command.power else 2 if two_handed else 1
    pay_for_attack(scene, attacker, target, frames, f"attack {target.id} {weapon.id if weapon else UNARMED}")
    thrown = ranged and weapon and not made_of(scene, weapon)[0].ranged
    manner = "throw" if thrown else "shoot" if ranged else "strike"
    scene.record(Attacked(attacker.id, target.id, manner, weapon.id if weapon else ""))
    terms = skill(attacker, "athletics" if not weapon else "two-handed" if two_handed else "one-handed")
    check = roll_attack(scene, command, "attack", terms, ranged=ranged)
    blow = Blow(attacker, target, weapon, check, two_handed, command.power, command.damage_type)

    if answered:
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
    if item.kind != "weapon" or made_of(scene, item)[0].is_odd:
        raise Refusal(
            f"The {item.title} is not a weapon.",
            "`bash` strikes with a shield, and `define weapon` gives a thing a die.",
        )
    if item.broken:
        scene.forbid("broken", f"{attacker.name}'s {item.name} is broken.", "Use another, or --weapon unarmed.")
    return item


def is_ranged(scene: Scene, command: Strike, weapon: Item | None) -> bool:
    return command.ranged or (weapon is not None and made_of(scene, weapon)[0].ranged)


def _takes_two_hands(scene: Scene, command: Strike, weapon: Item | None) -> bool:
    """Refuses what the weapon or the hands cannot do."""
    attacker = scene[command.who]
    row = made_of(scene, weapon)[0] if weapon else None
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
    basher, target = opponents(scene, command)
    if not (shield := shield_in_hand(basher)):
        raise Refusal(f"{basher.name} has no shield in hand to bash with.", "`ready` one first.")
    if shield.broken:
        scene.forbid("broken", f"{basher.name}'s {shield.title} is broken.", "`attack` instead.")
    if command.charge and not has_feat(basher, "shield-charge") and scene.ruling("charge") == "feat":
        scene.forbid("charge", f"{basher.name} lacks the shield-charge feat.", "Leave out --charge.")
    answered = check_reaction(scene, command, shield)

    pay_for_attack(scene, basher, target, 1, f"bash {target.id} {shield.id}", run=command.charge)
    scene.record(Attacked(basher.id, target.id, "bash", shield.id))
    die = _die_against_a_reaction(scene, command) if answered else _die_when_alone(scene)
    check = roll_attack(scene, command, die, defense_terms(basher, "bash"))
    blow = ShieldBlow(basher, target, shield, check, basher.stat("speed") if command.charge else 0)
    if answered:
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
    return "attack" if dice.typed("attack") or dice.kept("attack") else "defense"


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
