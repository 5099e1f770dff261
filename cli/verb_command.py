"""A verb of the engine's grammar, as a click command. The engine reads its words; click only carries them."""

import click
from click.shell_completion import CompletionItem

from ..engine.commands.declarations import Verb
from .completion import words_of_verb
from .help import help_text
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

    def get_help(self, ctx: click.Context) -> str:
        return help_text(ctx, self.verb)
