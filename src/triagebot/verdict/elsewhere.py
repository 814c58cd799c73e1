"""What the last two weeks say of a failure. History that cannot be fetched shows nothing, and so excuses nothing."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from datetime import datetime, timedelta
from itertools import islice

from ..model.ci import Attempt, Job, Run
from ..model.findings import Diagnosis, Finding
from ..model.needs import FindingsOf, HoldsChange, JobsOf, OtherRuns, RetriesOf
from ..model.testnames import same_test
from .base import Baseline
from .change import Edits
from .evidence import NotFetched, Urgency
from .flakes import LONE_COMMITS, passed_on_same_code
from .likeness import compare
from .proofs import MatchingRun, find_in, same_among

DAYS = 14
MOST_RUNS = 12  # searched for each kind of matching run
MOST_OF_OTHER_WORKFLOWS = 4
MOST_LOGS = 12
MOST_SIGHTINGS = 4  # failed runs of the base, and as many of other pull requests, that are read only to say so
MOST_GREEN_LOGS = 3  # read for tests that were retried in them

HISTORY = Urgency.HISTORY

Read = list[tuple[Attempt, Diagnosis]]


class Elsewhere:
    """Searches other runs for a job's failures. Only runs without this change count."""

    def __init__(self, baseline: Baseline, edits: Edits) -> None:
        self._baseline, self._edits, self._job, self._evidence = baseline, edits, baseline.job, baseline.evidence
        self._since = self._evidence.now - timedelta(days=DAYS)
        self.unread: set[Attempt] = set()  # failed jobs of other runs whose logs could not be read

    def flakes(self, finding: Finding) -> list[MatchingRun]:
        """Return each time that this failure, or any failure of its test, was followed by a pass on the same code."""
        retried = [run for run in (*self._baseline.runs, *self._other_runs()) if run.attempts > 1]
        runs = self._recent([run for run in retried if self._is_this_workflow(run)], self._since)
        runs += self._recent([run for run in retried if not self._is_this_workflow(run)], self._since)[
            :MOST_OF_OTHER_WORKFLOWS
        ]
        failed = self._read([*self._attempts(runs, _failed_before_passing), *self._passed_in_a_later_run()], finding)
        found = {run.attempt: run for run in self._matching(finding, failed)}
        if finding.test:
            for run in self._of_same_test(finding, finding.test, failed):
                found.setdefault(run.attempt, run)
        return self._independent(list(found.values()))

    def _of_same_test(self, finding: Finding, test: str, failed: Read) -> Iterator[MatchingRun]:
        """Yield the test's failures in those logs, whatever their message, and its retries within any job."""
        for attempt, diagnosis in [*failed, *self._read(self._with_retries(test), finding)]:
            failures = diagnosis.findings if (attempt, diagnosis) in failed else ()
            for other in (*failures, *diagnosis.retried):
                if other.test and same_test(other.test, test):
                    likeness = compare(finding, other, self._edits.lines_tell_apart(finding))
                    yield MatchingRun(attempt, diagnosis, other, likeness, in_job_retry=other not in failures)

    def _passed_in_a_later_run(self) -> list[Attempt]:
        """Return this job's failures on the base that another run of the same commit then passed."""
        baseline, found = self._baseline, []
        for run in self._recently_failed(baseline.runs):
            later = [other for other in baseline.runs if other.sha == run.sha and other.created > run.created]
            with suppress(NotFetched):
                since = [job.last for other in later for job in baseline.this_job(other, HISTORY)]
                own = [job.last for job in baseline.this_job(run, HISTORY)] if since else []
                failed = [attempt for attempt in own if attempt.result == "failed"]
                found += [one for one in failed if any(passed_on_same_code(one, other) for other in since)]
        return found[:MOST_LOGS]

    def lone_failures(self, finding: Finding) -> list[MatchingRun]:
        """Return the base's commits that had this failure between two passes. If one was reverted, return none."""
        baseline = self._baseline
        runs = self._recently_failed(baseline.runs)
        if len(runs) < LONE_COMMITS or not (baseline.nearest or baseline.newest):
            return []
        attempts = self._attempts(runs, self._this_jobs_failure)
        read = self._read(attempts, finding)
        if len(matching := self._matching(finding, read)) < LONE_COMMITS:
            return []
        # A log that could not be read may have the failure too, so its commit must not have been reverted either.
        whole = {attempt for attempt, diagnosis in read if not diagnosis.unread}
        unread = [run for run in runs if not isinstance(self._evidence.get(JobsOf(run)), tuple)]
        unread += [attempt.run for attempt in attempts if attempt not in whole]
        with suppress(NotFetched):
            lone = {run.attempt.run.sha: run for run in matching if baseline.is_lone(run.attempt.run)}
            suspects = [*(run.attempt.run for run in lone.values()), *filter(baseline.is_lone, unread)]
            return [] if any(map(baseline.was_reverted, suspects)) else list(lone.values())
        return []

    def other_authors(self, finding: Finding) -> list[Attempt]:
        """Return one attempt with this failure for each other author, since this job last passed on the base."""
        runs = [run for run in self._other_runs() if self._is_this_workflow(run) and run.actor != self._evidence.author]
        failed = [run for run in runs if run.result == "failed"]
        running = [run for run in runs if run.result == "pending"]
        if not failed or len({run.actor for run in failed + running}) < 2:
            return []
        with suppress(NotFetched):
            last_pass = self._baseline.last_pass(HISTORY)
            since = last_pass.run.created if last_pass else self._since
            failed, running = self._recent(failed, since), self._recent(running, since)
            if len({run.actor for run in failed + running}) > 1:
                found = self._by_author(finding, failed)
                if len(found) == 1:  # few unfinished runs hold a failure, so they are searched only for the second
                    found |= self._by_author(finding, running)
                return list(found.values())
        return []

    def sightings(self, finding: Finding) -> list[MatchingRun]:
        """Return this job's recent failures of the same kind, on the base and for other pull requests."""
        of_pulls = [run for run in self._other_runs() if self._is_this_workflow(run)]
        runs = []
        for listed in (self._baseline.runs, of_pulls):
            runs += self._recently_failed(listed)[:MOST_SIGHTINGS]
        read = self._read(self._attempts(runs, self._this_jobs_failure), finding)
        return self._independent(same_among(self._matching(finding, read)))

    def _by_author(self, finding: Finding, runs: list[Run]) -> dict[str | None, Attempt]:
        matching = same_among(self._matching(finding, self._read(self._attempts(runs, _last_failure), finding)))
        return {run.attempt.run.actor: run.attempt for run in self._independent(matching)}

    def _with_retries(self, test: str) -> list[Attempt]:
        """Return attempts in which the test may have been retried: the base's newest, and any in the history."""
        recorded = self._evidence.get(RetriesOf(test, self._since), HISTORY)
        in_history = recorded[:MOST_LOGS] if isinstance(recorded, tuple) else ()
        return list(dict.fromkeys([*self._on_base(), *in_history]))

    def _on_base(self) -> list[Attempt]:
        """Return this job's newest finished attempts on the base."""
        with suppress(NotFetched):
            recent = self._recent(list(self._baseline.runs), self._since)
            results = islice(self._baseline.results(recent, HISTORY, MOST_GREEN_LOGS), MOST_GREEN_LOGS)
            jobs = (min(result.jobs, key=lambda job: job.name != self._job.name) for result in results)
            return [job.last for job in jobs if job.last.result in ("passed", "failed")]
        return []

    def _is_this_workflow(self, run: Run) -> bool:
        return run.workflow == self._job.run.workflow

    def _other_runs(self) -> tuple[Run, ...]:
        runs = self._evidence.get(OtherRuns(self._job.run.workflow), HISTORY)
        return runs if isinstance(runs, tuple) else ()

    def _recent(self, runs: list[Run], since: datetime) -> list[Run]:
        return sorted((run for run in runs if run.created >= since), key=lambda run: run.created)[::-1][:MOST_RUNS]

    def _recently_failed(self, runs: Iterable[Run]) -> list[Run]:
        return self._recent([run for run in runs if run.result == "failed"], self._since)

    def _attempts(self, runs: list[Run], pick: Callable[[Job], Iterable[Attempt]]) -> list[Attempt]:
        """Return the attempts that `pick` chooses from those runs, as many as may be read. This job's come first."""
        self._evidence.want(map(JobsOf, runs), HISTORY)
        listings = (self._evidence.get(JobsOf(run)) for run in runs)
        attempts = [attempt for jobs in listings if isinstance(jobs, tuple) for job in jobs for attempt in pick(job)]
        attempts.sort(key=lambda attempt: not self._evidence.are_shards(attempt.name, self._job.name))
        return attempts[:MOST_LOGS]

    def _read(self, attempts: list[Attempt], finding: Finding) -> Read:
        """Return each attempt with its diagnosis, and remember those whose logs could not be read."""
        # Test reports cost requests, so they are read only if our failure has one to compare with.
        needs = [FindingsOf(attempt, with_attachments=finding.reported is not None) for attempt in attempts]
        self._evidence.want(needs, HISTORY)
        self.unread |= {need.attempt for need in needs if not isinstance(self._evidence.get(need), Diagnosis)}
        return [(need.attempt, read) for need in needs if isinstance(read := self._evidence.get(need), Diagnosis)]

    def _matching(self, finding: Finding, read: Read) -> list[MatchingRun]:
        """Return the failures in those logs that are the same as this one, or similar."""
        found = (find_in(finding, *log, self._edits.lines_tell_apart(finding)) for log in read)
        return [run for run in found if run]

    def _independent(self, matching: list[MatchingRun]) -> list[MatchingRun]:
        """Leave out the runs that may hold this pull request's code."""
        doubtful = [run.attempt.run for run in matching if run.attempt.run not in self._baseline.runs]
        self._evidence.want(map(HoldsChange, doubtful), HISTORY)
        holding = [run for run in doubtful if self._evidence.get(HoldsChange(run)) is not False]
        return [run for run in matching if run.attempt.run not in holding]

    def _this_jobs_failure(self, job: Job) -> list[Attempt]:
        return _last_failure(job) if self._evidence.are_shards(job.name, self._job.name) else []


def _failed_before_passing(job: Job) -> list[Attempt]:
    last_pass = max((at for at, attempt in enumerate(job.attempts) if attempt.result == "passed"), default=0)
    return [attempt for attempt in job.attempts[:last_pass] if attempt.result == "failed"]


def _last_failure(job: Job) -> list[Attempt]:
    return [job.last] if job.last.result == "failed" else []
