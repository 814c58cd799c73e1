"""Lines as patterns see them, and where patterns match, whichever of them wins the line."""

from collections.abc import Iterable, Sequence

from ..diagnosis import Scan, Scanner
from ..logs.stream import LogStream, NotALog
from ..model.lines import Line
from ..patterns.library import Library, PatternFile
from ..patterns.matcher import Match, Matcher, literal_check
from ..patterns.pattern import Pattern


def cleaned(chunks: Iterable[bytes], first: int, last: int) -> dict[int, str]:
    """Return the lines in that range, by number, or raise NotALog."""
    return {number: line.text for number, line in _lines(chunks, first, last).items()}


def _lines(chunks: Iterable[bytes], first: int, last: int) -> dict[int, Line]:
    log, lines = LogStream(chunks), {}
    for block in log:
        for number in range(max(first, block.first), min(last + 1, block.first + block.count)):
            lines[number] = log.line(number) or Line("")
        if block.first + block.count > last:
            break
    return lines


def sample_lines(sample: str) -> dict[int, Line]:
    try:
        return _lines([sample.encode()], 1, len(sample))
    except NotALog:
        return {}


def matches_in(pattern: Pattern, lines: dict[int, Line]) -> list[Match]:
    matcher, candidates = Matcher(lines.get), [(pattern, index) for index in range(len(pattern.regexes))]
    return [match for number, line in lines.items() for match in matcher.matches(number, line.text, candidates)]


def without(pattern: Pattern, *keys: str) -> Pattern:
    spec = {key: value for key, value in pattern.spec.items() if key not in keys}
    return Pattern(spec, pattern.literals, pattern.origin, pattern.bundled)


def finder(patterns: Iterable[Pattern]) -> Scanner:
    """Return a scanner that keeps every match. An ordinary one drops noise, and what noise covers."""
    return Scanner(Library([PatternFile(tuple(without(pattern, "rank") for pattern in patterns), disabled=("*",))]))


def may_match_in(chunks: Iterable[bytes], patterns: Sequence[Pattern]) -> bool:
    """Return False only for a log, read whole, that lacks some of the plain text of each of the patterns' regexes."""
    log, checks = LogStream(chunks), [literal_check(source) for pattern in patterns for source in pattern.regexes]
    try:
        texts = (block.data.decode(errors="replace") for block in log)
        return any(check(text) for text in texts for check in checks) or bool(log.unread)
    except NotALog:
        return True


def all_matches(scan: Scan) -> list[Match]:
    return [match for hit in scan.hits for match in hit.matches]
