"""Several threads often want the same thing, and it should cost one request."""

import threading
from collections.abc import Callable, Hashable
from concurrent.futures import Future
from typing import Any, TypeVar

T = TypeVar("T")


class Once:
    def __init__(self) -> None:
        self._futures: dict[Hashable, Future[Any]] = {}
        self._lock = threading.Lock()

    def __call__(self, key: Hashable, work: Callable[[], T]) -> T:
        """The result of the first `work` given for the key. A failure is remembered too."""
        with self._lock:
            is_first = key not in self._futures
            future: Future[T] = self._futures.setdefault(key, Future())
        if is_first:
            try:
                future.set_result(work())
            except BaseException as error:
                future.set_exception(error)
        return future.result()
