"""Draft a pattern file from one line of a log.

The regex is loose, so that it knows the next failure of the kind. The signature stays the whole line, with any lines
that go on from it, so that two failures of the kind are not taken for one.
"""

import re
from collections.abc import Collection, Sequence
from itertools import count
from typing import Any

import yaml

from ..patterns.fill import escaped
from ..redact import MASK, redact, redact_lines

SCHEMA_FILE = "patterns.schema.json"
LONGEST_SPELLED = 160  # characters of the line that the regex spells out
MOST_DETAIL = 20  # lines that go on from it
LONGEST_DETAIL = 300

# Words that say nothing of which failure this is.
_EMPTY_WORD = re.compile(
    r"(?i)an?|the|is|are|was|were|be|been|has|have|had|of|in|on|at|to|for|with|by|from|and|or|it|this|that|there|some"
    r"|err(?:ors?)?|fail(?:s|ed|ures?|ing)?|fatal|exception|warn(?:ing)?|info|problems?|issues?|abort\w*|occurred"
    r"|build|tests?|checks?|command|job|step|task|process|script|something|went|wrong|unknown|unexpected|see|above"
)
_SUMMARY = re.compile(
    r"(?i)\b(?:exit(?:ed)?|return(?:ed)?)(?: \w+){0,3}:? -?\d+|\b\d+ (?:\w+ )?(?:errors?|fail\w+|problems?|issues?)\b"
    r"|\b(?:failed|failures?|errors?)\W*$|\b(?:see|check) (?:the |full )*(?:logs?|trace|output|above|below|details)\b"
)
_TO_FILL_IN = """\
    # title: What broke, in a few words
    # advice: What to do about it
"""

Spec = dict[str, Any]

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


def draft(lines: dict[int, str], number: int) -> Spec:
    """Return a pattern for that line, less its id. `lines` are cleaned, and include its neighbours."""
    redacted, *below = redact_lines(list(lines.values()))[list(lines).index(number) :]
    line = redacted if MASK in redacted else _without_control_words(lines[number])
    spelled = _opening(line.strip())
    source = generalise(spelled) + ("$" if spelled == line.strip() else "")
    spec: Spec = {"match": rf"^\s*{source}"}
    context, detail = _continuation(line, below)
    if "(?P<file>" in source:  # by default a signature leaves the file out, and it may be all that differs
        whole = source.removesuffix("$") + ")$" if spelled == line.strip() else source + ".*)"
        spec = {"match": rf"^\s*(?P<failure>{whole}", "signature": "{failure} {detail}" if detail else "{failure}"}
    if detail:
        spec["context"] = [context]
    elif _SUMMARY.search(line) or len(_telling_words(line)) < 2:
        spec["generic"] = True
    shown = [line[: len(line) - len(line.lstrip())] + spelled, *(more[:LONGEST_DETAIL] for more in detail)]
    return spec | {"examples": ["\n".join(shown)]}


def says_enough(spec: Spec) -> bool:
    return len("".join(fixed_words(spec["examples"][0].partition("\n")[0]))) >= 3


def propose_id(spec: Spec, taken: Collection[str]) -> str:
    line = spec["examples"][0].partition("\n")[0]
    words = [word.lower() for word in _telling_words(line) or fixed_words(line)]
    stem = "local." + "-".join(words[:4])[:48].rstrip("-")
    return next(name for n in count(1) if (name := stem if n == 1 else f"{stem}-{n}") not in taken)


def as_yaml(spec: Spec) -> str:
    text = yaml.dump({"patterns": [spec]}, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=10_000)
    body = text.replace("\n    examples:\n", f"\n{_TO_FILL_IN}    examples:\n", 1)
    return f"# yaml-language-server: $schema={SCHEMA_FILE}\n{body}"


def _telling_words(line: str) -> list[str]:
    return [word for word in fixed_words(line) if not _EMPTY_WORD.fullmatch(word)]


def _without_control_words(line: str) -> str:
    """Mask each word that has a control character, since the log has it and the regex must allow for it."""
    masked = re.sub(r"[^ \t]+", lambda word: word[0] if redact(word[0]) == word[0] else MASK, line)
    return re.sub(rf"{re.escape(MASK)}(?:\s+{re.escape(MASK)})+", MASK, masked)


def _opening(line: str) -> str:
    """Return the start of a long line, cut between words, so that half a number or a path is not spelled out."""
    if len(line) <= LONGEST_SPELLED:
        return line
    return line[:LONGEST_SPELLED].rpartition(" ")[0].rstrip() or line[:LONGEST_SPELLED]


def _continuation(line: str, below: Sequence[str]) -> tuple[Spec, list[str]]:
    """Return a `context` for the lines that go on from this one, and those lines: indented, or after a colon."""
    depth = len(line) - len(line.lstrip())
    ends = [rf"^\s{{0,{depth}}}\S" if depth else r"^\S"]
    if line.endswith(":"):
        ends.append("^$" if below and below[0].strip() else "^Process completed with exit code")
    for until in ends:
        end = next((at for at, text in enumerate(below) if re.search(until, text)), len(below))
        if text := "\n".join(below[: min(end, MOST_DETAIL)]).rstrip():
            return {"after": r"(?P<detail>\S.*)", "all": True, "within": MOST_DETAIL, "until": until}, text.split("\n")
    return {}, []


class _Dumper(yaml.SafeDumper):
    """A dumper that writes as a person would: lists indented, regexes in single quotes, and long text as a block."""

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, False)

    def represent_str(self, data: str) -> yaml.ScalarNode:
        style: str | None = "'"
        if "\n" in data:
            style = "|"
        elif re.fullmatch(r"[\w.+-]+", data):
            style = None
        return self.represent_scalar("tag:yaml.org,2002:str", data, style)


_Dumper.add_representer(str, _Dumper.represent_str)


# From one line of a log to a regex for lines like it


def generalise(line: str) -> str:
    """Turn a redacted line into a regex. The first `path:line` in it is captured as `file` and `line`."""
    line = _URL.sub(rf"\1{_URL_PATH}", line)
    source, done = "", 0
    for token in _TOKEN.finditer(line):
        source += escaped(line[done : token.start()]) + _stand_in(token, has_place="(?P<file>" in source)
        done = token.end()
    return (source + escaped(line[done:])).replace(_URL_PATH, r"\S*")


def fixed_words(line: str) -> list[str]:
    """Return the words that the regex spells out."""
    return re.findall(r"[^\W\d_]{2,}", _TOKEN.sub(" ", _URL.sub(r"\1", line)))


def _stand_in(token: re.Match[str], has_place: bool) -> str:
    if token.lastgroup == "place" and _HOST.search(token[0]):
        return escaped(token[0].rpartition(":")[0]) + r":\d+"
    if token.lastgroup == "place" and not has_place:
        return r"(?P<file>\S+?):(?P<line>\d+)" + (r":\d+" if re.search(r":\d+:\d+$", token[0]) else "")
    return _VARYING[str(token.lastgroup)][1]
