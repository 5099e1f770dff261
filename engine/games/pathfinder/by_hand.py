"""Effects that the GM spells out: `cast` and `damage`, with any basic save; `heal`; and `condition`."""

from msgspec.structs import replace

from ... import kit
from ...kit import (
    DAMAGE_DICE,
    Combatant,
    Deed,
    Fact,
    Heal,
    Item,
    Misuse,
    Parts,
    Terms,
    Verb,
    Word,
    checked_damage,
    heal_by_hand,
    items_of,
    option,
    switch,
)
from .blow import Save, deal
from .checks import passes_flat
from .conditions import GRABBED, HELD, LEVELLED, RESTRAINED, take_hold
from .defences import is_immune, parts_of, slug
from .persistent import PERSISTENT, terms_for
from .shields import RAISED, lower_if_useless, require_shield
from .stats import SAVES, dc_of, title
from .tables import Scene
from .turns import COST, REROLL, begin_action, forbid_while
from .wounds import die_if_due

EASY = 5
SAVES_BY_NAME = {title(save).casefold(): save for save in SAVES}
SAVE = option("save", "choice", "SAVE", "Each target has a basic save.", choices=tuple(SAVES_BY_NAME))
SAVE_MOD = Word(
    "mods", "mod", '"+N REASON"', "A modifier to each save; may repeat.", "--mod", many=True, title="modifier"
)


class Cast(kit.Cast, frozen=True):
    save: str = ""
    dc: int | None = None
    area: bool = False
    actions: int | None = None
    reroll: bool = False


def cast(scene: Scene, command: Cast) -> None:
    _check_words(command, scene[command.who])
    who = begin_action(scene, command, 2)
    forbid_while(scene, who, RESTRAINED)
    kit.begin_spell(scene, command)
    if _is_lost(scene, who, reroll=command.reroll and not command.save):
        scene.record(Fact("spell-lost", "The spell is lost.", who.id, seen="all", tone="warning"))
    elif command.heal or command.pool:
        kit.work_spell(scene, command)
    else:
        save = command.save and Save(SAVES_BY_NAME[command.save], _dc(scene, command), command.reroll, command.mods)
        damage = parts_of(command.damage) if command.damage else Parts(())
        traits = _area(command) | {"magical", "spell"}
        deal(scene, who, damage, command.targets, save or None, traits)


def _check_words(command: Cast, who: Combatant) -> None:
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
    return bool(causes) and not passes_flat(scene, who, "flat", EASY + who.level("stupefied"), causes[0], reroll=reroll)


def _area(command: "Cast | Damage") -> frozenset[str]:
    return frozenset({"area"}) if command.area else frozenset()


def _dc(scene: Scene, command: Cast) -> int:
    return dc_of(scene, scene[command.who], "dc") if command.dc is None else command.dc


def _typed(word: Word) -> Word:
    help = 'Rolled once, as in "6d6 fire".'
    return replace(word, kind="text", label="DAMAGE", help=help, read=checked_damage, example="6d6 fire")


CAST_FLAGS = (
    *[_typed(word) if word.field == "damage" else word for word in kit.SPELL_FLAGS],
    SAVE,
    option("dc", "number", "N", "The save's DC, in place of the caster's."),
    switch("area", "The damage has the trait area."),
    SAVE_MOD,
    REROLL,
    COST,
)
CAST = kit.Deed(cast, CAST_FLAGS, {"flat": 20, **DAMAGE_DICE, "heal": 0})


class Damage(kit.Damage, frozen=True):
    save: str = ""
    dc: int | None = None
    area: bool = False
    reroll: bool = False
    mods: tuple[str, ...] = ()


def damage(scene: Scene, command: Damage) -> None:
    dealt, save = parts_of(command.amount), _save(scene, command)
    if command.shield or command.pool:
        if save or command.amount != dealt.parts[0].dice:
            raise Misuse("--shield and --pool take exact points, with no type and no save.", "Give a number or dice.")
        kit.deal_by_hand(scene, command)
        for who in command.targets:
            lower_if_useless(scene, scene[who])
        return
    targets, traits = [who.id for who in kit.sufferers(scene, command)], _area(command)
    deal(scene, scene[command.by] if command.by else None, dealt, targets, save, traits, command.half)


def _save(scene: Scene, command: Damage) -> Save | None:
    if not command.save:
        if command.dc is not None or command.reroll or command.mods:
            raise Misuse("--dc, --mod and --reroll are for a save.", "Add --save fort, ref or will.", field="save")
        return None
    if command.half:
        raise Misuse("With --save, the dice say who takes half.", "Leave out --half.", field="half")
    if command.dc is None and not (command.by and "dc" in scene[command.by].stats):
        raise Misuse("--save needs a DC.", "Give --dc N, or --by someone who has a dc.", field="dc")
    dc = dc_of(scene, scene[command.by], "dc") if command.dc is None else command.dc
    return Save(SAVES_BY_NAME[command.save], dc, command.reroll, command.mods)


def hit(scene: Scene, who: kit.Combatant, points: int, by: str) -> None:
    deal(scene, scene[by] if by else None, parts_of(str(points)), [who.id])


AMOUNT = Word("amount", "text", "DAMAGE", rest=True, read=checked_damage)
DAMAGE = kit.Deed(
    damage,
    (
        SAVE,
        option("dc", "number", "N", "The save's DC (default: the dc of --by)."),
        kit.switch("area", "The damage has the trait area."),
        SAVE_MOD,
        REROLL,
    ),
    DAMAGE_DICE,
    verb=Verb(
        "damage",
        "By hand",
        "Deal damage, which meets immunities, weaknesses and resistances. A bare number has no type.",
        "damage Ilsa Vex 4d6 fire --save ref --dc 20",
        args=(kit.SUBJECTS, AMOUNT),
        flags=kit.VERBS["damage"].flags,
    ),
)


def heal(scene: Scene, command: Heal) -> None:
    for who in [scene[id] for id in command.targets] if command.shield else ():
        if (shield := _to_mend(who)) and not shield.now:
            mend = f"`set {who.name} shield={shield.name.replace(' ', '-')}` hands out another."
            scene.forbid("destroyed", f"{who.name}'s {shield.title} is destroyed, and cannot be repaired.", mend)
    heal_by_hand(scene, command, _to_mend)


def _to_mend(who: Combatant) -> Item | None:
    """The one in hand, or else their only one."""
    shields = items_of(who, "shield")
    return shields[0] if len(shields) == 1 else who.shield


HEAL = Deed(heal)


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
    if name in HELD and _is_a_hold(command) and not who.gone:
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
        scene.record(Fact("drained", text, who.id, detail=str(deeper * max(1, who.stat("level"))), tone="warning"))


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


def _modifier(flag: str, help: str) -> Word:
    return Word(flag.replace("-", "_"), "number", "N", help, f"--{flag}", least=-99, most=99)


CONDITION = kit.Deed(
    condition,
    (
        _modifier("saves", "A status modifier to their saves."),
        _modifier("strike-damage", "A status modifier to the first damage of their strikes."),
    ),
)
