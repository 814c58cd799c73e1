"""What a workflow file says, as far as `init`, `doctor`, `report` and the Action need to know."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import yaml

from ...model.ci import Run
from ...model.errors import InputError
from ...model.plan import Plan, PlannedJob

FOLDER = ".github/workflows"
USUAL_PATH = f"{FOLDER}/triagebot.yml"
DAILY_PATH = f"{FOLDER}/triagebot-daily.yml"
OWN_PATHS = (USUAL_PATH, DAILY_PATH)

_PULL_EVENTS = {"pull_request", "pull_request_target", "merge_group"}
_GLOB = {"**": ".*", "*": "[^/]*", "?": "?", "+": "+"}  # the last two repeat the character before them


@dataclass(frozen=True)
class WorkflowFile:
    """A parsed workflow file. Nothing in it has been checked, so any value may have the wrong type."""

    path: str
    data: dict[str, Any]  # all text, so that `on` is not `true`

    @classmethod
    def read(cls, path: str, content: bytes) -> "WorkflowFile":
        """Parse the file, or raise InputError."""
        try:
            return cls(path, mapping(yaml.load(content, yaml.BaseLoader)))
        except (yaml.YAMLError, RecursionError) as error:
            raise InputError(f"{path} is not valid YAML: {' '.join(str(error).split())}.", "Correct it.") from None

    @property
    def name(self) -> str:
        return str(self.data.get("name") or self.path)

    @property
    def events(self) -> dict[str, Any]:
        on = self.data.get("on")
        return on if isinstance(on, dict) else dict.fromkeys(_texts(on))

    @property
    def jobs(self) -> dict[str, dict[str, Any]]:
        return {key: mapping(job) for key, job in mapping(self.data.get("jobs")).items()}

    @property
    def plan(self) -> Plan:
        jobs = [
            PlannedJob(key.lower(), str(job.get("name", key)), _needs(job), _scripts(job))
            for key, job in self.jobs.items()
        ]
        push = mapping(self.events.get("push"))
        return Plan(tuple(jobs), tuple(_texts(push.get("paths"))), tuple(_texts(push.get("paths-ignore"))))

    @property
    def runs_for_pulls(self) -> bool:
        """Return True if a pull request starts it. A `push` counts unless it is only to named branches or to tags."""
        if _PULL_EVENTS & self.events.keys():
            return True
        push = mapping(self.events.get("push"))
        if "branches" in push:
            return "*" in str(push["branches"])
        return "push" in self.events and ("branches-ignore" in push or not {"tags", "tags-ignore"} & push.keys())

    def runs_on_pushes_to(self, branch: str) -> bool:
        push = mapping(self.events.get("push"))
        if "branches" in push:
            return any(matches(entry, branch) for entry in _texts(push["branches"]))
        if "branches-ignore" in push:
            return not any(matches(entry, branch) for entry in _texts(push["branches-ignore"]))
        return "push" in self.events and not {"tags", "tags-ignore"} & push.keys()

    @property
    def runs_for_a_branch(self) -> bool:
        return "schedule" in self.events or "branches" in mapping(self.events.get("push"))

    @property
    def followed(self) -> list[str]:
        """Return the globs for the names of the workflows whose end starts this one."""
        return _texts(mapping(self.events.get("workflow_run")).get("workflows"))

    def follows(self, name: str) -> bool:
        return any(matches(entry, name) for entry in self.followed)

    def hears_of(self, run: Run, workflow_name: str) -> bool:
        """Return True if the run's end is sure to start the bot. A re-run that the bot began may send no event."""
        is_for_pull = run.event.startswith("pull_request") or run.event in ("push", "merge_group")
        return is_for_pull and run.attempts == 1 and self.follows(workflow_name)

    @property
    def bot_jobs(self) -> list[str]:
        """Return the jobs that run the Action to triage, and not only to install it."""
        steps = {job: self.bot_step(job) for job in self.jobs}
        return [job for job, step in steps.items() if step and mapping(step.get("with")).get("install-only") != "true"]

    @property
    def actions_used(self) -> set[str]:
        """Return each `uses` that means the Action. In a file that `init` writes, a copy of it may go by any name."""
        steps = [step for job in self.jobs for step in self._action_steps(job)]
        if named := {str(step["uses"]) for step in steps if "triagebot" in f"{step['uses']} {step.get('id')}".lower()}:
            return named
        if self.path not in OWN_PATHS:
            return set()
        candidates = (str(step["uses"]) for step in reversed(self._action_steps("triage") or steps))
        last = next((uses for uses in candidates if not uses.startswith("actions/")), None)
        return {last} if last else set()

    @property
    def is_only_scheduled(self) -> bool:
        return self.events.keys() - {"workflow_dispatch"} == {"schedule"}

    def bot_step(self, job: str) -> dict[str, Any] | None:
        """Return the job's step that runs the Action."""
        actions = self.actions_used
        return next((step for step in reversed(self._action_steps(job)) if str(step["uses"]) in actions), None)

    def _action_steps(self, job: str) -> list[dict[str, Any]]:
        steps = self.jobs.get(job, {}).get("steps")
        return [step for step in steps if "uses" in mapping(step)] if isinstance(steps, list) else []

    def gives_a_token(self, job: str) -> bool:
        return "token" in mapping((self.bot_step(job) or {}).get("with"))

    def minutes_allowed(self, job: str) -> int | None:
        minutes = str(self.jobs.get(job, {}).get("timeout-minutes", 360))  # GitHub's default
        return int(minutes) if minutes.isdecimal() and job in self.jobs else None

    def level(self, job: str, permission: str) -> str | None:
        """Return `read`, `write` or `none`, or None if the file leaves it to the repository's settings."""
        granted = self.jobs[job].get("permissions", self.data.get("permissions"))
        if isinstance(granted, dict):
            return str(granted.get(permission, "none"))
        return str(granted).removesuffix("-all") if granted else None


