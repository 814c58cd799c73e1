"""Requests to GitHub's REST API, within a budget.

PyGithub makes them, reads them and follows their pages. Its retries are off: they are not counted, they repeat a POST,
and they sleep for up to an hour at a rate limit.
"""

import json
import math
import os
import re
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import Any, TypeVar

import requests
from github import Auth, Github
from github.PaginatedList import PaginatedList
from github.Requester import Requester

from ...logs.files import CHUNK, BrokenOff
from ...model.errors import InputError, TriageError
from ...model.text import code
from ...redact import redact
from .. import PAGE, ApiError, Spent, ignoring
from .answers import Record, Unexpected, with_records
from .budget import LONGEST_WAIT, Budget
from .hosts import api_url_from_environment

T = TypeVar("T")
Answer = tuple[int, dict[str, Any], str]  # its status, headers and body

TIMEOUT = STALL = 20  # seconds without a byte, from the API and from storage
PAUSES = (0.2, 1.0)  # before each further try
SMALL_PAGE = 30

# A 403 has many other causes: a locked conversation, a run that is running or too old, an archived repository.
_LACKS_PERMISSION = re.compile(r"not accessible by|must have|permission|scope", re.IGNORECASE)


class RetryableError(ApiError):
    """A failure that another try may cure."""


class _Limited(Spent):
    """A secondary rate limit. The request was not carried out."""

    def __init__(self, wait: float) -> None:
        super().__init__("GitHub's secondary rate limit was reached")
        self.wait = wait


class _Redirected(ApiError):
    def __init__(self, location: str) -> None:
        super().__init__("GitHub redirected the request elsewhere")
        self.location = location


class Client:
    """A connection to the API that is safe to share between threads. Every method raises ApiError."""

    def __init__(self, api_url: str, token: str, budget: Budget) -> None:
        if not (token.isascii() and token.isprintable()):
            raise InputError("the token holds a line break or another odd character.", "Set GITHUB_TOKEN again.")
        self.api_url, self.budget, self._local = api_url.rstrip("/"), budget, threading.local()
        self._slow_lists: set[str] = set()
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

    def with_budget(self, budget: Budget) -> "Client":
        return Client(self.api_url, self._options["auth"].token, budget)

    def get(self, path: str, **query: object) -> Record:
        return Record(self.get_any(path, **query), f"GET {path}")

    def get_any(self, path: str, **query: object) -> Any:
        """Fetch an answer that may be either a list or an object."""
        return with_records(self._requester.requestJsonAndCheck("GET", path, query)[1], f"GET {path}")

    def first_page(self, path: str, **query: object) -> list[Record]:
        return [Record(item, f"GET {path}") for item in self.get_any(path, **query)]

    def pages(self, path: str, key: str = "items", **query: object) -> Iterator[Record]:
        """Yield every item, fetching each page only when it is reached. `key` names the list in a wrapped answer."""
        kind, count = path.rpartition("/")[2], 0
        if kind not in self._slow_lists:
            with suppress(RetryableError):  # GitHub can time out on a full page of large items, every time
                for item in self._pages(path, key, query):
                    count += 1
                    yield item
                return
        for item in islice(self._pages(path, key, query | {"per_page": SMALL_PAGE}), count, None):
            self._slow_lists.add(kind)
            yield item

    def write(self, verb: str, path: str, body: Mapping[str, object] | None = None, may_repeat: bool = False) -> Any:
        """Send a write. One that is answered with an error may have been done, so by default it is not repeated."""
        send = partial(self._requester.requestJsonAndCheck, verb, path, input=body)
        _, answer = _retried(send) if may_repeat else send()
        return Record(answer or {}, f"{verb} {path}")

    def login(self) -> str | None:
        """Return who the token posts as, if GitHub will say. Only GraphQL names one that is not a person's."""
        with ignoring(403):
            return str(self.get("/user")["login"])
        with ignoring(*range(400, 500)):
            answer = self.write("POST", self._requester.graphql_url, {"query": "{viewer{login}}"}, may_repeat=True)
            if viewer := answer.get("data", {}).get("viewer"):
                return f"{viewer['login'].removesuffix('[bot]')}[bot]"
        return None

    def download(self, path: str, consume: Callable[[Iterator[bytes]], T]) -> T:
        """Pass a log or an artifact to `consume`. A download that stalls or stops is begun again, once."""
        with suppress(_Interrupted):
            return consume(self._chunks(self._location(path), last_try=False))
        return consume(self._chunks(self._location(path), last_try=True))

    def _pages(self, path: str, key: str, query: dict[str, object]) -> Iterator[Record]:
        boxed: Any = _boxed
        try:
            for box in PaginatedList(boxed, self._requester, path, dict(query), list_item=key):
                yield Record(box.pop(), f"GET {path}")
        except TypeError as error:
            raise Unexpected(f"GET {path}", "is not a list") from error

    def _location(self, path: str) -> str:
        """Return the signed address of a download. It lasts a minute, and must never be shown."""
        try:
            self._requester.requestJson("GET", path)
        except _Redirected as redirect:
            return redirect.location
        raise ApiError("GitHub gave no address to download from")

    def _chunks(self, url: str, last_try: bool) -> Iterator[bytes]:
        """Download from storage, without the token. No error's text is passed on, since it would hold the address."""
        try:
            with requests.get(url, stream=True, timeout=STALL, auth=lambda request: request) as response:
                if (status := response.status_code) != 200:
                    if not last_try:
                        raise _Interrupted
                    raise ApiError(f"storage answered {status}", status if status == 404 else 0)
                for chunk in response.iter_content(CHUNK):
                    yield chunk
                    if self.budget.is_late:
                        raise BrokenOff("the time allowed ran out during the download")
        except requests.RequestException:
            raise BrokenOff("the download broke off twice") if last_try else _Interrupted from None

    @property
    def _requester(self) -> Requester:
        """Each thread has its own requester, since PyGithub's are not safe to share."""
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

    def requestJson(self, verb: str, url: str, parameters: Any = None, *arguments: Any, **options: Any) -> Answer:
        def send(url: str, parameters: Any) -> Answer:
            once = partial(self._past_limits, verb, url, parameters, *arguments, **options)
            return _retried(once) if verb == "GET" else once()

        try:
            return send(url, parameters)
        except _Redirected as redirect:  # as for a renamed repository. PyGithub follows only 301
            if not redirect.location.startswith(f"{self.base_url}/"):
                raise
            return send(redirect.location, None)

    def _past_limits(self, verb: str, *arguments: Any, **options: Any) -> Answer:
        """Send a request, waiting out a secondary rate limit once. If the limit still stands, nothing more is sent."""
        try:
            return self._try(verb, *arguments, **options)
        except _Limited as limit:
            self.budget.hold(limit.wait)
        try:
            return self._try(verb, *arguments, **options)
        except _Limited:
            self.budget.hold(math.inf)
            raise

    def _try(self, verb: str, *arguments: Any, **options: Any) -> Answer:
        self.budget.take()
        headers: dict[str, Any] = {}
        try:
            status, headers, text = super().requestJson(verb, *arguments, **options)
        except (requests.RequestException, RuntimeError, AssertionError) as error:  # the last two: another host
            raise RetryableError(f"GitHub could not be reached ({type(error).__name__})") from None
        finally:
            self.budget.settle(headers)
        if 300 <= status < 400 and "location" in headers:
            raise _Redirected(headers["location"])
        _check(verb, status, headers, text)
        return status, headers, text


