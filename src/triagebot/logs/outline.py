"""The shape of a log: its steps, which of them failed, and what the runner said about the job."""

from dataclasses import dataclass, field

from ..model.findings import Checkout
from .stream import LogStream, Passage

TAIL = 120  # lines kept from the end of each step
MOST_SCRIPT_LINES = 500  # of one step; the last are kept
LONGEST_SCRIPT_LINE = 1_000  # characters
MOST_TAILS = 1_000  # steps, after which those that passed keep none


@dataclass
class LogStep:
    first: int
    name: str | None = None
    started: str | None = None  # the runner's timestamp
    output: int = 0  # where the echoed script has ended
    last: int = 0
    is_script: bool = False
    # Actions echoes a script whole, before it runs. Other services echo each command as they come to it.
    script: tuple[str, ...] = ()
    shell: str | None = None  # such as `/usr/bin/bash -e {0}`
    flags: tuple[str, ...] = ()  # that its commands get from the environment, as through GOFLAGS
    exit_code: int | None = None  # None if the log does not say
    is_cleanup: bool = False
    is_parallel: bool = False  # several steps wrote its lines at once
    is_wait: bool = False  # it only reports on steps that ran in the background
    failed: bool = False
    failed_at: str | None = None  # a timestamp; what follows it may be the runner's, with no header
    errors: list[int] = field(default_factory=list)  # lines that the runner marked as errors
    tail: Passage | None = None

    def holds(self, line: int) -> bool:
        return max(self.first, self.output) <= line <= self.last

    def add_to_script(self, *lines: str) -> None:
        self.script = (*self.script, *(line[:LONGEST_SCRIPT_LINE] for line in lines))[-MOST_SCRIPT_LINES:]


@dataclass
class Outline:
    steps: list[LogStep] = field(default_factory=lambda: [LogStep(1)])
    passed: bool = False  # by the log's own account
    checkout: Checkout = field(default_factory=Checkout)
    without_secrets: bool = False
    artifact_ids: list[int] = field(default_factory=list)

    @property
    def current(self) -> LogStep:
        return self.steps[-1]

    def open(self, log: LogStream, step: LogStep) -> None:
        self.close(log, step.first - 1)
        step.started = line.stamp if (line := log.line(step.first)) else None
        if len(self.steps) > MOST_TAILS and not (self.current.failed or self.current.errors):
            self.current.tail, self.current.script = None, ()
        self.steps.append(step)

    def close(self, log: LogStream, last: int) -> None:
        step = self.current
        passage = log.passage if step.failed or last == log.last_line else log.passage_for_later
        step.last, step.tail = last, passage(max(step.first, step.output, last - TAIL + 1), last)
