"""What is known of a job besides its log."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..model.attachments import Attachment
from ..model.ci import Ending, Step
from .scan import Scan


@dataclass(frozen=True)
class Circumstances:
    name: str | None = None
    failed: bool = False  # the CI service says so; otherwise the log must tell
    steps: Sequence[Step] = ()
    ending: Ending = Ending.ORDINARY
    passing: Sequence[Scan] = ()
    attachments: Sequence[Attachment] = ()
