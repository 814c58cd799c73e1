"""Choose the one log that was asked for, among a pull request's jobs or a zip's members, and read part of it."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from ..logs.files import log_files
from ..logs.page import Query, page
from ..logs.stream import NotALog
from ..model.ci import Attempt, Job
from ..model.errors import InputError
from ..model.text import at_most, code
from ..redact import redact

T = TypeVar("T")

MOST_NAMED = 20


def page_of_file(argument: str, job: str | None, query: Query, max_chars: int) -> str:
    logs = log_files(argument)
    log = logs[0] if len(logs) == 1 else _only(_named(logs, job, lambda log: log.name), lambda log: log.name)
    try:
        return page(log.chunks(), query, max_chars)
    except NotALog as problem:
        raise InputError(f"{log.name}: {problem}.", "Give the job's log as text, a .gz or GitHub's .zip.") from None


def chosen_attempt(jobs: Sequence[Job], name: str | None, attempt_id: int | None) -> Attempt:
    """Return the attempt whose log triage read: a job's last, or if that passed, the failure before it."""
    if attempt_id and not name:
        named = [attempt for job in jobs for attempt in job.attempts if attempt.id == attempt_id]
        if not named:
            raise InputError(f"job {attempt_id} is not among the newest runs.", "Give the job's own URL.")
        return named[0]
    readable = [job for job in jobs if job.kind == "job" and job.last.result != "skipped"]
    found = _named(readable, name, lambda job: job.name)
    if not name or len({job.name for job in found}) == 1:
        failed = [job for job in found if job.last.result == "failed"]
        found = failed or [job for job in found if _attempt_to_read(job).result != "passed"] or found
    # One job often runs for both the push and the pull request. A report quotes the first, too.
    firsts = {(job.run.workflow, job.name): job for job in reversed(found)}
    return _attempt_to_read(_only([*firsts.values()][::-1], lambda job: job.name, lambda job: job.last.url or ""))


def _attempt_to_read(job: Job) -> Attempt:
    earlier = (attempt for attempt in reversed(job.attempts) if attempt.result == "failed")
    return next(earlier, job.last) if job.last.result in ("passed", "pending") else job.last


def _named(items: Sequence[T], name: str | None, name_of: Callable[[T], str]) -> Sequence[T]:
    """Return the items that have this whole name, or else those that have it as a part of theirs."""
    if not items:
        raise InputError("no job has a log yet.", "Wait for CI to run.")
    if not name:
        return items
    exact = [item for item in items if name_of(item) == name]
    if found := exact or [item for item in items if name.lower() in name_of(item).lower()]:
        return found
    raise InputError(f"no job with a log is named `{name}`.", f"Name one of {_listed(list(map(name_of, items)))}.")


def _only(items: Sequence[T], name_of: Callable[[T], str], url_of: Callable[[T], str] | None = None) -> T:
    """Return the one item, or raise an error that says how to choose among them."""
    if len(items) == 1:
        return items[0]
    names = list(map(name_of, items))
    if url_of and len(set(names)) == 1:
        raise InputError("several jobs have that name.", f"Give one's URL: {_listed(list(map(url_of, items)))}.")
    raise InputError("there are several jobs.", f"Name the job: {_listed(names)}.")


def _listed(names: list[str]) -> str:
    return ", ".join(at_most([code(redact(name), 200) for name in names], MOST_NAMED))
