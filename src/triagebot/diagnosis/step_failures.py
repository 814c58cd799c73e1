"""The failures of one failed step: what patterns know, and failing that, a guess."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator

from ..model.attachments import ErrorLog
from ..model.ci import Ending
from ..model.findings import RUNNER_LOST
from ..patterns.matcher import Matcher
from . import causes, crashes, ranks
from .circumstances import Circumstances
from .failure import Failure, Ledger, Sighting
from .guess import Guesser
from .passing import Familiar
from .scan import Hit, Scan
from .steps import FailedStep

WENT_ON = 60  # lines after a symptom, past which the step has plainly lived through it


def hits_in(step: FailedStep, scan: Scan) -> list[Hit]:
    if step.part is None:
        return []
    start = bisect_left(scan.hits, step.part.first, key=lambda hit: hit.line)
    return scan.hits[start : bisect_right(scan.hits, step.part.last, key=lambda hit: hit.line)]


class StepFailures:
    def __init__(self, step: FailedStep, scan: Scan, job: Circumstances, familiar: Familiar, ledger: Ledger) -> None:
        self._step, self._scan, self._job = step, scan, job
        self._hits, self._noise = hits_in(step, scan), Matcher(lambda _: None)
        self.tables: list[ErrorLog] = []  # the ranks' errors of each distributed run
        self.strays: list[Failure] = []

        sightings = familiar.without(list(self._sightings(known=False)), ledger)
        for each in sightings:
            ledger.note(each, f"is only a {each.rank}")
        failures = causes.find_causes(sightings, step.tail, self._is_noise, ledger)
        failures = crashes.settle(ranks.settle(failures, sightings, self.tables, ledger), sightings, ledger)
        if failures and (unnamed := causes.unnamed_tests(sightings, failures)):
            failures.append(unnamed)

        guesser = Guesser(step, causes.less_retried(sightings), familiar.has_line, self._is_noise, ledger)
        failures += self._guesses(failures, guesser)
        failures += _label_known(failures, familiar.without(list(self._sightings(known=True)), ledger), sightings)
        if not failures and not self._is_lost(failures) and (last := guesser.last_words()):
            failures.append(last)
        if not any(each.guess or each.generic for each in failures):
            self.strays = guesser.strays(failures)
        self.failures = failures

    def _guesses(self, failures: list[Failure], guesser: Guesser) -> list[Failure]:
        specific = [each for each in failures if not each.generic and each.main.category != RUNNER_LOST]
        if specific and self.tables:  # what follows the faulty rank is its peers and the launcher
            return []
        if specific:
            last = max(each.main.span.stop for each in specific)
            for failure in specific:
                failure.lived_through = failure.main.rank == "symptom" and self._step.end - last > WENT_ON
            return guesser.guesses(after=last) if all(each.lived_through for each in specific) else []
        if crashes.told(failures):
            return []
        # A step that was stopped from outside ends on an ordinary line, so its last lines are no evidence.
        stopped = failures or self._is_lost(failures) or self._job.ending is Ending.TIMED_OUT
        return [each for each in guesser.guesses() if each.main.match or not stopped]

    def _is_lost(self, failures: list[Failure]) -> bool:
        return self._job.ending is Ending.RUNNER_LOST or any(each.main.category == RUNNER_LOST for each in failures)

    def _is_noise(self, number: int, text: str) -> bool:
        matches = self._scan.scanner.noise(self._noise, number, text)
        return any(each.pattern.applies(self._job.name, self._step.name) for each in matches)

    def _sightings(self, known: bool) -> Iterator[Sighting]:
        """Known issues are looked at apart, since they only label what other patterns find."""
        for hit in self._hits:
            matches = [
                each
                for each in ranks.peers_first(hit.matches)
                if bool(each.pattern.known_issue) == known and each.pattern.applies(self._job.name, self._step.name)
            ]
            if matches:
                otherwise = next((each for each in matches if not each.pattern.transient), None)
                yield Sighting(matches[0].line, matches[0].text, hit.passage, matches[0], otherwise)


def _label_known(failures: list[Failure], known: list[Sighting], sightings: list[Sighting]) -> list[Failure]:
    """Labels the failures that a known issue matches, and returns its matches that nothing else has seen."""
    if not known:
        return []
    owners = {
        line: failure for failure in failures for each in failure.sightings for line in each.span if each.owns(line)
    }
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
