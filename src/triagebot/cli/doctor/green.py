"""For each job, whether a failure that the base has too could go green, and what would allow that."""

import json
import re
import shlex
from collections.abc import Iterator
from dataclasses import dataclass
from math import prod
from typing import Any

from ...action.gate import MOST_REQUESTS
from ...diagnosis import Scanner
from ...forge.github.workflows import WorkflowFile, mapping
from ...model.ci import Home
from ...model.names import is_listed, is_listed_loosely
from ...model.text import code
from ...patterns.library import Library
from ...redact import redact
from ...settings import Settings
from ...tree.calls import plain_call
from .check import Check, WorkflowFiles

QUOTA = 1_000  # requests an hour, which all of a repository's workflows share
MOST_GATED_JOBS = 20  # of one push, so that a few red pushes an hour leave the bot its share

Step = dict[str, Any]

_EXPRESSION = re.compile(r"\$\{\{.*?\}\}")
_GATE = re.compile(r"(?i)triagebot\S* gate\b")
_MAY_TEST = re.compile(r"(?i)(?:\b|_|py|unit|c)(?:tests?|spec|tox|nox|jest|mocha|check|verify|lint)(?:\b|_)")
_INSTALLS = re.compile(r"(?i)\b(?:install|sync|set ?up|upload)\b")
_RUNS_AFTER_A_FAILURE = re.compile(r"always\(\)|! ?cancelled\(\)|failure\(\)")


def checks(workflow_files: WorkflowFiles, settings: Settings, home: Home) -> Iterator[Check]:
    scanner, (files, _) = Scanner(Library([])), workflow_files.read
    jobs = [_Job(file, key, settings) for file in files if file.runs_for_pulls for key in file.jobs]
    testing = [job for job in jobs if job.test_steps and not is_listed(job.name, settings.ignore)]
    for job in testing:
        if is_listed_loosely(job.name, settings.never_excuse):
            yield Check("no", f"{job.title} is listed under `never-excuse`.")
        elif job.uses_upstream:
            yield from _of_gate(job, home)
        else:
            yield _of_status(job, scanner, home)
    if not testing:
        yield Check("no", "No step of a pull request's workflows was seen to run tests or a linter.")
    if (size := sum(job.size for job in testing if job.uses_upstream)) > MOST_GATED_JOBS:
        text = f"While the base is broken, one push may spend {size * MOST_REQUESTS:,} of {QUOTA:,} requests an hour."
        yield Check("warn", text, "Fetch the base's logs once, in an earlier job, and give `gate` one with --base LOG.")
    yield from _unmatched_names([_Job(file, key, settings) for file in files for key in file.jobs], settings)


@dataclass(frozen=True)
class _Job:
    file: WorkflowFile
    key: str
    settings: Settings

    @property
    def spec(self) -> dict[str, Any]:
        return self.file.jobs[self.key]

    @property
    def name(self) -> str:
        return str(self.spec.get("name", self.key))

    @property
    def title(self) -> str:
        return f"{code(redact(self.file.name))} / {code(redact(self.name))}"

    @property
    def glob(self) -> str:
        """Return the entry for a setting that names this job, and all of its matrix."""
        is_matrix_named = "strategy" in self.spec and "${{" not in self.name
        return _EXPRESSION.sub("*", self.name) + ("*" if is_matrix_named or "uses" in self.spec else "")

    @property
    def steps(self) -> list[Step]:
        steps = self.spec.get("steps")
        return list(map(mapping, steps)) if isinstance(steps, list) else []

    @property
    def test_steps(self) -> list[Step]:
        """Return the steps that call a test runner or a linter, or else those that look as if they might."""
        scripts = [step for step in self.steps if "run" in step]
        may_test = [step for step in scripts if _MAY_TEST.search(_name(step)) and not _INSTALLS.search(_name(step))]
        calling = [step for step in scripts if any(map(_calls_a_tool, _script(step).splitlines()))]
        return [step for step in scripts if step in calling or step in may_test]

    @property
    def uses_upstream(self) -> bool:
        return any(_GATE.search(_script(step)) and "--upstream" in _script(step) for step in self.steps)

    @property
    def size(self) -> int:
        """Return roughly how many jobs its matrix has. One that is worked out in each run counts as two."""
        matrix = mapping(self.spec.get("strategy")).get("matrix", {})
        if not isinstance(matrix, dict):
            return 2
        lengths = {key: len(values) if isinstance(values, list) else 2 for key, values in matrix.items()}
        added, excluded = lengths.pop("include", 0), lengths.pop("exclude", 0)
        return max(prod(lengths.values()) - excluded, added)

    def may_skip(self, name: str) -> bool:
        return is_listed(name, self.settings.may_skip) or name in self.settings.may_skip

    def dependents(self) -> list["_Job"]:
        """Return the jobs that its failure skips."""
        plan, others = self.file.plan, (_Job(self.file, key, self.settings) for key in self.file.jobs)
        waiting = (other for other in others if other != self and plan.may_wait_for(other.name, [self.name]))
        return [other for other in waiting if not _RUNS_AFTER_A_FAILURE.search(str(other.spec.get("if")))]


def _script(step: Step) -> str:
    """Return a step's script, with a placeholder for each expression that the runner would fill in."""
    return _EXPRESSION.sub("VALUE", str(step.get("run", ""))).strip()


def _name(step: Step) -> str:
    """Return a step's name as GitHub shows it, with `*` for what a run fills in."""
    first_line = str(step.get("run") or step.get("uses")).strip().partition("\n")[0]
    return _EXPRESSION.sub("*", str(step.get("name") or f"Run {first_line}"))


