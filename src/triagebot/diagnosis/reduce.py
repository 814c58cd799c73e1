"""The passes that decide which candidates are shown as failures. `reduce` has their order.

Each pass of a step takes that step's candidates, in the order of their lines, and changes them in place.
"""

from bisect import bisect_left
from collections import Counter
from itertools import chain

from ..knowledge import reads_as
from ..model.findings import CRASH, RUNNER_LOST, SANITIZER, TEST, TIMEOUT
from ..model.testnames import parse, same_test
from ..patterns.matcher import Match
from . import attached, crashes, distributed, guess, outages
from .candidates import NEAR, Candidate, number, place_of
from .known_issues import label_known_issues, label_known_tests
from .pool import Pool
from .repeats import merge_repeated_messages
from .signs import harmless_lines
from .steps import FailedStep, steps_that_may_hide_a_failure
from .wrappers import find_the_reasons_of_wrappers

RETRY_REACH = 10
WORKED_ON = 5  # ordinary lines after a 404, which show that the script did not stop for it
ANSWER_REACH = 8  # lines from an error to the script's message that it expected it
MOST_ALIKE = 50  # keeps a log that repeats one name from taking quadratic time

_STRENGTH = {"cause": 2, "symptom": 1}
_INSTALL_ERRORS = ("compile", "build", "dependency", "config", "exception")
_LOOKUP_ERRORS = ("dependency", "network", "image", "config")  # a script may ask for something to learn if it exists
_STANDS_ALONE = (TEST, CRASH, SANITIZER, RUNNER_LOST, "coverage")  # even in the midst of another failure's output


def reduce(pool: Pool) -> None:
    for step in pool.by_step:
        _reduce_step(step, pool)
    for job_pass in (attached.add_test_reports, attached.add_dumps, attached.add_error_logs, label_known_tests):
        job_pass(pool)
    add_the_step_that_hid_its_failure(pool)


def _reduce_step(step: FailedStep, pool: Pool) -> None:
    for step_pass in (
        hide_what_came_after_the_end,
        hide_probes,
        hide_what_passing_runs_print,
        merge_own_output,
        hide_what_passing_tests_print,
        hide_retried,
        merge_mentions_of_a_test,
        merge_repeated_messages,
        merge_silent_parents,
        outages.keep_transient_if_it_ended_the_step,
        mark_what_the_step_outlived,
        hide_explained_symptoms,
        distributed.keep_the_faulty_rank,
        crashes.merge_mentions,
        show_unnamed_tests,
        guess.show_guesses,
        label_known_issues,
        guess.show_last_words,
        find_the_reasons_of_wrappers,
    ):
        step_pass(pool.by_step[step], step, pool)


def add_the_step_that_hid_its_failure(pool: Pool) -> None:
    """If the failed step does not say why, look for the cause in an earlier step whose exit code a pipe dropped."""
    silent = pool.shown()
    if not (silent and pool.by_step) or not all(map(guess.says_nothing, silent)):
        return
    failed = pool.by_step
    for step in steps_that_may_hide_a_failure(next(iter(failed))):
        pool.by_step = {step: list(pool.from_hits(step.hits, step))} | failed
        _reduce_step(step, pool)
        found = [candidate for candidate in pool.by_step[step] if candidate.shown]
        if any(failure.match and not guess.says_nothing(failure) for failure in found):
            return
    pool.by_step = failed


def hide_what_came_after_the_end(candidates: list[Candidate], step: FailedStep, pool: Pool) -> None:
    """Hide errors printed after the step's command ended. They come from the runner's hooks and service containers."""
    for candidate in candidates:
        if candidate.shown and candidate.line > step.over and candidate.category not in (*_STANDS_ALONE, TIMEOUT):
            candidate.hide(f"came after the step had failed, at line {step.over}")


def hide_probes(candidates: list[Candidate], step: FailedStep, pool: Pool) -> None:
    """Hide the errors of a build's test compilations. They are harmless unless the build then gives up."""
    probes = {line: note for note in _notes(step, pool, "probe") for line in range(note.first, note.last + 1)}
    if not probes:
        return
    others = [candidate for candidate in candidates if candidate.shown and candidate.line not in probes]
    gave_up = any(failure.category in ("build", "dependency") for failure in others)
    for candidate in candidates:
        if (probe := probes.get(candidate.line)) and probe.owns(candidate.line):
            candidate.hide("is the output of a probe of the compiler")
            candidate.harmless, candidate.span = not gave_up, range(probe.first, probe.last + 1)


def _notes(step: FailedStep, pool: Pool, capture: str) -> list[Match]:
    return [note for note in step.notes if capture in note.captures and pool.applies(note.pattern, step)]


def hide_what_passing_runs_print(candidates: list[Candidate], step: FailedStep, pool: Pool) -> None:
    """Hide a failure that a passing run prints at least as many times. One more may be the real thing."""
    if not pool.passing.scans:
        return
    places = {candidate: place_of(candidate) for candidate in candidates if candidate.shown}
    counts = Counter(places.values())
    for candidate, place in places.items():
        if counts[place] <= pool.passing.failures[place]:
            candidate.dismiss("is printed by a passing run too")


