"""What the GM or an ability spells out: `damage`, with any basic save; `heal`, `condition` and `check`."""

from collections.abc import Collection

from msgspec.structs import replace

from ... import kit
from ...kit import ACTOR, DAMAGE_DICE, Combatant, Deed, Heal, Misuse, Refusal, Terms, Verb, Word
from .ability_commands import Cast
from .checks import DEGREES, by_type, degree
from .conditions import (
    GRABBED,
    HELD,
    LEVELLED,
    LOSES_EVERY_ACTION,
    OVERLAPPING,
    RESTRAINED,
    impose,
    put_the_highest_on_top,
    take_hold,
)
from .damage_types import ENERGY, parts_of, slug
from .defences import is_immune, read_entries
from .effects import read_statistic, statistic_check
from .non_strike_damage import Save, deal, traits_at_work
from .persistent import PERSISTENT, shrugs_off, terms_for
from .shields import RAISED, lower_if_useless, require_shield, shield_to_mend
from .stats import SAVES_BY_NAME, STATISTICS, dc_of, title
from .tables import Deeds, Scene
from .turns import COST, REROLL, Attempt, begin_action
from .wounds import die_if_due

DCS_BY_NAME = {title(name).casefold(): name for name in (*STATISTICS, "ac", "dc")}
"""Each DC, by the name in full that `--against` takes."""


class Damage(kit.Damage, frozen=True):
    save: str = ""
    dc: int | None = None
    area: bool = False
    reroll: bool = False
    mods: tuple[str, ...] = ()


def damage(scene: Scene, command: Damage) -> None:
    dealt = parts_of(command.amount)
    _check_damage_words(scene, command)
    save = save_typed(scene, command, command.by)
    if command.shield or command.pool:
        if save or command.amount != dealt.parts[0].dice:
            raise Misuse("--shield and --pool take exact points, with no type and no save.", "Give a number or dice.")
        kit.deal_by_hand(scene, command)
        for who in command.targets:
            lower_if_useless(scene, scene[who])
        return
    targets = [who.id for who in kit.sufferers(scene, command)]
    traits = frozenset(["area"] if command.area else [])
    deal(scene, scene[command.by] if command.by else None, dealt, targets, save, traits, command.half)


def _check_damage_words(scene: Scene, command: Damage) -> None:
    if not command.save and (command.dc is not None or command.reroll or command.mods):
        raise Misuse("--dc, --mod and --reroll are for a save.", "Add --save fort, ref or will.", field="save")
    if command.save and command.half:
        raise Misuse("With --save, the dice say who takes half.", "Leave out --half.", field="half")
    if command.save and command.dc is None and not (command.by and "dc" in scene[command.by].stats):
        raise Misuse("--save needs a DC.", "Give --dc N, or --by someone who has a dc.", field="dc")


def save_typed(scene: Scene, command: Cast | Damage, dealer: str) -> Save | None:
    if not command.save:
        return None
    dc = dc_of(scene, scene[dealer], "dc") if command.dc is None else command.dc
    return Save(SAVES_BY_NAME[command.save], dc, by_type(scene, map(kit.modifier, command.mods)), command.reroll)


def hit(scene: Scene, who: Combatant, points: int, by: str) -> None:
    deal(scene, scene[by] if by else None, parts_of(str(points)), [who.id])


def heal(scene: Scene, command: Heal) -> None:
    if command.shield:
        shields = {id: shield_to_mend(scene, scene[id]) for id in command.targets}
        kit.heal_by_hand(scene, command, lambda who: shields[who.id])
        return
    for who in [scene[id] for id in command.targets] if command.pool in ("", kit.HP) else ():
        # The energy of a Heal or a Harm decides whom it heals, and is no reason that it should not.
        if immunity := _immunity(scene, who, "healing", traits_at_work(scene) - {*ENERGY}):
            scene.forbid("immune", f"{who.name} is immune to {immunity}.")
    kit.heal_by_hand(scene, command)


