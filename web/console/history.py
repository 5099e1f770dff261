"""The panels that look into the fight and write nothing: a working, a sheet, the past, and what might have been."""

from msgspec import Struct

from ...engine import Fight
from ...engine.commands.forms import Filled, first, number_in
from ...engine.files.rulebooks import built_in_names, load_book
from ...engine.revisions.explain import opening_of
from ...events.entries import Action
from ...events.refusal import Refusal
from ...events.rulebook import Rulebook, Ruling
from ...projections.evolve import fold
from ...projections.status import Status, shield_history
from ..live.frames import gm_board
from ..rendering import render
from .panels import Parts


class Trial(Struct, frozen=True):
    """Another choice for a ruling. With no `choice`, it is a number or dice that the GM types."""

    name: str
    ruling: Ruling
    choice: str


def working(fight: Fight, filled: Filled) -> Parts:
    return {"html": render("working", explanation=fight.explain(number_in(filled, "number")))}


def sheet(fight: Fight, filled: Filled) -> Parts:
    """Today's or, with a `count`, as it stood after so many actions."""
    name, looks_back = first(filled, "name"), "count" in filled
    actions, status, caption = _moment(fight, filled) if looks_back else (fight.log(), fight.status(), "")
    card = next((card for card in status.combatants if card.name == name), None)
    if not card:
        raise Refusal(f"Nobody is called {name} at this point of the fight.")
    history = shield_history(actions, card.id)
    return {"html": render("sheet", card=card, history=history, caption=caption, wording=fight.rules.system.wording)}


def past(fight: Fight, filled: Filled) -> Parts:
    """The board after the first `count` actions."""
    _, status, caption = _moment(fight, filled)
    return {"caption": caption, **gm_board(status, fight.rules.system.wording)}


def what_if(fight: Fight, filled: Filled) -> Parts:
    """It begins at the ruling that the working says would change the action, from the start of that round."""
    explanation = fight.explain(number_in(filled, "number"))
    actions, position, rules = fight.log(), fight.timeline.position(explanation.number), fight.rules
    chosen = rules.rulings(fold(actions[:position]))
    used = [ruling.name for ruling in explanation.rulings]
    telling = [other.ruling for other in explanation.otherwise]
    trials = [
        Trial(name, ruling, choice)
        for name, ruling in rules.book.rulings.items()
        for choice in (*ruling.choices, *[""] * bool(ruling.also))
        if choice != chosen[name]
    ]
    trials.sort(key=lambda trial: (f"{trial.name}={trial.choice}" not in telling, trial.name not in used))
    html = render(
        "what_if",
        explanation=explanation,
        opening=actions[opening_of(actions, position)].number,
        trials=trials,
        chosen=chosen,
        used=used,
        books=_rival_books(rules.book),
        wording=rules.system.wording,
        head=fight.head,
    )
    return {"html": html}


def _moment(fight: Fight, filled: Filled) -> tuple[list[Action], Status, str]:
    actions = fight.log()[: number_in(filled, "count")]
    if not actions:
        return actions, fight.status(at=1), "Before anything happened"
    return actions, fight.status(at=actions[-1].number), f"After #{actions[-1].number}: {actions[-1].said}"


def _rival_books(book: Rulebook) -> list[str]:
    return [name for name in built_in_names() if name != book.name and load_book(name).system == book.system]
