"""Token buckets, which bound the work that others can make a peer do."""

from collections.abc import Hashable


class RateLimit:
    """One bucket for each name. Callers keep the names few: all strangers share one."""

    def __init__(self, per_second: float, burst: float) -> None:
        self._rate = per_second
        self._burst = burst
        self._buckets: dict[Hashable, tuple[float, float]] = {}

    def spend(self, name: Hashable, now: float, cost: float = 1.0) -> bool:
        tokens, then = self._buckets.get(name, (self._burst, now))
        tokens = min(self._burst, tokens + (now - then) * self._rate)
        allowed = tokens >= cost
        self._buckets[name] = (tokens - cost if allowed else tokens, now)
        return allowed

    def forget(self, name: Hashable) -> None:
        self._buckets.pop(name, None)
