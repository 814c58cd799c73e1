"""What a past failure turned out to be. Unlike a verdict, this looks at what came after."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator

from ..model.ci import Attempt, Job, Run
from ..model.findings import RUNNER_LOST, Diagnosis, Finding
from ..model.insights import Outcome
from ..model.known import Unavailable
from ..model.past import PastPull
from ..verdict.upstream import links_to
from .as_of import AsOf
from .outings import LOOK_PAST, Mark, Outing, Outings, Unread, marks_of, telling
from .survey import Survey


def rerun_passed(job: Job) -> Outcome | None:
    if job.last.result != "passed":
        return None
    return Outcome("flaky", "It passed when re-run on the same code.", links_to("the re-run", job.last))


class Hindsight:
    """For a failure that no re-run cured. Each method raises Unread."""

    def __init__(self, survey: Survey, past: PastPull, attempt: Attempt, then: AsOf) -> None:
        self._survey, self._pull, self._attempt, self._then = survey, past.pull, attempt, then
        self._outings, self._branch = Outings(survey.archive), then.branch()
        self._base_runs = self._branch.runs[attempt.run.workflow]
        self._merge = self._branch.merge_of(past)

    def outcome(self, findings: list[Finding]) -> Outcome | None:
        diagnosis = self._outings.diagnosis(self._attempt)
        found = [each for each in findings if each.category != RUNNER_LOST]
        if not found or diagnosis.unread:
            return None
        own = marks_of(telling(Diagnosis(findings=tuple(found))))
        is_generic = all(each.generic for each in found)
        claimed = diagnosis.checkout.base if diagnosis.checkout.head == self._attempt.run.sha else None
        shared: set[Mark] = set()
        for outing in self._around(self._then.base(claimed).tested):
            if outing.failed and is_generic:
                return None  # nothing tells whether the two failures are one
            shared |= self._outings.marks(outing)
            if own <= shared:
                reason = f"The base failed the same way at {outing.run.sha[:7]}, without this change."
                return Outcome("upstream", reason, links_to("the base's run", *outing.failed[:1]))
        return self._later(own - shared, shared)

    def _around(self, tested: str) -> Iterator[Outing]:
        """The job on the tested base or before it, and in the base's runs on each side of the failure."""
        runs, ages = self._base_runs, self._branch.ages
        yield from self._first(runs[self._index(ages[tested]) :][:LOOK_PAST])
        now = self._index(self._branch.tip_at(self._attempt.run.created))
        newer = runs[max(now - LOOK_PAST, 0) : bisect_right(runs, ages[tested], key=lambda run: ages[run.sha])]
        without = [run for run in newer if self._merge is None or ages[run.sha] > self._merge]
        yield from self._first([run for run in without if run.created <= self._attempt.run.created])
        yield from self._first([run for run in reversed(without) if run.created > self._attempt.run.created])

    def _later(self, own: set[Mark], shared: set[Mark]) -> Outcome | None:
        """Follows the failure through the author's pushes, and then into the base."""
        last = self._attempt.run
        for outing in self._outings.of(self._attempt.name, self._later_pushes()):
            marks = self._outings.marks(outing)
            if not marks & own:
                return self._fixed(last, outing) if marks <= shared else None
            last = outing.run
        return self._reached_base(own)

    def _later_pushes(self) -> list[Run]:
        run = self._attempt.run
        runs = self._survey.timeline.runs_of[self._pull.number]
        alike = [each for each in runs if (each.workflow, each.event) == (run.workflow, run.event)]
        return [each for each in alike if each.created > run.created and each.sha != run.sha]

    def _fixed(self, broken: Run, outing: Outing) -> Outcome | None:
        """An empty commit only starts CI again, so it fixes nothing."""
        push = self._survey.archive.comparison(broken.sha, outing.run)
        if isinstance(push, Unavailable):
            raise Unread(push)
        if not push.diff.files and push.merge_base == broken.sha:
            return None
        reason = f"It was gone after the author's push of {outing.run.sha[:7]}."
        return Outcome("new", reason, links_to("the run after that push", outing.passed or outing.run))

    def _reached_base(self, own: set[Mark]) -> Outcome | None:
        if self._merge is None:
            return None
        at = self._index(self._merge + 1)
        before = next(self._first(self._base_runs[at : at + LOOK_PAST]), None)
        after = next(self._first(self._base_runs[max(at - LOOK_PAST, 0) : at][::-1]), None)
        if not before or not after or not (own & self._outings.marks(after)) - self._outings.marks(before):
            return None
        reason = f"It reached the base at {after.run.sha[:7]}, when this pull request was merged."
        return Outcome("new", reason, links_to("the base's run", *after.failed[:1]))

    def _first(self, runs: list[Run]) -> Iterator[Outing]:
        if outing := next(self._outings.of(self._attempt.name, runs), None):
            yield outing

    def _index(self, age: int) -> int:
        """Of the first base run whose commit is at least that old."""
        return bisect_left(self._base_runs, age, key=lambda run: self._branch.ages[run.sha])
