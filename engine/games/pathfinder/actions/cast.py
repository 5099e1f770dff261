"""`cast`: a spell of two actions, with its damage or healing, and any basic save."""

from msgspec.structs import replace

from .... import kit
from ....kit import Combatant, Fact, Misuse, Parts, Word, option, switch
from ..checks import passes_flat
from ..damage import DAMAGE_DICE
from ..holds import GRABBED, RESTRAINED
from ..saves import Save, deal
from ..statistics import SAVES, dc_of, title
from ..tables import Scene
from ..traits import checked_damage, parts_of
from .costs import COST, REROLL, act, forbid_while

EASY = 5
BY_NAME = {title(save).casefold(): save for save in SAVES}
SAVE = option("save", "choice", "SAVE", "Each target has a basic save.", choices=tuple(BY_NAME))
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
    who = act(scene, command, 2)
    forbid_while(scene, who, RESTRAINED)
    kit.begin_spell(scene, command)
    if _is_lost(scene, who, reroll=command.reroll and not command.save):
        scene.record(Fact("spell-lost", "The spell is lost.", who.id, seen="all", tone="warning"))
    elif command.heal or command.pool:
        kit.work_spell(scene, command)
    else:
        save = command.save and Save(BY_NAME[command.save], _dc(scene, command), command.reroll, command.mods)
        damage = parts_of(command.damage) if command.damage else Parts(())
        traits = frozenset(["magical", "spell", *["area"] * command.area])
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


def _dc(scene: Scene, command: Cast) -> int:
    return dc_of(scene, scene[command.who], "dc") if command.dc is None else command.dc


def _typed(word: Word) -> Word:
    help = 'Rolled once, as in "6d6 fire".'
    return replace(word, kind="text", label="DAMAGE", help=help, read=checked_damage, example="6d6 fire")


FLAGS = (
    *[_typed(word) if word.field == "damage" else word for word in kit.SPELL_FLAGS],
    SAVE,
    option("dc", "number", "N", "The save's DC, in place of the caster's."),
    switch("area", "The damage has the trait area."),
    SAVE_MOD,
    REROLL,
    COST,
)
DEED = kit.Deed(cast, FLAGS, {"flat": 20, **DAMAGE_DICE, "heal": 0})
