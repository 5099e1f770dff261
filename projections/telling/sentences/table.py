"""The table of sentences, and the ways to add to it."""

from collections.abc import Callable
from typing import Any, TypeVar

from ....events.event import Event, Tone
from ..voice import Sentence, Voice

E = TypeVar("E", bound=Event)
Teller = Callable[[Voice, E], Sentence | None]
SENTENCES: dict[type[Event], Teller[Any]] = {}


def tells(kind: type[E]) -> Callable[[Teller[E]], Teller[E]]:
    def register(teller: Teller[E]) -> Teller[E]:
        SENTENCES[kind] = teller
        return teller

    return register


def simply(kind: type[Event], template: str, tone: Tone = "plain", *, minor: bool = False) -> None:
    def teller(voice: Voice, event: Any) -> Sentence:
        item = voice.item(event.who, event.item) if "{item}" in template else ""
        return Sentence(template.format(who=voice.name(event.who), item=item, event=event), tone, None, minor)

    SENTENCES[kind] = teller


def by_hand(voice: Voice) -> bool:
    """Whether the action is `damage` or `heal`, in the core's form or a game's."""
    return hasattr(voice.action.command, "amount")


def dealt_by(voice: Voice, who: str, joint: str) -> str:
    """Who dealt damage by hand, which no headline says."""
    by: str = getattr(voice.action.command, "by", "")
    dealt = by and by_hand(voice) and who in voice.action.command.all_targets
    return f" {joint} {voice.name(by)}" if dealt else ""
