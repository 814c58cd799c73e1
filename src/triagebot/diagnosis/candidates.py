"""Whatever may be a failure, from the log or from a file that the job left behind.

Passes change candidates in place. None is ever thrown away: one that is not shown says why, for `--explain`, and
still has to be accounted for before the job is excused.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import groupby

from ..attachments.reasons import of_exit_code
from ..knowledge import find, reads_as
from ..logs.stream import Passage
from ..model.attachments import TestCase
from ..model.findings import CRASH, SANITIZER, TEST, KnownIssue
from ..patterns import fill
from ..patterns.matcher import Match
from ..patterns.pattern import Pattern
from ..redact import masked_in
from .signature import normalise, signature, without_workspace
from .stacks import Stack, identity_of, is_own, name_of, read_stacks, running_test, worth_showing
from .steps import FailedStep

NEAR = 30  # lines within which a symptom is taken to follow from the cause above it
FAILURE_RANKS = ("cause", "symptom")

# Captures that say where a failure is, or what to show with it, and not which failure it is.
_INCIDENTAL = frozenset({"file", "line", "column", "frame", "failures", "passed", "skipped", "total"})


@dataclass(eq=False, kw_only=True)
class Candidate:
    text: str
    step: FailedStep | None = None
    line: int = 0  # zero if it did not come from the log
    passage: Passage | None = None  # the log's lines around it
    span: range = range(0)  # the lines that belong to it
    match: Match | None = None
    if_not_transient: Match | None = None  # the match to use instead, if the step survived this transient error

    rank: str = "hint"  # as in a pattern; a "hint" is a guess
    category: str = "other"
    captures: dict[str, str] = field(default_factory=dict)
    title: str = ""  # replaces the pattern's title
    advice: str = ""  # replaces the pattern's advice
    kind: str = ""  # replaces the pattern's id in the signature
    said: tuple[str, ...] = ()  # more text that distinguishes it from other failures
    site: tuple[str, ...] = ()  # the frames that distinguish it from other crashes
    stack: Stack = field(default_factory=list)
    report: TestCase | None = None
    known_issue: KnownIssue | None = None
    why_not_quarantined: str = ""

    shown: bool = False
    generic: bool = False  # unrelated failures would print the same text
    ended_step: bool = False  # it is a transient error, and the step failed because of it
    outlived: bool = False  # the step said that it had got past this error
    harmless: bool = False  # it was retried to a pass, or a passing run prints it too
    merged: list["Candidate"] = field(default_factory=list)  # other mentions of the same failure
    outcome: str = ""  # what became of it, for `--explain`
    opening: "Candidate | None" = None  # a wrapper's own line, once `line` has been moved to its reason
    raised: "Candidate | None" = None  # the line of its own output that gives its message
    wraps: "Candidate | None" = None  # the failure that this one only passes on
    traits: dict[str, float] = field(default_factory=dict)  # what the scorer weighs, and how much it has of each
    reasons: dict[str, float] = field(default_factory=dict)  # the points that make up its score

    @classmethod
    def of(cls, match: Match, passage: Passage | None = None, step: FailedStep | None = None) -> "Candidate":
        candidate = cls(text=match.text, step=step, line=match.line, passage=passage)
        candidate.read_as(match)
        return candidate

    def read_as(self, match: Match) -> None:
        pattern = match.pattern
        self.match, self.span, self.captures = match, range(match.first, match.last + 1), dict(match.captures)
        self.rank, self.category, self.generic = pattern.rank, pattern.category, pattern.generic
        self.shown, self.outcome = self.rank in FAILURE_RANKS, f"is only a {self.rank}"
        if self.category in (CRASH, SANITIZER):
            self.captures |= _signal(self.captures)
        if "frame" in self.captures and (stacks := read_stacks(self.captures["frame"])):
            self._place_by(stacks)

    def hide(self, why: str) -> None:
        self.shown, self.outcome = False, why

    def dismiss(self, why: str) -> None:
        """Hide the candidate, and mark it as harmless, so that it does not stand in the way of an excuse."""
        self.hide(why)
        self.harmless = True

    def merge_into(self, other: "Candidate", why: str) -> None:
        self.hide(f"{why} line {other.line}")
        other.merged += [self, *self.merged]

    def among(self, lines: set[int]) -> set[int]:
        """Return the given lines that belong to it. Another stream's lines may lie within its span."""
        own = lines.intersection(self.span)
        return own - self.match.foreign_lines if self.match else own

    @property
    def pattern(self) -> Pattern | None:
        return self.match.pattern if self.match else None

    @property
    def step_name(self) -> str | None:
        return self.step.name if self.step else None

    @property
    def is_guess(self) -> bool:
        return self.rank == "hint"

    @property
    def is_transient(self) -> bool:
        return bool(self.match and self.match.pattern.transient)

    @property
    def is_test(self) -> bool:
        return self.category == TEST and "test" in self.captures

    @property
    def mentions(self) -> list["Candidate"]:
        return [self, *self.merged]

    @property
    def test(self) -> str | None:
        """The test's fullest name, as any of its mentions gives it."""
        if "test" not in self.captures:
            return None
        names = [self.captures["test"]]
        mentions = self.mentions if self.is_test or self.rank == "retried" else []
        for mention in mentions:
            templates = mention.pattern.texts("identity") if mention.pattern else ()
            if templates or (mention.is_test and mention.rank == "cause"):
                # A capture of several lines, such as nested titles, is a path.
                captures = self.captures | mention.captures
                parts = {name: text if name == "test" else text.replace("\n", " › ") for name, text in captures.items()}
                names.append(fill.first(templates, parts) or mention.captures.get("test", ""))
        return max((without_workspace(name.partition("\n")[0]) for name in names), key=len)

    @property
    def score(self) -> float:
        return sum(self.reasons.values())

    def identity(self) -> tuple[str, list[str]]:
        """Return its kind, and the texts that tell it from other failures of that kind."""
        pattern, captures = self.pattern, self.captures
        if self.kind:
            return self.kind, list(self.said)
        if self.is_guess or not (pattern or self.is_test):
            opening = [self.opening.text] if self.opening else []
            return "guess", [*opening, self.text, *self.said]
        if pattern and "signature" in pattern.spec:
            parts = [fill.plain(pattern.spec["signature"], captures)]
        elif self.is_test:
            parts = [captures.get(name, "") for name in ("message", "detail")]
        else:
            elsewhere = set(self.match.from_context if self.match else ())
            text = (self.opening or self).text
            for name in ("file", "line", "column"):
                if name in captures and name not in elsewhere:
                    text = text.replace(captures[name], "", 1)
            parts = [text, *(captures[name] for name in sorted(elsewhere - _INCIDENTAL))]
        parts += [self.text] if self.opening else []
        lines = [line for part in (*parts, *self.said) for line in part.split("\n")]
        if pattern and not self.is_test:
            return pattern.id, lines
        return TEST, _in_a_fixed_order(lines)

    def signature(self) -> str:
        kind, lines = self.identity()
        where = [self.test or "", self.captures.get("statement", "")] if kind == TEST else []
        return signature(kind, [*where, *lines, *self.site])

    def _place_by(self, stacks: list[Stack]) -> None:
        self.stack = worth_showing(stacks[0])
        found = {"site": name_of(self.stack[0])} if self.stack else {}
        if self.category in (CRASH, SANITIZER):
            # Either of two racing threads may be the one that is caught, so their order must not count.
            telling = stacks[:2] if self.category == SANITIZER else stacks[:1]
            self.site = tuple(part for parts in sorted(map(identity_of, telling)) for part in parts)
            self.generic = self.generic and not self.site
            if self.stack and (top := self.stack[0]).file and is_own(top) and "file" not in self.captures:
                found |= {"file": top.file, "line": str(top.line)}
            if test := running_test(self.stack):
                found["test"] = test
        self.captures = found | self.captures


