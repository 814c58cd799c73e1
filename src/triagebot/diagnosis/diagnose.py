"""The only maker of findings."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ..model.attachments import Attachment, ErrorLog, Skipped
from ..model.ci import Ending, Step
from ..model.findings import RUNNER_LOST, TIMEOUT, Diagnosis, Finding
from ..model.text import code
from ..patterns.matcher import Matcher
from ..redact import redact
from . import attached, causes, crashes, guess, ranking, ranks
from .failure import Failure, Ledger, Sighting
from .findings import finding, place
from .passing import Familiar, identity
from .scan import Hit, Scan
from .signature import signature
from .steps import FailedStep, failed_steps

MOST_FINDINGS = 500


@dataclass(frozen=True)
class Circumstances:
    """What is known of a job besides its log."""

    name: str | None = None
    failed: bool = False  # the CI service says so; otherwise the log must tell
    steps: Sequence[Step] = ()
    ending: Ending = Ending.ORDINARY
    passing: Sequence[Scan] = ()
    attachments: Sequence[Attachment] = ()


def diagnose(scan: Scan | None, job: Circumstances, explain: bool = False) -> Diagnosis:
    """`scan` is None for a job that never had a log."""
    if scan is None:
        return Diagnosis(findings=tuple(_from_ending(job.ending, ())))
    if scan.outline.passed and not job.failed and not scan.unread and not scan.doubt:
        return Diagnosis(findings=())
    ledger, tables = Ledger(), list[ErrorLog]()
    ranked = _ranked(scan, job, ledger, tables)
    findings = [finding(occurrences, step) for occurrences, step in ranked]
    steps = failed_steps(scan, job.steps)
    hits = [hit for step in steps for hit in _hits_in(step, scan)]
    findings, attachments = attached.merge(findings, job.attachments, tables, hits)
    findings += _from_silent_steps(steps, bool(findings), job.ending)
    findings += _from_ending(job.ending, findings)
    return Diagnosis(
        findings=tuple(findings or [_unexplained(None)]),
        attachments=attachments,
        unread=scan.unread,
        doubt=scan.doubt or _doubt(len(ranked), job.attachments),
        checkout=scan.outline.checkout,
        without_secrets=scan.outline.without_secrets,
        considered=ledger.entries() if explain else (),
    )


Ranked = list[tuple[list[Failure], FailedStep]]


def _ranked(scan: Scan, job: Circumstances, ledger: Ledger, tables: list[ErrorLog]) -> Ranked:
    """The occurrences of each distinct failure, best first. Each distributed run adds its ranks to `tables`.

    More than MOST_FINDINGS means that the middle was left out.
    """
    familiar, scored = Familiar(job.passing), []
    for position, step in enumerate(failed_steps(scan, job.steps)):
        failures = _failures_of(step, scan, job, familiar, ledger, tables)
        ranking.score(failures, step, position)
        scored += [(failure, step) for failure in failures]
    scored.sort(key=lambda each: (-each[0].score, each[0].main.line))
    ranked = _distinct(scored, MOST_FINDINGS + 1, ledger)
    if len(ranked) <= MOST_FINDINGS:
        return ranked
    return ranked[: MOST_FINDINGS // 2] + _distinct(scored[::-1], MOST_FINDINGS // 2 + 1, Ledger())[::-1]


def _distinct(scored: list[tuple[Failure, FailedStep]], most: int, ledger: Ledger) -> Ranked:
    distinct: dict[object, tuple[list[Failure], FailedStep]] = {}
    for failure, step in scored:
        occurrences, _ = distinct.setdefault((place(failure), failure.generic and step.name), ([], step))
        outcome = f"repeats line {occurrences[0].main.line}" if occurrences else _account(failure)
        ledger.note(failure.main, outcome, failure.score)
        occurrences.append(failure)
        if len(distinct) == most:
            break
    return list(distinct.values())


def _failures_of(
    step: FailedStep, scan: Scan, job: Circumstances, familiar: Familiar, ledger: Ledger, tables: list[ErrorLog]
) -> list[Failure]:
    def is_noise(number: int, text: str) -> bool:
        noise = scan.scanner.noise(Matcher(lambda _: None), number, text)
        return any(each.pattern.applies(job.name, step.name) for each in noise)

    hits = _hits_in(step, scan)
    sightings = _unfamiliar(list(_sightings(hits, job.name, step.name, known=False)), familiar, ledger)
    for each in sightings:
        ledger.note(each, f"is only a {each.rank}")
    failures = causes.find_causes(sightings, step.tail, is_noise, ledger)
    failures = crashes.settle(ranks.settle(failures, sightings, tables, ledger), sightings, ledger)
    if failures and (unnamed := causes.unnamed_tests(sightings, failures)):
        failures.append(unnamed)
    lost = job.ending is Ending.RUNNER_LOST or any(each.main.category == RUNNER_LOST for each in failures)
    if all(each.generic or each.main.category == RUNNER_LOST for each in failures) and not crashes.told(failures):
        guessed = guess.guesses(step, sightings, familiar.has_line, is_noise, ledger)
        # A step that was stopped from outside ends on an ordinary line, so its last lines are no evidence.
        stopped = lost or job.ending is Ending.TIMED_OUT or failures
        failures += [each for each in guessed if each.main.match or not stopped]
    known = _unfamiliar(list(_sightings(hits, job.name, step.name, known=True)), familiar, ledger)
    failures += _label_known(failures, known, sightings)
    if not failures and not lost and (last := guess.last_words(step, sightings, is_noise)):
        failures.append(last)
    return failures


def _hits_in(step: FailedStep, scan: Scan) -> list[Hit]:
    if step.part is None:
        return []
    start = bisect_left(scan.hits, step.part.first, key=lambda hit: hit.line)
    return scan.hits[start : bisect_right(scan.hits, step.part.last, key=lambda hit: hit.line)]


def _sightings(hits: list[Hit], job: str | None, step: str | None, known: bool) -> Iterator[Sighting]:
    """Known issues are looked at apart, since they only label what other patterns find."""
    for hit in hits:
        matches = (each for each in ranks.peers_first(hit.matches) if bool(each.pattern.known_issue) == known)
        if match := next((each for each in matches if each.pattern.applies(job, step)), None):
            yield Sighting(match.line, match.text, hit.passage, match)


def _unfamiliar(sightings: list[Sighting], familiar: Familiar, ledger: Ledger) -> list[Sighting]:
    alike: dict[object, list[Sighting]] = {}
    for each in sightings if familiar else ():
        if each.rank in ("cause", "symptom"):
            alike.setdefault(identity(each), []).append(each)
    dropped = {each for group in alike.values() if familiar.has_all(group) for each in group}
    for each in dropped:
        ledger.note(each, "is printed by a passing run too")
    return [each for each in sightings if each not in dropped]


def _label_known(failures: list[Failure], known: list[Sighting], sightings: list[Sighting]) -> list[Failure]:
    """Labels the failures that a known issue matches, and returns its matches that nothing else has seen."""
    if not known:
        return []
    owners = {line: failure for failure in failures for each in failure.sightings for line in each.span}
    owners |= {each.line: failure for failure in failures for each in failure.sightings}
    seen = {each.line for each in sightings if each.rank != "hint" and not each.is_transient}
    alone = []
    for sighting in known:
        failure = owners.get(sighting.line)
        if failure is None and sighting.line not in seen:
            alone.append(failure := Failure.of(sighting))
        if failure and sighting.pattern:
            failure.known_issue = sighting.pattern.known_issue
            if failure.guess:  # now a pattern knows the line
                failure.main, failure.captures, failure.guess = sighting, dict(sighting.captures), False
    return alone


def _account(failure: Failure) -> str:
    return "is a finding: " + ", ".join(f"{why} {points:+g}" for why, points in failure.reasons.items())


def _doubt(count: int, attachments: Sequence[Attachment]) -> str | None:
    if count > MOST_FINDINGS:
        return f"it has over {MOST_FINDINGS} distinct failures, so only the first and the last were kept"
    unread = [each for each in attachments if isinstance(each, Skipped) and each.may_hide_failure]
    return f"{code(unread[0].name)} could not be read" if unread else None


def _from_silent_steps(steps: list[FailedStep], found_any: bool, ending: Ending) -> list[Finding]:
    """Every failed step counts, even one of which the log holds nothing."""
    silent = [step for step in steps if step.part is None or not step.tail]
    return [_unexplained(step) for step in silent] if found_any and ending is Ending.ORDINARY else []


def _unexplained(step: FailedStep | None) -> Finding:
    name = redact(step.name) if step and step.name else None
    title = "Failed without saying why"
    return Finding(
        text=redact(title), title=title, category="unknown", signature=signature("silent", ()), step=name, generic=True
    )


def _from_ending(ending: Ending, found: Sequence[Finding]) -> Iterator[Finding]:
    """What only the CI service saw."""
    if ending is Ending.TIMED_OUT:
        title, advice = (
            "The job ran out of time",
            "Look for what hangs at the end of the log, or raise `timeout-minutes`.",
        )
        mark = signature(TIMEOUT, ())
        yield Finding(text=redact(title), title=title, advice=advice, category=TIMEOUT, signature=mark, generic=True)
    elif ending is Ending.RUNNER_LOST and all(each.category != RUNNER_LOST for each in found):
        title = "The runner was lost, or never came"
        yield Finding(text=redact(title), title=title, category=RUNNER_LOST, signature=signature(RUNNER_LOST, ()))
