"""Whether a test command that failed may pass, since only quarantined tests failed.

Its output is judged as the one step of a job, by the same rules and proofs as any other. But there is seldom a passing
log to show what a whole run looks like, so the run must also prove by itself that it reached its end.
"""

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from ..attachments.members import at_path
from ..attachments.read import read_attachments
from ..diagnosis import Circumstances, Scan, Scanner, diagnose
from ..diagnosis.candidates import number
from ..knowledge import reads_as, regexes
from ..logs.outline import Outline
from ..logs.stream import NotALog
from ..model.attachments import Attachment
from ..model.ci import Attempt, Job, Run, Step, Workflow
from ..model.diff import Diff
from ..model.errors import InputError
from ..model.findings import Diagnosis, Finding
from ..model.known import Absent, Known
from ..model.needs import Change, FindingsOf, Need
from ..model.report import JudgedFinding, Judgement
from ..model.text import Safe, code, shorten
from ..patterns import fill
from ..patterns.matcher import Match
from ..redact import redact
from ..verdict import Evidence, Policy, summarise
from .loop import judge_all
from .script import commands_of, read_file

Stamps = Mapping[Path, tuple[int, ...]]


@dataclass(frozen=True, kw_only=True)
class FailedRun:
    command: Sequence[str]
    exit_code: int
    output: Iterable[bytes]
    attachments: Sequence[Attachment] = ()  # that it wrote
    job: str | None = None
    passing: Sequence[Scan] = ()  # what these print is no sign of failure


@dataclass(frozen=True)
class Decision:
    excused: tuple[JudgedFinding, ...] = ()  # the failures that a quarantine covers
    objections: tuple[str, ...] = ()  # sentences, with untrusted text between backticks

    @property
    def passes(self) -> bool:
        return bool(self.excused) and not self.objections


def decide(run: FailedRun, scanner: Scanner, diff: Known[Diff]) -> Decision:
    try:
        script = commands_of(run.command)
    except ValueError as error:
        return Decision(objections=(f"The command's script could not be followed: {str(error).lower()}.",))
    try:
        scan = scanner.scan(run.output)
    except NotALog as problem:
        if not run.attachments:
            return Decision(objections=(f"The command's output could not be read: {problem}.",))
        scan = scanner.scan([b"."])  # a test report may still tell all
    if len(scan.outline.steps) > 1:
        return Decision(objections=("The command's output holds a CI job's steps, so it cannot be judged as one.",))

    # `set +e` would tell the proofs that later commands ran. One of those may have given the exit code.
    flags = [value for name, value in os.environ.items() if reads_as("flags-variable", name)]
    lines = tuple(
        command if reads_as("trivial-command", command) else " ".join([command, *flags])
        for command in script
        if not command.startswith("set ")
    )
    step = replace(scan.outline.current, script=lines, is_script=True, failed=True, exit_code=run.exit_code)
    scan = replace(scan, outline=Outline([step]))
    passing = [_as_run_of(lines, passed) for passed in run.passing]
    job = Circumstances(name=run.job, failed=True, passing=passing, attachments=run.attachments, read_file=read_file)
    diagnosis = diagnose(scan, job)
    judgement = _judge(diagnosis, diff)

    excused = tuple(filter(_is_quarantined, judgement.findings))
    objections = [_objection(judged) for judged in judgement.findings if judged not in excused]
    objections += [f"This may not have run: {work.what}. {work.keep_going}".strip() for work in judgement.not_run]
    if len(excused) >= len(diagnosis.findings):
        objections += [*_unfinished(diagnosis.findings, scan), *_other_exit(run, script, diagnosis)]
    if not objections and summarise([judgement]).status != "excused":
        objections = ["The quarantined failures could not be told from others with certainty."]
    return Decision(excused, tuple(objections))


def _as_run_of(script: tuple[str, ...], passed: Scan) -> Scan:
    """A command's bare output does not say what was run."""
    steps = passed.outline.steps
    return replace(passed, outline=Outline([replace(steps[0], script=script)])) if len(steps) == 1 else passed


def _judge(diagnosis: Diagnosis, diff: Known[Diff]) -> Judgement:
    now, name = datetime.now(UTC), Safe("the command")
    run = Run(id=0, workflow=Workflow(0, name), sha="", created=now, result="failed")
    job = Job((Attempt(id=0, run=run, name=name, result="failed", steps=(Step(1, name, "failed"),)),))
    return judge_all(Evidence((job,), now), _InsideTheJob(diagnosis, diff), Policy())[0]


