"""Where a report can send its reader. Each value is a template for `str.format`, which the forge supplies."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Site:
    repository: str  # its address, with no field
    file: str  # {sha} and {path}
    line: str  # {line}; it follows `file`
    new_known_issue: str  # {title} and {body}
    rerun: str  # a command that re-runs the failed jobs of {run}
