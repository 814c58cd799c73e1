"""Write the workflow that runs the Action, from the workflows that a repository has."""

import json
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml
from jinja2 import Environment

from .. import paths
from ..patterns.library import SUFFIXES
from ..settings import FILE_NAMES, Settings, parse_settings

FOLDER = Path(".github/workflows")
PATH = FOLDER / "triagebot.yml"
PLACEHOLDER = "OWNER/triagebot@REF"

_PULL_EVENTS = {"pull_request", "pull_request_target", "merge_group"}
_OTHER_CI_FILES = (".circleci", ".travis.yml", ".buildkite", "Jenkinsfile", "appveyor.yml", ".appveyor.yml")


@dataclass
class Survey:
    names: list[str] = field(default_factory=list)  # of the workflows that run for pull requests
    problems: list[str] = field(default_factory=list)
    other_ci: bool = False


def survey(root: Path) -> Survey:
    found = Survey(other_ci=any((root / name).exists() for name in _OTHER_CI_FILES))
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
    return found


def workflow_text(root: Path, found: Survey, uses: str | None) -> str:
    environment = Environment("[%", "%]", "[[", "]]", trim_blocks=True, keep_trailing_newline=True)
    template = environment.from_string((paths.bundled("templates") / "workflow.yml.j2").read_text("utf-8"))
    return template.render(
        workflows=[_entry(name) for name in dict.fromkeys(found.names)] or ['"CI" # TODO: name your workflows'],
        other_ci=found.other_ci,
        uses=uses or PLACEHOLDER,
        placeholder=uses is None,
        settings=_settings(root),
    )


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
