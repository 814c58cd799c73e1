"""Which parts of a log failed. The log has no true step boundaries, so the API's times are used where there are any."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property
from math import inf
from typing import TypeVar

from ..knowledge import reads_as
from ..logs.outline import LogStep
from ..logs.stream import Passage
from ..model.ci import Step
from ..patterns.matcher import Match
from .scan import Alarm, Hit, Scan

AtLine = TypeVar("AtLine", Hit, Match, Alarm)

LAST_WORDS = 8  # lines that an action may print after the error that ends it
MOST_EARLIER = 5  # steps before a failed one, in which its cause is looked for

_ROUNDING = timedelta(seconds=1)  # the API cuts times to whole seconds


@dataclass(frozen=True, eq=False)
class FailedStep:
    scan: Scan
    part: LogStep | None  # None if the log holds nothing of the step
    name: str | None
    number: int | None = None
    opening: int = 1  # the line that the step's page counts from

    @property
    def hits(self) -> list[Hit]:
        return self._own(self.scan.hits)

    @property
    def notes(self) -> list[Match]:
        return self._own(self.scan.notes)

    @property
    def alarms(self) -> list[Alarm]:
        return self._own(self.scan.alarms)

    def is_marked(self, line: int) -> bool:
        """Return True if the runner marked that line as an error."""
        return bool(self.part and line in self.part.errors)

    def passage_with(self, line: int) -> Passage | None:
        """Return the kept lines around that one. Only those near a match, and a step's last, are kept."""
        passage = self.scan.kept.passage_with(line) or (self.part.tail if self.part else None)
        return passage if passage and 0 <= line - passage.first < len(passage.texts) else None

    def text_at(self, line: int) -> str | None:
        passage = self.passage_with(line)
        return passage.texts[line - passage.first] if passage else None

    def _own(self, lines: list[AtLine]) -> list[AtLine]:
        if self.part is None:
            return []
        start = bisect_left(lines, max(self.part.first, self.part.output), key=lambda found: found.line)
        return lines[start : bisect_right(lines, self.part.last, key=lambda found: found.line)]

    @property
    def end(self) -> int:
        return self.tail[-1][0] if self.tail else 0

    @property
    def ends_in_failure(self) -> bool:
        """Return False for an action that marked a line as an error and then worked on, as some passing ones do."""
        if self.number or not self.part or self.part.is_script or not self.part.errors:
            return True
        return self.end - self.part.errors[-1] <= LAST_WORDS

    @cached_property
    def over(self) -> float:
        """The line at which the runner said that the command had ended. What follows is the runner's own work."""
        said = (hit.matches[0] for hit in reversed(self.hits) if hit.matches[0].pattern.rank != "hint")
        return next((match.line for match in said if reads_as("step-over", match.text)), inf)

    @cached_property
    def tail(self) -> list[tuple[int, str]]:
        """The step's last lines that are not blank."""
        lines = self.part.tail.lines() if self.part and self.part.tail else []
        return [(number, text) for number, text in lines if text.strip()]


def failed_steps(scan: Scan, reported: Sequence[Step]) -> list[FailedStep]:
    """Match the steps that the CI service `reported` as failed to parts of the log: by time, or else by order."""
    parts = [part for part in scan.outline.steps if part.last >= part.first]
    marked = [part for part in parts if part.failed]
    failed = [step for step in reported if step.result in ("failed", "cancelled")]
    if any(part.is_parallel and part.failed for part in parts):
        return _in_order_of_ending(scan, marked, failed)
    timed = [found for step in failed for found in _parts_of(step, parts, scan)]
    if any(found.part for found in timed):
        return timed
    if failed and len(marked) == len(failed):
        return [
            FailedStep(scan, part, step.name, step.number, part.first)
            for part, step in zip(marked, failed, strict=True)
        ]
    with_errors = [part for part in parts if part.errors]
    working = [part for part in parts if not part.is_cleanup]
    chosen = marked or with_errors or _as_one(working or parts)
    return [FailedStep(scan, part, part.name) for part in chosen]


def steps_that_may_hide_a_failure(failed: FailedStep) -> list[FailedStep]:
    """Return the last few steps before it whose exit code was dropped, as by a pipe. The nearest is first."""
    start = failed.part.first if failed.part else 0
    earlier = [part for part in failed.scan.outline.steps if part.last < start and part.last >= part.output]
    hiding = [
        part for part in earlier[-MOST_EARLIER:] if part.failed or reads_as("drops-status", "\n".join(part.script))
    ]
    return [FailedStep(failed.scan, part, part.name) for part in reversed(hiding)]


def _in_order_of_ending(scan: Scan, marked: list[LogStep], failed: list[Step]) -> list[FailedStep]:
    """Match parallel steps to the log's failures by the order in which they ended, since their times overlap."""
    if len(failed) == len(marked):
        failed = sorted(failed, key=lambda step: step.ended.timestamp() if step.ended else inf)
        pairs = zip(marked, failed, strict=True)
        return [FailedStep(scan, part, step.name) for part, step in pairs if not part.is_wait]
    found = [FailedStep(scan, part, part.name) for part in marked if not part.is_wait]
    if len(failed) > len(marked):
        found.append(FailedStep(scan, None, None))
    return found


def _parts_of(step: Step, parts: list[LogStep], scan: Scan) -> list[FailedStep]:
    """Return the parts of the log that failed within one step. A composite action has several parts."""
    inside = [part for part in parts if _within(step, part)]
    chosen = [part for part in inside if part.failed] or [part for part in inside if not part.is_cleanup] or inside
    if not chosen:
        return [FailedStep(scan, None, step.name, step.number)]
    return [FailedStep(scan, part, step.name, step.number, inside[0].first) for part in chosen]


def _within(step: Step, part: LogStep) -> bool:
    stamps = part.tail.stamps if part.tail else ()
    if not (step.started and step.ended and stamps):
        return False
    try:
        began = datetime.fromisoformat(part.started or stamps[0])
        ended = datetime.fromisoformat(part.failed_at if part.failed and part.failed_at else stamps[-1])
    except ValueError:
        return False
    return step.started <= began and ended <= step.ended + _ROUNDING


def _as_one(parts: list[LogStep]) -> list[LogStep]:
    """Join the parts into one, to search the whole log when nothing says which step failed."""
    if len(parts) <= 1:
        return parts
    ending = next((part for part in reversed(parts) if part.tail and any(part.tail.texts)), parts[-1])
    return [LogStep(parts[0].first, last=parts[-1].last, tail=ending.tail)]
