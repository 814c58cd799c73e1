"""The passes that decide which candidates are shown. `reduce` has their order."""

from bisect import bisect_left
from collections import Counter

from ..knowledge import reads_as
from ..model.findings import CRASH, RUNNER_LOST, SANITIZER, TEST, TIMEOUT
from ..model.testnames import parse, same_test
from ..patterns.matcher import Match
from . import attached, crashes, distributed, guess, outages
from .candidates import NEAR, Candidate, number, place_of
from .known_issues import label_known_issues, label_known_tests
from .pool import Pool
from .signs import harmless_lines
from .steps import FailedStep, steps_that_may_hide_a_failure
from .wrappers import find_the_reasons_of_wrappers

RETRY_REACH = 10
WORKED_ON = 5  # ordinary lines after a 404, which show that the script did not stop for it
ANSWER_REACH = 8  # lines from an error to the script's word that it expected it
MOST_ALIKE = 50  # keeps a log that repeats one name from taking quadratic time

_STRENGTH = {"cause": 2, "symptom": 1}
_OF_INSTALLING = ("compile", "build", "dependency", "config", "exception")
_OF_ASKING = ("dependency", "network", "image", "config")  # a script may ask for something to learn if it exists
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
    """A pipe can make a step pass though its command failed. Then a later step fails, and says nothing of why."""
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
    """The runner's hooks and service containers print under the step's header, when it has already failed."""
    for candidate in candidates:
        if candidate.shown and candidate.line > step.over and candidate.category not in (*_STANDS_ALONE, TIMEOUT):
            candidate.hide(f"came after the step had failed, at line {step.over}")


def hide_probes(candidates: list[Candidate], step: FailedStep, pool: Pool) -> None:
    """A build tries out the compiler, and takes an error for an answer. That matters only if it then gives up."""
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
    """A failure is hidden only if a passing run has it as many times. One more may be the real thing."""
    places = {candidate: place_of(candidate) for candidate in candidates if candidate.shown and pool.passing.scans}
    counts = Counter(places.values())
    for candidate, place in places.items():
        if counts[place] <= pool.passing.failures[place]:
            candidate.hide("is printed by a passing run too")
            candidate.harmless = True


def merge_own_output(candidates: list[Candidate], step: FailedStep, pool: Pool) -> None:
    """Errors within a failure's own output are part of it."""
    lines = {candidate.line for candidate in candidates}
    owners: dict[int, Candidate] = {}
    for owner in sorted((candidate for candidate in candidates if candidate.shown), key=_strength):
        owners |= dict.fromkeys(owner.among(lines) - {owner.line}, owner)
    for candidate in candidates:
        if (around := owners.get(candidate.line)) and around.shown and _absorbs(around, candidate):
            candidate.hide(f"is part of the failure at line {around.line}")
            if not around.raised and around.captures.get("message", "\n") in candidate.text:
                around.raised = candidate


def hide_what_passing_tests_print(candidates: list[Candidate], step: FailedStep, pool: Pool) -> None:
    lines = harmless_lines(step, pool)
    for candidate in candidates:
        if candidate.shown and candidate.line in lines and candidate.category not in _STANDS_ALONE:
            candidate.hide("is the output of a test that did not fail by it")
            candidate.harmless = True


def _strength(candidate: Candidate) -> int:
    return _STRENGTH.get(candidate.rank, 0)


def _absorbs(owner: Candidate, inner: Candidate) -> bool:
    if inner.pattern is owner.pattern or inner.rank == "retried" or (inner.is_transient and outages.may_pass_on(owner)):
        return False
    if _strength(inner) > _strength(owner) or (owner.is_transient and inner.rank == "cause"):
        return False
    if owner.match and inner.line in owner.match.context_lines:
        return not inner.is_test
    return inner.rank != "cause" or inner.category not in _STANDS_ALONE


