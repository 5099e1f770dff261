"""`add --from FILE`."""

from collections.abc import Sequence
from typing import Any, cast

from msgspec.structs import replace

from ....events.commands import Add, Command
from ....events.refusal import Refusal
from ....projections.telling.layout import line
from ...commands.grammar import verb_named
from ...commands.parse import read_action
from ...commands.reading import read_flags
from ...fight import Fight
from ...kit.textfiles import File, Upload
from .actions import action_reply
from .reply import Reply, Terms


def add_roster(fight: Fight, words: Sequence[str], terms: Terms) -> Reply:
    file, dice, options = read_request(fight, words, terms)
    with fight.batch():
        before = fight.state
        action, warnings = fight.add_roster(file, dice, **options)
        return with_warnings(action_reply(fight, before, action), warnings)


def read_request(fight: Fight, words: Sequence[str], terms: Terms) -> tuple[File, dict[str, str], dict[str, Any]]:
    """The file that the words of `add --from` name, their dice, and the options of `Fight.add_roster`."""
    system = fight.rules.system
    verb = verb_named(system, "add")
    flags, others = read_flags(verb, words[1:])
    nameless = all("=" in word for word in others)
    values, dice = read_action(verb, others, system, fight.state, Add("") if nameless else None)
    file = flags.pop("roster")
    if file in terms.uploads:
        file = Upload(file, terms.uploads[file])
    elif not terms.files:
        raise Refusal("A roster cannot be read from here.", "Use add --from in the shell.")
    return file, {**dice, **terms.dice}, flags | values


def read_command(fight: Fight, words: Sequence[str], terms: Terms) -> tuple[Command, dict[str, str], list[str]]:
    """For a revision: the command that the words of `add --from` make, their dice, and warnings."""
    file, dice, options = read_request(fight, words, replace(terms, dice={}))
    options.pop("why", None)
    command, warnings = fight.read_roster(file, **options)
    return command, dice, warnings


def with_warnings(reply: Reply, warnings: list[str]) -> Reply:
    data = cast(dict[str, Any], reply.data) | {"warnings": warnings}
    return replace(reply, data=data, lines=reply.lines + [line(warning, "warning") for warning in warnings])
