"""Failures that end a command with a message and an exit code, never a traceback."""


class TriageError(Exception):
    """The work could not be done, through no mistake of the user's."""

    exit_code = 3

    def __init__(self, problem: str, fix: str = "") -> None:
        super().__init__(f"{problem} {fix}".strip())
        self.problem, self.fix = problem, fix


class InputError(TriageError):
    """A file or an argument is wrong. `problem` names it and the cause."""

    exit_code = 2


class FileMistake(InputError):
    """A mistake at one line of a YAML file."""

    def __init__(self, file: str, line: int, cause: str, fix: str = "") -> None:
        super().__init__(f"{file}:{line}: {cause}", fix)
        self.file, self.line, self.cause = file, line, cause
