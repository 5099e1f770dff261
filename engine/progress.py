"""How long work tells its caller that it is moving."""

from collections.abc import Iterable, Sequence
from typing import Protocol, TypeVar

S = TypeVar("S")


class Progress(Protocol):
    def __call__(self, steps: Sequence[S], label: str) -> Iterable[S]: ...


def unseen(steps: Sequence[S], label: str) -> Iterable[S]:
    return steps
