"""Find the secrets in one line, by every method."""

import re
from bisect import bisect_right
from itertools import accumulate

from ..knowledge import find
from .commands import ANY_FLAG, by_flag, by_place
from .names import by_name
from .randomness import by_randomness
from .tables import Rule, cued_rules, regex, rules
from .values import Span


def secret_spans(text: str) -> list[Span]:
    spans = by_randomness(text) + _by_rules(text, with_names=True)
    if "', '" in text or '", "' in text or '","' in text:  # a command may be printed as a list of its arguments
        pieces = re.split(r"""(', '|", ?")""", text)
        gaps = list(accumulate(len(argument) + 1 for argument in pieces[::2]))
        shifts = [0, *accumulate(len(comma) - 1 for comma in pieces[1::2])]
        for start, end in _by_rules(" ".join(pieces[::2]), with_names=False):
            at = bisect_right(gaps, start)
            spans.append((start + shifts[at], min(end, gaps[at] - 1) + shifts[at]))
    return spans


def _by_rules(text: str, with_names: bool) -> list[Span]:
    spans = list(by_flag(text)) if ANY_FLAG.search(text) else []
    for table, index in cued_rules(text):
        if table == "secret-shapes":
            spans += by_shape(rules(table)[index], text)
        elif table == "secret-arguments":
            spans += by_place(rules(table)[index], text)
        elif with_names:
            spans += by_name(text)
    return spans


def by_shape(rule: Rule, text: str) -> list[Span]:
    return [found.span(1) for found in regex(rule["hide"]).finditer(text) if not find("placeholder", found[1])]
