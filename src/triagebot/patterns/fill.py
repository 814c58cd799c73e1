"""Fill a pattern's titles, advice, commands and signatures with its captures."""

import re
import shlex
from collections.abc import Iterable, Mapping
from functools import cache

from ..model.text import Safe, code
from ..redact import MASK, redact

# `{name}`, or `{name:regex}` for a tool that reads the value as a regex. Backticks around it are added anyway.
_FIELD = re.compile(r"\{(?P<name>[A-Za-z_]\w*)(?P<regex>:regex)?\}")
_QUOTED_FIELD = re.compile(rf"`[^`]*`|{_FIELD.pattern}")
_words = cache(shlex.split)

Captures = Mapping[str, str]


@cache
def fields(template: str) -> frozenset[str]:
    return frozenset(field["name"] for field in _FIELD.finditer(template))


def plain(template: str, captures: Captures) -> str:
    return _FIELD.sub(lambda field: captures.get(field["name"], ""), template)


def first(templates: Iterable[str], captures: Captures) -> str | None:
    """Return the first template that can be filled, as plain text."""
    template = _first_fillable(templates, captures)
    return plain(template, captures) if template else None


def sentence(templates: Iterable[str], captures: Captures) -> str | None:
    """Fill the first template that can be filled, with each capture marked as code."""

    def marked(field: re.Match[str]) -> str:
        value = captures[field["name"]] if field["name"] else plain(field[0][1:-1], captures)
        return code(redact(value.partition("\n")[0]))

    template = _first_fillable(templates, captures)
    return _QUOTED_FIELD.sub(marked, " ".join(template.split())) if template else None


def command(templates: Iterable[str], captures: Captures) -> Safe | None:
    """Fill a command. Each word is quoted whole, and a capture that would read as an option is not used."""

    def value(field: re.Match[str]) -> str:
        text = usable[field["name"]]
        return escaped(text) if field["regex"] else text

    usable = {name: text for name, text in captures.items() if text[0] != "-" and redact(text) == text}
    template = _first_fillable(templates, usable)
    if template is None:
        return None
    try:
        filled = redact(shlex.join(_FIELD.sub(value, word) for word in _words(template)))
    except ValueError:  # an open quote in the template
        return None
    return filled if len(filled) <= 400 and MASK not in filled else None


def escaped(text: str) -> str:
    """Escape text for a regex. `re.escape` also escapes spaces and dashes, which is hard to read."""
    return re.sub(r"[\\.^$*+?()\[\]{}|]", r"\\\g<0>", text)


def _first_fillable(templates: Iterable[str], captures: Captures) -> str | None:
    return next((template for template in templates if fields(template) <= captures.keys()), None)
