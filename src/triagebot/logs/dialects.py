"""How each CI service marks steps and results in its logs. To read another, add a class here and to DIALECTS.

The first line that only one service would write decides which wrote the log. Until then, all dialects watch it.
"""

import re
from dataclasses import replace
from itertools import takewhile
from typing import ClassVar

from ..knowledge import find, reads_as
from ..model.findings import Checkout
from ..model.lines import Line
from .outline import LONGEST_SCRIPT_LINE, LogStep, Outline
from .stream import REACH, LogStream

_ACTIONS_STAMP = re.compile(r"\.\d{7}Z")  # GitLab gives six digits, and Docker nine
_EXIT_CODE = re.compile(r"\bexit (?:code|status):? (-?\d{1,10})\b")


def _exit_code(message: str) -> int | None:
    return int(found[1]) if (found := _EXIT_CODE.search(message)) else None


def _flags(settings: list[str]) -> tuple[str, ...]:
    variables = (line.strip().partition(": ") for line in settings)
    return tuple(value[:LONGEST_SCRIPT_LINE] for name, _, value in variables if reads_as("flags-variable", name))


def _ends_on_an_error(step: LogStep) -> bool:
    """Return True if the step's last message is an error. Its stack, its details and links to help may follow it."""
    for text in reversed(step.tail.texts if step.tail else ()):
        counted = find("failure-count", text)
        if reads_as("last-words", text) or (counted and int(counted["count"])):
            return True
        if text[:1].strip() and not (reads_as("pointer", text) or reads_as("trails-an-error", text)):
            return False
    return False


class Dialect:
    markers: ClassVar[tuple[str, ...]]  # it is shown the lines that hold one of these
    echo: ClassVar[str] = ""  # and those that start with this, as the script's commands do
    signs: ClassVar[tuple[str, ...]]  # a line that starts with one of these shows that this service wrote the log

    def __init__(self, log: LogStream, outline: Outline) -> None:
        self.log, self.outline = log, outline

    def see(self, number: int, line: Line) -> None:
        raise NotImplementedError

    def passed(self, last_line: str) -> bool:
        """Return True if the log, which ends in that line, is this service's account of a job that passed."""
        return False


