"""Binding: names, and an omitted actor, become ids, and every other word takes the rulebook's spelling."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, cast

from msgspec.structs import replace

from ...events.commands import (
    Act,
    Add,
    AddMany,
    AnyCommand,
    Cast,
    Command,
    Condition,
    Damage,
    Define,
    Heal,
    Next,
    Ready,
    Round,
    Set,
)
from ...events.refusal import Misuse, Refusal
from ...projections.state import Combatant, State
from .. import limits
from .abilities import bind_with, with_ability
from .declarations import Verb, Word, fields_for
from .grammar import Grammar
from .lookup import find_combatant, find_item, find_several, group_named, ids_by_name, named_alone
from .name_matching import exact, find, fit_name, matches, normalised, shortlist
from .newcomers import in_series
from .notation import amount, modifier, modifiers, number
from .quoting import check_words
from .rulings import read_ruling
from .sheet_keys import bind_keys
from .table_columns import LIKE, find_column


def bind(grammar: Grammar, state: State, command: Command, *, afresh: bool = True) -> AnyCommand:
    """Binding a bound command again changes nothing, so an amendment binds only its new words."""
    if isinstance(command, AddMany):
        if not command.members:
            raise Misuse("There is nobody to add.", "Give at least one member.")
        if len(command.members) > limits.COMBATANTS:
            raise Refusal(f"An encounter holds at most {limits.COMBATANTS} combatants.", "Add fewer.")
        return replace(
            command, members=tuple(cast(Add, bind(grammar, state, member, afresh=afresh)) for member in command.members)
        )
    verb = grammar.verb_of(command)
    command = grammar.typed(command)
    _require_own_flags(grammar, verb, command)
    actor_left_out = getattr(command, "who", None) == ""
    if actor_left_out:
        if not state.turn:
            raise Refusal(
                f"It is nobody's turn, so {verb.name} must say who acts.",
                f"Put their name first, as in {verb.usage.replace('[WHO]', 'WHO')}, or start the turns with `next`.",
            )
        command = replace(command, who=state.turn)
    for word in sorted((*verb.args, *verb.flags), key=lambda word: word.kind in ("item", "ability")):
        if word.kind != "switch" and (values := word.values_in(command)):
            if word.kind == "mod" and afresh:
                values = [each for text in values for each in modifiers(str(text))]
            bound = [each for value in values for each in _blamed(grammar, state, command, word, value)]
            if word.takes_groups and len(set(bound)) < len(bound):
                hits = word.field == "targets" and isinstance(command, (Act, Cast, Damage, Heal))
                bound = _each_hit(state, values, bound) if hits else list(dict.fromkeys(bound))
            elif word.kind == "ability":  # Of two slots for one ability, the later stands.
                bound = list({str(each).partition(":")[0]: each for each in bound}.values())
            value = tuple(bound) if word.many else bound[0]
            command = replace(command, **fields_for(type(command), {word.field: value}))
    needs_targets = any(arg.takes_groups and not arg.optional for arg in verb.args)
    if needs_targets and not command.all_targets:
        raise Misuse(f"{verb.name} needs WHO.", f"Usage: {verb.usage}.", field="targets")
    if actor_left_out and verb.args[-1].kind == "who" and (target := command.sole_target):
        _require_foe(verb, state.combatants[state.turn], state.combatants[target])
    return grammar.stored(_particulars(grammar, state, command, afresh))


def _each_hit(state: State, texts: Sequence[str], found: Sequence[int | str]) -> list[int | str]:
    """One who is named twice is hit, or healed, twice. A group that they are in adds nothing."""
    named = Counter[int | str](who for text in texts for who in named_alone(text, state))
    targets: list[int | str] = []
    hit = Counter[int | str]()
    for who in found:
        hit[who] += 1
        if hit[who] <= max(1, named[who]):
            targets.append(who)
    if len(targets) > limits.COMBATANTS:
        raise Refusal(f"An action has at most {limits.COMBATANTS} targets.", "Name fewer.", field="targets")
    return targets


def _require_own_flags(grammar: Grammar, verb: Verb, command: Command) -> None:
    declared = fields_for(type(command), {word.field: () for word in verb.words})
    for field in command.__struct_fields__:
        value = getattr(command, field)
        if field not in declared and field not in ("keys", "again", "ability") and (value or type(value) is int):
            raise grammar.foreign_flag(verb, field) or Refusal(f"{verb.name} takes no {field}.", "Leave it out.")


def _require_foe(verb: Verb, actor: Combatant, target: Combatant) -> None:
    if actor is target:
        raise Refusal(f"It is {actor.name}'s own turn.", f"Name the target: {verb.name} TARGET.")
    if actor.side == target.side:
        raise Refusal(
            f"It is {actor.name}'s turn, and {target.name} is on the same side.",
            f"Name the attacker: {verb.name} WHO {target.name}.",
        )


def _blamed(grammar: Grammar, state: State, command: Command, word: Word, value: Any) -> Sequence[int | str]:
    try:
        if word.takes_groups:
            return find_several(str(value), state, command)
        return [_bound(grammar, state, command, word, value)]
    except Refusal as refusal:
        raise refusal.about(word.field, str(value)) from None


def _bound(grammar: Grammar, state: State, command: Command, word: Word, value: Any) -> int | str:
    text = str(value)
    match word.kind:
        case "number":
            return number(text, word.flag or word.label, word.least, word.most)
        case "who":
            if not matches(text, ids_by_name(state)) and (group := group_named(text, state)):
                names = shortlist([who.name for who in group if not who.gone] or [who.name for who in group])
                raise Refusal(f'"{text}" is a group, and only one can be meant here.', f"Name {names}.")
            return text if text in state.combatants else find_combatant(text, ids_by_name(state))
        case "stat":
            who, _, stat = text.rpartition(".")
            if not who:
                raise Misuse(f"{word.flag} takes {word.label}.", f"Add one of {', '.join(word.choices)} after a dot.")
            who = who if who in state.combatants else find_combatant(who, ids_by_name(state))
            return f"{who}.{find(stat, word.choices, 'statistic')}"
        case "item":
            return exact(text, word.choices) or find_item(
                state, state.combatants[getattr(command, word.owner)], text, to_ready=isinstance(command, Ready)
            )
        case "ability":
            return bind_with(grammar, state, command, text)
        case "choice":
            if word.field != "pool":
                return find(text, word.choices, word.field.replace("_", " "))
            short = {short: pool for pool, short in grammar.wording.pools.items()}
            pools = dict.fromkeys([*word.choices, *state.pool_names()])
            return short.get(exact(text, short) or "") or find(text, pools, "pool")
        case "amount":
            return str(amount(text, plain_die=grammar.plain_die))
        case "mod":
            reason, size = modifier(text)
            return f"{size:+} {reason}"
        case "ruling":
            return read_ruling(grammar.book, text)
        case _:
            check_words([text])
            return word.read(text) if word.read else text


def _particulars(grammar: Grammar, state: State, command: Command, afresh: bool) -> Command:
    if isinstance(command, Add):
        command = replace(command, name=fit_name(command.name), keys=bind_keys(grammar, state, command.keys, "add"))
        return in_series(state, command) if afresh else command
    if isinstance(command, Set):
        keys = bind_keys(grammar, state, command.keys, "set")
        if command.others and any(key.startswith("name=") for key in keys):
            raise Refusal("Several cannot have one name.", "Rename each alone.", field="name")
        return replace(command, keys=keys)
    if isinstance(command, Act):
        return with_ability(grammar, state, command)
    if isinstance(command, Cast):
        return with_ability(grammar, state, command)
    if isinstance(command, Define):
        return _definition(grammar, state, command)
    if isinstance(command, Condition):
        held = dict.fromkeys(name for who in command.targets for name in state.combatants[who].conditions)
        name = exact(command.name, held) or command.name
        if not command.end and (data := exact(name, grammar.library("conditions"))):
            return replace(command, name=data)
        known = held if command.end or name in held else dict.fromkeys([*grammar.conditions, *grammar.book.conditions])
        return replace(
            command, name=find(name, known, "condition") if matches(name, known) else fit_name(name).casefold()
        )
    if isinstance(command, Next) and afresh and not command.target and not command.same_round and not state.waiting():
        if not state.turns_kept:
            raise Refusal("There is nobody to take a turn.", "`add NAME` brings someone in.")
        return Round(force=command.force, using=command.using)
    return command


def _definition(grammar: Grammar, state: State, command: Define) -> Define:
    if command.kind not in grammar.rows:
        cause = f"{grammar.wording.game} has no {command.kind} list."
        raise Refusal(cause, f"`define` takes {' or '.join(grammar.rows)}.", field="kind")
    _, row = grammar.rows[command.kind]
    name = fit_name(command.name).casefold()
    if any(mark in name for mark in ":,") or normalised(name) in ("none", "unarmed"):
        raise Refusal(
            f'"{name}" cannot name a {command.kind}.', "Choose a name other than none or unarmed, with no : or , in it."
        )
    check_words(command.keys)
    rows = grammar.rows_of(state, command.kind)
    known = exact(name, rows) or name
    if ("+" in known) != ("+" in name) and "-" in known + name:
        raise Refusal(f'"{name}" cannot be told from "{known}", since signs do not count.', "Choose another name.")
    pairs = [
        (find_column(row, text, command.kind), value) for text, _, value in (key.partition("=") for key in command.keys)
    ]
    if [column for column, _ in pairs].count(LIKE) > 1:
        raise Refusal(f"{LIKE} is given twice.", "Give it once.")
    keys = [f"{column}={find(value, rows, command.kind) if column == LIKE else value}" for column, value in pairs]
    return replace(command, name=known, keys=tuple(keys))
