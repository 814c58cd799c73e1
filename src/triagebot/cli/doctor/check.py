"""What the sections of `doctor` share."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from ...forge.github.repository import Repository
from ...forge.github.workflows import FOLDER, WorkflowFile
from ...model.errors import InputError
from ...patterns.library import SUFFIXES


@dataclass(frozen=True)
class Check:
    outcome: Literal["ok", "FAIL", "warn", "no"]  # `no` answers a question, and is no fault
    text: str
    fix: str = ""


def mistaken(mistake: InputError) -> Check:
    return Check("FAIL", mistake.problem, mistake.fix or "Correct it.")


@dataclass
class WorkflowFiles:
    repository: Repository

    @cached_property
    def read(self) -> tuple[list[WorkflowFile], list[InputError]]:
        """Return the default branch's workflows, and the mistakes of those that are not valid. Raise ApiError."""
        paths = [f"{FOLDER}/{name}" for name in self.repository.folder(FOLDER) if name.endswith(SUFFIXES)]
        files, mistakes = [], []
        for path in paths:
            try:
                files.append(WorkflowFile.read(path, self.repository.file(path)))
            except InputError as mistake:
                mistakes.append(mistake)
        return files, mistakes
