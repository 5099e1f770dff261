"""Finding the ability that `act`, `cast`, `--with` or a sheet names."""

import re
from collections.abc import Collection, Iterable, Iterator
from typing import TypeVar

from msgspec.structs import replace

from ...events.ability import Ability, Section, plain_name
from ...events.commands import Act, Cast, Command
from ...events.refusal import Misuse, Refusal
from ...projections.state import Combatant, State
from ...projections.text import listed
from .grammar import Grammar
from .lookup import find_combatant, ids_by_name, stands_for_someone
from .name_matching import NEAR_MISS, exact, find, fit_name, matches, nearest, suggestion
from .notation import NONE, number

C = TypeVar("C", Act, Cast)

SLOT_LEVELS = 10
MOST_WORDS = 8


def held_by(who: Combatant) -> Iterator[tuple[Section, str]]:
    """Where a rulebook would keep each name on their sheet, and each of their conditions."""
    for name in dict.fromkeys(who.abilities):
        yield "abilities", name
    for name in who.conditions:
        yield "conditions", name


def abilities_of(grammar: Grammar, state: State, who: Combatant) -> list[tuple[str, Ability]]:
    """The book's rules, and what their sheet and their conditions name. A spell and its condition share a name."""
    held = [(name, each) for section, name in held_by(who) if (each := grammar.ability(state, section, name, who))]
    return [*grammar.book.rules.items(), *held]


def actions_of(grammar: Grammar, state: State, who: Combatant) -> dict[str, Ability]:
    """Those that they can `act` or `cast`."""
    found = grammar.book.rules | {name: grammar.ability(state, "abilities", name, who) for name in who.abilities}
    return {name: ability for name, ability in found.items() if ability and ability.is_action}


def is_a_spell(who: Combatant, name: str, ability: Ability) -> bool:
    return name in who.listed("spell") or "spell" in ability.traits


def with_ability(grammar: Grammar, state: State, command: C) -> C:
    """With the ability that its words name, if any. A flag that only `cast` has spells the effect out by hand.

    One that comes with the ability NONE is not looked up.
    """
    verb, shared = grammar.verb_of(command), {word.field for word in grammar.verbs["act"].flags}
    given, who = [word for word in verb.flags if word.values_in(command)], state.combatants[command.who]
    field, text = ("spell", command.spell) if isinstance(command, Cast) else ("text", command.text)
    is_looked_up = command.ability != NONE and all(word.field in shared for word in given)
    if is_looked_up and (name := _meant(grammar, state, who, text, field)):
        return replace(command, ability=name, **{field: name})
    if idle := [word.flag for word in given if word.field in verb.ability_flags]:
        mend = (
            f"Write {text} WHO TARGET." if text in grammar.verbs else suggestion(text, actions_of(grammar, state, who))
        )
        raise Misuse(f'{idle[0]} goes with an ability, and "{text}" is none.', mend or "Leave it out.", field=field)
    return replace(command, ability="")


def _meant(grammar: Grammar, state: State, who: Combatant, text: str, field: str) -> str | None:
    """A beginning will do for one of their own. One that is only kept on their sheet is just words."""
    own = list(actions_of(grammar, state, who))
    if field != "spell":
        own += grammar.common_abilities
    held = [name for _, name in held_by(who) if grammar.ability(state, "abilities", name, who)]
    known = [*own, *grammar.book.abilities, *held]
    if field == "spell" and not exact(text, known):
        known += library_names(grammar)
    if exact(text, known) or exact(text, who.abilities):
        return exact(text, known)
    words = re.sub(r" (at|on)( the)? ", " ", text).split()
    for end in range(1, min(len(words), MOST_WORDS)):
        name = exact(" ".join(words[:end]), known)
        if name and (stands_for_someone(words[end], state) or nearest(words[end], ids_by_name(state), 0.75)):
            raise Misuse(f"A target of {name} goes with --at.", f"Write {name} --at {words[end]}.", field=field)
        if name and words[end].isdigit():
            raise Misuse(f"A die of {name} goes by its name.", f"Write it like heal={words[end]}.", field=field)
    return find(text, own, "ability") if matches(text, own) else _unless_near(text, known, field)


def library_names(grammar: Grammar) -> list[str]:
    """But for those that are actions of their own."""
    actions = [verb.name for verb in grammar.verbs.values() if verb.group == "Fight"]
    return [name for name in grammar.library("abilities") if name not in actions]


