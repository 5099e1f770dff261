"""The commands among an ability's effects: which there may be, how they are read, and what they might give away."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ....events.commands import Act, Command, Condition, Damage, Heal, Note
from ....events.refusal import Refusal
from ....projections.state import PARTY, Combatant, State
from ....projections.text import listed
from ...commands.bind import bind
from ...commands.lookup import find_combatant, find_several, ids_by_name
from ...commands.name_matching import exact, suggestion
from ...commands.parse import parse
from ..conditions import check_repeated_save
from ..rules import Rules
from .compiled import Compiled, Step, faults_in
from .templates import Template
from .variables import PEOPLE, Context

VERBS = ("damage", "heal", "condition", "set", "note", "leave", "act")
FIXED_KEYS = ("name", "weapon", "shield")
"""A rule may not rename anyone or hand anything out: the names and ids of an action are settled before it is judged."""
IN_PLAIN_VIEW = ("", "name", "side", "weapon", "weapon.name", "shield", "shield.name", "item", "item.name")
"""What the players know of anyone whom they can see, by the names that a rule reads it by."""
MOST_PARSED = 200


class OwnEffect(Struct, frozen=True):
    """One of `System.effects`, such as `drop Glug weapon`."""

    verb: str
    who: str
    what: str


def effect_of(rules: Rules[Any], state: State, line: Template, words: tuple[str, ...]) -> Command | OwnEffect:
    """The line, with its blanks filled as these words, bound. It is parsed once for any one set of words."""
    if (known := line.bound.get(words)) and _is_for_the_one_named(known, words, state):
        return known
    if words and (verb := exact(words[0], rules.system.all_effects)):
        if len(words) < 3:
            raise Refusal(f"{verb} needs two more words.", "Write it like drop {target} weapon, or push {target} 5.")
        return OwnEffect(verb, find_combatant(words[1], ids_by_name(state)), " ".join(words[2:]))
    if words not in line.parsed:
        if len(line.parsed) > MOST_PARSED:
            line.parsed, line.bound = {}, {}
        line.parsed[words] = _parsed(rules, state, words)
    command = line.parsed[words]
    if isinstance(command, Act):
        return _another_ability(rules, state, command)
    command = rules.grammar.typed(bind(rules.grammar, state, command))
    if fixed := [key for key in getattr(command, "keys", ()) if key.partition("=")[0] in FIXED_KEYS]:
        raise Refusal(f"A rule cannot set {fixed[0]}.", f"It may set any key but {listed(list(FIXED_KEYS), 'and')}.")
    if isinstance(command, (Damage, Heal)):
        line.bound[words] = command
    return command


def _is_for_the_one_named(command: Damage | Heal, words: tuple[str, ...], state: State) -> bool:
    """Then it would be bound just so again, which `odds` would otherwise spend a fifth of its time on."""
    who = state.combatants.get(command.sole_target)
    return who is not None and who.name == words[1] and words[2][:1].isdigit() and "--by" not in words


def _parsed(rules: Rules[Any], state: State, words: tuple[str, ...]) -> Command:
    verb = words[0] if words else ""
    with suppress(Refusal):
        verb = rules.grammar.verb_named(verb).name
    if verb not in VERBS:
        raise Refusal(f'A rule cannot do "{verb}".', f"It may {listed([*VERBS, *rules.system.all_effects], 'or')}.")
    request = parse(words, rules.grammar, state)
    if request.dice or request.why or request.command.force or request.command.using:
        raise Refusal("A rule's command takes no dice results, --with, --why or --force.", "Leave them out.")
    return request.command


def _another_ability(rules: Rules[Any], state: State, command: Act) -> Act:
    """Whoever uses it need not have it."""
    book = rules.book.rules | rules.book.abilities
    names = [name for name, ability in book.items() if ability.is_action] + list(rules.grammar.library("abilities"))
    if not (name := exact(command.text, names)):
        raise Refusal(f'There is no ability "{command.text}" to use.', suggestion(command.text, names))
    targets = tuple([id for text in command.targets for id in find_several(text, state, command)])
    return replace(command, who=find_combatant(command.who, ids_by_name(state)), targets=targets, ability=name)


def check_commands(rules: Rules[Any], ability: Compiled) -> None:
    """Refuse an effect that could never be done, by binding it with stand-ins for whoever or whatever it reads."""
    stand_ins = {"1.1": Combatant("1.1", "Someone", PARTY), "2.1": Combatant("2.1", "Another", "foes")}
    state = State(stand_ins, tuple(stand_ins))
    for key, line in [each for part in ability.parts for each in lines_of(part.step)]:
        with faults_in(f"{ability.section}.{ability.name}.{key}"):
            # Of any other text, only the fight can say whether it is a word that the command takes.
            words, foreseen = line.sample_words(), all(blank.kind == "number" or blank.person for blank in line.blanks)
            try:
                if foreseen or exact(words[0], rules.system.all_effects):
                    effect = effect_of(rules, state, line, words)
                    if isinstance(effect, Condition) and effect.until_save:
                        check_repeated_save(rules.system, effect.until_save)
                else:
                    _parsed(rules, state, words)
            except Refusal as refusal:
                if refusal.field in ("target", "targets", "others", "by", "of", "half"):
                    raise Refusal(refusal.cause, "A rulebook knows nobody: say {who}, or a group.") from None
                if refusal.field != "pool" and not _sets_a_pool(words, refusal):  # anyone may bring their own
                    raise


def _sets_a_pool(words: tuple[str, ...], refusal: Refusal) -> bool:
    return words[:1] == ("set",) and refusal.cause.startswith("There is no key") and "Did you" not in refusal.mend


def lines_of(step: Step) -> Iterator[tuple[str, Template]]:
    """Each command, with the key that it stands under."""
    own = [(key, effects) for key, (effects, share) in reversed(step.outcomes.items()) if not share]
    seen: set[int] = set()
    for key, effects in [
        ("do", step.do),
        *sorted(own, key=lambda each: each[0].startswith("critical-")),
        ("then", step.then),
    ]:
        for effect in effects:
            if id(effect) not in seen:
                seen.add(id(effect))
                yield from lines_of(effect) if isinstance(effect, Step) else [(key, effect)]


def gives_away(command: Note | Condition, line: Template, context: Context) -> bool:
    """The players get a note or a condition as it is written, so one that might tell them a secret is kept back."""
    ids = {"actor": context.actor, "target": context.target, "who": context.who}
    ids |= {"owner": context.owner, "source": context.source, "event": ids["who"]}
    ids |= {f"event.{field}": getattr(context.event, field, "") for field in PEOPLE}
    people = {path: who for path, id in ids.items() if (who := context.state.combatants.get(id))}
    masked = [who for who in people.values() if who.hidden or who.alias]
    reads_a_secret = not all(_is_known(name, people) for name in line.names)
    if isinstance(command, Note):
        return getattr(context.event, "secret", False) or bool(masked) or reads_a_secret
    if command.end or not line.blanks:
        return False
    # The party is told what befalls it, whatever the number came from.
    on_foes = not any(context.state.combatants[who].in_party for who in command.targets)
    has_a_number = command.level is not None or any(map(str.isdigit, command.name))
    return (reads_a_secret and on_foes and has_a_number) or any(who.name.casefold() in command.name for who in masked)


def _is_known(name: str, people: Mapping[str, Combatant]) -> bool:
    """Whether the players may read this name. An event's own fields count as those of whom it befell."""
    whose = max([path for path in people if f"{name}.".startswith(f"{path}.")], key=len, default="")
    what = name.removeprefix(whose).removeprefix(".")
    if not whose:
        return name in ("round", "outcome", "slot", "choice") or name.startswith("event.")
    # Any condition may be secret.
    return what in IN_PLAIN_VIEW or (people[whose].in_party and not what.startswith("conditions"))
