"""A quarantine is a known issue that names tests. This drafts one, and says when its names are too wide."""

import re
import sys
from datetime import date, timedelta
from zlib import crc32

import yaml

from ..model.testnames import as_glob, file_of, parse, pieces

USUAL_TERM = timedelta(days=30)

# What runners and layouts put in the name of any test. A part of one, such as `est`, narrows nothing either.
_COMMON_WORDS = "testcases testing __tests__ specs src lib main java kotlin github.com org should php rb py jsx tsx mjs"


def draft(test: str, today: date, url: str | None = None) -> str:
    """Return a pattern file that quarantines this test and no other."""
    return as_yaml(propose_id(test), test, today, url)


def as_yaml(name: str, test: str, today: date, url: str | None = None) -> str:
    lines = [
        "patterns:",
        f"  - id: {name if name.startswith('quarantine.') else _quoted(name)}",
        f"    tests: {_quoted(as_glob(test))}",
        *([] if file_of(test) else ["    exact: true"]),  # a name that begins with its file is exact anyway
        "    verdict: flaky",
        *([f"    url: {_quoted(url)}"] if url else []),
        f"    expires: {today + USUAL_TERM}",
    ]
    return "".join(f"{line}\n" for line in lines)


def propose_id(test: str) -> str:
    """Make an id from the test's name. Its digits keep apart two tests whose names end alike."""
    words = re.findall(r"[a-z0-9]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", parse(test).parts[-1]).lower())
    stem = "-".join(word for word in words if word != "test")[:40].strip("-") or "test"
    return f"quarantine.{stem}-{crc32(test.encode(errors='replace')) & 0xFFFF:04x}"


def names_every_test(glob: str) -> bool:
    """Return True for a glob with a wildcard and no word of its own, such as `*`, `*::test_*` or `tests/*`."""
    fixed = pieces(glob)
    words = re.findall(r"[^\W_]+", " ".join(fixed).lower())
    return len(fixed) > 1 and all(word in _COMMON_WORDS or (len(word) == 1 and word.isascii()) for word in words)


def _quoted(text: str) -> str:
    """Quote the text for YAML on one line, whatever it holds."""
    style = "'" if text.isprintable() else '"'
    return yaml.safe_dump(text, default_style=style, allow_unicode=True, width=sys.maxsize).rstrip("\n")
