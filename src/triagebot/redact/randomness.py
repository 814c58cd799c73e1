"""Text that looks random, and so may be a secret though nothing names it."""

import math
import re
import string
from collections.abc import Iterator
from functools import cache, lru_cache
from operator import add

from .. import knowledge
from .tables import Rule, regex, rules
from .values import Span

SHORTEST = 16  # characters; a pod's suffix, a short commit and a temporary name have fewer
SHORTEST_HEX = 32  # addresses, build ids and database ids have fewer
SHORTEST_PIECE = 8  # of a value that a test runner has cut, or that symbols break up
ENOUGH_BITS = 4  # of evidence, which makes chance 16 times as likely as a name
CONTEXT = 200  # characters on each side that may say what the text is

_WORD_CHARACTERS = string.ascii_letters + string.digits + "_-$"
_STRETCH = re.compile(r"[A-Za-z0-9]{11,}")
_SYMBOL = re.compile(r"[!#$%^&*@](?<=[^\s*].)[A-Za-z0-9]")
_WORDS = r"[A-Z]?[a-z]{1,14}+(?:[A-Z][a-z]{2,14}+)*+"
_HEX = r"(?:0x)?[0-9a-fA-F]+"
_SYNTAX = (
    r"[0-9a-f]{7}|\d\.\d"  # an address or a version
    r"|[a-z]{2}\.[a-z]{2}|/.*/|\\|@tcp\("  # a host or a path
    r"|%[0-9A-F]{2}.*%[0-9A-F]{2}|\?[a-z]{2,}=|&[a-z]{3,}="  # a query
    r"|\[[\d;]+m|\$\{?[A-Z_]{4}|%s.*%d|\]\["  # a colour code, a variable, a format or a regex
)
# A folder, a word or a number in hex, between separators. Base64 seldom has one by chance.
_PART_OF_A_NAME = r"(?<![^/_-])(?:^[a-z]{3}|[A-Za-z][a-z]{3,}(?:[A-Z][a-z]{2,})*|[0-9a-f]{8,}|[0-9A-F]{8,})(?![^/_-])"


def by_randomness(text: str) -> list[Span]:
    spans = random_spans(text)
    if not spans:
        return spans
    return [span for span in spans if not is_public(text, span, rules("public-random-text"))]


def random_spans(text: str) -> list[Span]:
    spans: list[Span] = []
    stretches = _STRETCH.findall(text)
    if stretches and any(map(_may_be_random, stretches)):  # a quick test, which few lines pass
        spans += _in_runs(text)
    if _SYMBOL.search(text):
        spans += _with_symbols(text)
    if "..." in text:
        spans += _cut_short(text)
    return spans


def is_public(text: str, span: Span, by_rules: list[Rule]) -> bool:
    """Return True if one of these rules shows that this part of a line is no secret."""
    start, end = span
    before, value, after = text[max(start - CONTEXT, 0) : start], text[start:end], text[end : end + CONTEXT]
    word = before[len(before.rstrip(_WORD_CHARACTERS)) :] + value
    subjects = {"value": value, "word": word, "after": after, "line": f"{before} {after}", "before": before}
    return any(all(regex(rule[key]).search(subjects[key]) for key in subjects if key in rule) for rule in by_rules)


def _in_runs(text: str) -> Iterator[Span]:
    """Find random runs, whole ones first: base64 may hold `/`, `-` and `_`, which also join paths and names."""
    for run in regex(r"(?a)[\w+/-]{16,}+(?:==?(?![\w\"']{2}))?").finditer(text):
        ends_a_host = text[run.start() - 1 : run.start()] == "." and regex(r"[a-z]+/").match(run[0])
        if _is_random(run[0]) and not ends_a_host:
            yield run.span()
            continue
        for segment in regex(r"[^/]{16,}").finditer(text, *run.span()):
            if _is_random(segment[0]):
                yield segment.span()
            else:
                pieces = regex(r"[A-Za-z0-9]{16,}").finditer(text, *segment.span())
                yield from (piece.span() for piece in pieces if _is_random(piece[0]))


