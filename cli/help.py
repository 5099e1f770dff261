"""Help in the shell and at the prompt: which game it is about, and the topics of the shell's own commands."""

from collections.abc import Sequence
from contextlib import closing, suppress

import click
from msgspec.structs import replace

from ..engine.commands.declarations import Verb
from ..engine.commands.grammar import Grammar
from ..engine.commands.help import Entry, Topic, command_entry, help_lines, overview, shared_verb, verb_topic
from ..engine.commands.short_forms import HINT
from ..engine.games.registry import all_grammars, book_files, rules_of
from ..events.refusal import Refusal
from ..projections.styled_text import Line, plain
from ..projections.text import listed, printable
from .commands import GROUPS, OWN_COMMANDS, own_command_named
from .session import Session

JSON = Entry("Flags", ("--json",), "--json", "Print the result as one line of JSON, for programs.", common=False)
FIRST_BOOK = "5e"
"""For examples, where no fight says which game is meant."""
SHELL_FLAGS = "Before the command, -f FILE picks another fight. There are also --json and --version."
PROMPT_KEYS = "Tab completes a word, Up recalls a line, Ctrl-C cancels, and Ctrl-D or quit leaves."


def help_text(ctx: click.Context, command: click.Command | Verb | None) -> str:
    """For --help, which may come before there is a session."""
    with closing(Session(ctx.params.get("file") if command is None else None)) as unopened:
        return "\n".join([printable(plain(each)) for each in help_for(ctx.obj or unopened, command)])


def help_for(session: Session, command: click.Command | Verb | None, words: Sequence[str] = ()) -> list[Line]:
    """For the fight's game, unless the first word names a rulebook. Any other is a flag, a key or `all`."""
    if words and words[0] in book_files():
        from ..engine.files.rulebooks import load_book

        grammar, words = rules_of(load_book(words[0])).grammar, words[1:]
    else:
        grammar = _grammar_of(session)
    program = "" if session.at_prompt else "shieldlog "
    if command is None:
        topic = _overview(grammar, program)
    elif isinstance(command, click.Command):
        topic = own_topic(command, _book_of(grammar))
    else:
        topic = verb_topic(grammar, grammar.verb_named(command.name)) if grammar else _shared_topic(command, program)
    if command:
        topic = replace(topic, entries=[*topic.entries, JSON])
    return help_lines(topic, " ".join(words), program)


def _grammar_of(session: Session) -> Grammar | None:
    with suppress(Refusal):
        return session.fight.rules.grammar
    return None


def _book_of(grammar: Grammar | None) -> str:
    """A built-in one, of that game."""
    if not grammar or grammar.book.name in book_files():
        return grammar.book.name if grammar else FIRST_BOOK
    from ..engine.files.rulebooks import built_in_books

    return next((book.name for book in built_in_books(grammar.book.system)), FIRST_BOOK)


def own_topic(command: click.Command, book: str = FIRST_BOOK) -> Topic:
    """Its docstring is the summary and then the details, and its epilog the example."""
    summary, _, details = [" ".join(part.split()) for part in (command.help or "").partition("\n\n")]
    context, usage, entries = click.Context(command), [command.name or ""], list[Entry]()
    for param in command.params:
        if not isinstance(param, click.Option):
            usage += param.get_usage_pieces(context) if param.metavar != "" else []
        elif param.name != "json":
            label = ", ".join(param.opts) + ("" if param.is_flag else f" {param.metavar}")
            text = f"{param.help} Can be repeated." if param.multiple else param.help or ""
            entries.append(Entry("Flags", tuple(param.opts), label, text))
    if entries:
        usage.append("[FLAGS]")
    return Topic(usage[0], summary, (command.epilog or "").format(book=book), " ".join(usage), details, entries)


def _shared_topic(verb: Verb, program: str) -> Topic:
    """Outside a fight: what the games share; or, of a command that only some have, the first one's."""
    grammars = all_grammars()
    having = [grammar for grammar in grammars if verb.name in grammar.verbs]
    own = f"ask again in a fight, or name a rulebook: `{program}help {verb.name} BOOK`."
    if len(having) == len(grammars):
        topic = verb_topic(Grammar(chief_keys=("side",)), shared_verb(verb, grammars))
        return replace(topic, footer=f"This is what all games share. For one game's own, {own}")
    games = [grammar.wording.game for grammar in having]
    footer = f"This is {games[0]}'s. For that of {listed(games[1:], 'or')}, {own}"
    topic = verb_topic(having[0], having[0].verbs[verb.name])
    return replace(topic, footer=footer if games[1:] else f"Only {games[0]} has this command.")


def _overview(grammar: Grammar | None, program: str) -> Topic:
    hint = SHELL_FLAGS if program else f"{HINT} {PROMPT_KEYS}"
    if grammar:
        topic = overview(grammar, hint, program)
    else:
        topic = overview(Grammar(), f"In a fight, help shows that game's own commands. {hint}", program)
        topic = replace(topic, example="demo")
    names = [name for name in OWN_COMMANDS if program or name != "play"]
    own = [command_entry(name, OWN_COMMANDS[name][0], own_topic(own_command_named(name)).summary) for name in names]
    entries = sorted([*own, *topic.entries], key=lambda entry: GROUPS.index(entry.section))
    return replace(topic, entries=entries)
