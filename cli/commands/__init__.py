"""The commands that deal in files or terminals, one to a file. The rest are the engine's verbs."""

from ...engine.commands.verbs import VERBS

OWN_COMMANDS = {
    "new": ("Set up", "new"),
    "use": ("Set up", "use"),
    "demo": ("Set up", "demo"),
    "samples": ("Set up", "samples"),
    "simulate": ("Look", "simulate"),
    "export": ("Share", "export"),
    "import": ("Share", "import_"),
    "verify": ("Share", "verify"),
    "play": ("Drive", "play"),
    "run": ("Drive", "run"),
    "serve": ("Drive", "serve"),
}
"""Commands that deal in files or terminals, each with its group and its module. The rest are the engine's verbs."""


GROUPS = ("Set up", "Fight", "By hand", "Look", "Correct", "Share", "Drive")


COMMANDS = {name: group for name, (group, _) in OWN_COMMANDS.items()} | {
    name: verb.group for name, verb in VERBS.items()
}
