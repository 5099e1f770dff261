"""An ability made ready to use. Every word of it that can be checked without a fight is checked here."""

import re
from collections.abc import Generator, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from msgspec import Struct

from ....events.ability import Ability, Section
from ....events.event_types import Event
from ....events.refusal import Refusal
from ....projections.text import listed
from ... import limits
from ...commands.name_matching import exact, suggestion
from ...commands.notation import amount, number
from ..rules import Rules
from ..scene import Addition
from ..system import RollRule, System
from .costs import check_uses, prices
from .expressions import Expression, whole
from .templates import Template
from .variables import EVENTS, Context, Readings, outcomes_of, readings_of

NAME = r"[^\W\d_][^\W_]*(?:-[^\W_]+)*"
SHARES = HALF, DOUBLE = "half", "double"
"""In place of an outcome's effects: those of the outcome that lands in full, with their damage changed."""
DICE_OR_TYPED = r"[+-]?(\{|\d*d[\d{]|\d+[+-]\d*d\d|\d+ [a-z-]+$)"
"""How an `add` begins, if it is not an expression."""
STEP_KEYS = ("says", "if_", "at", "do", "roll", "outcomes", "then")
PART_KEYS = (*STEP_KEYS, "on", "add", "when")

Effects = list["Template | Step"]


class Step(Struct, frozen=True):
    """What is done if the `test` holds: `do`, then any roll and its outcome's effects, each with a share of damage;
    and `then`, whatever the outcome."""

    says: str
    test: Expression | None
    at: Expression | None
    do: Effects
    roll: tuple[str, Template] | None
    outcomes: dict[str, tuple[Effects, str]]
    then: Effects
    names: frozenset[str]
    """All that it reads."""

    def holds(self, context: Context) -> bool:
        return not self.test or self.test.holds(context)


class Part(Struct, frozen=True):
    """An ability itself, or one of its `also`. It waits for its `sums` or its `event`, or else is an action."""

    step: Step
    sums: list[str]
    event: type[Event] | None
    add: Expression | Template | None

    @property
    def says_whose(self) -> bool:
        """Whether its `if` says whose sums and events it is for, in place of its owner's own."""
        return bool(self.step.test and {"owner", "owner.side"} & self.step.test.names)

    def addition(self, name: str, context: Context) -> Addition:
        if not self.add:
            return Addition(name)
        if isinstance(self.add, Expression):
            return Addition(name, whole(self.add(context)))
        return read_addition(name, self.add.text(context))


class Compiled(Struct, frozen=True):
    section: Section
    name: str
    written: Ability
    parts: list[Part]
    cost: Template
    uses: Template
    shots: Template
    targets: Template

    @property
    def title(self) -> str:
        return f"house rule {self.name}" if self.section == "rules" else self.name

    @property
    def grows(self) -> bool:
        """Whether a higher slot makes a difference."""
        return any("slot" in part.step.names or (part.add and "slot" in part.add.names) for part in self.parts)


def compiled(rules: Rules[Any], section: Section, name: str, ability: Ability) -> Compiled:
    where, readings = f"{section}.{name}", readings_of(rules)
    with faults_in(where):
        if len(name) > limits.NAME or not re.fullmatch(NAME, name):
            raise Refusal("That cannot name a rule.", "Use letters, digits and hyphens, as in worn-shields.")
        if ability.is_action and (ability.optional or (section == "conditions" and (ability.do or ability.roll))):
            raise Refusal("Nothing sets it off.", "Say what it waits for, with on or when.")
        if section == "rules" and ability.is_action and (ability.do or ability.roll) and not ability.cost:
            raise Refusal("It has no when.", 'Give it one; or a cost, if only "free", to make it an action for anyone.')
        if ability.uses and ability.recharge:
            raise Refusal("It has uses and recharge.", "Give one.")
        if len(ability.also) > limits.RULE_COMMANDS:
            raise Refusal(f"It has at most {limits.RULE_COMMANDS} sections under also.", "Leave some out.")
    parts = [_part(rules, ability, where, may_be_idle=section != "rules" or bool(ability.also))]
    for other in ability.also:
        with faults_in(f"{where}.also"):
            _require_only(other, PART_KEYS)
            if other.is_action:
                raise Refusal("Nothing sets it off.", "Say what it waits for, with on or when.")
        parts.append(_part(rules, other, f"{where}.also"))
    with faults_in(f"{where}.cost"):
        cost = Template(ability.cost, readings)
        prices(rules.system, cost.sample())
    with faults_in(f"{where}.recharge" if ability.recharge else f"{where}.uses"):
        uses = Template(ability.uses.rpartition("/")[0] if ability.uses else "1", readings)
        check_uses(ability, uses.sample())
    shots, targets = (_count(getattr(ability, key), key, readings, where) for key in ("shots", "targets"))
    return Compiled(section, name, ability, parts, cost, uses, shots, targets)


