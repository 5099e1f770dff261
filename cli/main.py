"""The `shieldlog` command. Each subcommand is built or imported only when it is named."""

from collections.abc import Sequence
from contextlib import closing
from importlib import import_module

import click
from click.shell_completion import CompletionItem

from ..engine.commands.grammar import find_verb
from ..engine.commands.name_matching import matches
from ..engine.commands.parse_arguments import file_too_late
from ..engine.commands.verbs import VERBS
from ..engine.games.registry import all_grammars, all_systems
from ..engine.version import VERSION
from ..events.refusal import Misuse, Refusal
from .commands import COMMANDS, GROUPS, OWN_COMMANDS
from .completion import words_of_verb
from .session import Session
from .verb_command import VerbCommand


def command_named(text: str, session: Session | None = None) -> click.Command:
    """A command of the shell or of the fight's game; or, for its help, a verb of any game."""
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
        return import_module(f".commands.{OWN_COMMANDS[name][1]}", __package__).command
    return VerbCommand((verbs | VERBS)[name])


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

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for group in GROUPS:
            names = [name for name, its_group in COMMANDS.items() if its_group == group]
            with formatter.section(group):
                formatter.write_dl([(name.ljust(9), command_named(name).get_short_help_str(200)) for name in names])
        for system in all_systems():
            if own := [(name.ljust(9), verb.summary) for name, verb in system.verbs.items() if name not in VERBS]:
                with formatter.section(f"In {system.wording.game}"):
                    formatter.write_dl(own)


@click.group(
    cls=Commands,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
    epilog="New here? Try `shieldlog demo`. `shieldlog COMMAND --help` gives an example of each command.",
)
@click.option(
    "-f",
    "--file",
    metavar="FILE",
    type=click.Path(),
    help="The fight file. Default: $SHIELDLOG_FIGHT, or the last made or chosen here.",
)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object on one line.")
@click.version_option(VERSION, prog_name="shieldlog")
@click.pass_context
def shieldlog(ctx: click.Context, file: str | None, as_json: bool) -> None:
    """A combat log for tabletop games in which shields matter: undo mistakes, replay rulings, export transcripts."""
    ctx.obj = session = Session(file, as_json)
    ctx.call_on_close(session.close)


def main(words: list[str]) -> None:
    shieldlog([*words[1:2], "--help"] if words[:1] == ["help"] else words, prog_name="shieldlog")
