"""What Pathfinder gives to abilities: how their rolls are judged, and its own effects."""

import re

from ... import kit
from ...kit import Combatant, Refusal, RollRule, Sum
from .attack import ATTACK_DEGREES, against_ac, attack_modifiers
from .blow import Save, roll_save
from .checks import DEGREES, added, degree, is_rerolled, roll_check, typed_mods
from .conditions import let_go
from .shields import let_fall
from .stats import SAVES, SPELL, STATISTICS, base, dc_of, modifiers_to, title
from .strikes import as_held, set_grip
from .tables import Scene
from .turns import attack_penalty, attacks_before


def read_statistic(text: str, choices: tuple[str, ...] = STATISTICS) -> str:
    """By any beginning of its name; or a modifier, with its sign."""
    if choices is STATISTICS and re.fullmatch("[+-][0-9]{1,3}", text):
        return f"{int(text):+}"
    fitting = [name for name in choices if text and title(name).casefold().startswith(text.casefold())]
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
    statistic, against = words
    check = statistic_check(scene, who, statistic, target, reroll=_is_rerolled(scene))
    return degree(scene, check, against if isinstance(against, int) else dc_of(scene, target, against))


def _read_save(text: str) -> tuple[str, int | None]:
    """As in "ref 17". With no DC it is the owner's."""
    statistic, _, dc = text.partition(" ")
    return read_statistic(statistic, SAVES), kit.number(dc.casefold().removeprefix("dc "), "The DC") if dc else None


def _save(scene: Scene, owner: Combatant, target: Combatant, words: tuple[str, int | None]) -> str:
    statistic, dc = words
    if dc is None and "dc" not in owner.stats:
        raise Refusal(f"{owner.name} has no dc.", f"`set {owner.name} dc=N` gives one.")
    save = Save(statistic, dc_of(scene, owner, "dc") if dc is None else dc, typed_mods(scene))
    is_hero = _is_rerolled(scene) and (scene.command.sole_target or is_rerolled(scene, target, "save"))
    return roll_save(scene, target, owner, save, reroll=bool(is_hero))


def _attack(scene: Scene, who: Combatant, target: Combatant, bonus: int) -> str:
    """One that is an action has the multiple attack penalty, and adds to it."""
    before = attacks_before(scene, who, None, reaction=not (scene.acting and scene.acting.is_action))
    modifiers = [attack_penalty(before, agile=False), *attack_modifiers(scene, who, target, SPELL)]
    check = roll_check(scene, who, "attack", ("bonus", bonus), modifiers, reroll=_is_rerolled(scene))
    return against_ac(scene, check, target, [])[0]


def _is_rerolled(scene: Scene) -> bool:
    return bool(scene.acting and scene.acting.is_action and getattr(scene.command, "reroll", False))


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
    "attack": RollRule(_attack, ATTACK_DEGREES, {"attack": 20}, otherwise={"critical-hit": "double"}),
    "save": RollRule(
        _save, DEGREES, {"save": 20}, _read_save, otherwise={"critical-success": "", "critical-failure": "double"}
    ),
    "check": RollRule(_check, DEGREES, {"check": 20}, _read_check),
}
EFFECTS = {"drop": _drop, "loosen": _loosen, "release": _release}
SUMS = {
    "save": Sum("a saving throw, which is the target's"),
    "failed-save": Sum("a save that has just failed, and takes only `success`", ("success",)),
    "check": Sum("any other check, which is the actor's", is_actors=True),
}
