"""How far a failed step got, by what its tools printed and what its script says."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice

from ..knowledge import find, reads_as
from ..model.findings import CRASH, SANITIZER, TEST, NotRun, Tally
from ..model.known import Absent, Unavailable
from ..model.text import Safe, code, counted, shorten
from ..patterns import fill
from ..patterns.matcher import Match
from ..redact import redact
from .candidates import Candidate, number
from .crashes import is_crashed_test
from .pool import Pool
from .scan import Scan
from .script import (
    Command,
    FileReader,
    commands_in_file,
    commands_of,
    post_scripts,
    program_file,
    script_file,
    stops_at_errors,
)
from .signature import wording_of_line
from .steps import FailedStep

# A test runner, a linter or a type checker goes on after a failure, unless a pattern says that it stopped.
GOES_ON = {
    TEST: "test-command",
    "coverage": "test-command",
    "lint": "lint-command",
    "type": "lint-command",
    "audit": None,
}

MOST_ECHOED = 3  # scripts within scripts, such as npm prints
MOST_FOLLOWED = 8  # with those in files

OWN_STEP = "Give each command a step or a job of its own."
NEEDS_A_PASS = "The log of a passing run would show whether there is any."


def not_run(step: FailedStep, pool: Pool) -> Iterator[NotRun]:
    failures = [candidate for candidate in (*pool.by_step[step], *pool.attached) if candidate.shown]
    script = step.part.script if step.part else ()
    notes = [note for note in (*step.notes, *_flag_notes(script, step)) if pool.applies(note.pattern, step)]
    said = list(_by_patterns(notes))
    if not said and any(_stops_the_work(failure, notes) for failure in failures):
        said = [NotRun(f"the rest of the step {_quoted(step.name)}" if step.name else "the rest of the job")]
    yield from said
    if not (failures and step.part):
        return
    first = min(failures, key=lambda failure: failure.line or step.end)
    echoed = [note.captures["script"] for note in notes if "script" in note.captures and note.line < first.line]
    own = commands_of("\n".join(script), stops_at_errors(step.part.shell))
    scripts = list(filter(None, [own, *(commands_of(line, False) for line in echoed[-MOST_ECHOED:])]))
    later = list(_by_scripts(step, scripts, first))
    yield from later
    if not said and not later:
        passing = _passing_step(step, pool.passing.scans)
        yield from (
            list(_by_passing_step(step, passing, first) if passing else ())
            or list(_by_files(step, scripts, first, pool, has_passed=bool(passing)))
            or _by_doubts(step, notes, passing)
        )


def tallies(notes: Iterable[Match]) -> tuple[Tally, ...]:
    runs: Counter[tuple[str, str | None]] = Counter()
    tests: Counter[tuple[str, str | None]] = Counter()
    for note in (note for note in notes if note.pattern.spec.get("tally")):
        key = note.pattern.id, note.captures.get("suite")
        counts = {name: number(note.captures.get(name)) or 0 for name in ("total", "passed", "failures", "skipped")}
        runs[key] += 1
        tests[key] += (counts.pop("total") or sum(counts.values())) - (number(note.captures.get("left_out")) or 0)
    return tuple(
        Tally(tool, redact(suite) if suite else None, runs[tool, suite], tests[tool, suite]) for tool, suite in runs
    )


def _flag_notes(commands: Sequence[str], step: FailedStep) -> list[Match]:
    flags = step.part.flags if step.part else ()
    return step.scan.scanner.notes_in([" ".join([command, *flags]) for command in commands])


def _by_patterns(notes: Sequence[Match]) -> Iterator[NotRun]:
    going_on = {_tool(note) for note in notes if "goes_on" in note.captures}
    for note in (note for note in notes if "not-run" in note.pattern.spec and "perhaps" not in note.captures):
        ran = sum(map(int, re.findall(r"\d{1,9}", note.captures.get("counts", ""))))
        ran_all = (planned := number(note.captures.get("planned"))) is not None and ran >= planned
        if not ran_all and not (note.pattern.rank == "roll-up" and _tool(note) in going_on):
            yield _undone(note)


def _undone(note: Match) -> NotRun:
    what, keep_going = (fill.sentence(note.pattern.texts(key), note.captures) for key in ("not-run", "keep-going"))
    return NotRun(what or "the rest of the work", keep_going or "")


def _tool(match: Match) -> str:
    return match.pattern.id.partition(".")[0]


def _stops_the_work(failure: Candidate, notes: Sequence[Match]) -> bool:
    if failure.category in GOES_ON and not failure.is_guess:
        killed = any(other.category in (CRASH, SANITIZER) and "signal" in other.captures for other in failure.merged)
        return killed or is_crashed_test(failure) or bool(failure.report and failure.report.is_suite)
    # Of a line that only a known issue matches, nothing more is known than whether a runner's tally follows.
    is_plain_line = failure.pattern is not None and failure.pattern.known_issue and failure.category == "other"
    return not (is_plain_line and any(note.pattern.spec.get("tally") and note.line > failure.line for note in notes))


def _by_scripts(step: FailedStep, scripts: Sequence[list[Command]], failure: Candidate) -> Iterator[NotRun]:
    """The step's own, and those that its tools echoed."""
    failed = None
    for commands in scripts:
        failed, stopped = _stopped(commands, step, failure)
        yield from (NotRun(_quoted(command.text), OWN_STEP) for command in stopped)
        yield from _may_fail_unseen(commands)
    # `npm run build` or `npm test` may check types first, and then never come to its own work.
    is_only_check = GOES_ON.get(failure.category) == "lint-command" and not tallies(step.notes)
    if failed and is_only_check and _work_of(failed) in ("test-command", "build-command"):
        yield NotRun(f"the rest of {_quoted(failed.text)}")


