"""Mask the copies of a secret that only one line of a test's report names.

pytest prints `where 'hunter2' = settings.DB_PASSWORD` once, and the bare value in several other places.
"""

from collections.abc import Iterable
from dataclasses import fields, is_dataclass, replace
from typing import Any

from ..model.findings import Diagnosis, Wording
from ..model.text import Safe
from ..redact import fingerprint, secrets_in, without_copies
from .candidates import Candidate

MOST_SECRETS = 50
FIRST_LINES = 20  # of a report, which its excerpt holds too

_SAID = ("statement", "detail")


def named_by_tests(candidates: Iterable[Candidate]) -> set[str]:
    """Return the secrets that failed tests name in their own reports."""
    secrets: set[str] = set()
    for test in candidates:
        if test.is_test and test.passage and len(secrets) < MOST_SECRETS:
            secrets |= secrets_in([text for line, text in test.passage.lines() if line in test.span[:FIRST_LINES]])
            # Below a long traceback, the statement and its explanation are still among the captures.
            secrets |= secrets_in("\n".join(test.captures.get(name, "") for name in _SAID).split("\n"))
    return secrets


def without(secrets: set[str], diagnosis: Diagnosis) -> Diagnosis:
    """Return the diagnosis with these secrets masked in all its text."""
    return _masked(secrets, diagnosis) if secrets else diagnosis


def _masked(secrets: set[str], value: Any) -> Any:
    if type(value) is str:  # not an enum
        return without_copies(Safe(value), secrets)
    if isinstance(value, Wording):  # two failures that differ only in a secret must still differ
        values = tuple(one if _masked(secrets, one) == one else fingerprint(one) for one in value.values)
        return replace(value, values=values, text=_masked(secrets, value.text))
    if type(value) is tuple:
        return tuple(_masked(secrets, item) for item in value)
    if is_dataclass(value) and not isinstance(value, type):
        return replace(value, **{field.name: _masked(secrets, getattr(value, field.name)) for field in fields(value)})
    return value
