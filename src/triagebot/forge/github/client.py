"""Requests to GitHub's REST API, within a budget. The hourly quota is shared with the repository's own CI.

PyGithub makes them, reads them and follows their pages. Its retries are off: they are not counted, they repeat a POST,
and they sleep for up to an hour at a rate limit.
"""

import json
import math
import os
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

import requests
from github import Auth, Github
from github.PaginatedList import PaginatedList
from github.Requester import Requester

from ...logs.files import CHUNK, BrokenOff
from ...model.errors import InputError, TriageError
from ...model.text import code
from ...redact import redact
from .. import PAGE, ApiError, Spent

T = TypeVar("T")
Answer = tuple[int, dict[str, Any], str]  # its status, headers and body

TIMEOUT = STALL = 20  # seconds without a byte, from the API and from storage
PAUSES = (0.2, 1.0)  # before each further try
LONGEST_WAIT = 60  # seconds, for a secondary rate limit


class RetryableError(ApiError):
    """A failure that another try may cure."""

    wait = 0.0


class Budget:
    def __init__(self, requests: float = math.inf, seconds: float = math.inf) -> None:
        self.requests, self.seconds = requests, seconds
        self._used = self._in_flight = self._reserve = 0
        self._started = time.monotonic()
        self._above_floor = math.inf  # what is left of the quota, less its last tenth
        self._lock = threading.Lock()

    @contextmanager
    def reserving(self, requests: int) -> Iterator[None]:
        """While evidence is fetched. Afterwards, what is known can still be posted, however late it is."""
        self._reserve = requests
        try:
            yield
        finally:
            self._reserve = 0

    @property
    def is_late(self) -> bool:
        return time.monotonic() - self._started > self.seconds

    def left(self) -> float:
        """For evidence. A scan with no budget goes on later, and need not ration its requests."""
        if math.isinf(self.requests):
            return math.inf
        return min(self.requests - self._used, self._above_floor) - self._reserve

    def check_quota(self) -> None:
        if self._above_floor - self._in_flight <= self._reserve:
            raise Spent("the last tenth of the hourly API quota is left to the repository's own CI")

    def take(self) -> None:
        with self._lock:
            self.check_quota()
            if self._used + self._reserve >= self.requests:
                raise Spent(f"the budget of {self.requests:.0f} requests is spent")
            if self._reserve and self.is_late:
                raise Spent(f"the {self.seconds:.0f} seconds allowed are over")
            self._used += 1
            self._in_flight += 1

    def settle(self, headers: Mapping[str, str]) -> None:
        """Answers arrive out of order, so the lowest figure is believed. A server may have no rate limit at all."""
        with self._lock:
            self._in_flight -= 1
            if "x-ratelimit-remaining" in headers and "x-ratelimit-limit" in headers:
                above_floor = float(headers["x-ratelimit-remaining"]) - float(headers["x-ratelimit-limit"]) / 10
                self._above_floor = min(self._above_floor, above_floor)


class Client:
    """Safe to share between threads. Every method raises ApiError."""

    def __init__(self, api_url: str, token: str, budget: Budget) -> None:
        if not (token.isascii() and token.isprintable()):
            raise InputError("the token holds a line break or another odd character.", "Set GITHUB_TOKEN again.")
        self.api_url, self.budget, self._local = api_url.rstrip("/"), budget, threading.local()
        self._options = Github(
            auth=Auth.Token(token),
            base_url=self.api_url,
            user_agent="triagebot",
            timeout=TIMEOUT,
            per_page=PAGE,
            retry=None,
            seconds_between_requests=None,
            seconds_between_writes=None,
        ).requester.kwargs

    @classmethod
    def from_environment(cls, budget: Budget) -> "Client":
        token = (os.environ.get("GITHUB_TOKEN") or os.environ.get("GH_TOKEN") or "").strip()
        if not token:
            fix = "Set GITHUB_TOKEN, such as with `export GITHUB_TOKEN=$(gh auth token)`."
            raise InputError("there is no token, and GitHub serves no logs without one.", fix)
        return cls(api_url_from_environment(), token, budget)

    def get(self, path: str, **query: object) -> Any:
        return self._requester.requestJsonAndCheck("GET", path, query)[1]

    def pages(self, path: str, key: str = "items", **query: object) -> Iterator[Any]:
        """Every item, each page fetched only when it is reached. `key` names the list in a wrapped answer."""
        boxed: Any = _boxed
        return (box.pop() for box in PaginatedList(boxed, self._requester, path, query, list_item=key))

    def write(self, verb: str, path: str, body: Mapping[str, object] | None = None) -> Any:
        return self._requester.requestJsonAndCheck(verb, path, input=body)[1]

    def download(self, path: str, consume: Callable[[Iterator[bytes]], T]) -> T:
        """What `consume` makes of a log or an artifact. One that stalls or stops is begun again, once."""
        with suppress(_Interrupted):
            return consume(self._chunks(self._location(path), last_try=False))
        return consume(self._chunks(self._location(path), last_try=True))

    def _location(self, path: str) -> str:
        """The signed address of a download. It lasts a minute, and must never be shown."""
        if location := self._requester.requestJson("GET", path)[1].get("location"):
            return str(location)
        raise ApiError("GitHub gave no address to download from")

    def _chunks(self, url: str, last_try: bool) -> Iterator[bytes]:
        """No token goes to storage, and no error's text is passed on: it would hold the signed address."""
        try:
            with requests.get(url, stream=True, timeout=STALL, auth=lambda request: request) as response:
                if (status := response.status_code) != 200:
                    error = ApiError(f"storage answered {status}", status if status == 404 else 0)
                    raise error if last_try else _Interrupted
                for chunk in response.iter_content(CHUNK):
                    yield chunk
                    if self.budget.is_late:
                        raise BrokenOff("the time allowed ran out during the download")
        except requests.RequestException:
            raise BrokenOff("the download broke off twice") if last_try else _Interrupted from None

    @property
    def _requester(self) -> Requester:
        """One for each thread: PyGithub's are not safe to share."""
        if not hasattr(self._local, "requester"):
            self._local.requester = _BudgetedRequester(**self._options)
            self._local.requester.budget = self.budget
        requester: Requester = self._local.requester
        return requester


