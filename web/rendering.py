"""Templates into HTML. Every value is escaped."""

from typing import Any, cast

from jinja2 import Environment, PackageLoader, StrictUndefined

from ..engine.table.replies.revisions import told_differently
from ..projections.narration import TONES
from ..projections.players_view import HEALTH_WORDS, WEAR_WORDS
from ..projections.status import terms_in_words
from ..projections.styled_text import gauge
from ..projections.text import capital, legible, pool_title, printable

PageParts = dict[str, Any]
"""What a page is answered with, as JSON."""


_templates = Environment(
    loader=PackageLoader("shieldlog.web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_templates.filters |= {"capital": capital, "printable": printable, "legible": legible}
cast(dict[str, object], _templates.tests)["told_differently"] = told_differently
cast(dict[str, object], _templates.globals).update(
    gauge=gauge,
    pool_title=pool_title,
    terms_in_words=terms_in_words,
    TONES=TONES,
    HEALTH_WORDS=HEALTH_WORDS,
    WEAR_WORDS=WEAR_WORDS,
)


def render(template: str, **values: object) -> str:
    return _templates.get_template(f"{template}.html").render(values)
