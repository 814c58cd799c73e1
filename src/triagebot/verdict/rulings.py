"""Words and values that many rulings share."""

from dataclasses import replace

from ..model.ci import Attempt, Run
from ..model.findings import Finding
from ..model.report import Link, Ruling
from ..model.slots import Slot
from ..model.text import Safe
from .proofs import Excuse, MatchingRun

Answer = Ruling | Excuse | None  # None if the rule does not apply

RERUN = "Re-run the job."
READ_THE_LOG = "Read the log, and treat the failure as real until it is shown not to be."


def unknown(reason: str, next_step: str = READ_THE_LOG, evidence: tuple[Link, ...] = ()) -> Ruling:
    return Ruling("unknown", None, reason, next_step, evidence)


def unproven(reason: str, evidence: tuple[Link, ...] = ()) -> Ruling:
    """Return the ruling for a failure that lacks evidence, or a proof."""
    return replace(unknown(reason, evidence=evidence), rule="unproven")


def side_by_side(finding: Finding, run: MatchingRun, reason: str) -> Ruling:
    """Return the ruling for a failure that is only similar to another run's, with both messages to compare."""
    step = f"Compare the two messages. If {Slot.CHANGE} could have moved the value, treat the failure as real."
    ruling = unknown(reason, step, links_to("the similar failure", run.attempt))
    return replace(ruling, sides=sides_of(finding, run.finding))


def sides_of(ours: Finding, theirs: Finding) -> tuple[Safe, Safe] | None:
    """Return the two messages, from the log or else from the test reports, where they differ."""
    pairs = ((ours.wording, theirs.wording), (ours.reported, theirs.reported))
    return next(((here.text, there.text) for here, there in pairs if here and there and here.text != there.text), None)


def links_to(label: str, *places: Attempt | Run) -> tuple[Link, ...]:
    return tuple(Link(label, place.url) for place in places if place.url)


def times(count: int) -> str:
    return "once" if count == 1 else f"{count} times"
