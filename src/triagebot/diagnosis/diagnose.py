"""The one way from a scanned log and its attachments to findings."""

from collections.abc import Iterator

from ..model.attachments import Skipped, TestResults
from ..model.ci import Ending
from ..model.findings import RUNNER_LOST, TIMEOUT, Considered, Diagnosis, Finding
from ..model.text import code
from ..redact import redact
from . import attached, progress, reduce, score, signs
from .candidates import Candidate, place_of
from .findings import end_of, finding
from .pool import Circumstances, Pool
from .scan import Scan
from .steps import FailedStep, failed_steps

MOST_FINDINGS = 500
MOST_SIGNS = 3_000
MOST_STEP_ENDS = 3


def diagnose(scan: Scan | None, job: Circumstances, explain: bool = False) -> Diagnosis:
    """`scan` is None for a job that never had a log."""
    if scan is None:
        return Diagnosis(findings=tuple(finding([candidate]) for candidate in _from_ending(job.ending, [])))
    if job.failed is False or (scan.outline.passed and not job.failed and not scan.unread and not scan.doubt):
        return _of_passing_job(scan, job)

    steps = failed_steps(scan, job.steps)
    pool = Pool(scan, job, steps)
    reduce.reduce(pool)
    pool.attached += _from_the_service(pool)
    failures = _distinct(score.ranked(pool))
    findings = tuple(map(finding, _both_ends(failures)))

    may_be_excused = scan.scanner.keeps_alarms or any(found.transient for found in findings)
    found_signs = [sign for step in steps if may_be_excused for sign in signs.signs_in(step, pool)]
    found_signs += signs.in_earlier_steps(pool) if scan.scanner.keeps_alarms else []
    return Diagnosis(
        findings=findings,
        step_ends=tuple(end_of(step) for step in steps[:MOST_STEP_ENDS] if step.tail),
        signs=tuple(found_signs[:MOST_SIGNS]),
        exit_codes=tuple(step.part.exit_code for step in steps if step.part and step.part.exit_code),
        ending=signs.ending_of(steps[-1], pool) if steps and may_be_excused else None,
        not_run=tuple(dict.fromkeys(work for step in steps if may_be_excused for work in progress.not_run(step, pool))),
        tallies=progress.tallies(scan.notes),
        passing_tallies=progress.tallies(job.passing[0].notes) if job.passing else (),
        has_passing_log=bool(job.passing),
        retried=_retried(pool),
        attachments=attached.to_show(pool),
        unread=scan.unread,
        doubt=scan.doubt or _doubt(pool, len(failures), len(found_signs)),
        checkout=scan.outline.checkout,
        without_secrets=scan.outline.without_secrets,
        considered=_considered(pool) if explain else (),
    )


def _of_passing_job(scan: Scan, job: Circumstances) -> Diagnosis:
    """It has no findings, but its tests may have flaked, and its reports may hold a failure that it overlooked."""
    pool = Pool(scan, job, [])
    attached.add_test_reports(pool)
    reports = tuple(file for file in job.attachments if isinstance(file, TestResults) and file.failed)
    failed = (candidate.test for candidate in pool.from_hits(scan.hits, None) if candidate.is_test)
    names = dict.fromkeys(filter(None, [*failed, *(case.name for report in reports for case in report.failed)]))
    tolerated = tuple(redact(name.partition("\n")[0][:500]) for name in list(names)[:MOST_FINDINGS])
    return Diagnosis(findings=(), retried=_retried(pool), tolerated=tolerated, attachments=reports)


def _retried(pool: Pool) -> tuple[Finding, ...]:
    """In any step, failed or not. Of one test's mentions, the one that says how it failed is kept."""
    if any(match.pattern.rank == "retried" for hit in pool.scan.hits for match in hit.matches):
        in_failed_steps = {hit.line for step in pool.by_step for hit in step.hits}
        elsewhere = [hit for hit in pool.scan.hits if hit.line not in in_failed_steps]
        reduce.hide_retried(list(pool.from_hits(elsewhere, None)), None, pool)
    found = sorted((finding([test]) for test in pool.retried[:MOST_FINDINGS]), key=lambda test: bool(test.wording))
    return tuple({test.test: test for test in found}.values())


def _from_the_service(pool: Pool) -> list[Candidate]:
    """What only the CI service saw. Every failed step counts, even one of which the log holds nothing."""
    shown = pool.shown()
    ending = list(_from_ending(pool.job.ending, shown))
    if not shown:
        return ending or [_silent(None)]
    silent = [step for step in pool.by_step if not step.tail and pool.job.ending is Ending.ORDINARY]
    return [*map(_silent, silent), *ending]


def _from_ending(ending: Ending, shown: list[Candidate]) -> Iterator[Candidate]:
    if ending is Ending.TIMED_OUT:
        advice = "Look for what hangs at the end of the log, or raise `timeout-minutes`."
        yield _stated("The job ran out of time", TIMEOUT, advice=advice)
    elif ending is Ending.RUNNER_LOST and all(failure.category != RUNNER_LOST for failure in shown):
        yield _stated("The runner was lost, or never came", RUNNER_LOST)


def _silent(step: FailedStep | None) -> Candidate:
    return _stated("Failed without saying why", "unknown", step)


def _stated(title: str, category: str, step: FailedStep | None = None, advice: str = "") -> Candidate:
    return Candidate(
        text=title,
        title=title,
        advice=advice,
        step=step,
        rank="cause",
        category=category,
        kind=category,
        shown=True,
        generic=category != RUNNER_LOST,
        reasons={"it is not in the log": -100},
    )


def _distinct(ranked: list[Candidate]) -> list[list[Candidate]]:
    """The occurrences of each distinct failure, best first."""
    distinct: dict[object, list[Candidate]] = {}
    for candidate in ranked:
        step = candidate.generic and candidate.step and candidate.step.name
        occurrences = distinct.setdefault((place_of(candidate), step), [])
        reasons = ", ".join(f"{why} {points:+g}" for why, points in candidate.reasons.items())
        candidate.outcome = f"repeats line {occurrences[0].line}" if occurrences else f"is a finding: {reasons}"
        occurrences.append(candidate)
    return list(distinct.values())


def _both_ends(failures: list[list[Candidate]]) -> list[list[Candidate]]:
    half = MOST_FINDINGS // 2
    return failures if len(failures) <= MOST_FINDINGS else failures[:half] + failures[-half:]


def _doubt(pool: Pool, failures: int, found_signs: int) -> str | None:
    if failures > MOST_FINDINGS:
        return f"it has over {MOST_FINDINGS} distinct failures, so only the first and the last were kept"
    if found_signs > MOST_SIGNS or (found_signs and pool.scan.alarms_lost):
        return "it has too many alarming lines to compare them all"
    unread = [file for file in pool.job.attachments if isinstance(file, Skipped) and file.may_hide_failure]
    problem = "is incomplete" if unread and unread[0].was_opened else "could not be read"
    return f"{code(unread[0].name)} {problem}" if unread else None


def _considered(pool: Pool) -> tuple[Considered, ...]:
    by_line = {candidate.line: candidate for candidate in sorted(pool, key=lambda other: other.shown) if candidate.line}
    return tuple(
        Considered(
            line,
            redact(candidate.text),
            candidate.pattern.id if candidate.pattern else None,
            candidate.outcome or "is a less likely guess",
            candidate.score if candidate.reasons else None,
        )
        for line, candidate in sorted(by_line.items())
    )
