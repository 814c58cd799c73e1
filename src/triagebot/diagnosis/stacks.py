"""Read a stack, tell whose code each frame is, and pick the frames that tell one crash from another."""

import re
from collections.abc import Sequence
from dataclasses import replace

from ..knowledge import find, reads_as
from ..model.attachments import Frame
from ..model.text import Safe
from ..redact import redact
from .signature import project_path

Stack = list[Frame]  # the innermost first

TELLING_FRAMES = 3
LONGEST_LINE = 600


def read_stacks(text: str) -> list[Stack]:
    """Return a stack for each thread in the text. Of Python's threads, only the current one counts."""
    stacks: list[Stack] = [[]]
    for line in map(str.strip, text[max(text.find("Current thread"), 0) :].split("\n")):
        stack = stacks[-1]
        if len(line) > LONGEST_LINE:
            continue
        if reads_as("new-stack", line):
            stacks.append([])
        elif place := find("place-below-frame", line):
            function = stack.pop().function if stack and not stack[-1].file else None
            stack.append(_frame(place.groupdict() | {"function": function}))
        elif frame := find("stack-frame", line):
            stack.append(_frame(frame.groupdict()))
    if reads_as("outermost-first", text):
        stacks = [stack[::-1] for stack in stacks]
    return [list(dict.fromkeys(stack)) for stack in stacks if stack]


def is_runtime(frame: Frame) -> bool:
    if frame.file and frame.file.endswith(".py"):
        return False
    places = (frame.file or "", frame.module or "")
    return (
        not (frame.function or any(places))
        or reads_as("runtime-function", frame.function or "")
        or any(reads_as("runtime-place", place) for place in places)
    )


def is_own(frame: Frame) -> bool:
    return not is_runtime(frame) and not reads_as("library-place", frame.file or frame.module or "")


def worth_showing(stack: Sequence[Frame]) -> Stack:
    """Return the project's own frames, or else a library's."""
    own = [frame for frame in stack if is_own(frame) and (frame.function or frame.file)]
    return own or [frame for frame in stack if not is_runtime(frame)]


def identity_of(stack: Sequence[Frame]) -> tuple[str, ...]:
    """Return the top frames, down to the project's own. Lines move with any edit above them, so they are left out."""
    frames = [frame for frame in stack if not is_runtime(frame)]
    own = [frame for frame in frames if is_own(frame)]
    telling = dict.fromkeys(frames[:TELLING_FRAMES] + own[:1])
    return tuple(
        f"{frame.function or frame.offset or frame.line} in {_base_name(frame.file or frame.module)}"
        for frame in telling
    )


def running_test(stack: Sequence[Frame]) -> str | None:
    """Return the name of the outermost frame that is a test."""
    tests = (find("test-frame", f"{frame.file or ''} {frame.function or ''}") for frame in reversed(stack))
    return next((".".join(filter(None, test.groups())) for test in tests if test), None)


def name_of(frame: Frame) -> str:
    return frame.function or spelled(frame)


def spelled(frame: Frame) -> str:
    return str(replace(frame, module=_base_name(frame.module) or None))


def _frame(parts: dict[str, str | None]) -> Frame:
    file, line, module, offset = (parts.get(key) for key in ("file", "line", "module", "offset"))
    return Frame(
        function=_function(parts.get("function") or ""),
        file=redact(project_path(file)) if file else None,
        line=int(line) if line else None,
        module=redact(module) if module else None,
        offset=int(offset, 16) if offset else None,
    )


def _function(text: str) -> Safe | None:
    """Drop a function's arguments, which may be secrets. `(anonymous namespace)` and Go's `.(*T)` stay."""
    text = re.sub(r"\[[0-9a-f]{8,}\]", "", text)  # Rust's hash of a crate
    name = re.split(r"(?<=[^\s.:])\((?!anonymous)| \((?!anonymous)| <null>", text, maxsplit=1)[0].strip()
    return None if name in ("", "??", "???", "<null>", "<unknown function>", "<unknown>") else redact(name)


def _base_name(path: str | None) -> Safe:
    return Safe(re.split(r"[/\\]", path or "")[-1])
