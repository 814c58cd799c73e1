"""Words and values that many rulings share."""

from dataclasses import replace

from ..model.ci import Attempt, Run
from ..model.report import Link, Ruling

RERUN = "Re-run the job."
READ_THE_LOG = "Read the log, and treat the failure as real until it is shown not to be."


def unknown(reason: str, next_step: str = READ_THE_LOG, evidence: tuple[Link, ...] = ()) -> Ruling:
    return Ruling("unknown", None, reason, next_step, evidence)


def unproven(reason: str, evidence: tuple[Link, ...] = ()) -> Ruling:
    """Return the ruling for a failure that lacks evidence, or a proof."""
    return replace(unknown(reason, evidence=evidence), rule="unproven")


def links_to(label: str, *places: Attempt | Run) -> tuple[Link, ...]:
    return tuple(Link(label, place.url) for place in places if place.url)


def times(count: int) -> str:
    return "once" if count == 1 else f"{count} times"
