"""Candidates from the files that a job left behind. A file adds a failure or gives one more detail."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from ..knowledge import reads_as
from ..model.attachments import (
    FROM_THE_LOG,
    Attachment,
    Crash,
    ErrorLog,
    Frame,
    LoggedError,
    MissingDump,
    Skipped,
    TestCase,
    TestResults,
)
from ..model.findings import CRASH, DISTRIBUTED, MEMORY, RUNNER_LOST, SANITIZER, TEST, TIMEOUT
from ..model.testnames import parse, same_test
from ..model.text import Safe, code
from ..redact import redact
from .candidates import Candidate, number
from .distributed import is_own, with_culprits
from .pool import Pool
from .scan import Hit
from .signature import project_path
from .stacks import identity_of, is_runtime, name_of, read_stacks, worth_showing
from .stacks import is_own as is_own_frame

MOST_GUESSES = 3
MOST_TABLES = 5
MOST_MISSING = 10

_NEVER_WRAPPERS = (CRASH, SANITIZER, TIMEOUT, RUNNER_LOST, DISTRIBUTED, MEMORY)


def add_test_reports(pool: Pool) -> None:
    """Link each failed case of the test reports to the same test in the log, or add it as a candidate of its own.

    A test that is in both keeps the signature that the log gives it.
    """
    reports = [file for file in pool.job.attachments if isinstance(file, TestResults)]
    if not reports:
        return
    failed = list(dict.fromkeys(case for report in reports for case in report.failed))
    retried = list(dict.fromkeys(case for report in reports for case in report.retried))
    in_log = pool.shown()
    by_word: dict[str, list[Candidate]] = {}
    for failure in in_log:
        if failure.test:
            by_word.setdefault(parse(failure.test).last_word, []).append(failure)
    for case in (*failed, *retried):
        name = full_name(case)
        alike = by_word.get(parse(name).last_word, ())
        unlinked = [test for test in alike if not test.report and same_test(name, test.test or "")]
        if case in retried:
            pool.retried.append(_from_case(case))
            for test in unlinked:
                if test.is_test:
                    test.dismiss("passed when retried, says a test report")
        elif unlinked:
            unlinked[0].report = case
        else:
            pool.attached.append(_from_case(case))
    _hide_wrappers(in_log, failed, pool)


def _hide_wrappers(in_log: list[Candidate], failed: list[TestCase], pool: Pool) -> None:
    """Hide the log's bare exit codes and guesses, if the reports account for every failure that the log counts."""
    counted = max((number(count) or 0 for count in _captured(_hits(pool), "failures")), default=0)
    if failed and counted <= len(failed) and len({failure.step_name for failure in in_log}) <= 1:
        for failure in in_log:
            if (failure.generic or failure.is_guess) and not failure.report and _only_wraps(failure, failed):
                failure.hide("only wraps the failures of a test report")


def full_name(case: TestCase) -> str:
    has_suite = case.suite in ("", case.name) or case.name.startswith(f"{case.suite} ")
    return case.name if has_suite else f"{case.suite}.{case.name}"


def _from_case(case: TestCase) -> Candidate:
    name = full_name(case)
    stack = worth_showing(next(iter(read_stacks("\n".join(case.details))), []))
    place = {"file": case.file, "line": str(case.line or "")} if case.file else {}
    return Candidate(
        text=f"{name}: {case.message}" if case.message else name,
        rank="cause",
        category=TEST,
        captures={"test": name} | ({"message": case.message} if case.message else {}) | (_place(stack) or place),
        advice="Run the test locally. The test report has its whole output.",
        stack=stack,
        report=case,
        shown=True,
    )


def _only_wraps(failure: Candidate, failed: list[TestCase]) -> bool:
    """Return True if a failure in the log says no more than that the reports' tests failed."""
    if failure.category in _NEVER_WRAPPERS:
        return False
    if failure.generic:  # a report does not say which step wrote it, so the step must plainly be a run of tests
        return failure.category == TEST or not failure.step_name or reads_as("test-step", failure.step_name)
    return any(len(part) > 7 and part in failure.text for case in failed for part in (case.name, case.message or ""))


