"""`damage`, for traps and breath: typed damage, with any basic save."""

from .... import kit
from ....kit import Misuse, Verb, Word, option
from ..damage import DAMAGE_DICE
from ..saves import Save, deal
from ..shields import lower_if_useless
from ..statistics import dc_of
from ..tables import Scene
from ..traits import checked_damage, parts_of
from .cast import BY_NAME, SAVE, SAVE_MOD
from .costs import REROLL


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
    targets, traits = [who.id for who in kit.sufferers(scene, command)], frozenset(["area"] * command.area)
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
    return Save(BY_NAME[command.save], dc, command.reroll, command.mods)


def hit(scene: Scene, who: kit.Combatant, points: int, by: str) -> None:
    deal(scene, scene[by] if by else None, parts_of(str(points)), [who.id])


AMOUNT = Word("amount", "text", "DAMAGE", rest=True, read=checked_damage)
DEED = kit.Deed(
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
