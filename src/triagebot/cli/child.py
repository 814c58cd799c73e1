"""Run a command as the shell would have, and keep a copy of what it prints."""

import os
import select
import shutil
import signal
import subprocess
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import IO, NamedTuple

STDOUT, STDERR = 1, 2
MOST_BYTES = 2 * 1024**3  # of output that are kept
LONGEST_LINE = 256 * 1024  # bytes held back while waiting for a line's end
POLL = 0.1  # seconds between looks at whether the command has ended
LINGER = 2  # seconds for which a process that it left behind may hold its output open

_SIGNAL_NAMES = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGUSR1", "SIGUSR2")
_PASSED_ON = [signal.Signals[name] for name in _SIGNAL_NAMES if hasattr(signal, name)]  # Windows lacks some


class Ended(NamedTuple):
    exit_code: int  # as a shell gives it
    doubt: str | None  # why the copy may be incomplete


def run(command: Sequence[str], log: IO[bytes]) -> Ended:
    """Copy the command's output to `log`, which is unbuffered. Raise OSError if the command cannot start."""
    _restore_library_path()
    _restore_locale()
    # The order of two pipes is lost, so output that ends in one place goes through one. Windows can wait on only one.
    as_one = os.name == "nt" or os.path.sameopenfile(STDOUT, STDERR)
    started: list[subprocess.Popen[bytes]] = []
    with _passing_on_signals(started) as received:
        process = subprocess.Popen(
            command,
            executable=shutil.which(command[0]),
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT if as_one else subprocess.PIPE,
            close_fds=False,  # such as make's job server
        )
        started.append(process)
        for early in received[:]:
            process.send_signal(early)
        with process:
            copy = _Copy(log)
            for stream, data in _output(process):
                _pass_on(stream, data)
                copy.add(stream, data)
            copy.finish()
    exit_code = process.returncode if process.returncode >= 0 else 128 - process.returncode
    return Ended(exit_code, f"the command was sent {received[0].name}" if received else copy.doubt)


def _restore_library_path() -> None:
    """Undo the Action's launcher script, which sets LD_LIBRARY_PATH so that the bot's own Python can start."""
    saved = os.environ.pop("TRIAGEBOT_CALLERS_LIBRARIES", None)  # an assignment, or empty if the caller had none
    if saved:
        os.environ["LD_LIBRARY_PATH"] = saved.removeprefix("LD_LIBRARY_PATH=")
    elif saved is not None:
        os.environ.pop("LD_LIBRARY_PATH", None)


def _restore_locale() -> None:
    """Undo Python's start-up, which sets LC_CTYPE in the C locale, as in most containers (PEP 538)."""
    with suppress(OSError):  # only Linux shows the environment that a process was started with
        entries = os.fsdecode(Path("/proc/self/environ").read_bytes()).split("\0")
        given = [entry.removeprefix("LC_CTYPE=") for entry in entries if entry.startswith("LC_CTYPE=")]
        if given:
            os.environ["LC_CTYPE"] = given[0]
        else:
            os.environ.pop("LC_CTYPE", None)


@contextmanager
def _passing_on_signals(started: list[subprocess.Popen[bytes]]) -> Iterator[list[signal.Signals]]:
    received: list[signal.Signals] = []

    def pass_on(number: int, _frame: object) -> None:
        received.append(signal.Signals(number))
        for process in started:
            with suppress(ValueError):  # Windows sends Ctrl-C to the whole console by itself
                process.send_signal(number)

    with ExitStack() as stack:
        for number in _PASSED_ON:
            if signal.getsignal(number) is not signal.SIG_IGN:  # as under nohup
                stack.callback(signal.signal, number, signal.signal(number, pass_on))
        yield received


def _output(process: subprocess.Popen[bytes]) -> Iterator[tuple[int, bytes]]:
    """Yield each piece of output as it comes, with the stream that it is for."""
    pipes = {pipe.fileno(): stream for pipe, stream in ((process.stdout, STDOUT), (process.stderr, STDERR)) if pipe}
    deadline, is_late = None, False
    while pipes and not is_late:
        if deadline is None and process.poll() is not None:
            deadline = time.monotonic() + LINGER
        is_late = deadline is not None and time.monotonic() > deadline
        ready = list(pipes) if os.name == "nt" else select.select(list(pipes), [], [], POLL)[0]
        for pipe in ready:
            if data := os.read(pipe, 1 << 20):  # all that a pipe can hold
                yield pipes[pipe], data
            else:
                del pipes[pipe]


def _pass_on(stream: int, data: bytes) -> None:
    """Write to our own output. Errors are ignored, since the command's result counts even if nobody reads it."""
    with suppress(OSError):
        while data:
            try:
                data = data[os.write(stream, data) :]
            except BlockingIOError:
                select.select([], [stream], [])


class _Copy:
    """A copy of the output, written in whole lines, so that one stream does not cut into a line of the other."""

    def __init__(self, log: IO[bytes]) -> None:
        self._log, self._unfinished = log, {STDOUT: b"", STDERR: b""}
        self.doubt: str | None = None

    def add(self, stream: int, data: bytes) -> None:
        data = self._unfinished[stream] + data
        end = data.rfind(b"\n") + 1
        if end == 0 and len(data) > LONGEST_LINE:
            end = len(data)
        self._unfinished[stream] = data[end:]
        self._write(data[:end])

    def finish(self) -> None:
        for line in filter(None, self._unfinished.values()):
            self._write(line + b"\n")

    def _write(self, data: bytes) -> None:
        try:
            while data and not self.doubt:
                data = data[self._log.write(data) :]
                if self._log.tell() > MOST_BYTES:
                    self.doubt = f"its output is over {MOST_BYTES >> 30} GB"
        except OSError as error:
            self.doubt = f"its output could not be kept ({error.strerror})"
