"""The failures that come and go on the same code."""

from collections import Counter, defaultdict
from contextlib import suppress

from ..model.ci import Attempt
from ..model.findings import DETERMINISTIC, Finding
from ..model.insights import Flake, Hit
from ..verdict.names import family
from .failures import Failure
from .outings import LOOK_PAST, Outings, Unread, identity
from .survey import Survey


class Flakes:
    """The evidence is the verdict table's: a re-run that passed, or else two lone failures on the default branch."""

    def __init__(self, survey: Survey) -> None:
        self._branch, self._outings = survey.default, Outings(survey.archive)
        self._chances = Counter(run.workflow for run in survey.runs if run.result in ("passed", "failed"))
        self._places = {run.id: at for runs in self._branch.runs.values() for at, run in enumerate(runs)}
        self._reverts = [(age, c) for age, c in enumerate(self._branch.commits) if "revert" in c.message.lower()]

    def among(self, failures: list[Failure]) -> list[Flake]:
        """Those that hit the most pull requests first."""
        alike: dict[object, dict[Hit, Finding]] = defaultdict(dict)
        for failure in failures:
            for finding in failure.findings:
                alike[identity(finding, failure.hit.attempt)][failure.hit] = finding
        flakes = [flake for each in alike.values() if (flake := self._flake(list(each), [*each.values()][-1]))]
        return sorted(flakes, key=lambda each: (-len(each.pulls), -len(each.hits), -each.minutes))

    def _flake(self, hits: list[Hit], finding: Finding) -> Flake | None:
        cured = [hit for hit in hits if hit.passed_on_rerun]
        # Elsewhere, the same words may stand for a real break.
        hits = cured if finding.generic or finding.category in DETERMINISTIC else self._fleeting(hits)
        if not cured and len({hit.attempt.run.sha for hit in hits if self._is_lone(hit.attempt)}) < 2:
            return None
        chances = sum(self._chances[each] for each in {hit.attempt.run.workflow for hit in hits})
        return Flake(
            finding=finding, hits=tuple(hits), confidence="confirmed" if cured else "suspected", chances=chances
        )

    def _fleeting(self, hits: list[Hit]) -> list[Hit]:
        """Without the jobs that it struck in attempt after attempt, and that never passed."""
        tries = Counter((hit.attempt.run.id, hit.attempt.name) for hit in hits)
        return [hit for hit in hits if hit.passed_on_rerun or tries[hit.attempt.run.id, hit.attempt.name] == 1]

    def _is_lone(self, attempt: Attempt) -> bool:
        """It is on the default branch, between two passes, and no revert ended it."""
        if (at := self._places.get(attempt.run.id)) is None:
            return False
        runs, ages = self._branch.runs[attempt.run.workflow], self._branch.ages
        sides = (runs[max(at - LOOK_PAST, 0) : at][::-1], runs[at + 1 : at + 1 + LOOK_PAST])
        with suppress(Unread):
            after, before = (next(self._outings.of(family(attempt.name), side), None) for side in sides)
            if after and before and not after.failed and not before.failed:
                subject = self._branch.commit(attempt.run).message
                later = [(age, commit) for age, commit in self._reverts if age < ages[attempt.run.sha]]
                return not any(age >= ages[after.run.sha] or subject in commit.message for age, commit in later)
        return False
