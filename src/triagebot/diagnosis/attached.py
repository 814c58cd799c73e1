"""Join what a job's files say to what its log says. A file adds a failure or sharpens one; it hides none."""

import re
from collections.abc import Sequence

from ..model.attachments import Attachment, Crash, ErrorLog, MissingDump, Skipped, TestResults
from ..model.findings import Finding
from ..redact import redact
from . import dumps, junit_tests, logged_errors
from .scan import Hit

MOST_MISSING = 10


def merge(
    findings: list[Finding], files: Sequence[Attachment], tables: list[ErrorLog], hits: list[Hit]
) -> tuple[list[Finding], tuple[Attachment, ...]]:
    """`tables` are the ranks' errors in the log, and `hits` the matched lines of its failed steps."""
    written = written_dumps(hits)
    crashes = sorted((each for each in files if isinstance(each, Crash)), key=lambda each: not is_among(each, written))
    results = [each for each in files if isinstance(each, TestResults)]
    logs = logged_errors.combine(tables, [each for each in files if isinstance(each, ErrorLog)], _global_ranks(hits))
    findings = junit_tests.merge(findings, results, _counted_failures(hits))
    findings = dumps.merge(findings, crashes)
    findings = logged_errors.merge(findings, logs)
    others = [each for each in files if not isinstance(each, Crash | ErrorLog | TestResults)]
    failing = [each for each in results if each.failed or each.retried]
    return findings, (*crashes, *logs, *failing, *others, *_missing(written, files))


def written_dumps(hits: Sequence[Hit]) -> list[str]:
    """The paths that the log says dumps were written to."""
    return list(dict.fromkeys(path.replace("\\", "/") for path in _captured(hits, "dump")))


def is_among(file: Attachment, paths: list[str]) -> bool:
    return any(_base_name(file.name) == _base_name(path) for path in paths)


def _missing(written: list[str], files: Sequence[Attachment]) -> list[MissingDump]:
    """An artifact that was not opened may well hold the dump, and so may a dump by another name."""
    unopened = any(isinstance(each, Skipped) and each.name == each.artifact for each in files)
    if unopened or sum(isinstance(each, Crash) for each in files) >= len(written):
        return []
    held = {_base_name(each.name) for each in files}
    return [MissingDump(name=redact(path)) for path in written if _base_name(path) not in held][:MOST_MISSING]


def _counted_failures(hits: list[Hit]) -> int:
    return max((int(count) for count in _captured(hits, "failures") if _is_number(count)), default=0)


def _global_ranks(hits: list[Hit]) -> dict[int, int]:
    """By local rank."""
    pairs = (
        (match.captures.get("local_rank", ""), match.captures.get("rank", "")) for hit in hits for match in hit.matches
    )
    return {int(local): int(rank) for local, rank in pairs if _is_number(local) and _is_number(rank)}


def _captured(hits: Sequence[Hit], name: str) -> list[str]:
    return [match.captures[name] for hit in hits for match in hit.matches if name in match.captures]


def _is_number(text: str) -> bool:
    return bool(re.fullmatch(r"[0-9]{1,9}", text))


def _base_name(path: str) -> str:
    return path.rpartition("/")[2]
