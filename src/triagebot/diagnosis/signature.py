"""What stays the same when a failure happens again. `patterns/knowledge/masks.yml` has what does not.

A signature gathers jobs under one cause, so it overlooks times and durations. A wording decides excuses, so it keeps
every value that could be the failure.
"""

import hashlib
import re
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache, reduce
from typing import Any

from .. import knowledge
from ..model.findings import ORDER, REDACTED, WORDS, Wording
from ..model.text import Safe, shorten
from ..redact import MASK, redact

LONGEST_SHOWN = 500

_NUMBER = (
    r"\b(?:duration|elapsed)\w*[=:] ?\d+(?:\.\d+)?"
    r"|(?<![\w.])(?:(?=[A-Za-z]*\d)(?=\d*[A-Za-z])[0-9A-Za-z]{12,}|(?=[a-f]*\d)(?=\d*[a-f])[0-9a-f]{7,}|0x[0-9a-fA-F]+)\b"
    r"|(?<!\w)-?\d+(?:[.:hmT-]\d+)*(?:[eE][+-]?\d+)?(?: ?(?:[nuµm]?s|[kKMG]i?B|B)\b)?"
)
_NUMBERS = re.compile(f"({_NUMBER})")
_DATE_WORD = r"\b(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun|Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)\b"
_LITERALS = re.compile(
    rf"(?<!\w)'[^']*'|\"[^\"]*\"|(?<=: )<[^<>]*>|(?<!\w)\[[^\[\]]*\]|\b(?:[Tt]rue|[Ff]alse|None|null|nil)\b"
    rf"|{_DATE_WORD}|{_NUMBER}(?!\w)|\b\w*\d\w*"  # a word with a digit may have been made up at random
)
_GENERATED_ID = re.compile(
    # A runner numbers the cases that have no name, as in `test_rate[case2]` and `TestRate/#02`.
    r"(?<=[\[-])[A-Za-z_]\w*\d(?=[\]-].*$(?<=\]))|(?<=#)\d+$|(?<=\[)\d+(?=\])"
    # A parameter may also be a time, or random text, which has digits or five consonants in a row.
    r"|(?<=\[)\d[\d:. T+-]{9,}(?=\])|(?<=[\[-])(?=\w*(?:[^\W\daeiouy_]{5}|\d))[\w.]{6,}(?=[\]-].*$(?<=\]))"
)


def signature(kind: str, parts: Iterable[str]) -> str:
    return _digest([kind, *map(normalise, parts)])


def wording(kind: str, parts: Sequence[str], whole_lines: bool = False) -> Wording:
    """Return the wording of an error. Its names, quoted or not, say which error it is, so only numbers are values."""
    texts = [_exact(part, whole_lines) for part in parts]
    secrets = _secrets(parts, "line") if whole_lines else _secrets(parts)
    pieces = [_NUMBERS.split(text) for text in texts]  # words and numbers by turns
    values = (*(number for line in pieces for number in line[1::2]), *secrets)
    subject = _digest([kind, *_naming_numbers(texts)])
    return Wording(_digest([subject, *("#".join(line[::2]) for line in pieces)]), values, _shown(parts), subject)


@lru_cache(maxsize=32_768)  # logs that are compared share most of their lines
def wording_of_line(text: str) -> Wording:
    return wording("line", [text], whole_lines=True)


def wording_of_output(text: str, without_counts: bool = False) -> Wording:
    """Return the wording of a line of output, less all that may differ between two runs that fail alike."""
    masked = _masked(_exact(text, True), "output")
    if without_counts:
        masked = re.sub(r"\d+|s\b|\W", "", masked)
    return Wording(_digest([masked]), tuple(_secrets([text], "line", "output")), Safe(""))


def wording_of_test(where: Sequence[str], said: Sequence[str]) -> Wording:
    """Return the wording of a failed test. `where` is its name and its statement, and `said` is its message.

    Below its first line, a message holds only expected and received values.
    """
    first, *rest = [_exact(line, False) for line in said] or [""]
    test, *statement = [_exact(text, False) for text in where] or [""]
    values = [*_GENERATED_ID.findall(test), *(value for text in (first, *rest) for value in _LITERALS.findall(text))]
    words = [_LITERALS.sub("#", text) for text in rest]
    values += [WORDS + _digest(sorted(words)), ORDER + _digest(words), *_secrets(said)]
    subject = _digest([_GENERATED_ID.sub("#", test), *statement, *_naming_numbers([first, *rest])])
    short_values = tuple(value if len(value) < 200 else _digest([value]) for value in values)
    return Wording(_digest([subject, _LITERALS.sub("#", first)]), short_values, _shown(said), subject)


def _naming_numbers(lines: Sequence[str]) -> list[str]:
    """Return the status codes and well-known ports. Each names something, so it is more than a value."""
    text = "\n".join(lines[:20])[:4_000]
    if not re.search(r"\d\d|exit", text):
        return []
    return [found["number"] for regex in knowledge.regexes("naming-number") for found in regex.finditer(text)]


@lru_cache(maxsize=4096)
def normalise(text: str) -> str:
    return _masked(_exact(text, False), "grouping")


def without_workspace(text: str) -> str:
    return knowledge.regexes("workspace")[0].sub("", text) if text.startswith(("/", "file:")) else text


def project_path(path: str) -> str:
    """Return the path from the repository's root, where the CI's workspace can be told."""
    path = path.replace("\\", "/")
    if not path.startswith(("/", "file:")) and path[1:3] != ":/":
        return re.sub(r"^(?:\.\.?/)+", "", path)
    workspace = knowledge.find("workspace", path)
    return path[workspace.end() :] if workspace and not workspace.start() else path


@lru_cache(maxsize=4096)
def _exact(text: str, whole_line: bool) -> str:
    return _masked(_exact(text, False), "line") if whole_line else _masked(redact(text), "always")


def _secrets(parts: Iterable[str], *masks: str) -> list[str]:
    """Two texts may differ only in what is redacted. Sixteen bits tell them apart, and give no secret away."""
    found = []
    for part in parts:
        if MASK in _exact(part, False) and redact(part) != part:
            found.append(REDACTED + _digest([reduce(_masked, ("always", *masks), part)])[:4])
    return found


def _masked(text: str, when: str) -> str:
    done = None
    for cue, name, mask in _masks(when):
        if cue in text and name != done:
            done, masked = name, knowledge.regexes(name)[0].sub(mask["becomes"], text)
            if masked != text and not ("unless" in mask and re.search(mask["unless"], text)):
                text = masked
    return " ".join(text.split())


@cache
def _masks(when: str) -> list[tuple[str, str, dict[str, Any]]]:
    """Return the masks in order, each once for each of its cues. One flat loop over them is twice as quick."""
    masks = {name: mask for name, mask in knowledge.entries().items() if mask.get("when") == when}
    return [(cue, name, mask) for name, mask in masks.items() for cue in mask["cues"]]


def _shown(parts: Sequence[str]) -> Safe:
    lines = (redact(part).strip() for part in parts[:8])
    return Safe("\n".join(shorten(line, LONGEST_SHOWN) for line in lines if line))


def _digest(parts: Iterable[str]) -> str:
    return hashlib.sha256("\0".join(parts).encode(errors="replace")).hexdigest()[:16]