def varying_jobs(path: str, read: Callable[[str], bytes], callers: tuple[str, ...] = ()) -> list[str]:
    """Return the names, as written, of the jobs whose matrix is worked out anew in each run, and so may vary."""

    def varies(job: dict[str, Any]) -> bool:
        strategy, called = job.get("strategy"), str(job.get("uses", ""))
        if "${{" in str(mapping(strategy).get("matrix", strategy if isinstance(strategy, str) else "")):
            return True
        if called.startswith("./"):
            return called[2:] not in callers and bool(varying_jobs(called[2:], read, (*callers, path)))
        return bool(called)  # another repository's, which is not read

    return [str(job.get("name", key)) for key, job in WorkflowFile.read(path, read(path)).jobs.items() if varies(job)]


def as_entry(name: str) -> str:
    """Escape a workflow's name for `workflows:`, whose entries are globs. One bare `+` makes GitHub reject the file."""
    return re.sub(r"[\\*?+\[\]!]", r"\\\g<0>", name)


def matches(entry: str, name: str) -> bool:
    parts = re.findall(r"\\.|\*\*|\[[\w-]+\]|.", entry)
    source = "".join(_GLOB.get(part) or (part if len(part) > 2 else re.escape(part[-1])) for part in parts)
    try:
        return "++" not in entry and bool(re.fullmatch(source, name))
    except re.error:
        return False


def mapping(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _scripts(job: dict[str, Any]) -> tuple[str | None, ...]:
    steps = job.get("steps")
    scripts = [mapping(step).get("run") for step in steps] if isinstance(steps, list) else []
    return tuple(script if isinstance(script, str) else None for script in scripts)


def _needs(job: dict[str, Any]) -> tuple[str, ...]:
    return tuple(key.lower() for key in _texts(job.get("needs")))


def _texts(value: object) -> list[str]:
    if isinstance(value, list):
        return list(map(str, value))
    return [str(value)] if value else []
