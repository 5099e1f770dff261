"""What Pathfinder gives to abilities: how their rolls are judged, and its own effects."""

import re

from ... import kit
from ...kit import Combatant, Refusal, RollRule, Sum
from .ability_commands import typed_use
from .adjustments import is_written_out, to_abilities
from .casting import casting_of, spell_attack
from .checks import DEGREES, UNTYPED, Modifier, added, degree, is_rerolled, reckon, roll_check, total, typed_mods
from .conditions import let_go
from .damage import Blow, Portion, summed
from .non_strike_damage import Save, bonuses_to_damage, is_their_own, roll_save, suffer, traits_at_work
from .reactions import allow_strike_back
from .shields import damage_shield, hardness, let_fall, shield_to_mend
from .stats import SAVES, SPELL, STATISTICS, base, dc_of, modifiers_to, title
from .strikes import as_held, set_grip
from .tables import Scene
from .to_hit import ATTACK_DEGREES, against_ac, attack_modifiers, finds_the_target, from_cover, roll_attack
from .turns import attack_penalty, attacks_before


def read_statistic(text: str, choices: tuple[str, ...] = STATISTICS) -> str:
    """By any beginning of its name; or a modifier, with its sign."""
    if choices is STATISTICS and re.fullmatch("[+-][0-9]{1,3}", text):
        return f"{int(text):+}"
    fitting = [name for name in choices if text and title(name).casefold().startswith(text.casefold())]
    if fitting == ["perception", "performance"]:
        return fitting[0]
    if len(fitting) != 1:
        modifier = ", or a modifier such as +7" if choices is STATISTICS else ""
        raise Refusal(f'"{text}" is not one statistic.', f"Give {', '.join(choices)}{modifier}.")
    return fitting[0]


def statistic_check(scene: Scene, who: Combatant, statistic: str, target: Combatant, *, reroll: bool) -> kit.Check:
    """The die `check`, with all that adds to this statistic."""
    named = statistic in STATISTICS
    bonus, what = (base(who, statistic), title(statistic)) if named else (("bonus", int(statistic)), "check")
    sides = ("save", None, who) if statistic in SAVES else ("check", who, target)
    modifiers = modifiers_to(who, statistic) + typed_mods(scene) + added(scene, *sides, statistic=statistic)
    return roll_check(scene, who, "check", bonus, modifiers, what=what, reroll=reroll)


def _read_check(text: str) -> tuple[str, str | int]:
    """As in "athletics ref", against the target's DC; or "+7 15"."""
    statistic, _, dc = text.partition(" ")
    against = kit.number(dc, "The DC") if dc[:1].isdigit() else read_statistic(dc, (*STATISTICS, "ac"))
    return read_statistic(statistic), against


def _check(scene: Scene, who: Combatant, target: Combatant, words: tuple[str, str | int]) -> str:
    statistic, against = words[0], _dc_given(scene) or words[1]
    check = statistic_check(scene, who, statistic, target, reroll=_is_rerolled(scene))
    return degree(scene, check, against if isinstance(against, int) else dc_of(scene, target, against))


def _dc_given(scene: Scene) -> int | None:
    return (command := typed_use(scene)) and command.dc


def _read_save(text: str) -> tuple[str, int | None]:
    """As in "ref 17". With no DC it is the owner's."""
    statistic, _, dc = text.partition(" ")
    return read_statistic(statistic, SAVES), kit.number(dc.casefold().removeprefix("dc "), "The DC") if dc else None


def _save(scene: Scene, owner: Combatant, target: Combatant, words: tuple[str, int | None]) -> str:
    assert scene.acting
    statistic, dc = words
    traits, scene.acting.rolled = traits_at_work(scene), "save"
    save = Save(statistic, _dc_given(scene) or _own_dc(scene, owner, dc), typed_mods(scene), traits=traits)
    is_hero = _is_rerolled(scene) and (scene.command.sole_target or is_rerolled(scene, target, "save"))
    result = roll_save(scene, target, owner, save, reroll=bool(is_hero))
    if "incapacitation" in traits and target.stat("level") > (2 * scene.acting.slot or owner.stat("level")):
        scene.remark(f"incapacitation: {target.name} is of a higher level, and does one degree better")
        return DEGREES[max(0, DEGREES.index(result) - 1)]
    return result


def _own_dc(scene: Scene, owner: Combatant, written: int | None) -> int:
    """A save that ends a condition keeps the DC that it began with."""
    assert scene.acting
    if written is not None and (scene.acting.names_every_die or not is_their_own(scene, owner)):
        return written
    if written is not None:
        return reckon(scene, "DC", [("base", written)], [*modifiers_to(owner, "dc"), *_adjusted(scene, owner)])
    if "dc" not in owner.stats:
        raise Refusal(f"{owner.name} has no dc.", f"`set {owner.name} dc=N` gives one.")
    other_list = ("its spell list", UNTYPED, casting_of(owner, scene.acting.name).dc)
    return reckon(scene, "DC", [("base", owner.stat("dc"))], [*modifiers_to(owner, "dc"), other_list])