def _calls_a_tool(line: str) -> bool:
    call = plain_call(line)
    return call is not None and (call.kind != "package-script" or bool(_MAY_TEST.search(call.name)))


def _of_status(job: _Job, scanner: Scanner, home: Home) -> Check:
    """Say whether the commit status could be green over this job, by what its workflow's file shows."""
    unknown = [_name(step) for step in job.test_steps if not plain_call(_script(step))]
    unknown = [name for name in unknown if not is_listed(name, job.settings.only_tests)]
    later = job.steps[job.steps.index(job.test_steps[0]) + 1 :]
    skipped = [_name(step) for step in later if not _RUNS_AFTER_A_FAILURE.search(str(step.get("if")))]
    skipped = [name for name in (*skipped, *(other.glob for other in job.dependents())) if not job.may_skip(name)]
    flags = scanner.notes_in([line for step in job.test_steps for line in _script(step).splitlines()])
    stops = [note.pattern for note in flags if "not-run" in note.pattern.spec]
    stopping = [advice for pattern in stops for advice in pattern.texts("keep-going")]

    obstacles: list[tuple[str, str]] = []
    if not job.file.runs_on_pushes_to(home.default_branch):
        obstacles.append(_no_base_run(home))
    if unknown:
        fix = f"If nothing follows the tests there, set `only-tests: {json.dumps(unknown, ensure_ascii=False)}`."
        obstacles.append((f"{_listed(unknown)} may do more than run tests", f"Give each command a step. {fix}"))
    if any("cargo test" in (script := _script(step)) and "--no-fail-fast" not in script for step in job.test_steps):
        stopping.append("Add `--no-fail-fast`.")
    if stopping:
        obstacles.append(("its tool stops at the first failure", stopping[0]))
    fails_fast = job.size > 1 and mapping(job.spec.get("strategy")).get("fail-fast") != "false"
    if fails_fast and not job.may_skip(job.glob):
        obstacles.append(("a failure cancels the rest of its matrix", "Set `fail-fast: false`."))
    if skipped:
        fix = f"Name what checks nothing in `may-skip: {json.dumps(skipped, ensure_ascii=False)}`."
        obstacles.append((f"a failure skips {_listed(skipped)}", fix))
    if not obstacles:
        return Check("ok", f"{job.title} can, through the commit status.")
    fixes = [fix for _, fix in obstacles]
    if skipped or fails_fast:
        fixes.append(f"Or let the rest of CI run, with `{_gate_line(job.test_steps[0])}` (docs/unblocking.md).")
    return Check("no", f"{job.title}: {'; '.join(obstacle for obstacle, _ in obstacles)}.", "\n".join(fixes))


def _gate_line(step: Step) -> str:
    lines = str(step["run"]).strip().splitlines()
    command = next(filter(_calls_a_tool, lines), lines[-1]).strip()
    flags = "--upstream" if plain_call(_EXPRESSION.sub("VALUE", command)) else "--upstream --only-tests"
    needs_a_shell = re.search(r"[;&|<>]|^\w+=", command)
    return f'"$TRIAGEBOT" gate {flags} -- {f"sh -c {shlex.quote(command)}" if needs_a_shell else command}'


def _of_gate(job: _Job, home: Home) -> Iterator[Check]:
    problems = []
    needed = ("actions", "contents", "pull-requests")  # without `issues`, only quarantines in issues go unread
    if lacking := [name for name in needed if job.file.level(job.key, name) not in ("read", "write")]:
        listed = ", ".join(f"`{name}: read`" for name in lacking)
        text = f"{job.title} uses --upstream, but lacks {listed}."
        problems.append(Check("FAIL", text, "Add that to its `permissions`."))
    gated = [step for step in job.steps if _GATE.search(_script(step))]
    shared = {*mapping(job.spec.get("env")), *mapping(job.file.data.get("env"))}
    if not all({"GITHUB_TOKEN", "GH_TOKEN"} & {*shared, *mapping(step.get("env"))} for step in gated):
        fix = "Add `GITHUB_TOKEN: ${{ github.token }}` to that step's `env`."
        problems.append(Check("FAIL", f"{job.title} uses --upstream, but gives `gate` no token.", fix))
    if not job.file.runs_on_pushes_to(home.default_branch):
        obstacle, fix = _no_base_run(home)
        problems.append(Check("FAIL", f"{job.title} uses --upstream, but {obstacle}.", fix))
    yield from problems or [Check("ok", f"{job.title} can, through `gate --upstream`.")]


def _no_base_run(home: Home) -> tuple[str, str]:
    branch = home.default_branch
    obstacle = f"its workflow does not run on pushes to {code(redact(branch))}"
    return obstacle, f"Add `push: {{branches: [{branch}]}}` under `on`."


def _unmatched_names(jobs: list[_Job], settings: Settings) -> Iterator[Check]:
    """Warn of each name in the settings that fits no job or step, even once a run has filled in its expressions."""
    steps = [_name(step) for job in jobs for step in job.steps]
    for key, entry in settings.unmatched([job.name for job in jobs], steps):
        planned = (one for job in jobs for one in job.file.plan.jobs)
        if not is_listed(entry, steps) and not any(one.may_be(entry) for one in planned):
            text = f"{code(redact(entry))} under `{key}` matches nothing in the workflows."
            yield Check("warn", text, "Write the name as a pull request's checks show it. Another CI's name may stay.")


def _listed(names: list[str]) -> str:
    return ", ".join(code(redact(name), 60) for name in names)
