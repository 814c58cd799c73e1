"""Read a CircleCI job's log, given the link in its commit status. The GitHub token never comes here."""

import json
import os
import re
from collections.abc import Iterator
from typing import Any

import requests

from ..logs.files import CHUNK, BrokenOff

ORIGIN = "https://circleci.com"
TIMEOUT = 20
MOST_BYTES = 64 * 1024 * 1024  # of one answer; a step's output comes as one JSON value

_JOB_LINK = re.compile(
    r"https://(?:circleci\.com/gh/(?P<project>[\w.-]+/[\w.-]+)"
    r"|app\.circleci\.com/pipelines/(?:gh|github)/(?P<piped>[\w.-]+/[\w.-]+)/\d+/workflows/[\w-]+/jobs)"
    r"/(?P<number>\d+)/?(?:[?#].*)?"
)


class CircleLogs:
    """Reads only the jobs of one repository, whatever a status links to."""

    def __init__(self, repository: str) -> None:
        self._repository = repository
        self._origin = os.environ.get("TRIAGEBOT_CIRCLECI_ORIGIN", ORIGIN)  # internal: the tests' server
        self._token = os.environ.get("CIRCLE_TOKEN", "").strip()

    def can_read(self, url: str) -> bool:
        return self._number(url) is not None

    def chunks(self, url: str) -> Iterator[bytes]:
        """The output of its failed steps or, for a job that passed, of all of them."""
        address = f"{self._origin}/api/v1.1/project/github/{self._repository}/{self._number(url)}"
        try:
            job = _get(address, {"Circle-Token": self._token} if self._token else {})
            actions = [action for step in job["steps"] for action in step["actions"]]
            failed = [action for action in actions if action.get("failed") or _timed_out(action)]
            for action in failed or actions:
                yield from self._output(action, bool(failed))
        except (requests.RequestException, ValueError, LookupError, TypeError, AttributeError):
            raise BrokenOff("CircleCI did not give the log; a private project needs CIRCLE_TOKEN") from None

    def _number(self, url: str) -> str | None:
        link = _JOB_LINK.fullmatch(url)
        return (
            link["number"] if link and (link["project"] or link["piped"]).lower() == self._repository.lower() else None
        )

    def _output(self, action: Any, failed: bool) -> Iterator[bytes]:
        """Between the lines with which CircleCI marks a step, which its API leaves out of some."""
        yield b"#!/bin/bash -eo pipefail\n"
        if address := action.get("output_url"):
            if not address.startswith(("https://", f"{self._origin}/")):
                raise ValueError
            yield from (part["message"].encode(errors="replace") for part in _get(address, {}))
        if action.get("truncated"):
            raise BrokenOff("CircleCI cut the step's output short")
        if _timed_out(action):
            yield b"\nToo long with no output (exceeded the limit)"
        yield b"\nExited with code exit status %d\n" % (action.get("exit_code") or 1) if failed else b"\n"


def _timed_out(action: Any) -> bool:
    return bool(action.get("timedout")) or action.get("status") == "timedout"


def _get(url: str, headers: dict[str, str]) -> Any:
    """A redirect would carry the token along, so one is followed only without it."""
    body = bytearray()
    with requests.get(url, headers=headers, timeout=TIMEOUT, stream=True, allow_redirects=not headers) as response:
        response.raise_for_status()
        for chunk in response.iter_content(CHUNK):
            body += chunk
            if len(body) > MOST_BYTES:
                raise BrokenOff(f"a step's output is over {MOST_BYTES >> 20} MB")
    return json.loads(body)
