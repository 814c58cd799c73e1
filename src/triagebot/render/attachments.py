"""Attachments as JSON, as terminal lines, and in the words that the terminal and the comment share."""

import re
import shlex
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from ..model.attachments import (
    FROM_THE_LOG,
    Attachment,
    Crash,
    ErrorLog,
    Linked,
    LoggedError,
    MissingDump,
    Skipped,
    TestResults,
)
from ..model.text import Safe, code, counted, shorten
from . import markdown

MOST_SHOWN = 8  # attachments of one job
MOST_ROWS = 8  # of one error log

_REPORTS = {"junit": "a JUnit", "trx": "a TRX", "nunit": "an NUnit", "xunit": "an xUnit.net"}
_LINKED = {"core": "a core file", "hs-err": "the JVM's crash log", "pickle": "a pickle, such as a flight recording"}


@dataclass(frozen=True)
class View:
    """An attachment for the comment. Each value is Markdown."""

    sentence: str
    rows: tuple[tuple[str, ...], ...] = ()  # of the table by rank
    errors: tuple[str, ...] = ()
    stack: str = ""
    snippet: str = ""  # a command to run, or a step to add


def as_data(attachment: Attachment) -> dict[str, Any]:
    where = {"name": attachment.name, "artifact": attachment.artifact, "url": attachment.url}
    match attachment:
        case Crash():
            return {"kind": "minidump", **where, **_crash_data(attachment)}
        case ErrorLog(errors=errors, culprit_ranks=culprits, suspected=suspected):
            rows = [
                {key: getattr(error, key) for key in ("rank", "collective", "backend", "message")} for error in errors
            ]
            return {"kind": "error-log", **where, "culprit_ranks": culprits, "suspected": suspected, "errors": rows}
        case TestResults(total=total, failed=failed, retried=retried):
            return {"kind": attachment.format, **where, "tests": total, "failed": len(failed), "retried": len(retried)}
        case Linked(kind=kind):
            return {"kind": kind, **where}
        case MissingDump():
            return {"kind": "missing-dump", **where}
        case Skipped(why=why):
            return {"kind": "skipped", **where, "note": why}


def as_lines(attachments: tuple[Attachment, ...]) -> Iterator[str]:
    for attachment in attachments[:MOST_SHOWN]:
        yield f"{_subject(attachment)} {summary(attachment)}{f' {attachment.url}' if attachment.url else ''}"
        if isinstance(attachment, Crash):
            yield from (f"  #{number} {frame}" for number, frame in enumerate(attachment.stack))
            yield f"  $ {open_command(attachment)}"
        elif isinstance(attachment, ErrorLog):
            yield from (f"  {_row(error)}" for error in rows(attachment))
        elif isinstance(attachment, MissingDump):
            yield from (f"  {line}" for line in upload_step(attachment))
    if len(attachments) > MOST_SHOWN:
        yield f"And {counted(len(attachments) - MOST_SHOWN, 'more file')}; --format json lists them."


def as_views(attachments: Sequence[Attachment]) -> list[View]:
    return [_view(attachment) for attachment in attachments[:MOST_SHOWN]]


def summary(attachment: Attachment) -> str:
    """Describe the attachment, as the rest of a sentence that starts with its name."""
    match attachment:
        case Crash(reason=None):
            return "is a minidump that records no crash."
        case Crash(reason=str(reason), address=address, site=site):
            at = "" if address is None else f" at address `{address:#x}`"
            place = code(Safe(str(site)), 200) if site.module else "code outside any module"
            return f"is a minidump: `{reason}`{at}, in {place}."
        case ErrorLog(culprit_ranks=(_, *more) as culprits):
            ranks = f"{'ranks' if more else 'rank'} {shorten(', '.join(map(str, culprits)), 60)}"
            return f"suggests that the fault is in {ranks}." if attachment.suspected else f"puts the fault in {ranks}."
        case ErrorLog():
            return f"holds {counted(len(attachment.errors), 'error')}."
        case TestResults(total=total, failed=failed, retried=retried):
            retries = f", and {len(retried)} passed on a retry" if retried else ""
            tests = sum(not case.is_suite for case in failed)
            others = f", with {counted(len(failed) - tests, 'error')} outside any test" if len(failed) > tests else ""
            tally = f"{tests} of {counted(total, 'test')} failed{others}{retries}"
            return f"is {_REPORTS[attachment.format]} report: {tally}."
        case Linked(kind=kind):
            return f"is {_LINKED[kind]}."
        case MissingDump():
            return "was written, but is not among the artifacts. To upload it, add this step to the job:"
        case Skipped(why=why, was_opened=True):
            return f"may not name every failure, as {why}."
        case Skipped(why=why):
            return f"was not read, as {why}."
    raise AssertionError(attachment)


