"""Where a crash happened: what to show of its stack, and what tells it from other crashes."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from ..attachments.reasons import of_exit_code
from ..model.attachments import Frame
from ..model.findings import CRASH, SANITIZER
from ..model.text import Safe
from .frames import Stack, is_own, is_runtime, stacks

TELLING_FRAMES = 3

_SIGNALS = {
    "segmentation fault": "SIGSEGV",
    "aborted": "SIGABRT",
    "abort trap": "SIGABRT",
    "sigiot": "SIGABRT",
    "bus error": "SIGBUS",
    "illegal instruction": "SIGILL",
    "floating point exception": "SIGFPE",
    "floating-point exception": "SIGFPE",
    "trace/breakpoint trap": "SIGTRAP",
    "trace/bpt trap": "SIGTRAP",
    "access violation": "EXCEPTION_ACCESS_VIOLATION",
}


@dataclass(frozen=True)
class Site:
    captures: dict[str, str]  # the pattern's own, and what the stack adds
    frames: tuple[str, ...] = ()
    identity: tuple[str, ...] = ()  # empty where the stack could be any crash's


def locate(captures: Mapping[str, str], category: str) -> Site:
    is_crash = category in (CRASH, SANITIZER)
    known = dict(captures) | (_signal(captures) if is_crash else {})
    found = stacks(captures["frame"]) if "frame" in captures else []
    if not found:
        return Site(known)
    # Either of two racing threads may be the one that is caught, so their order must not count.
    telling = found[:2] if category == SANITIZER else found[:1]
    identity = tuple(part for parts in sorted(map(identity_of, telling)) for part in parts)
    frames = worth_showing(found[0])
    added = _from_stack(frames) if frames and is_crash else {"site": name_of(frames[0])} if frames else {}
    if "file" in known:
        added.pop("line", None)
    return Site(added | known, tuple(map(shown, frames)), identity if is_crash else ())


def worth_showing(stack: Sequence[Frame]) -> Stack:
    """The project's own frames, or else a library's."""
    own = [each for each in stack if is_own(each) and (each.function or each.file)]
    return own or [each for each in stack if not is_runtime(each)]


def identity_of(stack: Sequence[Frame]) -> tuple[str, ...]:
    """The top frames, down to the project's own. Lines move with any edit above them, so they are left out."""
    frames = [each for each in stack if not is_runtime(each)]
    telling = dict.fromkeys([*frames[:TELLING_FRAMES], *[each for each in frames if is_own(each)][:1]])
    return tuple(
        f"{each.function or each.offset or each.line} in {_base_name(each.file or each.module)}" for each in telling
    )


def name_of(frame: Frame) -> str:
    return frame.function or shown(frame)


def shown(frame: Frame) -> str:
    return str(replace(frame, module=_base_name(frame.module) or None))


def _from_stack(frames: Stack) -> dict[str, str]:
    top, found = frames[0], {"site": name_of(frames[0])}
    if top.file and is_own(top):
        found |= {"file": top.file, "line": str(top.line)}
    for frame in frames:
        if test := _test_name(frame):
            found["test"] = test
    return found


def _test_name(frame: Frame) -> str | None:
    function, file = frame.function or "", frame.file or ""
    if gtest := re.fullmatch(r"(?:.*::)?(\w+?)_(\w+)_Test::TestBody", function):
        return f"{gtest[1]}.{gtest[2]}"
    if file.endswith("_test.go") and (go := re.search(r"\.(Test(?!Main\b)\w+)", function)):
        return go[1]
    return function if file.endswith(".py") and function.startswith("test") else None


def _signal(captures: Mapping[str, str]) -> dict[str, str]:
    """One name for each, however the shell or the exit code spells it."""
    name, code = captures.get("signal"), captures.get("code", "")
    if name is None and re.fullmatch(r"-?[0-9]{1,10}|0x[0-9a-fA-F]{8}", code):
        name = of_exit_code(int(code, 16 if "x" in code else 10))
    return {"signal": _SIGNALS.get(name.lower(), name)} if name else {}


def _base_name(path: str | None) -> Safe:
    return Safe(re.split(r"[/\\]", path or "")[-1])