class Actions(Dialect):
    markers = (
        "##[group]Run ",
        "##[error]",
        "Post job cleanup.",
        "Current runner version:",
        "Cleaning up orphan processes",
        "Secret source: ",
        "HEAD is now at ",
        "Artifact ID is ",
        "/docker run --name ",
        "aiting for background step(s)",
    )
    signs = ("Current runner version:", "##[group]", "##[error]Process completed")
    _MERGE = re.compile(r"HEAD is now at \w+ Merge ([0-9a-f]{40,64}) into ([0-9a-f]{40,64})$")
    _UPLOAD = re.compile(r"Artifact .+ has been successfully uploaded!.* Artifact ID is (\d{1,20})$")
    _ENDS_SCRIPT = re.compile(r"exit code|has timed out|was canceled|shutdown signal|^The process .* failed")

    _WAITING = "Waiting for background step(s) to complete: "

    began = ended = False
    container: LogStep | None = None  # a Docker action, if only steps that may follow a failure have run since

    def see(self, number: int, line: Line) -> None:
        message = line.message
        if message.startswith("##[group]Run "):
            self._header(number, line)
        elif "##[error]" in message:
            self._error(number, line)
        elif message == "Post job cleanup.":
            self._clean_up(number, "Post job cleanup")
        elif message == "Cleaning up orphan processes":
            self._clean_up(number, "Complete job")
            self.ended = True
        elif message.startswith("Current runner version:"):
            self.began, self.ended = True, False
        elif message.startswith(self._WAITING):
            self.outline.open(self.log, LogStep(number, message.removeprefix(self._WAITING), is_parallel=True))
            self.outline.current.output = number + 1
        elif message == "Finished waiting for background step(s).":
            self._end_waiting(number)
        else:
            self._fact(message)

    def passed(self, last_line: str) -> bool:
        return self.began and self.ended and not any(step.errors or step.failed for step in self.outline.steps)

    def _clean_up(self, number: int, name: str) -> None:
        self.outline.open(self.log, LogStep(number, name, is_cleanup=True))
        if self.container:  # the runner says nothing when a Docker action fails
            self.container.failed |= _ends_on_an_error(self.container)

    def _end_waiting(self, number: int) -> None:
        """Open the step that waited. It lists the result of each background step, and fails if one of them did."""
        below = (self.log.text(at) or "" for at in range(number + 1, number + REACH))
        results = takewhile(lambda text: text.startswith("  "), below)
        failed = any(result.endswith(": Failed") for result in results)
        self.outline.open(self.log, LogStep(number, is_wait=True, failed=failed))

    def _header(self, number: int, header: Line) -> None:
        """Open a step if the group is the runner's own, which lists the step's settings. Any program can print one."""
        title = header.message.removeprefix("##[group]")
        script: list[str] = []
        shell, is_runners = None, False
        for at in range(number + 1, number + REACH):
            message = self.log.message(at, header.depth)
            if message is None or message.startswith("##["):
                break
            if message.startswith("shell: "):  # the script may hold such a line too, but the runner's is the last
                shell, script_length = message.removeprefix("shell: "), len(script)
            script.append(message)
            is_runners |= shell is not None or (at == number + 1 and message in ("with:", "env:"))
        if is_runners or (at == number + 1 and "/" in title):
            name = self.log.step_name(number) or title
            output = at + 1 if message == "##[endgroup]" else at
            self.outline.open(self.log, LogStep(number, name, output=output, is_script=bool(shell), shell=shell))
            if shell:
                self.outline.current.add_to_script(*script[:script_length])
                self.outline.current.flags = _flags(script[script_length:])
            if not reads_as("runs-after-failure", f"{title} {name}"):
                self.container = None
            if "checkout" in title.lower():
                self.outline.checkout = replace(self.outline.checkout, happened=True)

    def _error(self, number: int, line: Line) -> None:
        """Record a marked error. A script that prints one may still pass, so it fails only if the runner says so."""
        step, message, name = self.outline.current, line.message, self.outline.current.name
        if number >= step.output:
            step.errors.append(number)
            step.failed_at = step.failed_at if step.failed else line.stamp
            step.failed |= not step.is_script or bool(self._ENDS_SCRIPT.search(message))
            if message.startswith(("##[error]Process completed with", "##[error]The process ")):
                step.exit_code = _exit_code(message)
            step.name = self.log.step_name(number) or step.name
            if step.is_parallel and step.exit_code:  # one of them has ended, and the others write on
                self.outline.open(self.log, LogStep(number + 1, name, is_parallel=True))

    def _fact(self, message: str) -> None:
        outline = self.outline
        if message in ("Secret source: None", "Secret source: Dependabot") and len(outline.steps) == 1:
            outline.without_secrets = True
        elif (merge := self._MERGE.match(message)) and not outline.checkout.base:
            outline.checkout = Checkout(True, merge[1], merge[2])
        elif upload := self._UPLOAD.match(message):
            outline.artifact_ids.append(int(upload[1]))
        elif message.startswith("##[command]") and "/docker run --name " in message and not outline.current.is_cleanup:
            self.container = outline.current


class Travis(Dialect):
    _STOPPED = ("No output has been received in the last", "The job exceeded the maximum")
    markers = ("travis_time:start", '" exited with ', '" failed and exited with ', *_STOPPED)
    signs = ("travis_time:start", "travis_fold:start")
    _RESULT = re.compile(r'" (?:failed and )?exited with (\d{1,10})(?: during .*)?\.$')

    def see(self, number: int, line: Line) -> None:
        message, shown = line.message, line.text
        if result := self._RESULT.search(shown):
            self.outline.current.failed = result[1] != "0"
            self.outline.current.exit_code = int(result[1])
            self.outline.open(self.log, LogStep(number + 1))
        elif shown.startswith(self._STOPPED):
            self.outline.current.failed = True
        elif "travis_time:start" in message and shown.startswith("$ "):
            self.outline.open(self.log, LogStep(number, shown[2:], output=number + 1, is_script=True))
            self.outline.current.add_to_script(shown[2:])

    def passed(self, last_line: str) -> bool:
        return last_line == "Done. Your build exited with 0."


