"""Triage of logs on disk, by the same table as a pull request. Evidence that was not given is absent, not lost."""

import os
import subprocess
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path
from typing import Any

import webencodings
from unidiff.errors import UnidiffParseError

from ..diagnosis import Circumstances, Scan, Scanner, diagnose
from ..diagnosis.attached import is_among, written_dumps
from ..logs.clean import without_colours
from ..logs.files import LogFile, log_files
from ..logs.stream import NotALog
from ..model.attachments import Attachment, Crash
from ..model.ci import Attempt, Base, Commit, Job, Run, Workflow
from ..model.diff import Diff, parse_diff
from ..model.errors import InputError
from ..model.findings import Diagnosis
from ..model.known import Absent, Known, Unavailable
from ..model.needs import BaseOf, BaseRuns, Change, FilesOf, FindingsOf, JobsOf, Need, ScriptsOf
from ..model.report import Report
from ..patterns.library import Library, local_paths, read_files
from ..redact import redact
from ..tree.calls import package_scripts
from ..tree.paths import Tree, knows
from ..verdict import Evidence, Policy, summarise
from .locate import located
from .loop import judge_all

_BASE = "base"


@dataclass(frozen=True)
class Given:
    """What the user gave beside the logs."""

    base: Sequence[Scan] = ()
    passing: Sequence[Scan] = ()
    diff: Diff | None = None
    attachments: Sequence[Attachment] = ()
    explain: bool = False
    only_tests: bool = False
    checkout: Path | None = None  # a folder that may be in the logs' repository


def classify(
    logs: Iterable[LogFile],
    *,
    base: Sequence[str] = (),
    passing: Sequence[str] = (),
    diff: Path | None = None,
    artifacts: Sequence[Path] = (),
    symbols: Sequence[Path] = (),
    patterns: Sequence[Path] = (),
    explain: bool = False,
    only_tests: bool = False,
    checkout: Path | None = Path(),
) -> tuple[Report, list[InputError]]:
    """Judge each log as one job. A log that cannot be read becomes an unknown job, and an error to show."""
    scanner = Scanner(
        Library(read_files(local_paths(list(patterns))), datetime.now(UTC).date()), compared=bool(base or passing)
    )
    given = Given(
        base=scans_of(base, scanner),
        passing=scans_of(passing, scanner),
        diff=read_diff(diff) if diff else None,
        attachments=_read_artifacts(artifacts, symbols),
        explain=explain,
        only_tests=only_tests,
        checkout=checkout,
    )
    return judge_logs(logs, scanner, given)


def scan_file(log: LogFile, scanner: Scanner, rewrite: Callable[[bytes], bytes] | None = None) -> Scan:
    try:
        return scanner.scan(map(rewrite, log.chunks()) if rewrite else log.chunks())
    except NotALog as problem:
        raise InputError(f"{log.name}: {problem}.", "Give the job's log as text, a .gz or GitHub's .zip.") from None


def scans_of(arguments: Sequence[str], scanner: Scanner) -> list[Scan]:
    return [scan_file(log, scanner) for argument in arguments for log in log_files(argument)]


def _read_artifacts(artifacts: Sequence[Path], symbols: Sequence[Path]) -> tuple[Attachment, ...]:
    if not artifacts and not symbols:
        return ()
    if not artifacts:
        raise InputError("--symbols was given with no dumps to use them on.", "Name the dumps with --artifacts DIR.")
    # The readers are slow to import.
    from ..attachments.members import at_path
    from ..attachments.read import read_attachments

    files, symbol_files = (
        [member for path in dict.fromkeys(paths) for member in at_path(path)] for paths in (artifacts, symbols)
    )
    return read_attachments(files, symbol_files)


def read_diff(path: Path) -> Diff:
    fix = "Make one with `git diff main...HEAD > change.diff`."
    try:
        text, _ = webencodings.decode(path.read_bytes(), "utf-8")
        diff = parse_diff(without_colours(text.encode()).decode().replace("\r\n", "\n"))
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}.", fix) from None
    except UnidiffParseError as error:
        raise InputError(f"{path}: this diff is damaged ({str(error).partition(':')[0].lower()}).", fix) from None
    if text.strip() and not diff.files:
        raise InputError(f"{path}: this is not a unified diff.", fix)
    return diff


def _tracked_files(folder: Path) -> frozenset[str]:
    """Return the files of the checkout that holds the folder, with new ones that are not ignored, if there is one."""
    command = ["git", "-c", "core.fsmonitor=false", "ls-files", "-z", "-co", "--exclude-standard", "--full-name", ":/"]
    try:
        listed = subprocess.run(command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, check=True)
    except (OSError, subprocess.CalledProcessError):
        return frozenset()
    return frozenset(os.fsdecode(listed.stdout).split("\0")[:-1])


