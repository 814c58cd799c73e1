"""The report's vocabulary (docs/reference/cli.md), and whether a report keeps to it."""

from collections.abc import Iterator
from typing import Any

STATES = ("failed", "passed", "pending", "cancelled", "awaiting-approval", "skipped")
VERDICTS = ("new", "flaky", "upstream", "unknown")
CONFIDENCES = ("confirmed", "likely", "suspected")
STATUSES = ("new", "undecided", "pending", "excused", "passing")


def is_readable(report: Any) -> bool:
    """Whether its lists can be walked at all."""
    if not isinstance(report, dict) or not all(_is_rows(report.get(key)) for key in ("jobs", "causes")):
        return False
    return all(_is_rows(job.get(key) or []) for job in report["jobs"] for key in ("findings", "attachments"))


def malformed(report: Any) -> Iterator[str]:
    if not is_readable(report):
        yield "the report is not a JSON object with the lists `jobs` and `causes`"
        return
    if report.get("schema_version") != 1 or report.get("status") not in STATUSES:
        yield f"the report has schema_version {report.get('schema_version')!r} and status {report.get('status')!r}"
    for job in report["jobs"]:
        state, verdict, confidence = job.get("state"), job.get("verdict"), job.get("confidence")
        confidences = (None,) if verdict in (None, "unknown") else (None, *CONFIDENCES)
        if state not in STATES or verdict not in (None, *VERDICTS) or confidence not in confidences:
            yield f"{job.get('name')}: no job can be {state}, {verdict}, {confidence}"
    is_new = [cause.get("verdict") == "new" for cause in report["causes"]]
    if is_new != sorted(is_new, reverse=True):
        yield "new causes do not come first"


def _is_rows(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(row, dict) for row in value)
