"""The one report behind the terminal, the JSON and the comment."""

from dataclasses import dataclass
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
    """`reason` and `next_step` are sentences of ours, with untrusted text between backticks."""

    verdict: Verdict
    confidence: Confidence | None
    reason: str
    next_step: str = ""
    evidence: tuple[Link, ...] = ()
    fixed_upstream: bool = False
    rule: str = ""  # the name of the one that decided
    sides: tuple[Safe, Safe] | None = None  # a message here, and a similar one in another run

    @property
    def excuses(self) -> bool:
        return self.verdict in EXCUSES

    @property
    def severity(self) -> int:
        """Zero is the worst."""
        return WORST_FIRST.index(self.verdict)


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
    step_ends: tuple[Excerpt, ...] = ()  # as the diagnosis has them
    attachments: tuple[Attachment, ...] = ()
    unmet: tuple[Unmet, ...] = ()  # why the job cannot be green, though its failures are excused
    may_be_cancelled: bool = False  # by the setting `may-skip`
    retried_tests: tuple[Safe, ...] = ()  # they failed and then passed, within the job
    others_in_queue: tuple[Link, ...] = ()  # pull requests that had its headline there, without this change
    doubt: str | None = None  # why its findings may not be all
    unread_elsewhere: int = 0  # logs of other runs that may have had this failure
    is_summary_job: bool = False
    ignored: bool = False  # shown, but it neither sets the status nor creates a comment
    considered: tuple[Considered, ...] = ()

    @property
    def headline(self) -> Finding | None:
        return self.findings[0].finding if self.findings else None

    @property
    def counts_as_failed(self) -> bool:
        return self.state == "failed" and not self.ignored


@dataclass(frozen=True)
class Cause:
    """Jobs with one headline, the worst judged first."""

    finding: Finding
    ruling: Ruling
    jobs: tuple[Judgement, ...]


@dataclass(frozen=True, kw_only=True)
class Report:
    status: Status
    jobs: tuple[Judgement, ...]
    causes: tuple[Cause, ...]
    pull: Pull | None = None
    run: Run | None = None  # in its place, for a run that belongs to no pull request
    site: Site | None = None
    notes: tuple[str, ...] = ()  # what the bot could not read or use, and what it did
    rerunning: tuple[int | str, ...] = ()  # runs that it has just started again
    is_whole: bool = True  # False if some jobs could not be listed
    may_be_accepted: bool = False  # the repository has a commit status, on which `/triagebot accept` acts
    accepted: Acceptance | None = None  # it covers every failure, and turns only the commit status green

    @property
    def commit(self) -> str | None:
        return self.pull.head if self.pull else self.run.sha if self.run else None

    def needs_fixing(self, ruling: Ruling) -> bool:
        """By its reader. A branch has nobody to pass an inherited failure on to."""
        is_inherited = ruling.verdict == "upstream" and ruling.rule != "known-issue"
        return not ruling.excuses or (is_inherited and self.run is not None)
