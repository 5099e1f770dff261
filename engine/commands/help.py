"""Help, from the declarations. The shell, the prompt, the console and the reference pages all show these topics."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace

from ...events.refusal import Misuse
from ...projections.styled_text import WIDTH, Line, line, plain, wrapped
from ...projections.text import capital, listed
from .declarations import Key, Verb, Word
from .forms import RARE
from .grammar import Grammar
from .name_matching import matches, suggestion
from .table_columns import keys_of_row

SUMMARY = "A combat log for tabletop games: run the fight, fix mistakes, share the story."
HEIGHT = 50
LABEL = 24
"""The widest label that has its text beside it."""
EVERYTHING = "all"
COMMON_KEYS = ("shield", "hidden", "ability")
"""Besides a game's chief ones."""
COMMON_COMMANDS = (
    *("new", "add", "demo", "rules", "attack", "cast", "act", "next", "damage", "heal", "condition", "set"),
    *("status", "log", "simulate", "undo", "amend", "export", "play", "serve"),
)


class Entry(Struct, frozen=True):
    """A flag, a command, or keys that are alike. Where room is short, one that is not `common` is only named."""

    section: str
    names: tuple[str, ...]
    label: str
    text: str
    common: bool = True


class Topic(Struct, frozen=True):
    """The help of one command; or, with no name, the list of them all."""

    name: str
    summary: str
    example: str
    usage: str
    details: str = ""
    entries: Sequence[Entry] = ()
    footer: str = ""


def verb_topic(grammar: Grammar, verb: Verb) -> Topic:
    keys = [replace(key, default=None) for key in verb.keys] if verb.name == "set" else verb.keys
    entries = [*key_entries(keys, (*grammar.chief_keys, *COMMON_KEYS)), *map(flag_entry, verb.flags)]
    if verb.name == "define":
        rows = {kind: row for kind, (_, row) in grammar.rows.items() if kind in verb.args[0].choices}
        entries = [*[Entry("Keys", (kind,), kind, ", ".join(keys_of_row(rows[kind]))) for kind in rows], *entries]
    usage = f"{verb.usage} [FLAGS]" if verb.flags else verb.usage
    return Topic(verb.name, verb.summary, verb.example, usage, verb.details, entries + _dice_entries(grammar, verb))


def shared_verb(verb: Verb, grammars: Iterable[Grammar]) -> Verb:
    """One of the core's, with the flags and keys that it has in every game that has it."""
    first, *others = [grammar.verbs[verb.name] for grammar in grammars if verb.name in grammar.verbs]
    flags: list[Word] = []
    for word in first.flags:
        if all(_reads_alike(word, other.flag_named(word.flag)) for other in others):
            flags.append(word if all(word in other.flags for other in others) else replace(word, choices=()))
    theirs = [key_entries(other.keys) for other in others]
    keys = [key for key in first.keys if all(key_entries([key])[0] in entries for entries in theirs)]
    return replace(verb, flags=tuple(flags), keys=tuple(keys), bare=(), dice={})


def _reads_alike(word: Word, other: Word | None) -> bool:
    return other is not None and (word.label, word.help) == (other.label, other.help)


def flag_entry(word: Word) -> Entry:
    text = _described(word.help, word.choices if word.kind == "choice" else (), repeats=word.many)
    return Entry("Flags", (word.flag,), f"{word.flag} {word.label}".strip(), text, word.field not in RARE)


def key_entries(keys: Iterable[Key], common: Sequence[str] = ()) -> list[Entry]:
    """Neighbours that read alike, such as a game's skills, share an entry."""
    entries: list[Entry] = []
    for text, alike in groupby(keys, _key_text):
        names = tuple([f"{key.name}=" for key in alike])
        is_common = any(name.removesuffix("=") in common for name in names)
        entries.append(Entry("Keys", names, " ".join(_ranged(names)), text, is_common))
    return entries


def _key_text(key: Key) -> str:
    text = f"{capital(key.help)} (default {key.default})." if key.default else f"{capital(key.help)}."
    repeats = key.many and key.kind != "ability" and not key.describes
    choices = key.choices if key.kind == "text" and not key.read else ()
    return _described(f"{text} Give yes or no." if key.kind == "yes-no" else text, choices, repeats=repeats)


def _described(text: str, choices: Sequence[str], *, repeats: bool) -> str:
    if not set(choices) <= set(re.findall(r"[\w-]+", text.casefold())):
        text += f" One of {listed(choices, 'or')}."
    return f"{text} Can be repeated." if repeats else text


