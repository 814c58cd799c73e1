"""What a flake is. The verdicts and the report both decide it here, each from the evidence that it has gathered."""

from collections.abc import Iterable, Sequence

from ..model.ci import Attempt
from ..model.findings import Finding
from ..model.report import Confidence
from .likeness import Likeness, compare, differ_in_words, differing_values, is_far_beyond

LONE_COMMITS = 2  # from which failures between two passes are taken for a flake


def passed_on_same_code(failed: Attempt, later: Attempt) -> bool:
    """Return True if a later attempt of the job, in that run or another, shows that the failure came and went."""
    run, other = failed.run, later.run
    if later.result != "passed" or (run.workflow, run.sha, failed.name) != (other.workflow, other.sha, later.name):
        return False
    if run.id == other.id:
        return True
    # Each run of a pull request merges it anew, and another event may run other steps.
    if run.event.startswith("pull_request") or other.event.startswith("pull_request"):
        return False
    skipped = {step.name for step in later.steps if step.result == "skipped"}
    return not any(step.name in skipped for step in failed.steps if step.result in ("failed", "cancelled"))


def flake_confidence(
    finding: Finding, proven: Sequence[Finding], lone: Iterable[tuple[str, Finding]] = (), lines_stand: bool = False
) -> Confidence | None:
    """Say how sure it is that a failure is a flake that was seen elsewhere, or return None if it is not one.

    Each of `proven` failed and then passed on the same code. Each of `lone` is a commit of the base with its failure:
    the job passed on the commits before and after (`Baseline.is_lone`), and it was not reverted.
    """
    if finding.generic or not finding.can_flake:
        return None
    if any(_likeness(finding, other, lines_stand) is Likeness.SAME for other in proven):
        return "likely"
    if matching_flakes(finding, proven, lines_stand):
        return "suspected"
    lone = list(lone)
    matching = matching_flakes(finding, [other for _, other in lone], lines_stand)
    return "suspected" if len({sha for sha, other in lone if other in matching}) >= LONE_COMMITS else None


def matching_flakes(finding: Finding, flakes: Sequence[Finding], lines_stand: bool = False) -> list[Finding]:
    """Return those of the flakes that are this failure, give or take its values.

    A test is known by its name and statement. Any other failure has only its message, so its values may differ only
    if they also differ among the flakes.
    """
    likenesses = [(other, _likeness(finding, other, lines_stand)) for other in flakes]
    values_vary = len({_values(other, like=finding) for other, likeness in likenesses if likeness}) > 1
    may_differ = finding.test is not None or values_vary
    return [
        other
        for other, likeness in likenesses
        if likeness is Likeness.SAME
        or (likeness is Likeness.SIMILAR and may_differ and _has_only_other_values(finding, other))
    ]


def _likeness(ours: Finding, theirs: Finding, lines_stand: bool) -> Likeness:
    if ours.wording is None:  # it is from the history of a version that kept only signatures
        return Likeness.SAME if ours.signature == theirs.signature else Likeness.DIFFERENT
    return compare(ours, theirs, lines_stand)


def _has_only_other_values(ours: Finding, theirs: Finding) -> bool:
    pairs = differing_values(ours, theirs)
    return not is_far_beyond(pairs) and not differ_in_words(pairs)


def _values(finding: Finding, like: Finding) -> tuple[str, ...]:
    """Return the finding's values. Those of its test report count only if `like` has a report too."""
    wordings = (finding.wording, finding.reported if like.reported else None)
    return tuple(value for wording in wordings if wording for value in wording.values)
