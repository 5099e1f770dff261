"""A verb's help, from its declaration; and the short forms of the prompt and the console's command box."""

from collections.abc import Iterable, Mapping

from ...events.refusal import Misuse
from ...projections.styled_text import Line, line, table
from .declarations import Key, Verb, Word
from .grammar import Grammar
from .name_matching import matches
from .table_columns import keys_of_row

SYNONYMS = {"?": "help", "--help": "help", "-h": "help"}
FAVOURITES = ("attack", "next", "undo", "status", "log", "explain", "odds", "help")
"""A beginning that fits several commands means the one of these that it fits."""

HINTS = {
    "a br 52 7": "on the attacker's turn: attack Bran, with two of the table's dice",
    "a n u s l e": "attack, next, undo, status, log, explain; any unique beginning works",
    "help attack": "a command's flags, dice and example",
}


def favourite(text: str, names: Iterable[str]) -> str | None:
    fitting = matches(text, names)
    return SYNONYMS.get(text.casefold()) or next((name for name in FAVOURITES if name in fitting), None)


def flag_rows(flags: Iterable[Word]) -> list[tuple[str, str]]:
    rows: list[tuple[str, str]] = []
    for word in flags:
        choices = f" One of {', '.join(word.choices)}." if word.kind == "choice" else ""
        rows.append((f"{word.flag} {word.label}".strip(), word.help + choices))
    return rows


def key_rows(keys: Iterable[Key]) -> list[tuple[str, str]]:
    return [(f"{key.name}=", key.help) for key in keys]


def other_rows(grammar: Grammar, verb: Verb) -> list[tuple[str, str]]:
    """The columns that `define` takes, and the verb's dice."""
    rows: list[tuple[str, str]] = []
    if verb.name == "define":
        kinds = [kind for kind in grammar.rows if kind in verb.args[0].choices]
        rows += [(kind, ", ".join(keys_of_row(grammar.rows[kind][1]))) for kind in kinds]
    if verb.bare:
        rows.append(("bare numbers", ", then ".join(verb.bare)))
    if verb.dice:
        dice = [f"{name}=d{sides}" if sides else f"{name}=" for name, sides in verb.dice.items()]
        rows.append(("named dice", ", ".join(dice)))
    return rows


def verb_help(grammar: Grammar, verb: Verb) -> list[Line]:
    """For one game, where no file can be named."""
    flags = [word for word in verb.flags if word.kind != "file"]
    rows = [*flag_rows(flags), *key_rows(verb.keys), *other_rows(grammar, verb)]
    head = [line(verb.usage, "strong"), line(verb.summary), line(f"Example: {verb.example}", "quiet"), line()]
    return head + table([[(words, "strong"), about] for words, about in rows])


def overview(groups: Mapping[str, str], hints: Mapping[str, str]) -> list[Line]:
    """Every command, given the group of each, and some ways to type less."""
    names: dict[str, list[str]] = {}
    for name, group in groups.items():
        names.setdefault(group, []).append(name)
    return [
        *table([[(group, "quiet"), "  ".join(names[group])] for group in names]),
        line(),
        *table([[(keys, "strong"), what] for keys, what in hints.items()]),
    ]


def verb_meant(grammar: Grammar, text: str) -> Verb | None:
    """By the short forms too. Nothing stands for `help`."""
    try:
        return grammar.verb_named(text)
    except Misuse:
        if not (name := favourite(text, [*grammar.verbs, "help"])):
            raise
        return grammar.verbs.get(name)
