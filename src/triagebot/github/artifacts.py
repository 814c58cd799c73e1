"""What a job uploaded."""

from ..diagnosis import Scan
from ..model.attachments import Attachment
from ..model.ci import Attempt
from .repository import Repository


class Artifacts:
    def __init__(self, repository: Repository) -> None:
        self._repository = repository

    def of(self, attempt: Attempt, scan: Scan) -> list[Attachment]:
        """Called once for each attempt, from any thread."""
        return []