def merge_own_output(candidates: list[Candidate], step: FailedStep, pool: Pool) -> None:
    """Hide the errors that are printed within another failure's own output."""
    lines = {candidate.line for candidate in candidates}
    owners: dict[int, Candidate] = {}
    for owner in sorted((candidate for candidate in candidates if candidate.shown), key=_strength):
        owners |= dict.fromkeys(owner.among(lines) - {owner.line}, owner)
    for candidate in candidates:
        if (around := owners.get(candidate.line)) and around.shown and _absorbs(around, candidate):
            candidate.hide(f"is part of the failure at line {around.line}")
            message = around.captures.get("message")
            if not around.raised and message is not None and message in candidate.text:
                around.raised = candidate


def hide_what_passing_tests_print(candidates: list[Candidate], step: FailedStep, pool: Pool) -> None:
    lines = harmless_lines(step, pool)
    for candidate in candidates:
        if candidate.shown and candidate.line in lines and candidate.category not in _STANDS_ALONE:
            candidate.dismiss("is the output of a test that did not fail by it")


def _strength(candidate: Candidate) -> int:
    return _STRENGTH.get(candidate.rank, 0)


def _absorbs(owner: Candidate, inner: Candidate) -> bool:
    """Return True if an error within the owner's output is part of that failure, and not a separate one."""
    if inner.pattern is owner.pattern or inner.rank == "retried" or (inner.is_transient and outages.may_pass_on(owner)):
        return False
    if _strength(inner) > _strength(owner) or (owner.is_transient and inner.rank == "cause"):
        return False
    if owner.match and inner.line in owner.match.context_lines:
        return not inner.is_test
    return inner.rank != "cause" or inner.category not in _STANDS_ALONE


def hide_retried(candidates: list[Candidate], step: FailedStep | None, pool: Pool) -> None:
    """Hide the failures that were retried. A retry that names no test covers a transient error above it."""
    retries = [candidate for candidate in candidates if candidate.rank == "retried"]
    if not retries:
        return
    above = {line: retry for retry in retries if not retry.test for line in range(retry.line - RETRY_REACH, retry.line)}
    tests: dict[str, list[Candidate]] = {}
    for candidate in candidates:
        if candidate.is_transient and candidate.line in above:
            candidate.dismiss(f"was retried, says line {above[candidate.line].line}")
        elif candidate.is_test and candidate.rank != "retried":
            tests.setdefault(parse(candidate.test or "").last_word, []).append(candidate)
    by_test = {retry.test: retry for retry in retries if retry.test}
    for name, retry in by_test.items():
        failures = [test for test in tests.get(parse(name).last_word, ()) if same_test(name, test.test or "")]
        # Such a line does not say how the test ended, and a runner may print it below the test's report.
        if "attempt" in retry.captures and any(failure.shown for failure in failures):
            continue
        pool.retried.append(max((test for test in failures if test.shown), key=_how_informative, default=retry))
        for failure in failures:
            failure.dismiss(f"was retried, says line {retry.line}")


def merge_mentions_of_a_test(candidates: list[Candidate], step: FailedStep, pool: Pool) -> None:
    """Merge the places where a runner reports one failed test: as it runs, in its report, and in a summary."""
    names = {candidate: candidate.test for candidate in candidates if candidate.shown or candidate.rank == "detail"}
    groups: dict[str, list[list[Candidate]]] = {}  # each holds one test's mentions; by the last word of its name
    for candidate, name in names.items():
        if name and candidate.shown and candidate.is_test:
            alike = groups.setdefault(parse(name).last_word, [])
            fitting = [group for group in alike[-MOST_ALIKE:] if _belongs_in(group, candidate, names)]
            # If two tests share a name, prefer a group that has no mention from this pattern yet.
            fitting.sort(key=lambda group: any(other.pattern is candidate.pattern for other in group[:4]))
            if fitting:
                fitting[0].append(candidate)
            else:
                alike.append([candidate])
    for detail, name in names.items():
        if name and detail.rank == "detail" and not detail.harmless:
            for group in groups.get(parse(name).last_word, [])[:MOST_ALIKE]:
                if same_test(name, names[group[0]] or ""):
                    group.append(detail)
    for group in chain.from_iterable(groups.values()):
        if len(group) > 1:
            _merge_group(group)


def _belongs_in(group: list[Candidate], test: Candidate, names: dict[Candidate, str | None]) -> bool:
    return all(same_test(names[test] or "", names[other] or "") and _may_agree(test, other) for other in group[:4])


def merge_silent_parents(candidates: list[Candidate], step: FailedStep, pool: Pool) -> None:
    """Hide a parent test that has no message of its own. In Go, a test fails whenever one of its subtests does."""
    tests = {test.test or "": test for test in candidates if test.shown and test.is_test}
    subtests = {name.rpartition("/")[0]: test for name, test in tests.items()}
    for name, parent in tests.items():
        if name in subtests and parent.rank == "symptom" and "message" not in parent.captures:
            parent.dismiss(f"only passes on the failure of its subtest at line {subtests[name].line}")