def rows(log: ErrorLog) -> list[LoggedError]:
    """Return the errors to show, by rank. Those of the ranks at fault are never left out."""
    kept = sorted(log.errors, key=lambda error: error.rank not in log.culprit_ranks)[:MOST_ROWS]
    return sorted(kept, key=lambda error: error.rank or 0)


def open_command(crash: Crash) -> str:
    path = f"./{crash.name}" if crash.name.startswith("-") else crash.name
    return shlex.join(["minidump-stackwalk", path])


def upload_step(dump: MissingDump) -> list[str]:
    """Return a workflow step that uploads the dump. The log chose its folder, so only a plain name is trusted."""
    folder = dump.name.rpartition("/")[0]
    is_plain = folder.replace(":", "", 1).translate(str.maketrans("", "", "/._- ")).isalnum() and ": " not in folder
    return [
        "- uses: actions/upload-artifact@v4",
        "  if: failure()",
        "  with:",
        "    name: crash-${{ job.check_run_id }}",
        f"    path: '{folder.removeprefix('./') if is_plain and '..' not in folder else '**'}/*.dmp'",
    ]


def _subject(attachment: Attachment) -> str:
    if isinstance(attachment, ErrorLog) and attachment.name == FROM_THE_LOG:
        return "The log"
    holder = (
        f" in {code(attachment.artifact)}" if attachment.artifact and attachment.artifact != attachment.name else ""
    )
    return code(attachment.name) + holder


def _view(attachment: Attachment) -> View:
    subject = markdown.link(markdown.prose(_subject(attachment)), attachment.url)
    sentence = f"{subject} {markdown.prose(summary(attachment))}"
    match attachment:
        case Crash(stack=stack):
            frames = (
                markdown.fence(f"#{n} {shorten(str(frame), 160)}" for n, frame in enumerate(stack)) if stack else ""
            )
            return View(sentence, stack=frames, snippet=markdown.fence([open_command(attachment)], "sh"))
        case ErrorLog(errors=errors) if errors and errors[0].rank is not None:
            return View(sentence, rows=tuple(_cells(error, attachment) for error in rows(attachment)))
        case ErrorLog():
            return View(sentence, errors=tuple(markdown.code(error.message, 160) for error in rows(attachment)))
        case MissingDump():
            return View(sentence, snippet=markdown.fence(upload_step(attachment), "yaml"))
    return View(sentence)


def _cells(error: LoggedError, log: ErrorLog) -> tuple[str, ...]:
    """Return a table's row.

    A pipe ends a cell even in code, and a backslash could undo its escape, so it is replaced.
    """
    rank = f"**{error.rank}**" if error.rank in log.culprit_ranks else str(error.rank)
    texts = (error.collective, error.backend, _gist(error.message))
    return rank, *(markdown.code(text.replace("|", "¦"), 120) if text else "" for text in texts)


def _gist(message: str) -> str:
    """Remove the long path of its own source with which gloo starts each message."""
    return re.sub(r"\[\S+\.(?:cc|h):\d+\] ", "", message)


def _crash_data(crash: Crash) -> dict[str, Any]:
    site = crash.site
    return {
        "os": crash.os,
        "cpu": crash.cpu,
        "reason": crash.reason,
        "address": None if crash.address is None else hex(crash.address),
        "module": site.module,
        "offset": None if site.offset is None else hex(site.offset),
        "function": site.function,
        "file": site.file,
        "line": site.line,
        "stack": [str(frame) for frame in crash.stack],
    }


def _row(error: LoggedError) -> str:
    labels = (None if error.rank is None else f"rank {error.rank}", error.collective, error.backend)
    return f"{', '.join(filter(None, labels)) or 'error'}: {shorten(_gist(error.message), 160)}"
