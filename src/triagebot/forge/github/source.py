"""Answers a verdict's questions about one pull request, from GitHub."""

from typing import Any

from ...model import needs
from ...model.ci import Base, Ending, Job, Pull, Run, Workflow
from ...model.known import Absent, Known, Unavailable
from ...redact import redact
from . import other_ci
from .budget import ApiError
from .job_logs import JobLogs
from .once import Once
from .other_ci import OTHER_CI
from .repository import Repository

BASE_EVENTS = ("push", "schedule", "workflow_dispatch", "merge_group")
OTHER_CI_COMMITS = 4  # looked at from the tested base back; each costs a request
DEEPEST_STACK = 20


class PullSource:
    def __init__(self, repository: Repository, pull: Pull, logs: JobLogs, others: other_ci.OtherLogs) -> None:
        self._repository, self._pull, self._logs, self._others = repository, pull, logs, others
        self._once = Once()

    def fetch(self, need: needs.Need[Any]) -> Known[Any]:
        try:
            return self._answer(need)
        except ApiError as refusal:
            return Unavailable(str(refusal))

    def _answer(self, need: needs.Need[Any]) -> object:
        match need:
            case needs.Change():
                return self._repository.diff(self._pull.number)
            case needs.FindingsOf():
                return self._logs.diagnosis(need)
            case needs.EndingOf(attempt):
                return Ending.ORDINARY if attempt.run.workflow == OTHER_CI else self._repository.ending(attempt.id)
            case needs.BaseOf(sha, claimed):
                return self._base(sha, claimed)
            case needs.BaseRuns(workflow, base):
                return _other_ci_runs(base) if workflow == OTHER_CI else self._base_runs(workflow, base)
            case needs.JobsOf(run):
                return self._jobs(run)
            case needs.OtherRuns(workflow) if workflow != OTHER_CI:
                return self._other_runs(workflow)
            case needs.HoldsChange(run):
                return self._holds_change(run)
        return Absent()

    def _base(self, sha: str, claimed: str | None) -> Base:
        """A log's claim is believed only of a commit that is on the branch. Otherwise the merge base stands in."""
        repository, pull = self._repository, self._pull
        branch = self._once("branch", self._base_branch)
        tip = pull.base_sha if pull.merged else branch  # once it is merged, the branch holds its code
        commits = self._once("commits", lambda: repository.commits(tip))
        recent = {commit.sha for commit in commits}
        is_on_branch = claimed and (claimed in recent or self._is_ancestor(claimed, tip))
        tested = claimed if claimed and is_on_branch else repository.merge_base(tip, sha)
        older = [] if tested in recent else [each for each in repository.commits(tested) if each.sha not in recent]
        return Base(redact(branch), tested, (*commits, *older))

    def _is_ancestor(self, sha: str, tip: str) -> bool:
        try:
            return self._repository.merge_base(tip, sha) == sha
        except ApiError as refusal:
            if refusal.status == 404:
                return False
            raise

    def _base_branch(self) -> str:
        """A stacked pull request's base branch may have no runs of its own."""
        pull = self._pull
        if pull.base_branch == pull.default_branch:
            return pull.base_branch
        has_runs = any(map(self._is_base_run, self._repository.recent_runs(branch=pull.base_branch)))
        return pull.base_branch if has_runs else pull.default_branch

    def _is_base_run(self, run: Run) -> bool:
        """Asking for a branch's runs also brings those of forks whose branch has that name."""
        return run.event in BASE_EVENTS and run.repository == self._pull.repository

    def _base_runs(self, workflow: Workflow, base: Base) -> tuple[Run, ...]:
        repository, ages = self._repository, {commit.sha: age for age, commit in enumerate(base.commits)}
        found = [
            *repository.recent_runs(workflow, branch=base.branch),
            *self._once(base.tested, lambda: list(repository.runs(head_sha=base.tested))),
            *self._once("queue", lambda: repository.recent_runs(event="merge_group")),
        ]
        runs = {run.id: run for run in found if run.workflow == workflow and run.sha in ages and self._is_base_run(run)}
        return tuple(sorted(runs.values(), key=lambda run: (ages[run.sha], -run.created.timestamp())))

    def _jobs(self, run: Run) -> tuple[Job, ...]:
        if run.workflow != OTHER_CI:
            return self._repository.jobs(run)
        return tuple(job for job in other_ci.status_jobs(self._repository, run, self._others) if job.kind == "job")

    def _other_runs(self, workflow: Workflow) -> tuple[Run, ...]:
        retried = [run for run in self._once("retried", self._retried_runs) if run.workflow != workflow]
        runs = [*self._repository.recent_runs(workflow, event="pull_request"), *retried]
        return tuple(run for run in runs if not _is_for(run, self._pull))

    def _retried_runs(self) -> list[Run]:
        """Of any workflow, since one test may run in several. Once it is merged, the base holds this change."""
        base = None if self._pull.merged else self._pull.base_branch
        return [
            run
            for run in self._repository.recent_runs()
            if run.attempts > 1 and (run.event == "pull_request" or (self._is_base_run(run) and run.branch == base))
        ]

    def _holds_change(self, run: Run) -> bool:
        """It is stacked on this branch, however that was rewritten since; or it was branched from its commits."""
        if any(_is_for(run, pull) for pull in self._once("stack", self._stacked)):
            return True
        own = self._once("own commits", lambda: self._repository.pull_commits(self._pull.number))
        return bool(own & self._repository.commits_ahead(self._pull.default_branch, run.sha))

    def _stacked(self) -> list[Pull]:
        stack = [self._pull]
        for pull in stack:
            if len(stack) > DEEPEST_STACK:
                raise ApiError("too many pull requests are stacked on this one")
            if not pull.from_fork:
                known = {each.number for each in stack}
                stack += [
                    each for each in self._repository.pulls(state="all", base=pull.branch) if each.number not in known
                ]
        return stack


def _is_for(run: Run, pull: Pull) -> bool:
    same_repository = run.repository == pull.head_repository or None in (run.repository, pull.head_repository)
    return run.branch in (pull.branch, None) and same_repository


def _other_ci_runs(base: Base) -> tuple[Run, ...]:
    at = [commit.sha for commit in base.commits].index(base.tested)
    commits = dict.fromkeys([base.commits[0], *base.commits[at : at + OTHER_CI_COMMITS]])
    return tuple(other_ci.run_at(commit.sha, commit.time) for commit in commits)
