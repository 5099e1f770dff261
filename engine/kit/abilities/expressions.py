"""An ability's expression: checked whole on loading, and worked out by simpleeval.

A rulebook may be a stranger's. Each dotted name is one word that is looked up among the readings, so the evaluator is
handed no object, only numbers and texts. Arithmetic is for numbers alone and has no powers, so nothing can grow large.
"""

import ast
import operator
import re
import warnings
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from math import floor
from typing import Any, cast

from msgspec.structs import replace

from ....events.refusal import Refusal
from ....projections.text import listed
from ... import limits
from ...commands.name_matching import exact, normalised, suggestion
from .variables import ROLL, Context, Reading, Readings, Value, ValueKind, reading_at, spelled


def _same(one: Value, other: Value) -> bool:
    """Texts are compared as names are: 'battle-axe' is the Battle Axe."""
    return normalised(one) == normalised(other) if isinstance(one, str) and isinstance(other, str) else one == other


def _among(one: Value, several: tuple[Value, ...] | str) -> bool:
    """In a text, it must begin or end a word: 'axe' is in the Battle Axe and the greataxe, but not in a waxed rope."""
    if isinstance(several, str):
        wanted, words = normalised(str(one)), [normalised(word) for word in re.split(r"[\s-]+", several)]
        begins = any("".join(words[start:]).startswith(wanted) for start in range(len(words)))
        return bool(wanted) and (begins or any("".join(words[: end + 1]).endswith(wanted) for end in range(len(words))))
    return any(_same(one, other) for other in several)


def _negated(test: Callable[[Any, Any], bool]) -> Callable[[Any, Any], bool]:
    return lambda one, other: not test(one, other)


Operators = dict[type[ast.AST], Callable[..., Any]]
ARITHMETIC: Operators = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,  # pyright: ignore[reportUnknownMemberType]
    ast.FloorDiv: operator.floordiv,  # pyright: ignore[reportUnknownMemberType]
    ast.Mod: operator.mod,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
}
ORDER: Operators = {ast.Lt: operator.lt, ast.LtE: operator.le, ast.Gt: operator.gt, ast.GtE: operator.ge}
LIKENESS: Operators = {ast.Eq: _same, ast.NotEq: _negated(_same)}
MEMBERSHIP: Operators = {ast.In: _among, ast.NotIn: _negated(_among)}
OPERATORS = ARITHMETIC | ORDER | LIKENESS | MEMBERSHIP | {ast.Not: operator.not_}
FUNCTIONS = {"min": min, "max": max, "abs": abs}
TRUTHS = {"true": True, "false": False}
ALLOWED = "An expression has numbers, 'texts', names, + - * / // %, comparisons, in, and, or, not, min, max and abs."
NOUNS: dict[ValueKind | None, str] = {"number": "a number", "text": "a text", "list": "a list", None: "true or false"}


class Absent(Exception):
    """The expression reads this name, which is not there, so its rule does not apply."""


