"""A repository, a pull request or a run, from however people name it: in short, by a URL, or by being in its clone."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import TypeVar

from .. import api
from ..api import Project, Target
from ..forge import ApiError
from ..forge.github import lookups
from ..forge.github.client import unreadable
from ..model.ci import Pull
from ..model.errors import InputError, TriageError
from . import checkout
from .checkout import Remote

T = TypeVar("T")


_PULL_EXAMPLE, _RUN_EXAMPLE = "'OWNER/REPO#123'", "OWNER/REPO RUN-ID"
_PLACE = re.compile(
    r"(?:https?://(?:[^/]*@)?(?P<host>\w[\w.:-]*)/|(?P<github>github\.com)/)?"
    r"(?P<name>[\w-]+/(?!\.+(?:$|[/#?]))[\w.-]+?)(?:\.git)?(?P<rest>[/#?].*)?",
    re.ASCII,
)
_IN_REPOSITORY = re.compile(
    r"(?:(?:#|/pull/)(?P<pull>\d+)(?:/checks\?check_run_id=(?P<checked>\d+))?"
    r"|/actions/runs/(?P<run>\d+)(?:/attempts/\d+)?(?:/job/(?P<job>\d+))?"
    r"|/runs/(?P<check>\d+))(?:[/?#&].*)?",
    re.ASCII,
)
_NUMBER = re.compile(r"#?(\d+)", re.ASCII)
_BRANCH = re.compile(r"(?:(?P<owner>[\w-]+):)?(?P<name>[^-/\s~^:?*\[\\\0][^\s~^:?*\[\\\0]*)")  # as git allows


def repository(reference: str | None) -> Remote:
    if reference is None:
        return checkout.repository()
    place = _PLACE.fullmatch(reference.strip())
    if not place or (place["rest"] not in (None, "/") and not _remote(place).host):
        raise InputError(f"`{reference}` does not name a repository.", "Write OWNER/REPO, or give its URL.")
    return _remote(place)


def pull(reference: str | None) -> Target:
    """Find the pull request. A run's or job's URL stands for its pull request, or else for that run."""
    if reference is None:
        return _of_branch(None, None)
    if number := _NUMBER.fullmatch(reference.strip()):
        return _first_found(partial(_numbered, number=int(number[1])), f"pull request {number[1]}", _PULL_EXAMPLE)
    if target := _named_in_full(reference):
        return target
    if branch := _BRANCH.fullmatch(reference.strip()):
        return _of_branch(branch["name"], branch["owner"])
    raise InputError(f"`{reference}` does not name a pull request.", f"Write {_PULL_EXAMPLE}, or give its URL.")


def run(reference: str, in_repository: str | None = None) -> Target:
    number = _NUMBER.fullmatch(reference.strip())
    if number and in_repository:
        return _connect(repository(in_repository)).run(int(number[1]))
    if number:
        return _first_found(partial(_run, run_id=int(number[1])), f"run {number[1]}", _RUN_EXAMPLE)
    if not in_repository and (target := _named_in_full(reference)):
        return target
    raise InputError(f"`{reference}` does not name a run.", f"Give its URL, or write {_RUN_EXAMPLE}.")


def pull_or_run(reference: str | None) -> Target:
    """Find a pull request or a run. A bare number is a run's id only if no pull request has it."""
    if not (number := _NUMBER.fullmatch((reference or "").strip())):
        return pull(reference)

    def either(project: Project) -> Target | None:
        return _numbered(project, int(number[1])) or _run(project, int(number[1]))

    return _first_found(either, f"pull request or run {number[1]}", _PULL_EXAMPLE)


def _named_in_full(reference: str) -> Target | None:
    place = _PLACE.fullmatch(reference.strip())
    if not place or not (within := _IN_REPOSITORY.fullmatch(place["rest"] or "")):
        return None
    project, job = _connect(_remote(place)), within["job"] or within["check"] or within["checked"]
    if within["pull"]:
        target = Target(project, project.pull(int(within["pull"])))
    else:
        try:
            target = project.run(int(within["run"] or lookups.run_id_of(project.repository, int(job))))
        except ApiError as error:
            raise unreadable(f"job {job} of {project.repository.name}", error, "actions: read") from None
    return replace(target, job_id=int(job) if job else None)


