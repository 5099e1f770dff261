"""Templates into HTML. Every value is escaped."""

from typing import cast

from jinja2 import Environment, PackageLoader, StrictUndefined

from ..engine.table.replies.corrections import told_differently
from ..projections.status import terms_in_words
from ..projections.telling.direction import legible
from ..projections.telling.layout import gauge
from ..projections.telling.narration import TONES
from ..projections.telling.players import HEALTH_WORDS, WEAR_WORDS
from ..projections.wording import capital, printable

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
    gauge=gauge, terms_in_words=terms_in_words, TONES=TONES, HEALTH_WORDS=HEALTH_WORDS, WEAR_WORDS=WEAR_WORDS
)


def render(template: str, **values: object) -> str:
    return _templates.get_template(f"{template}.html").render(values)