class Expression:
    """`kind` is nothing where all that can be said of the value is whether it is true."""

    def __init__(self, text: str, readings: Readings, wanted: ValueKind | None = None) -> None:
        self.written, self._readings = text, readings
        self._used: dict[str, Reading] = {}
        self._tree = _parsed(text)
        self.kind = self._require(self._tree, wanted)
        self.person = isinstance(self._tree, ast.Name) and self._used[self._tree.id].person
        self.names = frozenset(self._used)
        self._dice = [name for name in self._used if name.startswith(f"{ROLL}.")]
        self._context: Context | None = None

    def __call__(self, context: Context) -> Any:
        return self._asked(context, lambda value: value)

    def holds(self, context: Context) -> bool:
        return self._asked(context, bool)

    def shown(self, context: Context) -> str:
        """For people to read: its number, if that is of the slot or of the owner's own sheet, or else its words."""
        is_own = "slot" in self.names or all(name.startswith("owner.") for name in self.names)
        if self.kind == "number" and is_own:
            with suppress(Absent, ArithmeticError, ValueError):
                return str(whole(self(context)))
        return self.written

    def id_in(self, context: Context) -> str:
        """Of the combatant that it names."""
        name = self(context)
        if id := next((who.id for who in context.state.combatants.values() if who.name == name), ""):
            return id
        raise Absent(self.written)

    def _asked(self, context: Context, answer: Callable[[Any], Any]) -> Any:
        """It is one question to the dice that it reads, so that `odds` branches on its value and not on faces."""
        rolls = {name: roll for name in self._dice if (roll := context.roll(name.partition(".")[2]))}
        if not rolls:
            return answer(self._value(context))

        def question(*faces: int) -> Any:
            try:
                return answer(self._value(replace(context, faces=dict(zip(rolls, faces, strict=True)))))
            except (Absent, ArithmeticError):
                return Absent

        first, *others = rolls.values()
        if (value := first.ask_with(others, question)) is Absent:
            raise Absent(self.written)
        return value

    def _value(self, context: Context) -> Any:
        self._context = context
        match self._tree:  # Most are `target` or `slot + 5`, and loading the evaluator is a fiftieth of a command.
            case ast.Name() as name:
                return self._read(name)
            case ast.BinOp(ast.Name() as name, op, ast.Constant(value)):
                return ARITHMETIC[type(op)](self._read(name), value)
            case tree:
                return self._evaluator.eval("", tree)

    @cached_property
    def _evaluator(self) -> Any:
        from simpleeval import SimpleEval  # pyright: ignore[reportMissingTypeStubs]

        return SimpleEval(OPERATORS, FUNCTIONS, self._read, allowed_attrs={})

    def _read(self, name: ast.Name) -> Value:
        assert self._context
        reading = self._used[name.id]
        if (value := reading.read(self._context)) is None:
            raise Absent(name.id)
        return str(value) if reading.kind == "text" else value

    def _require(self, node: ast.expr, wanted: ValueKind | None) -> ValueKind | None:
        kind = self._kind(node)
        if wanted and kind != wanted:
            raise Refusal(f"{ast.unparse(node)} is {NOUNS[kind]}, where {NOUNS[wanted]} must be.", "Correct the rule.")
        return kind

    def _kind(self, node: ast.expr) -> ValueKind | None:
        match node:
            case ast.Constant(value=str()):
                return "text"
            case ast.Constant() if isinstance(cast(object, node.value), tuple):
                return "list"
            case ast.Constant(value=int() | float() as size):
                if size > limits.NUMBER:
                    raise Refusal(f"{ast.unparse(node)} is too large.", f"A number is at most {limits.NUMBER:,}.")
                return "number"
            case ast.Name(id=name):
                self._used[name] = reading_at(self._readings, name) or self._unknown(name)
                return self._used[name].kind
            case ast.UnaryOp(op=ast.Not()):
                self._kind(node.operand)
                return "number"
            case ast.UnaryOp() if type(node.op) in ARITHMETIC:
                return self._of_numbers(node.operand)
            case ast.BinOp() if type(node.op) in ARITHMETIC:
                return self._of_numbers(node.left, node.right)
            case ast.BoolOp():
                return self._shared(*node.values)
            case ast.IfExp():
                self._kind(node.test)
                return self._shared(node.body, node.orelse)
            case ast.Compare() if all(type(op) in OPERATORS for op in node.ops):
                for left, op, right in zip([node.left, *node.comparators], node.ops, node.comparators, strict=False):
                    self._compare(left, type(op), right)
                return "number"
            case ast.Call(func=ast.Name(id=name), keywords=[]) if name in FUNCTIONS:
                if not (len(node.args) == 1 if name == "abs" else len(node.args) > 1):
                    raise Refusal(
                        f"{ast.unparse(node)} cannot be worked out.", "abs takes one number, min and max more."
                    )
                return self._of_numbers(*node.args)
            case _:
                raise Refusal(f"{ast.unparse(node)} is not allowed.", ALLOWED)

    def _of_numbers(self, *nodes: ast.expr) -> ValueKind:
        for node in nodes:
            self._require(node, "number")
        return "number"

    def _shared(self, *nodes: ast.expr) -> ValueKind | None:
        kinds: set[ValueKind | None] = {self._kind(node) for node in nodes}
        return kinds.pop() if len(kinds) == 1 else None

    def _compare(self, left: ast.expr, op: type[ast.AST], right: ast.expr) -> None:
        if op in ORDER:
            self._of_numbers(left, right)
        elif op in MEMBERSHIP:
            if self._kind(right) == "text":
                self._require(left, "text")
                return
            self._kind(left)
            self._require(right, "list")
        else:
            self._require(right, self._kind(left))
        self._check_choices(left, right)
        self._check_choices(right, left)

    def _check_choices(self, name: ast.expr, given: ast.expr) -> None:
        """A text that a name can never be is a slip, and would leave its rule idle."""
        if isinstance(name, ast.Name) and isinstance(given, ast.Constant):
            reading, value = self._used[name.id], cast(Any, given.value)
            for text in map(str, cast(tuple[object, ...], value) if isinstance(value, tuple) else [value]):
                is_slip = exact(text, reading.never) if reading.never else reading.choices
                if text and is_slip and not exact(text, reading.choices):
                    raise Refusal(f'{name.id} is never "{text}".', suggestion(text, reading.choices))

    def _unknown(self, name: str) -> Any:
        """Names the first word of a dotted name that leads nowhere."""
        words, known = name.split("."), [path.split(".") for path in self._readings]
        for place, word in enumerate(words):
            choices = list(dict.fromkeys(path[place] for path in known if len(path) > place))
            if word not in choices:
                mend = f"{suggestion(word, choices)} `rules BOOK vocabulary` lists what can be read.".strip()
                where = f"{'.'.join(words[:place])} has no" if place else "There is no"
                raise Refusal(f'{where} "{word}" to read.', mend)
            known = [path for path in known if path[place : place + 1] == [word]]
        raise Refusal(f"{name} has several parts.", f"Write {listed(['.'.join(path) for path in known], 'or')}.")


