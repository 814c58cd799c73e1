"""Findings that were kept, and whether they still hold under today's patterns."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import lru_cache, partial
from typing import TypeVar

import regex

from .. import __version__
from ..forge import ApiError, Once
from ..model.ci import Attempt
from ..model.findings import Diagnosis, Finding
from ..model.needs import FindingsOf
from ..model.testnames import same_test
from ..patterns.pattern import Pattern
from .records import EDITION, READING, RETRIES, Edition, Reading, Retries, digest
from .store import History, Unusable

T = TypeVar("T")

OTHER_PATTERNS = "it was read with other patterns, and cannot be read again"
OTHER_VERSION = "it was read by another version of triagebot, and cannot be read again"
WITH_EXCERPTS = 5  # findings of one log

_WORDING = ("title", "advice", "command", "signature", "url", "expires")


@dataclass(frozen=True)
class Recalled:
    diagnosis: Diagnosis  # marked `unread` if it is outdated: it still shows what the log had, but not what it lacked
    exact: bool  # reading the log again would give just these findings


class Readings:
    def __init__(self, history: History, patterns: Sequence[Pattern]) -> None:
        self._history, self._patterns = history, patterns
        self._digests = {pattern.id: _digest_of(pattern) for pattern in patterns}
        self._edition = Edition(__version__, {pattern.id: _reach(pattern) for pattern in patterns})
        self._key = digest([__version__, *map(_digest_of, patterns)])
        self._editions: dict[str, Edition | None] = {}

    def keep(self, need: FindingsOf, diagnosis: Diagnosis) -> Diagnosis:
        """Store the diagnosis, and return it as it will be recalled."""
        findings, retried = _slim(diagnosis.findings), _slim(diagnosis.retried)
        kept = replace(diagnosis, findings=findings, retried=retried, step_ends=(), attachments=(), considered=())
        if tests := tuple(finding.test for finding in retried if finding.test):
            attempt = need.attempt
            self._history.put_all(RETRIES, [(attempt.id, attempt.run.created, Retries(attempt.run, attempt, tests))])
        digests = tuple(self._digests.get(finding.pattern or "") for finding in findings)
        if self._edition_of(self._key) is None:
            self._history.put(EDITION, self._key, self._edition)
            self._editions[self._key] = self._edition
        reading = Reading(kept, digests, self._key, bool(diagnosis.attachments))
        return self._history.put(READING, key_of(need), reading).diagnosis

    def recall(self, need: FindingsOf) -> Recalled | None:
        reading = self._history.get(READING, key_of(need))
        then = self._edition_of(reading.edition) if reading else None
        if not reading or not then:
            return None
        if then.version != __version__:
            return Recalled(replace(reading.diagnosis, unread=OTHER_VERSION), exact=False)
        changed = [one for one in self._patterns if then.reach.get(one.id) != self._edition.reach[one.id]]
        standing = tuple(
            finding
            for finding, made_by in zip(reading.diagnosis.findings, reading.digests, strict=True)
            if made_by == self._digests.get(finding.pattern or "")
            and not any(_may_change(finding, pattern, is_new=pattern.id not in then.reach) for pattern in changed)
        )
        may_find_retries = not reading.digests and any(pattern.rank == "retried" for pattern in changed)
        if len(standing) < len(reading.digests) or may_find_retries:
            return Recalled(replace(reading.diagnosis, findings=standing, unread=OTHER_PATTERNS), exact=False)
        same_input = not reading.diagnosis.doubt and (need.with_attachments or not reading.had_attachments)
        return Recalled(reading.diagnosis, exact=reading.edition == self._key and same_input)

    def retries(self, since: datetime) -> list[Retries]:
        """Return the retries that are on record since then, oldest first."""
        kept = self._history.since(RETRIES, since)
        return [replace(found, attempt=replace(found.attempt, run=found.run)) for found in kept]

    def _edition_of(self, key: str) -> Edition | None:
        if key not in self._editions:
            self._editions[key] = self._history.get(EDITION, key)
        return self._editions[key]


class RememberedLogs:
    """Logs for a pull request's triage, taken from the history if that saves a download or the log has expired."""

    def __init__(
        self,
        read_log: Callable[[FindingsOf], Diagnosis],
        readings: Callable[[], Readings],
        own: Collection[int | str],
        on_failure: Callable[[Unusable], None],
    ) -> None:
        self._read_log, self._readings, self._own, self._on_failure = read_log, readings, own, on_failure
        self._once, self._failed = Once(), False

    def diagnosis(self, need: FindingsOf) -> Diagnosis:
        """Return the diagnosis. The pull request's own logs are read afresh, since the comment needs more detail."""
        recalled = self._ask(lambda readings: readings.recall(need))
        if recalled and recalled.exact and need.attempt.id not in self._own:
            return recalled.diagnosis
        try:
            return self._read_log(need)
        except ApiError:
            if not recalled or not (recalled.exact or recalled.diagnosis.findings):
                raise
            kept = recalled.diagnosis
            return kept if recalled.exact else replace(kept, retried=(), unread=kept.unread or OTHER_PATTERNS)

    def retries(self, test: str, since: datetime) -> list[Attempt]:
        """Return the jobs in which a scan saw that test retried."""
        recorded = self._once(since, lambda: self._ask(lambda readings: readings.retries(since))) or ()
        return [found.attempt for found in recorded if any(same_test(test, other) for other in found.tests)]

    def _ask(self, question: Callable[[Readings], T]) -> T | None:
        try:
            return None if self._failed else question(self._once(Readings, self._readings))
        except Unusable as unusable:
            self._failed = True
            self._once(Unusable, partial(self._on_failure, unusable))
            return None


def key_of(need: FindingsOf) -> str:
    attempt = need.attempt
    return f"{attempt.id} {attempt.started} {need.ending.value} {need.passing.id if need.passing else '-'}"


def _slim(findings: Sequence[Finding]) -> tuple[Finding, ...]:
    return tuple(
        replace(finding, output=None, known_issue=None, excerpt=finding.excerpt if at < WITH_EXCERPTS else None)
        for at, finding in enumerate(findings)
    )


def _may_change(finding: Finding, newcomer: Pattern, is_new: bool) -> bool:
    """Return True if a pattern that the log was not read with could remove this finding, or give a better one.

    A retry may be reported anywhere in a log. So may a test's message, and the cause of an unexplained failure.
    """
    if newcomer.rank == "retried" or (newcomer.rank == "detail" and finding.test):
        return True
    if is_new and (finding.guess or finding.generic):
        return True
    lines = (finding.text, *(finding.excerpt.lines if finding.excerpt else ()))
    try:
        return any(regex.search(source, line, timeout=0.1) for source in newcomer.regexes for line in lines)
    except TimeoutError:
        return True


@lru_cache(maxsize=4096)
def _digest_of(pattern: Pattern) -> str:
    return digest(pattern.spec)


@lru_cache(maxsize=4096)
def _reach(pattern: Pattern) -> str:
    return digest({key: value for key, value in pattern.spec.items() if key not in _WORDING})