class GitLab(Dialect):
    markers = ("section_start:", "ERROR: Job failed")
    echo = "$ "
    signs = ("Running with gitlab-runner ", "section_start:")
    _RUNNERS_SECTION = re.compile(
        r"section_start:\d+:(prepare_\w+|get_sources|restore_cache|download_artifacts|(?:step|build)_script"
        r"|(?P<cleanup>after_script|archive_cache\w*|upload_artifacts\w*|cleanup_file_variables))\b"
    )

    def see(self, number: int, line: Line) -> None:
        message = line.message
        if section := self._RUNNERS_SECTION.search(message):
            self.outline.open(self.log, LogStep(number, section[1], is_cleanup=bool(section["cleanup"])))
            if section[1] == "upload_artifacts_on_success":  # so the script passed, and only this can fail the job
                self.outline.current.is_cleanup = False
        if message.startswith("$ ") and self.outline.current.name in ("step_script", "build_script", "after_script"):
            self.outline.current.add_to_script(message[2:])
        if "ERROR: Job failed" in message:
            working = [step for step in self.outline.steps if not step.is_cleanup]
            # A system failure is the runner's: the script before it was cut short, or had passed.
            if "(system failure)" not in message:
                working[-1].failed, working[-1].exit_code = True, _exit_code(message)
            if "exit code" not in message and "exit status" not in message:  # the line itself gives the cause
                self.outline.current.failed = True

    def passed(self, last_line: str) -> bool:
        return last_line == "Job succeeded"


class Jenkins(Dialect):
    markers = ("] $ /bin/sh -xe ", "] $ /bin/bash -", "' marked build as failure")
    echo = "+ "
    signs = ("Running as SYSTEM", "Started by user ", "Started by an SCM", "Started by timer", "[Pipeline] Start of")
    _SHELL = re.compile(r"\[.*\] \$ (/bin/(?:sh -xe|bash -\w+))")

    def see(self, number: int, line: Line) -> None:
        message = line.message
        if message.startswith("Build step '"):
            self.outline.current.failed = True
            self.outline.open(self.log, LogStep(number + 1, is_cleanup=True))
        elif (shell := self._SHELL.match(message)) and not self.outline.current.is_cleanup:
            self.outline.open(self.log, LogStep(number, output=number + 1, is_script=True, shell=shell[1]))
        elif message.startswith("+ ") and (self.outline.current.shell or "").startswith("/bin/sh -xe"):
            self.outline.current.add_to_script(message[2:])

    def passed(self, last_line: str) -> bool:
        return last_line == "Finished: SUCCESS"


class CircleCI(Dialect):
    markers = ("#!/bin/bash -eo pipefail", "CircleCI received exit code ", "Exited with code exit status ")
    signs = ("#!/bin/bash -eo pipefail",)

    def see(self, number: int, line: Line) -> None:
        message = line.message
        if message.startswith("#!/bin/bash -eo pipefail"):
            self.outline.open(self.log, LogStep(number, is_script=True, shell=message[2:]))
        elif re.match(r"(?:CircleCI received exit code|Exited with code exit status) [1-9]", message):
            self.outline.current.failed, self.outline.current.exit_code = True, _exit_code(message)

    def passed(self, last_line: str) -> bool:
        return last_line == "CircleCI received exit code 0"


DIALECTS: tuple[type[Dialect], ...] = (Actions, Travis, GitLab, Jenkins, CircleCI)
MARKERS = tuple({text: None for kind in DIALECTS for text in (*kind.markers, *kind.signs, kind.echo) if text})


class StepReader:
    """A builder of a log's outline. It must be shown the lines that hold one of its `markers`, in order."""

    def __init__(self, log: LogStream) -> None:
        self.outline = Outline()
        self.marked = 0  # lines that may each have added to the outline
        self._log = log
        self._dialects = [dialect(log, self.outline) for dialect in DIALECTS]
        self.markers = MARKERS  # fewer, once the service is known

    def see(self, number: int, uncleaned: str) -> None:
        if not any(marker in uncleaned for marker in self.markers) or (line := self._log.line(number)) is None:
            return
        if len(self._dialects) > 1:
            self._decide(line)
        for dialect in self._dialects:
            is_marked = any(marker in line.message for marker in dialect.markers)
            if is_marked or (dialect.echo and line.message.startswith(dialect.echo)):
                self.marked += is_marked
                dialect.see(number, line)

    def finish(self) -> Outline:
        log = self._log
        self.outline.close(log, log.last_line)
        ending = [text for _, text in log.passage(log.last_line - 20, log.last_line).lines() if text]
        self.outline.passed = bool(ending) and any(dialect.passed(ending[-1]) for dialect in self._dialects)
        return self.outline

    def _decide(self, line: Line) -> None:
        is_actions = line.stamp and _ACTIONS_STAMP.search(line.stamp)
        for dialect in self._dialects:
            is_its_own = isinstance(dialect, Actions) if is_actions else line.message.startswith(dialect.signs)
            if is_its_own:
                self._dialects, self.markers = [dialect], tuple(filter(None, (*dialect.markers, dialect.echo)))
