"""What is compared: the fight as it stands, and as each `--versus` would have left it."""

import os
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ...events.entries import Acted, Revised
from ...events.refusal import Misuse, Refusal
from ...events.rulebook import Rulebook
from ...projections.progress import Progress
from ...projections.state import Combatant, Item, State
from ...projections.text import counted
from ...projections.timeline import Timeline
from .. import limits
from ..commands.lookup import stands_for_someone
from ..commands.name_matching import exact, matches
from ..commands.notation import pairs
from ..commands.quoting import check_words
from ..commands.rulings import read_ruling, with_rulings
from ..files.rulebook_diff import idle_warnings
from ..files.rulebooks import load_book
from ..kit.rules import Rules
from ..revisions.asking import THE_REST, Asking
from ..revisions.edits import replay
from ..revisions.revise import revise
from .initiative import fixed_by_gm
from .tactics import Strategy, Told, described, read_told, strategies_of

Versus = str | os.PathLike[str]


class Variant(Struct, frozen=True, dict=True):
    """Where its fights start, and each combatant's strategy. It is all that another process is told.

    The GM has `fixed` the places of these in the order. `revised` is the entry that would make the fight this variant.
    """

    name: str
    book: Rulebook
    start: State
    strategies: dict[str, Strategy]
    fixed: frozenset[str]
    warnings: tuple[str, ...] = ()
    revised: Acted | Revised | None = None

    @cached_property
    def present(self) -> list[Combatant]:
        return [who for who in self.start.combatants.values() if not who.gone]


def shield_of(who: Combatant) -> Item | None:
    """The whole shield that is in hand, or else any that they have."""
    return next(
        (item for item in (*who.holding, *who.items.values()) if item.kind == "shield" and not item.broken), None
    )


def variants_of(
    timeline: Timeline,
    rules: Rules[Any],
    state: State,
    versus: Versus | Sequence[Versus],
    tactics: Sequence[str],
    progress: Progress,
) -> list[Variant]:
    if rules.system.absence:
        raise rules.system.absence
    if len({who.side for who in state.combatants.values()}) < 2:
        raise Refusal("A simulation needs two sides.", "`add` someone with side=party, and someone without.")
    versus = [versus] if isinstance(versus, (str, os.PathLike)) else versus
    if len(versus) > limits.VERSUS:
        raise Refusal(f"A simulation takes --versus at most {limits.VERSUS} times.", "Compare the rest in another.")
    told = read_told(rules.system, state, tactics)
    strategies = strategies_of(rules.system, state.combatants, told)
    variants = [Variant(rules.book.name, rules.book, state, strategies, fixed_by_gm(timeline.actions, state))]
    for each in versus:
        variant = _variant(timeline, rules, variants[0], told, os.fspath(each), progress)
        if any(variant.name == other.name for other in variants):
            variant = replace(variant, name=f"{variant.name} ({len(variants) + 1})")
        variants.append(variant)
    return [replace(variant, warnings=(*variant.warnings, *_already_over(variant))) for variant in variants]


def _variant(
    timeline: Timeline, rules: Rules[Any], first: Variant, told: Told, text: str, progress: Progress
) -> Variant:
    """The text is a book, rulings and tactics, any or all, with commas between them."""
    check_words([text])
    parts = [text] if os.path.isfile(text) else [part.strip() for part in text.split(",")]
    books = [part for part in parts if "=" not in part or os.path.isfile(part)]
    if len(books) > 1 or not all(parts):
        raise Misuse(
            f'--versus "{text}" is not one variant.', "Give --versus BOOK or --versus RULING=CHOICE once for each."
        )
    book = load_book(os.path.expanduser(books[0])) if books else None
    rulings, tactics, names = list[str](), Told(), [book.name] if book else []
    for part in [part for part in parts if part not in books]:
        key, _, value = part.partition("=")
        if not exact(key, (book or rules.book).rulings) and _means_a_tactic(rules, first.start, key, value, book):
            tactics += read_told(rules.system, first.start, [part])
            names.append(part)
        else:
            rulings.append(_ruling(book or rules.book, part))
            names.append(rulings[-1])
    variant = replace(first, name=", ".join(names))
    if book or rulings:
        variant = _replayed(timeline, rules, variant, book, rulings, progress)
    return replace(variant, strategies=strategies_of(rules.system, variant.start.combatants, told + tactics))


def _ruling(book: Rulebook, text: str) -> str:
    try:
        return read_ruling(book, text)
    except Refusal as refusal:
        if matches(text.partition("=")[0], book.rulings):
            raise
        mend = f"{refusal.mend} Any other change goes in a house rulebook: --versus ours.toml."
        raise Refusal(refusal.cause, mend.strip()) from None


def _means_a_tactic(rules: Rules[Any], state: State, key: str, value: str, book: Rulebook | None) -> bool:
    is_tactic = exact(value, described(rules.system)) or not matches(key, (book or rules.book).rulings)
    return bool(is_tactic) and stands_for_someone(key, state)


def _replayed(
    timeline: Timeline,
    rules: Rules[Any],
    variant: Variant,
    book: Rulebook | None,
    rulings: list[str],
    progress: Progress,
) -> Variant:
    edit = replay(timeline, rules, None, rulings, book)
    new = edit.rules or rules
    # A whole book brings all its own rulings.
    own = new.rulings(State()) if book else pairs(rulings)
    revision = revise(
        timeline, rules, replace(edit, overriding=own), variant.start, {THE_REST: ""}, Asking(), "", progress
    )
    state = replace(revision.state, rulings={**revision.state.rulings, **own})
    warnings = idle_warnings(with_rulings(book, rulings)) if book else []
    warnings += [
        f"{variant.name} has {name}={own[name]}, in place of this fight's `rule {name}={choice}`."
        for name, choice in variant.start.rulings.items()
        if own.get(name, choice) != choice and name not in pairs(rulings)
    ]
    if void := [pair.new for pair in revision.pairs if pair.new and pair.new.void and not (pair.old and pair.old.void)]:
        count = counted(len(void), "action")
        warnings.append(
            f"{variant.name} leaves out {count} that could not happen, from #{void[0].number}: {void[0].void}"
        )
    return replace(variant, book=new.book, start=state, warnings=tuple(warnings), revised=revision.entry)


def _already_over(variant: Variant) -> list[str]:
    if len({who.side for who in variant.present if who.in_the_fight}) > 1:
        return []
    return [f"In {variant.name} the fight is already over. --at N starts from an earlier action."]
