"""How alike two failures, or two lines, are."""

import re
from collections.abc import Iterable
from enum import IntEnum
from functools import lru_cache

from ..knowledge import regexes
from ..model.findings import ORDER, REDACTED, WORDS, Finding, Wording

FAR_BEYOND = 10  # times the other run's quantity, from which ours has not just varied

_QUANTITY = re.compile(r"-?(\d+(?:\.\d+)?) ?(?:([nuµmkKMG])?i?[sB])?")
_SCALES = {"n": 1e-9, "u": 1e-6, "µ": 1e-6, "m": 1e-3, "k": 1e3, "K": 1e3, "M": 1e6, "G": 1e9}
_TIME = re.compile(r"\d+(?:[.hm]\d+)* ?[nuµm]?s|(?:duration|elapsed).*|.*\b\d\d:\d\d:\d\d.*|1\d{9}[\d.]*")
_STAMP_IN_A_NAME = re.compile(r"\d{6,}|\d{8}T\d{4,6}Z?")
# These may read as words. Docker names a container with two.
_MADE_UP_NAME = re.compile(r"(?i)(?<![a-z])te?mp[_-]([a-z]{6,})|\bcontainer(?: name)?\W{1,4}([a-z]+)_([a-z]+)\b")
_CLOCK = re.compile(r"(?:(\d+)[h:])?(\d+)[m:](\d+(?:\.\d+)?)s?")
_TOKEN = re.compile(r"[^\W_]+")
# Words seldom have these: digits among letters, capitals within, four consonants in a row, or a rare pair of letters.
_UNLIKE_A_WORD = re.compile(
    r"\d[A-Za-z]|[a-z][A-Z]{2}|(?i:[^\W\daeiouy]{4}|[jvz][^\W\daeiouy]|q[^u]|x[^aeiouyctp]|[bcdfghkmptw][jqvxz])"
)


class Likeness(IntEnum):
    DIFFERENT = 0
    SIMILAR = 1  # only values in the message differ
    SAME = 2


def compare(ours: Finding, theirs: Finding, lines_stand: bool = False) -> Likeness:
    """`lines_stand` says that the file is the same in both runs, so that another line is another statement."""
    if not (ours.wording and theirs.wording) or _place(ours.file) != _place(theirs.file):
        return Likeness.DIFFERENT
    if ours.streams and theirs.streams and not set(ours.streams) <= set(theirs.streams):
        return Likeness.DIFFERENT  # the same words, but from another package or container
    likeness = likeness_of(ours.wording, theirs.wording)
    if ours.reported and theirs.reported:
        in_reports = likeness_of(ours.reported, theirs.reported)
        # Reports that differ are decisive only where the log says nothing.
        likeness = min(likeness, in_reports if ours.vague else max(in_reports, Likeness.SIMILAR))
    if lines_stand and ours.test and ours.file_lines and theirs.file_lines:
        return likeness if set(ours.file_lines) <= set(theirs.file_lines) else Likeness.DIFFERENT
    return likeness if ours.occurrences <= theirs.occurrences else Likeness.DIFFERENT


@lru_cache(maxsize=4096)
def _place(file: str | None) -> str | None:
    """A file outside the repository is the same file wherever its package, or a version of its tool, is installed."""
    if file is None or not file.startswith("/"):
        return file
    return re.sub(r"\d+(?:\.\d+)+", "", regexes("installed")[0].sub("", file))


def likeness_of(ours: Wording, theirs: Wording) -> Likeness:
    if ours.shape == theirs.shape:
        return Likeness.SAME if ours.values == theirs.values else Likeness.SIMILAR
    if ours.subject == theirs.subject and _differ_in_random_text(ours.text, theirs.text):
        return Likeness.SIMILAR
    return Likeness.DIFFERENT


