"""The history's format: the kinds of record, their JSON, and how an older format's records are brought up to date.

A field at its default is left out, and an unknown one is ignored. So adding a field to the model needs no new format.
"""

import hashlib
import json
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any, Generic, TypeVar, cast

from ..forge.github.shapes import queued_pull
from ..model.ci import Attempt, Ending, Job, PastCommit, PastPull, PastRun, Run
from ..model.diff import Comparison, Diff
from ..model.findings import Diagnosis
from ..model.plan import Plan
from ..redact import redact, redact_lines

if TYPE_CHECKING:
    from cattrs import Converter

T = TypeVar("T")

FORMAT = 3


@dataclass(frozen=True)
class Kind(Generic[T]):
    name: str
    type: Any
    verbatim: bool = False  # it holds no text to show, and redaction could spoil it


@dataclass(frozen=True)
class Span:
    start: datetime
    end: datetime


@dataclass(frozen=True)
class Reading:
    """What one log was found to say."""

    diagnosis: Diagnosis
    digests: tuple[str | None, ...]  # of the pattern that made each finding
    edition: str  # the key of the version and patterns that read it
    had_attachments: bool = False


@dataclass(frozen=True)
class Retries:
    """The tests that failed and then passed within one job. Its reading says how they failed."""

    run: Run
    attempt: Attempt
    tests: tuple[str, ...]


@dataclass(frozen=True)
class Edition:
    version: str  # of triagebot
    reach: dict[str, str]  # by pattern: a digest of what decides which lines it takes


@dataclass(frozen=True)
class Files:
    """Parts of the default branch at one commit. A folder is a list of names, and a file is base64."""

    sha: str
    folders: dict[str, list[str]]
    contents: dict[str, str]


RUN: Kind[PastRun] = Kind("run", PastRun)  # by id, at the time of its creation
JOBS: Kind[tuple[Job, ...]] = Kind("jobs", tuple[Job, ...])  # by run and attempt
ENDING: Kind[Ending] = Kind("ending", Ending)  # by job
READING: Kind[Reading] = Kind("reading", Reading)  # by what was asked of the log
RETRIES: Kind[Retries] = Kind("retries", Retries)  # by job, at the time of its run
EDITION: Kind[Edition] = Kind("edition", Edition, verbatim=True)
PULL: Kind[PastPull] = Kind("pull", PastPull)  # by number, at the time of its last update
COMMIT: Kind[PastCommit] = Kind("commit", PastCommit)
MERGED: Kind[tuple[int, ...]] = Kind("merged", tuple[int, ...])  # by commit: the pull requests that brought it
TIP: Kind[str] = Kind("tip", str, verbatim=True)  # by branch
COMPARISON: Kind[Comparison] = Kind("comparison", Comparison)
COMMIT_DIFF: Kind[Diff] = Kind("commit-diff", Diff)
TREE: Kind[str] = Kind("tree", str, verbatim=True)  # by commit: the key of its paths
PATHS: Kind[frozenset[str]] = Kind("paths", frozenset[str])
PLAN: Kind[Plan] = Kind("plan", Plan)  # by commit and path
SCRIPTS: Kind[dict[str, str]] = Kind("scripts", dict[str, str])  # of a package.json, by commit and path
FILES: Kind[Files] = Kind("files", Files, verbatim=True)
LISTED: Kind[tuple[Span, ...]] = Kind("listed", tuple[Span, ...])  # when every run, or every pull request, is known
GONE: Kind[str] = Kind("gone", str)  # why something will never be had, so that it is not asked for again
OWNER: Kind[str] = Kind("owner", str, verbatim=True)  # the host, and the repository's id

KINDS = {kind.name: kind for kind in list(globals().values()) if isinstance(kind, Kind)}


