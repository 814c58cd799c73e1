"""Read a CircleCI job's log, given the link in its commit status. The GitHub token never comes here."""

import json
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any
from urllib.parse import urljoin

import requests

from ..logs.files import CHUNK, BrokenOff

ORIGIN = "https://circleci.com"
TIMEOUT = 20
MOST_BYTES = 64 * 1024 * 1024  # of one answer; a step's output comes as one JSON value

_UUID = r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"
_PROJECT = r"(?P<vcs>gh|github|circleci)/(?P<project>\w[\w.-]*/(?!\.+/)[\w.-]+)"
_END = r"/?(?:[?#].*)?"
_NUMBERED = (
    re.compile(rf"https://circleci\.com/{_PROJECT}/(?P<number>\d+){_END}"),
    re.compile(rf"https://app\.circleci\.com/pipelines/{_PROJECT}/\d+/workflows/[\w-]+/jobs/(?P<number>\d+){_END}"),
)
_BY_ID = re.compile(rf"https://app\.circleci\.com/[\w./-]+/jobs?/(?P<id>{_UUID}){_END}")  # from its GitHub App


@dataclass(frozen=True)
class _StepRun:
    """One step on one of the job's parallel machines."""

    outputs: tuple[str, ...]  # addresses
    failed: bool
    timed_out: bool
    exit_code: int | None
    truncated: bool = False


class CircleLogs:
    """A reader of one repository's jobs. It reads no other project's, whatever a status links to."""

    def __init__(self, repository: str) -> None:
        self._repository = repository
        self._origin = os.environ.get("TRIAGEBOT_CIRCLECI_ORIGIN", ORIGIN)  # internal: the tests' server
        self._token = os.environ.get("CIRCLE_TOKEN", "").strip()

    def can_read(self, url: str) -> bool:
        return bool(self._numbered(url) or _BY_ID.fullmatch(url))

    def chunks(self, url: str, sha: str) -> Iterator[bytes]:
        """Yield the output of the job's failed steps, or of all if it passed. `sha` is the status's commit."""
        try:
            by_id = _BY_ID.fullmatch(url)
            steps = self._steps_by_id(by_id["id"], sha) if by_id else self._steps_by_number(url, sha)
            failed = [step for step in steps if step.failed or step.timed_out]
            for step in failed or steps:
                yield b"#!/bin/bash -eo pipefail\n"  # CircleCI's marks of a step, which its API leaves out of some
                yield from map(self._text if by_id else self._messages, step.outputs)
                yield from _closing(step, bool(failed))
        except (requests.RequestException, ValueError, LookupError, TypeError, AttributeError):
            raise BrokenOff("CircleCI did not give the log; a private project needs CIRCLE_TOKEN") from None

    def _numbered(self, url: str) -> re.Match[str] | None:
        link = next(filter(None, (form.fullmatch(url) for form in _NUMBERED)), None)
        is_ours = link and (link["vcs"] == "circleci" or link["project"].lower() == self._repository.lower())
        return link if is_ours else None

    def _steps_by_number(self, url: str, sha: str) -> list[_StepRun]:
        link: Any = self._numbered(url)
        vcs = "circleci" if link["vcs"] == "circleci" else "github"
        job = self._json(f"v1.1/project/{vcs}/{link['project']}/{link['number']}")
        if vcs == "circleci":
            _require_commit(sha, job.get("vcs_revision"))
        return [
            _StepRun(
                tuple(filter(None, [action.get("output_url")])),
                bool(action.get("failed")),
                bool(action.get("timedout")) or action.get("status") == "timedout",
                action.get("exit_code"),
                bool(action.get("truncated")),
            )
            for step in job["steps"]
            for action in step["actions"]
        ]

    def _steps_by_id(self, job_id: str, sha: str) -> list[_StepRun]:
        job = self._json(f"v3/jobs/{job_id}")["data"]
        if self._token:
            workflow = self._json(f"v2/workflow/{job['references']['workflow']['id']}")
            pipeline = self._json(f"v2/pipeline/{workflow['pipeline_id']}")
            _require_commit(sha, [pipeline.get("vcs"), pipeline.get("trigger_parameters")])
        return [
            _StepRun(
                tuple(
                    f"v3/jobs/{job_id}/{stream}?filter[execution]={machine}&filter[step_num]={int(step['num'])}"
                    for stream in ("stdout", "stderr")
                ),
                step.get("outcome") not in (None, "", "succeeded", "not_run"),
                step.get("outcome") == "timedout",
                step.get("exit_code"),
            )
            for machine, execution in enumerate(job["attributes"]["parallel_executions"])
            for step in execution["steps"]
        ]

    def _json(self, path: str) -> Any:
        return json.loads(self._text(path))

    def _text(self, path: str) -> bytes:
        return _get(f"{self._origin}/api/{path}", {"Circle-Token": self._token} if self._token else {})

    def _messages(self, address: str) -> bytes:
        if not address.startswith(("https://", f"{self._origin}/")):
            raise ValueError
        return b"".join(part["message"].encode(errors="replace") for part in json.loads(_get(address, {})))


def _require_commit(sha: str, source: object) -> None:
    """Refuse a job that is not for this commit. The token may open other projects, whose logs must not be quoted."""
    if sha not in str(source):
        raise BrokenOff("CircleCI does not say that the job ran for this commit")


def _closing(step: _StepRun, failed: bool) -> Iterator[bytes]:
    if step.truncated:
        raise BrokenOff("CircleCI cut the step's output short")
    if step.timed_out:
        yield b"\nToo long with no output (exceeded the limit)"
    yield b"\nExited with code exit status %d\n" % (step.exit_code or 1) if failed else b"\n"


def _get(url: str, headers: dict[str, str]) -> bytes:
    """Download the address. A redirect is followed without the headers, since they hold the token."""
    body = bytearray()
    with requests.get(url, headers=headers, timeout=TIMEOUT, stream=True, allow_redirects=not headers) as response:
        if response.is_redirect:
            return _get(urljoin(url, response.headers["location"]), {})
        response.raise_for_status()
        for chunk in response.iter_content(CHUNK):
            body += chunk
            if len(body) > MOST_BYTES:
                raise BrokenOff(f"a step's output is over {MOST_BYTES >> 20} MB")
    return bytes(body)
