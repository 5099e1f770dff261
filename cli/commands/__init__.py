"""The commands that deal in files or terminals, one to a file. The rest are the engine's verbs."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING

from ...engine.commands.verbs import VERBS

if TYPE_CHECKING:
    import click

OWN_COMMANDS = {
    "new": ("Set up", "new"),
    "use": ("Set up", "use"),
    "demo": ("Set up", "demo"),
    "samples": ("Set up", "samples"),
    "simulate": ("Look", "simulate"),
    "export": ("Share", "export"),
    "import": ("Share", "import_"),
    "verify": ("Share", "verify"),
    "play": ("Play", "play"),
    "run": ("Play", "run"),
    "serve": ("Play", "serve"),
}
"""Commands that deal in files or terminals, each with its group and its module. The rest are the engine's verbs."""


GROUPS = ("Set up", "Fight", "By hand", "Look", "Correct", "Share", "Play")


COMMANDS = {name: group for name, (group, _) in OWN_COMMANDS.items()} | {
    name: verb.group for name, verb in VERBS.items()
}


def own_command_named(name: str) -> click.Command:
    return import_module(f".{OWN_COMMANDS[name][1]}", __name__).command
