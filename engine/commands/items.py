"""Finding an item by the name that was typed."""

from ...events.refusal import Refusal
from ...projections.state import Combatant, Item, State
from .lookup import cast_of, find_combatant
from .names import bare, exact, find, matches


def find_item(state: State, owner: Combatant, text: str, *, to_ready: bool) -> str:
    """An item's id. Of two with one name it is the one in hand or, `to_ready`, the one that is not."""
    if state.item(text):
        return text
    if to_ready and (taken := _someones(state, owner, text)):
        return taken
    items = sorted(owner.items.values(), key=lambda item: ((item.id in owner.hands) == to_ready, item.broken))
    if to_ready:
        lying = [item for _, item in lying_about(state, owner)]
        spare = [item for item in items if item.id not in owner.hands and not item.broken]
        at_hand = [*spare, *[item for item in lying if item.on_ground and not item.broken]]
        if _fitting(text, at_hand):  # the fallen are searched only for what is nowhere else
            lying = [item for item in lying if item.on_ground]
        only_lying = exact(text, [item.name for item in lying]) and not exact(text, [item.name for item in spare])
        if only_lying or (_fitting(text, lying) and not _fitting(text, spare)):
            items = lying
        elif not _fitting(text, items):
            items += lying
    fitting = _fitting(text, items)
    names = dict.fromkeys(item.name for item in fitting or items)
    if len(names) == 1 and fitting:
        return fitting[0].id
    mend = f"`set {owner.name} weapon=NAME` hands one out, and `define weapon` describes an odd one."
    name = find(text, names, f"item of {owner.name}'s called", mend)
    return next(item.id for item in items if item.name == name)


def _someones(state: State, taker: Combatant, text: str) -> str:
    """The item that is named with its owner, as in Orc2:kite."""
    name, colon, rest = text.partition(":")
    if not colon:
        return ""
    who = state.combatants[find_combatant(name, cast_of(state))]
    if who is not taker and not who.fallen and not any(item.on_ground for item in who.items.values()):
        raise Refusal(f"{who.name} has not fallen, and has dropped nothing.", f"`drop {who.name} ITEM` lets it go.")
    return find_item(State(), who, rest, to_ready=True)


def lying_about(state: State, taker: Combatant) -> list[tuple[Combatant, Item]]:
    """What others have that can be taken, with its owner: from the ground first, then the dead, then the living."""
    found = [
        (who, item)
        for who in state.combatants.values()
        if who is not taker
        for item in who.items.values()
        if item.on_ground or (who.fallen and not item.innate)
    ]
    return sorted(found, key=lambda each: (each[1].broken, 0 if each[1].on_ground else 1 if each[0].gone else 2))


def _fitting(text: str, items: list[Item]) -> list[Item]:
    """By name or its beginning; failing that by a last word or kind, as "axe" or "shield"."""
    names = matches(text, dict.fromkeys(item.name for item in items))
    return [item for item in items if item.name in names] or [
        item for item in items if bare(text) in (item.kind, bare(item.title), *_endings(item.name))
    ]


def _endings(name: str) -> list[str]:
    words = name.split()
    return [bare("".join(words[start:])) for start in range(1, len(words))]
