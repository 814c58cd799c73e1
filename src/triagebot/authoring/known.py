"""Draft the known issue that would excuse a finding: a quarantine for a test, or else a pattern for its line."""

import sys
from datetime import date

import yaml

from ..model.findings import TEST, Finding
from ..patterns import quarantine
from ..redact import MASK
from .draft import draft, propose_id, says_enough


def known_issue_for(finding: Finding, today: date) -> str | None:
    """Draft a pattern file. Return None if it would excuse other failures too, or could not apply."""
    if finding.test and finding.category == TEST:
        is_whole = MASK not in finding.test and not finding.test.endswith("…")
        return quarantine.draft(finding.test, today) if is_whole else None
    if finding.generic or finding.line is None or not finding.can_flake:
        return None
    drafted = draft({finding.line: finding.text}, finding.line)
    if drafted.get("generic") or not says_enough(drafted):
        return None
    spec = {
        "id": propose_id(drafted, ()).replace("local.", "known.", 1),
        "match": drafted["match"],
        "verdict": "flaky",
        "expires": today + quarantine.USUAL_TERM,
    }
    return yaml.safe_dump({"patterns": [spec]}, sort_keys=False, allow_unicode=True, width=sys.maxsize)
