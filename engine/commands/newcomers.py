"""Whom an `add` brings in: their ids, their numbers in a series, and the keys that they inherit."""

from collections.abc import Sequence

from msgspec.structs import replace

from ...events.commands import Add, AddMany, Command
from ...projections.state import State
from .grammar import Grammar
from .name_matching import exact, normalised
from .sheet_keys import bind_keys

MONSTER = "monster"
"""The key that names a row of the bestiary."""


def members_of(command: Command) -> tuple[Add, ...]:
    return command.members if isinstance(command, AddMany) else (command,) if isinstance(command, Add) else ()


def newcomer_ids(command: Command, number: int) -> list[str]:
    return [f"{number}.{index + 1}" for index in range(sum(member.count or 1 for member in members_of(command)))]


def newcomers(grammar: Grammar, state: State, command: Command, number: int) -> dict[str, Add]:
    """One `Add` with all its keys for each combatant that a command brings in, by the id that it will have."""
    singles: list[Add] = []
    for member in members_of(command):
        keys = whole_keys(grammar, state, member, from_book=member is command)
        first = _next_number(state, member.name) if member.again else 1
        names = [f"{member.name}{first + index}" for index in range(member.count or 0)] or [member.name]
        singles += [Add(name, keys) for name in names]
    return dict(zip(newcomer_ids(command, number), singles, strict=True))


def whole_keys(grammar: Grammar, state: State, member: Add, *, from_book: bool) -> tuple[str, ...]:
    """Its own keys, over its series' secrets, over the keys that the series began with, over the rulebook's monster.

    One who has the name of a row of the bestiary is that monster, unless they have a class.
    """
    keys = member.keys
    if member.again and member.count and (first := series_named(state, member.name)):
        keys = laid_over(grammar, _secrets_of(state, first.name), keys)
        keys = laid_over(grammar, first.keys, keys)
    if from_book and (monster := exact(member.name, grammar.book.monsters)):
        keys = laid_over(grammar, bind_keys(grammar, state, grammar.book.monsters[monster], "add"), keys)
    says_what = any(key.partition("=")[0] in (MONSTER, "class") for key in keys)
    if not says_what and (row := exact(member.name, grammar.bestiary())):
        keys += (f"{MONSTER}={row}",)
    return keys


def _secrets_of(state: State, stem: str) -> list[str]:
    """As keys, what is kept from the players of all of a series, but for any of them who have been shown since."""
    members = [who for who in state.combatants.values() if _number_in(who.name, stem) is not None]
    members = [who for who in members if not who.gone] or members
    hidden = [who.hidden for who in members if who.hidden or "hidden" not in who.given_up]
    aliases = [who.alias for who in members if who.alias or "alias" not in who.given_up]
    keys = ["hidden=yes"] if hidden and all(hidden) else []
    if aliases and all(aliases):
        keys.append(f"alias={aliases[0]}")
    return keys


def series_named(state: State, name: str) -> Add | None:
    """The `add --count` that began a series in this encounter."""
    return next((first for first in state.series if normalised(first.name) == normalised(name)), None)


def in_series(state: State, member: Add) -> Add:
    """Marked as a later wave if it is one, and then spelled as the first was."""
    first = series_named(state, member.name) if member.count else None
    return replace(member, name=first.name if first else member.name, again=bool(first))


def as_it_is(grammar: Grammar, member: Add) -> Add | AddMany:
    """A command that takes nothing from a monster of the same name in the rulebook."""
    return AddMany((member,), force=member.force) if exact(member.name, grammar.book.monsters) else member


def _next_number(state: State, stem: str) -> int:
    names = [*state.former_names, *[who.name for who in state.combatants.values()]]
    return 1 + max([_number_in(name, stem) or 0 for name in names], default=0)


def _number_in(name: str, stem: str) -> int | None:
    ending = normalised(name).removeprefix(normalised(stem))
    return int(ending) if normalised(name).startswith(normalised(stem)) and ending.isdecimal() else None


def laid_over(grammar: Grammar, under: Sequence[str], over: Sequence[str]) -> tuple[str, ...]:
    """Bound keys, with those of `over` in the place of their namesakes and of any that describe the same item."""
    given = {key.partition("=")[0] for key in over}
    given |= {key.name for key in grammar.keys if key.describes in given}
    return (*[key for key in under if key.partition("=")[0] not in given], *over)
