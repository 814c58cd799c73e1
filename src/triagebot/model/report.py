"""The one report behind the terminal, the JSON and the comment."""

from dataclasses import dataclass, replace
from datetime import datetime
from enum import StrEnum
from typing import Literal

from .attachments import Attachment
from .ci import Job, Pull, Result, Run
from .findings import Considered, Excerpt, Finding
from .site import Site
from .text import Safe

Verdict = Literal["new", "unknown", "flaky", "upstream"]
Confidence = Literal["suspected", "likely", "confirmed"]
Status = Literal["new", "undecided", "pending", "excused", "passing"]

WORST_FIRST: tuple[Verdict, ...] = ("new", "unknown", "flaky", "upstream")
WEAKEST_FIRST: tuple[Confidence | None, ...] = (None, "suspected", "likely", "confirmed")
EXCUSES: tuple[Verdict, ...] = ("flaky", "upstream")


class Condition(StrEnum):
    """What a failed job must meet to be green. The docs and the JSON use the same names."""

    EVIDENCE = "evidence-fits"
    UNTOUCHED = "check-untouched"
    SAME_OUTPUT = "nothing-new-printed"
    PLAIN_COMMAND = "plain-command"
    FINISHED = "tool-finished"
    NOTHING_SKIPPED = "nothing-skipped"


@dataclass(frozen=True)
class Unmet:
    """A condition that an excused job does not meet. Untrusted text in it stands between backticks."""

    condition: Condition
    what: str  # what is therefore not tested, as a phrase
    remedy: str = ""  # a sentence for a maintainer, on what would meet the condition


@dataclass(frozen=True)
class Acceptance:
    """A maintainer's decision to let the failures pass, made with `/triagebot accept`."""

    by: Safe
    reason: Safe
    time: datetime
    url: str | None = None


@dataclass(frozen=True)
class Link:
    label: str
    url: str


@dataclass(frozen=True)
class Annotation:
    """A note on a line of the source."""

    path: str
    line: int
    title: str
    message: str


@dataclass(frozen=True)
class Ruling:
    """A verdict with its grounds. Its sentences are ours: they may have slots, and untrusted text in backticks."""

    verdict: Verdict
    confidence: Confidence | None
    reason: str
    next_step: str = ""
    evidence: tuple[Link, ...] = ()
    fixed_upstream: bool = False
    rule: str = ""  # the name of the rule that decided
    sides: tuple[Safe, Safe] | None = None  # a message here, and a similar one in another run

    @property
    def excuses(self) -> bool:
        return self.verdict in EXCUSES

    @property
    def is_inherited(self) -> bool:
        """Return True if the base has the failure, and no known issue covers it."""
        return self.verdict == "upstream" and self.rule != "known-issue"

    @property
    def severity(self) -> int:
        """Return a key that sorts the worst verdict first."""
        return WORST_FIRST.index(self.verdict)

    def adding(self, sentence: str) -> "Ruling":
        """Return the same ruling with a sentence added to its reason."""
        return replace(self, reason=f"{self.reason} {sentence}")

    def only_suspected(self, why: str) -> "Ruling":
        """Return the same verdict with the lowest confidence. `why` is a sentence to add to its reason."""
        return replace(self.adding(why), confidence="suspected")


@dataclass(frozen=True)
class JudgedFinding:
    finding: Finding
    ruling: Ruling


@dataclass(frozen=True, kw_only=True)
class Judgement:
    job: Job
    state: Result
    ruling: Ruling | None = None
    findings: tuple[JudgedFinding, ...] = ()  # the headline first
    step_ends: tuple[Excerpt, ...] = ()  # the last lines of the failed steps
    attachments: tuple[Attachment, ...] = ()
    unmet: tuple[Unmet, ...] = ()  # why the job cannot be green, though its failures are excused
    may_be_cancelled: bool = False  # by the setting `may-skip`
    retried_tests: tuple[Safe, ...] = ()  # they failed and then passed, within the job
    others_in_queue: tuple[Link, ...] = ()  # other queued pull requests that had its headline
    doubt: str | None = None  # why it may have more failures than were found
    unread_elsewhere: int = 0  # logs of other runs that may have had this failure
    is_summary_job: bool = False
    ignored: bool = False  # shown, but it neither sets the status nor creates a comment
    considered: tuple[Considered, ...] = ()

    @property
    def headline(self) -> Finding | None:
        return self.findings[0].finding if self.findings else None

    @property
    def verdict(self) -> Verdict | None:
        return self.ruling.verdict if self.ruling else None

    @property
    def is_excused(self) -> bool:
        return self.verdict in EXCUSES

    @property
    def counts_as_failed(self) -> bool:
        return self.state == "failed" and not self.ignored


@dataclass(frozen=True)
class Cause:
    """The jobs that have one headline. The first has the worst verdict, and speaks for them all."""

    jobs: tuple[Judgement, ...]

    @property
    def finding(self) -> Finding:
        return self.jobs[0].findings[0].finding

    @property
    def ruling(self) -> Ruling:
        assert self.jobs[0].ruling
        return self.jobs[0].ruling


@dataclass(frozen=True, kw_only=True)
class Report:
    status: Status
    jobs: tuple[Judgement, ...]
    causes: tuple[Cause, ...]
    pull: Pull | None = None
    run: Run | None = None  # in place of `pull`, for a run that belongs to no pull request
    site: Site | None = None
    notes: tuple[str, ...] = ()  # what the bot could not read or use, and what it did
    rerunning: tuple[int | str, ...] = ()  # runs that it has just started again
    is_whole: bool = True  # False if some jobs could not be listed
    may_be_accepted: bool = False  # the repository has a commit status, on which `/triagebot accept` acts
    accepted: Acceptance | None = None  # it covers every failure, and turns only the commit status green

    @property
    def commit(self) -> str | None:
        if self.pull:
            return self.pull.head
        return self.run.sha if self.run else None

    @property
    def failed(self) -> list[Judgement]:
        return [job for job in self.jobs if job.counts_as_failed]

    @property
    def is_all_excused(self) -> bool:
        """Return True if jobs failed, and each of them is flaky or upstream."""
        return bool(self.failed) and all(job.is_excused for job in self.failed)

    def needs_fixing(self, ruling: Ruling) -> bool:
        """Return True if the reader must fix the failure. On a branch, there is nobody to leave an old one to."""
        return not ruling.excuses or (ruling.is_inherited and self.run is not None)
