"""Holding each seat to so many lines a second."""

from time import monotonic

from .denials import TooMany


class Pace:
    """A leaky bucket for each seat, kept as the time at which it will be empty."""

    def __init__(self, a_second: float, at_once: int) -> None:
        self._a_second, self._at_once = a_second, at_once
        self._empty_at: dict[str, float] = {}  # the seat that sent last comes last

    def take(self, seat_key: str) -> None:
        """Raises TooMany."""
        now = monotonic()
        empty_at = max(now, self._empty_at.get(seat_key, now)) + 1 / self._a_second
        if (early := empty_at - now - self._at_once / self._a_second) > 1e-6:
            raise TooMany("many-lines", self._a_second, early)
        self._empty_at.pop(seat_key, None)
        self._empty_at[seat_key] = empty_at
        while self._empty_at[oldest := next(iter(self._empty_at))] < now:
            del self._empty_at[oldest]
