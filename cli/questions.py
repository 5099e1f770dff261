"""Asking the table for its dice and reactions. No lock is held while it thinks."""

import sys
from collections.abc import Callable
from contextlib import suppress

from ..engine.commands.lines import join, split
from ..engine.commands.names import matches
from ..engine.kit.questions import Question
from ..engine.table.pending import Order
from ..engine.table.replies.reply import Reply
from ..engine.table.waiting import Waiting, WaitingForChoice, WaitingForDie, waiting
from ..events.entries import Action
from ..events.refusal import Refusal, Stale
from ..projections.telling.layout import INDENT, Line, line
from ..projections.wording import printable
from .terminal import complain, show_lines

Ask = Callable[[str, Waiting | None], str]
"""Shows a label and waits for a line. Raises KeyboardInterrupt or EOFError if none will come.

With nothing waiting, the label is a command that another program has overtaken, and a blank line says that it stands.
"""

OVERTAKEN = "The fight changed while this waited, so nothing was written."


class Overtaken(Stale):
    """Another program wrote while a question waited. `line` is the command with the answers so far."""

    def __init__(self, line: str) -> None:
        super().__init__(OVERTAKEN, f"If it still stands, enter: {line}")
        self.line = line


def ask_in_shell(label: str, _: Waiting | None) -> str:
    """On standard error, so that standard output holds the reply alone."""
    print(printable(label), end="", file=sys.stderr, flush=True)
    typed = b""
    try:
        typed = sys.stdin.buffer.readline()
    finally:
        if not typed.endswith(b"\n"):
            print(file=sys.stderr)
    if not typed:
        raise EOFError
    return typed.decode(errors="replace")


def ask_until_done(order: Order, result: Reply | Question, ask: Ask, *, renews: bool = False) -> Reply:
    """Go on from what an order has come to. A refused answer is asked for again.

    If it `renews`, an order that is overtaken may go on in the fight as it then stands, with all its dice.
    """
    told: list[Line] = []
    while not isinstance(result, Reply):
        asking = waiting(order, result)
        if (news := _lead_in(asking)) != told:
            show_lines(told := news, err=True)
        typed = _wait_for_answer(asking, ask)
        further = order
        try:
            further = asking.rolled(typed) if isinstance(asking, WaitingForDie) else asking.typed(split(typed))
            order, result = further, further.carry_out()
        except Stale:
            if not renews:
                raise Overtaken(further.line) from None
            order, result = _renewed(further, asking.question.so_far, ask)
        except Refusal as refusal:
            if not typed:
                raise
            complain(f"{INDENT}{refusal} Ctrl-C drops the action.")
    return result


def _renewed(order: Order, so_far: Action | None, ask: Ask) -> tuple[Order, Reply | Question]:
    while True:
        order = order.renewed(so_far)
        typed = _wait(ask, order.line, None)
        if typed and not matches(typed, ["yes"]):
            raise Refusal("Dropped.", "Nothing was written.")
        with suppress(Stale):
            return order, order.carry_out()


def _wait_for_answer(asking: Waiting, ask: Ask) -> str:
    if isinstance(asking, WaitingForDie):
        return _wait(ask, asking.question.needed.label, asking)
    while matches(typed := _wait(ask, "reaction", asking), ["odds"]):
        _show_odds(asking)
    return typed


def _wait(ask: Ask, label: str, asking: Waiting | None) -> str:
    try:
        return ask(f"{INDENT}{label}: ", asking).strip()
    except (KeyboardInterrupt, EOFError):
        raise Refusal("Dropped.", "Nothing was written.") from None


def _show_odds(asking: WaitingForChoice) -> None:
    from ..engine.table.replies.odds import odds_lines

    try:
        show_lines(odds_lines(asking.odds()))
    except Refusal as refusal:
        complain(INDENT + str(refusal))


def _lead_in(asking: Waiting) -> list[Line]:
    """What the table should know before it answers: that the blow has hit, or who can react to it."""
    headline = asking.headline()
    if isinstance(asking, WaitingForDie):
        return [line(headline, "quiet")] if headline else []
    by_reactor: dict[str, list[str]] = {}
    for choice in asking.question.choices:
        cost = asking.cost(choice)
        by_reactor.setdefault(choice.who.name, []).append(join(choice.words) + f" ({cost})" * bool(cost))
    first = asking.question.choices[0]
    how = f"one with its die, as in {join(first.words)} 14" if first.die else "one, or its beginning"
    lines = [
        line(headline, "strong"),
        *[line(f"{INDENT}{who} can: ") + line(", ".join(words), "shield") for who, words in by_reactor.items()],
        line(f"{INDENT}Type {how}; odds compares them; Enter for none.", "quiet"),
    ]
    if details := [f"{word.flag} {word.label}".strip() for word in asking.details()]:
        lines.append(line(f"{INDENT}After it, any of: {', '.join(details)}.", "quiet"))
    return lines
