"""The parts of the console that make an action, fetched when wanted. Each is given the fight and a posted form."""

from typing import Any

import msgspec
from msgspec.structs import replace

from ...engine import Fight, Upload
from ...engine.commands.candidates import sides_in
from ...engine.commands.declarations import Verb
from ...engine.commands.forms import Filled, first, given, in_form_words, number_in, request_from
from ...engine.commands.help import verb_meant
from ...engine.commands.newcomers import members_of
from ...engine.commands.quoting import split
from ...engine.files.roster_layout import read_layout
from ...engine.files.rulebook_diff import diff_from_built_in, idle_warnings
from ...engine.files.rulebooks import load_book
from ...engine.table.completions import completions
from ...engine.table.replies.odds import RISKS
from ...events.commands import Add, AddMany
from ...events.refusal import Misuse, Refusal
from ...projections.state import State
from ..rendering import render
from ..requests import kind_of
from .amendments import action_and_state, filled_from
from .dice_boxes import settled
from .forms import fields_of_words, form_for, verbs_with_forms, with_defaults

PageParts = dict[str, Any]


def form(fight: Fight, filled: Filled) -> PageParts:
    verb, state = form_verb(fight, filled), state_for(fight, filled)
    filled, owners = settled(fight, state, verb, with_defaults(fight, state, verb, filled))
    made = form_for(verb, fight.rules, state, filled, owners)
    return {"html": render("action_form", form=made, before=first(filled, "before"), policy=fight.timeline.began.dice)}


def odds(fight: Fight, filled: Filled) -> PageParts:
    verb = None
    try:
        verb = form_verb(fight, filled)
        filled, owners = settled(fight, fight.state, verb, filled)
        request = request_from(fight.rules.grammar, verb, filled)
        chances = fight.odds(request.command, request.dice)
    except Refusal as refusal:
        return {"html": render("no_odds", refusal=in_form_words(f"{refusal.cause} {refusal.advice}", verb))}
    target = ", ".join(given(filled, "target") or given(filled, "targets"))
    return {"html": render("odds", odds=chances, risks=RISKS, roller=owners.outcome, target=target)}


def amend(fight: Fight, filled: Filled) -> PageParts:
    action, state = action_and_state(fight, number_in(filled, "number"))
    verb, made, opened = fight.rules.grammar.verb_of(action.command), None, {}
    if verb.name in verbs_with_forms(fight.rules) and not isinstance(action.command, AddMany):
        opened = filled_from(action, fight.rules.grammar, state)
        made = form_for(verb, fight.rules, state, *settled(fight, state, verb, opened), on_record=True)
    html = render("amend", action=action, form=made, opened=msgspec.json.encode(opened).decode(), head=fight.head)
    return {"html": html}


def complete(fight: Fight, filled: Filled) -> PageParts:
    """What could follow the `typed` text, each with the whole text that it would make."""
    typed = next(iter(filled.get("typed", ())), "")
    before, space, incomplete = typed.rpartition(" ")
    try:
        words = split(before)
        verb = verb_meant(fight.rules.grammar, words[0]) if words else None
        found = completions(fight, [verb.name, *words[1:]] if verb else words[1:], incomplete)
    except Refusal:
        found = []  # such as inside a quote
    return {"html": render("completions", before=before + space, found=found)}


def form_verb(fight: Fight, filled: Filled) -> Verb:
    verb = fight.rules.grammar.verb_named(first(filled, "verb"))
    if verb.name not in verbs_with_forms(fight.rules):
        raise Misuse(f"{verb.name} has no form.", "Type it in the command box.")
    return verb


def state_for(fight: Fight, filled: Filled) -> State:
    """Today's, unless the form's action is to go `before` another."""
    return action_and_state(fight, number_in(filled, "before"))[1] if first(filled, "before") else fight.state


TERMS = ("level", "rounds")
CONDITIONS = 24
"""So many of a game's conditions, and those terms, are worth the room here. The condition's own form has the rest."""


def shortcuts(fight: Fight, filled: Filled) -> PageParts:
    rules, state, status, name = fight.rules, fight.state, fight.status(), first(filled, "name")
    names = [card.name for card in status.combatants]
    if name not in names:
        raise Refusal(f"Nobody is called {name} now.")
    place, verbs = names.index(name), rules.grammar.verbs
    card, damage, condition = status.combatants[place], verbs["damage"], verbs["condition"]
    # Two buttons share one form, so it has only what both verbs take.
    useful = {"force": False, "why": False, "shield": bool(card.shield), "pool": len(card.pools) > 1}
    shared = {word.field for word in verbs["heal"].flags if useful.get(word.field, True)}
    harm = [word for word in damage.flags if word.field in shared]
    terms = [word for word in condition.words if word.field in TERMS]
    rare = list(rules.system.conditions)[CONDITIONS:]
    html = render(
        "shortcuts",
        card=card,
        wording=rules.system.wording,
        harm=[replace(field, label=f"to the {field.label}") for field in fields_of_words(damage, harm, rules, state)],
        terms=fields_of_words(condition, terms, rules, state),
        conditions=sorted({*rules.grammar.known_conditions(state)} - {*rare, *card.conditions}),
        moves={"before": names[place - 1 : place] if place else [], "after": names[place + 1 : place + 2]},
        has_turn=status.turn == name,
    )
    return {"html": html}


def preview(fight: Fight, file: Upload) -> str:
    match kind_of(file.name):
        case "roster":
            return _roster(fight, file)
        case "rulebook":
            book = load_book(file)
            return render("other_book", file=file.name, house=diff_from_built_in(book), warnings=idle_warnings(book))
        case "export":
            raise Refusal(f"{file.name} is a whole fight, and cannot join this one.", "Drop it on the home page.")


def _roster(fight: Fight, file: Upload) -> str:
    """One that cannot join as a whole may still serve as a bestiary, a row at a time."""
    sides = sides_in(fight.state)
    try:
        command, warnings = fight.read_roster(file)
    except Refusal as refusal:
        if len(rows := _rows(fight, file)) < 2:
            raise
        return render("roster", file=file.name, members=rows, warnings=[], sides=sides, refusal=str(refusal))
    return render("roster", file=file.name, members=members_of(command), warnings=warnings, sides=sides, refusal="")


def _rows(fight: Fight, file: Upload) -> list[Add]:
    try:
        layout, rows, _ = read_layout(file, fight.rules)
        return [Add(name) for row in rows if (name := layout.name(row))]
    except Refusal:
        return []
