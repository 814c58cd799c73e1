"""`triagebot init`: write the workflow that runs the Action, from the workflows that the repository has."""

import argparse
import json
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml
from jinja2 import Environment

from .. import paths
from ..model.errors import InputError
from ..patterns.library import SUFFIXES, repository_root
from ..redact import redact
from ..settings import FILE_NAMES, Settings, parse_settings
from . import console

FOLDER = Path(".github/workflows")
PATH = FOLDER / "triagebot.yml"
PLACEHOLDER = "OWNER/triagebot@REF"

_PULL_EVENTS = {"pull_request", "pull_request_target", "merge_group"}
_OTHER_CI_FILES = (".circleci", ".travis.yml", ".buildkite", "Jenkinsfile", "appveyor.yml", ".appveyor.yml")


@dataclass
class Workflows:
    names: list[str] = field(default_factory=list)  # of the workflows that run for pull requests
    branch_names: list[str] = field(default_factory=list)  # of the others that run on a schedule or for a branch
    problems: list[str] = field(default_factory=list)
    other_ci: bool = False


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--uses", metavar="OWNER/REPO@REF", help="where the Action is; a commit is the safest REF")
    parser.add_argument("--force", action="store_true", help=f"replace {PATH.as_posix()} if it is there")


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
    _write(root / PATH, _workflow_text(root, found, arguments.uses), arguments.force)
    console.show("".join(f"{line}\n" for line in _account(found, arguments.uses)))
    return 0


def _find_workflows(root: Path) -> Workflows:
    found = Workflows(other_ci=any((root / name).exists() for name in _OTHER_CI_FILES))
    for path in sorted((root / FOLDER).glob("*")):
        name = path.relative_to(root).as_posix()
        if path.suffix in SUFFIXES and name != PATH.as_posix():
            try:
                workflow = yaml.load(path.read_bytes(), yaml.BaseLoader)  # all text, so that `on` is not `true`
            except (OSError, yaml.YAMLError, RecursionError) as error:
                found.problems.append(f"{name} was left out, as it cannot be read: {' '.join(str(error).split())}")
                continue
            if isinstance(workflow, dict) and _runs_for_pulls(workflow.get("on")):
                found.names.append(str(workflow.get("name") or name))
            elif isinstance(workflow, dict) and _runs_for_a_branch(workflow.get("on")):
                found.branch_names.append(str(workflow.get("name") or name))
    return found


def _workflow_text(root: Path, found: Workflows, uses: str | None) -> str:
    environment = Environment("[%", "%]", "[[", "]]", trim_blocks=True, keep_trailing_newline=True)
    template = environment.from_string((paths.bundled("templates") / "workflow.yml.j2").read_text("utf-8"))
    return template.render(
        workflows=[_entry(name) for name in dict.fromkeys(found.names)] or ['"CI" # TODO: name your workflows'],
        other_ci=found.other_ci,
        uses=uses or PLACEHOLDER,
        placeholder=uses is None,
        settings=_settings(root),
    )


def _runs_for_a_branch(on: Any) -> bool:
    push = on.get("push") if isinstance(on, dict) else None
    return isinstance(on, dict) and ("schedule" in on or (isinstance(push, dict) and "branches" in push))


def _runs_for_pulls(on: Any) -> bool:
    """A push counts unless it is only to named branches or to tags."""
    events: dict[str, Any] = (
        on if isinstance(on, dict) else dict.fromkeys(map(str, on if isinstance(on, list) else [on]))
    )
    if _PULL_EVENTS & events.keys():
        return True
    push = events["push"] if isinstance(events.get("push"), dict) else {}
    if "branches" in push:
        return "*" in str(push["branches"])
    return "push" in events and ("branches-ignore" in push or not {"tags", "tags-ignore"} & push.keys())


def _entry(name: str) -> str:
    """Entries are globs, and one bare `+`, as in C++, makes GitHub reject the file."""
    return json.dumps(re.sub(r"[\\*?+\[\]!]", r"\\\g<0>", name), ensure_ascii=False)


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


def _account(found: Workflows, uses: str | None) -> list[str]:
    following = f"It follows: {redact(', '.join(found.names))}."
    nothing = "No workflow here runs for pull requests, so it holds a placeholder name. Run this again once one does."
    placeholder = (
        f"It holds the placeholder {PLACEHOLDER}. Replace that, or run again with --force --uses OWNER/REPO@REF."
    )
    return [
        f"Wrote {PATH.as_posix()}.",
        following if found.names else nothing,
        *([] if uses else [placeholder]),
        "GitHub runs it only from the default branch, so it starts working once it is merged.",
    ]