def _stopped(commands: Sequence[Command], step: FailedStep, failure: Candidate) -> tuple[Command, list[Command]]:
    """The command that failed, and those that it kept from running."""
    at = _failed_command(commands, failure, _finished_test_runs(step.notes, failure))
    failed = commands[at]
    later = [command for command in commands[at + 1 :] if command.may_be_stopped_by(failed)]
    return failed, [failed, *later] if failed.in_loop and failed.ends_script else later


def _may_fail_unseen(commands: Sequence[Command]) -> Iterator[NotRun]:
    """Where several commands share one exit code, only test runners and linters are sure to say that they failed."""
    sharing = [command for command in commands if command.is_noted or reads_as("comparing-command", command.text)]
    for command in sharing if len(sharing) > 1 and any(command.is_noted for command in sharing) else ():
        if reads_as("comparing-command", command.text) or _work_of(command) not in ("test-command", "lint-command"):
            yield NotRun(f"a separate check that {_quoted(command.text.partition(' ||')[0])} passed", OWN_STEP)


def _by_files(
    step: FailedStep, scripts: Sequence[list[Command]], failure: Candidate, pool: Pool, has_passed: bool
) -> Iterator[NotRun]:
    """Follow the failed command into the repository's scripts. Where that ends, only a passing log can tell more."""
    read = pool.job.read_file or (lambda _: Absent())
    chain = [_stopped(commands, step, failure)[0].text for commands in scripts]
    for command in islice(chain, MOST_FOLLOWED):  # it grows
        file = script_file(command)
        text = read(file) if file else None
        commands = commands_in_file(text, command) if isinstance(text, str) else []
        if isinstance(text, Unavailable):
            yield NotRun(f"the rest of {_quoted(command)}, which could not be read ({text.why})")
        elif commands:
            # A passing log shows more runs of the tests if there are any, and which branches are taken.
            named = (at for at, other in enumerate(commands) if _work_of(other) == GOES_ON.get(failure.category))
            failed, stopped = _stopped(commands[next(named, 0) if has_passed else 0 :], step, failure)
            sure = [other for other in stopped if not (has_passed and (failed.is_indented or other.is_indented))]
            yield from (NotRun(_quoted(other.text), OWN_STEP) for other in sure)
            yield from _may_fail_unseen(commands)
            yield from _by_patterns(_flag_notes([failed.text], step))
            chain.append(failed.text)
        elif not has_passed and _may_run_more(
            command, file if commands is None else program_file(command), pool.job.read_file
        ):
            yield NotRun(f"any later work of {_quoted(command)}", NEEDS_A_PASS)
    packages = [note.captures["package_name"] for note in step.notes if "package_name" in note.captures]
    entered = re.findall(r"\bcd ([\w./-]+)", "\n".join(step.part.script if step.part else ()))
    for post in post_scripts(chain, [*packages[-1:], *entered], read):
        if isinstance(post, Unavailable):
            yield NotRun(f"any later script of `package.json`, which could not be read ({post.why})")
        else:
            yield NotRun(f"the script {_quoted(post)} of `package.json`", OWN_STEP)