def _in_a_fixed_order(lines: list[str]) -> list[str]:
    """Sort each run of lines that a runner prints in another order every time."""
    runs = groupby(lines, key=lambda line: reads_as("unordered-line", line))
    return [line for is_unordered, run in runs for line in (sorted(run) if is_unordered else run)]


def place_of(candidate: Candidate) -> tuple[str, ...]:
    """Return the key under which candidates count as one failure: its signature, its file and any masked secrets."""
    _, lines = candidate.identity()
    masked = (text for line in lines for text in masked_in(line))
    return candidate.signature(), normalise(candidate.captures.get("file", "").partition("\n")[0]), *masked


def spanned(lines: set[int], candidates: Iterable[Candidate]) -> set[int]:
    """Return the given lines that belong to any of the candidates, whose spans may be too long to list."""
    return {line for candidate in candidates for line in candidate.among(lines)}


def number(digits: str | None) -> int | None:
    return int(digits) if digits and re.fullmatch(r"-?[0-9]{1,10}", digits) else None


def _signal(captures: dict[str, str]) -> dict[str, str]:
    """Give a signal one name, however the shell or the exit code spells it."""
    name, code = captures.get("signal"), captures.get("code", "")
    if name is None and re.fullmatch(r"-?[0-9]{1,10}|0x[0-9a-fA-F]{8}", code):
        name = of_exit_code(int(code, 16 if "x" in code else 10))
    if not name:
        return {}
    spelling = find("signal", name)
    return {"signal": spelling.lastgroup if spelling and spelling.lastgroup else name}
