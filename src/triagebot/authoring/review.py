"""Test pattern files: each pattern by itself, and against the others in force."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from difflib import get_close_matches
from fnmatch import fnmatchcase

from ..diagnosis import Scanner
from ..patterns.checks import read_checked
from ..patterns.library import Library, PatternFile, bundled_patterns
from ..patterns.literals import required_literals
from ..patterns.pattern import Pattern, listed
from ..yamlfile import Document
from .examples import Problem, check_example, check_examples
from .lint import lint, runaways

_PLAIN_TEXT = re.compile(r"[^\\\[(){|^$*+?]+")


@dataclass(frozen=True)
class WrittenFile:
    """A pattern file as it was written, with its examples and line numbers."""

    document: Document
    file: PatternFile

    @classmethod
    def read(cls, name: str, content: bytes) -> "WrittenFile":
        """Parse and check the file, or raise FileMistake."""
        document = read_checked(name, content)
        patterns = tuple(
            Pattern(spec, [required_literals(source) for source in listed(spec.get("match"))], name, bundled=False)
            for spec in document.data.get("patterns") or ()
        )
        return cls(document, PatternFile(patterns, listed(document.data.get("disable"))))


@dataclass(frozen=True)
class Remark:
    file: str
    line: int
    subject: str  # a pattern's id, or `disable`
    problem: Problem


def review(tested: Sequence[WrittenFile], others: Sequence[PatternFile], today: date) -> Iterator[Remark]:
    """Yield the mistakes in the `tested` files. `others` are in force too, but their own are not reported."""
    slow = {pattern: list(runaways(pattern)) for source in tested for pattern in source.file.patterns}
    # A runaway regex would hold up the examples of every other pattern.
    sound = [
        PatternFile(tuple(pattern for pattern in source.file.patterns if not slow[pattern]), source.file.disabled)
        for source in tested
    ]
    scanner, bundled = Scanner(Library([*others, *sound])), {pattern.id: pattern for pattern in bundled_patterns()}
    seen = {pattern.id: pattern.origin for file in others for pattern in file.patterns}
    for source in tested:
        document = source.document
        for index, pattern in enumerate(source.file.patterns):
            problems = list(_identity(pattern, seen, bundled))
            problems += slow[pattern] or [*_examples(pattern, scanner), *lint(pattern, today)]
            for problem in problems:
                yield Remark(document.name, document.line(["patterns", index, *problem.where]), pattern.id, problem)
            seen.setdefault(pattern.id, f"{document.name}:{document.line(['patterns', index])}")
        for problem in _disabling(source.file.disabled, bundled):
            yield Remark(document.name, document.line(problem.where), "disable", problem)


def _identity(pattern: Pattern, seen: dict[str, str], bundled: dict[str, Pattern]) -> Iterator[Problem]:
    if pattern.id in seen:
        yield Problem("duplicate", ("id",), f"this id is also used in {seen[pattern.id]}.", "Rename one of them.")
    if pattern.id in bundled and (pattern.known_issue or pattern.is_limited):
        message = (
            "this id replaces a bundled pattern, whose failures then go unrecognised wherever this does not apply."
        )
        yield Problem("replaces", ("id",), message, "Give it an id of its own.", fails=bool(pattern.known_issue))


def _examples(pattern: Pattern, scanner: Scanner) -> Iterator[Problem]:
    yield from check_examples(pattern.spec, scanner)
    if not pattern.spec.get("examples") and pattern.rank != "noise":
        for at, source in enumerate(pattern.regexes):
            if _PLAIN_TEXT.fullmatch(source):  # so it is its own example
                problems = check_example(pattern.spec, source, {}, scanner, ("match", at))
                yield from (problem for problem in problems if problem.kind == "hidden")


def _disabling(globs: Sequence[str], bundled: dict[str, Pattern]) -> Iterator[Problem]:
    for at, glob in enumerate(globs):
        gone = [pattern for name, pattern in bundled.items() if fnmatchcase(name, glob)]
        if not gone:
            close = get_close_matches(glob, bundled, n=1)
            fix = f"Did you mean `{close[0]}`?" if close else "`triagebot patterns list` shows the ids."
            yield Problem("unknown", ("disable", at), f"no bundled pattern is called `{glob}`.", fix)
        elif any(lost.rank in ("cause", "symptom") and not lost.transient for lost in gone):
            message = f"without `{glob}`, a real break can go unseen beside an excused failure."
            fix = "`triagebot patterns backtest` shows what is lost."
            yield Problem("hides", ("disable", at), message, fix, fails=False)