def _unless_near(text: str, names: Iterable[str], field: str) -> None:
    """Words that name no ability stand as they are, unless they may be a slip for one."""
    if near := nearest(text, names, NEAR_MISS):
        raise Refusal(
            f'There is no ability "{text}".',
            f"Did you mean {listed(near, 'or')}? If not, word it otherwise.",
            field=field,
        )


def sheet_name(grammar: Grammar, text: str, key: str) -> str:
    """A value of the key `ability` or `spell`. One that nothing defines is only kept on the sheet."""
    if text.casefold() == NONE:
        return NONE
    known = list(grammar.book.abilities)
    if not exact(text, known):
        known += library_names(grammar)
    return exact(text, known) or _unless_near(text, known, key) or "-".join(fit_name(text).casefold().split())


def read_with(text: str) -> tuple[str, str, int | None]:
    """Who, the ability and any slot, from [WHO.]NAME[:SLOT]."""
    who, _, rest = text.rpartition(".")
    name, colon, slot = rest.partition(":")
    return who, name, number(slot, f"The slot of {name}", 1, SLOT_LEVELS) if colon else None


def written_with(who: str, name: str, slot: int | None) -> str:
    return (f"{who}.{name}" if who else name) + (f":{slot}" if slot else "")


def optional_abilities(grammar: Grammar, state: State, everyone: Iterable[Combatant]) -> dict[str, list[str]]:
    """The ids of those who have each."""
    owners: dict[str, list[str]] = {}
    for who in everyone:
        for name in dict.fromkeys([name for name, each in abilities_of(grammar, state, who) if each.optional]):
            owners.setdefault(name, []).append(who.id)
    return owners


def bind_with(grammar: Grammar, state: State, command: Command, text: str) -> str:
    """With its owner's id. A rule may stay without one, and is then for whomever its moment concerns."""
    whose, name, slot = read_with(text)
    whose = whose and find_combatant(whose, ids_by_name(state))
    everyone = [state.combatants[whose]] if whose else [who for who in state.combatants.values() if not who.gone]
    owners = optional_abilities(grammar, state, everyone)
    if not matches(name, owners):
        raise _not_optional(grammar, state, name, everyone[0].name if whose else "", owners)
    name = find(name, owners, "optional ability")
    if not whose and name not in grammar.book.rules:
        involved = [id for id in owners[name] if id in (command.actor, *command.all_targets)]
        whose, *others = _in_a_place_to(grammar, state, command, name, owners[name]) or involved or owners[name]
        if others:
            names = [state.combatants[id].name for id in (whose, *others)]
            raise Refusal(f"{name} could be {listed(names, 'or')}'s.", f"Say whose, as in --with {names[0]}.{name}.")
    return written_with(whose, name, slot)


def _in_a_place_to(grammar: Grammar, state: State, command: Command, name: str, owners: list[str]) -> list[str]:
    """Those of its owners whose moment it could be: the actor, a target, or for what guards an ally, a bystander."""
    everyone, targets = state.combatants, command.all_targets
    ability = next(
        each for own, each in abilities_of(grammar, state, everyone[owners[0]]) if own == name and each.optional
    )
    if "owner.side" in ability.if_:
        sides = {everyone[id].side for id in targets}
        return [id for id in owners if id not in (command.actor, *targets) and everyone[id].side in sides]
    is_actors = any(exact(each, grammar.actors_sums) for each in ability.sums)
    return [id for id in owners if (id == command.actor if is_actors else id in targets and bool(ability.on))]


def _not_optional(grammar: Grammar, state: State, text: str, owner: str, optional: Collection[str]) -> Refusal:
    stored = {plain_name(name): each for (section, name), each in state.abilities.items() if section != "conditions"}
    known = stored | grammar.book.rules | grammar.book.abilities
    if not (name := exact(text, known)):
        return Refusal(f'There is no optional ability "{text}".', suggestion(text, optional))
    if not known[name].optional:
        mend = f"`act WHO {name}` uses it." if known[name].is_action else "It applies by itself: leave it out."
        return Refusal(f"{name} is not optional.", mend)
    cause = f"{owner} lacks {name}." if owner else f"Nobody in the fight has {name}."
    return Refusal(cause, f"`set {owner or 'WHO'} ability={name}` gives it.")