def _count(text: str, key: str, readings: Readings, where: str) -> Template:
    with faults_in(f"{where}.{key}"):
        count = Template(text or "1", readings, "number")
        number(count.sample(), f"The number of {key}", 1)
    return count


@contextmanager
def faults_in(where: str) -> Generator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"{where}: {refusal.cause}", refusal.mend) from None


def _part(rules: Rules[Any], ability: Ability, where: str, *, may_be_idle: bool = False) -> Part:
    """One that is idle has only what it `says`, which is left to the GM."""
    system, acts = rules.system, ability.do or ability.roll or ability.outcomes
    with faults_in(where):
        adds_to_nothing = ability.add and not ability.on
        waits_for_nothing = ability.on and not (ability.add or acts or ability.says)
        if (ability.on and ability.when) or adds_to_nothing or waits_for_nothing:
            given = [key for key in ("on", "add", "when", "do") if getattr(ability, key)]
            raise Refusal(f"It has {' and '.join(given)}.", "It takes either on and add, or when.")
        if not (acts or ability.on or (may_be_idle and (ability.says or ability.also or ability.cost or ability.uses))):
            raise Refusal("It does nothing.", "Give it on and add, or do, or a roll.")
    with faults_in(f"{where}.on"):
        sums = [_one_of(text, list(system.all_sums), "sum") for text in ability.sums]
    with faults_in(f"{where}.when"):
        event = _event(system, ability.when) if ability.when else None
    step = _step(rules, ability, where, event, 0)
    with faults_in(f"{where}.add"):
        return Part(step, sums, event, _add(rules, ability.add.strip(), sums) if ability.add else None)


def _event(system: System[Any], text: str) -> type[Event]:
    if not exact(text, EVENTS) and (outcome := exact(text, outcomes_of(system))):
        has_critical = f"critical-{outcome}" in outcomes_of(system)
        test = f"outcome in ('{outcome}', 'critical-{outcome}')" if has_critical else f"outcome == '{outcome}'"
        mend = f'Write when = "attacked", with if = "{test}".'
        raise Refusal(f'"{text}" is an outcome, not an event.', mend)
    return EVENTS[_one_of(text, list(EVENTS), "event")]


def _one_of(text: str, names: list[str], what: str) -> str:
    if name := exact(text, names):
        return name
    raise Refusal(f'There is no {what} "{text}".', f"{suggestion(text, names)} `rules BOOK vocabulary` lists them.")


def _add(rules: Rules[Any], text: str, sums: Sequence[str]) -> Expression | Template:
    system, readings = rules.system, readings_of(rules)
    hooks = [hook for each in system.all_sums.values() for hook in each.hooks]
    if not exact(text, [*hooks, "advantage", "disadvantage"]) and not re.match(DICE_OR_TYPED, text):
        return Expression(text, readings, "number")
    template = Template(text.casefold(), readings)
    addition = read_addition("", template.sample())
    for name in sums:
        total, word = system.all_sums[name], addition.hook or addition.type
        types = (*system.bonus_types, *(system.damage_types if name == "damage" else ()))
        if addition.hook not in ("", *total.hooks) or addition.type not in ("", *types):
            mend = suggestion(word, total.hooks if addition.hook else types) or "Give a number or dice."
            raise Refusal(f'In {system.wording.game}, {name} takes no "{word}".', mend)
    return template


def read_addition(name: str, text: str) -> Addition:
    """A hook such as advantage; or a number or dice, and any type."""
    size, _, word = re.sub(r" *([+-]) *(?=[0-9d])", r"\1", text).partition(" ")
    if size.isalpha():
        return Addition(name, hook=size)
    if re.fullmatch(r"[+-]?[0-9]+", size):
        return Addition(name, whole(int(size)), type=word)
    dice = amount(f"0{size}" if size.startswith("-") else size)
    return Addition(name, dice.plus, dice.alone, word)


