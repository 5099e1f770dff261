"""How long work tells its caller that it is moving."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, repeat
from operator import itemgetter
from typing import Protocol, TypeVar

S = TypeVar("S")


class Progress(Protocol):
    def __call__(self, steps: Sequence[S], label: str) -> Iterable[S]: ...


def no_progress(steps: Sequence[S], label: str) -> Iterable[S]:
    return steps


def with_progress(steps: Iterable[S], about: int, label: str, progress: Progress) -> Iterator[S]:
    """For steps that are made as they are needed, and whose number may be a guess."""
    ticks = chain(progress(range(about), label), repeat(0))
    return map(itemgetter(1), zip(ticks, steps, strict=False))
