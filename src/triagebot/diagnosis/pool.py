"""All the candidates of one job, with what is known of that job besides its log."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from ..knowledge import reads_as
from ..model.attachments import Attachment, ErrorLog
from ..model.ci import Ending, Step
from ..model.findings import DISTRIBUTED
from ..patterns.matcher import Matcher
from ..patterns.pattern import Pattern
from .candidates import FAILURE_RANKS, Candidate, place_of
from .scan import Hit, Scan
from .signature import normalise
from .steps import FailedStep


@dataclass(frozen=True)
class Circumstances:
    """What is known of a job besides its log."""

    name: str | None = None
    failed: bool | None = None  # as the CI service says; if None, the log decides
    steps: Sequence[Step] = ()
    ending: Ending = Ending.ORDINARY
    passing: Sequence[Scan] = ()
    attachments: Sequence[Attachment] = ()


class Pool:
    """All the candidates of one job, and what the passes need to know to weigh them."""

    def __init__(self, scan: Scan, job: Circumstances, steps: list[FailedStep]) -> None:
        self.scan, self.job, self.passing = scan, job, PassingLines(job.passing)
        self.by_step = {step: list(self.from_hits(step.hits, step)) for step in steps}
        self.attached: list[Candidate] = []  # from files, and from the CI service
        self.rank_tables: list[ErrorLog] = []  # what each rank said, for each distributed run
        self.retried: list[Candidate] = []
        self._matcher = Matcher(lambda _: None)

    def __iter__(self) -> Iterator[Candidate]:
        for candidates in (*self.by_step.values(), self.attached):
            yield from candidates

    def shown(self) -> list[Candidate]:
        return [candidate for candidate in self if candidate.shown]

    def applies(self, pattern: Pattern, step: FailedStep | None) -> bool:
        return pattern.applies(self.job.name, step.name if step else None)

    def is_noise(self, number: int, text: str, step: FailedStep) -> bool:
        return any(self.applies(match.pattern, step) for match in self.scan.scanner.noise(self._matcher, number, text))

    def from_hits(self, hits: Iterable[Hit], step: FailedStep | None) -> Iterator[Candidate]:
        """Yield a candidate for each matched line. Known issues are left out, since a later pass labels with them."""
        for hit in hits:
            matches = [
                match for match in hit.matches if not match.pattern.known_issue and self.applies(match.pattern, step)
            ]
            if matches and matches[0].pattern.transient:  # a peer's reset connection is no network flake
                matches.sort(key=lambda match: match.pattern.category != DISTRIBUTED)
            if matches:
                candidate = Candidate.of(matches[0], hit.passage, step)
                candidate.if_not_transient = next((match for match in matches if not match.pattern.transient), None)
                yield candidate


class PassingLines:
    """What a passing run prints too, and so is no failure."""

    def __init__(self, scans: Sequence[Scan]) -> None:
        self.scans = scans

    def __contains__(self, text: str) -> bool:
        return bool(self.scans) and normalise(text) in self._normalised

    @cached_property
    def alarming(self) -> list[str]:
        """The passing runs' lines, without all-clears: `0 errors` there must not excuse `3 errors` here."""
        return [text for text in self._lines if not reads_as("all-clear", text) or reads_as("not-all-clear", text)]

    @cached_property
    def failures(self) -> Counter[tuple[str, ...]]:
        """The most times that one passing run prints each failure. Tests that it retried do not count."""
        most: Counter[tuple[str, ...]] = Counter()
        for scan in self.scans:
            matches = (match for hit in scan.hits for match in hit.matches if match.pattern.rank in FAILURE_RANKS)
            if any("let_pass" in note.captures for note in scan.notes):  # it did not really pass
                continue
            retries = any(match.pattern.rank == "retried" for hit in scan.hits for match in hit.matches)
            found = (candidate for candidate in map(Candidate.of, matches) if not (retries and candidate.is_test))
            most |= Counter(map(place_of, found))
        return most

    @cached_property
    def _lines(self) -> set[str]:
        texts = {hit.matches[0].text for scan in self.scans for hit in scan.hits}
        passages = [step.tail for scan in self.scans for step in scan.outline.steps if step.tail]
        texts |= {alarm.text for scan in self.scans for alarm in scan.alarms}
        return texts | {text for passage in passages for _, text in passage.lines()}

    @cached_property
    def _normalised(self) -> set[str]:
        return set(map(normalise, self._lines))
