"""`damage`, `heal`, `condition`, `cast` and `act`: as the GM spells them out, and as the effects of abilities."""

from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING

from msgspec.structs import replace

from ... import kit
from ...kit import ADVANTAGE_FLAGS, DAMAGE_DICE, Combatant, Deed, Misuse, Parts, Roll, Word
from ..d20 import by_hand as d20
from ..d20.damage import roll_by_type, warn_of_types
from .actions import DC
from .attack import MAP_FLAGS, follow_hit
from .conditions import Condition, check_concentration, condition
from .damage import ByType, halved, roll_after_hit, roll_hit, take
from .rolls import Circumstances, saves_as_told
from .stats import SCORES, Scene, spell_dc
from .to_hit import MISS, Swing, require_target
from .turns import FLAGGED_COSTS, cost_flagged, spend_action
from .wounds import regain


class Damage(kit.Damage, frozen=True):
    save: str = ""
    dc: int | None = None
    advantage: bool = False
    disadvantage: bool = False
    cover: str = ""


def damage(scene: Scene, command: Damage) -> None:
    dealer, targets = scene[command.by] if command.by else None, kit.sufferers(scene, command)
    dealt, acting = kit.read_damage(command.amount), scene.acting
    if command.shield or command.pool:
        if command.save:
            raise Misuse("--shield and --pool take exact points, with no save.", "Leave out --save.", field="save")
        d20.damage(scene, command)
        for event in list(scene.events[scene.start :]) if command.pool in scene.system.wording.pools else ():
            if type(event) is kit.Wounded and event.pool == command.pool and not acting:
                check_concentration(scene, scene[event.who], event.amount)
    elif acting and isinstance(swing := acting.rolled, Swing) and acting.outcome != MISS and targets == [swing.target]:
        acting.rolled, swing = None, replace(swing, critical=scene.effect_is_critical)
        take(scene, swing.target, roll_hit(scene, swing, dealt), command.by, swing)
        follow_hit(scene, swing)
    else:
        _deal(scene, dealer, dealt, targets, command)


def _deal(
    scene: Scene, dealer: Combatant | None, dealt: Parts, targets: Sequence[Combatant], how: "Damage | Cast"
) -> None:
    """All the saves come first, and the damage is rolled once."""
    acting = scene.acting
    warn_of_types(scene, [part.type for part in dealt.parts], dealt=True)
    saved = _who_saves(scene, dealer, targets, how)
    statistic = how.save or (acting.rolled if acting and acting.halves and isinstance(acting.rolled, str) else "")
    if _follows_an_attack(scene):
        rolled = roll_after_hit(scene, dealer, dealt)
    else:
        rolled = roll_by_type(scene, dealer, dealt, targets, critical=scene.effect_is_critical)
    if len(targets) > 1:
        rolled = {kind: Roll(roll.total) for kind, roll in rolled.items()}
    for who in targets:
        take(scene, who, _share(scene, who, rolled, statistic, saved=who.id in saved), dealer.id if dealer else "")


def _follows_an_attack(scene: Scene) -> bool:
    """As a stat block's venom does, or the burst of an Ice Knife."""
    if not (acting := scene.acting) or scene.dice.has(acting.name):
        return False
    kind, _ = acting.written.roll or ("", "")
    return "strike" in acting.written.traits or (kind == "attack" and isinstance(acting.rolled, str))


def _who_saves(
    scene: Scene, dealer: Combatant | None, targets: Sequence[Combatant], how: "Damage | Cast"
) -> Collection[str]:
    if not how.save:
        if how.dc is not None:
            raise Misuse("--dc is for a save.", "Add --save dex, or another.", field="save")
        return how.half
    if how.half:
        raise Misuse("With --save, the dice say who takes half.", "Leave out --half.", field="half")
    if how.dc is None and not dealer:
        raise Misuse("--save needs a DC.", "Give --dc N, or --by a caster.", field="dc")
    dc = spell_dc(dealer) if dealer and how.dc is None else how.dc or 0
    return [who.id for who in targets if saves_as_told(scene, who, how.save, dc, magical=isinstance(how, Cast))]


def _share(scene: Scene, who: Combatant, rolled: ByType, statistic: str, *, saved: bool) -> ByType:
    """Half on a success. With Evasion it is none, and half on a failure."""
    evades = statistic and scene.additions("halving-save", None, who, statistic=statistic)
    if not (saved or evades):
        return rolled
    whole, why = sum([roll.shown for roll in rolled.values()]), f" ({evades[0].name})" if evades else ""
    scene.remark(f"{who.name} takes {'none' if saved and evades else 'half'} of {whole}{why}")
    return {} if saved and evades else halved(scene, rolled)


def heal(scene: Scene, command: kit.Heal) -> None:
    if command.shield or command.pool:
        kit.heal_by_hand(scene, command)
        return
    least = 1 if scene.acting and "at-least-one" in scene.acting.written.traits else 0
    points = max(least, scene.roll_amount("heal", command.amount, scene.state.combatants.get(scene.effect_source)))
    for who in kit.sufferers(scene, command):
        regain(scene, who, points)


