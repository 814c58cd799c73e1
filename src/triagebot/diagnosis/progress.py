"""How far a failed step got. Here the notes of patterns become typed values, once."""

import re
from collections.abc import Iterable, Iterator, Sequence

from ..knowledge import reads_as, regexes
from ..logs.outline import LONGEST_SCRIPT_LINE, MOST_SCRIPT_LINES, LogStep
from ..model.findings import CRASH, SANITIZER, TEST, Command, Stopped, Tally
from ..model.text import Safe, code
from ..patterns import fill
from ..patterns.matcher import Match
from ..redact import redact
from ..tree.calls import plain_call
from .candidates import Candidate, number
from .crashes import is_crashed_test
from .pool import Pool
from .scan import Scan
from .steps import FailedStep

# A test runner, a linter or a type checker goes on after such a failure. Any other kind ends the work.
_GONE_ON_AFTER = (TEST, "coverage", "lint", "type", "audit")


def steps_let_pass(scan: Scan) -> list[FailedStep]:
    """Return the steps whose tests failed, and which passed only because `triagebot gate` excused that."""
    marks = [note.line for note in scan.notes if "let_pass" in note.captures]
    return [FailedStep(scan, part, part.name) for part in scan.outline.steps if any(map(part.holds, marks))]


def command_of(step: FailedStep) -> Command:
    part, name = step.part, redact(step.name) if step.name else None
    if part is None:
        return Command(name)
    if not _shows_whole_script(part) or _is_in_composite_action(step, part):
        return Command(name, exit_code=part.exit_code)
    text = Safe("\n".join(map(redact, part.script)).strip())
    return Command(name, text, plain_call("\n".join(part.script)), part.exit_code)


def _shows_whole_script(part: LogStep) -> bool:
    """Actions echoes a script before it runs. Other services echo only the commands that they came to."""
    is_cut = len(part.script) >= MOST_SCRIPT_LINES or any(len(line) >= LONGEST_SCRIPT_LINE for line in part.script)
    return "{0}" in (part.shell or "") and not is_cut


def _is_in_composite_action(step: FailedStep, part: LogStep) -> bool:
    """A composite action's header has no output below it. No list of steps shows the later steps within one."""
    start = step.opening if step.number else 0
    earlier = (other for other in step.scan.outline.steps if start <= other.first < part.first)
    return any(other.name and not other.is_script and other.output > other.last for other in earlier)


def tallies(notes: Iterable[Match]) -> tuple[Tally, ...]:
    """Add up each runner's closing counts."""
    totals: dict[tuple[str, Safe | None], list[tuple[int, int, int]]] = {}
    for note in notes:
        if note.pattern.spec.get("tally"):
            suite = redact(note.captures["suite"]) if "suite" in note.captures else None
            totals.setdefault((note.pattern.tool, suite), []).append(_counts(note))
    return tuple(
        Tally(tool, suite, len(runs), *map(sum, zip(*runs, strict=True))) for (tool, suite), runs in totals.items()
    )


def _counts(tally: Match) -> tuple[int, int, int]:
    """Return how many tests ran, were skipped and failed."""
    total, passed, failed, skipped, left_out = (
        number(tally.captures.get(name)) or 0 for name in ("total", "passed", "failures", "skipped", "left_out")
    )
    ran = total - skipped if total else passed + failed
    return ran - left_out, skipped + left_out, max(failed, failures_counted_in(tally.text))


def failures_counted_in(text: str) -> int:
    """Return the number of failures and errors that a line counts. ESLint's "problems" only repeat its errors."""
    if reads_as("counts-parents-too", text):
        return 0
    counts = (found for regex in regexes("failure-count") for found in regex.finditer(text))
    return sum(int(found["count"]) for found in counts if not ("problem" in found[0] and "warning" in text))