def judge_logs(logs: Iterable[LogFile], scanner: Scanner, given: Given) -> tuple[Report, list[InputError]]:
    source, errors = Files(given, datetime.now(UTC)), []
    for log in logs:
        try:
            source.add(log.name, scan_file(log, scanner))
        except InputError as error:
            errors.append(error)
            source.add(log.name, Unavailable(error.problem.removeprefix(f"{log.name}: ").rstrip(".")))
    evidence = Evidence(tuple(source.jobs), source.now)
    # No rule asks for the log of a job that passed. But it has been read, and may tell of retries.
    passed = [FindingsOf(job.last) for job in source.jobs if job.last.result == "passed"]
    evidence.facts.update({need: source.fetch(need) for need in passed})
    policy = Policy(only_tests=("*",) if given.only_tests else ())
    return summarise(located(judge_all(evidence, source, policy), evidence, source)), errors


def _left_by(scan: Scan, attachments: Sequence[Attachment]) -> Sequence[Attachment]:
    """Return the attachments that belong to this log. If it names any dumps, other dumps are other jobs'."""
    written = written_dumps(scan.hits) if attachments else []
    if not any(is_among(attachment, written) for attachment in attachments):
        return attachments
    return [
        attachment for attachment in attachments if not isinstance(attachment, Crash) or is_among(attachment, written)
    ]


def _has_passed(base: Scan) -> bool:
    """Return True for the log of a run that passed. A command's bare output does not say so, but shows no failure."""
    if base.outline.passed or any(step.failed or step.errors for step in base.outline.steps):
        return base.outline.passed
    if base.unread or any(hit.matches[0].pattern.rank in ("cause", "symptom", "roll-up") for hit in base.hits):
        return False
    last_count = max((note.line for note in base.notes if note.pattern.spec.get("tally")), default=0)
    findings = diagnose(base, Circumstances()).findings
    return all(finding.generic or (finding.line or 0) < last_count for finding in findings)


class Files:
    """A Source that answers from files. Each log is a job of its own workflow, with the base's logs as its base run."""

    def __init__(self, given: Given, now: datetime) -> None:
        self.given, self.now = given, now
        self.jobs: list[Job] = []
        self._diagnoses: dict[int | str, Diagnosis | Unavailable] = {}
        self._green_bases = [scan for scan in given.base if _has_passed(scan)]
        self.passing = [*given.passing, *self._green_bases]

    def add(self, name: str, scan: Scan | Unavailable) -> None:
        """Diagnose a log as one more job. Only the diagnosis is kept, so memory does not grow with the logs' size."""
        number, given = len(self.jobs), self.given
        if isinstance(scan, Unavailable):
            self._diagnoses[number] = scan
        else:
            left = _left_by(scan, given.attachments)
            job = Circumstances(name=name, passing=self.passing, attachments=left)
            self._diagnoses[number] = diagnose(scan, job, given.explain)
        self.jobs.append(self._job(number, self._run(Workflow(number, redact(name)), "change")))

    def fetch(self, need: Need[Any]) -> Known[Any]:
        match need:
            case FindingsOf():
                return self._diagnoses[need.attempt.id]
            case Change() if self.given.diff:
                return self.given.diff
            case FilesOf():
                return self._checked_out
            case ScriptsOf():
                return self._package_scripts(need.path)
            case BaseOf() if self.given.base:
                return Base(redact(_BASE), _BASE, (Commit(_BASE, self.now, redact("")),))
            case BaseRuns():
                return (self._run(need.workflow, _BASE),)
            case JobsOf():
                return tuple(self._base_job(index, need.run) for index in range(len(self.given.base)))
        return Absent()

    def _package_scripts(self, path: str) -> dict[str, str] | Absent:
        folder = (self.given.checkout or Path()).resolve()
        root = next((parent for parent in (folder, *folder.parents) if (parent / ".git").exists()), folder)
        return package_scripts((root / path).read_bytes()) if (root / path).is_file() else Absent()

    @cached_property
    def _tracked(self) -> frozenset[str]:
        return _tracked_files(self.given.checkout) if self.given.checkout else frozenset()

    @cached_property
    def _checked_out(self) -> frozenset[str] | Absent:
        """Return the checkout's files, unless the logs name none of them, which makes it another repository's."""
        tree = Tree(self._tracked)
        findings = (
            found for read in self._diagnoses.values() if isinstance(read, Diagnosis) for found in read.findings
        )
        return self._tracked if any(knows(tree, finding) for finding in findings) else Absent()

    def _base_job(self, index: int, run: Run) -> Job:
        """Return a base log as a job. It has our job's name, so that the same patterns apply to both."""
        key, scan = f"{run.id} {index}", self.given.base[index]
        if key not in self._diagnoses:
            failed = False if scan in self._green_bases else None
            self._diagnoses[key] = diagnose(scan, Circumstances(run.workflow.name, failed, passing=self.given.passing))
        return self._job(key, run)

    def _run(self, workflow: Workflow, sha: str) -> Run:
        return Run(id=f"{sha} {workflow.id}", workflow=workflow, sha=sha, created=self.now, result="failed")

    def _job(self, key: int | str, run: Run) -> Job:
        diagnosis = self._diagnoses[key]
        passed = isinstance(diagnosis, Diagnosis) and not diagnosis.findings
        return Job((Attempt(id=key, run=run, name=run.workflow.name, result="passed" if passed else "failed"),))
