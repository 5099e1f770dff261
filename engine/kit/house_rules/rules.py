"""A book's added rules: those `on` a sum, and those that follow `when` an event happens."""

import re
from collections.abc import Callable, Generator
from contextlib import contextmanager
from math import floor
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ....events.event_types import Event, Term
from ....events.refusal import Refusal
from ....events.rulebook import HouseRule, Rulebook
from ... import limits
from ...commands.name_matching import exact, suggestion
from ...commands.quoting import split
from ..scene import Scene
from ..system import System
from .expressions import Absent, Expression
from .variables import EVENTS, Context, Readings, outcomes_of, readings_of

SUMS = {
    "attack": "the chance or the roll to hit",
    "defence": "what an attack must beat, and a defender's roll",
    "damage": "what a blow deals, before armour",
}
"""Every game has these. In each, `actor` is the attacker, and `target` whoever defends."""
NAME = r"[^\W\d_][^\W_]*(?:-[^\W_]+)*"
BLANK = "\ufffc"
"""Holds the place of an {expression} while a line is split into words."""


class CommandTemplate(Struct, frozen=True):
    """A command of `do`. Each BLANK in its words is filled by the next of `blanks`."""

    words: list[str]
    blanks: list[Expression]

    def filled(self, value_of: Callable[[Expression], str]) -> list[str]:
        values = map(value_of, self.blanks)
        return [re.sub(BLANK, lambda _: next(values), word) for word in self.words]


class CompiledRule(Struct, frozen=True):
    name: str
    says: str
    test: Expression | None
    add: Expression | None
    lines: list[CommandTemplate]

    @contextmanager
    def tried(self, scene: Scene[Any]) -> Generator[None]:
        """A rule that reads what is absent does not apply, and nor does one that divides by nothing."""
        try:
            yield
        except Absent:
            pass
        except (ArithmeticError, ValueError):
            if self.is_on(scene):
                scene.warn(f"The house rule {self.name} divides by zero or overflows here, so it is left out.")

    def holds(self, context: Context) -> bool:
        return bool(not self.test or self.test(context))

    def is_on(self, scene: Scene[Any]) -> bool:
        """This puts its ruling on the record, so it is asked last: only where the choice could matter."""
        return scene.ruling(self.name) == "on"


def whole(value: float) -> int:
    return max(-limits.NUMBER, min(limits.NUMBER, floor(value)))


class HouseRules:
    def __init__(self, book: Rulebook, system: System[Any]) -> None:
        self.on: dict[str, list[CompiledRule]] = {name: [] for name in SUMS | system.sums}
        self.when: dict[type[Event], list[CompiledRule]] = {}
        self._system = system
        self._readings: dict[type[Event] | None, Readings] = {}
        if len(book.rules) > limits.HOUSE_RULES:
            raise Refusal(f"rules: A rulebook adds at most {limits.HOUSE_RULES} rules.", "Leave some out.")
        for name, rule in book.rules.items():
            with faults_in(name):
                if name not in book.rulings or len(name) > limits.NAME or not re.fullmatch(NAME, name):
                    raise Refusal("That cannot name a rule.", "Use letters, digits and hyphens, as in worn-shields.")
                _require_one_kind(rule)
            self._add(name, rule)
        self.system = self._fitted(system)

    def terms(self, scene: Scene[Any], total: str, actor: str, target: str) -> list[Term]:
        context, terms = Context(scene.state, scene.tables, actor, target), list[Term]()
        scene.house_steps += len(self.on[total])
        for rule in self.on[total]:
            with rule.tried(scene):
                if rule.add and rule.holds(context):
                    size = whole(rule.add(context))
                    if rule.is_on(scene):
                        terms.append((rule.name, size))
        return terms

    def _fitted(self, system: System[Any]) -> System[Any]:
        """A `when` rule may roll and wound in any action, and may follow from any die."""
        dice = {rule.name: 0 for rules in self.when.values() for rule in rules}
        if not dice:
            return system
        turn_dice = system.turn_dice | system.hit_dice | dice
        return replace(system, turn_dice=turn_dice, idle_dice=())

    def _add(self, name: str, rule: HouseRule) -> None:
        with faults_in(name, "on" if rule.on else "when"):
            _require_no_outcome(self._system, rule.when)
            event = None if rule.on else EVENTS[_one_of(rule.when, list(EVENTS), "event")]
            rules = self.when.setdefault(event, []) if event else self.on[_one_of(rule.on, list(self.on), "sum")]
        if event not in self._readings:
            self._readings[event] = readings_of(self._system, event)
        readings = self._readings[event]
        with faults_in(name, "if"):
            test = Expression(rule.if_, readings) if rule.if_ else None
        with faults_in(name, "add"):
            if dice := re.search(r"(?<![\w.'])\d*d\d+\b", rule.add):
                mend = f'A `when` rule can: when = "wounded", do = "damage {{who}} {dice[0]}".'
                raise Refusal(f"An expression rolls no dice, such as {dice[0]}.", mend)
            add = Expression(rule.add, readings, "number") if rule.add else None
        with faults_in(name, "do"):
            rules.append(CompiledRule(name, rule.says, test, add, [_line(text, readings) for text in rule.do]))


@contextmanager
def faults_in(rule: str, key: str = "") -> Generator[None]:
    try:
        yield
    except Refusal as refusal:
        where = f"rules.{rule}.{key}" if key else f"rules.{rule}"
        raise Refusal(f"{where}: {refusal.cause}", refusal.mend) from None


def _require_one_kind(rule: HouseRule) -> None:
    given = [key for key in ("on", "add", "when", "do") if getattr(rule, key)]
    if given not in (["on", "add"], ["when", "do"]):
        cause = f"It has {' and '.join(given)}." if given else "It does nothing."
        raise Refusal(cause, "A rule has either on and add, or when and do.")
    if len(rule.do) > limits.RULE_COMMANDS:
        raise Refusal(f"A rule does at most {limits.RULE_COMMANDS} commands.", "Leave some out.")
    if any(len(text) > limits.EXPRESSION for text in (rule.says, *rule.do)):
        raise Refusal(f"says, and each command of do, has at most {limits.EXPRESSION} characters.", "Shorten it.")


def _require_no_outcome(system: System[Any], text: str) -> None:
    if not exact(text, EVENTS) and (outcome := exact(text, outcomes_of(system))):
        mend = f"""Write when = "attacked", with if = "outcome == '{outcome}'"."""
        raise Refusal(f'"{text}" is an outcome, not an event.', mend)


def _one_of(text: str, names: list[str], what: str) -> str:
    if name := exact(text, names):
        return name
    raise Refusal(f'There is no {what} "{text}".', f"{suggestion(text, names)} `rules BOOK` lists them.")


def _line(text: str, readings: Readings) -> CommandTemplate:
    """The words are split before they are filled, so that no name can become a flag or a second word."""
    braces = re.compile(r"\{([^{}]*)\}")
    blanks = [Expression(inner, readings) for inner in braces.findall(text)]
    line = braces.sub(BLANK, text)
    words = split(line)
    if "{" in line or "}" in line or "".join(words).count(BLANK) != len(blanks):
        raise Refusal(f'The braces in "{text}" do not each hold a word.', "Write it like damage {who} 1d4.")
    if any(blank.kind not in ("number", "text") for blank in blanks):
        raise Refusal(f'Each {{...}} in "{text}" must be a number or a text.', "Write it like damage {who} 1d4.")
    return CommandTemplate(words, blanks)
