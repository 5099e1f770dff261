"""What differs between two judgments of an action, and between two states of the fight."""

from msgspec import Struct
from msgspec.structs import replace

from ..events.entries import Action
from ..events.event_types import Effect
from ..events.rulebook import Wording
from .state import is_down
from .status import Card, Status, conditions_in_words
from .text import listed, pool_title

ABSENT = "-"


class Difference(Struct, frozen=True):
    """`who` is nobody for a difference in the fight as a whole. A gain or a loss is `told` too, as "loses 9 HP"."""

    who: str | None
    what: str
    old: str
    new: str
    told: str = ""


def result(action: Action) -> tuple[object, ...]:
    """An action's outcome and effects: all that makes it go one way or another."""
    if action.void:
        return ("void",)
    return action.outcome, *[event for event in action.events if isinstance(event, Effect)]


def differences(old: Status, new: Status, wording: Wording) -> list[Difference]:
    found = _between(None, _of_fight(old, wording), _of_fight(new, wording))
    before, after = ({card.id: card for card in status.combatants} for status in (old, new))
    for id, card in (before | after).items():
        if id in before and id in after:
            told = _gains(before[id], card, wording)
            # When someone falls or gets up every figure moves, and would bury the news.
            figures = is_down(before[id].conditions) == is_down(card.conditions)
            changed = _between(card.name, *[_of_card(each, wording, figures) for each in (before[id], card)])
            found += [replace(each, told=told.get(each.what, "")) for each in changed]
        else:
            was, now = ("no", "yes") if id in after else ("yes", "no")
            found.append(Difference(card.name, "in the fight", was, now))
    return found


def _between(who: str | None, old: dict[str, str], new: dict[str, str]) -> list[Difference]:
    pairs = ((what, old.get(what, ABSENT), new.get(what, ABSENT)) for what in old | new)
    return [Difference(who, what, was, now) for what, was, now in pairs if was != now]


def _gains(old: Card, new: Card, wording: Wording) -> dict[str, str]:
    """By what differs."""
    told: dict[str, str] = {}
    was, now = (
        {
            (wording.short(name), pool_title(wording.short(name))): (pool.now, pool.max)
            for name, pool in card.pools.items()
        }
        | {(item.name, f"{item.name} {wording.shield_health}"): (item.now, item.max) for item in card.items}
        for card in (old, new)
    )
    for (what, noun), (points, most) in now.items():
        had, had_most = was.get((what, noun), (0, 0))
        if most == had_most:
            told[what] = f"{'gains' if points > had else 'loses'} {abs(points - had)} {noun} ({points}/{most})"
    gained = [
        wording.at_level(name, level) for name, level in new.conditions.items() if level != old.conditions.get(name)
    ]
    ended = [name for name in old.conditions if name not in new.conditions]
    if "dead" in (*gained, *ended):
        told["conditions"] = "is dead" if "dead" in gained else listed(["is alive", *gained])
    else:
        told["conditions"] = "; ".join(
            f"is {how} {listed(names)}" for how, names in (("now", gained), ("no longer", ended)) if names
        )
    return told


def _of_fight(status: Status, wording: Wording) -> dict[str, str]:
    encounter = f"{status.encounter} {status.encounter_name}".strip()
    return {"encounter": encounter, wording.round: str(status.round), "turn": status.turn or "nobody"}


def _of_card(card: Card, wording: Wording, figures: bool) -> dict[str, str]:
    conditions = sorted(conditions_in_words(card.conditions, card.terms, wording))
    return {
        "name": card.name,
        "alias": card.alias or "none",
        "notes": card.notes or "none",
        "side": card.side,
        "hidden": "yes" if card.hidden else "no",
        "in the fight": "no" if card.left else "yes",
        **{wording.short(name): f"{pool.now}/{pool.max}" for name, pool in card.pools.items()},
        **{item.name: f"{item.now}/{item.max}" for item in card.items},
        **{f"{item.name} rank": str(item.rank) for item in card.items if item.rank is not None},
        "conditions": ", ".join(conditions) or "none",
        "holding": ", ".join(sorted(card.holding)) or "nothing",
        "armour": str(card.armour),
        **{name: ", ".join(value) if isinstance(value, tuple) else str(value) for name, value in card.stats.items()},
        **{name: str(value) for name, value in card.figures.items() if figures},
    }
