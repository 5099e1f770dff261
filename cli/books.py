"""`rules`, where there is no fight to ask."""

from collections.abc import Sequence

from ..engine.commands.reading import read
from ..engine.commands.verbs import VERBS
from ..engine.table.replies.reply import Reply
from ..engine.table.replies.rulebooks import describe_book, list_books


def rules_without_a_fight(words: Sequence[str]) -> Reply:
    values, _ = read(VERBS["rules"], words)
    return describe_book(values["book"]) if "book" in values else list_books()
