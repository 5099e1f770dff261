"""What came of a deed, in a story's words: saves, wounds, healing, blocks and reactions.

Any other event keeps its own sentence, unless it is bookkeeping.
"""

from collections.abc import Iterator, Mapping
from itertools import groupby

from msgspec.structs import replace

from ... import events
from ...events.event_types import Event, Tone, Working
from ..rolls import as_outcome, deciding_check, events_before, reaction_to, total_of
from ..sentences import is_a_spell_effect, turned_by_reaction
from ..text import opening, titled
from ..voice import Sentence
from .openings import VERBS, damage_called, has_hit, in_brackets, is_a_means, regains, typed_dice
from .paragraph import Attack, attacks_in_words
from .upshot import Save, Upshot, is_a_save_result

SAVES: dict[str, tuple[str, Tone]] = {
    "critical-success": ("critically saves", "good"),
    "success": ("saves", "good"),
    "failure": ("fails the save", "plain"),
    "critical-failure": ("critically fails the save", "harm"),
}
ANSWERS = {
    "block": ("blocks", "fails to block"),
    "parry": ("parries", "fails to parry"),
    "protect": ("dives in the way", "dives too late"),
    "counter": ("counters", "fails to counter"),
    "disarm": ("disarms the attacker", "fails to disarm the attacker"),
    "bash": ("bashes back", "fails to bash back"),
}
"""To an attack, as each succeeds and as it fails."""


def effects_of(upshot: Upshot, sentences: Mapping[int, Sentence]) -> list[Sentence]:
    """`sentences` are the events' own, by their `id`. Where there were saves, all that befalls each stands together."""
    told, saves = set(map(id, upshot.told)), {id(save.event): save for save in upshot.saves if save.event}
    said = [(save.who, _save(upshot, save)) for save in upshot.saves if not save.event]
    for event in upshot.voice.action.events:
        if save := saves.get(id(event)):
            said.append((save.who, _save(upshot, save)))
        elif id(event) in told and not isinstance(event, Working):
            said += [(getattr(event, "who", ""), each) for each in _effect(upshot, event, sentences.get(id(event)))]
    if upshot.saves:
        places = {who: place for place, who in enumerate(dict.fromkeys(who for who, _ in said))}
        said.sort(key=lambda each: places[each[0]])
    return [*_further_attacks(upshot), *_answer(upshot), *dict.fromkeys(sentence for _, sentence in said)]


def _effect(upshot: Upshot, event: Event, own: Sentence | None) -> Iterator[Sentence]:
    """All of someone's wounds are told with the first, and so is their healing."""
    if isinstance(event, (events.Wounded, events.Unharmed)) and event in upshot.wounds.get(event.who, ()):
        if event is upshot.wounds[event.who][0]:
            yield from _wound(upshot, event.who)
    elif type(event) is events.Healed and event in upshot.heals.get(event.who, ()):
        if event is upshot.heals[event.who][0] and not upshot.is_only_healing:
            yield upshot.said_of(event.who, regains(upshot, event.who) + typed_dice(upshot, "heal"), "good")
    elif type(event) is events.ShieldStruck:
        yield from _shield_struck(upshot, event)
    elif type(event) is events.AbilityUsed and event.joins:
        yield from _joined_ability(upshot, event)
    elif type(event) is events.Noted:
        yield Sentence(f"Secret: {event.text}" if event.secret else event.text, notable=True)
    elif own and event is not upshot.headline and (own.notable or not _is_bookkeeping(upshot, event)):
        yield own if own.text.startswith(f"{own.subject} ") else replace(own, text=opening(own.text))


def _is_bookkeeping(upshot: Upshot, event: Event) -> bool:
    """What another sentence says, or nobody would tell afterwards. What the GM has set by hand never is."""
    match event:
        case _ if upshot.is_a_rest:
            return True
        case events.Fact(kind="roll-result"):
            return is_a_save_result(event) or as_outcome(event.detail) in VERBS
        case events.Fact(kind="correction"):
            return True
        case events.Fact(kind="saved"):
            return bool(upshot.saves)
        case events.Wounded() | events.Healed() | events.Tired():
            return event.pool not in upshot.voice.wording.pools and not upshot.is_by_hand
        case events.ConditionGained() | events.ConditionEnded() if not isinstance(upshot.command, events.Condition):
            is_cast = isinstance(upshot.headline, (events.SpellCast, events.AbilityUsed))
            goes_with_the_deed = (is_cast and event.who == upshot.actor) or event.who in upshot.heals
            return (
                goes_with_the_deed
                or "dead" in upshot.voice.conditions(event.who)
                or is_a_spell_effect(upshot.voice, event.condition)
            )
        case events.StatSet():
            return bool(upshot.headline)
        case events.Reacted():
            return event.response in ANSWERS
        case _:
            return isinstance(event, (events.Attacked, events.BlockAttempted))


def _save(upshot: Upshot, save: Save) -> Sentence:
    words, tone = SAVES[save.result]
    if save.rescue:
        words = f"fails{in_brackets(save.total)}, but saves with {titled(save.rescue.ability)}"
        return upshot.said_of(save.who, words, tone)
    return upshot.said_of(save.who, words + in_brackets(save.total), tone)


