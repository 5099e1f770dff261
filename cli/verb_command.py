"""A verb of the engine's grammar, as a click command. The engine reads its words; click only carries them."""

import click
from click.shell_completion import CompletionItem

from ..engine.commands.declarations import Verb
from ..engine.commands.help import flag_rows, key_rows, other_rows
from ..engine.games.registry import all_systems
from .completion import words_of_verb
from .session import Session, shell_flags


class VerbCommand(click.Command):
    def __init__(self, verb: Verb) -> None:
        super().__init__(verb.name, help=verb.summary)
        self.verb = verb

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        ctx.args, ctx.params["as_json"], wants_help = shell_flags(args)
        if wants_help and not ctx.resilient_parsing:
            click.echo(self.get_help(ctx))
            ctx.exit()
        return ctx.args

    def invoke(self, ctx: click.Context) -> None:
        session: Session = ctx.obj
        session.as_json |= ctx.params["as_json"]
        session.play([self.verb.name, *ctx.args])

    def shell_complete(self, ctx: click.Context, incomplete: str) -> list[CompletionItem]:
        return words_of_verb(ctx, [self.verb.name, *ctx.args], incomplete)

    def format_help(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:

        write_help(self.verb, formatter, ctx.obj and ctx.obj.game)


def write_help(verb: Verb, formatter: click.HelpFormatter, game: str | None) -> None:
    """With a `game` that has the verb, the others are left out."""
    known = [(system, fitted) for system in all_systems() if (fitted := system.grammar.verbs.get(verb.name))]
    games = [(system, fitted) for system, fitted in known if system.name == game] or known
    shared = [word for word in games[0][1].flags if all(word in fitted.flags for _, fitted in games)]
    formatter.write_usage("shieldlog", games[0][1].usage + " [FLAGS]")
    formatter.write_paragraph()
    with formatter.indentation():
        formatter.write_text(verb.summary)
    with formatter.section("Example"):
        formatter.write(f"  shieldlog {verb.example}\n")
    with formatter.section("Flags"):
        formatter.write_dl([*flag_rows(shared), ("--json", "Print one JSON object on one line.")])
    if games[0][1].keys:
        with formatter.section("Keys"):
            formatter.write_dl(key_rows(key for key in games[0][1].keys if key not in games[0][0].keys))
    for system, fitted in games:
        rows = flag_rows(word for word in fitted.flags if word not in shared)
        rows += key_rows(key for key in fitted.keys if key in system.keys) + other_rows(system.grammar, fitted)
        if rows or len(known) < len(all_systems()):
            with formatter.section(f"In {system.wording.game}{' only' if len(known) == 1 else ''}"):
                formatter.write_dl(rows or [(verb.name, "takes no flags of its own")])
