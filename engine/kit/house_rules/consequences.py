"""The house's `when` rules: by-hand commands that follow an event, within the same action."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from ....events.commands import Command, Condition, Note
from ....events.event_types import Event, Rolled
from ....events.refusal import Refusal
from ....projections.state import PARTY, Combatant, State
from ....projections.text import listed
from ... import limits
from ...commands.bind import bind
from ...commands.given_dice import BadDie
from ...commands.parse import parse
from ..dice import DieNeeded, Throw
from ..rules import Rules
from ..scene import Scene
from .expressions import Absent, Expression
from .rules import CommandTemplate, CompiledRule, HouseRules, faults_in, whole
from .variables import PEOPLE, Context

RULE_VERBS = ("damage", "heal", "condition", "set", "note", "leave")
STEPS_A_COMMAND = 5
"""Trying a rule is one step, and so is each event that it causes and each die that it rolls."""
IN_PLAIN_VIEW = ("", "name", "side", "weapon", "weapon.name", "shield", "shield.name", "item", "item.name")
"""What the players know of anyone whom they can see, by the names that a rule reads it by."""
FIXED_KEYS = ("name", "weapon", "shield")
"""A rule may not rename anyone or hand anything out: the names and ids of an action are settled before it is judged."""


class Consequences:
    """Follows a scene's events from `start` on. No rule follows from what it did itself, even by way of others."""

    def __init__(
        self, scene: Scene[Any], house: HouseRules, carry_out: Callable[[Scene[Any], Any], None], start: int
    ) -> None:
        self.scene, self.house, self.carry_out = scene, house, carry_out
        self._next = start
        self._causes: dict[int, tuple[str, ...]] = {}

    def follow(self) -> bool:
        """Follow the events that are new since the last call. Returns whether there were any."""
        events = self.scene.events
        new = self._next < len(events)
        while self._next < len(events):
            event, causes = events[self._next], self._causes.get(self._next, ())
            self._next += 1
            for rule in self.house.when.get(type(event), ()):
                if rule.name not in causes:
                    start, chain = len(events), (*causes, rule.name)
                    self._try(rule, event, chain)
                    self._causes |= dict.fromkeys(range(start, len(events)), chain)
                    dice = sum([len(each.faces) for each in events[start:] if type(each) is Rolled])
                    self._spend(1 + len(events) - start + dice, rule)
        return new

    def _try(self, rule: CompiledRule, event: Event, chain: Sequence[str]) -> None:
        scene, context = self.scene, self._context(event)
        lines: list[list[str]] = []
        with rule.tried(scene):
            if rule.holds(context):
                lines = [_words(line, context) for line in rule.lines]
        if not lines or not rule.is_on(scene):
            return
        if len(chain) > limits.RULE_DEPTH:
            cause = f"House rules set each other off more than {limits.RULE_DEPTH} deep: {', '.join(chain)}."
            raise Refusal(cause, f"`rule {rule.name}=off` breaks the chain.")
        scene.remark(f"house rule {rule.name}: {rule.says}" if rule.says else f"house rule {rule.name}")
        for line, words in zip(rule.lines, lines, strict=True):
            self._spend(STEPS_A_COMMAND, rule)
            try:
                command = _bound(scene.rules, scene.state, words)
            except Refusal as refusal:
                scene.warn(f"The house rule {rule.name} could not be applied. {refusal.cause}")
            else:
                if isinstance(command, (Note, Condition)) and _gives_away(command, line, context):
                    command = replace(command, secret=True)
                self._do(rule, command, scene.state.combatants.get(getattr(event, "who", "")))

    def _do(self, rule: CompiledRule, command: Command, who: Combatant | None) -> None:
        """What the game's rules refuse, such as healing the dead, is passed over: it is no fault of the action's."""
        scene = self.scene

        def renamed(throw: Throw) -> Throw:
            """The command's own die takes the rule's name."""
            if throw.name in scene.system.hit_dice:
                return throw
            return replace(throw, name=rule.name, who=who, personal=bool(who))

        own = scene.forced, scene.waived, scene.listener
        scene.forced, scene.waived, scene.listener, scene.renamed = False, (), None, renamed
        try:
            self.carry_out(scene, command)
        except (DieNeeded, BadDie):
            raise
        except Refusal as refusal:
            scene.remark(f"{rule.name} goes no further: {refusal.cause}")
        finally:
            scene.forced, scene.waived, scene.listener = own
            scene.renamed = None

    def _context(self, event: Event) -> Context:
        scene, command, who = self.scene, self.scene.command, getattr(event, "who", "")
        actor = command.actor or getattr(command, "by", "")
        targets = command.all_targets or ("",)
        target = who if who in targets else targets[0]
        return Context(scene.state, scene.tables, actor, target, event, scene.outcome or "")

    def _spend(self, steps: int, rule: CompiledRule) -> None:
        self.scene.house_steps += steps
        if self.scene.house_steps > limits.RULE_STEPS:
            cause = f"House rules may take {limits.RULE_STEPS:,} steps in one action, and {rule.name} goes past that."
            raise Refusal(cause, f"`rule {rule.name}=off` leaves it out.")


