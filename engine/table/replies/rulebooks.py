"""`rules`: a book's page, its lists, and any one thing in them."""

import os
from collections.abc import Iterable, Sequence
from textwrap import shorten
from typing import Any

import msgspec
from msgspec.structs import replace

from ....events.ability import SECTIONS, Ability, Section
from ....events.refusal import Refusal
from ....events.rulebook import Ruling
from ....projections.state import State
from ....projections.styled_text import INDENT, Line, Span, line, table, wrapped
from ...commands.name_matching import NEAR_MISS, exact, find, matches, nearest
from ...commands.newcomers import laid_over
from ...commands.quoting import join, quote
from ...files.rulebook_diff import idle_warnings
from ...files.rulebooks import about_book, built_in_names, load_book
from ...games.registry import broken_games, rules_of
from ...kit.abilities.tables import table_of
from ...kit.rules import Rules
from .ability_vocabulary import vocabulary, vocabulary_lines
from .reply import Reply

VOCABULARY = "vocabulary"
SECTION_OF = {"spells": "abilities", "abilities": "abilities", "conditions": "conditions", "added-rules": "rules"}


def list_books() -> Reply:
    books, faults = list[Rules[Any]](), broken_games()
    for name in built_in_names():
        try:
            books.append(rules_of(load_book(name)))
        except Refusal as refusal:
            faults.append(str(refusal))
    lines = table([[(rules.book.name, "strong"), rules.system.wording.game] for rules in books])
    return Reply(
        {"rulebooks": [rules.book.name for rules in books], "warnings": faults},
        [
            *lines,
            line("`rules BOOK` describes one.", "quiet"),
            *[line(fault, "warning") for fault in faults],
        ],
    )


def describe_book(name: str, entry: str = "", *, files: bool = True) -> Reply:
    return describe(rules_of(load_book(name, files=files)), State(), entry, f"rules {quote(name)}")


def describe_in_fight(rules: Rules[Any], state: State, book: str, name: str, *, files: bool) -> Reply:
    """The word that stands for a rulebook may instead begin the name of something in this fight's."""
    if not book:
        return describe(rules, state, "", "rules")
    whole, known = f"{book} {name}".strip(), _all_names(_lists(rules, state))
    if exact(whole, known):
        return describe(rules, state, whole, "rules")
    if name and book == rules.book.name:
        return describe(rules, state, name, "rules")
    is_book = matches(book, built_in_names()) or (files and any(map(os.path.isfile, (book, f"{book}.toml"))))
    if not is_book and "." not in book and (matches(whole, known) or nearest(whole, known, NEAR_MISS)):
        return describe(rules, state, whole, "rules")
    return describe_book(book, name, files=files)


def describe(rules: Rules[Any], state: State, text: str, ask: str) -> Reply:
    """The book's page; or the list or the thing that `text` names. `ask` is how to ask this book for more."""
    if not text:
        return _page(rules, state, ask)
    lists = _lists(rules, state)
    name = find(text, _all_names(lists), f"list or entry in {rules.book.name} called", f"`{ask}` shows what it has.")
    if name == VOCABULARY:
        return Reply(vocabulary(rules), vocabulary_lines(rules))
    return _list(rules, state, name, lists[name], ask) if name in lists else _one(rules, state, name)


def _lists(rules: Rules[Any], state: State) -> dict[str, list[str]]:
    """The names in each."""
    book, library = rules.book, rules.grammar.library
    traits = {name: each.get("traits", ()) for name, each in library("abilities").items()}
    traits |= {name: each.traits for name, each in book.abilities.items()}
    return {
        "monsters": rules.grammar.monster_names(),
        "spells": sorted(name for name in traits if "spell" in traits[name]),
        "abilities": sorted(name for name in traits if "spell" not in traits[name]),
        "conditions": list(dict.fromkeys([*rules.system.conditions, *book.conditions, *library("conditions")])),
        "added-rules": list(book.rules),
        **{kind: list(rows) for kind, rows in _tables(rules, state).items()},
        "rulings": list(book.rulings),
    }


def _all_names(lists: dict[str, list[str]]) -> list[str]:
    return list(dict.fromkeys([*lists, VOCABULARY, *[name for names in lists.values() for name in names]]))


def _one(rules: Rules[Any], state: State, name: str) -> Reply:
    """All that has this name, as a spell and its condition may. An ability is shown as a rulebook would write it."""
    from tomli_w import dumps

    data: dict[str, Any] = {
        section: {name: table_of(each)} for section in SECTIONS if (each := _entry(rules, state, section, name))
    }
    lines = [line(text, "strong" if text[:1] == "[" else "plain") for text in dumps(data).splitlines()]
    row = state.monsters.get(name) or rules.grammar.bestiary().get(name, ())
    if keys := laid_over(rules.grammar, row, rules.book.monsters.get(name, ())):
        data["monsters"] = {name: keys}
        lines = [line(name, "strong"), *_monster_lines(keys), *lines]
    if name in rules.book.rulings:
        data["rulings"] = {name: _rulings(rules, state)[name]}
        lines += _ruling_lines(rules, state, [name])
    for kind, rows in _tables(rules, state).items():
        if name in rows:
            data.setdefault("tables", {})[kind] = {name: rows[name]}
            lines += _table_lines(rules, kind, {name: rows[name]})
    if name in rules.system.conditions and "conditions" not in data:
        data["conditions"] = {name: {}}
        game = rules.system.wording.game
        lines += wrapped(f"{name} is one of {game}'s own conditions. `condition WHO {name}` gives it to someone.")
    return Reply(data, lines)


