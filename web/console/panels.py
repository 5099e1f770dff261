"""The parts of the console that make an action, fetched when wanted. Each is given the fight and a posted form."""

from typing import Any

import msgspec

from ...engine import Fight
from ...engine.commands.forms import Filled, first, given, in_form_words, number_in, request_from
from ...engine.commands.help import verb_meant
from ...engine.commands.lines import split
from ...engine.commands.words import Verb
from ...engine.table.completions import completions
from ...engine.table.replies.odds import RISKS
from ...events.commands import AddMany
from ...events.refusal import Misuse, Refusal
from ...projections.state import State
from ..rendering import render
from .amendments import action_and_state, filled_from
from .defaults import with_defaults
from .dice_boxes import settled
from .forms import form_for, verbs_with_forms

Parts = dict[str, Any]


def form(fight: Fight, filled: Filled) -> Parts:
    verb, state = form_verb(fight, filled), state_for(fight, filled)
    filled, owners = settled(fight, state, verb, with_defaults(fight, state, verb, filled))
    made = form_for(verb, fight.rules, state, filled, owners)
    return {"html": render("action_form", form=made, before=first(filled, "before"), policy=fight.timeline.began.dice)}


def odds(fight: Fight, filled: Filled) -> Parts:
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


def amend(fight: Fight, filled: Filled) -> Parts:
    action, state = action_and_state(fight, number_in(filled, "number"))
    verb, made, opened = fight.rules.grammar.verb_of(action.command), None, {}
    if verb.name in verbs_with_forms(fight.rules) and not isinstance(action.command, AddMany):
        opened = filled_from(action, fight.rules.grammar, state)
        made = form_for(verb, fight.rules, state, *settled(fight, state, verb, opened), on_record=True)
    html = render("amend", action=action, form=made, opened=msgspec.json.encode(opened).decode(), head=fight.head)
    return {"html": html}


def complete(fight: Fight, filled: Filled) -> Parts:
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