def _with_symbols(text: str) -> Iterator[Span]:
    """Find what a password generator makes: one word of letters, digits and symbols."""
    for word in regex(r"""(?<![^\s"'=])(?:\w{1,40}=)?+([!#-&(-~]{12,100}+)(?![^\s"'])""").finditer(text):
        if _SYMBOL.search(word[1]) and _is_generated_password(word[1]):
            yield word.span(1)


def _cut_short(text: str) -> Iterator[Span]:
    """Find a quoted value whose middle or end a test runner left out, as in `'Zq7xW2mK...Y6uH1'`."""
    for cut in regex(r"(?a)(?<=[\"'])[\w+/=-]*+\.\.\.[\w+/=-]*+|(?<=\.\.\.)[\w+/=-]++(?=[\"'])").finditer(text):
        kept = cut[0].replace("...", "")
        if _is_random(kept, SHORTEST_PIECE, SHORTEST_PIECE):
            rest = regex(r"(?: [a-z]{1,20}){1,9}(?=[\"'])").match(text, cut.end())  # of another value, as in a dict
            yield cut.start(), (rest or cut).end()


@lru_cache(maxsize=4096)
def _is_random(value: str, shortest: int = SHORTEST, shortest_hex: int = SHORTEST_HEX) -> bool:
    pieces = regex(r"[A-Za-z0-9]+").findall(value)
    joined = "".join(pieces)
    if len(value.rstrip("=")) < shortest or joined.isdigit() or _is_filler(joined):
        return False
    if regex(_HEX).fullmatch(joined):
        return value.isalnum() and len(joined) >= shortest_hex  # with hyphens, it is a UUID
    if len(pieces) > 1:
        has_one_case = joined.islower() or joined.isupper()
        is_path_or_name = "+" not in value and regex(_PART_OF_A_NAME).search(value)
        if has_one_case or is_path_or_name or len(joined) / len(pieces) < 4:
            return False
    return _evidence(joined) >= ENOUGH_BITS


@lru_cache(maxsize=8192)
def _may_be_random(stretch: str) -> bool:
    if regex(_WORDS).fullmatch(stretch):
        return False
    if regex(_HEX).fullmatch(stretch):
        return len(stretch) >= SHORTEST_HEX
    return _evidence(stretch) >= 0


@lru_cache(maxsize=1024)
def _is_generated_password(word: str) -> bool:
    plain = "".join(filter(str.isalnum, word))
    is_varied = sum(1 for kind in ("[a-z]", "[A-Z]", r"\d") if regex(kind).search(plain)) > 1
    if not is_varied or len(plain) < len(word) * 0.6 or _is_filler(plain) or regex(_SYNTAX).search(word):
        return False
    return _evidence(plain) >= ENOUGH_BITS


def _is_filler(value: str) -> bool:
    """Return True for text such as `xxxxxxxx` or `abcdefgh`, which is neither words nor random."""
    return len(set(value)) < min(len(value) / 2, 9) or value[:8].lower() in string.digits + string.ascii_lowercase


def _evidence(value: str) -> float:
    """Return by how many bits these letters and digits are likelier to be drawn at random than to be a name."""
    if value.isupper():
        value = value.lower()
    alphabet = (26 if value.islower() else 52) + (0 if value.isalpha() else 10)
    return sum(map(_bits_in_a_name, map(add, value, value[1:]))) - (len(value) - 1) * math.log2(alphabet)


@cache
def _bits_in_a_name(pair: str) -> int:
    """Return how surprising the second character is after the first, in a name that a person made up."""
    first, second = pair[0], pair[1]
    if second.isdigit():
        return 4 if first.isdigit() else 9
    if first.isdigit() or (first.islower() and second.isupper()):
        return 8 if first.islower() else 7
    bits = int(knowledge.entries()["letter-pairs"]["bits"][first.lower()][string.ascii_lowercase.index(second.lower())])
    return bits + 2 if second.isupper() else bits
