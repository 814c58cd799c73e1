"""Take away what terminals and CI services add to a line.

Colours go from a whole block, before the prefilter, since they split the words that it looks for. Prefixes go from
one line at a time, and only from lines that matter. What is left of a line is always one piece of it.
"""

import re

_ESCAPES = re.compile(
    rb"\x1b(?:\[8mha:[^\x1b\n]*"  # a Jenkins console note
    rb"|\[[0-?]*[ -/]*[@-~]"
    rb"|\][^\x07\x1b\n]*(?:\x07|\x1b\\)"
    rb"|[()][0-9A-Z]|[78=>M])"
)
_SPELLED_ESCAPES = re.compile(rb"\^\[\[[0-9;?]*[A-Za-z]")  # as `gh` and `cat -v` print them

_STAMP = r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.\d+)?Z"
_RUNNER_PREFIX = re.compile(
    rf"(?:[^\x00-\x7f]{{0,3}}(?P<stamp>{_STAMP})(?: \d\d[OE][+ ]| |$)"  # Actions and GitLab, perhaps after a BOM
    rf"|\[{_STAMP}\] ?|\d\d:\d\d:\d\d(?:  ?|$)"  # Jenkins
    r"|\ufeff)",
    re.ASCII,
)
_TOOL_PREFIX = re.compile(
    r"(?:##\[error\])?"
    r"(?:[A-Z][a-z]{2} [ \d]\d \d\d:\d\d:\d\d(?: |$))?"  # `ts`, as on CircleCI
    r"(?:#\d+ \d+\.\d+(?: |$))?"  # BuildKit
    r"(?:\[[a-z]+(?P<tee>\d+)\]:(?=\[rank)|\[default(?P<local>\d+)\]:)?(?:\[rank(?P<rank>\d+)\]: ?)?",  # torchrun
    re.ASCII,
)
_TASK = r"(?:build|test|lint|typecheck|type-check|check|e2e)(?:[:-][a-z-]+)*"
_TASK_PREFIX = re.compile(
    r"[\w.-]{1,60}[-_]\d{1,2} {1,40}\|(?: |$)"  # docker compose
    rf"|(?:@[\w.-]{{1,40}}/)?[\w-]{{1,60}}:{_TASK}:(?: |$)"  # turbo
    rf"|[\w-]{{1,40}}(?:/[\w-]{{1,60}}){{1,3}} {_TASK}:(?: |$)",  # pnpm -r
    re.ASCII,
)
_TOOL_OPENERS = frozenset("#[ABCDEFGHIJKLMNOPQRSTUVWXYZ")
_GH_COLUMNS = re.compile(rf"[^\t\n]+\t[^\t\n]+\t.{{0,3}}{_STAMP}")


def without_colours(block: bytes) -> bytes:
    if b"\x1b" in block:
        block = _ESCAPES.sub(b"", block)
    if b"^" in block and b"^[[" in block:
        block = _SPELLED_ESCAPES.sub(b"", block)
    return block.replace(b"\0", b"") if b"\0" in block else block


class Cleaner:
    """Cleans the lines of one log."""

    def __init__(self, opening: bytes = b"") -> None:
        # `gh run view --log` puts the job and the step before each line, even one with no timestamp.
        self._columns = bool(_GH_COLUMNS.search(opening[:2000].decode(errors="replace")))

    def clean(self, raw: bytes) -> str:
        """The line as the tool printed it and a terminal would leave it."""
        text = self.message(raw)
        if "\r" in text:
            text = text.rpartition("\r")[2]
        if text[:1] in _TOOL_OPENERS:
            text = _TOOL_PREFIX.sub("", text, 1)
        task = _TASK_PREFIX.match(text)
        return text[task.end() :] if task else text

    def message(self, raw: bytes) -> str:
        """The line with the runner's markers, and all that a progress bar overwrote."""
        text = self._without_columns(raw)
        prefix = _RUNNER_PREFIX.match(text)
        return (text[prefix.end() :] if prefix else text).rstrip()

    def stamp(self, raw: bytes) -> str | None:
        match = _RUNNER_PREFIX.match(self._without_columns(raw))
        return match["stamp"] if match else None

    def step_column(self, raw: bytes) -> str | None:
        columns = raw.decode(errors="replace").split("\t", 2) if self._columns else []
        return columns[1] if len(columns) == 3 and columns[1] != "UNKNOWN STEP" else None

    def rank(self, raw: bytes) -> int | None:
        """Of the distributed worker that printed the line."""
        match = _TOOL_PREFIX.match(self.message(raw))
        rank = match and (match["rank"] or match["local"])
        return int(rank) if rank and len(rank) < 10 else None

    def _without_columns(self, raw: bytes) -> str:
        text = raw.decode("utf-8", "replace")
        return text.split("\t", 2)[-1] if self._columns else text
