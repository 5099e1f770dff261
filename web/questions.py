"""The open question, as both the console and a seat put it."""

from msgspec import Struct

from ..engine.kit.system import Reaction
from ..engine.table.pending import PendingAction
from ..engine.table.questions import Waiting
from ..projections.aloud import aloud
from ..projections.narration import Passage, story
from ..projections.text import capital
from ..projections.voice import Voice


class Choice(Struct, frozen=True):
    """A reaction's button: whose it is, what it sends, its words, and what it would cost."""

    who: str
    value: str
    label: str
    cost: str


def choice_label(choice: Reaction) -> str:
    """Without who makes it, as in block-by Ann, and with the level of any slot."""
    name, _, slot = choice.words[0].removesuffix("-by").partition(":")
    rest = [word for word in choice.words[1:] if word != choice.who.name]
    return capital(" ".join([name.replace("-", " "), *rest])) + (f", level {slot}" if slot else "")


def told_so_far(asked: Waiting, voice: Voice) -> Passage | None:
    """The action up to its question, in a voice that has told nothing yet."""
    pending, so_far = asked.pending, asked.question.so_far
    if not isinstance(pending, PendingAction) or not so_far or pending.verb.group == "Set up":
        return None
    voice.state = pending.state.copy()
    passages = [aloud(passage, voice) for passage in story([so_far], voice) if not passage.signpost]
    return passages[-1] if passages and passages[-1].headline.tone != "quiet" else None
