"""`triagebot init`: write the workflow that runs the Action, from the workflows that the repository has."""

import argparse
import json
import re
import textwrap
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import webencodings
import yaml
from jinja2 import Environment

from .. import paths
from ..forge.github import workflows
from ..forge.github.hosts import is_enterprise_server
from ..forge.github.workflows import WorkflowFile
from ..model.errors import InputError
from ..patterns.library import SUFFIXES, repository_root
from ..redact import redact
from ..settings import FILE_NAMES, Settings, parse_settings
from . import checkout, console

FOLDER = Path(workflows.FOLDER)
PATH = Path(workflows.USUAL_PATH)
PLACEHOLDER = "OWNER/triagebot@REF"
WAITING_MINUTES = 70  # with `status: true` the bot may wait for CI, for an hour at most

_JOBS = ("triage", "branch", "command")
_OTHER_CI_FILES = (".circleci", ".travis.yml", ".buildkite", "Jenkinsfile", "appveyor.yml", ".appveyor.yml")


@dataclass
class Workflows:
    names: list[str] = field(default_factory=list)  # of the workflows that run for pull requests
    branch_names: list[str] = field(default_factory=list)  # of the others that run on a schedule or for a branch
    problems: list[str] = field(default_factory=list)
    other_ci: bool = False


@dataclass(frozen=True)
class JobSetUp:
    """The parts of a job that are the user's to choose, as YAML. Writing the file again keeps them."""

    runs_on: str
    steps: str


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--uses", metavar="OWNER/REPO@REF", help="where the Action is; a commit is the safest REF")
    parser.add_argument(
        "--force", action="store_true", help=f"write {PATH.as_posix()} again, keeping its runner and steps"
    )


def run(arguments: argparse.Namespace) -> int:
    if arguments.uses and not re.fullmatch(r"[\w.-]+/[\w./-]+@[\w./-]+", arguments.uses):
        raise InputError(f"`{arguments.uses}` does not name an action.", "Write it like --uses my-org/triagebot@v1.")
    root = repository_root(Path.cwd()) or (Path.cwd() if Path(".github").is_dir() else None)
    if root is None:
        raise InputError(f"{Path.cwd()} is not in a git repository.", "Run this in a checkout of yours.")
    found = _find_workflows(root)
    if _settings(root).issues:
        found.names += found.branch_names
    for problem in found.problems:
        console.warn(problem)
    jobs = _jobs(root / PATH, arguments.uses)
    _write(root / PATH, _workflow_text(root, found, jobs), arguments.force)
    console.show("".join(f"{line}\n" for line in _account(found, jobs)))
    return 0


def _find_workflows(root: Path) -> Workflows:
    found = Workflows(other_ci=any((root / name).exists() for name in _OTHER_CI_FILES))
    for path in sorted((root / FOLDER).glob("*")):
        name = path.relative_to(root).as_posix()
        if path.suffix in SUFFIXES and name != PATH.as_posix():
            try:
                workflow = WorkflowFile.read(name, path.read_bytes())
            except (OSError, InputError) as error:
                found.problems.append(f"{name} was left out, as it cannot be read: {error}")
                continue
            if workflow.runs_for_pulls:
                found.names.append(workflow.name)
            elif workflow.runs_for_a_branch:
                found.branch_names.append(workflow.name)
    return found


def _jobs(path: Path, uses: str | None) -> dict[str, JobSetUp]:
    step = f"- uses: {uses}" if uses else f"- uses: {PLACEHOLDER} # TODO: name your copy of triagebot"
    usual = JobSetUp("self-hosted" if _is_on_enterprise_server() else "ubuntu-latest", step)
    kept = _kept_jobs(path, uses, usual)
    return {job: kept.get(job) or next(iter(kept.values()), usual) for job in _JOBS}


def _kept_jobs(path: Path, uses: str | None, usual: JobSetUp) -> dict[str, JobSetUp]:
    try:
        content = path.read_bytes()
        old = WorkflowFile.read(workflows.USUAL_PATH, content)
    except (OSError, InputError):
        return {}
    kept, text = {}, webencodings.decode(content, "utf-8")[0].replace("\r\n", "\n")
    for job in old.bot_jobs:
        steps, was = _steps_as_written(text, job, old.jobs[job]["steps"]), (old.bot_step(job) or {})["uses"]
        if uses and uses != was:  # a comment there speaks of the old one
            steps = re.sub(rf"(?m)(?<=uses:) +(['\"]?){re.escape(was)}\1( +#.*)?$", f" {uses}", steps)
        runs_on = yaml.safe_dump([old.jobs[job].get("runs-on")], default_flow_style=True, width=1000).strip()[1:-1]
        kept[job] = JobSetUp(runs_on if "runs-on" in old.jobs[job] else usual.runs_on, steps)
    return kept


def _steps_as_written(text: str, job: str, steps: list[Any]) -> str:
    """With their comments, which name the version of a pinned commit."""
    node: Any = yaml.compose(text, yaml.BaseLoader)
    with suppress(KeyError, yaml.YAMLError):
        for key in ("jobs", job, "steps"):
            node = {name.value: value for name, value in node.value}[key]
        indent = " " * node.start_mark.column
        lines = (indent + text[node.start_mark.index : node.end_mark.index]).split("\n")
        written = textwrap.dedent("\n".join(line for line in lines if line.startswith(indent) or not line)).strip()
        if written.startswith("-") and "- {" not in written and yaml.load(written, yaml.BaseLoader) == steps:
            return written
    return yaml.safe_dump(steps, sort_keys=False, width=1000).strip()


def _is_on_enterprise_server() -> bool:
    try:
        return is_enterprise_server(checkout.repository().host or checkout.GITHUB)
    except InputError:
        return False


def _workflow_text(root: Path, found: Workflows, jobs: dict[str, JobSetUp]) -> str:
    environment = Environment("[%", "%]", "[[", "]]", trim_blocks=True, keep_trailing_newline=True)
    template = environment.from_string((paths.bundled("templates") / "workflow.yml.j2").read_text("utf-8"))
    entries = [json.dumps(workflows.as_entry(name), ensure_ascii=False) for name in dict.fromkeys(found.names)]
    settings = _settings(root)
    return template.render(
        workflows=entries or ['"CI" # TODO: name your workflows'],
        other_ci=found.other_ci or settings.status,
        jobs=jobs,
        waiting_minutes=WAITING_MINUTES,
        settings=settings,
    )


def _settings(root: Path) -> Settings:
    paths = (root / ".github" / name for name in FILE_NAMES)
    return next((parse_settings(str(path), path.read_bytes()) for path in paths if path.is_file()), Settings())


def _write(path: Path, text: str, force: bool) -> None:
    try:
        if path.exists() and not force and path.read_bytes() != text.encode():
            raise InputError(f"{path} is there already, and differs.", "Pass --force to replace it.")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode())
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}.", "Check that the folder can be written.") from None


def _account(found: Workflows, jobs: dict[str, JobSetUp]) -> list[str]:
    following = f"It follows: {redact(', '.join(found.names))}."
    nothing = "No workflow here runs for pull requests, so it holds a placeholder name. Run this again once one does."
    placeholder = (
        f"It holds the placeholder {PLACEHOLDER}. Replace that, or run again with --force --uses OWNER/REPO@REF."
    )
    return [
        f"Wrote {PATH.as_posix()}.",
        following if found.names else nothing,
        *([placeholder] if any(PLACEHOLDER in job.steps for job in jobs.values()) else []),
        "GitHub runs it only from the default branch, so it starts working once it is merged.",
        "After that, `triagebot doctor` checks the set-up.",
    ]
