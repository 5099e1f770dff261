"""What the GM spells out: `cast` and `damage`, with any basic save; `heal`, `condition`, `check` and `act`."""

from msgspec.structs import replace

from ... import kit
from ...kit import ACTOR, DAMAGE_DICE, Combatant, Deed, Heal, Item, Misuse, Parts, Refusal, Terms, Verb, Word
from .abilities import read_statistic, statistic_check
from .blow import Save, deal
from .checks import DEGREES, by_type, degree, is_rerolled, passes_flat
from .conditions import GRABBED, HELD, LEVELLED, RESTRAINED, impose, take_hold
from .defences import is_immune, parts_of, slug
from .persistent import PERSISTENT, terms_for
from .reactions import pay_reaction
from .shields import RAISED, lower_if_useless, require_shield
from .stats import SAVES, STATISTICS, dc_of, title
from .tables import Deeds, Scene
from .turns import COST, REROLL, Attempt, begin_action, forbid_while
from .wounds import die_if_due

SPELL_FLAT_DC = 5
SAVES_BY_NAME = {title(save).casefold(): save for save in SAVES}
DCS_BY_NAME = {title(name).casefold(): name for name in (*STATISTICS, "ac", "dc")}
"""Each DC, by the name in full that `--against` takes."""


class Cast(kit.Cast, frozen=True):
    save: str = ""
    dc: int | None = None
    area: bool = False
    actions: int | None = None
    reroll: bool = False

    @property
    def cost_given(self) -> str:
        return "" if self.actions is None else f"{self.actions} actions"


def cast(scene: Scene, command: Cast) -> None:
    _check_cast_words(command, scene[command.who])
    who = begin_action(scene, command, 2)
    forbid_while(scene, who, RESTRAINED)
    kit.begin_spell(scene, command)
    if _is_lost(scene, who, reroll=command.reroll and not command.save):
        return
    if command.heal or command.pool:
        kit.work_spell(scene, command)
    else:
        damage = parts_of(command.damage) if command.damage else Parts(())
        traits = {"magical", "spell", "area"} if command.area else {"magical", "spell"}
        deal(scene, who, damage, command.targets, _save(scene, command, who.id), frozenset(traits))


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


class Damage(kit.Damage, frozen=True):
    save: str = ""
    dc: int | None = None
    area: bool = False
    reroll: bool = False
    mods: tuple[str, ...] = ()


def damage(scene: Scene, command: Damage) -> None:
    dealt = parts_of(command.amount)
    _check_damage_words(scene, command)
    save = _save(scene, command, command.by)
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


def _save(scene: Scene, command: Cast | Damage, dealer: str) -> Save | None:
    if not command.save:
        return None
    dc = dc_of(scene, scene[dealer], "dc") if command.dc is None else command.dc
    return Save(SAVES_BY_NAME[command.save], dc, by_type(scene, map(kit.modifier, command.mods)), command.reroll)


def hit(scene: Scene, who: Combatant, points: int, by: str) -> None:
    deal(scene, scene[by] if by else None, parts_of(str(points)), [who.id])


def heal(scene: Scene, command: Heal) -> None:
    """It can mend a shield that lies where it fell, but not a destroyed one."""
    bearers = [scene[id] for id in command.targets] if command.shield else []
    for who in bearers:
        if (shield := _to_mend(who)) and not shield.now:
            mend = f"`set {who.name} shield={shield.name.replace(' ', '-')}` hands out another."
            scene.forbid("destroyed", f"{who.name}'s {shield.title} is destroyed, and cannot be repaired.", mend)
    kit.heal_by_hand(scene, command, _to_mend)


def _to_mend(who: Combatant) -> Item | None:
    """The one in hand, or else their only one."""
    shields = kit.items_of(who, "shield")
    return shields[0] if len(shields) == 1 else who.shield


class Condition(kit.Condition, frozen=True):
    saves: int | None = None
    strike_damage: int | None = None