def _may_run_more(command: str, program: str | None, read: FileReader | None) -> bool:
    """A program in another language cannot be followed. But one that starts no others is itself the tests."""
    source = read(program) if program and read else ""  # with no reader, it is asked again before any green status
    if not isinstance(source, str) or find("starts-programs", source):
        return True
    return reads_as("may-run-more", command)


def _by_doubts(step: FailedStep, notes: Sequence[Match], passing: FailedStep | None) -> Iterator[NotRun]:
    """A runner that ends on a failure may have been set to stop there. A passing run with no more tests clears it."""
    for note in (note for note in notes if "perhaps" in note.captures and "not-run" in note.pattern.spec):
        ours, theirs = (
            sum(tally.tests for tally in tallies(run.notes if run else ()) if tally.tool.startswith(f"{_tool(note)}."))
            for run in (step, passing)
        )
        if not passing or theirs > ours:
            yield replace(_undone(note), keep_going=_undone(note).keep_going if passing else NEEDS_A_PASS)


def _finished_test_runs(notes: Sequence[Match], failure: Candidate) -> int:
    """Before the failure. Some runners print their tally above their failures, and then the last is its own."""
    whole = [note for note in notes if note.pattern.spec.get("tally") and "suite" not in note.captures]
    before = [note for note in whole if note.line < failure.line] if failure.category == TEST else []
    return sum(not number(note.captures.get("failures")) for note in before[: len(whole) - 1])


def _failed_command(commands: Sequence[Command], failure: Candidate, finished_test_runs: int) -> int:
    """The earliest that may have failed so."""
    own_work = GOES_ON.get(failure.category)
    if own_work is None:
        return 0
    is_lint = own_work == "lint-command"
    may_do = (own_work, None, "build-command") if is_lint else (own_work, None)
    suspects = [at for at, command in enumerate(commands) if _work_of(command) in may_do] or [0]
    if is_lint and failure.match:  # its errors name their tool, so they did not come from a command that names another
        suspects = [at for at in suspects if _tool(failure.match) in commands[at].text.split()] or suspects
    passed = suspects[: min(finished_test_runs, len(suspects) - 1)]
    return next((at for at in passed if reads_as("many-tallies", commands[at].text)), suspects[len(passed)])


def _work_of(command: Command) -> str | None:
    kinds = ("setup-command", "lint-command", "test-command", "service-command", "build-command")
    runs_more = reads_as("running-command", command.text)
    return next((kind for kind in kinds[runs_more:] if reads_as(kind, command.text)), None)


def _passing_step(step: FailedStep, scans: Sequence[Scan]) -> FailedStep | None:
    """The same step in a run that passed. A step's header is only its first line, so its script is compared."""
    ours = step.part and (step.part.name, step.part.script)
    same = ((scan, part) for scan in scans for part in scan.outline.steps if (part.name, part.script) == ours)
    return next((FailedStep(scan, part, part.name) for scan, part in same), None)


def _by_passing_step(step: FailedStep, passing: FailedStep, failure: Candidate) -> Iterator[NotRun]:
    """What tox, npm or a script of the project's goes on to, when nothing fails."""
    begun = {note.captures.get("stage") for note in step.notes}
    stages = [note.captures["stage"] for note in passing.notes if "stage" in note.captures]
    if missed := [stage for stage in stages if stage not in begun and not reads_as("reporting-step", stage)]:
        yield from (NotRun(_quoted(stage)) for stage in missed)
        return
    if (more := _skipped(step) - _skipped(passing)) > 0:  # a test may be skipped because another failed
        yield NotRun(f"{counted(more, 'skipped test')} that a passing run does not skip")
    last_tally = max((note.line for note in passing.notes if note.pattern.spec.get("tally")), default=0)
    results = [text for line, text in passing.tail if line > last_tally and reads_as("check-passed", text)]
    printed = {wording_of_line(text).shape for _, text in step.tail if results}
    missing = [text for text in results if wording_of_line(text).shape not in printed]
    is_first_ours = not last_tally or GOES_ON.get(failure.category) != "test-command"
    for text in missing[is_first_ours:]:
        yield NotRun(f"the check that prints {_quoted(text.strip())} when it passes")


def _skipped(step: FailedStep) -> int:
    counts = (note.captures for note in step.notes if note.pattern.spec.get("tally"))
    return sum(number(count.get("skipped") or count.get("left_out")) or 0 for count in counts)


def _quoted(text: str) -> str:
    return code(Safe(shorten(redact(text), 80)))
