"""One action may end a turn, end a round and start the next turn. A story tells each of those in its own place."""

from msgspec.structs import replace

from ...events import turns
from ...events.commands import Next
from ...events.entries import Action

OPENINGS = frozenset({turns.TurnStarted, turns.TurnResumed, turns.RoundStarted, turns.EncounterBegan})
CUTS = OPENINGS | {turns.TurnEnded}


def beats(action: Action) -> list[Action]:
    """The action cut wherever the turn, round or encounter changes, and between a deed and its turn's start or end."""
    events = action.events
    if CUTS.isdisjoint(map(type, events)):
        return [action]
    edges = [0]
    for place, event in enumerate(events):
        kind = type(event)
        if type(event) is turns.TurnEnded:
            edges += [max(place - event.brought, edges[-1])] * bool(event.brought) + [place + 1]
        elif kind in OPENINGS or (kind is turns.ActionsSpent and type(events[edges[-1]]) in OPENINGS):
            edges.append(place)
    stretches = zip(edges, [*edges[1:], len(events)], strict=True)
    # What the turns bring is no secret, though it was a secret action that moved them on.
    later = replace(action, command=Next()) if action.command.is_secret else action
    return [replace(later if start else action, events=events[start:end]) for start, end in stretches if start < end]
