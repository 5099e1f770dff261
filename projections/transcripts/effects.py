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
from ..text import sentence_case, titled
from ..voice import Sentence
from .action_result import ActionResult, Save, is_a_save_result
from .openings import VERBS, damage_called, has_hit, in_brackets, is_a_means, regains, typed_dice
from .paragraph import Attack, attacks_in_words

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


def effects_of(result: ActionResult, sentences: Mapping[int, Sentence]) -> list[Sentence]:
    """`sentences` are the events' own, by their `id`. Where there were saves, all that befalls each stands together."""
    told, saves = set(map(id, result.told)), {id(save.event): save for save in result.saves if save.event}
    said = [(save.who, _save(result, save)) for save in result.saves if not save.event]
    for event in result.voice.action.events:
        if save := saves.get(id(event)):
            said.append((save.who, _save(result, save)))
        elif id(event) in told and not isinstance(event, Working):
            said += [(getattr(event, "who", ""), each) for each in _effect(result, event, sentences.get(id(event)))]
    if result.saves:
        places = {who: place for place, who in enumerate(dict.fromkeys(who for who, _ in said))}
        said.sort(key=lambda each: places[each[0]])
    return [*_further_attacks(result), *_answer(result), *dict.fromkeys(sentence for _, sentence in said)]


def _effect(result: ActionResult, event: Event, own: Sentence | None) -> Iterator[Sentence]:
    """All of someone's wounds are told with the first, and so is their healing."""
    if isinstance(event, (events.Wounded, events.Unharmed)) and event in result.wounds.get(event.who, ()):
        if event is result.wounds[event.who][0]:
            yield from _wound(result, event.who)
    elif type(event) is events.Healed and event in result.heals.get(event.who, ()):
        if event is result.heals[event.who][0] and not result.is_only_healing:
            yield result.said_of(event.who, regains(result, event.who) + typed_dice(result, "heal"), "good")
    elif type(event) is events.ShieldStruck:
        yield from _shield_struck(result, event)
    elif type(event) is events.AbilityUsed and event.joins:
        yield from _joined_ability(result, event)
    elif type(event) is events.Noted:
        yield Sentence(f"Secret: {event.text}" if event.secret else event.text, notable=True)
    elif own and event is not result.headline and (own.notable or not _is_bookkeeping(result, event)):
        yield own if own.text.startswith(f"{own.subject} ") else replace(own, text=sentence_case(own.text))


def _is_bookkeeping(result: ActionResult, event: Event) -> bool:
    """What another sentence says, or nobody would tell afterwards. What the GM has set by hand never is."""
    match event:
        case _ if result.is_a_rest:
            return True
        case events.Fact(kind="roll-result"):
            return is_a_save_result(event) or as_outcome(event.detail) in VERBS
        case events.Fact(kind="correction"):
            return True
        case events.Fact(kind="saved"):
            return bool(result.saves)
        case events.Wounded() | events.Healed() | events.Tired():
            return event.pool not in result.voice.wording.pools and not result.is_by_hand
        case events.ConditionGained() | events.ConditionEnded() if not isinstance(result.command, events.Condition):
            is_cast = isinstance(result.headline, (events.SpellCast, events.AbilityUsed))
            goes_with_the_deed = (is_cast and event.who == result.actor) or event.who in result.heals
            return (
                goes_with_the_deed
                or "dead" in result.voice.conditions(event.who)
                or is_a_spell_effect(result.voice, event.condition)
            )
        case events.StatSet():
            return bool(result.headline)
        case events.Reacted():
            return event.response in ANSWERS
        case _:
            return isinstance(event, (events.Attacked, events.BlockAttempted))


def _save(result: ActionResult, save: Save) -> Sentence:
    words, tone = SAVES[save.result]
    if save.rescue:
        words = f"fails{in_brackets(save.total)}, but saves with {titled(save.rescue.ability)}"
        return result.said_of(save.who, words, tone)
    return result.said_of(save.who, words + in_brackets(save.total), tone)


def _wound(result: ActionResult, who: str) -> Iterator[Sentence]:
    if not _opening_says_it(result, who):
        by_hand = result.is_by_hand and not result.rolled
        source = f" from {result.voice.name(result.actor)}" if by_hand and result.actor else _cause(result, who)
        dice = typed_dice(result, "damage") if by_hand else ""
        yield result.said_of(who, f"takes {_points_taken(result, who)}{dice}{source}", "harm")
    word = result.health(who)
    if word and word != result.health_before.get(who, word) and who != result.target:
        yield result.said_of(who, f"is {word}")


