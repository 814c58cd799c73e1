"""The second proof of an excuse: nothing else failed.

It takes our lines, less the matching run's, less a passing run's, counted by stream and shape.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from ..model.findings import RUNNER_LOST, UNNAMED_FAILURES, Comparable, Diagnosis, Excerpt, Finding, Sign
from ..model.text import Safe, code, shorten
from .likeness import differences, is_far_beyond, likeness_of
from .proofs import Excuse

OFTEN = 3  # times, from which a line is a loop's, and its count says nothing


@dataclass(frozen=True)
class LeftOver:
    """A sign of failure that no excuse accounts for."""

    finding: Finding
    why: str  # a clause, such as "the other run's log does not have this error"
    only_doubt: bool = False  # the excuse stands, but as a suspicion
    sides: tuple[Safe, Safe] | None = None


def lines_not_in(ours: Comparable, others: Sequence[Comparable]) -> Iterator[tuple[Sign, list[Sign]]]:
    """Yield each line that neither another run nor a passing one prints as often, with theirs of the same shape."""
    by_shape: list[dict[str, list[Sign]]] = []
    for lines in (*(other.lines for other in others), ours.in_passing):
        by_shape.append({})
        for sign in lines:
            by_shape[-1].setdefault(sign.wording.shape, []).append(sign)
    for sign in ours.lines:
        alike = [[one for one in run.get(sign.wording.shape, ()) if _may_be_one_stream(sign, one)] for run in by_shape]
        if all(sum(one.count for one in lines if _has_same_values(sign, one)) < sign.count for lines in alike):
            yield sign, [one for lines in alike for one in lines]


def _may_be_one_stream(ours: Sign, theirs: Sign) -> bool:
    return not (ours.stream and theirs.stream) or ours.stream == theirs.stream


def _has_same_values(ours: Sign, theirs: Sign) -> bool:
    is_same_shape = ours.wording.shape == theirs.wording.shape
    return is_same_shape and (not ours.wording.values or ours.wording.values == theirs.wording.values)


def without_matching_run(diagnosis: Diagnosis, excuses: Sequence[Excuse]) -> set[str]:
    """Return the signatures of the failures whose output has no other log to be compared with."""
    pairs = zip(diagnosis.findings, excuses, strict=True)
    return {finding.signature for finding, excuse in pairs if not excuse.failed_logs}


def left_over(diagnosis: Diagnosis, unmatched: Collection[str], others: Sequence[Diagnosis]) -> Iterator[LeftOver]:
    """Yield what the `others`, which are the matching runs or the base's, do not account for."""
    # With no log to compare, an outage is never green, and only an error that a pattern knows stands in its way.
    is_outage = any(finding.transient or finding.category == RUNNER_LOST for finding in diagnosis.findings)
    compares_lines = bool(others) or diagnosis.has_passing_log or not is_outage
    theirs = [sign for other in others for sign in other.signs.lines]
    for sign, alike in lines_not_in(diagnosis.signs, [other.signs for other in others]):
        if sign.kind == "harmless" or sign.owner in unmatched or not (compares_lines or sign.hidden):
            continue
        alike = alike or [other for other in theirs if likeness_of(sign.wording, other.wording)]
        if left := _judged(sign, alike, diagnosis.signs.in_passing):
            yield left

    their_codes = {exit_code for other in others for exit_code in other.exit_codes}
    failures = sum(finding.occurrences for finding in diagnosis.findings)  # some runners exit with that number
    if their_codes and not unmatched and (codes := diagnosis.exit_codes - their_codes - {failures}):
        text = Safe(f"The step exited with code {min(codes)}")
        finding = Finding(text=text, title=text, category="unknown", signature=f"exit-{min(codes)}", generic=True)
        yield LeftOver(finding, f"the step exits with code {min(codes)} here, and with {min(their_codes)} there")


def _judged(sign: Sign, alike: list[Sign], in_passing: Sequence[Sign]) -> LeftOver | None:
    """Say what follows from a line that no other run prints in just this way."""
    finding = sign.hidden or _as_finding(sign)
    quoted = f"line {sign.line}, {code(sign.wording.text, 100)},"
    if not alike and sign.wording.shape == UNNAMED_FAILURES:
        return LeftOver(finding, f"{quoted} counts more failures than the log names")
    if not alike:
        return LeftOver(finding, f"{quoted} may be another failure, and no log to compare with has it")
    if same := [other for other in alike if _has_same_values(sign, other)]:
        is_usual = any(other in in_passing for other in same) or sum(other.count for other in same) >= OFTEN
        if is_usual or sign.kind != "error":
            return None
        return LeftOver(finding, f"{quoted} tells of more errors than the other run had")
    sides = sign.wording.text, alike[0].wording.text
    if all(is_far_beyond(differences(sign.wording, other.wording)) for other in alike):
        return LeftOver(finding, f"{quoted} has a value over ten times that of the other run", sides=sides)
    if any(other in in_passing for other in alike):
        return None
    return LeftOver(finding, f"{quoted} has other values than in the other run", only_doubt=True, sides=sides)


def _as_finding(sign: Sign) -> Finding:
    text = Safe(shorten(sign.wording.text, 500))
    return Finding(
        text=text,
        title=code(text),
        category="unknown",
        signature=sign.wording.shape,
        line=sign.line,
        excerpt=Excerpt(sign.line, (text,), sign.line),
        step=sign.step,
        wording=sign.wording,
        guess=True,
    )