class _Interrupted(Exception):
    pass


class _BudgetedRequester(Requester):
    """All of PyGithub's JSON requests pass through `requestJson`."""

    budget: Budget

    def requestJson(self, verb: str, *arguments: Any, **options: Any) -> Answer:
        """A write that is answered with an error may have been done all the same, so only an edit is sent again."""
        for pause in PAUSES if verb in ("GET", "PATCH") else ():
            try:
                return self._try(verb, *arguments, **options)
            except RetryableError as error:
                time.sleep(error.wait or pause)
        return self._try(verb, *arguments, **options)

    def _try(self, verb: str, *arguments: Any, **options: Any) -> Answer:
        self.budget.take()
        headers: dict[str, Any] = {}
        try:
            status, headers, text = super().requestJson(verb, *arguments, **options)
        except (requests.RequestException, RuntimeError, AssertionError) as error:  # the last two: another host
            raise RetryableError(f"GitHub could not be reached ({type(error).__name__})") from None
        finally:
            self.budget.settle(headers)
        if status != 302:
            _check(verb, status, headers, text)
        return status, headers, text


def unreadable(what: str, error: ApiError, permission: str) -> TriageError:
    fixes = {
        401: "The token is wrong or has expired: set GITHUB_TOKEN to a valid one.",
        403: f"Give the token the permission `{permission}`.",
        404: "Check the owner, the name and any number. A private repository needs a token that can see it.",
    }
    return TriageError(f"{what} could not be read: {error}.", fixes.get(error.status, "Try again later."))


def _check(verb: str, status: int, headers: Mapping[str, str], text: str) -> None:
    """Stricter than PyGithub, which would take a proxy's page or an empty answer for an empty list."""
    try:
        data = json.loads(text) if text else None
    except ValueError:
        raise RetryableError(f"GitHub answered {status}, and not in JSON", status if status >= 400 else 0) from None
    if status >= 300:
        raise _error(status, headers, str(data.get("message", "")) if isinstance(data, dict) else "")
    if verb == "GET" and not isinstance(data, dict | list):
        raise ApiError("GitHub's answer was empty")


def _error(status: int, headers: Mapping[str, str], message: str) -> ApiError:
    if status == 429 or (status == 403 and ("rate limit" in message.lower() or "retry-after" in headers)):
        wait = headers.get("retry-after", "")
        if not wait.isdigit() or int(wait) > LONGEST_WAIT:
            return Spent("GitHub's rate limit was reached")
        error = RetryableError("GitHub's secondary rate limit was reached")
        error.wait = int(wait)
        return error
    if status >= 500:
        return RetryableError(f"GitHub answered {status}", status)
    if status == 410:  # its message is a misleading "Server Error"
        return ApiError("it has expired", status)
    return ApiError(f"GitHub answered {status}{f' {code(redact(message))}' if message else ''}", status)


def _boxed(_requester: Requester, _headers: object, record: Any, **_: object) -> Any:
    """In place of PyGithub's objects, which fetch a missing field unasked. Its list keeps every item, so each is
    put in a box that the reader empties."""
    return [record]


def api_url_from_environment() -> str:
    """Another server's token must not go to github.com for want of its API's address."""
    is_github = (os.environ.get("GITHUB_SERVER_URL") or "https://github.com").rstrip("/") == "https://github.com"
    url = os.environ.get("GITHUB_API_URL") or ("https://api.github.com" if is_github else "")
    if not url.startswith(("https://", "http://")):
        raise InputError("GITHUB_API_URL does not hold the server's API address.", "Write it like https://HOST/api/v3.")
    return url