def _monster_lines(keys: Sequence[str]) -> list[Line]:
    """Its numbers, and then a line for each of its strikes, its own abilities and what is left to the GM."""
    apart = [key for key in keys if key.startswith(("strike=", "own=", "gm="))]
    return [line(INDENT + text) for text in (join([key for key in keys if key not in apart]), *apart) if text]


def _entry(rules: Rules[Any], state: State, section: Section, name: str) -> Ability | None:
    known = rules.grammar.ability(state, section, name)
    return known or (rules.from_library(section, name) if name in rules.grammar.library(section) else None)


def _page(rules: Rules[Any], state: State, ask: str) -> Reply:
    book, game = rules.book, rules.system.wording.game
    lines = [line(book.name if book.name == game else f"{book.name} ({game})", "strong")]
    lines += wrapped(about_book(book.name) or f"A rulebook for {game}.")
    lines += [line(), line("Rulings", "strong"), *_ruling_lines(rules, state, book.rulings)]
    lists = {kind: names for kind, names in _lists(rules, state).items() if names and kind != "rulings"}
    rows: list[list[Span | str]] = [
        [kind, (f"{len(names)}: {_first_few(names)}", "quiet")] for kind, names in lists.items()
    ]
    rows.append([VOCABULARY, ("what an ability or a house rule of yours can refer to", "quiet")])
    lines += [line(), line("Lists", "strong"), *table(rows, INDENT), line()]
    lines += wrapped(f"`{ask} {rows[0][0]}` shows that list, and `{ask} NAME` one thing from any list.", tone="quiet")
    warnings = [] if rules.system.absence else idle_warnings(book)
    data = {
        "name": book.name,
        "system": book.system,
        "rulings": _rulings(rules, state),
        "tables": _tables(rules, state),
        "monsters": book.monsters,
        **{section: getattr(book, section) for section in SECTIONS},
        **vocabulary(rules),
        "warnings": warnings,
    }
    return Reply(data, [*lines, *[line(warning, "warning") for warning in warnings]])


def _first_few(names: Sequence[str]) -> str:
    return shorten(", ".join(names[:20]), 55, placeholder=" ...", break_on_hyphens=False)


def _list(rules: Rules[Any], state: State, kind: str, names: Sequence[str], ask: str) -> Reply:
    """A house's own are told in brief, and the game's only named."""
    book, tables = rules.book, _tables(rules, state)
    if kind == "rulings":
        return Reply({kind: _rulings(rules, state)}, _ruling_lines(rules, state, names))
    if kind in tables:
        return Reply({"tables": {kind: tables[kind]}}, _table_lines(rules, kind, tables[kind]))
    if kind == "monsters":
        own = {name: join(keys) for name, keys in book.monsters.items()}
    else:
        own = {name: _in_brief(each) for name, each in getattr(book, SECTION_OF[kind]).items() if name in names}
    lines = [line(f"{INDENT}{name}: ") + line(text, "quiet") for name, text in own.items()]
    if others := [name for name in names if name not in own]:
        lines += wrapped(", ".join(others), INDENT)
    hint = f"`{ask} NAME` shows one." if names else f"{book.name} has none."
    return Reply({kind: names}, [line(kind, "strong"), *lines, line(hint, "quiet")])


def _tables(rules: Rules[Any], state: State) -> dict[str, dict[str, Any]]:
    return msgspec.to_builtins(rules.tables(state))


def _rulings(rules: Rules[Any], state: State) -> dict[str, Ruling]:
    chosen = rules.rulings(state)
    return {name: replace(ruling, choice=chosen[name]) for name, ruling in rules.book.rulings.items()}


def _ruling_lines(rules: Rules[Any], state: State, names: Iterable[str]) -> list[Line]:
    lines: list[Line] = []
    for name, ruling in _rulings(rules, state).items():
        if name in names:
            others = [choice for choice in ruling.choices if choice != ruling.choice]
            others += [f"any {ruling.also}"] if ruling.also else []
            lines.append(line(f"{INDENT}{name}={ruling.choice}") + line(f"  (or {', '.join(others)})", "quiet"))
            lines += wrapped(ruling.reason, INDENT + "  ", "quiet")
    return lines


def _table_lines(rules: Rules[Any], title: str, rows: dict[str, Any]) -> list[Line]:
    """Of equipment, or of plain settings."""
    if title not in dict(rules.system.rows.values()):
        return [line(title, "strong"), *[line(f"{INDENT}{key}={_cell(key, value)}") for key, value in rows.items()]]
    every = dict.fromkeys([column for row in rows.values() for column in row])
    columns = [column for column in every if any(row[column] for row in rows.values())]
    head: list[Span | str] = [(title, "strong"), *[(column, "quiet") for column in columns]]
    return table([head, *[[name, *[_cell(column, row[column]) for column in columns]] for name, row in rows.items()]])


def _cell(column: str, value: Any) -> str:
    if column.startswith("max-") and value is not None and value < 0:
        return "-"
    if isinstance(value, bool) or value is None:
        return "yes" if value else "-"
    if isinstance(value, (int, float, str)):
        return f"{value:g}" if isinstance(value, float) else str(value)
    return ", ".join(map(str, value)) or "-"


def _in_brief(ability: Ability) -> str:
    """`rules BOOK NAME` has the whole."""
    moment = [
        f"on {', '.join(ability.sums)}" if ability.on else f"when {ability.when}" if ability.when else "an action"
    ]
    moment += [f"if {ability.if_}"] if ability.if_ else []
    does = [f"add {ability.add}"] if ability.add else []
    does += [
        *[each for each in ability.do if isinstance(each, str)],
        *([" ".join(ability.roll)] if ability.roll else []),
    ]
    return f"{', '.join(moment)}: {'; '.join(does) or ability.says}"
