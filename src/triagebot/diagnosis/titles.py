"""The sentence that heads a finding. It should say what went wrong, and not only that something did."""

import re

from ..knowledge import find, reads_as
from ..model.findings import DETERMINISTIC, TEST
from ..model.text import Safe, code
from ..patterns import fill
from ..redact import redact_lines
from .candidates import Candidate
from .guess import LONGEST, is_alarming

MOST_LINES = 100  # of a message, in which its gist is looked for
MOST_VALUES = 2
MOST_LISTED = 4  # lines, where a runner spreads the two values over several
LONGEST_VALUE = 58  # characters, so that a long expected value leaves room for the actual one


def title_of(failure: Candidate, text: Safe, captures: dict[str, str]) -> str:
    if failure.title:
        return failure.title
    pattern = None if failure.is_guess else failure.pattern
    templates = pattern.texts("title") if pattern else ()
    if failure.report:
        templates = ("{test} failed: {message}", "{test} failed")
    if failure.opening and pattern and pattern.bundled:
        mark = find("reason-mark", text)
        captures = captures | {"message": text[mark.end() :] if mark else text}
        templates = tuple(one if "{message}" in one else f"{one}: {{message}}" for one in templates)
    elif failure.category == TEST and (gist := _gist(failure, captures)):
        captures = captures | {"message": gist}
    title = fill.sentence(templates, captures) or (f"Failed after {code(text)}" if failure.generic else code(text))
    if "file" in captures and pattern and pattern.bundled and failure.category in DETERMINISTIC and not failure.generic:
        return _with_file(title, Safe(captures["file"]))
    return title


def _gist(test: Candidate, captures: dict[str, str]) -> str:
    """Return the line that says how a test failed, with the values that differ if that line leaves them out."""
    message, detail = (_lines(captures.get(name, "")) for name in ("message", "detail"))
    if not message:
        return next(filter(is_alarming, detail), detail[-1] if detail else "")
    if len(message) > 1 and not _complains(message[0]):  # a runner that mixes a test's log with its failures
        first = next((at for at, line in enumerate(message) if reads_as("test-failure", line)), 0)
        message = message[first:]
    said, rest = message[0], message[1:] or detail
    if not rest and test.report:
        rest = _lines("\n".join(test.report.details))
    if said in rest:
        rest = rest[rest.index(said) + 1 :]
    values = ", ".join(_cut(line) for line in _values(rest))
    if values and reads_as("bare-comparison", said):
        return values
    if values and reads_as("leads-to-values", said):
        return f"{said} ({values})"
    if reads_as("lists-values", said):
        return " ".join([said, *map(_cut, rest[:MOST_LISTED])])
    if reads_as("unfinished-sentence", said):
        return " ".join([said, *rest[:1]])
    return said


def _complains(line: str) -> bool:
    return is_alarming(line) or any(reads_as(words, line) for words in ("comparison", "leads-to-values", "wanting"))


def _values(lines: list[str]) -> list[str]:
    """Return the lines that show the differing values: an inequality, or lines like `Expected: 100`, or a diff."""
    labelled = [line for line in lines if reads_as("labelled-value", line)]
    compared = [line for line in lines if reads_as("inequality", line)]
    changed = [line for line in lines if reads_as("changed-line", line)]
    first_of_each_side = {line[0]: line for line in reversed(changed)}
    return compared[:1] or labelled[:MOST_VALUES] or sorted(first_of_each_side.values(), key=changed.index)


def _lines(text: str) -> list[str]:
    """Return the text's lines, redacted together, since what marks a secret may be on the line above it."""
    lines = redact_lines(text.split("\n")[:MOST_LINES])
    return [" ".join(line[:LONGEST].split()) for line in lines if line.strip()]


def _cut(value: str) -> str:
    return value.rstrip(",") if len(value) <= LONGEST_VALUE else f"{value[: LONGEST_VALUE - 1]}…"


def _with_file(title: str, file: Safe) -> str:
    """Put the file's name into the title, since a compiler's or a linter's message seldom has it."""
    if code(file) in title:
        return title
    kind = re.match(r"(?:`[^`]*`|[^`:])+(?=: )", title)
    return f"{kind[0]} in {code(file)}{title[kind.end() :]}" if kind else f"{code(file)}: {title}"
