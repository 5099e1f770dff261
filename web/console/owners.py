"""Whose each die of a form is. A flag can give a die's name to someone else, and what was typed must stay its owner's.

So the form carries `owner.NAME` for each die: the field that names its owner, as it was when the die was typed.
"""

from msgspec import Struct
from msgspec.structs import replace

from ...engine import Fight
from ...engine.commands.words import Verb
from ...engine.odds.rollers import Seen, rollers
from ...events.refusal import Refusal
from ...projections.state import State
from .filled import Filled, first, given, words_of

FITTED = "owner.fitted"
"""Carries what was picked in the form when its dice were last labelled."""


class Owners(Struct, frozen=True):
    """The dice that the action was seen to roll, and whose roll the outcome is, with names for ids."""

    dice: dict[str, Seen] = {}
    outcome: str = ""


def as_meant(fight: Fight, state: State, verb: Verb, filled: Filled) -> Filled:
    """A form as it is sent. Its faces may have to move only if it was sent before it could be labelled again."""
    return filled if first(filled, FITTED) in ("", _picked(verb, filled)) else settled(fight, state, verb, filled)[0]


def settled(fight: Fight, state: State, verb: Verb, filled: Filled) -> tuple[Filled, Owners]:
    """The form with each face in a box of its owner's, and the owners."""
    if verb.takes_keys or not verb.dice:
        return filled, Owners()
    try:
        found = rollers(fight.rules, state, words_of(verb, filled))
    except Refusal:
        return filled, Owners()
    names = {die: state.combatants[seen.who].name for die, seen in found.dice.items() if seen.who}
    fields = [word.field for word in (*verb.args, *verb.flags) if word.kind == "who"]
    now = {die: next((field for field in fields if name in given(filled, field)), name) for die, name in names.items()}

    moved = {name: texts for name, texts in filled.items() if not name.startswith("owner.")}
    for die, owner in now.items():
        was, faces = first(filled, f"owner.{die}"), given(filled, f"die.{die}")
        if faces and was and was != owner:
            newly_theirs = [each for each in now if now[each] == was != first(filled, f"owner.{each}")]
            alike = [each for each in newly_theirs if verb.dice.get(each) == verb.dice.get(die)]
            if alike and not first(moved, f"die.{alike[0]}"):
                moved |= {f"die.{alike[0]}": faces, f"die.{die}": []}
    outcome = state.combatants[found.outcome].name if found.outcome else ""
    notes = {f"owner.{die}": [owner] for die, owner in now.items()} | {FITTED: [_picked(verb, filled)]}
    dice = {die: replace(seen, who=names.get(die, "")) for die, seen in found.dice.items()}
    return moved | notes, Owners(dice, outcome)


def _picked(verb: Verb, filled: Filled) -> str:
    words = [word for word in (*verb.args, *verb.flags) if word.kind in ("switch", "who", "item", "choice")]
    return ";".join(f"{word.field}={text}" for word in words for text in given(filled, word.field))
