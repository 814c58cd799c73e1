"""The fifth condition: the tool ran to its end, and most of its tests passed."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from ...knowledge import reads_as
from ...model.ci import Job
from ...model.findings import TEST, Diagnosis, Tally
from ...model.report import Condition, Unmet
from ...model.slots import Slot
from ...model.text import Safe, code, counted
from ..case import Case
from ..evidence import NotFetched, Policy
from ..names import numbered_alike
from ..proofs import Excuse
from .command import Calls, is_waived, only_tests

MOST_FAILED = 10  # tests, or a tenth of all if that is more
MAKES_EXIT_CODE = 2  # a task runner passes on the runner's own code or gives 1, but make gives this

_ASK_FOR_COUNT = "Let the runner print its usual summary, or teach its last line with a pattern that has `tally: true`."


def unfinished(case: Case, calls: Calls, excuses: Sequence[Excuse], policy: Policy) -> Iterator[Unmet]:
    diagnosis = case.diagnosis
    only_runs_tests = bool(calls) and all(is_waived(command, policy) for command in calls)
    has_count_to_compare = any(tally.tests for tally in diagnosis.passing_tallies)
    stopped = [work for work in diagnosis.not_run if not (work.perhaps and has_count_to_compare)]
    for work in stopped:
        if not work.after_tests:
            yield _unmet(work.what, work.keep_going)
        elif not only_runs_tests:
            yield Unmet(Condition.PLAIN_COMMAND, work.what, work.keep_going or only_tests(diagnosis.findings[0].step))
    if any(not work.after_tests and not work.perhaps for work in stopped):
        return
    yield from _without_closing_count(case, calls, only_runs_tests)
    yield from _other_exit_codes(diagnosis, calls, only_runs_tests)
    yield from _fewer_tests(case, excuses)
    yield from _too_many_failures(case)


def _unmet(what: str, remedy: str = "") -> Unmet:
    return Unmet(Condition.FINISHED, what, remedy)


def _without_closing_count(case: Case, calls: Calls, only_runs_tests: bool) -> Iterator[Unmet]:
    """Only its closing count, or a report of every suite, shows that a runner reached its end."""
    diagnosis, job = case.diagnosis, code(case.job.name)
    tests = [finding for finding in diagnosis.findings if finding.category == TEST]
    runners = [call.name for call in calls.values() if call and call.kind == "tests"]
    if diagnosis.tallies:
        by_tool = Counter[str]()
        for tally in diagnosis.tallies:
            by_tool[tally.tool] += tally.failures
        named = sum(finding.occurrences for finding in diagnosis.findings) + len(diagnosis.retried)
        unnamed = max(by_tool.values()) - named
        if unnamed > 0:
            yield _unmet(f"{counted(unnamed, 'failure')} that the runner counts in {job}, but does not name")
        return
    is_reported = tests and all(test.reported for test in tests)
    if is_reported and runners and all(reads_as("reports-every-suite", runner) for runner in runners):
        return
    if tests or runners:
        yield _unmet(f"any later tests of {job}, since no closing count shows that they all ran", _ASK_FOR_COUNT)
    elif only_runs_tests and not all(calls.values()) and not diagnosis.has_passing_log:
        yield _unmet(f"any tests that {job} runs after this check")


def _other_exit_codes(diagnosis: Diagnosis, calls: Calls, only_runs_tests: bool) -> Iterator[Unmet]:
    """The exit code must be the one by which the runner says that tests failed, and no more."""
    if not any(finding.category == TEST for finding in diagnosis.findings):
        return
    tools = {tally.tool for tally in diagnosis.tallies} or {"any"}
    for command, call in calls.items():
        exit_code = command.exit_code
        if exit_code is None or (call is None and (not only_runs_tests or exit_code == MAKES_EXIT_CODE)):
            continue
        spellings = [exit_code, "failures"] if exit_code == len(diagnosis.findings) else [exit_code]
        if not any(reads_as("tests-failed", f"{tool} {spelling}") for tool in tools for spelling in spellings):
            yield _unmet(f"whatever made the runner exit with code {exit_code}, which failed tests alone do not give")


def _fewer_tests(case: Case, excuses: Sequence[Excuse]) -> Iterator[Unmet]:
    """No fewer tests may run than in the last passing run, or in the base's failed one. Shards count together."""
    diagnosis = case.diagnosis
    if len(_shards_among(case.evidence.jobs_in(case.job.run), case)) > 1:
        yield from _fewer_in_shards(case)
        return
    matching = [run for excuse in excuses for run in excuse.matching if excuse.on_tested_code]
    on_base = [run.diagnosis.tallies for run in matching if run.attempt.name == case.job.name]
    for expected in (diagnosis.passing_tallies, *on_base[:1]):
        yield from _missing(diagnosis.tallies, expected, case)


