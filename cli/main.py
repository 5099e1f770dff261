"""The `shieldlog` command. Each subcommand is built or imported only when it is named."""

from collections.abc import Sequence
from contextlib import closing

import click
from click.shell_completion import CompletionItem

from ..engine.commands.grammar import find_verb
from ..engine.commands.help import EVERYTHING
from ..engine.commands.name_matching import matches
from ..engine.commands.parse_arguments import file_too_late
from ..engine.commands.verbs import VERBS
from ..engine.games.registry import all_grammars
from ..engine.version import VERSION
from ..events.refusal import Misuse, Refusal
from .commands import COMMANDS, GROUPS, OWN_COMMANDS, own_command_named
from .completion import words_of_verb
from .help import JSON, help_for, help_text
from .session import Session
from .terminal import show_lines
from .verb_command import VerbCommand


def command_named(text: str, session: Session | None = None) -> click.Command:
    """A command of the shell or of the fight's game; or, for its help, a verb of any game."""
    if text == "help":
        return show_help
    verbs = {} if text in COMMANDS or not session else session.game_verbs()
    if not matches(text, COMMANDS | verbs):
        if session and session.has_fight() and session.fight.rules.system.absence:
            raise session.fight.rules.system.absence
        in_a_game = bool(verbs)
        verbs = {word: verb for grammar in all_grammars() for word, verb in grammar.verb_words.items()}
        if session and in_a_game and text not in verbs:
            raise session.fight.rules.grammar.no_such_command(text, OWN_COMMANDS)
    name = find_verb(text, COMMANDS | verbs)
    if name in OWN_COMMANDS:
        return own_command_named(name)
    return VerbCommand((verbs | VERBS)[name])


@click.command("help", add_help_option=False, context_settings={"ignore_unknown_options": True})
@click.argument("words", nargs=-1)
@click.pass_obj
def show_help(session: Session, words: tuple[str, ...]) -> None:
    if not words or words[0] in (EVERYTHING, "help", "--help", "-h"):
        show_lines(help_for(session, None, [EVERYTHING] if EVERYTHING in words else []))
        return
    command = command_named(words[0], session)
    show_lines(help_for(session, command.verb if isinstance(command, VerbCommand) else command, words[1:]))


def run_line(session: Session, words: Sequence[str]) -> None:
    """One command of a script or of the prompt."""
    command = command_named(words[0], session)
    as_json = session.as_json
    try:
        with command.make_context(command.name, list(words[1:]), obj=session) as context:
            command.invoke(context)
    except click.exceptions.Exit:
        pass
    except click.UsageError as error:
        raise Misuse(error.format_message(), f"`{command.name} --help` shows how.") from None
    finally:
        session.as_json = as_json


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        try:
            with closing(Session(ctx.params.get("file"))) as session:
                return command_named(cmd_name, ctx.obj or session)
        except Refusal:
            if ctx.resilient_parsing:
                return None
            raise

    def shell_complete(self, ctx: click.Context, incomplete: str) -> list[CompletionItem]:
        if incomplete.startswith("-"):
            return super().shell_complete(ctx, incomplete)
        own = [name for name in OWN_COMMANDS if name.startswith(incomplete.casefold())]
        found = [CompletionItem(name, help=command_named(name).get_short_help_str(200)) for name in own]
        found = words_of_verb(ctx, [], incomplete) + found
        return sorted(found, key=lambda item: GROUPS.index(COMMANDS.get(item.value, "Fight")))

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except click.NoSuchOption as error:
            if error.option_name not in ("-f", "--file"):
                raise
            raise file_too_late(ctx.invoked_subcommand or "") from None

    def get_help(self, ctx: click.Context) -> str:
        return help_text(ctx, None)


@click.group(cls=Commands, add_help_option=False, context_settings={"help_option_names": ["-h", "--help"]})
@click.option("-f", "--file", metavar="FILE", type=click.Path(), is_eager=True, help="The fight to use.")
@click.option("--json", "as_json", is_flag=True, help=JSON.text)
@click.help_option("-h", "--help", is_eager=False)  # after -f, which says what game it is about
@click.version_option(VERSION, prog_name="shieldlog")
@click.pass_context
def shieldlog(ctx: click.Context, file: str | None, as_json: bool) -> None:
    ctx.obj = session = Session(file, as_json)
    ctx.call_on_close(session.close)


def main(words: list[str]) -> None:
    shieldlog(words, prog_name="shieldlog")