def add_dumps(pool: Pool) -> None:
    """Use the dumps to locate the log's crashes. A dump beyond the number of those becomes a failure of its own."""
    dumps = [dump for dump in _dumps(pool) if dump.reason]
    crashes = [failure for failure in pool.shown() if failure.category == CRASH]
    reported = sum(not crash.generic for crash in crashes)
    for crash in crashes:
        if crash.generic and (dump := next((dump for dump in dumps if _signals_agree(dump, crash)), None)):
            dumps.remove(dump)
            _locate(crash, dump)
            crash.reasons["a dump says where"] = 30
            reported = 0
    for dump in dumps[reported:]:
        pool.attached.append(crash := Candidate(text=f"{dump.name}: {dump.reason}", rank="cause", category=CRASH))
        _locate(crash, dump)


def _signals_agree(dump: Crash, crash: Candidate) -> bool:
    signals = {(dump.reason or "").partition(" ")[0], crash.captures.get("signal", "")}
    return len(signals) == 1 or not all(signal.startswith("SIG") for signal in signals)


def _locate(crash: Candidate, dump: Crash) -> None:
    """Describe the crash by the dump. Only the crashing frame identifies it, since a stack walker may guess."""
    reason, site = Safe((dump.reason or "").partition(" / ")[0]), _in_project(dump.site)
    # Without unwind data a walker takes any stray address for a caller, and below `main` there is little else.
    depth = next((at + 1 for at, frame in enumerate(dump.stack) if frame.function == "main"), None)
    frames = worth_showing([_in_project(frame) for frame in dump.stack[:depth]]) or [site]
    top = frames[0] if is_runtime(site) else site
    subject = f"{code(redact(crash.test))} crashed" if crash.test else "Crashed"
    crash.title = f"{subject} with {code(reason)}" + (f" in {code(Safe(name_of(top)))}" if top.module else "")
    crash.advice = "Open the dump in a debugger to see the whole stack."
    crash.kind, crash.said, crash.site = "minidump", (reason,), identity_of([site])
    crash.captures |= _place([site])
    crash.stack = [frame for frame in frames if frame.module]
    crash.shown, crash.generic = True, is_runtime(site)  # every abort is in the C library


def _in_project(frame: Frame) -> Frame:
    return replace(frame, file=Safe(project_path(frame.file))) if frame.file else frame


def _place(stack: Sequence[Frame]) -> dict[str, str]:
    top = next((frame for frame in stack if frame.file and is_own_frame(frame)), None)
    return {"file": top.file or "", "line": str(top.line)} if top else {}


def add_error_logs(pool: Pool) -> None:
    """Add the errors of log files that the job's own log does not show.

    Programs log errors that they survive. So unless an error killed a rank, it is only a guess, and is added only if
    the job's log names no cause.
    """
    files = [log for log in _error_logs(pool) if log.name != FROM_THE_LOG]
    shown = pool.shown() if files else []
    told = "\n".join(redact(text) for failure in shown for text in (failure.text, failure.captures.get("message", "")))
    untold = [(error, log) for log in files for error in log.errors if is_own(error) and error.message not in told]
    echoes = [failure for failure in shown if failure.category == DISTRIBUTED]
    # torchrun's own file, the only one with local ranks, is written as a worker dies.
    fatal = [
        error
        for error, log in untold
        if error.rank_is_local or (echoes and not log.suspected and error.rank in log.culprit_ranks)
    ]
    if fatal:
        faults = [_from_error(error, "cause") for error in fatal]
        pool.attached += faults
        for echo in echoes:
            if echo.generic:
                echo.merge_into(faults[0], "follows from the faulty rank's failure at")
    elif all(failure.generic or failure.is_guess for failure in shown):
        last = [error for error, log in untold if not log.suspected][-MOST_GUESSES:]
        pool.attached += [_from_error(error, "hint") for error in reversed(last)]


