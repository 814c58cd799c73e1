"""Read a stack as debuggers, sanitizers and runtimes print it, and tell whose code each frame is."""

import re
from collections.abc import Iterator
from functools import cache

from ..model.attachments import Frame
from ..model.text import Safe
from ..redact import redact
from .signature import project_path

Stack = list[Frame]  # the innermost first

_LONGEST_LINE = 600
_PLACE = r"(?P<file>(?:[A-Za-z]:)?[^\s:()]+):(?P<line>\d{1,9})(?::\d+)?"
_IN_MODULE = r"(?P<module>[^\s()\[]+)\+0x(?P<offset>[0-9a-f]{1,16})"
_NUMBERED = r"#\d+ +(?:0x[0-9a-f]+ +)?(?:in )?"
_FORMS = (
    r'File "(?P<file>[^"]+)", line (?P<line>\d{1,9}),? in (?P<function>.+)',  # Python
    rf"Exception raised from (?P<function>.+) at {_PLACE} .*",  # c10
    r"frame #\d+: (?P<function>.+) \+ 0x(?P<offset>[0-9a-f]{1,16}) \(0x\w+ in (?P<module>.+)\)",
    rf"frame #\d+: 0x\w+ (?P<module>[^`]+)`(?P<function>.+?)(?: at {_PLACE}.*| \+ \d+)?",  # lldb
    rf"{_NUMBERED}(?P<function>.+?) from (?P<module>[^\s:]+)\S*",
    rf"{_NUMBERED}(?P<function>.+?) (?:at )?{_PLACE}(?: \({_IN_MODULE}\).*)?",  # gdb and the sanitizers
    rf"{_NUMBERED}(?P<function>.*?) ?\({_IN_MODULE}\).*",
    rf"{_NUMBERED}(?P<function>.+)",
    rf"(?:at|by) 0x\w+: (?P<function>.+) \((?:{_PLACE}|in (?P<module>.+))\)",  # Valgrind
    rf"# [CVv] +\[{_IN_MODULE}\] *(?P<function>.*?)(?:\+0x\w+)?",  # the JVM
    r"# [Jj] +(?:\d+%? +)?(?:c[12] +)?(?P<function>[\w.$<>]+).*",
    r"\d+: 0x\w+ (?P<function>.*) \[(?P<module>.+)\]",  # Node
    r"\d+: +(?:0x\w+ - )?(?P<function>.+?)(?:::h[0-9a-f]{16})?",  # Rust
    rf"at (?:async )?(?P<function>[^(]+?) ?\((?:file://)?{_PLACE}\)",  # JavaScript and Java
    r"(?P<function>[\w./%-]+\.\S*|panic)\([^()]*\)",  # Go
)
_PLACE_BELOW = rf"(?:at )?{_PLACE}(?: \+0x.*| fp=.*)?"  # Go and Rust give it a line of its own
_NEW_STACK = r"goroutine \d|(?:Current thread|Thread|Stack) .*first\):|(?:Previous )?(?i:(?:atomic )?(?:read|write)) "

# What raises, reports or dies of a fault, and so is in the stack of any.
_RUNTIME_FUNCTION = (
    r"_+(?:interceptor|[almt]san|ubsan|sanitizer|libc|GI|pthread|cxa|cxxabiv1|gnu_cxx|rustc?|assert)(?:_|::)"
    r"|pthread_|rust_begin_unwind"
    r"|(?:_start|raise|abort|gsignal|clone3?|start_thread|malloc|calloc|realloc|free|panic)$|operator (?:new|delete)"
    r"|<?(?:std|core|alloc|v8|node)::|<.* as (?:std|core|alloc)::"
    r"|(?:runtime|testing|reflect|org\.junit|org\.opentest4j|java|jdk)\."
    r"|c10::(?:\w*Error::|detail::torch(?:Check|Internal))|<signal handler"
)
_RUNTIME_PLACE = (
    r"(?i)(?:^|/)(?:lib(?:c|m|pthread|stdc\+\+|c\+\+(?:abi)?|gcc_s|[almt]san|ubsan|c10|system_\w+|clang_rt)[.-]|ld-|linux-gate"
    r"|(?:ntdll|kernelbase|kernel32|ucrtbased?|msvcrt|vcruntime\w+)\.dll|vgpreload|sysdeps/|nptl/|csu/|libsanitizer/"
    r"|compiler-rt/|src/lib(?:std|core|alloc)/|rustc/[0-9a-f]{40}/)"
)
_LIBRARY_PLACE = (
    r"(?:site|dist)-packages/|node_modules/|/lib/python\d|/Lib/|/registry/src/|pkg/mod/|^/usr/(?:lib|include|local/go)"
    r"|hostedtoolcache/|^<|venv/bin/|^node:|libpython|libtorch|(?:^|/)(?:third_party|_deps|googletest)/"
)

_compiled = cache(re.compile)


def stacks(text: str) -> list[Stack]:
    """One for each thread in the text. The thread that Python calls current is the only one that counts."""
    found: list[Stack] = [[]]
    for line in _lines(text[max(text.find("Current thread"), 0) :]):
        if _compiled(_NEW_STACK).match(line):
            found.append([])
        else:
            _add(line, found[-1])
    outermost_first = bool(re.search(r'", line \d+, in ', text))
    return [list(dict.fromkeys(stack[::-1] if outermost_first else stack)) for stack in found if stack]


def is_runtime(frame: Frame) -> bool:
    if frame.file and frame.file.endswith(".py"):
        return False
    places = (frame.file or "", frame.module or "")
    return (
        not (frame.function or any(places))
        or bool(_compiled(_RUNTIME_FUNCTION).match(frame.function or ""))
        or any(_compiled(_RUNTIME_PLACE).search(place) for place in places)
    )


def is_own(frame: Frame) -> bool:
    return not is_runtime(frame) and not _compiled(_LIBRARY_PLACE).search(frame.file or frame.module or "")


def _lines(text: str) -> Iterator[str]:
    return (line.strip() for line in text.split("\n") if len(line) <= _LONGEST_LINE)


def _add(line: str, stack: Stack) -> None:
    if place := _compiled(_PLACE_BELOW).fullmatch(line):
        above = stack.pop().function if stack and not stack[-1].file else None
        stack.append(_frame(place.groupdict() | {"function": above}))
    elif found := next(filter(None, (_compiled(form).fullmatch(line) for form in _FORMS)), None):
        stack.append(_frame(found.groupdict()))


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
    """Without its arguments, whose values may be secrets. `(anonymous namespace)` and Go's `.(*T)` are not those."""
    text = re.sub(r"\[[0-9a-f]{8,}\]", "", text)  # Rust's hash of a crate
    name = re.split(r"(?<=[^\s.:])\((?!anonymous)| \((?!anonymous)| <null>", text, maxsplit=1)[0].strip()
    return None if name in ("", "??", "???", "<null>", "<unknown function>", "<unknown>") else redact(name)
