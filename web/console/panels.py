"""The console's small dialogs, fetched when wanted. Each is given the fight and a posted form."""

from msgspec.structs import replace

from ...engine import Fight
from ...engine.commands.declarations import Verb
from ...engine.commands.forms import Filled, first, title_of
from ...engine.commands.quoting import split
from ...engine.commands.short_forms import verb_meant
from ...engine.kit.judge import status_of
from ...engine.table.completions import completions
from ...events.refusal import Misuse, Refusal
from ...projections.evolve import fold
from ...projections.status import shield_history
from ..rendering import PageParts, render
from ..sheets import stat_block
from .forms import Fields
from .moments import moment, state_for
from .pane import sheet_of

TERMS = ("level", "rounds")
CONDITIONS = 24
"""So many of a game's conditions, and those terms, are worth the room on a card. The condition's form has the rest."""


def form_verb(fight: Fight, filled: Filled) -> Verb:
    verb = fight.rules.grammar.verb_named(first(filled, "verb"))
    if not verb.command:
        raise Misuse(f"{verb.name} has no form.", "Type it in the command box.")
    return verb


def form(fight: Fight, filled: Filled) -> PageParts:
    """That of a command which is nobody's move, such as damage to several."""
    verb = form_verb(fight, filled)
    made = Fields(verb, fight.rules, state_for(fight, filled), filled).form()
    may_roll = verb.name == "roll" and fight.dice != "table"
    return {"html": render("form", form=made, title=title_of(verb), may_roll=may_roll)}


def columns(fight: Fight, filled: Filled) -> PageParts:
    fields = Fields(form_verb(fight, filled), fight.rules, state_for(fight, filled), filled)
    return {"html": render("columns", fields=fields.columns())}


def card(fight: Fight, filled: Filled) -> PageParts:
    """What a tap on a card opens. With a `count`, it is only the stat block, as it stood after so many actions."""
    rules, name = fight.rules, first(filled, "name")
    actions, caption = moment(fight, filled) if "count" in filled else (fight.log(), "")
    state = fold(actions) if caption else state_for(fight, filled)
    sheet, cards = sheet_of(fight, state, name), status_of(rules, state).combatants
    names, verbs = [each.name for each in cards], rules.grammar.verbs
    place = names.index(name)
    own, harm, condition = cards[place], Fields(verbs["damage"], rules, state, {}), verbs["condition"]
    terms = Fields(condition, rules, state, {})
    # Damage and healing share one form, so it has only what both take.
    useful = {"shield": bool(own.shield), "pool": len(own.pools) > 1}
    rare = list(rules.system.conditions)[CONDITIONS:]
    html = render(
        "card",
        card=own,
        block=stat_block(sheet, own),
        caption=caption,
        history=shield_history(actions, own.id),
        wording=rules.system.wording,
        harm=[harm.of_word(word) for word in verbs["damage"].flags if useful.get(word.field)],
        types=sorted(rules.system.damage_types),
        terms=[replace(terms.of_word(word), size="") for word in condition.words if word.field in TERMS],
        conditions=sorted({*rules.grammar.known_conditions(state)} - {*rare, *own.conditions}),
        neighbours={"before": names[place - 1 : place] if place else [], "after": names[place + 1 : place + 2]},
        has_turn=state.turn == own.id,
        turns_kept=state.turns_kept,
    )
    return {"html": html}


def settings(fight: Fight, _: Filled) -> PageParts:
    return {"html": render("settings", title=fight.name, dice=fight.dice, rulebook=fight.rules.book.name)}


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
