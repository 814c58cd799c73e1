"""The one way from a scanned log and its attachments to findings."""

from collections.abc import Iterator
from dataclasses import replace

from ..model.attachments import Skipped, TestResults
from ..model.ci import Ending
from ..model.findings import RUNNER_LOST, TIMEOUT, Considered, Diagnosis, Finding
from ..model.lines import kept
from ..model.text import code
from ..redact import redact
from . import attached, progress, reduce, repeated_secrets, score, signs
from .candidates import Candidate, place_of
from .findings import end_of, finding
from .output import output_of, places_of
from .pool import Circumstances, Pool
from .scan import Scan
from .signature import wording_of_line
from .steps import FailedStep, failed_steps

MOST_FINDINGS = 500
MOST_STEP_ENDS = 3


def diagnose(scan: Scan | None, job: Circumstances, explain: bool = False) -> Diagnosis:
    """Return what broke in a job. `scan` is None for a job that never had a log."""
    if scan is None:
        return Diagnosis(findings=tuple(finding([candidate]) for candidate in _from_ending(job.ending, [])))
    gated = progress.steps_let_pass(scan) if scan.outline.passed or job.failed is False else []
    seems_to_pass = scan.outline.passed and not job.failed and not scan.unread and not scan.doubt
    if not gated and (job.failed is False or seems_to_pass):
        return _of_passing_job(scan, job)

    steps = gated or failed_steps(scan, job.steps)
    pool = Pool(scan, job, steps)
    reduce.reduce(pool)
    pool.attached += _from_the_service(pool)
    failures = _distinct(score.ranked(pool))
    listed = _both_ends(failures)
    secrets = repeated_secrets.named_by_tests(mention for first, *_ in listed for mention in first.mentions)
    findings = tuple(map(finding, listed))

    diagnosis = Diagnosis(
        findings=findings,
        step_ends=tuple(end_of(step) for step in steps[:MOST_STEP_ENDS] if step.tail),
        tallies=progress.tallies(note for step in steps for note in step.notes),
        has_passing_log=bool(job.passing),
        retried=_retried(pool),
        tolerated=tuple(one.test for one in findings if one.test and gated),
        attachments=attached.to_show(pool),
        unread=scan.unread,
        doubt=scan.doubt or _doubt(pool, len(failures)),
        checkout=scan.outline.checkout,
        without_secrets=scan.outline.without_secrets,
        considered=_considered(pool) if explain else (),
    )
    if scan.scanner.keeps_alarms or any(found.transient for found in findings):
        diagnosis = _with_what_an_excuse_needs(diagnosis, pool)
    return repeated_secrets.without(secrets, diagnosis)


def _with_what_an_excuse_needs(diagnosis: Diagnosis, pool: Pool) -> Diagnosis:
    """Add the lines to compare with another run's, and how far the failed steps got."""
    steps, found = list(pool.by_step), signs.signs_of(pool)
    # A failure that is spread over two lines cannot be recognised by one of them.
    alone = [failure for failure in pool.shown() if failure.line and not failure.opening]
    printed = {failure.line: wording_of_line(kept(failure.text)) for failure in alone}
    return replace(
        diagnosis,
        findings=tuple(replace(one, printed=printed.get(one.line or 0)) for one in diagnosis.findings),
        commands=tuple(map(progress.command_of, steps)),
        signs=found,
        output=output_of(pool),
        places=places_of(pool),
        ending=signs.ending_of(pool),
        not_run=tuple(dict.fromkeys(work for step in steps for work in progress.stopped(step, pool))),
        passing_tallies=progress.tallies(progress.passing_notes(steps, pool.job.passing)),
        later_steps=progress.later_steps(steps, pool),
        doubt=diagnosis.doubt or (None if found.is_whole else "it has too many alarming lines to compare them all"),
    )


def _of_passing_job(scan: Scan, job: Circumstances) -> Diagnosis:
    """Diagnose a job that passed. It has no findings, but tests may have flaked, or failed without failing it."""
    pool = Pool(scan, job, [])
    attached.add_test_reports(pool)
    reports = tuple(file for file in job.attachments if isinstance(file, TestResults) and file.failed)
    failed = (candidate.test for candidate in pool.from_hits(scan.hits, None) if candidate.is_test)
    names = dict.fromkeys(filter(None, [*failed, *(case.name for report in reports for case in report.failed)]))
    tolerated = tuple(redact(name.partition("\n")[0][:500]) for name in list(names)[:MOST_FINDINGS])
    return Diagnosis(
        findings=(),
        tallies=progress.tallies(scan.notes),
        retried=_retried(pool),
        tolerated=tolerated,
        attachments=reports,
    )


def _retried(pool: Pool) -> tuple[Finding, ...]:
    """Return the tests that passed when retried, in any step. Each is given by the mention that says how it failed."""
    if any(match.pattern.rank == "retried" for hit in pool.scan.hits for match in hit.matches):
        in_failed_steps = {hit.line for step in pool.by_step for hit in step.hits}
        elsewhere = [hit for hit in pool.scan.hits if hit.line not in in_failed_steps]
        reduce.hide_retried(list(pool.from_hits(elsewhere, None)), None, pool)
    found = sorted((finding([test]) for test in pool.retried[:MOST_FINDINGS]), key=lambda test: bool(test.wording))
    return tuple({test.test: test for test in found}.values())


def _from_the_service(pool: Pool) -> list[Candidate]:
    """Return the failures that only the CI service saw, such as a timeout or a failed step that printed nothing."""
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
    """Group the candidates into the occurrences of each distinct failure, best first."""
    distinct: dict[object, list[Candidate]] = {}
    for candidate in ranked:
        step = candidate.step_name if candidate.generic else None
        occurrences = distinct.setdefault((place_of(candidate), step), [])
        reasons = ", ".join(f"{why} {points:+g}" for why, points in candidate.reasons.items())
        outcome = f"is a finding: {reasons}" if reasons else "is a finding, since nothing says more"
        candidate.outcome = f"repeats line {occurrences[0].line}" if occurrences else outcome
        occurrences.append(candidate)
    return list(distinct.values())


def _both_ends(failures: list[list[Candidate]]) -> list[list[Candidate]]:
    half = MOST_FINDINGS // 2
    return failures if len(failures) <= MOST_FINDINGS else failures[:half] + failures[-half:]


def _doubt(pool: Pool, failures: int) -> str | None:
    if failures > MOST_FINDINGS:
        return f"it has over {MOST_FINDINGS} distinct failures, so only the first and the last were kept"
    unread = [file for file in pool.job.attachments if isinstance(file, Skipped) and file.may_hide_failure]
    if not unread:
        return None
    return f"{code(unread[0].name)} {'is incomplete' if unread[0].was_opened else 'could not be read'}"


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
