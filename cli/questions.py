"""Asking the table for its dice and reactions. No lock is held while it thinks."""

import sys
from collections.abc import Callable
from functools import partial

from ..engine.commands.name_matching import matches
from ..engine.commands.quoting import join, split
from ..engine.table.pending import Pending
from ..engine.table.questions import Waiting, WaitingForChoice, WaitingForDie
from ..engine.table.replies.reply import Preview, Reply, Way
from ..engine.table.sitting import Finished, OpenQuestion, Sitting
from ..events.refusal import Refusal, Stale
from ..projections.styled_text import INDENT, Line, line, plain, table
from ..projections.text import listed, printable
from .terminal import complain, show_lines

Asked = Waiting | Preview | None
Ask = Callable[[str, Asked], str]
"""Shows a label and waits for a line. Raises KeyboardInterrupt or EOFError if none will come.

With nothing waiting, the label is a command that another program has overtaken, and a blank line says that it stands.
"""

CANCEL = "cancel"
OVERTAKEN = "The fight changed while this waited, so nothing was written."


def ask_in_shell(label: str, _: Asked) -> str:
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


def ask_until_done(sitting: Sitting, result: Finished | OpenQuestion, ask: Ask, *, renews: bool = False) -> Reply:
    """Put each question to the table. A refused answer is asked for again.

    If it `renews`, a command that another program has overtaken may go on in the fight as it then stands.
    """
    told: list[Line] = []
    while isinstance(result, OpenQuestion) or result.asks:
        if isinstance(result, Finished):
            preview = result.reply.preview
            assert preview
            result = sitting.adopt(result.id, _choose_a_way(preview, ask), preview.why)
            continue
        if not result.waiting:
            _confirm(result.pending.line, ask, renews)
            result = sitting.answer(result.id)
            continue
        if _is_news(news := _lead_in(result.waiting), told):
            show_lines(told := news, err=True)
        typed = _wait_for_answer(result.waiting, ask)
        try:
            result = sitting.answer(result.id, partial(_read, typed))
        except Refusal as refusal:
            if not typed:
                raise
            complain(f"{INDENT}{refusal} Ctrl-C drops the action.")
    return result.reply


def _read(typed: str, asking: Waiting) -> Pending:
    return asking.rolled(typed) if isinstance(asking, WaitingForDie) else asking.typed(split(typed))


def _choose_a_way(preview: Preview, ask: Ask) -> Way:
    rows: list[Line] = [
        [(f"{way}:" if text is texts[0] else "", "strong"), (text, "plain")]
        for way, texts in preview.ways.items()
        for text in texts
    ]
    show_lines([line("This changes what was played since.", "warning"), *table(rows, INDENT)], err=True)
    if preview.not_now:
        show_lines([line(INDENT + preview.not_now, "quiet")], err=True)
    choices = [*preview.ways, CANCEL]
    while True:
        # There is no default, since Enter is so often pressed in haste.
        match matches(
            _wait(ask, listed(choices, "or"), preview).removeprefix("--").removeprefix("apply") or "?", choices
        ):
            case ["rewind" | "now" as way]:
                return way
            case [_]:
                raise Refusal("Dropped.", "Nothing was written.")
            case _:
                complain(f"{INDENT}Type {listed(choices, 'or')}, or its first letter.")


def _confirm(command: str, ask: Ask, renews: bool) -> None:
    if not renews:
        raise Stale(OVERTAKEN, f"If you still want it, enter: {command}")
    if (typed := _wait(ask, command, None)) and not matches(typed, ["yes"]):
        raise Refusal("Dropped.", "Nothing was written.")


def _wait_for_answer(asking: Waiting, ask: Ask) -> str:
    if isinstance(asking, WaitingForDie):
        return _wait(ask, asking.question.needed.label, asking)
    while matches(typed := _wait(ask, "reaction", asking), ["odds"]):
        _show_odds(asking)
    return typed


def _wait(ask: Ask, label: str, asking: Asked) -> str:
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


def _is_news(lead_in: list[Line], told: list[Line]) -> bool:
    """A headline that has only gained its damage is not."""
    if len(lead_in) == len(told) == 1:
        return not plain(lead_in[0]).startswith(plain(told[0]).removesuffix("."))
    return lead_in != told


def _lead_in(asking: Waiting) -> list[Line]:
    """What the table should know before it answers: that the blow has hit, or who can react to it."""
    headline = asking.headline()
    if isinstance(asking, WaitingForDie):
        return [line(headline, "quiet")] if headline else []
    by_reactor: dict[str, list[str]] = {}
    for choice in asking.question.choices:
        words, cost = join(choice.words), asking.cost(choice)
        by_reactor.setdefault(choice.who.name, []).append(f"{words} ({cost})" if cost else words)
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