def _adjusted(scene: Scene, owner: Combatant) -> list[Modifier]:
    is_moved = scene.acting and is_their_own(scene, owner) and is_written_out(scene.acting.written)
    return [to_abilities(owner)] if is_moved else []


def _read_attack(text: str) -> int | str:
    """A bonus; or "spell", for the owner's spell attack."""
    return text if text == "spell" else kit.number(text, "The roll")


def _attack(scene: Scene, who: Combatant, target: Combatant, bonus: int | str) -> str:
    """One that is an action has the multiple attack penalty. A spell's rays add to it only once all are rolled."""
    acting, command = scene.acting, typed_use(scene)
    assert acting
    if isinstance(bonus, str):
        term, adjusted = ("spell attack", spell_attack(who, acting.name)), []
    else:
        term, adjusted = ("bonus", bonus), _adjusted(scene, who)
    before = attacks_before(scene, who, None, reaction=not acting.is_action)
    if "spell" in acting.written.traits and target.id in acting.targets:
        before = max(0, before - acting.targets.index(target.id))
    modifiers = [attack_penalty(before, agile=False), *attack_modifiers(scene, who, target, SPELL)]
    if not finds_the_target(scene, who, target):
        return "miss"
    check = roll_attack(scene, who, term, modifiers + adjusted, reroll=_is_rerolled(scene))
    cover, flanked = (command.cover, command.off_guard) if command else ("", False)
    return against_ac(scene, check, target, from_cover(cover), flanked=flanked)[0]


def _is_rerolled(scene: Scene) -> bool:
    """--reroll is for the action's own roll, and not for one that follows it."""
    is_first = scene.acting and scene.acting.is_action and not scene.outcome
    return bool(is_first and getattr(scene.command, "reroll", False))


def _darts(scene: Scene, who: Combatant, text: str) -> None:
    """One die for each dart. Those at one target are one blow."""
    assert scene.acting
    part, aimed, traits = kit.read_damage(text).parts[0], scene.acting.targets, traits_at_work(scene)
    dart, bonus = kit.amount(part.dice), total(bonuses_to_damage(scene, who, traits))
    for id, dice in kit.roll_darts(scene, part, who, aimed).items():
        totals = summed(scene, [Portion(part.type, dice, aimed.count(id) * dart.plus + bonus)])
        suffer(scene, Blow(totals, traits=traits, by=who.id), scene[id])


def _dent(scene: Scene, who: Combatant, dice: str) -> None:
    """Damage to their shield, less its hardness."""
    shield = shield_to_mend(scene, who)
    points = scene.roll_amount("damage", dice, scene.state.combatants.get(scene.effect_source))
    scene.remark(f"hardness {hardness(shield)} stops {min(points, hardness(shield))} of {points}")
    damage_shield(scene, who, shield, points - hardness(shield))


def _drop(scene: Scene, who: Combatant, what: str) -> None:
    item = as_held(who, kit.item_to_drop(scene, who, what))
    let_fall(scene, who, item, scene.effect_source)


def _loosen(scene: Scene, who: Combatant, what: str) -> None:
    item = kit.item_to_drop(scene, who, what)
    set_grip(scene, who, item, loose=True)
    scene.record(kit.Fact("loose-grip", "{who}'s grip on the {item} is loose.", who.id, item=item.id, seen="all"))


def _release(scene: Scene, who: Combatant, holder: str) -> None:
    for each in scene.state.combatants.values():
        if each.name == holder:
            let_go(scene, each, who)


ROLLS = {
    "attack": RollRule(
        _attack, ATTACK_DEGREES, {"attack": 20, "flat": 20}, _read_attack, otherwise={"critical-hit": "double"}
    ),
    "save": RollRule(
        _save, DEGREES, {"save": 20}, _read_save, otherwise={"critical-success": "", "critical-failure": "double"}
    ),
    "check": RollRule(_check, DEGREES, {"check": 20}, _read_check),
}
EFFECTS = {
    "drop": _drop,
    "loosen": _loosen,
    "release": _release,
    "darts": _darts,
    "dent": _dent,
    "strike-back": allow_strike_back,
}
SUMS = {
    "save": Sum("a saving throw, which is the target's"),
    "failed-save": Sum("a save that has just failed, and takes only `success`", ("success",), when_down=True),
    "check": Sum("any other check, which is the actor's", is_actors=True),
    "spell-damage": Sum("the first part of a spell's damage", is_actors=True),
    "resistance": Sum("resistance to all the damage of one blow, which is the target's"),
    "fall": Sum("a blow that would leave the target at 0 HP, and with `none` leaves them at 1", ("none",)),
    "dying": Sum("a rise in the target's dying, which with `none` ends instead", ("none",), when_down=True),
}
FACTS: dict[str, type | tuple[str, ...]] = {
    **dict.fromkeys(("off_guard", "actions", "dc", "targets", "feet"), int),
    **dict.fromkeys(("item", "choice"), str),
    "statistic": (*STATISTICS, "escape"),
    "traits": tuple,
}
