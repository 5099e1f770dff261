"""The words with which a paragraph opens: an attack, a spell or other deed, or damage or healing by hand."""

from collections import Counter
from itertools import takewhile

from msgspec.structs import replace

from ... import events
from ..narration import as_typed
from ..rolls import Total, actors_total, reaction_to
from ..sentences import ability_name, weapon_name
from ..state import is_down
from ..text import listed, listed_briefly, titled
from ..voice import Sentence
from .action_result import ActionResult
from .paragraph import ANSWERED, Attack

HITS = {"hit": "hits", "shield-hit": "hits", "critical-hit": "critically hits"}
VERBS = HITS | {"miss": "misses", "critical-miss": "misses"}
DEGREES = {
    "success": "succeeds",
    "failure": "fails",
    "critical-success": "critically succeeds",
    "critical-failure": "critically fails",
}


def attack_of(result: ActionResult) -> Attack:
    voice, target = result.voice, result.target
    name = voice.name(target)
    if getattr(result.headline, "manner", "") == "strike-shield":
        name += "'s shield"
    total = actors_total(voice, result.deed)
    health = (result.health_before[target], result.health(target)) if target in result.health_before else ("", "")
    who, damage = voice.name(result.actor), damage_called(result)
    return Attack(who, _verb(result), name, total, damage, _weapon(result), _abilities(result), _wards(result), health)


def _wards(result: ActionResult) -> str:
    """One that came after the roll made the miss. One that came before it may have made no difference."""
    if not result.wards:
        return ""
    before_the_roll = takewhile(lambda event: type(event) is not events.Rolled, result.deed)
    joint = "against" if result.wards[-1] in before_the_roll else "thanks to"
    names = [f"{result.voice.name(used.who)}'s {titled(used.ability)}" for used in result.wards]
    return f" {joint} {listed(names)}"


def _verb(result: ActionResult) -> str:
    if result.outcome in VERBS:
        return VERBS[result.outcome]
    if result.target in result.wounds:
        return "hits"
    has_failed = result.outcome.endswith("failure") and not reaction_to(result.voice.action)
    return "misses" if has_failed else ANSWERED


def has_hit(result: ActionResult) -> bool:
    return _verb(result) in HITS.values()


def damage_called(result: ActionResult) -> str:
    """What was rolled, and what that came to where it differs. Of these two, only what may be said."""
    voice, target = result.voice, result.target
    if not has_hit(result):
        return ""
    landed, stopped = result.landed[target], result.stopped[target]
    called = sum(result.rolled.values()) or landed
    if not (called and target in result.wounds and voice.knows(target)):
        return str(called or "")
    pool = f" {result.inner_pool(target)}".rstrip()
    was_enough = landed and not stopped and is_down(voice.conditions(target))
    if landed == called or was_enough:
        return f"{called}{pool}"
    return f"{called} ({'cut' if landed < called else 'raised'} to {landed}{pool})"


def _weapon(result: ActionResult) -> str:
    """Only where there was a choice."""
    attacked = result.headline
    if type(attacked) is not events.Attacked or not attacked.item:
        return ""
    held = result.voice.state.combatants[attacked.who].holding
    had_a_choice = any(item.kind == "weapon" and item.id != attacked.item for item in held)
    return weapon_name(result.voice, attacked) if had_a_choice else ""


def _abilities(result: ActionResult) -> tuple[str, ...]:
    """The spell or ability that was used, and those that went with it."""
    names = [titled(used.ability) for used in result.each(events.AbilityUsed) if is_a_means(result, used)]
    if isinstance(result.headline, (events.SpellCast, events.AbilityUsed)):
        names.insert(0, ability_name(result.voice, result.headline))
    return tuple(dict.fromkeys(names))


def is_a_means(result: ActionResult, used: events.AbilityUsed) -> bool:
    """As a Sneak Attack is, which the attack's own sentence names."""
    return used.joins and used.who == result.actor and bool(result.target)


def deed_in_words(result: ActionResult, headline: Sentence | None) -> Sentence | None:
    """Of any deed but an attack. `headline` is its event's own sentence, if it has one."""
    if result.is_only_healing:
        return _healing(result)
    damage = _rolled(result) if result.rolled and result.wounds else ""
    if not headline:
        victims = result.voice.listing([result.voice.name(who) for who in result.wounds])
        words = f"deals {damage}{typed_dice(result, 'damage')} to {victims}"
        return result.said_of(result.actor, words, "harm") if damage else None
    text = headline.text
    if result.outcome and not (result.saves or result.attack_checks):
        is_said = type(result.headline) is events.RollMade
        text += "" if is_said else in_brackets(actors_total(result.voice, result.deed))
        text += _how_it_went(result) + ("," if damage else "")
    return replace(headline, text=f"{text} for {damage}." if damage else f"{text}.")


def _how_it_went(result: ActionResult) -> str:
    return f" and {DEGREES[result.outcome]}" if result.outcome in DEGREES else f": {result.outcome.replace('-', ' ')}"


def _rolled(result: ActionResult) -> str:
    (kind, *others), points = result.rolled, sum(result.rolled.values())
    return f"{points} damage" if others or kind == "damage" else f"{points} {kind} damage"


def _healing(result: ActionResult) -> Sentence:
    voice, means = result.voice, listed(_abilities(result))
    ending = f" with {means}" if means else typed_dice(result, "heal")
    if list(result.heals) == [result.actor]:
        return result.said_of(result.actor, regains(result, result.actor) + ending, "good")
    alike: dict[str, list[str]] = {}
    for who, heals in result.heals.items():
        points = f" for {sum([each.amount for each in heals])}" if voice.knows(who) else ""
        alike.setdefault(points, []).append(voice.name(who))
    groups = [listed_briefly(names) + points for points, names in alike.items()]
    healed = ", and ".join(groups) if any(" and " in group for group in groups) else listed(groups)
    return result.said_of(result.actor, f"heals {healed}{ending}", "good")


def regains(result: ActionResult, who: str) -> str:
    if not result.voice.knows(who):
        return "recovers some health"
    points = Counter[str]()
    for each in result.heals[who]:
        points[result.voice.wording.short(each.pool)] += each.amount
    return f"regains {listed([f'{size} {pool}' for pool, size in points.items()])}"


def typed_dice(result: ActionResult, die: str) -> str:
    """Those that the GM named for damage or healing by hand."""
    is_rolled = any(each.name == die for each in result.each(events.Rolled))
    return (
        as_typed(result.voice.action, die) if is_rolled and result.is_by_hand and not result.voice.for_players else ""
    )


def in_brackets(total: Total | None) -> str:
    return f" ({total.points})" if total else ""
