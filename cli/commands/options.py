"""What the commands that are declared with click share."""

import os
from collections.abc import Callable
from typing import Any

import click

from ..session import Session


class FilePath(click.Path):
    """It may begin with ~, which neither Windows' shells nor the prompt expand."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        return super().convert(os.path.expanduser(value), param, ctx)


force_option = click.option("--force", is_flag=True, help="Let -o replace a file that is there.")


def _note_json(ctx: click.Context, _: click.Parameter, given: bool) -> None:
    if given and (session := ctx.find_object(Session)):
        session.as_json = True


def own_command(name: str, example: str) -> Callable[[Callable[..., Any]], click.Command]:
    """A click command that is handed the session, takes --json, and shows an example in its help."""

    def declare(function: Callable[..., Any]) -> click.Command:
        json = click.option(
            "--json", is_flag=True, expose_value=False, callback=_note_json, help="Print one JSON object on one line."
        )
        return click.command(name, epilog=f"\b\nExample:\n  shieldlog {example}")(json(click.pass_obj(function)))

    return declare
