"""Slows a connection that sends too fast. Its messages wait, so none is lost."""


class Throttle:
    """A token bucket. A second's worth of messages may come at once."""

    def __init__(self, rate: int, now: float) -> None:
        self._rate, self._allowance, self._counted_at = rate, float(rate), now

    def delay(self, now: float) -> float:
        """Counts a message, and gives the seconds that it must wait."""
        self._allowance = min(self._rate, self._allowance + (now - self._counted_at) * self._rate) - 1
        self._counted_at = now
        return max(0, -self._allowance / self._rate)
