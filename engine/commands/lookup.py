"""Finding combatants, groups and items by the names that were typed."""

import re
from collections.abc import Mapping

from ...events.commands import Command, Leave
from ...events.refusal import Refusal
from ...projections.state import PARTY, Combatant, Item, State
from .name_matching import exact, find, matches, normalised, shortlist


def ids_by_name(state: State) -> dict[str, str]:
    """Each combatant's id by name."""
    return {who.name: who.id for who in state.combatants.values()}


def find_combatant(text: str, ids: Mapping[str, str]) -> str:
    if text in ids.values():
        return text
    if not matches(text, ids) and len(several := matches(_stem_of_plural(text), ids)) > 1:
        raise Refusal(f'"{text}" could be {shortlist(sorted(several))}.', "Name one.")
    return ids[find(text, ids, "combatant", "" if ids else "`add NAME` brings someone in.")]


def departed(state: State) -> dict[str, str]:
    """The ids of those whom earlier encounters left behind. Of two with one name it is the later."""
    return {who.name: id for id, who in state.everyone().items() if id not in state.combatants}


def find_anyone(text: str, state: State) -> str:
    """Someone of the present encounter, unless only one of the departed has just that name, or any like it."""
    present, gone = ids_by_name(state), departed(state)
    here = exact(text, present) or (matches(text, present) and not exact(text, gone))
    return find_combatant(text, present if here else gone | present)


ALL, FOES = "all", "foes"
DIGITS = "0123456789"
SHORTEST_STEM = 3
"""Of a shortened plural. With fewer letters, words like `is` and `has` would be taken for groups."""


def _stem_of_plural(text: str) -> str:
    word = normalised(text)
    return word[:-1] if word.endswith("s") and len(word) > SHORTEST_STEM else ""


def groups_of(state: State) -> dict[str, list[Combatant]]:
    """Each group by its name, a series by its plural. Those who are dead or gone are in it too."""
    series: dict[str, list[Combatant]] = {}
    sides: dict[str, list[Combatant]] = {PARTY: [], FOES: []}
    for who in state.combatants.values():
        sides.setdefault(who.side, []).append(who)
        if who.name[-1] in DIGITS:
            series.setdefault(f"{normalised(who.name).rstrip(DIGITS)}s", []).append(who)
    return series | sides | {ALL: list(state.combatants.values())}


def group_named(text: str, state: State) -> list[Combatant] | None:
    """By its name in full; or a series by a shortened plural that fits no other, as gobs does the Goblins."""
    groups, word = groups_of(state), normalised(text)
    singulars = [re.sub(ending, stem, word) for ending, stem in (("es$", ""), ("ves$", "f"), ("ies$", "y"))]
    for name in (word, *[f"{singular}s" for singular in (word, *singulars)]):
        if found := exact(name, groups):
            return groups[found]
    sides = {PARTY, FOES, *[who.side for who in state.combatants.values()]}
    series = matches(_stem_of_plural(text), [name for name in groups if name not in sides])
    return groups[series[0]] if len(series) == 1 else None


def _finds_one(text: str, state: State) -> bool:
    return text in state.combatants or len(matches(text, ids_by_name(state))) == 1


def members_for(group: list[Combatant], command: Command) -> list[str]:
    returning = isinstance(command, Leave) and command.back
    return [who.id for who in group if (who.left if returning else not who.gone)]


def find_several(text: str, state: State, command: Command) -> list[str]:
    """The ids that a word stands for. A word that finds one combatant is never a group."""
    if _finds_one(text, state):
        return [text if text in state.combatants else find_combatant(text, ids_by_name(state))]
    if "," in text.strip(","):
        return [id for part in text.split(",") if part.strip() for id in find_several(part, state, command)]
    if (group := group_named(text, state)) is None:
        if several := group_named(f"{text}s", state):
            names = shortlist([who.name for who in several])
            raise Refusal(f'"{text}" could be {names}.', f"Name one, or write {text}s for them all.")
        return [find_combatant(text, ids_by_name(state))]
    if not (members := members_for(group, command)):
        raise Refusal(
            f'The group "{text}" has nobody for this.', "A group leaves out the dead and those who have left."
        )
    return members


def named_alone(text: str, state: State) -> list[str]:
    """Of the ids that a word stands for, those that it does not find by a group."""
    parts = [text] if _finds_one(text, state) else text.split(",")
    return [find_combatant(part, ids_by_name(state)) for part in parts if _finds_one(part, state)]


def stands_for_someone(text: str, state: State) -> bool:
    return text in state.combatants or bool(matches(text, ids_by_name(state))) or group_named(text, state) is not None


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
    who = state.combatants[find_combatant(name, ids_by_name(state))]
    if who is not taker and not who.fallen and not any(item.on_ground for item in who.items.values()):
        raise Refusal(f"{who.name} is still standing, and has dropped nothing.", f"`drop {who.name} ITEM` lets it go.")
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


def weapon_named(text: str, state: State) -> str | None:
    """The name of anyone's weapon that the word fits."""
    items = _fitting(text, [item for who in state.combatants.values() for item in who.items.values()])
    return next((item.name for item in items if item.kind == "weapon"), None)


def _fitting(text: str, items: list[Item]) -> list[Item]:
    """By name or its beginning; failing that by a last word or kind, as "axe" or "shield"."""
    names = matches(text, dict.fromkeys(item.name for item in items))
    return [item for item in items if item.name in names] or [
        item for item in items if normalised(text) in (item.kind, normalised(item.title), *_endings(item.name))
    ]


def _endings(name: str) -> list[str]:
    words = name.split()
    return [normalised("".join(words[start:])) for start in range(1, len(words))]
