"""How many requests may be made, and for how long. The hourly quota is shared with the repository's own CI."""

import math
import threading
import time
from collections.abc import Mapping


class ApiError(Exception):
    """A request that failed, or was not made. The message is a clause to show; `status` is 0 for no answer."""

    def __init__(self, why: str, status: int = 0) -> None:
        super().__init__(why)
        self.status = status

    @property
    def for_permission(self) -> bool:
        return self.status == 403


class Spent(ApiError):
    """No later request will do better: the budget, the time or the quota has run out."""


class Budget:
    def __init__(self, requests: float = math.inf, seconds: float = math.inf) -> None:
        self.requests, self.seconds = requests, seconds
        self.reserve = 0  # kept back from evidence, so that what is known can still be posted
        self.used = 0
        self._started = time.monotonic()
        self._above_floor = math.inf  # what is left of the quota, less its last tenth
        self._in_flight = 0
        self._lock = threading.Lock()

    @property
    def is_late(self) -> bool:
        return time.monotonic() - self._started > self.seconds

    def share(self, fraction: float) -> float:
        """Of the requests that are left for evidence. A scan with no budget goes on later, and need not share."""
        if math.isinf(self.requests):
            return math.inf
        return fraction * (min(self.requests - self.used, self._above_floor) - self.reserve)

    def check(self, reserve: int = 0) -> None:
        """Raises Spent at the quota's last tenth."""
        if self._above_floor - self._in_flight <= reserve:
            raise Spent("the last tenth of the hourly API quota is left to the repository's own CI")

    def take(self, essential: bool) -> None:
        with self._lock:
            reserve = 0 if essential else self.reserve
            self.check(reserve)
            if self.used + reserve >= self.requests:
                raise Spent(f"the budget of {self.requests:.0f} requests is spent")
            if self.is_late and not essential:
                raise Spent(f"the {self.seconds:.0f} seconds allowed are over")
            self.used += 1
            self._in_flight += 1

    def settle(self, headers: Mapping[str, str]) -> None:
        """Answers arrive out of order, so the lowest figure is believed. A server may have no rate limit at all."""
        with self._lock:
            self._in_flight -= 1
            if "x-ratelimit-remaining" in headers and "x-ratelimit-limit" in headers:
                above_floor = float(headers["x-ratelimit-remaining"]) - float(headers["x-ratelimit-limit"]) / 10
                self._above_floor = min(self._above_floor, above_floor)