def _words(line: CommandTemplate, context: Context) -> list[str]:
    def value_of(blank: Expression) -> str:
        if (value := blank(context)) == "":
            raise Absent
        return value if isinstance(value, str) else str(whole(value))

    return line.filled(value_of)


def _gives_away(command: Note | Condition, line: CommandTemplate, context: Context) -> bool:
    """The players get a note or a condition as it is written, so one that might tell them a secret is kept back."""
    ids = {"actor": context.actor, "target": context.target, "who": getattr(context.event, "who", "")}
    ids |= {f"event.{field}": getattr(context.event, field, "") for field in PEOPLE} | {"event": ids["who"]}
    people = {path: who for path, id in ids.items() if (who := context.state.combatants.get(id))}
    masked = [who for who in people.values() if who.hidden or who.alias]
    reads_a_secret = not all(_is_known(name, people) for blank in line.blanks for name in blank.names)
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
    if not whose or what in IN_PLAIN_VIEW:
        return True
    return people[whose].in_party and not what.startswith("conditions")  # of which any may be secret


def _parsed(rules: Rules[Any], state: State, words: list[str]) -> Command:
    verb = words[0] if words else ""
    with suppress(Refusal):
        verb = rules.grammar.verb_named(verb).name
    if verb not in RULE_VERBS:
        raise Refusal(f'A rule cannot do "{verb}".', f"It may {listed(list(RULE_VERBS), 'or')}.")
    request = parse(words, rules.grammar, state)
    if request.dice or request.why or request.command.force:
        raise Refusal("A rule's command takes no faces, --why or --force.", "Leave them out.")
    return request.command


def _bound(rules: Rules[Any], state: State, words: list[str]) -> Command:
    command = rules.grammar.typed(bind(rules.grammar, state, _parsed(rules, state, words)))
    if fixed := [key for key in getattr(command, "keys", ()) if key.partition("=")[0] in FIXED_KEYS]:
        raise Refusal(f"A rule cannot set {fixed[0]}.", f"It may set any key but {listed(list(FIXED_KEYS), 'and')}.")
    return command


def check_commands(rules: Rules[Any]) -> None:
    """Refuse a `do` that could never be done, by binding it with stand-ins for whoever or whatever it reads."""
    stand_ins = {"1.1": Combatant("1.1", "Someone", PARTY), "2.1": Combatant("2.1", "Another", "foes")}
    state = State(stand_ins, tuple(stand_ins))

    def sample(blank: Expression) -> str:
        return "1" if blank.kind == "number" else "Someone"

    for rule in [rule for each in rules.house.when.values() for rule in each] if rules.house else ():
        with faults_in(rule.name, "do"):
            for line in rule.lines:
                # Of any other text, only the fight can say whether it is a word that the command takes.
                foreseen = all(blank.kind == "number" or blank.person for blank in line.blanks)
                try:
                    (_bound if foreseen else _parsed)(rules, state, line.filled(sample))
                except Refusal as refusal:
                    if refusal.field == "pool" and rules.system.other_keys:
                        continue  # anyone may bring a pool of their own
                    if refusal.field in ("target", "targets", "others", "by", "of", "half"):
                        raise Refusal(refusal.cause, "A rulebook knows nobody: say {who}, or a group.") from None
                    raise
