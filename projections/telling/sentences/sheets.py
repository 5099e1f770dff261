"""Who is in the fight, and what befalls their names, statistics and pools."""

from ....events import combatants
from ....events.event import Event, Tone
from ...state import Pool
from ...status import named
from ..voice import Sentence, Voice
from .table import SENTENCES, dealt_by, simply, tells

simply(combatants.Returned, "{who} returns to the fight.")
simply(combatants.Renamed, "{event.was} is now called {who}.")
simply(combatants.SideChanged, "{who} now fights for {event.side}.")
simply(combatants.Hidden, "{who} is hidden from the players.")
simply(combatants.Revealed, "{who} comes into view.")


@tells(combatants.Joined)
def joined(voice: Voice, event: combatants.Joined) -> Sentence:
    alias = [f"alias {event.alias}"] * bool(event.alias and not voice.for_players)
    terms = ", ".join([event.side, *alias, *["hidden"] * event.hidden])
    return Sentence(f"{voice.name(event.who)} joins the fight ({terms}).")


@tells(combatants.Aliased)
def aliased(voice: Voice, event: combatants.Aliased) -> Sentence:
    name = voice.name(event.who)
    if not event.alias:
        return Sentence(f"{event.was} turns out to be {name}.", notable=True)
    if voice.for_players:
        return Sentence(f"{event.was} is now called {name}.")
    return Sentence(f"The players know {name} as {event.alias}.")


@tells(combatants.Annotated)
def annotated(voice: Voice, event: combatants.Annotated) -> Sentence:
    return Sentence(f"Notes on {voice.name(event.who)}: {event.notes or 'none.'}", "quiet")


@tells(combatants.Left)
def left(voice: Voice, event: combatants.Left) -> Sentence:
    reason = voice.reason(event.reason)
    return Sentence(f"{voice.name(event.who)} leaves the fight{': ' + reason if reason else '.'}")


@tells(combatants.StatSet)
def stat_set(voice: Voice, event: combatants.StatSet) -> Sentence:
    value = named(voice.state, event.value)
    shown = (", ".join(value) or "none") if isinstance(value, tuple) else value
    return Sentence(
        f"{voice.name(event.who)}'s {event.stat} is now {shown}.", "quiet" if event.stat == "init" else "plain"
    )


@tells(combatants.PoolSet)
def pool_set(voice: Voice, event: combatants.PoolSet) -> Sentence:
    if word := voice.vague_health(event.who):
        return Sentence(f"{voice.name(event.who)} is {word}.")
    most = "" if event.pool in voice.wording.passing else f"/{event.max}"
    return Sentence(f"{voice.name(event.who)} now has {event.now}{most} {voice.wording.short(event.pool)}.")


@tells(combatants.Unharmed)
def unharmed(voice: Voice, event: combatants.Unharmed) -> Sentence:
    return Sentence(f"{voice.name(event.who)} takes no damage{dealt_by(voice, event.who, 'from')}.")


def _pool_moves(kind: type[Event], verb: str, vaguely: str, tone: Tone) -> None:
    def teller(voice: Voice, event: combatants.Wounded | combatants.Tired | combatants.Healed) -> Sentence:
        name, dealt = voice.name(event.who), event.who if getattr(event, "by", "") else ""
        word = voice.vague_health(event.who)
        if word == "down" and kind is combatants.Wounded and "unconscious" not in voice.conditions(event.who):
            text = f"{name} is struck down{dealt_by(voice, dealt, 'by')}."
        elif word:
            text = f"{name} {vaguely}{dealt_by(voice, dealt, 'from')} ({word})."
        else:
            pool, short = voice.state.combatants[event.who].pools[event.pool], voice.wording.short(event.pool)
            text = f"{name} {verb} {event.amount} {short}{dealt_by(voice, dealt, 'to')} ({pool.now}/{pool.max})."
        return Sentence(text, tone, notable=type(event) is combatants.Wounded and _went_deep(voice, event))

    SENTENCES[kind] = teller


def _went_deep(voice: Voice, wound: combatants.Wounded) -> bool:
    """A blow that passed the outer pool by and reached a vital one, as some games' criticals do."""
    outer = next(iter(voice.wording.pools))
    spared = wound.pool != outer and voice.state.combatants[wound.who].pools.get(outer, Pool(0, 0)).now > 0
    return spared and wound.pool in voice.wording.vital and bool(voice.action.outcome)


_pool_moves(combatants.Wounded, "loses", "takes damage", "harm")
_pool_moves(combatants.Tired, "spends", "tires", "plain")
_pool_moves(combatants.Healed, "regains", "is healed", "good")


@tells(combatants.GrievouslyInjured)
def grievously_injured(voice: Voice, event: combatants.GrievouslyInjured) -> Sentence:
    errand = "" if voice.for_players else f": look up {event.roll} in the book"
    return Sentence(f"{voice.name(event.who)} is grievously injured{errand}.", "harm")