def _differ_in_random_text(ours: str, theirs: str) -> bool:
    """Return True if only generated names, numbers, or the order within a set tell the two texts apart."""
    if abs(len(ours) - len(theirs)) > 20:
        return False
    our_words, their_words = _words(ours), _words(theirs)
    if len(our_words) != len(their_words) or our_words == their_words:
        return False
    our_names, their_names = _names(ours), _names(theirs)
    if sorted(our_words) == sorted(their_words) or (
        our_names != their_names and sorted(our_names) == sorted(their_names)
    ):
        return True
    differing = [pair for pair in zip(our_words, their_words, strict=True) if pair[0] != pair[1]]
    words = [(one, other) for one, other in differing if not (one[0].isdigit() and other[0].isdigit())]
    made_up = {word for name in _MADE_UP_NAME.findall(ours) for word in name}
    return bool(words) and all(one in made_up or _may_be_generated(one, other) for one, other in words)


@lru_cache(maxsize=8192)  # each line may be compared with thousands of others
def _words(text: str) -> list[str]:
    return _TOKEN.findall(text)


@lru_cache(maxsize=8192)
def _names(text: str) -> list[str]:
    return [word for word in _words(text) if word.isalpha()]


def _may_be_generated(one: str, other: str) -> bool:
    """Two generated names are equally long, share little, and seldom both read as words."""
    if len(one) != len(other) or len(one) < 4:
        return False
    shared = sum(ours == theirs for ours, theirs in zip(one, other, strict=True))
    return len(one) - shared >= 3 and any(map(_UNLIKE_A_WORD.search, (one, other)))


def differing_values(ours: Finding, theirs: Finding) -> list[tuple[str, str]]:
    """Return the pairs of values in which two similar failures differ, in the log or in their test reports."""
    return [*differences(ours.wording, theirs.wording), *differences(ours.reported, theirs.reported)]


def differences(ours: Wording | None, theirs: Wording | None) -> list[tuple[str, str]]:
    if ours is None or theirs is None:
        return []
    if ours.shape == theirs.shape:
        pairs = zip(ours.values, theirs.values, strict=False)
    else:
        pairs = zip(_TOKEN.findall(ours.text), _TOKEN.findall(theirs.text), strict=False)
    return [(here, there) for here, there in pairs if here != there]


def is_far_beyond(pairs: Iterable[tuple[str, str]]) -> bool:
    """Return True if one of our quantities is over ten times theirs. Where theirs is 0, ours may be 1."""
    quantities = ((_quantity(here), _quantity(there)) for here, there in pairs)
    return any(here > (FAR_BEYOND * there or 1) for here, there in quantities if here and there is not None)


def differ_in_words(pairs: Iterable[tuple[str, str]]) -> bool:
    """Return True if the messages have other words below their first lines, and not only other values."""
    return any(value.startswith(WORDS) for pair in pairs for value in pair)


def varies_by_itself(pair: tuple[str, str]) -> bool:
    """Return True for two values on which no two runs would agree: times, generated names, or an order of lines."""
    if all(_TIME.fullmatch(value) or value.startswith((ORDER, REDACTED)) for value in pair):
        return True
    ours, theirs = map(_TOKEN.findall, pair)
    if len(ours) != len(theirs) or ours == theirs:
        return False
    is_name = len(ours) > 1 and not pair[0][0].isdigit()
    differing = [words for words in zip(ours, theirs, strict=True) if words[0] != words[1]]
    return all(
        _are_generated(*words) or (is_name and all(map(_STAMP_IN_A_NAME.fullmatch, words))) for words in differing
    )


def _are_generated(one: str, other: str) -> bool:
    """A hash is no generated name, since a checksum that differs is a result. But 12 hex digits name a container."""
    is_hash = bool(re.fullmatch("[0-9a-f]+", one + other)) and len(one) != 12
    return not is_hash and _may_be_generated(one, other) and all(map(_UNLIKE_A_WORD.search, (one, other)))


def _quantity(value: str) -> float | None:
    if clock := _CLOCK.fullmatch(value):
        return 3600 * int(clock[1] or 0) + 60 * int(clock[2]) + float(clock[3])
    found = _QUANTITY.fullmatch(value)
    return float(found[1]) * _SCALES.get(found[2], 1) if found else None
