"""Findings that were kept, and whether they still hold under today's patterns."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import regex

from ..model.findings import Diagnosis, Finding
from ..model.needs import FindingsOf
from ..patterns.pattern import Pattern
from .records import EDITION, READING, Edition, Reading
from .store import History

OUTDATED = "it was read with other patterns, and cannot be read again"
WITH_EXCERPTS = 5  # findings of one log

_ENGINE = ("logs", "patterns", "diagnosis", "attachments")
_WORDING = ("title", "advice", "command", "signature", "url", "expires")


@dataclass(frozen=True)
class Recalled:
    diagnosis: Diagnosis  # without its outdated findings
    outdated: bool  # it had some
    same_engine: bool
    exact: bool  # reading the log again would give just these findings

    @property
    def partial(self) -> Diagnosis | None:
        """It still shows what the log had, but no longer what it lacked."""
        return replace(self.diagnosis, unread=OUTDATED) if self.diagnosis.findings else None


class Readings:
    def __init__(self, history: History, patterns: Sequence[Pattern]) -> None:
        self._history, self._patterns = history, patterns
        self._digests = {each.id: _digest(each.spec) for each in patterns}
        self._edition = Edition(_engine(), {each.id: _reach(each) for each in patterns})
        self._key = _digest([self._edition.engine, *(each.spec for each in patterns)])
        self._editions: dict[str, Edition | None] = {}

    def keep(self, need: FindingsOf, diagnosis: Diagnosis) -> Diagnosis:
        """Returns it as it will be recalled."""
        findings = tuple(
            replace(each, output=None, known_issue=None, excerpt=each.excerpt if at < WITH_EXCERPTS else None)
            for at, each in enumerate(diagnosis.findings)
        )
        kept = replace(diagnosis, findings=findings, attachments=(), considered=())
        digests = tuple(self._digests.get(each.pattern or "") for each in findings)
        if self._edition_of(self._key) is None:
            self._history.put(EDITION, self._key, self._edition)
            self._editions[self._key] = self._edition
        self._history.put(READING, key_of(need), Reading(kept, digests, self._key, bool(diagnosis.attachments)))
        return kept

    def recall(self, need: FindingsOf) -> Recalled | None:
        reading = self._history.get(READING, key_of(need))
        then = reading and self._edition_of(reading.edition)
        if not reading or not then:
            return None
        newcomers = [each for each in self._patterns if then.reach.get(each.id) != self._edition.reach[each.id]]
        standing = tuple(
            finding
            for finding, digest in zip(reading.diagnosis.findings, reading.digests, strict=True)
            if digest == self._digests.get(finding.pattern or "")
            and not any(_may_change(finding, each, is_new=each.id not in then.reach) for each in newcomers)
        )
        same_input = not reading.diagnosis.doubt and (need.with_attachments or not reading.had_attachments)
        return Recalled(
            diagnosis=replace(reading.diagnosis, findings=standing),
            outdated=len(standing) < len(reading.digests),
            same_engine=then.engine == self._edition.engine,
            exact=reading.edition == self._key and same_input,
        )

    def _edition_of(self, key: str) -> Edition | None:
        if key not in self._editions:
            self._editions[key] = self._history.get(EDITION, key)
        return self._editions[key]


def key_of(need: FindingsOf) -> str:
    attempt = need.attempt
    return f"{attempt.id} {attempt.started} {need.ending.value} {need.passing.id if need.passing else '-'}"


def _may_change(finding: Finding, newcomer: Pattern, is_new: bool) -> bool:
    """Whether a pattern that the log never met could take this finding away, or give a better one.

    A retry may be told anywhere in a log. So may a test's message, and the cause of a failure that nothing explained.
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


def _reach(pattern: Pattern) -> str:
    return _digest({key: value for key, value in pattern.spec.items() if key not in _WORDING})


@cache
def _engine() -> str:
    """The code that makes findings. Its version would not do, since an Action is installed from any commit."""
    package = Path(__file__).parent.parent
    files = [path for part in _ENGINE for path in sorted((package / part).rglob("*.py"))]
    return _digest([path.read_text(encoding="utf-8") for path in (*files, package / "redact.py")])


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True, default=str).encode()).hexdigest()[:16]