def _dice_entries(grammar: Grammar, verb: Verb) -> list[Entry]:
    """Any action may start a turn, and so take that turn's dice. Those alone are not worth a place on its page."""
    entries: list[Entry] = []
    if verb.bare:
        text = f"If you roll real dice, the numbers on them: {', then '.join(verb.bare)}."
        entries.append(Entry("Dice", ("dice",), "DICE", f"{text} For a total of 19, write t19."))
    if verb.dice:
        names = [name for name in verb.dice if not re.search(r"\D[2-9]$", name)]
        if verb.name in ("next", "round") or not set(names) <= set(grammar.personal_dice):
            entries.append(Entry("Dice", ("dice",), "NAME=N", f"Any die by its name: {', '.join(names)}."))
        entries.append(Entry("", ("dice", *verb.dice), "every die", dice_in_words(verb.dice)))
    return entries


def dice_in_words(dice: dict[str, int]) -> str:
    by_sides = groupby(dice, dice.__getitem__)
    return ", ".join([f"{name} (d{sides})" if sides else name for sides, run in by_sides for name in _ranged(run)])


def _ranged(names: Iterable[str]) -> list[str]:
    """With those that count up as one: slot1 to slot9."""
    found: list[str] = []
    for _, alike in groupby(names, lambda name: re.sub(r"\d+", "#", name)):
        run = list(alike)
        found += [f"{run[0]} to {run[-1]}"] if len(run) > 2 else run
    return found


def command_entry(name: str, group: str, summary: str) -> Entry:
    return Entry(group, (name,), name, summary, name in COMMON_COMMANDS)


def overview(grammar: Grammar, hint: str, program: str = "") -> Topic:
    """Every verb of a game. Its example is that of the game's first way to fight."""
    verbs = grammar.verbs.values()
    fighting = [verb for verb in verbs if verb.group == "Fight"]
    example = next((verb for verb in fighting if verb.bare), fighting[0]).example
    entries = [command_entry(verb.name, verb.group, verb.summary) for verb in verbs]
    footer = f"`{program}help COMMAND` explains one, and `{program}help {EVERYTHING}` lists them all. {hint}"
    return Topic("", SUMMARY, example, "COMMAND ...", "", entries, footer)


def help_lines(topic: Topic, wanted: str = "", program: str = "") -> list[Line]:
    """A page at most; or everything; or just the flag, key or dice that is `wanted`. Commands begin with `program`."""
    if wanted == EVERYTHING:
        return _page(topic, [replace(entry, section=entry.section or "Dice") for entry in topic.entries], [], program)
    if wanted:
        return _rows(_named(topic, wanted), "")
    entries, brief = [entry for entry in topic.entries if entry.section], list[Entry]()
    while _height(page := _page(topic, entries, brief, program)) > HEIGHT and len(brief) < len(entries):
        rest = [entry for entry in entries if entry not in brief]
        brief += [entry for entry in rest if not entry.common] or rest[-1:]
    return page


def _named(topic: Topic, wanted: str) -> list[Entry]:
    names = list(dict.fromkeys([name for entry in topic.entries for name in entry.names]))
    found = matches(wanted, names)
    if not found:
        everything = f"`help {topic.name} {EVERYTHING}` shows them all."
        raise Misuse(
            f'{topic.name} has no flag, key or die "{wanted}".', f"{suggestion(wanted, names)} {everything}".strip()
        )
    return [entry for entry in topic.entries if set(found) & set(entry.names)]


def _page(topic: Topic, entries: Sequence[Entry], brief: Sequence[Entry], program: str) -> list[Line]:
    lines = [*wrapped(topic.summary, tone="strong"), line()]
    lines.append(line("Example: ", "quiet") + line(program + topic.example))
    lines.append(line("Usage:   ", "quiet") + line(program + topic.usage))
    if topic.details:
        lines += [line(), *wrapped(topic.details)]
    for section in dict.fromkeys([entry.section for entry in entries]):
        own = [entry for entry in entries if entry.section == section]
        lines += [line(), line(section, "quiet"), *_rows([entry for entry in own if entry not in brief], "  ")]
        if named := [name.removesuffix("=") for entry in own if entry in brief for name in entry.names]:
            lines += wrapped(", ".join(_ranged(named)), "  " if all(entry in brief for entry in own) else "  Also: ")
    footer = topic.footer
    if brief and topic.name:
        ask = f"{program}help {topic.name}"
        footer = f"`{ask} NAME` explains any of these. `{ask} {EVERYTHING}` shows them all. {footer}"
    return [*lines, line(), *wrapped(footer, tone="quiet")] if footer else lines


def _rows(entries: Sequence[Entry], indent: str) -> list[Line]:
    column = len(indent) + max([len(entry.label) for entry in entries if len(entry.label) <= LABEL], default=4) + 2
    lines: list[Line] = []
    for entry in entries:
        label = indent + entry.label
        if len(entry.label) > LABEL:
            lines += wrapped(entry.label, indent, "strong")
            label = ""
        lines += wrapped(entry.text, label.ljust(column), lead_tone="strong")
    return lines


def _height(lines: Iterable[Line]) -> int:
    """An example is never broken, so that it can be pasted, and a terminal may fold it."""
    return sum([1 + max(len(plain(each)) - 1, 0) // WIDTH for each in lines])
