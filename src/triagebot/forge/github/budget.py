"""How many requests may be made, and for how long. The hourly quota is shared with the repository's own CI."""

import math
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from .. import Spent

LONGEST_WAIT = 60  # seconds, for a secondary rate limit; also what GitHub asks for if it names no time

_FLOOR = 0.1, "the last tenth of the hourly API quota is left to the repository's own CI"
_SCANS_FLOOR = 0.3, "the last 30% of the hourly API quota is left to the bot's comments and the repository's own CI"


class Budget:
    def __init__(self, requests: float = math.inf, seconds: float = math.inf, is_for_scan: bool = False) -> None:
        # A scan can go on later, so it leaves some of the quota to the comments on pull requests.
        self.requests, self.seconds = requests, seconds
        self._floor, self._why_stopped = _SCANS_FLOOR if is_for_scan else _FLOOR
        self._used = self._in_flight = self._reserve = 0
        self._started = time.monotonic()
        self._above_floor = math.inf  # what is left of the quota, less the share that is left to others
        self._held_until = 0.0
        self._lock = threading.Lock()

    @contextmanager
    def reserving(self, requests: int) -> Iterator[None]:
        """Hold requests back while evidence is fetched, so that what is known can be posted afterwards."""
        self._reserve = requests
        try:
            yield
        finally:
            self._reserve = 0

    @property
    def is_late(self) -> bool:
        return time.monotonic() - self._started > self.seconds

    def left(self) -> float:
        """Count the requests left for evidence. A scan with no budget goes on later, and need not ration them."""
        if math.isinf(self.requests):
            return math.inf
        return min(self.requests - self._used, self._above_floor) - self._reserve

    def check_quota(self) -> None:
        if self._above_floor - self._in_flight <= self._reserve:
            raise Spent(self._why_stopped)

    def hold(self, seconds: float) -> None:
        """Stop every thread from sending for that long, since going on at a secondary rate limit risks a ban."""
        with self._lock:
            self._held_until = max(self._held_until, time.monotonic() + seconds)

    def take(self) -> None:
        while (wait := self._held_until - time.monotonic()) > 0:
            if wait > LONGEST_WAIT:
                raise Spent("GitHub's secondary rate limit was reached")
            time.sleep(wait)
        with self._lock:
            self.check_quota()
            if self._used + self._reserve >= self.requests:
                raise Spent(f"the budget of {self.requests:.0f} requests is spent")
            if self._reserve and self.is_late:
                raise Spent(f"the {self.seconds:.0f} seconds allowed are over")
            self._used += 1
            self._in_flight += 1

    def settle(self, headers: Mapping[str, str]) -> None:
        """Record the quota that an answer reports. Answers arrive out of order, so the lowest figure is kept."""
        remaining, limit = headers.get("x-ratelimit-remaining"), headers.get("x-ratelimit-limit")
        is_rest = headers.get("x-ratelimit-resource", "core") == "core"
        with self._lock:
            self._in_flight -= 1
            if is_rest and remaining and limit:  # a server may have no rate limit at all
                self._above_floor = min(self._above_floor, float(remaining) - float(limit) * self._floor)