class Costed:
    """What `act` and `cast` say of an ability's cost, and tell it."""

    __slots__ = ()
    if TYPE_CHECKING:
        bonus: bool
        reaction: bool
        choice: str

    @property
    def cost_given(self) -> str:
        return cost_flagged(reaction=self.reaction, bonus=self.bonus)

    @property
    def facts(self) -> dict[str, kit.FactValue]:
        points: int | None = getattr(self, "points", None)
        return {"choice": self.choice} if points is None else {"choice": self.choice, "points": points}


class Cast(Costed, kit.Cast, frozen=True):
    choice: str = ""
    save: str = ""
    dc: int | None = None
    advantage: bool = False
    disadvantage: bool = False
    cover: str = ""
    near: bool = False
    far: bool = False
    bonus: bool = False
    reaction: bool = False


class Act(Costed, kit.Act, frozen=True):
    choice: str = ""
    points: int | None = None
    advantage: bool = False
    disadvantage: bool = False
    cover: str = ""
    near: bool = False
    far: bool = False
    bonus: bool = False
    reaction: bool = False


def _pay(scene: Scene, command: Act | Cast) -> None:
    FLAGGED_COSTS.get(command.cost_given, spend_action)(scene, scene[command.who])


def cast(scene: Scene, command: Cast) -> None:
    if (command.save or command.half or command.dc is not None) and (not command.damage or command.pool):
        raise Misuse("--save, --dc and --half go with --damage.", "Add it, or leave them out.", field="save")
    kit.check_half(scene, command.half, command.targets, "Name them with --at too.")
    _pay(scene, command)
    kit.begin_spell(scene, command)
    who, targets = scene[command.who], [scene[id] for id in command.targets]
    if command.pool:
        kit.work_spell(scene, command)
    elif command.damage:
        _deal(scene, who, kit.read_damage(command.damage), targets, command)
    elif command.heal:
        heal(scene, kit.Heal(command.targets, command.heal))


def act(scene: Scene, command: Act) -> None:
    _pay(scene, command)
    kit.tell_act(scene, command, "reacts" if command.reaction else "acts")


def check_use(scene: Scene) -> None:
    """What must hold before any `act` or `cast`."""
    command = scene.command
    if not isinstance(command, (Act, Cast)):
        return
    if isinstance(command, Cast) and "rage" in scene[command.who].conditions:
        scene.forbid("rage", f"{scene[command.who].name} cannot cast in a rage.", "End the rage first.")
    ability = command.ability and scene.ability(command.ability, scene[command.who])
    reads = ability.parts[0].step.names if ability else ()
    if ability and ability.written.roll:
        kit.require_a_target_left(scene, command.targets)
    for id in command.targets if ability and ability.written.shots else ():
        require_target(scene, scene[command.who], scene[id])
    for fact, flag in (("points", "--heal"), ("choice", "--as")):
        if command.facts.get(fact) and fact not in reads:
            raise Misuse(f"{command.ability or 'That'} takes no {flag}.", "Leave it out.", field=fact)
    if "points" in reads and "points" not in command.facts:
        raise Misuse(f"{command.ability} needs its points.", "Add --heal N.", field="points")


def name_idle_flags(scene: Scene) -> None:
    """After it."""
    rolled = any(type(each) is kit.Rolled and each.sides == 20 for each in scene.events)
    if not rolled and Circumstances.of(scene) != Circumstances():
        scene.remark("no d20 is rolled, so advantage, cover and distance count for nothing")


def _save_flags(help: str) -> tuple[Word, ...]:
    return kit.option("save", "choice", "SCORE", help, choices=SCORES), DC


def _term(flag: str, help: str) -> Word:
    return replace(kit.option(flag, "number", "N", help), least=1, most=9_999)


COST_FLAGS = (kit.switch("bonus", "Use their bonus action."), kit.switch("reaction", "Use their reaction."))
HALVING = _save_flags("Each target makes this save, for half damage.")
POINTS = replace(
    kit.option("heal", "number", "N", "How many hit points to heal, as with Lay on Hands.", "points"), least=1
)
CHOICE = replace(
    kit.option("as", "text", "CHOICE", "The choice that it asks for, such as cold.", "choice"), read=str.casefold
)
CONDITION_FLAGS = (
    *_save_flags("They get it only if they fail this save."),
    *ADVANTAGE_FLAGS,
    _term("minutes", "How many minutes it lasts."),
    _term("hours", "How many hours it lasts: past this encounter, until a rest."),
    _term("escape", "The DC to break free with `escape`."),
    replace(
        kit.option("each-turn", "text", "DAMAGE", "Damage at the start of each of their turns."),
        read=kit.checked_damage,
    ),
    kit.option("else", "text", "CONDITION", "What it turns into if they fail the --until-save.", "otherwise"),
)
DEEDS = {
    Damage: replace(d20.DAMAGE_BY_HAND, rule=damage, flags=(*HALVING, *MAP_FLAGS[:3])),
    kit.Heal: Deed(heal),
    Condition: Deed(condition, CONDITION_FLAGS),
    Cast: Deed(cast, (*d20.CAST.flags, *HALVING, CHOICE, *MAP_FLAGS, *COST_FLAGS), DAMAGE_DICE | {"heal": 0}),
    Act: Deed(act, (POINTS, CHOICE, *MAP_FLAGS, *COST_FLAGS)),
}
