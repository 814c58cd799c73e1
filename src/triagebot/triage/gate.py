"""Whether a command that failed may pass. Its output is judged as the one step of a job, as any other is."""

import os
import re
import shlex
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from itertools import chain
from pathlib import Path
from typing import Any
from urllib.parse import unquote_to_bytes

from ..diagnosis import Circumstances, Scan, Scanner, diagnose
from ..forge import ApiError
from ..knowledge import reads_as
from ..logs.files import log_files
from ..logs.outline import Outline
from ..logs.stream import NotALog
from ..model.attachments import Attachment
from ..model.ci import Attempt, Job, Run, Step, Workflow
from ..model.diff import Diff
from ..model.errors import TriageError
from ..model.findings import Command, Diagnosis, Finding
from ..model.known import Known, Unavailable
from ..model.needs import Change, FindingsOf, Need, Source
from ..model.report import Condition, JudgedFinding, Judgement, Unmet
from ..model.text import Safe
from ..redact import redact
from ..tree.calls import call_in_package, package_scripts
from ..verdict import Evidence, Policy
from ..verdict.evidence import NO_HISTORY
from .files import Files, scan_file
from .loop import judge_all

_STEP = Safe("the command")
_ANNOTATION = re.compile(rb"(?m)^ *::(error|warning|notice|group|endgroup)(?: [^\n]*?)?::(.*)")


@dataclass(frozen=True, kw_only=True)
class FailedRun:
    command: Sequence[str]
    exit_code: int
    output: Callable[[], Iterable[bytes]]
    attachments: Sequence[Attachment] = ()  # that it wrote
    job: str | None = None  # the name that patterns know its job by
    passing: Sequence[Scan] = ()  # what these print is no sign of failure
    diff: Known[Diff]
    only_tests: bool = False


@dataclass(frozen=True)
class Upstream:
    """Where the base's runs come from: files, or GitHub."""

    source: Source
    name: Safe  # of this job
    run: Run
    shards: tuple[str, ...] = ()
    scan_of: Callable[[Attempt], Scan] | None = None  # reads the log of a passing job; raises ApiError
    has_base: bool = True  # False where only quarantines may excuse

    @classmethod
    def on_disk(cls, files: Files, command: Sequence[str]) -> "Upstream":
        """Outside a job, the command stands for one."""
        name = redact(shlex.join(command))
        run = Run(id=0, workflow=Workflow(0, name), sha="", created=files.now, result="failed")
        return cls(files, name, run, has_base=bool(files.given.base))


@dataclass(frozen=True)
class Decision:
    excused: tuple[JudgedFinding, ...] = ()
    objections: tuple[str, ...] = ()  # sentences, with untrusted text between backticks

    @property
    def passes(self) -> bool:
        return bool(self.excused) and not self.objections


def decide(failed: FailedRun, scanner: Scanner, upstream: Upstream) -> Decision:
    """Raises TriageError if the output cannot be judged."""
    attempt = Attempt(
        id="gate", run=upstream.run, name=upstream.name, result="failed", steps=(Step(1, _STEP, "failed"),)
    )
    evidence = Evidence((Job((attempt,)),), datetime.now(UTC), shards=upstream.shards, with_history=False)
    source = _InsideTheJob(failed, _as_one_step(failed, scanner), attempt, upstream)
    [judgement] = judge_all(evidence, source, Policy(only_tests=("*",) if failed.only_tests else ()))
    excused = tuple(judged for judged in judgement.findings if judged.ruling.excuses)
    return Decision(excused, tuple(_objections(judgement, upstream)))


def logs_to_compare(arguments: Sequence[str], scanner: Scanner) -> list[Scan]:
    """Scan the given logs as the command's output is scanned, since they may be copies of such output too."""
    return [scan_file(log, scanner, _as_the_runner_logs_it) for argument in arguments for log in log_files(argument)]


def _as_one_step(failed: FailedRun, scanner: Scanner) -> Scan:
    # The runner's own last line ends the report of a test that is the last thing to be printed.
    ending = b"\n##[error]Process completed with exit code %d.\n" % failed.exit_code
    try:
        scan = scanner.scan(chain(map(_as_the_runner_logs_it, failed.output()), [ending]))
    except NotALog as problem:
        if not failed.attachments:
            raise TriageError(f"the command's output could not be read: {problem}.") from None
        scan = scanner.scan([b"."])  # a test report may still tell all
    if len(scan.outline.steps) > 1:
        raise TriageError("the command's output holds a CI job's steps, so it cannot be judged as one.")
    step = replace(
        scan.outline.current,
        script=(shlex.join(failed.command),),
        shell="sh {0}",
        flags=tuple(value for name, value in os.environ.items() if reads_as("flags-variable", name)),
        is_script=True,
        failed=True,
        exit_code=failed.exit_code,
    )
    return replace(scan, outline=Outline([step]))


