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
from .paragraph import ANSWERED, Attack
from .upshot import Upshot

HITS = {"hit": "hits", "shield-hit": "hits", "critical-hit": "critically hits"}
VERBS = HITS | {"miss": "misses", "critical-miss": "misses"}
DEGREES = {
    "success": "succeeds",
    "failure": "fails",
    "critical-success": "critically succeeds",
    "critical-failure": "critically fails",
}


def attack_of(upshot: Upshot) -> Attack:
    voice, target = upshot.voice, upshot.target
    name = voice.name(target)
    if getattr(upshot.headline, "manner", "") == "strike-shield":
        name += "'s shield"
    total = actors_total(voice, upshot.deed)
    health = (upshot.health_before[target], upshot.health(target)) if target in upshot.health_before else ("", "")
    who, damage = voice.name(upshot.actor), damage_called(upshot)
    return Attack(who, _verb(upshot), name, total, damage, _weapon(upshot), _abilities(upshot), _wards(upshot), health)


def _wards(upshot: Upshot) -> str:
    """One that came after the roll made the miss. One that came before it may have made no difference."""
    if not upshot.wards:
        return ""
    before_the_roll = takewhile(lambda event: type(event) is not events.Rolled, upshot.deed)
    joint = "against" if upshot.wards[-1] in before_the_roll else "thanks to"
    names = [f"{upshot.voice.name(used.who)}'s {titled(used.ability)}" for used in upshot.wards]
    return f" {joint} {listed(names)}"


def _verb(upshot: Upshot) -> str:
    if upshot.outcome in VERBS:
        return VERBS[upshot.outcome]
    if upshot.target in upshot.wounds:
        return "hits"
    has_failed = upshot.outcome.endswith("failure") and not reaction_to(upshot.voice.action)
    return "misses" if has_failed else ANSWERED


def has_hit(upshot: Upshot) -> bool:
    return _verb(upshot) in HITS.values()


def damage_called(upshot: Upshot) -> str:
    """What was rolled, and what that came to where it differs. Of these two, only what may be said."""
    voice, target = upshot.voice, upshot.target
    if not has_hit(upshot):
        return ""
    landed, stopped = upshot.landed[target], upshot.stopped[target]
    called = sum(upshot.rolled.values()) or landed
    if not (called and target in upshot.wounds and voice.knows(target)):
        return str(called or "")
    pool = f" {upshot.inner_pool(target)}".rstrip()
    was_enough = landed and not stopped and is_down(voice.conditions(target))
    if landed == called or was_enough:
        return f"{called}{pool}"
    return f"{called} ({'cut' if landed < called else 'raised'} to {landed}{pool})"


def _weapon(upshot: Upshot) -> str:
    """Only where there was a choice."""
    attacked = upshot.headline
    if type(attacked) is not events.Attacked or not attacked.item:
        return ""
    held = upshot.voice.state.combatants[attacked.who].holding
    had_a_choice = any(item.kind == "weapon" and item.id != attacked.item for item in held)
    return weapon_name(upshot.voice, attacked) if had_a_choice else ""


def _abilities(upshot: Upshot) -> tuple[str, ...]:
    """The spell or ability that was used, and those that went with it."""
    names = [titled(used.ability) for used in upshot.each(events.AbilityUsed) if is_a_means(upshot, used)]
    if isinstance(upshot.headline, (events.SpellCast, events.AbilityUsed)):
        names.insert(0, ability_name(upshot.voice, upshot.headline))
    return tuple(dict.fromkeys(names))


def is_a_means(upshot: Upshot, used: events.AbilityUsed) -> bool:
    """As a Sneak Attack is, which the attack's own sentence names."""
    return used.joins and used.who == upshot.actor and bool(upshot.target)


def deed_in_words(upshot: Upshot, headline: Sentence | None) -> Sentence | None:
    """Of any deed but an attack. `headline` is its event's own sentence, if it has one."""
    if upshot.is_only_healing:
        return _healing(upshot)
    damage = _rolled(upshot) if upshot.rolled and upshot.wounds else ""
    if not headline:
        victims = upshot.voice.listing([upshot.voice.name(who) for who in upshot.wounds])
        words = f"deals {damage}{typed_dice(upshot, 'damage')} to {victims}"
        return upshot.said_of(upshot.actor, words, "harm") if damage else None
    text = headline.text
    if upshot.outcome and not (upshot.saves or upshot.attack_checks):
        is_said = type(upshot.headline) is events.RollMade
        text += "" if is_said else in_brackets(actors_total(upshot.voice, upshot.deed))
        text += _how_it_went(upshot) + ("," if damage else "")
    return replace(headline, text=f"{text} for {damage}." if damage else f"{text}.")


def _how_it_went(upshot: Upshot) -> str:
    return f" and {DEGREES[upshot.outcome]}" if upshot.outcome in DEGREES else f": {upshot.outcome.replace('-', ' ')}"


def _rolled(upshot: Upshot) -> str:
    (kind, *others), points = upshot.rolled, sum(upshot.rolled.values())
    return f"{points} damage" if others or kind == "damage" else f"{points} {kind} damage"


def _healing(upshot: Upshot) -> Sentence:
    voice, means = upshot.voice, listed(_abilities(upshot))
    ending = f" with {means}" if means else typed_dice(upshot, "heal")
    if list(upshot.heals) == [upshot.actor]:
        return upshot.said_of(upshot.actor, regains(upshot, upshot.actor) + ending, "good")
    alike: dict[str, list[str]] = {}
    for who, heals in upshot.heals.items():
        points = f" for {sum([each.amount for each in heals])}" if voice.knows(who) else ""
        alike.setdefault(points, []).append(voice.name(who))
    groups = [listed_briefly(names) + points for points, names in alike.items()]
    healed = ", and ".join(groups) if any(" and " in group for group in groups) else listed(groups)
    return upshot.said_of(upshot.actor, f"heals {healed}{ending}", "good")


def regains(upshot: Upshot, who: str) -> str:
    if not upshot.voice.knows(who):
        return "recovers some health"
    points = Counter[str]()
    for each in upshot.heals[who]:
        points[upshot.voice.wording.short(each.pool)] += each.amount
    return f"regains {listed([f'{size} {pool}' for pool, size in points.items()])}"


def typed_dice(upshot: Upshot, die: str) -> str:
    """Those that the GM named for damage or healing by hand."""
    is_rolled = any(each.name == die for each in upshot.each(events.Rolled))
    return (
        as_typed(upshot.voice.action, die) if is_rolled and upshot.is_by_hand and not upshot.voice.for_players else ""
    )


def in_brackets(total: Total | None) -> str:
    return f" ({total.points})" if total else ""
