"""Passwords among a command's arguments."""

import re
from collections.abc import Iterator
from functools import cache

from ..knowledge import find
from .tables import Rule, regex, rules
from .values import Span, value_at

LONGEST_VALUE = 2_000

ANY_FLAG = re.compile(r"""[-/](?<=[\s"'].)(?:(?<=-)[A-Za-z-]|(?i:r?p)[ :])""")
_NEXT_COMMAND = r" (?:&&|\|\|?) |; "
# In any command, `-p` after a user's name is a password, unless it is a port or a path.
_AFTER_A_USER = (
    r"-(?<=[\s\"']-)(?:[uU]|-user(?:name)?){gap}{quote}?\w[\w\\-]{0,99}+(?:[\w.]{0,99}+@[\w.-]{1,99}+)?"
    r"{quote}??{gap}-[pP]{gap}(?![\d.:]++(?![\w!])|[\w.~:]{0,99}+/)"
)
_SENTENCE = r"[A-Za-z]++(?:[.,:](?:\s|$)|{goes-on})"


def by_flag(text: str) -> Iterator[Span]:
    for flagged in regex(_AFTER_A_USER).finditer(text):
        yield from _argument(text, value_at(text, flagged.end(), limit=flagged.end() + LONGEST_VALUE), shortest=5)
    if _any_command().search(text):
        for rule in rules("secret-flags"):
            yield from by_flag_of_command(rule, text)


@cache
def _any_command() -> re.Pattern[str]:
    commands = "|".join(rule["command"] for rule in rules("secret-flags"))
    return regex(rf"\b(?=\w)(?<!-)(?:{commands})(?![\w-])")


def by_flag_of_command(rule: Rule, text: str) -> Iterator[Span]:
    command, at = regex(rf"(?<![\w-])(?:{rule['command']})(?![\w/-]|\.(?:c|cc|cpp|h|o)\b)"), 0
    while called := command.search(text, at):
        following = regex(_NEXT_COMMAND).search(text, called.end())
        at, end = called.end(), following.start() if following else len(text)
        while given := regex(rf"(?<=[\s\"'])(?:{rule['flag']})").search(text, at, end):
            start, at = value_at(text, given.end())
            yield from _argument(text, (start, at))
            if called[0] == "sshpass":  # a later `-p` is ssh's port
                break
        at = max(at, end)


def by_place(rule: Rule, text: str) -> Iterator[Span]:
    before = rule["after"].replace(" ", "{past-flags}").replace("…", "{argument}")
    for given in regex(r"(?<![\w-])(?:" + before + "){past-flags}(?={argument})").finditer(text):
        start, end = value_at(text, given.end(), limit=given.end() + LONGEST_VALUE)
        is_prose = start == given.end() and regex(_SENTENCE).match(text, start)  # "run cargo login before publishing"
        if not is_prose and not find("status-or-syntax", text[start:end]):
            yield from _argument(text, (start, end), shortest=4)


def _argument(text: str, span: Span, shortest: int = 1) -> list[Span]:
    value = text[slice(*span)]
    return [span] if len(value) >= shortest and value[0] != "-" and not find("placeholder", value) else []