def _cause(result: ActionResult, who: str) -> str:
    """A condition or an ability that deals damage gives its name to the die, which comes after any check."""
    if result.rolled and not result.target:
        return ""
    earlier = events_before(result.voice, result.wounds[who][0])
    die = next((each for each in earlier if isinstance(each, (events.Rolled, events.Checked))), None)
    if type(die) is not events.Rolled or not die.personal or die.sides == 20 or not result.voice.tells(die):
        return ""
    return f" from {die.name.partition(':')[0].replace('-', ' ')}"


def _opening_says_it(result: ActionResult, who: str) -> bool:
    """Whether the opening's figure is all that there is to say of their wound, or all that may be."""
    is_known = result.voice.knows(who)
    if who == result.target:
        return bool(damage_called(result)) if is_known else has_hit(result)
    if result.target or not result.rolled:
        return False
    if not is_known:
        return True
    is_whole = result.landed[who] == sum(result.rolled.values()) and not result.inner_pool(who)
    return is_whole and not any(save.result.endswith("success") for save in result.saves)


def _points_taken(result: ActionResult, who: str) -> str:
    if who not in result.health_before:
        return "no damage"
    if not result.voice.knows(who):
        return "damage"
    noun = "" if result.rolled and not result.target else "damage"
    return " ".join(filter(None, [str(result.landed[who]), result.inner_pool(who), noun]))


def _further_attacks(result: ActionResult) -> Iterator[Sentence]:
    """Those that a spell, an ability or a reaction makes, each with a roll of its own."""
    voice = result.voice
    attacks: list[Attack] = []
    told_already = deciding_check(voice.action, result.deed) if result.target else None
    for check in [each for each in result.attack_checks if each is not told_already]:
        target = _aimed_at(result, check)
        if target and (voice.sees(target) or voice.sees(check.who)):
            verb = VERBS[as_outcome(check.result)]
            attacks.append(Attack(voice.name(check.who), verb, voice.name(target), total_of(voice, check)))
    for _, run in groupby(attacks, lambda attack: attack.who):
        yield Sentence(sentence_case(attacks_in_words(list(run)).text), "harm")


def _aimed_at(result: ActionResult, check: events.Checked) -> str:
    """A strike names its target before its check, and a spell after."""
    place = next(place for place, event in enumerate(result.deed) if event is check)
    struck = [each.target for each in result.deed[:place] if type(each) is events.Attacked and each.who == check.who]
    aimed = [each.who for each in result.deed[place:] if type(each) is events.Fact and each.kind == "roll-result"]
    return next(iter(struck[-1:] + aimed), "")


def _answer(result: ActionResult) -> Iterator[Sentence]:
    """A reaction whose roll decides the attack."""
    reaction = reaction_to(result.voice.action)
    reacted = next((each for each in result.told if isinstance(each, (events.Reacted, events.BlockAttempted))), None)
    if reacted and reaction in ANSWERS:
        checks = [each for each in result.deed if type(each) is events.Checked and each.who == reacted.who]
        total = total_of(result.voice, checks[0]) if checks else None
        succeeds, fails = ANSWERS[reaction]
        words = succeeds if result.outcome.endswith("success") else fails
        yield result.said_of(reacted.who, words + in_brackets(total), "shield")
        yield from turned_by_reaction(result.voice.action)


def _shield_struck(result: ActionResult, event: events.ShieldStruck) -> Iterator[Sentence]:
    """Nothing, if the shield was the blow's target."""
    voice = result.voice
    if result.outcome == "shield-hit" or getattr(result.command, "shield", False):
        return
    if voice.knows(event.who) and event.damage > event.through:
        words = f"stops {event.damage - event.through} damage"
    else:
        words = "deflects the blow" if result.outcome == "deflected" else "blocks the blow"
    shield = f"{voice.name(event.who)}'s {voice.item(event.who, event.item)}"
    yield Sentence(f"{shield} {words}.", "shield", subject=shield)


def _joined_ability(result: ActionResult, used: events.AbilityUsed) -> Iterator[Sentence]:
    name = titled(used.ability)
    prevented = {(each.who, each.ability): each for each in result.each(events.DamagePrevented)}
    if spared := prevented.get((used.who, used.ability)):
        whom = "" if spared.target == used.who else f" to {result.voice.name(spared.target)}"
        yield Sentence(
            sentence_case(f"{result.voice.name(used.who)} prevents {spared.amount} damage{whom} with {name}."), "shield"
        )
    elif not (is_a_means(result, used) or used in result.wards or any(save.rescue is used for save in result.saves)):
        yield result.said_of(used.who, f"uses {name}", "plain" if used.who == result.actor else "shield")