def _from_error(error: LoggedError, rank: str) -> Candidate:
    stack = next(iter(read_stacks("\n".join(error.traceback))), [])
    subject = "An error was logged" if error.rank is None else f"Rank {error.rank} failed"
    return Candidate(
        text=error.message,
        rank=rank,
        category="exception",
        captures={"message": error.message} | _place(stack),
        title=f"{subject}: {code(error.message)}",
        advice="The error log has the whole record.",
        kind="error-log",
        said=(error.message,),
        site=identity_of(stack),
        stack=worth_showing(stack),
        shown=True,
        reasons={"the program's own record": 60 if rank == "cause" else 25},
    )


def _error_logs(pool: Pool) -> list[ErrorLog]:
    """Return the error logs to show, with the files that name ranks merged into one table.

    They are merged with the log's last distributed run, since each run writes over the files of the one before.
    """
    tables = pool.rank_tables
    files = [file for file in pool.job.attachments if isinstance(file, ErrorLog)]
    ranked = [file for file in files if any(error.rank is not None for error in file.errors)]
    plain = [file for file in files if file not in ranked]
    if not ranked:
        return [*map(with_culprits, tables[-MOST_TABLES:]), *plain]
    entries = (match.captures for hit in _hits(pool) for match in hit.matches if "local_rank" in match.captures)
    global_ranks = {number(entry["local_rank"]): number(entry.get("rank")) for entry in entries}
    errors = [error for table in tables[-1:] for error in table.errors]
    for error in (error for file in ranked for error in file.errors):
        errors.append(replace(error, rank=global_ranks.get(error.rank, error.rank)) if error.rank_is_local else error)
    table = with_culprits(replace(ranked[0], errors=tuple(errors)))
    source = next((file for file in ranked if file.errors[0].rank in table.culprit_ranks), ranked[0])
    table = replace(table, name=source.name, artifact=source.artifact, url=source.url)
    return [table, *map(with_culprits, tables[-MOST_TABLES:-1]), *plain]


def to_show(pool: Pool) -> tuple[Attachment, ...]:
    """Return the attachments that the report lists, and the dumps that the log names but the job did not upload."""
    files, written = pool.job.attachments, written_dumps(_hits(pool))
    failing = [file for file in files if isinstance(file, TestResults) and (file.failed or file.retried)]
    others = [file for file in files if not isinstance(file, Crash | ErrorLog | TestResults)]
    # An artifact that was not opened may well hold the dump, and so may a dump by another name.
    unopened = any(isinstance(file, Skipped) and file.name == file.artifact for file in files)
    lacking = [] if unopened or len(_dumps(pool)) >= len(written) else written
    missing = [MissingDump(name=redact(path)) for path in lacking if not any(is_among(file, [path]) for file in files)]
    return (*_dumps(pool), *_error_logs(pool), *failing, *others, *missing[:MOST_MISSING])


def written_dumps(hits: Iterable[Hit]) -> list[str]:
    """Return the paths that the log says dumps were written to."""
    return list(dict.fromkeys(path.replace("\\", "/") for path in _captured(hits, "dump")))


def is_among(file: Attachment, paths: list[str]) -> bool:
    return any(file.name.rpartition("/")[2] == path.rpartition("/")[2] for path in paths)


def _dumps(pool: Pool) -> list[Crash]:
    """Return the job's dumps, with those that the log names first."""
    dumps = [file for file in pool.job.attachments if isinstance(file, Crash)]
    written = written_dumps(_hits(pool)) if dumps else []
    return sorted(dumps, key=lambda dump: not is_among(dump, written))


def _hits(pool: Pool) -> list[Hit]:
    return [hit for step in pool.by_step for hit in step.hits]


def _captured(hits: Iterable[Hit], name: str) -> list[str]:
    return [match.captures[name] for hit in hits for match in hit.matches if name in match.captures]
