"""HTML: one file, with no script in it and nothing to fetch."""

from jinja2 import Environment, PackageLoader, StrictUndefined

from ..wording import counted, printable
from . import chart, closing
from .account import Account
from .fortunes import Mishap

MISHAP_WORDS: dict[Mishap, str] = {
    "break": "shield breaks",
    "stun": "stunned",
    "fall": "falls prone",
    "out": "unconscious",
    "death": "dies",
}
LINKS = 24
"""The most rounds that the page links to from its top."""
FEW = 12
"""Of a longer cast, the rest are folded away."""
LONG = 500
"""Passages past which a browser is told to lay out only those in view."""

_templates = Environment(
    loader=PackageLoader(__name__.rpartition(".")[0]),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
)


def page(account: Account) -> str:
    story = account.story
    traces = [trace for who in story.cast for trace in (who.health, *who.shields.values())]
    happened = {kind for trace in traces for _, kind in trace.mishaps}
    passages = sum([len(turn.passages) for chapter in story.chapters for turn in chapter.turns])
    document = _templates.get_template("transcript.html").render(
        account=account,
        story=story,
        linked=story.chapters[:: -(-len(story.chapters) // LINKS)],
        mishaps={kind: words for kind, words in MISHAP_WORDS.items() if kind in happened},
        all_exact=all(trace.exact for trace in traces),
        is_long=passages + len(account.corrections) > LONG,
        ticks=chart.ticks(story),
        chart=chart,
        closing=closing,
        few=FEW,
        counted=counted,
    )
    return "\n".join(map(printable, document.split("\n")))
