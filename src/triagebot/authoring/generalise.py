"""From one line of a log to a regex for lines like it."""

import re

from ..redact import MASK

_NAME = r"[\w.@+~-]+"
_EXTENSION = r"\.[A-Za-z]\w{0,9}"
_START = r"(?<![\w.@+~/\\-])"
_ROOT = r"(?:[A-Za-z]:)?[/\\]"
_UNIT = r"(?:[nuµm]?s|[mh]|secs?|seconds?|mins?|minutes?)"

# What varies between runs: how to know it, and the regex that stands for it. At each place the first that fits wins.
_VARYING = {
    "secret": (rf"(?<!\*){re.escape(MASK)}(?!\*)", ".+?"),
    "place": (
        rf"{_START}(?:{_ROOT})?(?:{_NAME}[/\\])*{_NAME}{_EXTENSION}:\d+(?::\d+)?(?![\w/])",
        r"\S+:\d+",
    ),
    "path": (
        rf"{_START}(?:{_ROOT}(?:{_NAME}[/\\])*{_NAME}|(?:{_NAME}[/\\]){{2,}}{_NAME}"
        rf"|{_NAME}[/\\]{_NAME}{_EXTENSION}\b)/?(?<!\.)",
        r"\S+",
    ),
    "uuid": (r"\b[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}\b", "[0-9a-fA-F-]{36}"),
    "address": (r"\b0x[0-9a-fA-F]+\b", "0x[0-9a-fA-F]+"),
    "hash": (r"\b(?=[a-f]*\d)(?=\d*[a-f])[0-9a-f]{7,}\b", "[0-9a-f]+"),
    "duration": (rf"(?<![\w.])(?:\d+[hm] ?)*\d+(?:\.\d+)? ?{_UNIT}\b", r"\d[\d.hm ]*[a-zµ]+"),
    "decimal": (r"(?:(?<![\w.])|(?<=\bv))\d+(?:\.\d+)+", r"[\d.]+"),
    "time": (r"(?<=\d\d-\d\d)T\d\d", r"T\d+"),
    "number": (r"\b\d+", r"\d+"),  # not within a word: E501 and sha256 are names
    "gap": (r"\s{2,}|\t", r"\s+"),
}
_TOKEN = re.compile("|".join(f"(?P<{kind}>{source})" for kind, (source, _) in _VARYING.items()))
_URL = re.compile(r"(\b[a-z]+://[^\s/]+/)[^\s'\"`)>]*[\w/]")
_URL_PATH = "\0"  # redaction has removed any that the log held
_HOST = re.compile(r"\.(?:com|org|net|io|dev|local|internal):\d+$")


def generalise(line: str) -> str:
    """`line` is redacted. The first `path:line` in it is captured as `file` and `line`."""
    line = _URL.sub(rf"\1{_URL_PATH}", line)
    source, done = "", 0
    for token in _TOKEN.finditer(line):
        source += _escaped(line[done : token.start()]) + _stand_in(token, has_place="(?P<file>" in source)
        done = token.end()
    return (source + _escaped(line[done:])).replace(_URL_PATH, r"\S*")


def fixed_words(line: str) -> list[str]:
    """The words that the regex spells out."""
    return re.findall(r"[^\W\d_]{2,}", _TOKEN.sub(" ", _URL.sub(r"\1", line)))


def _stand_in(token: re.Match[str], has_place: bool) -> str:
    if token.lastgroup == "place" and _HOST.search(token[0]):
        return _escaped(token[0].rpartition(":")[0]) + r":\d+"
    if token.lastgroup == "place" and not has_place:
        return r"(?P<file>\S+?):(?P<line>\d+)" + (r":\d+" if re.search(r":\d+:\d+$", token[0]) else "")
    return _VARYING[str(token.lastgroup)][1]


def _escaped(text: str) -> str:
    """`re.escape` also escapes spaces and dashes, which makes a draft hard to read."""
    return re.sub(r"[\\.^$*+?()\[\]{}|]", r"\\\g<0>", text)