def condition(scene: Scene, command: Condition) -> None:
    who, name = scene[command.target], _name(command.name)
    given = (("saves", command.saves), ("strike-damage", command.strike_damage))
    terms: Terms = tuple([(term, size) for term, size in given if size is not None])
    command, drained = replace(command, name=name), who.level("drained")
    if command.end:
        kit.afflict(scene, who, command, terms)
        return
    if is_immune(who, name.removeprefix(PERSISTENT)):
        scene.forbid("immune", f"{who.name} is immune to {name.removeprefix(PERSISTENT)}.")
    if scene.effect_source and name in LEVELLED and command.level:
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


class Act(kit.Act, frozen=True):
    reaction: bool = False
    actions: int | None = None
    reroll: bool = False

    @property
    def cost_given(self) -> str:
        if self.reaction and self.actions is not None:
            raise Misuse("A reaction costs no actions.", "Leave out --actions.", field="actions")
        if self.reaction:
            return "reaction"
        return "" if self.actions is None else f"{self.actions} actions"


def act(scene: Scene, command: Act) -> None:
    if command.reroll or command.slot:
        raise Misuse("--rank and --reroll go with an ability.", "Leave them out.")
    if command.cost_given == "reaction":
        pay_reaction(scene, kit.able_actor(scene, command))
    else:
        begin_action(scene, command)
    kit.tell_act(scene, command, "reacts" if command.reaction else "acts")


def _save_flags(dc_help: str) -> tuple[Word, ...]:
    return (
        kit.option("save", "choice", "SAVE", "Each target has a basic save.", choices=tuple(SAVES_BY_NAME)),
        kit.option("dc", "number", "N", dc_help),
        kit.switch("area", "The damage has the trait area."),
        Word(
            "mods", "mod", '"+N REASON"', "A modifier to each save; may repeat.", "--mod", many=True, title="modifier"
        ),
        REROLL,
    )


def _status_flag(flag: str, what: str) -> Word:
    return replace(kit.option(flag, "number", "N", f"A status modifier to {what}."), least=-99, most=99)


CAST_FLAGS = (*kit.typed_spell_flags("6d6 fire"), *_save_flags("The save's DC, in place of the caster's."), COST)
CONDITION_FLAGS = (
    _status_flag("saves", "their saves"),
    _status_flag("strike-damage", "the first damage of their strikes"),
)
AGAINST = kit.option("against", "stat", "WHO.STAT", "Whose DC, as in Orc.will.", choices=tuple(DCS_BY_NAME))
CHECK_FLAGS = (kit.option("dc", "number", "N", "The DC."), AGAINST, REROLL, COST)
CHECK_ARGS = (
    replace(ACTOR, optional=False),
    Word("statistic", "text", "STAT|+N", choices=tuple(DCS_BY_NAME)[: len(STATISTICS)], read=read_statistic),
    Word("text", "text", "TEXT", optional=True, rest=True, title="what for"),
)
CHECK = Verb(
    "check", "Fight", "Roll any other check.", "check Vex +7 feint --against Orc.perception 9", args=CHECK_ARGS
)
RANK = replace(kit.SLOT, flag="--rank", help="The rank that it is cast at, whose slot it spends.")
ACT_FLAGS = (kit.switch("reaction", "It spends the reaction, and no action."), COST, RANK, REROLL)
DAMAGE = Verb(
    "damage",
    "By hand",
    "Deal damage, which meets immunities, weaknesses and resistances. A bare number has no type.",
    "damage Ilsa Vex 4d6 fire --save ref --dc 20",
    args=(kit.SUBJECTS, Word("amount", "text", "DAMAGE", rest=True, read=kit.checked_damage)),
    flags=kit.VERBS["damage"].flags,
)
DEEDS: Deeds = {
    AnyCheck: Deed(check, CHECK_FLAGS, {"check": 20}, ("check",), DEGREES, CHECK),
    Cast: Deed(cast, (*CAST_FLAGS, RANK), {"flat": 20, **DAMAGE_DICE, "heal": 0}),
    Act: Deed(act, ACT_FLAGS),
    Damage: Deed(damage, _save_flags("The save's DC (default: the dc of --by)."), DAMAGE_DICE, verb=DAMAGE),
    Heal: Deed(heal),
    Condition: Deed(condition, CONDITION_FLAGS),
}