def hide_retried(candidates: list[Candidate], step: FailedStep | None, pool: Pool) -> None:
    """A retry that names no test is of a transient error just above it."""
    retries = [candidate for candidate in candidates if candidate.rank == "retried"]
    if not retries:
        return
    above = {line: retry for retry in retries if not retry.test for line in range(retry.line - RETRY_REACH, retry.line)}
    tests: dict[str, list[Candidate]] = {}
    for candidate in candidates:
        if candidate.is_transient and candidate.line in above:
            candidate.hide(f"was retried, says line {above[candidate.line].line}")
            candidate.harmless = True
        elif candidate.is_test and candidate.rank != "retried":
            tests.setdefault(parse(candidate.test or "").last_word, []).append(candidate)
    for name, retry in {retry.test: retry for retry in retries if retry.test}.items():
        failures = [test for test in tests.get(parse(name).last_word, ()) if same_test(name, test.test or "")]
        # Such a line does not say how the test ended, and a runner may print it below the test's report.
        if "attempt" in retry.captures and any(failure.shown for failure in failures):
            continue
        pool.retried.append(max((test for test in failures if test.shown), key=_how_informative, default=retry))
        for failure in failures:
            failure.hide(f"was retried, says line {retry.line}")
            failure.harmless = True


def merge_mentions_of_a_test(candidates: list[Candidate], step: FailedStep, pool: Pool) -> None:
    """Runners tell of one failed test in several places: as it runs, in its report, and in a summary."""
    names = {candidate: candidate.test for candidate in candidates if candidate.shown or candidate.rank == "detail"}
    groups: dict[str, list[list[Candidate]]] = {}
    for candidate, name in names.items():
        if name and candidate.shown and candidate.is_test:
            alike = groups.setdefault(parse(name).last_word, [])
            fitting = [
                group
                for group in alike[-MOST_ALIKE:]
                if all(same_test(name, names[other] or "") and _may_agree(candidate, other) for other in group[:4])
            ]
            # Where two tests share a name, a mention goes to the first that its pattern has not yet told of.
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
    for group in (group for alike in groups.values() for group in alike if len(group) > 1):
        _merge_group(group)


def merge_silent_parents(candidates: list[Candidate], step: FailedStep, pool: Pool) -> None:
    """A Go test fails whenever a subtest does. It is a failure of its own only if it has a message."""
    tests = {test.test or "": test for test in candidates if test.shown and test.is_test}
    subtests = {name.rpartition("/")[0]: test for name, test in tests.items()}
    for name, parent in tests.items():
        if name in subtests and parent.rank == "symptom" and "message" not in parent.captures:
            parent.hide(f"only passes on the failure of its subtest at line {subtests[name].line}")
            parent.harmless = True


def _may_agree(one: Candidate, other: Candidate) -> bool:
    """One pattern that gives two messages or files for a name has seen two failures."""
    shared = {"file", "message", "detail", "statement"} & one.captures.keys() & other.captures.keys()
    return one.pattern is not other.pattern or all(one.captures[name] == other.captures[name] for name in shared)


def _how_informative(candidate: Candidate) -> tuple[bool, bool]:
    """The best line names the test and says what went wrong; the next best has that below it."""
    from_context = candidate.match.from_context if candidate.match else ()
    return "message" in candidate.captures, not {"test", "message"} & set(from_context)


def _merge_group(group: list[Candidate]) -> None:
    main = max((mention for mention in group if mention.shown), key=_how_informative)
    captures, own_message = main.captures, main.captures.get("message")
    for other in (mention for mention in group if mention is not main):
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
    """An installer may fail to build an optional part, and a script may expect the 404 of "is it published yet?"."""
    completed = max((note.line for note in _notes(step, pool, "completed")), default=0)
    for failure in candidates:
        if failure.shown and not failure.ended_step:
            was_optional = failure.line < completed and failure.category in _OF_INSTALLING
            failure.outlived = was_optional or _was_expected(failure, candidates, step, pool)


def _was_expected(error: Candidate, candidates: list[Candidate], step: FailedStep, pool: Pool) -> bool:
    if error.category not in _OF_ASKING:
        return False
    worked_on = reads_as("not-there", error.text) and guess.calm_lines_after(error, candidates, step, pool) >= WORKED_ON
    return worked_on or guess.is_answered(error, step, ANSWER_REACH)


def hide_explained_symptoms(candidates: list[Candidate], step: FailedStep, pool: Pool) -> None:
    """A transient cause explains only the symptoms that ask for its category."""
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
    named += sum(retried.step is step and retried.rank != "retried" for retried in pool.retried)
    if shown and largest and not largest.shown and counts[largest] > named:
        largest.shown = largest.generic = True