def whole(value: float) -> int:
    return max(-limits.NUMBER, min(limits.NUMBER, floor(value)))


class _Flattened(ast.NodeTransformer):
    """Makes one name of a dotted name, and one constant of a list of constants."""

    def visit_Attribute(self, node: ast.Attribute) -> ast.expr:
        owner = self.visit(node.value)
        node.value = owner
        return ast.Name(f"{owner.id}.{node.attr}", ast.Load()) if isinstance(owner, ast.Name) else node

    def visit_Name(self, node: ast.Name) -> ast.expr:
        return ast.Constant(TRUTHS[node.id]) if node.id in TRUTHS else node

    def visit_Tuple(self, node: ast.Tuple | ast.List) -> ast.expr:
        values: Any = tuple([each.value for each in node.elts if isinstance(each, ast.Constant)])
        return ast.Constant(values) if len(values) == len(node.elts) else node

    def visit_List(self, node: ast.List) -> ast.expr:
        return self.visit_Tuple(node)


def _parsed(text: str) -> ast.expr:
    if len(text) > limits.EXPRESSION:
        raise Refusal(f"An expression has at most {limits.EXPRESSION} characters.", "Make two rules of it.")
    words = re.sub(r"(?<=\w\.)\w+", lambda word: spelled(word[0]), " ".join(text.split()))
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(words.replace("\u2018", "'").replace("\u2019", "'"), mode="eval").body
    except (SyntaxError, ValueError, MemoryError):
        raise Refusal(f'"{text}" is not an expression.', f"{ALLOWED} Equality is ==.") from None
    if _depth(tree) > limits.EXPRESSION_DEPTH:
        raise Refusal(f"An expression nests at most {limits.EXPRESSION_DEPTH} deep.", "Make two rules of it.")
    return _Flattened().visit(tree)


def _depth(tree: ast.AST) -> int:
    depth, level = 0, [tree]
    while level := [child for node in level for child in ast.iter_child_nodes(node)]:
        depth += 1
    return depth