def _of_branch(name: str | None, owner: str | None) -> Target:
    """Find a branch's pull request. An open one in any of the repositories comes before a closed one."""
    branch = checkout.LocalBranch(name, (owner,)) if owner else checkout.branch(name)
    if branch.pull:
        return pull(str(branch.pull))

    def by_name(project: Project, state: str) -> Pull | None:
        found = lookups.pull_of_branch(project.repository, branch.name, branch.owners, state) if branch.name else None
        return found if found and (state == "open" or found.branch != found.default_branch) else None

    def by_commit(project: Project) -> Pull | None:
        """Find the branch's pull request though it was pushed or fetched under another name."""
        return lookups.pull_at(project.repository, branch.commit) if branch.commit else None

    def in_any_fork(project: Project) -> Pull | None:
        """Search everyone's forks, unless the branch is this clone's own and may merely share a stranger's name."""
        pulls = lookups.open_pulls_named(project.repository, name) if name and not (owner or branch.commit) else []
        if len(pulls) > 1:
            numbers = ", ".join(f"#{found.number}" for found in pulls[:10])
            raise InputError(f"several pull requests come from a branch `{name}`: {numbers}.", "Give the number.")
        return pulls[0] if pulls else None

    projects = _Projects(_PULL_EXAMPLE)
    for search in (partial(by_name, state="open"), by_commit, in_any_fork, partial(by_name, state="all")):
        if found := projects.search(search):
            project, listed = found
            return Target(project, project.pull(listed.number))  # a listing leaves fields out
    what = f"the branch `{branch.name}`" if branch.name else "the commit that is checked out"
    fix = "Push it and open one, give its number, or use `triagebot run` for a run of the branch itself."
    raise InputError(f"there is no pull request for {what} in {projects.names}.", fix)


def _first_found(search: Callable[[Project], Target | None], what: str, example: str) -> Target:
    projects = _Projects(example)
    if found := projects.search(search):
        return found[1]
    fix = f"Check the number, or write {example}. A private repository needs a token that can see it."
    raise TriageError(f"there is no {what} in {projects.names}.", fix)


class _Projects:
    """The clone's repositories, and then the one that they were forked from, which may not be a remote."""

    def __init__(self, example: str) -> None:
        remotes = checkout.remotes(example)
        self._login = checkout.login(remotes[0].host)
        self._projects = [api.connect(remote.name, self._login) for remote in remotes]
        self._knows_parent = False

    @property
    def names(self) -> str:
        return " or ".join(project.repository.name for project in self._projects)

    def search(self, search: Callable[[Project], T | None]) -> tuple[Project, T] | None:
        for project in self._in_turn():
            if found := _unless_missing(search, project):
                return project, found
        return None

    def _in_turn(self) -> Iterator[Project]:
        yield from self._projects
        if not self._knows_parent:
            self._knows_parent = True
            parent = _unless_missing(lambda project: lookups.parent(project.repository), self._projects[0])
            if parent and parent.lower() not in (project.repository.name.lower() for project in self._projects):
                self._projects.append(api.connect(parent, self._login))
                yield self._projects[-1]


def _unless_missing(search: Callable[[Project], T | None], project: Project) -> T | None:
    try:
        return search(project)
    except ApiError as error:
        if error.status == 404:
            return None
        raise unreadable(project.repository.name, error, "pull-requests: read` and `actions: read") from None


def _numbered(project: Project, number: int) -> Target | None:
    return _unless_missing(lambda _: Target(project, project.repository.pull(number)), project)


def _run(project: Project, run_id: int) -> Target:
    found, its_pull = lookups.run_and_pull(project.repository, run_id)
    return Target(project, its_pull, found)


def _remote(place: re.Match[str]) -> Remote:
    host = place["host"] or place["github"]
    return Remote(host.lower() if host else None, place["name"])


def _connect(remote: Remote) -> Project:
    return api.connect(remote.name, checkout.login(remote.host))
