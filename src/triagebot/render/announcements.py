"""The one line that says that a break began or ended, for a workflow's own step to post in a chat."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from ..model.ci import Home
from ..model.insights import Break
from ..model.issues import OwnIssue
from ..model.text import counted, shorten
from ..redact import redact

# Leaves nothing that ends a line, mentions anyone, makes a link or a runner's command, or is special between quotes.
_UNSAFE = re.compile(r"(?:://|[^\w.,:/=+()-])+")


@dataclass(frozen=True)
class Announcement:
    change: Literal["began", "ended"]
    summary: str
    url: str


def began(breaks: Sequence[Break], issue: OwnIssue, home: Home) -> Announcement:
    finding, jobs = breaks[0].finding, [job for found in breaks for job in found.jobs]
    summary = f"{_plain(home.default_branch)} is broken in {_named(jobs)}: {_plain(finding.test or finding.text)}"
    return Announcement("began", summary, issue.url)


def ended(issue: OwnIssue, home: Home) -> Announcement:
    jobs = _named([name for _, name in issue.subject.jobs])
    summary = f"{_plain(home.default_branch)} is no longer broken in {jobs}: {_plain(issue.subject.cause)}"
    return Announcement("ended", summary, issue.url)


def combined(news: Sequence[Announcement]) -> Announcement:
    """Return one announcement for them all. A break that began matters most, so it leads."""
    first, *others = sorted(news, key=lambda one: one.change != "began")
    counts = Counter(other.change for other in others)
    rest = "".join(f" ({counted(count, 'other break')} {change})" for change, count in counts.items())
    return replace(first, summary=first.summary + rest)


def _named(jobs: Sequence[str]) -> str:
    first, *others = dict.fromkeys(jobs)
    return f"{_plain(first)} and {counted(len(others), 'other job')}" if others else _plain(first)


def _plain(text: str) -> str:
    """Reduce untrusted text to what is harmless in a chat message and in a shell's quotes."""
    return shorten(_UNSAFE.sub(" ", redact(text)).strip(), 120)
