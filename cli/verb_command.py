"""A verb of the engine's grammar, as a click command. The engine reads its words; click only carries them."""

import click

from ..engine.grammar.words import Verb
from .session import Session


class VerbCommand(click.Command):
    def __init__(self, verb: Verb) -> None:
        super().__init__(verb.name, help=verb.summary)
        self.verb = verb

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        own = args[: args.index("--")] if "--" in args else args
        if ("--help" in own or "-h" in own) and not ctx.resilient_parsing:
            click.echo(self.get_help(ctx))
            ctx.exit()
        ctx.args = [word for word in own if word != "--json"] + args[len(own) :]
        ctx.params["as_json"] = "--json" in own
        return ctx.args

    def invoke(self, ctx: click.Context) -> None:
        session: Session = ctx.obj
        session.as_json |= ctx.params["as_json"]
        session.play([self.verb.name, *ctx.args])

    def format_help(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        from .verb_help import write_help

        write_help(self.verb, formatter)