def _may_agree(one: Candidate, other: Candidate) -> bool:
    """Return False if one pattern matched both with different files or messages, since those are two failures."""
    shared = {"file", "message", "detail", "statement"} & one.captures.keys() & other.captures.keys()
    return one.pattern is not other.pattern or all(one.captures[name] == other.captures[name] for name in shared)


def _how_informative(candidate: Candidate) -> tuple[bool, int, bool]:
    """Rank a test's mentions: by having a message, by their rank, and by having name and message on one line."""
    from_context = candidate.match.from_context if candidate.match else ()
    return "message" in candidate.captures, _strength(candidate), not {"test", "message"} & set(from_context)


def _merge_group(group: list[Candidate]) -> None:
    """Merge a test's mentions into the most informative one, which takes from the others the captures it lacks."""
    main = max((mention for mention in group if mention.shown), key=_how_informative)
    captures, own_message = main.captures, main.captures.get("message")
    for other in group:
        if other is main:
            continue
        other.merge_into(main, "reports the same test as")
        main.stack = main.stack or other.stack
        file, other_file = f"/{captures.get('file', '')}", f"/{other.captures.get('file', '')}"
        elsewhere = "file" in captures and not (file.endswith(other_file) or other_file.endswith(file))
        for name, value in other.captures.items():
            is_cut = captures.get(name, "").endswith("...") and value.startswith(captures[name][:-3])
            if is_cut or (name not in captures and not (name in ("line", "column") and elsewhere)):
                captures[name] = value
    details = [other.captures["message"] for other in group if other.rank == "detail" and "message" in other.captures]
    if details and not own_message:
        captures["message"] = "\n".join(dict.fromkeys(details))
    told = f"{captures.get('message')}\n{captures.get('detail')}"
    main.said += tuple(detail for detail in dict.fromkeys(details) if detail not in told)


def mark_what_the_step_outlived(candidates: list[Candidate], step: FailedStep, pool: Pool) -> None:
    """Mark the errors that the step got past, such as an optional part that did not build, or an expected 404."""
    completed = max((note.line for note in _notes(step, pool, "completed")), default=0)
    for failure in candidates:
        if failure.shown and not failure.ended_step:
            was_optional = failure.line < completed and failure.category in _INSTALL_ERRORS
            failure.outlived = was_optional or _was_expected(failure, candidates, step, pool)


def _was_expected(error: Candidate, candidates: list[Candidate], step: FailedStep, pool: Pool) -> bool:
    if error.category not in _LOOKUP_ERRORS:
        return False
    worked_on = reads_as("not-there", error.text) and guess.calm_lines_after(error, candidates, step, pool) >= WORKED_ON
    return worked_on or guess.is_answered(error, step, ANSWER_REACH)


def hide_explained_symptoms(candidates: list[Candidate], step: FailedStep, pool: Pool) -> None:
    """Hide each symptom that a cause explains.

    A symptom with `explained-by` needs a cause of such a category. Any other needs a specific cause that is not
    transient, either below it or at most `NEAR` lines above.
    """
    shown = [candidate for candidate in candidates if candidate.shown]
    causes = [candidate for candidate in shown if candidate.rank == "cause" and not candidate.outlived]
    by_category = {mention.category: cause for cause in causes for mention in cause.mentions}
    solid = [cause for cause in causes if not (cause.is_transient or cause.generic or cause.category == RUNNER_LOST)]
    lines = sorted(mention.line for cause in solid for mention in cause.mentions)
    for symptom in shown:
        if symptom.rank != "symptom" or symptom.is_transient or not symptom.pattern:
            continue
        if wanted := symptom.pattern.texts("explained-by"):
            cause = next((by_category[category] for category in wanted if category in by_category), None)
            if cause and cause.is_transient:
                symptom.merge_into(cause, "is a symptom, explained by")
            elif cause:
                symptom.hide(f"is a symptom, explained by line {cause.line}")
        elif (at := bisect_left(lines, symptom.line - NEAR)) < len(lines):
            symptom.hide(f"is a symptom, explained by line {lines[at]}")


def show_unnamed_tests(candidates: list[Candidate], step: FailedStep, pool: Pool) -> None:
    """Show a runner's count of failures if fewer were recognised, so that what was missed is not excused too."""
    shown = [candidate for candidate in candidates if candidate.shown]
    counts = {other: count for other in candidates if (count := number(other.captures.get("failures")))}
    largest = max(counts, key=lambda candidate: counts[candidate], default=None)
    named = sum(candidate.category in (TEST, CRASH) for candidate in shown)
    named += sum(candidate.category == "timeout" and "test" in candidate.captures for candidate in shown)
    named += sum(retried.step is step and retried.rank != "retried" for retried in pool.retried)
    if shown and largest and not largest.shown and counts[largest] > named:
        largest.shown = largest.generic = True