def _as_the_runner_logs_it(lines: bytes) -> bytes:
    """The base's log has `##[error]TEXT` where a test runner printed `::error file=a.js::TEXT`."""
    return _ANNOTATION.sub(lambda found: b"##[%s]%s" % (found[1], unquote_to_bytes(found[2])), lines)


@dataclass(frozen=True)
class _InsideTheJob:
    """A Source that knows this job's output and diff, and asks `upstream` for the rest."""

    failed: FailedRun
    scan: Scan
    attempt: Attempt
    upstream: Upstream

    def fetch(self, need: Need[Any]) -> Known[Any]:
        if isinstance(need, Change):
            return self.failed.diff
        if not isinstance(need, FindingsOf):
            return self.upstream.source.fetch(need)
        if need.attempt != self.attempt:
            return self.upstream.source.fetch(replace(need, with_attachments=bool(self.failed.attachments)))
        scan_of, passing = self.upstream.scan_of, list(self.failed.passing)
        try:
            passing += [scan_of(need.passing)] if scan_of and need.passing else []
        except ApiError as error:
            return Unavailable(str(error))
        return self._diagnosis(passing)

    def _diagnosis(self, passing: list[Scan]) -> Diagnosis:
        job = Circumstances(self.failed.job, failed=True, passing=passing, attachments=self.failed.attachments)
        diagnosis = diagnose(self.scan, job)
        findings = tuple(map(_with_only_its_quarantine, diagnosis.findings))
        return replace(diagnosis, findings=findings, commands=tuple(map(_with_package_script_read, diagnosis.commands)))


def _with_only_its_quarantine(finding: Finding) -> Finding:
    """A known issue that matches text could cover any test, so it does not open the gate."""
    is_quarantined = finding.known_issue is not None and finding.known_issue.quarantine
    return finding if is_quarantined else replace(finding, known_issue=None)


def _with_package_script_read(command: Command) -> Command:
    """Here the working directory is known, so the package.json is too."""
    if command.call is None or command.call.kind != "package-script":
        return command
    folder = Path(command.call.directory or "").resolve()
    manifests = (parent / "package.json" for parent in (folder, *folder.parents))
    manifest = next(filter(Path.is_file, manifests), None)
    scripts = package_scripts(manifest.read_bytes()) if manifest else {}
    return replace(command, call=call_in_package(command.call.name, scripts))


def _objections(judgement: Judgement, upstream: Upstream) -> Iterator[str]:
    yield from (_why_not_excused(judged, upstream) for judged in judgement.findings if not judged.ruling.excuses)
    yield from map(_why_not_green, judgement.unmet)
    if judgement.ruling and not judgement.findings:
        yield judgement.ruling.reason


def _why_not_excused(judged: JudgedFinding, upstream: Upstream) -> str:
    finding, ruling, issue = judged.finding, judged.ruling, judged.finding.known_issue
    if issue and issue.expires and issue.expires < datetime.now(UTC).date():
        return f"{finding.title}. Its quarantine, `{issue.pattern}`, expired on {issue.expires}."
    if finding.why_not_quarantined:
        return f"{finding.title}. {finding.why_not_quarantined}"
    if NO_HISTORY in ruling.reason or ruling.rule == "no-evidence":
        on_base = ", and the base is not known to fail this way" if upstream.has_base else ""
        return f"{finding.title}. It is not quarantined{on_base}."
    return f"{finding.title}. {ruling.reason}"


def _why_not_green(unmet: Unmet) -> str:
    remedy = unmet.remedy if unmet.condition is Condition.FINISHED else ""
    if unmet.condition is Condition.PLAIN_COMMAND:
        remedy = "Give `gate` the test runner's own command. If nothing follows the tests, add --only-tests."
    elif unmet.condition is Condition.SAME_OUTPUT:
        remedy = "If a passing run prints that too, give its log with --passing."
    return f"Not tested ({unmet.condition}): {unmet.what}. {remedy}".strip()
