"""Dice for when there are too many branches: samples that are spread evenly, and so err less than random ones."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import count
from math import isqrt, sqrt

from ...events.entries import Die
from ...events.event_types import Rolled
from ..kit.dice import Roll, Throw
from .throws import RerunDice, Thrown, Throws

SAMPLES = 1_000


class SampledDice(RerunDice):
    """From one sample to the next, each throw takes a `stride` of its own round the range of its totals."""

    def __init__(self, given: Sequence[Die], throws: Throws, strides: "Strides", number: int) -> None:
        super().__init__(given, throws)
        self._strides, self._number = strides, number
        self._seen: dict[Thrown, int] = {}

    def roll(self, throw: Throw) -> tuple[Roll, list[Rolled]]:
        thrown = self.thrown(throw)
        times = self._seen[thrown] = self._seen.get(thrown, 0) + 1
        totals, chances = thrown.ladder
        place = (self._number + 0.5) * self._strides[thrown, times] % 1
        return Roll(totals[bisect_right(chances, place)]), thrown.events


class Strides(dict[tuple[Thrown, int], float]):
    """The first throw goes round once. The others' are the roots of primes, so that no two keep in step."""

    def __init__(self) -> None:
        self._primes = (each for each in count(2) if all(each % less for less in range(2, isqrt(each) + 1)))

    def __missing__(self, key: tuple[Thrown, int]) -> float:
        self[key] = sqrt(next(self._primes)) if self else 1 / SAMPLES
        return self[key]


def samples(given: Sequence[Die], throws: Throws) -> Iterator[SampledDice]:
    strides = Strides()
    return (SampledDice(given, throws, strides, number) for number in range(SAMPLES))
