"""The reply to a line, as a script gets it."""

from shieldlog.engine.commands.quoting import split
from shieldlog.engine.table.sitting import answer
from shieldlog.projections.styled_text import plain


def said(fight, line, *options):
    return "\n".join(map(plain, answer(fight, split(line), *options).lines))
