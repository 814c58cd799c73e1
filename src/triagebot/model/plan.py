"""What a workflow's file says about its jobs, which the list of a run's jobs does not."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from .names import is_listed


@dataclass(frozen=True)
class PlannedJob:
    key: str
    name: str  # as written, perhaps with expressions that a matrix fills in
    needs: tuple[str, ...] = ()  # the keys of the jobs that it waits for

    def may_be(self, name: str) -> bool:
        """Return True if a run may list this job under that name. A skipped job keeps its expressions."""
        glob = re.sub(r"\$\{\{.*?\}\}", "*", self.name)
        return is_listed(name, [glob, f"{glob} (*", f"{glob} / *"])


@dataclass(frozen=True)
class Plan:
    jobs: tuple[PlannedJob, ...]
    filters_pushes: bool = False  # a push starts the workflow only if it changes certain paths

    def keys_of(self, name: str) -> set[str]:
        """Return the keys of the jobs that may have that name. A name that is written out rules out the others."""
        fitting = [job for job in self.jobs if job.may_be(name)]
        written_out = [job for job in fitting if "${{" not in job.name]
        return {job.key for job in written_out or fitting}

    def may_wait_for(self, name: str, others: Iterable[str]) -> bool:
        """Return False only if the file shows that the job needs none of the others, directly or not."""
        own, blocking = self.keys_of(name), [self.keys_of(other) for other in others]
        if not own or not all(blocking):
            return True
        blocked = set[str]().union(*blocking)
        while waiting := {job.key for job in self.jobs if blocked.intersection(job.needs)} - blocked:
            blocked |= waiting
        return bool(own & blocked)