class Condition(kit.Condition, frozen=True):
    saves: int | None = None
    strike_damage: int | None = None
    weak: str = ""
    resist: str = ""


def condition(scene: Scene, command: Condition) -> None:
    who, name = scene[command.target], _name(command.name)
    given = (
        ("saves", command.saves),
        ("strike-damage", command.strike_damage),
        ("weak", command.weak),
        ("resist", command.resist),
    )
    terms: Terms = tuple([(term, size) for term, size in given if size not in (None, "")])
    command, drained = replace(command, name=name), who.level("drained")
    if command.end:
        kit.afflict(scene, who, command, terms)
        return
    if immunity := _immunity(scene, who, name, traits_at_work(scene)):
        scene.forbid("immune", f"{who.name} is immune to {immunity}.")
    is_timed, old = bool(command.rounds or command.until), who.conditions.get(name)
    if name == "stunned" and is_timed and not command.level:
        scene.end(who, name)
        kit.afflict(scene, who, command, terms + LOSES_EVERY_ACTION)
    elif scene.effect_source and name in OVERLAPPING and command.level and old and (is_timed or old.timed):
        kit.afflict(scene, who, command, terms, stacks=True)
        put_the_highest_on_top(scene, who, name)
    elif scene.effect_source and name in LEVELLED and command.level:
        # Of two levels that abilities impose, the higher stays.
        if command == Condition(command.target, name, level=command.level) or command.level < who.level(name):
            impose(scene, who, name, command.level)
        else:
            kit.afflict(scene, who, command, terms)
    elif name in HELD and _is_a_hold(command) and not who.gone:
        take_hold(scene, scene[command.of], who, name)
    elif name == GRABBED and RESTRAINED in who.conditions:
        scene.warn(f"{who.name} is restrained, which replaces grabbed.")
    elif name.startswith(PERSISTENT):
        if not command.damage:
            raise Misuse(f"{name} needs its damage.", "Add --damage 1d6.", field="damage")
        kit.afflict(scene, who, replace(command, damage=""), terms + terms_for(command.damage))
    else:
        if name == RAISED:
            require_shield(who)
        kit.afflict(scene, who, replace(command, level=_level(who, command)), terms)
    if name == RESTRAINED:
        scene.end(who, GRABBED)
    if name in ("dying", "doomed"):
        die_if_due(scene, who)
    if (deeper := who.level("drained") - drained) > 0:
        text = "That costs {who} {detail} HP, and as many of the maximum, which are for the GM to `set`."
        scene.record(kit.Fact("drained", text, who.id, detail=str(deeper * max(1, who.stat("level"))), tone="warning"))


def _immunity(scene: Scene, who: Combatant, condition: str, traits: Collection[str]) -> str:
    """To the condition itself, or to one of the `traits` of another's ability that would impose it."""
    if condition.startswith(PERSISTENT):
        kind = condition.removeprefix(PERSISTENT)
        return f"persistent {kind} damage" if shrugs_off(scene, who, kind) else ""
    names = [condition, *sorted(traits)] if scene.effect_source != who.id else [condition]
    return next((name for name in names if is_immune(who, name)), "")


def _name(text: str) -> str:
    name = slug(text)
    return name if name.startswith(PERSISTENT) or name == "off-guard" else text


def _level(who: Combatant, command: Condition) -> int | None:
    if command.name in LEVELLED:
        return command.level or who.level(command.name) or 1
    return command.level or None


def _is_a_hold(command: Condition) -> bool:
    """`condition Ilsa grabbed --of Wolf` is the hold of a grapple, as after a strike with Grab."""
    plain = Condition(command.target, command.name, of=command.of, force=command.force)
    return command.of not in ("", command.target) and command in (plain, replace(plain, until="end"))


class AnyCheck(Attempt, frozen=True):
    who: str
    statistic: str
    text: str = ""
    dc: int | None = None
    against: str = ""


