"""A job that `triagebot gate` let pass did not pass. GitHub calls it a success, and only its annotation says more."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace

from ...model.ci import Attempt, Job, Run
from ...model.gate import excused_in
from ...redact import redact
from .. import ApiError, Once
from .shapes import Json

FEW = 4  # annotated jobs of a run, which are asked about without first looking at the workflow's file

_MAY_RUN_GATE = re.compile(rb"(?i)triagebot|uses: *[\"']?(?:\./|\S+/\.github/workflows/)")


class GateMarks:
    """Each job's annotations cost a request, so they are read only where a mark is both possible and telling."""

    def __init__(
        self,
        annotations: Callable[[Attempt], list[Json]],
        check_runs: Callable[[str], list[Json]],
        read_file: Callable[[str], bytes],
        looks_at_pushes: bool = False,
    ) -> None:
        self._looks_at_pushes = looks_at_pushes
        self._annotations, self._check_runs, self._read_file, self._once = annotations, check_runs, read_file, Once()
        self._annotated: dict[str, set[int]] = {}  # the ids of the jobs that have any annotation, by commit

    def learn(self, sha: str, check_runs: Iterable[Json]) -> None:
        counts = {check["id"]: (check.get("output") or {}).get("annotations_count") for check in check_runs}
        self._annotated[sha] = {job for job, count in counts.items() if count != 0}

    def applied(self, run: Run, jobs: tuple[Job, ...]) -> tuple[Job, ...]:
        """Return the jobs, with those that `gate` let pass as failed."""
        try:
            marked = {job: self._marked(job.last) for job in self._worth_asking_about(run, jobs)}
        except ApiError as error:
            if not error.for_permission:
                raise
            return jobs
        return tuple(replace(job, attempts=(*job.attempts[:-1], marked.get(job, job.last))) for job in jobs)

    def _worth_asking_about(self, run: Run, jobs: tuple[Job, ...]) -> list[Job]:
        passed = [job for job in jobs if job.last.result == "passed"]
        if passed and run.sha not in self._annotated and self._speaks_for_the_base(run):
            self.learn(run.sha, self._check_runs(run.sha))
        if run.sha in self._annotated:
            annotated = [job for job in passed if job.last.id in self._annotated[run.sha]]
            return annotated if len(annotated) <= FEW or self._may_run_gate(run) else []
        rerun = [job for job in passed if len(job.attempts) > 1]  # these would pass for flakes
        return rerun if rerun and self._may_run_gate(run) else []

    def _speaks_for_the_base(self, run: Run) -> bool:
        """A commit of the merge queue becomes the base's, where its run would make a broken branch look mended."""
        if run.event == "merge_group":
            return True
        return self._looks_at_pushes and not run.event.startswith("pull_request") and self._may_run_gate(run)

    def _may_run_gate(self, run: Run) -> bool:
        path = run.workflow.path
        try:
            return bool(_MAY_RUN_GATE.search(self._once(path, lambda: self._read_file(path))))
        except ApiError:
            return True

    def _marked(self, attempt: Attempt) -> Attempt:
        notes = self._once(attempt.id, lambda: self._annotations(attempt))
        excused = tuple(redact(line) for note in notes for line in excused_in(note.get("message") or ""))
        return replace(attempt, result="failed", excused_by_gate=excused) if excused else attempt
