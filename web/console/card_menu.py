"""What a tap on a combatant's card offers: the commonest things that are done to one of them."""

from msgspec.structs import replace

from ...engine import Fight
from ...engine.commands.forms import Filled, first
from ...engine.kit.judge import options_of
from ...events.refusal import Refusal
from ..rendering import render
from .forms import fields_of_words
from .panels import Parts

TERMS = ("level", "rounds")
CONDITIONS = 24
"""So many of a game's conditions, and those terms, are worth the room here. The condition's own form has the rest."""


def shortcuts(fight: Fight, filled: Filled) -> Parts:
    rules, state, status, name = fight.rules, fight.state, fight.status(), first(filled, "name")
    names = [card.name for card in status.combatants]
    if name not in names:
        raise Refusal(f"Nobody is called {name} now.")
    place, verbs = names.index(name), rules.grammar.verbs
    card, damage, condition = status.combatants[place], verbs["damage"], verbs["condition"]
    # Two buttons share one form, so it has only what both verbs take.
    idle = {"force", "why", *["shield"] * (not card.shield), *["pool"] * (len(card.pools) < 2)}
    shared = {word.field for word in verbs["heal"].flags} - idle
    harm = [word for word in damage.flags if word.field in shared]
    terms = [word for word in condition.words if word.field in TERMS]
    rare = list(rules.system.conditions)[CONDITIONS:]
    html = render(
        "shortcuts",
        card=card,
        wording=rules.system.wording,
        harm=[replace(field, label=f"to the {field.label}") for field in fields_of_words(damage, harm, rules, state)],
        terms=fields_of_words(condition, terms, rules, state),
        conditions=sorted({*options_of(rules, state).conditions()} - {*rare, *card.conditions}),
        moves={"before": names[place - 1 : place] if place else [], "after": names[place + 1 : place + 2]},
        has_turn=status.turn == name,
    )
    return {"html": html}