def check(scene: Scene, command: AnyCheck) -> None:
    if (command.dc is None) == (not command.against):
        raise Misuse("check needs one DC.", "Give --dc N, or --against WHO.STAT.", field="dc")
    # One that costs nothing, such as a save, is nobody's action, and leaves the turn where it is.
    who = scene[command.who] if command.actions == 0 else begin_action(scene, command)
    other, _, theirs = command.against.rpartition(".")
    if theirs == "dc" and "dc" not in scene[other].stats:
        raise Refusal(f"{scene[other].name} has no dc.", "Give --dc N.", field="against")

    text = "{who} rolls " + (title(command.statistic) if command.statistic in STATISTICS else "a check")
    if other:
        text += " against {target}"
    if command.text:
        text += " ({detail})"
    scene.record(kit.Fact("check", text, who.id, other, detail=command.text, seen="all", headline=True))
    rolled = statistic_check(scene, who, command.statistic, scene[other] if other else who, reroll=command.reroll)
    dc = dc_of(scene, scene[other], DCS_BY_NAME[theirs]) if command.dc is None else command.dc
    scene.conclude(degree(scene, rolled, dc))


def save_flags(dc_help: str) -> tuple[Word, ...]:
    return (
        kit.option("save", "choice", "SAVE", "Each target makes this basic save.", choices=tuple(SAVES_BY_NAME)),
        kit.option("dc", "number", "N", dc_help),
        kit.switch("area", "It is area damage."),
        Word("mods", "mod", '"+N REASON"', "A bonus or penalty to each roll.", "--mod", many=True, title="modifier"),
        REROLL,
    )


def _status_flag(flag: str, what: str) -> Word:
    return replace(kit.option(flag, "number", "N", f"A status bonus or penalty to {what}."), least=-99, most=99)


def _defence_flag(key: str, what: str) -> Word:
    def read(text: str) -> str:
        return ", ".join(map(str, read_entries(text, key)))

    return Word(
        key, "text", "DEFENCE", f'A {what} while it lasts, such as "fire 5".', f"--{key}", read=read, example="fire 5"
    )


CONDITION_FLAGS = (
    _status_flag("saves", "their saves"),
    _status_flag("strike-damage", "their Strikes' damage"),
    _defence_flag("weak", "weakness"),
    _defence_flag("resist", "resistance"),
)
AGAINST = kit.option("against", "stat", "WHO.STAT", "Use someone's DC, such as Orc.will.", choices=tuple(DCS_BY_NAME))
CHECK_FLAGS = (kit.option("dc", "number", "N", "The DC to meet."), AGAINST, REROLL, COST)
CHECK_ARGS = (
    replace(ACTOR, optional=False),
    Word("statistic", "text", "STAT|+N", choices=tuple(DCS_BY_NAME)[: len(STATISTICS)], read=read_statistic),
    Word("text", "text", "TEXT", optional=True, rest=True, title="what for"),
)
CHECK = Verb(
    "check",
    "Fight",
    "Roll a skill check, a save or any other check.",
    "check Ann +7 feint --against Ogre.perception 9",
    args=CHECK_ARGS,
)
DAMAGE = Verb(
    "damage",
    "By hand",
    kit.VERBS["damage"].summary,
    "damage Ann Ogre 4d6 fire --save ref --dc 20",
    details="Give a number or dice, and any type. Dice are rolled once for everyone. Immunities, weaknesses and "
    "resistances count, except with --pool.",
    args=(kit.SUBJECTS, Word("amount", "text", "DAMAGE", rest=True, read=kit.checked_damage)),
    flags=kit.VERBS["damage"].flags,
)
DEEDS: Deeds = {
    AnyCheck: Deed(check, CHECK_FLAGS, {"check": 20}, ("check",), DEGREES, CHECK),
    Damage: Deed(damage, save_flags("The save's DC, if not that of --by."), DAMAGE_DICE, verb=DAMAGE),
    Heal: Deed(heal),
    Condition: Deed(condition, CONDITION_FLAGS),
}