def upgraded(kind: Kind[Any], data: Any, version: int) -> Any:
    """Convert a record of that format to today's. Every change of format has its steps here."""
    if version < 2:
        if kind is READING and "strays" in data["diagnosis"]:
            data["diagnosis"]["signs"] = [_as_sign(finding) for finding in data["diagnosis"].pop("strays")]
        if kind is EDITION:
            data["version"] = data.pop("engine")  # a hash of the source, which equals no version
    if kind is RUN and data["run"].get("event") == "merge_group" and "queued_pull" not in data["run"]:
        # 0.1.0 kept only the branch's name, and 0.2.0 carried such runs into format 2 as they were.
        data["run"]["queued_pull"] = queued_pull(data["run"].get("branch", ""))
    if version < 3 and kind is READING:
        _upgrade_to_format_3(data["diagnosis"])
    return data


def _upgrade_to_format_3(diagnosis: Any) -> None:
    """Convert format 2, which had a bare list of signs, two more kinds of them, and exit codes without commands."""
    if isinstance(signs := diagnosis.get("signs"), list):
        lines = [sign | {"kind": "harmless"} if sign["kind"] in ("summary", "part") else sign for sign in signs]
        diagnosis["signs"] = {"lines": lines}
    if exit_codes := diagnosis.pop("exit_codes", None):
        diagnosis["commands"] = [{"step": None, "exit_code": exit_code} for exit_code in exit_codes]


def _as_sign(finding: Any) -> Any:
    wording = {"shape": finding["signature"], "values": [], "text": finding["text"]}
    return {"line": finding.get("line", 0), "kind": "error", "wording": wording, "hidden": finding}


def redacted(kind: Kind[Any], data: Any) -> Any:
    """Redact a record by today's rules, which may be stricter than those that it was stored under."""
    return data if kind.verbatim else _redacted(data)


def encode(kind: Kind[T], value: T) -> Any:
    return redacted(kind, _converter().unstructure(value, kind.type))


def decode(kind: Kind[T], data: Any) -> T:
    return cast(T, _converter().structure(data, kind.type))


def digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True, default=str).encode()).hexdigest()[:16]


def _redacted(data: Any, field: str = "") -> Any:
    if isinstance(data, dict):
        return {name: _redacted(item, name) for name, item in data.items()}
    if isinstance(data, list | tuple):
        if field == "lines" and data and isinstance(data[0], str):
            return list(redact_lines(list(data)))
        return [_redacted(item) for item in data]
    if not isinstance(data, str):
        return data
    if field in ("title", "advice", "what", "keep_going"):  # sentences of ours, whose backticks must stay in pairs
        return "`".join(map(_redacted_line, data.split("`")))
    return "\n".join(redact_lines(data.split("\n"))) if "\n" in data else _redacted_line(data)


_redacted_line = lru_cache(10_000)(redact)  # most are names of jobs and steps


def _slim(attempt: Attempt) -> Attempt:
    """Keep only the skipped steps of a passing job. Steps are most of a listing, and nothing reads the others."""
    steps = tuple(step for step in attempt.steps if step.result == "skipped" or attempt.result != "passed")
    return replace(attempt, steps=steps)


@cache
def _converter() -> "Converter":
    # cattrs is slow to import, and most runs have no history.
    from cattrs.gen import make_dict_structure_fn, make_dict_unstructure_fn, override
    from cattrs.preconf.json import make_converter

    converter = make_converter(omit_if_default=True, detailed_validation=False)
    omitted = override(omit=True)
    # An attempt is kept without its run, which whoever asks for the jobs has. Attachments are not kept at all.
    write_attempt = make_dict_unstructure_fn(Attempt, converter, _cattrs_omit_if_default=True, run=omitted)
    read_attempt = make_dict_structure_fn(Attempt, converter, run=override(struct_hook=lambda run, _: run))
    converter.register_unstructure_hook(Attempt, lambda attempt: write_attempt(_slim(attempt)))
    converter.register_structure_hook(Attempt, lambda data, _: read_attempt(data | {"run": None}, Attempt))
    converter.register_structure_hook(Diagnosis, make_dict_structure_fn(Diagnosis, converter, attachments=omitted))
    return converter
