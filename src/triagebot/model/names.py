"""How a setting or a pattern names jobs and steps."""

import re
from collections.abc import Iterable
from fnmatch import fnmatchcase

_COMMA_OUTSIDE_BRACKETS = re.compile(r",(?![^()]*\))")


def is_listed(name: str, globs: Iterable[str]) -> bool:
    """Return True if one of the globs fits the whole name. `*` is the only wildcard, since names hold brackets."""
    return any(fnmatchcase(name, glob.replace("[", "[[]").replace("?", "[?]")) for glob in globs)


def is_listed_loosely(name: str, entries: Iterable[str]) -> bool:
    """Return True if an entry may mean that job, for a setting in which it is safer to match too much.

    Letter case does not matter, `scan` also covers `scan (3.11)` and `scan / audit`, and `scan, audit` is two names.
    """
    globs = [glob.strip() for entry in entries for glob in (entry, *_COMMA_OUTSIDE_BRACKETS.split(entry))]
    forms = [before + glob + after for glob in globs for before in ("", "* / ") for after in ("", " (*", " / *")]
    return is_listed(name.casefold(), map(str.casefold, forms))
