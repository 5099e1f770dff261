"""What the fifth edition gives to abilities: how their rolls are judged, its own effects, and its sums."""

from collections.abc import Callable
from functools import partial

from ... import kit
from ...kit import ADVANTAGE, HP, Combatant, Refusal, RollRule, Sum
from ..d20.damage import ALL, HIT_DICE, TYPES
from .actions import FAILURE, OUTCOMES, STATISTICS, SUCCESS
from .attack import Attack, strike
from .damage import just_taken, take
from .defences import HOOKS
from .rests import change_maximum
from .rolls import passes, saves, saves_as_told
from .stats import SCORE_NAMES, SCORES, SKILLS, Scene, spell_dc
from .to_hit import OUTCOMES as ATTACK_OUTCOMES
from .to_hit import Swing, require_target, roll_to_hit
from .turns import grant_action
from .wounds import regain


def _traits(scene: Scene) -> tuple[str, ...]:
    """Those of the ability at work. A spell is magical."""
    traits = scene.acting.written.traits if scene.acting else ()
    return (*traits, "magical") if "spell" in traits else traits


def _attack(scene: Scene, who: Combatant, target: Combatant, bonus: int) -> str:
    assert scene.acting
    require_target(scene, who, target)
    if "dead" in target.conditions:
        scene.remark(f"{target.name} is already dead")
        return ""
    outcome, scene.acting.rolled = roll_to_hit(scene, Swing.of(scene, who, target, "", _traits(scene)), bonus)
    return outcome


def _reader(choices: tuple[str, ...]) -> Callable[[str], tuple[str, int | None]]:
    """For the likes of "dex 17". With no DC it is the owner's."""

    def read(text: str) -> tuple[str, int | None]:
        word, _, dc = text.casefold().partition(" ")
        if not (statistic := kit.exact(word[:3] if word in SCORE_NAMES else word, choices)):
            raise Refusal(f'"{word}" is nothing to roll.', f"Give {', '.join(choices)}.")
        return statistic, kit.number(dc.removeprefix("dc "), "The DC") if dc else None

    return read


def _save(scene: Scene, owner: Combatant, target: Combatant, words: tuple[str, int | None]) -> str:
    assert scene.acting
    statistic, dc, traits = words[0], words[1] or spell_dc(owner), _traits(scene)
    magical, scene.acting.rolled = "magical" in traits, statistic
    if scene.acting.names_every_die or scene.acting.written.when.startswith("turn"):
        # A save that repeats is named for what imposed it, and the GM's flags were not meant for it.
        die = scene.acting.name
        with scene.outside_ability():
            saved = saves(scene, target, statistic, dc, die, magical=magical)
    else:
        if scene.acting.is_action and "area" not in traits:
            require_target(scene, owner, target)
        saved = saves_as_told(scene, target, statistic, dc, covers="no-cover" not in traits, magical=magical)
    return SUCCESS if saved else FAILURE


def _check(scene: Scene, who: Combatant, target: Combatant, words: tuple[str, int | None]) -> str:
    return SUCCESS if passes(scene, who, words[0], words[1] or spell_dc(target)) else FAILURE


def _owner(scene: Scene) -> Combatant:
    if not scene.effect_source:
        raise Refusal("It has no owner.")
    return scene[scene.effect_source]


def _strike(scene: Scene, target: Combatant, name: str) -> None:
    who = _owner(scene)
    strikes = {item.name: item for item in who.holding if item.kind == "weapon"}
    found = next(iter(strikes), "") if name == "usual" else kit.exact(name, strikes)
    if not found and name not in ("usual", "unarmed"):
        raise Refusal(f"{who.name} has no {name} in hand.")
    command, decides = Attack(who.id, target.id), bool(scene.acting and scene.acting.is_action)
    with scene.outside_ability():
        strike(scene, *kit.opponents(scene, command), strikes.get(found or ""), command, decides=decides)


def _darts(scene: Scene, who: Combatant, text: str) -> None:
    """One die for each dart. Those at one target are one blow, and a Shield spell stops them."""
    assert scene.acting
    part, aimed = kit.read_damage(text).parts[0], scene.acting.targets
    dart = kit.amount(part.dice)
    for id, dice in kit.roll_darts(scene, part, who, aimed).items():
        target = scene[id]
        if "shield" in (*[each.name for each in scene.additions("defence", who, target, True)], *target.conditions):
            scene.record(kit.Unharmed(id))
        else:
            bonus = aimed.count(id) * dart.plus
            take(scene, target, {part.type: scene.dice.pool([dice], partial(sum, start=bonus))}, who.id)


def _drain(scene: Scene, who: Combatant, kind: str) -> None:
    kept = 1 if "at-least-one" in _traits(scene) else 0
    change_maximum(scene, who, -min(who.pools[HP].max - kept, just_taken(scene, who, kind)))


def _siphon(scene: Scene, target: Combatant, what: str) -> None:
    points = just_taken(scene, target, ALL) // 2 if what == "half" else just_taken(scene, target, what)
    regain(scene, _owner(scene), points)


def _revive(scene: Scene, who: Combatant, points: str) -> None:
    if "dead" not in who.conditions:
        raise Refusal(f"{who.name} is not dead.")
    scene.end(who, "dead")
    most = who.pools[HP].max
    scene.record(
        kit.PoolSet(who.id, HP, most if points == ALL else min(most, kit.number(points, "The points", 1)), most)
    )


ROLLS = {
    "attack": RollRule(_attack, ATTACK_OUTCOMES, {"attack": 20} | HIT_DICE, otherwise={"critical-hit": "double"}),
    "save": RollRule(_save, OUTCOMES, {"save": 20}, _reader(SCORES)),
    "check": RollRule(_check, OUTCOMES, {"check": 20}, _reader(STATISTICS), needs_target=False),
}
EFFECTS: dict[str, Callable[[Scene, Combatant, str], None]] = {
    "strike": _strike,
    "darts": _darts,
    "drain": _drain,
    "fortify": lambda scene, who, points: change_maximum(scene, who, scene.roll_amount("heal", points, None)),
    "siphon": _siphon,
    "revive": _revive,
    "grant": grant_action,
}
SUMS = {
    "attack": Sum("the roll to hit", ADVANTAGE, is_actors=True),
    "damage": Sum("what an attack that hits deals", is_actors=True),
    "hit": Sum("the moment after a hit's damage, for effects alone", is_actors=True),
    "save": Sum("a saving throw, which is the target's", ADVANTAGE),
    "failed-save": Sum("a save that has just failed", ("success",), when_down=True),
    "halving-save": Sum("a save for half damage", ("evade",)),
    "check": Sum("an ability check, which is the actor's", ADVANTAGE, is_actors=True),
    "failed-test": Sum("an attack, save or check that has just failed", when_down=True),
    "typed-damage": Sum("damage of one type that the target takes", tuple(HOOKS)),
    "condition": Sum("a condition that the target would gain", ("immune",)),
    "healing": Sum("the hit points that the target regains", ("none",)),
    "actions": Sum("the actions in the target's turn"),
}
FACTS: dict[str, type | tuple[str, ...]] = {
    **dict.fromkeys(("melee", "ranged", "near", "finesse", "magical", "reaction", "critical", *ADVANTAGE), int),
    **dict.fromkeys(("attack", "concentration", "points", "again"), int),
    **dict.fromkeys(("strike", "condition", "choice"), str),
    "statistic": (*SCORES, "death"),
    "skill": tuple(SKILLS),
    "damage_type": TYPES,
}
