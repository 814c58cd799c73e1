"""From what a person knows, such as a branch or a run's id, to the pull request or the run. Each raises ApiError."""

from collections.abc import Iterable, Sequence

from ...model.ci import Pull, Run
from . import shapes
from .repository import Repository


def run_and_pull(repository: Repository, run_id: int) -> tuple[Run, Pull | None]:
    """Return a run and its pull request. That is found by branch, since a run lists none that is closed or a fork's."""
    record = repository.client.get(f"{repository.path}/actions/runs/{run_id}")
    run, branch = shapes.run(record), record.get("head_branch", "")
    if run.queued_pull:
        return run, repository.pull(run.queued_pull)
    if not run.event.startswith("pull_request") and run.event != "push":
        return run, None
    owner = record.get("head_repository", {}).get("owner", {}).get("login")
    if run.event == "push":  # the default branch may be the head of a pull request too, as for a release
        pulls = (pull for pull in _of_branch(repository, owner, branch, "open") if branch != pull.default_branch)
        return run, next((pull for pull in pulls if pull.head == run.sha), None)
    pulls_then = (pull for pull in _of_branch(repository, owner, branch, "all") if _existed(pull, run))
    found = max(pulls_then, key=lambda pull: (pull.head == run.sha, pull.number), default=None)
    return run, found or pull_at(repository, run.sha, "all")


def run_id_of(repository: Repository, job_id: int) -> int:
    return int(repository.client.get(f"{repository.path}/actions/jobs/{job_id}")["run_id"])


def pull_of_branch(repository: Repository, branch: str, owners: Sequence[str], state: str) -> Pull | None:
    """Return the branch's most recently updated pull request, from the first of those owners who has one."""
    return next((pull for owner in owners for pull in _of_branch(repository, owner, branch, state)), None)


def open_pulls_named(repository: Repository, branch: str) -> list[Pull]:
    """Return the open pull requests from a branch of that name in anyone's fork."""
    return [pull for pull in repository.pulls(state="open") if pull.branch == branch]


def pull_at(repository: Repository, sha: str, state: str = "open") -> Pull | None:
    return next((pull for pull in repository.pulls(state=state) if pull.head == sha), None)


def parent(repository: Repository) -> str | None:
    """Return the name of the repository that this one is a fork of."""
    name: str | None = repository.client.get(repository.path).get("parent", {}).get("full_name")
    return name


def _of_branch(repository: Repository, owner: str | None, branch: str, state: str) -> Iterable[Pull]:
    """List the pull requests from a branch. GitHub ignores a filter that it cannot read, so the answer is checked."""
    pulls = repository.pulls(state=state, head=f"{owner}:{branch}") if owner and branch else ()
    return (pull for pull in pulls if pull.branch == branch)


def _existed(pull: Pull, run: Run) -> bool:
    """Return True if the pull request existed when the run began. A later one may have reused the branch's name."""
    return pull.head == run.sha or pull.created is None or pull.created <= run.created
