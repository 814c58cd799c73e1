"""What a workflow's file says about its jobs, which the list of a run's jobs does not."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from .names import is_listed

EXPRESSION = re.compile(r"\$\{\{.*?\}\}")


@dataclass(frozen=True)
class PlannedJob:
    key: str
    name: str  # as written, perhaps with expressions that a matrix fills in
    needs: tuple[str, ...] = ()  # the keys of the jobs that it waits for
    scripts: tuple[str | None, ...] = ()  # of its steps; None for an action

    def may_be(self, name: str) -> bool:
        """Return True if a run may list this job under that name. A skipped job keeps its expressions."""
        glob = EXPRESSION.sub("*", self.name)
        return is_listed(name, [glob, f"{glob} (*", f"{glob} / *"])


@dataclass(frozen=True)
class Plan:
    jobs: tuple[PlannedJob, ...]
    paths: tuple[str, ...] = ()  # if there are any, a push must change one of them to start the workflow
    ignored_paths: tuple[str, ...] = ()

    def starts_on(self, changed: str) -> bool:
        """Return True if a push that changes that file may start the workflow."""
        if not self.paths:
            return not _fits(changed, self.ignored_paths)
        excluded = [glob.removeprefix("!") for glob in self.paths if glob.startswith("!")]
        return _fits(changed, self.paths) and not _fits(changed, excluded)

    def keys_of(self, name: str) -> set[str]:
        """Return the keys of the jobs that may have that name. One with just that name rules out the rest."""
        fitting = [job for job in self.jobs if job.may_be(name)]
        exact = [job for job in fitting if job.name == name]
        # A name that is one bare expression fits any job, so it counts only where no other fits.
        telling = [job for job in fitting if not re.fullmatch(r"\$\{\{[^}]*\}\}", job.name)]
        return {job.key for job in exact or telling or fitting}

    def names_from_matrix(self, name: str) -> bool:
        """Return True if just one job can have that name, and it fills in its whole name from its matrix."""
        jobs = [job for job in self.jobs if job.key in self.keys_of(name)]
        return len(jobs) == 1 and "${{" in jobs[0].name and name.count(" / ") == jobs[0].name.count(" / ")

    def may_wait_for(self, name: str, others: Iterable[str]) -> bool:
        """Return False only if the file shows that the job needs none of the others, directly or not."""
        own, blocking = self.keys_of(name), [self.keys_of(other) for other in others]
        if not own or not all(blocking):
            return True
        blocked = set[str]().union(*blocking)
        while waiting := {job.key for job in self.jobs if blocked.intersection(job.needs)} - blocked:
            blocked |= waiting
        return bool(own & blocked)


def _fits(path: str, globs: Iterable[str]) -> bool:
    return is_listed(path, [glob.replace("**/", "*") for glob in globs])
