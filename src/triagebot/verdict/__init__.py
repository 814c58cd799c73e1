"""Findings and evidence in, verdicts out. Nothing here touches a network, a clock or a database."""

from .evidence import Evidence, Policy, Wanted
from .jobs import judge
from .status import summarise

__all__ = ["Evidence", "Policy", "Wanted", "judge", "summarise"]
