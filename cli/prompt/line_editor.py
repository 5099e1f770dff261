"""Reading a line with prompt_toolkit: Tab, history and the toolbar."""

import asyncio
import os
import sys
from collections.abc import Callable, Iterable, Iterator

from click.shell_completion import CompletionItem
from prompt_toolkit import PromptSession
from prompt_toolkit.application import get_app, run_in_terminal
from prompt_toolkit.completion import CompleteEvent, Completer, Completion, PathCompleter
from prompt_toolkit.document import Document
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.history import DummyHistory, History, InMemoryHistory
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.styles import Style

from ...engine.commands.quoting import quote, split
from ...events.refusal import Refusal
from ...projections.styled_text import Line
from ...projections.text import printable
from ..terminal import PLAIN_BARS, show_lines

Complete = Callable[[list[str], str], Iterable[CompletionItem]]
"""What could stand for an incomplete word, after some words."""

WATCH_SECONDS = 0.5
STYLE = Style.from_dict(
    {
        "bottom-toolbar": "noreverse",
        "quiet": "ansibrightblack",
        "strong": "bold",
        "harm": "ansired",
        "shield": "ansicyan",
        "warning": "ansiyellow",
    }
)


class WordCompleter(Completer):
    def __init__(self, offer: Complete) -> None:
        self.offer = offer

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        typed = document.current_line_before_cursor
        incomplete = typed.rpartition(" ")[2]
        try:
            items = list(self.offer(split(typed.removesuffix(incomplete)), incomplete))
        except Refusal:  # an open quote, or a fight that cannot be read: Enter will say so
            return
        for item in items:
            if item.type == "plain":
                # A key's value may go on, with a rank or a comma.
                text = quote(item.value) if "=" in item.value else f"{quote(item.value)} "
                yield Completion(text, -len(incomplete), printable(item.value), printable(item.help or ""))
            else:
                for path in PathCompleter().get_completions(Document(incomplete), complete_event):
                    whole = incomplete + path.text
                    yield Completion(
                        quote(f"{whole}/" if os.path.isdir(whole) else whole), -len(incomplete), path.display
                    )


def _press_tab(event: KeyPressEvent) -> None:
    """A sole completion is taken at once, so that keys typed after Tab follow it."""
    buffer = event.current_buffer
    if buffer.complete_state:
        buffer.complete_next()
        return
    found = list(buffer.completer.get_completions(buffer.document, CompleteEvent(completion_requested=True)))
    if len(found) == 1:
        buffer.apply_completion(found[0])
    elif found:
        buffer.start_completion(insert_common_part=True)


class LineEditor:
    """`toolbar` is given the width. `news` is polled while a command is typed, and shown above it."""

    def __init__(self, toolbar: Callable[[int], list[Line]], news: Callable[[], list[Line]], past: list[str]) -> None:
        self._toolbar, self._news = toolbar, news
        self._commands, self._answers = self._session(InMemoryHistory(past)), self._session(DummyHistory())

    def command(self, label: Callable[[], str], offer: Complete) -> str:
        return self._commands.prompt(
            lambda: [("class:strong", printable(label()))],
            completer=WordCompleter(offer),
            pre_run=self._start_watching,
        )

    def answer(self, label: str, offer: Complete, hint: str) -> str:
        return self._answers.prompt(
            printable(label), completer=WordCompleter(offer), placeholder=[("class:quiet", printable(hint))]
        )

    def _session(self, history: History) -> PromptSession[str]:
        keys = KeyBindings()
        keys.add("tab")(_press_tab)
        return PromptSession(
            history=history,
            key_bindings=keys,
            style=STYLE,
            bottom_toolbar=self._styled_toolbar,
            complete_while_typing=False,
            enable_suspend=True,
        )

    def _styled_toolbar(self) -> StyleAndTextTuples:
        lines = self._toolbar(get_app().output.get_size().columns)
        bars = {} if "utf" in sys.stdout.encoding.lower() else PLAIN_BARS
        spans = [span for each in lines for span in [("\n", "plain"), *each]][1:]
        return [(f"class:{tone}", text.translate(bars)) for text, tone in spans]

    def _start_watching(self) -> None:
        get_app().create_background_task(self._watch())

    async def _watch(self) -> None:
        while True:
            await asyncio.sleep(WATCH_SECONDS)
            if news := self._news():
                await run_in_terminal(lambda: show_lines(news))
