"""The verbs and keys of one game: the core's, fitted with what the game declares."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from ...events.commands import Command, Next, Note, Round, Rule
from ...events.refusal import Refusal
from ...projections.wording import listed
from ..games.registry import all_systems
from ..kit.spells import SHARED_DEEDS
from ..kit.system import System
from .names import exact, matches
from .reading import find_verb, flag_of
from .verbs import FORCE, MOD, NAME_KEY, OUTCOME, RULE, SHARED_KEYS, VERBS, WHY
from .words import Key, Verb

_verbs: dict[tuple[str, ...], Verb | None] = {}


def keys_of(system: System[Any], verb: str) -> tuple[Key, ...]:
    return (*system.keys, *SHARED_KEYS, *([NAME_KEY] if verb == "set" else []))


def joining_dice(system: System[Any]) -> dict[str, int]:
    """The game's own, and one for each pool that may be given as dice."""
    return system.join_dice | {f"{key.name}-roll": 0 for key in system.keys if key.pool}


def verb_in(system: System[Any], name: str) -> Verb | None:
    """A verb with this game's flags and dice, or nothing if the game has no such action."""
    key = (system.name, name, *system.turn_dice)  # a house's rules bring dice of their own
    if key not in _verbs:
        declared = system.verbs.get(name) or VERBS.get(name)
        _verbs[key] = declared and _fitted(system, declared)
    return _verbs[key]


def verbs_of(system: System[Any]) -> dict[str, Verb]:
    return {name: verb for name in VERBS | system.verbs if (verb := verb_in(system, name))}


def _fitted(system: System[Any], verb: Verb) -> Verb | None:
    if not verb.command:
        return verb
    if verb.name == "define" and not system.rows:
        return None
    flags = list(verb.flags)
    dice = dict(verb.dice)
    if deed := system.deeds.get(verb.command) or SHARED_DEEDS.get(verb.command):
        flags += [*deed.flags, *([MOD, replace(OUTCOME, choices=deed.outcomes), RULE] if deed.outcomes else [])]
        dice |= deed.dice
        verb = replace(verb, bare=deed.bare, reaction_die=deed.reaction_die)
    elif verb.group == "Fight" and verb.command not in (Next, Round):
        return None
    dice |= system.hit_dice if verb.name in ("damage", "cast") else system.join_dice if verb.name == "encounter" else {}
    dice |= joining_dice(system) if verb.name in ("add", "set") else {}
    dice |= {} if verb.command in (Note, Rule) else system.turn_dice
    flags = [replace(word, choices=tuple(system.wording.pools)) if word.field == "pool" else word for word in flags]
    return replace(verb, flags=(*flags, FORCE, WHY), dice=dice)


def verb_words(system: System[Any]) -> dict[str, Verb]:
    """A game's verbs, by their names and their aliases."""
    return {word: verb for verb in system.verbs.values() for word in (verb.name, *verb.aliases)}


def game_verbs() -> dict[str, Verb]:
    """The words that some game has and the core has not. This loads every game."""
    return {word: verb for system in all_systems() for word, verb in verb_words(system).items() if word not in VERBS}


def verb_named(system: System[Any], text: str) -> Verb:
    name = text
    if text not in VERBS and text not in system.verbs:
        own = verb_words(system)
        others = {} if matches(text, VERBS | own) else game_verbs()
        if system.absence and not matches(text, VERBS):
            raise system.absence
        name = find_verb(text, VERBS | own | ({text: others[text]} if text in others else {}))
        name = own[name].name if name in own else others[name].name if name in others else name
    if verb := verb_in(system, name):
        return verb
    if system.absence:
        raise system.absence
    games = listed([other.wording.game for other in all_systems() if verb_in(other, name)])
    raise Refusal(
        f"{name} is an action of {games}, and this is a {system.wording.game} fight.",
        "Record it with `note` or `condition`.",
    )


def verb_of(system: System[Any], command: Command) -> Verb:
    name = system.verb_name(command)
    return verb_in(system, name) or verb_named(system, name)


def foreign_flag(system: System[Any], verb: Verb, flag: str) -> Refusal | None:
    """The refusal of a flag, or a command's field, that belongs to another game."""
    owners = {
        other.wording.game: word.flag
        for other in all_systems()
        if other.name != system.name and (theirs := verb_in(other, verb.name))
        for word in theirs.flags
        if word.field == flag or word is flag_of(theirs, flag)
    }
    return _foreign(system, owners, f"{min(owners.values())} is a flag", verb.name) if owners else None


def foreign_key(system: System[Any], key: str) -> Refusal | None:
    others = [other for other in all_systems() if other.name != system.name]
    owners = [other.wording.game for other in others if exact(key, [known.name for known in other.keys])]
    return _foreign(system, owners, f"{key} is a key", "add") if owners else None


def _foreign(system: System[Any], owners: Iterable[str], what: str, verb: str) -> Refusal:
    ours, theirs = system.wording.game, listed(sorted(owners))
    return Refusal(f"{what} of {theirs}, and this is a {ours} fight.", f"`{verb} --help` lists those of {ours}.")