def _wound(upshot: Upshot, who: str) -> Iterator[Sentence]:
    if not _opening_says_it(upshot, who):
        by_hand = upshot.is_by_hand and not upshot.rolled
        source = f" from {upshot.voice.name(upshot.actor)}" if by_hand and upshot.actor else _cause(upshot, who)
        dice = typed_dice(upshot, "damage") if by_hand else ""
        yield upshot.said_of(who, f"takes {_points_taken(upshot, who)}{dice}{source}", "harm")
    word = upshot.health(who)
    if word and word != upshot.health_before.get(who, word) and who != upshot.target:
        yield upshot.said_of(who, f"is {word}")


def _cause(upshot: Upshot, who: str) -> str:
    """A condition or an ability that deals damage gives its name to the die, which comes after any check."""
    if upshot.rolled and not upshot.target:
        return ""
    earlier = events_before(upshot.voice, upshot.wounds[who][0])
    die = next((each for each in earlier if isinstance(each, (events.Rolled, events.Checked))), None)
    if type(die) is not events.Rolled or not die.personal or die.sides == 20 or not upshot.voice.tells(die):
        return ""
    return f" from {die.name.partition(':')[0].replace('-', ' ')}"


def _opening_says_it(upshot: Upshot, who: str) -> bool:
    """Whether the opening's figure is all that there is to say of their wound, or all that may be."""
    is_known = upshot.voice.knows(who)
    if who == upshot.target:
        return bool(damage_called(upshot)) if is_known else has_hit(upshot)
    if upshot.target or not upshot.rolled:
        return False
    if not is_known:
        return True
    is_whole = upshot.landed[who] == sum(upshot.rolled.values()) and not upshot.inner_pool(who)
    return is_whole and not any(save.result.endswith("success") for save in upshot.saves)


def _points_taken(upshot: Upshot, who: str) -> str:
    if who not in upshot.health_before:
        return "no damage"
    if not upshot.voice.knows(who):
        return "damage"
    noun = "" if upshot.rolled and not upshot.target else "damage"
    return " ".join(filter(None, [str(upshot.landed[who]), upshot.inner_pool(who), noun]))


def _further_attacks(upshot: Upshot) -> Iterator[Sentence]:
    """Those that a spell, an ability or a reaction makes, each with a roll of its own."""
    voice = upshot.voice
    attacks: list[Attack] = []
    told_already = deciding_check(voice.action, upshot.deed) if upshot.target else None
    for check in [each for each in upshot.attack_checks if each is not told_already]:
        target = _aimed_at(upshot, check)
        if target and (voice.sees(target) or voice.sees(check.who)):
            verb = VERBS[as_outcome(check.result)]
            attacks.append(Attack(voice.name(check.who), verb, voice.name(target), total_of(voice, check)))
    for _, run in groupby(attacks, lambda attack: attack.who):
        yield Sentence(opening(attacks_in_words(list(run)).text), "harm")


def _aimed_at(upshot: Upshot, check: events.Checked) -> str:
    """A strike names its target before its check, and a spell after."""
    place = next(place for place, event in enumerate(upshot.deed) if event is check)
    struck = [each.target for each in upshot.deed[:place] if type(each) is events.Attacked and each.who == check.who]
    aimed = [each.who for each in upshot.deed[place:] if type(each) is events.Fact and each.kind == "roll-result"]
    return next(iter(struck[-1:] + aimed), "")


def _answer(upshot: Upshot) -> Iterator[Sentence]:
    """A reaction whose roll decides the attack."""
    reaction = reaction_to(upshot.voice.action)
    reacted = next((each for each in upshot.told if isinstance(each, (events.Reacted, events.BlockAttempted))), None)
    if reacted and reaction in ANSWERS:
        checks = [each for each in upshot.deed if type(each) is events.Checked and each.who == reacted.who]
        total = total_of(upshot.voice, checks[0]) if checks else None
        succeeds, fails = ANSWERS[reaction]
        words = succeeds if upshot.outcome.endswith("success") else fails
        yield upshot.said_of(reacted.who, words + in_brackets(total), "shield")
        yield from turned_by_reaction(upshot.voice.action)


def _shield_struck(upshot: Upshot, event: events.ShieldStruck) -> Iterator[Sentence]:
    """Nothing, if the shield was the blow's target."""
    voice = upshot.voice
    if upshot.outcome == "shield-hit" or getattr(upshot.command, "shield", False):
        return
    if voice.knows(event.who) and event.damage > event.through:
        words = f"stops {event.damage - event.through} damage"
    else:
        words = "deflects the blow" if upshot.outcome == "deflected" else "blocks the blow"
    shield = f"{voice.name(event.who)}'s {voice.item(event.who, event.item)}"
    yield Sentence(f"{shield} {words}.", "shield", subject=shield)


def _joined_ability(upshot: Upshot, used: events.AbilityUsed) -> Iterator[Sentence]:
    name = titled(used.ability)
    prevented = {(each.who, each.ability): each for each in upshot.each(events.DamagePrevented)}
    if spared := prevented.get((used.who, used.ability)):
        whom = "" if spared.target == used.who else f" to {upshot.voice.name(spared.target)}"
        yield Sentence(
            opening(f"{upshot.voice.name(used.who)} prevents {spared.amount} damage{whom} with {name}."), "shield"
        )
    elif not (is_a_means(upshot, used) or used in upshot.wards or any(save.rescue is used for save in upshot.saves)):
        yield upshot.said_of(used.who, f"uses {name}", "plain" if used.who == upshot.actor else "shield")
