"""How far a failed step got, by what its tools printed and what its script says."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from ..knowledge import reads_as
from ..model.findings import CRASH, SANITIZER, TEST, NotRun, Tally
from ..model.text import Safe, code, shorten
from ..patterns import fill
from ..patterns.matcher import Match
from ..redact import redact
from .candidates import Candidate, Pool, number
from .crashes import is_crashed_test
from .steps import FailedStep

# A test runner, a linter or a type checker goes on after a failure, unless a pattern says that it stopped.
GOES_ON = {
    TEST: "test-command",
    "coverage": "test-command",
    "lint": "lint-command",
    "type": "lint-command",
    "audit": None,
}

_BETWEEN_COMMANDS = re.compile(r"""(?:"[^"]*"|'[^']*'|\\.|[^"';&\\]|(?<!&)&(?!&)|["'])+""")
_HERE_DOCUMENT = re.compile(r"<<-? *[\"']?(\w+)[\"']?[^\n]*\n.*?^\s*\1$", re.DOTALL | re.MULTILINE)


def not_run(step: FailedStep, pool: Pool) -> Iterator[NotRun]:
    failures = [candidate for candidate in (*pool.by_step[step], *pool.attached) if candidate.shown]
    script = step.part.script if step.part else ()
    notes = [note for note in (*step.notes, *pool.scan.scanner.notes_in(script)) if pool.applies(note.pattern, step)]
    said = list(_by_patterns(notes))
    yield from said
    if not said and any(_stops_the_work(failure, notes) for failure in failures):
        yield NotRun(f"the rest of the step {code(redact(step.name), 60)}" if step.name else "the rest of the job")
    first = min(failures, key=lambda failure: failure.line or step.end, default=None)
    if first and step.part:
        # A line break ends the script only where the shell stops at an error.
        stops = not step.part.shell or bool(re.search(r" -[a-z]*e", step.part.shell))
        echoed = [note.captures["script"] for note in notes if "script" in note.captures and note.line < first.line]
        finished = sum(note.line < first.line and _is_whole_run(note) for note in step.notes)
        for text, line_breaks_stop in (("\n".join(script), stops), *((line, False) for line in echoed[-3:])):
            for command in _later_commands(text, line_breaks_stop, first, finished):
                yield NotRun(code(Safe(shorten(redact(command), 80))), "Give each command a step or a job of its own.")


def tallies(notes: Iterable[Match]) -> tuple[Tally, ...]:
    runs: Counter[tuple[str, str | None]] = Counter()
    tests: Counter[tuple[str, str | None]] = Counter()
    for note in (note for note in notes if note.pattern.spec.get("tally")):
        key = note.pattern.id, note.captures.get("suite")
        counts = {name: number(note.captures.get(name)) or 0 for name in ("total", "passed", "failures", "skipped")}
        runs[key] += 1
        tests[key] += counts.pop("total") or sum(counts.values())
    return tuple(
        Tally(tool, redact(suite) if suite else None, runs[tool, suite], tests[tool, suite]) for tool, suite in runs
    )


def _by_patterns(notes: Sequence[Match]) -> Iterator[NotRun]:
    going_on = {_tool(note) for note in notes if "goes_on" in note.captures}
    for note in notes:
        pattern = note.pattern
        if "not-run" in pattern.spec and not (pattern.rank == "roll-up" and _tool(note) in going_on):
            what = fill.sentence(pattern.texts("not-run"), note.captures) or "the rest of the work"
            yield NotRun(what, fill.sentence(pattern.texts("keep-going"), note.captures) or "")


def _tool(match: Match) -> str:
    return match.pattern.id.partition(".")[0]


def _is_whole_run(note: Match) -> bool:
    return (
        bool(note.pattern.spec.get("tally"))
        and "suite" not in note.captures
        and not number(note.captures.get("failures"))
    )


def _stops_the_work(failure: Candidate, notes: Sequence[Match]) -> bool:
    if failure.category in GOES_ON and not failure.is_guess:
        killed = any(other.category in (CRASH, SANITIZER) and "signal" in other.captures for other in failure.merged)
        return killed or is_crashed_test(failure) or bool(failure.report and failure.report.is_suite)
    # Of a line that only a known issue matches, nothing more is known than whether a runner's tally follows.
    is_plain_line = failure.pattern is not None and failure.pattern.known_issue and failure.category == "other"
    return not (is_plain_line and any(note.pattern.spec.get("tally") and note.line > failure.line for note in notes))


def _later_commands(script: str, line_breaks_stop: bool, failure: Candidate, finished_test_runs: int) -> list[str]:
    """Those after the earliest command that may have been the one to fail."""
    lines = _HERE_DOCUMENT.sub("", script).replace("\\\n", " ").split("\n")
    commands: list[tuple[int, str]] = []  # each with the number of its line
    guarded: set[int] = set()  # lines whose failure does not end the script
    loop_depth, looped = 0, set()
    for at, line in enumerate(lines):
        if switch := re.match(r"\s*set ([+-])[a-z]*e", line):
            line_breaks_stop = switch[1] == "-"
        if not line_breaks_stop or ("||" in line and not re.search(r"\bexit\b", line)):
            guarded.add(at)
        for part in _BETWEEN_COMMANDS.findall(re.sub(r"(?:^|\s)#.*", "", line)):
            loop_depth += bool(re.match(r"\s*(?:for|while) ", part)) - bool(re.match(r"\s*done\b", part))
            command = re.sub(r"^[\s({]*(?:(?:do|then|else|sudo|time) +|\w+=\S* +)*", "", part).strip()
            if command and not reads_as("trivial-command", command):
                commands.append((at, command))
                looped |= {command} if loop_depth > 0 else set()
    suspects = _suspects([command for _, command in commands], failure)
    if not suspects:
        return []
    failed = suspects[min(finished_test_runs if failure.category == TEST else 0, len(suspects) - 1)]
    at, command = commands[failed]
    later = [text for line, text in commands[failed + 1 :] if line == at or at not in guarded]
    return [command, *later] if command in looped and at not in guarded else later


def _suspects(commands: list[str], failure: Candidate) -> list[int]:
    """The commands that may have failed so: all of them, less those that plainly do other work."""
    own_kind = GOES_ON.get(failure.category)
    if own_kind is None:
        return list(range(len(commands)))
    tool = _tool(failure.match) if failure.match else None

    def may_have_failed(command: str) -> bool:
        if reads_as("setup-command", command) and not re.search(r"\b(?:run|exec|test)\b", command):
            return False
        if reads_as("lint-command", command):
            return own_kind == "lint-command"
        if reads_as("test-command", command):
            return own_kind == "test-command"
        return own_kind == "lint-command" or not reads_as("build-command", command)

    possible = [at for at, command in enumerate(commands) if may_have_failed(command)]
    # A linter's errors name their tool, so they did not come from a command that names another.
    by_name = [at for at in possible if own_kind == "lint-command" and tool in commands[at].split()]
    return by_name or possible or list(range(len(commands)))