def _retried(send: Callable[[], T]) -> T:
    for pause in PAUSES:
        with suppress(RetryableError):
            return send()
        time.sleep(pause)
    return send()


def unreadable(what: str, error: ApiError, permission: str) -> TriageError:
    fixes = {
        401: "The token is wrong or has expired: set GITHUB_TOKEN to a valid one.",
        403: f"Give the token the permission `{permission}`." if error.for_permission else "Do as GitHub says there.",
        404: "Check the owner, the name and any number. A private repository needs a token that can see it.",
    }
    usual = "Check GITHUB_API_URL. Only GitHub is supported." if isinstance(error, Unexpected) else "Try again later."
    return TriageError(f"{what} could not be read: {error}.", fixes.get(error.status, usual))


def _check(verb: str, status: int, headers: Mapping[str, str], text: str) -> None:
    """Raise for a bad answer. This is stricter than PyGithub, which takes a proxy's page for an empty list."""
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
        if headers.get("x-ratelimit-remaining") == "0":
            return Spent("GitHub's rate limit was reached")
        wait = headers.get("retry-after", "")
        return _Limited(int(wait) if wait.isdigit() else LONGEST_WAIT)
    if status >= 500:
        return RetryableError(f"GitHub answered {status}", status)
    if status == 410:  # its message is a misleading "Server Error"
        return ApiError("it has expired", status)
    said = f" {code(redact(message), limit=300)}" if message else ""
    for_permission = status == 403 and bool(_LACKS_PERMISSION.search(message))
    return ApiError(f"GitHub answered {status}{said}", status, for_permission)


def _boxed(_requester: Requester, _headers: object, record: Any, **_: object) -> Any:
    """Wrap a record in a list, in place of PyGithub's objects, which fetch a missing field unasked.

    PyGithub keeps every item that it has listed, so the reader empties each box to free the memory.
    """
    return [record]
