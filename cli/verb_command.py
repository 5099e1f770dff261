"""A verb of the engine's grammar, as a click command. The engine reads its words; click only carries them."""

import click

from ..engine.commands.words import Verb
from .fast_path import shell_flags
from .session import Session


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

    def format_help(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        from .verb_help import write_help

        write_help(self.verb, formatter, ctx.obj and ctx.obj.game)
