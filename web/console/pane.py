"""The middle of the console: the sheet of whoever acts, a move's form, and its odds."""

from ...engine import Fight
from ...engine.commands.declarations import Verb
from ...engine.commands.forms import Filled, first, given, in_form_words, request_from, title_of
from ...engine.kit.judge import candidates_in
from ...engine.table.moves import Move, Sheet
from ...engine.table.replies.actions import standing_sides
from ...engine.table.replies.odds import RISKS
from ...events.refusal import Refusal
from ...projections.state import Combatant, State
from ..rendering import PageParts, render
from ..sheets import buttons_for, move_html, own_buttons
from .moments import state_for

TABLE_VERBS = ("damage", "heal", "condition", "roll", "note", "rest", "leave", "encounter", "round", "define")
"""Those under More that are nobody's action."""


def sheet_of(fight: Fight, state: State, name: str) -> Sheet:
    candidates = candidates_in(fight.rules, state)
    if name not in candidates.combatants:
        raise Refusal(f"Nobody is called {name} at this point of the fight.")
    return Sheet(fight.rules, candidates, candidates.combatants[name])


def pane(fight: Fight, filled: Filled) -> PageParts:
    """It is for whoever has the turn, unless another is named as `who`."""
    state, rules = state_for(fight, filled), fight.rules
    holder = state.combatants.get(state.turn)
    name = first(filled, "who") or (holder.name if holder else "")
    sheet = sheet_of(fight, state, name) if name else None
    sides, verbs = standing_sides(fight.rules, state), rules.grammar.verbs
    is_won = len(sides) == 1 and any(who.side not in sides for who in state.combatants.values())
    html = render(
        "pane",
        state=state,
        sheet=sheet,
        holder=holder,
        coming=next(iter(state.waiting()), None),
        winner=sides.pop() if is_won else "",
        before=first(filled, "before"),
        wording=rules.system.wording,
        table_verbs={name: title_of(verbs[name]) for name in TABLE_VERBS if name in verbs},
        **(_buttons(sheet) if sheet else {}),
    )
    return {"html": html}


def _buttons(sheet: Sheet) -> dict[str, object]:
    def words_of(move: Move) -> Verb:
        return sheet.verbs[move.verb]

    return {
        "own": own_buttons(sheet, words_of),
        "common": buttons_for(sheet, sheet.common, words_of),
        "more": buttons_for(sheet, sheet.more, words_of),
    }


def move(fight: Fight, filled: Filled) -> PageParts:
    """A strike by one who does not have the turn begins as a reaction, where the game has such a thing."""
    state = state_for(fight, filled)
    sheet = sheet_of(fight, state, first(filled, "who"))
    chosen = sheet.find(first(filled, "move"))
    verb, reacts = sheet.verbs[chosen.verb], state.turns_kept and state.turn != sheet.who.id and "strike" in chosen.has
    html = move_html(
        sheet,
        chosen,
        verb,
        {"reaction": ["on"]} if reacts else {},
        {name: _health(fight, who) for name, who in sheet.candidates.combatants.items()},
        who=sheet.who.name,
        may_roll=fight.dice != "table" and bool(verb.dice),
        has_odds=verb.has_odds and not first(filled, "before"),
    )
    return {"html": html}


def _health(fight: Fight, who: Combatant) -> str:
    wording = fight.rules.system.wording
    pools = [(name, pool) for name, pool in wording.health(who.pools) if name not in wording.passing]
    words = [f"{pool.now}/{pool.max} {wording.short(name)}" for name, pool in pools[:1]]
    return ", ".join(words if who.conscious else [*words, "down"])


def odds(fight: Fight, filled: Filled) -> PageParts:
    """Of a move's form. Where one tap would make it, they are for the target in `odds-for`."""
    verb = fight.rules.grammar.verb_named(first(filled, "verb"))
    targets = given(filled, "odds-for") or given(filled, "targets")
    try:
        request = request_from(fight.rules.grammar, verb, {**filled, "target": targets, "targets": targets})
        chances = fight.odds(request.command)
    except Refusal as refusal:
        raise Refusal(in_form_words(refusal.cause, verb)) from None
    return {"html": render("odds", odds=chances, risks=RISKS, target=", ".join(targets))}