def _step(rules: Rules[Any], ability: Ability, where: str, event: type[Event] | None, depth: int) -> Step:
    readings = readings_of(rules, event)

    def effects(written: Sequence[str | Ability], key: str) -> Iterator[Template | Step]:
        with faults_in(where):
            if len(written) > limits.RULE_COMMANDS or depth > limits.ABILITY_DEPTH:
                raise Refusal(f"A rule does at most {limits.RULE_COMMANDS} commands.", "Leave some out.")
        for effect in written:
            with faults_in(f"{where}.{key}"):
                if isinstance(effect, str):
                    yield Template(effect, readings)
                    continue
                _require_only(effect, STEP_KEYS)
            yield _step(rules, effect, f"{where}.{key}", event, depth + 1)

    with faults_in(f"{where}.says"):
        if len(ability.says) > limits.SAYS:
            raise Refusal(f"It has at most {limits.SAYS:,} characters.", "Shorten it.")
    with faults_in(f"{where}.if"):
        test = Expression(ability.if_, readings) if ability.if_ else None
    with faults_in(f"{where}.at"):
        at = Expression(ability.at.strip("{}"), readings) if ability.at else None
        if at and not at.person:
            raise Refusal(f'"{ability.at}" is nobody.', "Give owner, actor, target or who.")
    kind, words = ability.roll or ("", "")
    with faults_in(f"{where}.{kind}" if kind else where):
        rule, template = _roll_rule(rules.system, ability), Template(words, readings)
        if kind == "chance" and re.fullmatch(r"0?\.[0-9]+", words):
            raise Refusal(f"{words} is no percentage.", "Write 25 for one time in four.")
        if kind == "chance" and not template.blanks:
            template = Template(f"{{{words.strip().removesuffix('%')}}}", readings, "number")
        if rule:
            rule.read(template.sample())
    do, then = list(effects(ability.do, "do")), list(effects(ability.then, "then"))
    shares = {outcome: each[0] for outcome, each in ability.outcomes if each in ((HALF,), (DOUBLE,))}
    given = {outcome: list(effects(each, outcome)) for outcome, each in ability.outcomes if outcome not in shares}
    with faults_in(where):
        outcomes = _by_outcome(rule, kind, given, {key: str(share) for key, share in shares.items()}) if rule else {}
    read = [test, at, template, *do, *then, *[effect for each in given.values() for effect in each]]
    names = frozenset(name for each in read if each for name in each.names)
    return Step(ability.says, test, at, do, (kind, template) if rule else None, outcomes, then, names)


def _require_only(ability: Ability, keys: Sequence[str]) -> None:
    if stray := [key for key in ability.__struct_fields__ if key not in keys and getattr(ability, key)]:
        raise Refusal(f"{stray[0]} has no meaning here.", "Give it to the ability itself.")


def _roll_rule(system: System[Any], ability: Ability) -> RollRule | None:
    outcomes = [outcome for outcome, _ in ability.outcomes]
    if not ability.roll:
        if outcomes or ability.then:
            raise Refusal(
                f"It has {[*outcomes, 'then'][0]}, and no roll.", f"Add {listed(list(system.roll_rules), 'or')}."
            )
        return None
    kind = ability.roll[0]
    rule = system.roll_rules[_one_of(kind, list(system.roll_rules), "roll")]
    if not (outcomes or ability.then) or not {*outcomes} <= {*rule.outcomes}:
        stray = [outcome for outcome in outcomes if outcome not in rule.outcomes]
        cause = f"{stray[0]} is no outcome of this roll." if stray else "Nothing follows from the roll."
        raise Refusal(cause, f"Put its effects under {listed(list(rule.outcomes), 'or')}.")
    return rule


def _by_outcome(
    rule: RollRule, kind: str, given: dict[str, Effects], shares: dict[str, str]
) -> dict[str, tuple[Effects, str]]:
    """A critical outcome that is left out is the plain one, unless the game says otherwise."""
    lands = "failure" if kind == "save" else next(each for each in rule.outcomes if not each.startswith("critical-"))
    if shares and lands not in given:
        raise Refusal(f"It has no {lands} to take {min(shares.values())} of.", f"Give {lands} its damage.")
    found = {outcome: (effects, "") for outcome, effects in given.items()}
    found |= {share: (given.get(lands, []), share) for share in SHARES}
    found |= {outcome: found[share] for outcome, share in shares.items()}
    return {
        outcome: found.get(outcome)
        or found.get(rule.otherwise.get(outcome, outcome.removeprefix("critical-")), ([], ""))
        for outcome in rule.outcomes
    }
