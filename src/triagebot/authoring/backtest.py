"""What a set of patterns changes: one log's judgement without them, against its judgement with them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from ..model.findings import Finding
from ..model.report import Judgement
from ..model.text import counted, shorten
from ..patterns.matcher import Match
from ..patterns.pattern import Pattern
from ..redact import redact
from .breadth import power

MOST_SHOWN = 5  # matched lines for each pattern, in failed logs and again in passing ones
WIDTH = 140


@dataclass(frozen=True)
class Effect:
    kind: str  # in capitals if a real break could get through
    text: str


@dataclass
class Hits:
    """What one pattern matches in the failed logs, or in the passing ones."""

    lines: int = 0
    logs: int = 0
    shown: list[str] = field(default_factory=list)

    def add(self, log: str, lines: Sequence[tuple[int, str]]) -> None:
        self.lines += len(lines)
        if lines:
            self.logs += 1
        room = lines[: MOST_SHOWN - len(self.shown)]
        self.shown += [f"{log}:{number}: {shorten(redact(text).strip(), WIDTH)}" for number, text in room]

    def describe(self, kind: str) -> Iterator[str]:
        if self.lines:
            yield f"  {counted(self.lines, 'line')} in {counted(self.logs, f'{kind} log')}"
            yield from (f"    {line}" for line in self.shown)


class Trial:
    """The results of a backtest. It keeps only what will be printed, so that any number of logs can be added."""

    def __init__(self, patterns: Sequence[Pattern]) -> None:
        self._patterns = {pattern.id: pattern for pattern in patterns}
        self._failed = {name: Hits() for name in self._patterns}
        self._passing = {name: Hits() for name in self._patterns}
        self._changes: list[tuple[str, list[Effect]]] = []

    def add(self, log: str, before: Judgement, after: Judgement, matches: Sequence[Match]) -> None:
        hits = self._passing if before.state == "passed" else self._failed
        failures = [judged.finding for judged in after.findings]
        for name, pattern in self._patterns.items():
            lines = [(match.line, match.text) for match in matches if match.pattern.id == name]
            lines += [(test.line or 0, test.text) for test in failures if test.test and pattern.names(test.test)]
            hits[name].add(log, lines)
        hushed = {match.line for match in matches if power(self._patterns[match.pattern.id]) == "hide"}
        changes = [*_outcome(before, after), *_excused(before, after), *_hidden(before, after, hushed)]
        self._changes.append((log, changes))

    def add_untouched(self, log: str) -> None:
        self._changes.append((log, []))

    def report(self) -> Iterator[str]:
        for name, pattern in self._patterns.items():
            yield f"{name} ({pattern.origin})"
            hits = [*self._failed[name].describe("failed"), *self._passing[name].describe("passing")]
            yield from hits or ["  matches nothing"]
            if self._passing[name].lines and pattern.rank == "cause":
                yield "  Passing runs print this, so it may be no cause. Narrow it, or try `rank: symptom`."
            if pattern.is_limited:
                yield "  Tried in every job and step: a log file does not carry GitHub's names for them."
            yield ""
        for log, changes in self._changes:
            if changes:
                yield from (log, *(f"  {change.kind}: {change.text}" for change in changes), "")
        yield self._tally()

    def _tally(self) -> str:
        kinds = [change.kind for _, changes in self._changes for change in changes]
        changed = f"{counted(kinds.count('headline'), 'headline')} and {counted(kinds.count('verdict'), 'verdict')}"
        risks = f"{counted(kinds.count('EXCUSED'), 'failure')} would be excused and {kinds.count('HIDDEN')} hidden"
        return f"In {counted(len(self._changes), 'log')}, {changed} would change; {risks}."


def _outcome(before: Judgement, after: Judgement) -> Iterator[Effect]:
    if (old := _named(before.headline)) != (new := _named(after.headline)):
        yield Effect("headline", f"{old} -> {new}")
    if (old := _verdict(before)) != (new := _verdict(after)):
        yield Effect("verdict", f"{old} -> {new}")


def _excused(before: Judgement, after: Judgement) -> Iterator[Effect]:
    already = {judged.finding.line for judged in before.findings if judged.ruling.excuses}
    for judged in after.findings:
        if judged.ruling.excuses and judged.finding.line not in already:
            issue = judged.finding.known_issue
            by = issue.pattern if issue else judged.finding.pattern
            yield Effect("EXCUSED", f"as {judged.ruling.verdict} by {by}, {_quoted(judged.finding)}")


def _hidden(before: Judgement, after: Judgement, hushed: set[int]) -> Iterator[Effect]:
    """Yield the failures that were lost. A guess that gives way to a known cause is no loss, unless it now excuses."""
    kept = [judged.finding for judged in after.findings]
    lines, signatures = {found.line for found in kept}, {(found.signature, found.file) for found in kept}
    is_excused = bool(after.ruling and after.ruling.excuses)
    for finding in (judged.finding for judged in before.findings):
        gone = finding.line not in lines and (finding.signature, finding.file) not in signatures
        if gone and (not (finding.guess or finding.generic) or finding.line in hushed or is_excused):
            yield Effect("HIDDEN", _quoted(finding))
        elif not finding.guess and any(found.guess and found.line == finding.line for found in kept):
            yield Effect("now only a guess", _quoted(finding))


def _named(finding: Finding | None) -> str:
    return f"line {finding.line or '?'} ({finding.pattern or 'a guess'})" if finding else "none"


def _quoted(finding: Finding) -> str:
    return f"line {finding.line or '?'}: {shorten(finding.text, WIDTH)}"


def _verdict(job: Judgement) -> str:
    return job.ruling.verdict if job.ruling else job.state
