"""How fast a seat may ask."""

from collections.abc import Callable
from time import monotonic

from ...engine import limits


class Pace:
    """A burst of requests passes, and after that so many a second."""

    def __init__(self, clock: Callable[[], float] = monotonic) -> None:
        self._clock, self._last = clock, clock()
        self._left: float = limits.SEAT_BURST

    def allows(self) -> bool:
        now = self._clock()
        self._left = min(limits.SEAT_BURST, self._left + (now - self._last) * limits.SEAT_RATE)
        self._last, allowed = now, self._left >= 1
        self._left -= allowed
        return allowed
