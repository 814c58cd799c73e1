"""Requests to GitHub's REST API, within a budget.

PyGithub makes them, but with its retries off: they repeat a POST, and sleep for up to an hour at a rate limit.
"""

import json
import os
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

import requests
from github import Auth, Github
from github.Requester import Requester

from ...model.errors import InputError
from ...model.text import code
from ...redact import redact
from .budget import ApiError, Budget, Spent

PAGE = 100
TIMEOUT = 20  # seconds without a byte
PAUSES = (0.2, 1.0)  # before each further try
LONGEST_WAIT = 60  # seconds, for a secondary rate limit


@dataclass(frozen=True)
class Answer:
    headers: Mapping[str, str]
    data: Any


class Client:
    """Safe to share between threads. Only an `essential` request may use the budget's reserve."""

    def __init__(self, api_url: str, token: str, budget: Budget) -> None:
        self.budget = budget
        self.api_url, self._token = api_url.rstrip("/"), token
        self._local = threading.local()

    @classmethod
    def from_environment(cls, budget: Budget) -> "Client":
        token = (os.environ.get("GITHUB_TOKEN") or os.environ.get("GH_TOKEN") or "").strip()
        if not token:
            fix = "Set GITHUB_TOKEN, such as with `export GITHUB_TOKEN=$(gh auth token)`."
            raise InputError("there is no token, and GitHub serves no logs without one.", fix)
        if not (token.isascii() and token.isprintable()):
            raise InputError("the token holds a line break or another odd character.", "Set GITHUB_TOKEN again.")
        return cls(_api_url(), token, budget)

    def get(self, path: str, essential: bool = False, **query: object) -> Any:
        return self._read_json(path, query, essential).data

    def pages(self, path: str, key: str | None = None, essential: bool = False, **query: object) -> Iterator[Any]:
        """Every item, each page fetched only when it is reached. `key` names the list in a wrapped answer."""
        page = 1
        while True:
            answer = self._read_json(path, {**query, "per_page": PAGE, "page": page}, essential)
            yield from answer.data[key] if key else answer.data
            if 'rel="next"' not in answer.headers.get("link", ""):
                return
            page += 1

    def location(self, path: str) -> str:
        """The signed address of a download. It lasts a minute, and must never be shown."""
        if location := self._read(path, {}, essential=False).headers.get("location"):
            return location
        raise ApiError("GitHub gave no address to download from")

    def write(self, verb: str, path: str, body: Mapping[str, object] | None = None) -> Any:
        """A write that is answered with an error may have been done all the same, so only an edit is sent again."""
        send = partial(self._request, verb, path, {}, body, essential=True)
        return (_with_retries(send) if verb == "PATCH" else send()).data

    def _read(self, path: str, query: Mapping[str, object], essential: bool) -> Answer:
        return _with_retries(partial(self._request, "GET", path, query, None, essential))

    def _read_json(self, path: str, query: Mapping[str, object], essential: bool) -> Answer:
        answer = self._read(path, query, essential)
        if not isinstance(answer.data, dict | list):
            raise ApiError("GitHub's answer was empty")
        return answer

    def _request(self, verb: str, path: str, query: Mapping[str, object], body: object, essential: bool) -> Answer:
        self.budget.take(essential)
        headers: dict[str, str] = {}
        try:
            status, headers, text = self._requester().requestJson(verb, path, dict(query), input=body)
        except (requests.RequestException, RuntimeError) as error:  # the latter is a redirect to another host
            raise RetryableError(f"GitHub could not be reached ({type(error).__name__})") from None
        finally:
            self.budget.settle(headers)
        try:
            data = json.loads(text) if text and status != 302 else None
        except ValueError:
            raise RetryableError(f"GitHub answered {status}, and not in JSON", status if status >= 400 else 0) from None
        if status >= 300 and status != 302:
            raise _refusal(status, headers, data)
        return Answer(headers, data)

    def _requester(self) -> Requester:
        """One for each thread: PyGithub's are not safe to share."""
        if not hasattr(self._local, "github"):
            self._local.github = Github(
                auth=Auth.Token(self._token),
                base_url=self.api_url,
                user_agent="triagebot",
                timeout=TIMEOUT,
                retry=None,
                seconds_between_requests=None,
                seconds_between_writes=None,
            )
        requester: Requester = self._local.github.requester
        return requester


class RetryableError(ApiError):
    """A failure that another try may cure."""

    wait = 0.0


def _with_retries(send: Callable[[], Answer]) -> Answer:
    for pause in PAUSES:
        try:
            return send()
        except RetryableError as failure:
            time.sleep(failure.wait or pause)
    return send()


def _api_url() -> str:
    """Another server's token must not go to github.com for want of its API's address."""
    is_github = (os.environ.get("GITHUB_SERVER_URL") or "https://github.com").rstrip("/") == "https://github.com"
    url = os.environ.get("GITHUB_API_URL") or ("https://api.github.com" if is_github else "")
    if not url.startswith(("https://", "http://")):
        raise InputError("GITHUB_API_URL does not hold the server's API address.", "Write it like https://HOST/api/v3.")
    return url


def _refusal(status: int, headers: Mapping[str, str], data: Any) -> ApiError:
    message = str(data.get("message", "")) if isinstance(data, dict) else ""
    if status == 429 or (status == 403 and ("rate limit" in message.lower() or "retry-after" in headers)):
        wait = headers.get("retry-after", "")
        if not wait.isdigit() or int(wait) > LONGEST_WAIT:
            return Spent("GitHub's rate limit was reached")
        failure = RetryableError("GitHub's secondary rate limit was reached")
        failure.wait = int(wait)
        return failure
    if status >= 500:
        return RetryableError(f"GitHub answered {status}", status)
    if status == 410:  # its message is a misleading "Server Error"
        return ApiError("it has expired", status)
    return ApiError(f"GitHub answered {status}{f' {code(redact(message))}' if message else ''}", status)