def _fewer_in_shards(case: Case) -> Iterator[Unmet]:
    """Tests move between shards, so only the sum over all of them can be compared, with a run in which all passed."""
    if case.passing is None:
        return
    try:
        ours = _tallies_of(_shards_among(case.evidence.jobs_in(case.job.run), case), case)
        expected = _tallies_of(_shards_among(case.baseline.all_jobs(case.passing.run), case), case)
    except NotFetched as missed:
        yield _unmet(f"whether the shards of {code(case.job.name)} ran every test, since {missed}")
        return
    yield from _missing(ours, expected, case)


def _shards_among(jobs: Sequence[Job], case: Case) -> list[Job]:
    name = case.job.name
    numbered = numbered_alike(name, (job.name for job in jobs))
    return [job for job in jobs if job.name in numbered or case.evidence.are_shards(job.name, name)]


def _tallies_of(jobs: Sequence[Job], case: Case) -> list[Tally]:
    """Return those jobs' counts, by the runners that the failed step uses. Raise NotFetched if a log is unread."""
    tools = {tally.tool for tally in case.diagnosis.passing_tallies}
    diagnoses = case.evidence.diagnoses([job.last for job in jobs if job.last.result in ("passed", "failed")])
    read = [diagnosis for diagnosis in diagnoses if isinstance(diagnosis, Diagnosis) and not diagnosis.unread]
    if len(read) < len(diagnoses):
        raise NotFetched("the log of one could not be read")
    return [tally for diagnosis in read for tally in diagnosis.tallies if tally.tool in tools]


def _missing(ours: Sequence[Tally], expected: Sequence[Tally], case: Case) -> Iterator[Unmet]:
    deleted = case.edits.tests_deleted(case.diagnosis.findings)
    suites = {(tally.tool, tally.suite) for tally in ours}
    for tally in expected:
        if tally.suite and (tally.tool, tally.suite) not in suites and not case.edits.removes_from(tally.suite):
            yield _unmet(f"the tests of {code(tally.suite)}")
    for tool in dict.fromkeys(tally.tool for tally in expected):
        here, there = _total(ours, tool), _total(expected, tool)
        name = code(Safe(tool))
        if not here.runs:
            yield _unmet(f"the tests that {name} runs {Slot.ON_BASE}")
        elif here.tests < there.tests - deleted:
            yield _unmet(
                f"{there.tests - here.tests:,} of the {counted(there.tests, 'test')} that {name} ran {Slot.ON_BASE}"
            )
        elif here.skipped > there.skipped:  # a test may be skipped because another failed, while the change adds one
            yield _unmet(f"{counted(here.skipped - there.skipped, 'skipped test')} that {name} ran {Slot.ON_BASE}")


def _total(tallies: Iterable[Tally], tool: str) -> Tally:
    own = [tally for tally in tallies if tally.tool == tool]
    runs, tests, skipped = (sum(getattr(tally, count) for tally in own) for count in ("runs", "tests", "skipped"))
    return Tally(tool, None, runs, tests, skipped)


def _too_many_failures(case: Case) -> Iterator[Unmet]:
    """An excused test says nothing about the change, so only a few may be excused."""
    findings = case.diagnosis.findings
    failed = sum(finding.category == TEST and not case.is_quarantined(finding) for finding in findings)
    if failed > max(MOST_FAILED, sum(tally.tests for tally in case.diagnosis.tallies) // 10):
        yield _unmet(f"the {failed:,} tests that fail in {code(case.job.name)}, which are too many to do without")
