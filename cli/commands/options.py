"""What the commands that are declared with click share."""

import os
from collections.abc import Callable
from typing import Any

import click

from ..help import JSON, help_text
from ..session import Session


class FilePath(click.Path):
    """It may begin with ~, which neither Windows' shells nor the prompt expand."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        return super().convert(os.path.expanduser(value), param, ctx)


force_option = click.option("--force", is_flag=True, help="Let -o overwrite a file that already exists.")


def _note_json(ctx: click.Context, _: click.Parameter, given: bool) -> None:
    if given and (session := ctx.find_object(Session)):
        session.as_json = True


class OwnCommand(click.Command):
    def get_help(self, ctx: click.Context) -> str:
        return help_text(ctx, self)


def own_command(name: str, example: str) -> Callable[[Callable[..., Any]], click.Command]:
    """A click command that is handed the session and takes --json. In its example, {book} is the fight's rulebook."""

    def declare(function: Callable[..., Any]) -> click.Command:
        json = click.option("--json", is_flag=True, expose_value=False, callback=_note_json, help=JSON.text)
        return click.command(name, OwnCommand, epilog=example)(json(click.pass_obj(function)))

    return declare