@dataclass(frozen=True)
class _InsideTheJob:
    """Other runs are left out, so that nothing but a known issue can excuse."""

    diagnosis: Diagnosis
    diff: Known[Diff]

    def fetch(self, need: Need[Any]) -> Known[Any]:
        return self.diagnosis if isinstance(need, FindingsOf) else self.diff if isinstance(need, Change) else Absent()


def _is_quarantined(judged: JudgedFinding) -> bool:
    issue = judged.finding.known_issue
    return judged.ruling.rule == "known-issue" and issue is not None and issue.quarantine


def _objection(judged: JudgedFinding) -> str:
    finding, issue = judged.finding, judged.finding.known_issue
    if issue and issue.quarantine and issue.expires and issue.expires < datetime.now(UTC).date():
        return f"{finding.title}. Its quarantine, `{issue.pattern}`, expired on {issue.expires}."
    if issue and issue.quarantine:
        return f"{finding.title}. {judged.ruling.reason}"
    if finding.test:
        return f"{finding.title}. It is not quarantined."
    return f"Line {finding.line} may be another failure: {finding.title}." if finding.line else f"{finding.title}."


def _unfinished(failures: Sequence[Finding], scan: Scan) -> Iterator[str]:
    """A tally closes the failures above it. Some runners list theirs below it, and then its count must hold them."""
    tallies = [note for note in scan.notes if note.pattern.spec.get("tally")]
    by_tool: Counter[str] = Counter()
    for tally in tallies:
        by_tool[tally.pattern.id] += _failures_in(tally)
    counted = max(by_tool.values(), default=0)
    last = max((tally.line for tally in tallies), default=0)
    is_closed = all(failure.reported or (failure.line and failure.line < last) for failure in failures)
    if not is_closed and counted < len(failures):
        yield "Nothing shows that the tests ran to their end: no closing count of them, and no report in --artifacts."
    if counted > (named := sum(failure.occurrences for failure in failures)):
        yield f"The runner counts {counted} failures and errors, but names only {named}."
    for note in (*scan.notes, *scan.scanner.notes_in(scan.outline.current.script)):
        if "unfinished" in note.captures:
            advice = fill.sentence(note.pattern.texts("advice"), note.captures) or ""
            yield f"Nothing shows that all the work was done. {advice}".strip()


def _failures_in(tally: Match) -> int:
    """A runner may count errors apart from failures."""
    counts = (int(found["count"]) for regex in regexes("failure-count") for found in regex.finditer(tally.text))
    return max(sum(counts), number(tally.captures.get("failures")) or 0)


def _other_exit(run: FailedRun, script: Sequence[str], diagnosis: Diagnosis) -> Iterator[str]:
    """The exit code must be the test runner's own, and say that tests failed."""
    last = next((command for command in reversed(script) if not reads_as("only-prints", command)), "")
    if reads_as("trivial-command", last) and not all(reads_as("trivial-command", command) for command in script):
        yield f"The exit code may be that of {code(Safe(shorten(redact(last), 80)))}. End the script with the tests."
    tools = {tally.tool.partition(".")[0] for tally in diagnosis.tallies} or {"any"}
    counts = [run.exit_code, *(["failures"] if run.exit_code == len(diagnosis.findings) else [])]
    if not any(reads_as("tests-failed", f"{tool} {count}") for tool in tools for count in counts):
        yield f"Exit code {run.exit_code} is not how this test runner says that tests failed."


def stamps(paths: Iterable[Path]) -> Stamps:
    """Of every file there, to tell afterwards which of them a command wrote."""
    found = {}
    for path in paths:
        for file in [path, *(Path(folder, name) for folder, _, names in os.walk(path) for name in names)]:
            if os.path.isfile(file):
                status = file.stat()
                found[file] = (status.st_ino, status.st_size, status.st_mtime_ns)
    return found


def written_since(before: Stamps, paths: Sequence[Path]) -> tuple[Attachment, ...]:
    """A report that an earlier run left says nothing of this one."""
    for path in (path for path in paths if not path.exists()):
        raise InputError(f"{path}: the command wrote no such folder or file.", "Check --artifacts.")
    fresh = sorted(file for file, stamp in stamps(paths).items() if stamp != before.get(file))
    return read_attachments([member for file in fresh for member in at_path(file)])
