"""A repository's settings, from `.github/triagebot.yml`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from .model.names import is_listed, is_listed_loosely
from .model.report import Link

FORMAT_VERSION = 1
FILE_NAMES = ("triagebot.yml", "triagebot.yaml")

_SHARDED = r"^(?!.*\{shard\}.*\{shard\})(?!(?:.*\*){5})(?![*\s]*\{shard\}[*\s]*$).*\{shard\}"
_SHARDED_FIX = "Write the job's name with one `{shard}` for its index, as in `e2e (*, {shard})`, and at most 4 `*`."


def _names(description: str) -> dict[str, Any]:
    return {"type": ["array", "string", "null"], "items": {"type": "string"}, "description": description}


def _number(least: int, description: str) -> dict[str, Any]:
    return {"type": "integer", "minimum": least, "description": description}


_LINK = {
    "type": "object",
    "properties": {
        "title": {"type": "string", "description": "The link's text."},
        "url": {"type": "string", "pattern": "^https?://", "description": "An address; `{pr}` and `{sha}` are filled."},
    },
    "required": ["title", "url"],
    "additionalProperties": False,
    "description": "Each link has a `title` and a `url`.",
}

SCHEMA = {
    "$schema": "https://json-schema.org/draft/2020-12/schema",
    "title": "triagebot settings",
    "description": "Settings are written as `key: value`, one on a line.",
    "type": "object",
    "additionalProperties": False,
    "properties": {
        "version": {"enum": [FORMAT_VERSION], "description": "Of this format. 1 by default."},
        "ignore": _names("Jobs that are shown, but neither set the status nor create a comment. `*` is a wildcard."),
        "shards": _names("Jobs that split one suite, such as `e2e (*, {shard})`. Each has one `{shard}`.")
        | {"pattern": _SHARDED, "items": {"type": "string", "pattern": _SHARDED, "description": _SHARDED_FIX}},
        "rerun": {"type": "boolean", "description": "Re-run a first attempt whose failed jobs are all flaky."},
        "status": {"type": "boolean", "description": "Set the commit status `triagebot`."},
        "annotations": {"type": "boolean", "description": "Mark new failures in the diff, with a check run."},
        "issues": {"type": "boolean", "description": "Keep an issue for each break and each costly flake."},
        "never-excuse": _names("Jobs whose failure always fails the commit status, in any letter case."),
        "may-skip": _names("Jobs and steps that an excused failure may skip or cancel. `*` is a wildcard."),
        "only-tests": _names("Steps that do nothing after their tests, whatever they run. `*` is a wildcard."),
        "max-excused": _number(0, "The most failed jobs with which the commit status still succeeds. 10 by default."),
        "opt-out": _names("Logins whose pull requests get no comment."),
        "links": {"type": ["array", "null"], "items": _LINK, "description": "Helpful links for the comment."},
        "max-requests": _number(20, "The most API requests for one pull request. 200 by default."),
        "max-seconds": _number(1, "How long to gather evidence before posting what is known. 300 by default."),
    },
}


@dataclass(frozen=True)
class Settings:
    ignore: tuple[str, ...] = ()
    shards: tuple[str, ...] = ()
    rerun: bool = False
    status: bool = False
    annotations: bool = False
    issues: bool = False
    never_excuse: tuple[str, ...] = ()
    may_skip: tuple[str, ...] = ()
    only_tests: tuple[str, ...] = ()
    max_excused: int = 10
    opt_out: tuple[str, ...] = ()
    links: tuple[Link, ...] = ()
    max_requests: int = 200
    max_seconds: int = 300

    def unmatched(self, jobs: Sequence[str], steps: Sequence[str]) -> Iterator[tuple[str, str]]:
        """Yield each setting's key with a name that it lists, and that none of those jobs or steps has."""
        for key, entries, names, fits in (
            ("never-excuse", self.never_excuse, jobs, is_listed_loosely),
            ("may-skip", self.may_skip, [*jobs, *steps], is_listed),
            ("only-tests", self.only_tests, steps, is_listed),
            ("ignore", self.ignore, jobs, is_listed),
        ):
            yield from ((key, entry) for entry in entries if not any(fits(name, [entry]) for name in names))


def parse_settings(name: str, content: bytes) -> Settings:
    """Read a settings file, or raise FileMistake."""
    from . import yamlfile

    data = yamlfile.read(name, content, SCHEMA).data
    values = {key.replace("-", "_"): value for key, value in data.items() if key != "version" and value is not None}
    for key in {"ignore", "shards", "never_excuse", "may_skip", "only_tests", "opt_out"} & values.keys():
        values[key] = _whole_names([values[key]] if isinstance(values[key], str) else values[key])
    values["links"] = tuple(Link(link["title"], link["url"]) for link in values.get("links", ()))
    return Settings(**values)


def _whole_names(entries: list[str]) -> tuple[str, ...]:
    """Join the entries whose brackets are still open, since YAML reads `[test (3.11, linux)]` as two."""
    names: list[str] = []
    for entry in entries:
        if names and names[-1].count("(") > names[-1].count(")") and not names[-1].endswith("*"):
            names[-1] += f", {entry}"
        else:
            names.append(entry)
    return tuple(names)