def stopped(step: FailedStep, pool: Pool) -> list[Stopped]:
    """Return the work that was left undone, by a tool's words, its flags, or the kind of its failure."""
    failures = [candidate for candidate in (*pool.by_step[step], *pool.attached) if candidate.shown]
    commands = [" ".join([line, *step.part.flags]) for line in step.part.script] if step.part else []
    notes = [note for note in (*step.notes, *step.scan.scanner.notes_in(commands)) if pool.applies(note.pattern, step)]
    said = list(_said_by(notes))
    if any(not work.perhaps and not work.after_tests for work in said):
        said = [work for work in said if not work.perhaps]
    elif any(_stops_the_work(failure, notes) for failure in failures):
        said.append(Stopped(f"the rest of {code(redact(step.name), 80)}" if step.name else "the rest of the job"))
    elif any(note.pattern.spec.get("tally") and reads_as("counts-tests-not-run", note.text) for note in notes):
        said.append(Stopped("the tests that the runner counts as not run"))
    if not said and _only_counts_earlier_tests(notes, failures):
        said.append(Stopped("any later tests, since no closing count follows the failure"))
    begun = {note.captures.get("stage") for note in notes}
    for note in passing_notes([step], pool.job.passing):
        if (stage := note.captures.get("stage")) and stage not in begun:
            said.append(Stopped(code(redact(stage), 80), after_tests=True))
    return said


def _only_counts_earlier_tests(notes: Sequence[Match], failures: Sequence[Candidate]) -> bool:
    """Return True if every closing count is of a run that passed before the first test failed."""
    counts = [note for note in notes if note.pattern.spec.get("tally")]
    first = min((one.line for failure in failures if failure.is_test for one in failure.mentions), default=0)
    passed = [note for note in counts if not _counts(note)[2] and "some_failed" not in note.captures]
    return bool(counts) and passed == counts and all(note.line < first for note in counts)


def _said_by(notes: Sequence[Match]) -> Iterator[Stopped]:
    told_to_go_on = {note.pattern.tool for note in notes if "goes_on" in note.captures}
    for note in notes:
        pattern, captures = note.pattern, note.captures
        if "not-run" not in pattern.spec or (pattern.rank == "roll-up" and pattern.tool in told_to_go_on):
            continue
        planned = number(captures.get("planned"))
        if planned is not None and sum(map(int, re.findall(r"\d{1,9}", captures.get("counts", "")))) >= planned:
            continue
        what, keep_going = (fill.sentence(pattern.texts(key), captures) for key in ("not-run", "keep-going"))
        yield Stopped(what or "the rest of the work", keep_going or "", "perhaps" in captures, "afterwards" in captures)


def _stops_the_work(failure: Candidate, notes: Sequence[Match]) -> bool:
    if failure.category in _GONE_ON_AFTER and not failure.is_guess:
        killed = any(other.category in (CRASH, SANITIZER) and "signal" in other.captures for other in failure.merged)
        return killed or is_crashed_test(failure) or bool(failure.report and failure.report.is_suite)
    # Of a line that only a known issue matches, nothing more is known than whether a runner's tally follows.
    is_plain_line = failure.pattern is not None and failure.pattern.known_issue and failure.category == "other"
    return not (is_plain_line and any(note.pattern.spec.get("tally") and note.line > failure.line for note in notes))


def in_passing_run(step: FailedStep, passing: Sequence[Scan]) -> list[FailedStep]:
    """Return the same step of the first passing log. If the script has changed since, return all its steps."""
    if not passing:
        return []
    steps = [FailedStep(passing[0], part, part.name) for part in passing[0].outline.steps]
    ours = _words(step)
    same = [other for other in steps if ours and ours <= _words(other)]  # there, `triagebot gate` may come before it
    return sorted(same, key=lambda other: len(_words(other)))[:1] or steps


def _words(step: FailedStep) -> set[str]:
    return set(re.findall(r"""[^\s'"]+""", " ".join(step.part.script))) if step.part else set()


def passing_notes(steps: Sequence[FailedStep], passing: Sequence[Scan]) -> list[Match]:
    """Return the notes of the same steps in the first passing log, each once."""
    lines = {note.line for step in steps for other in in_passing_run(step, passing) for note in other.notes}
    return [note for note in passing[0].notes if note.line in lines] if passing else []


def later_steps(steps: Sequence[FailedStep], pool: Pool) -> tuple[Safe, ...]:
    """Return the steps that a passing log goes on to, and this one lacks. A log alone lists no skipped step."""
    same = in_passing_run(steps[0], pool.job.passing) if steps else []
    if len(same) != 1 or not same[0].part:
        return ()
    own = {part.name for part in pool.scan.outline.steps}
    later = (part for part in same[0].scan.outline.steps if part.first > same[0].part.first and not part.is_cleanup)
    return tuple(redact(part.name) for part in later if part.name and part.name not in own)
