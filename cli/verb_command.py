"""A verb of the engine's grammar, as a click command. The engine reads its words; click only carries them."""

from collections.abc import Iterable

import click

from ..engine.commands.columns import keys_of_row
from ..engine.commands.grammar import keys_of, verb_in
from ..engine.commands.words import Verb, Word
from ..engine.games.registry import all_systems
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

        write_help(self.verb, formatter, ctx.obj and ctx.obj.game)


def write_help(verb: Verb, formatter: click.HelpFormatter, game: str | None) -> None:
    """With a `game` that has the verb, the others are left out."""
    known = [(system, fitted) for system in all_systems() if (fitted := verb_in(system, verb.name))]
    games = [(system, fitted) for system, fitted in known if system.name == game] or known
    shared = [word for word in games[0][1].flags if all(word in fitted.flags for _, fitted in games)]
    formatter.write_usage("shieldlog", games[0][1].usage + " [FLAGS]")
    formatter.write_paragraph()
    with formatter.indentation():
        formatter.write_text(verb.summary)
    with formatter.section("Example"):
        formatter.write(f"  shieldlog {verb.example}\n")
    with formatter.section("Flags"):
        formatter.write_dl([*_flags(shared), ("--json", "Print one JSON object on one line.")])
    if verb.name in ("add", "set"):
        with formatter.section("Keys"):
            formatter.write_dl(
                [(f"{key.name}=", key.help) for key in keys_of(games[0][0], verb.name) if key not in games[0][0].keys]
            )
    for system, fitted in games:
        rows = _flags(word for word in fitted.flags if word not in shared)
        if verb.name in ("add", "set"):
            rows += [(f"{key.name}=", key.help) for key in system.keys]
        if verb.name == "define":
            rows += [
                (kind, ", ".join(keys_of_row(row)))
                for kind, (_, row) in system.rows.items()
                if kind in verb.args[0].choices
            ]
        if fitted.bare:
            rows.append(("bare numbers", ", then ".join(fitted.bare)))
        if fitted.dice:
            rows.append(
                ("named dice", ", ".join(f"{name}=" + f"d{sides}" * bool(sides) for name, sides in fitted.dice.items()))
            )
        if rows or len(known) < len(all_systems()):
            with formatter.section(f"In {system.wording.game}{' only' if len(known) == 1 else ''}"):
                formatter.write_dl(rows or [(verb.name, "takes no flags of its own")])


def _flags(words: Iterable[Word]) -> list[tuple[str, str]]:
    return [
        (
            f"{word.flag} {word.label}".strip(),
            word.help + (f" One of {', '.join(word.choices)}." if word.kind == "choice" else ""),
        )
        for word in words
    ]
