"""What the runner gives to an action, and the files through which it answers."""

import json
import os
import tempfile
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..model.errors import InputError
from ..model.report import WORST_FIRST, Report
from ..render.announcements import Announcement, combined
from ..render.data import as_json

Say = Callable[[str], None]


@dataclass(frozen=True)
class Event:
    name: str
    payload: dict[str, Any]
    repository: str


def read_event() -> Event:
    fix = "It is meant to run in GitHub Actions. Elsewhere, use `triagebot pr OWNER/REPO#N`."
    for variable in ("GITHUB_EVENT_NAME", "GITHUB_EVENT_PATH", "GITHUB_REPOSITORY"):
        if not os.environ.get(variable):
            raise InputError(f"{variable} is not set.", fix)
    path = Path(os.environ["GITHUB_EVENT_PATH"])
    try:
        payload = dict(json.loads(path.read_bytes()))
    except (OSError, ValueError, TypeError) as error:
        raise InputError(f"{path}: the event cannot be read ({error}).", fix) from None
    return Event(os.environ["GITHUB_EVENT_NAME"], payload, os.environ["GITHUB_REPOSITORY"])


def given(name: str) -> str:
    """Return an input's value. A composite action gets no INPUT_ variables, so `action.yml` passes these."""
    return os.environ.get(f"TRIAGEBOT_{name.upper().replace('-', '_')}", "").strip()


def add_to_summary(markdown: str) -> None:
    _append("GITHUB_STEP_SUMMARY", f"{markdown}\n")


def write_outputs(report: Report) -> None:
    folder = os.environ.get("RUNNER_TEMP") or None
    with tempfile.NamedTemporaryFile("w", prefix="triagebot-", suffix=".json", dir=folder, delete=False) as file:
        file.write(as_json(report))
    verdicts = Counter(job.ruling.verdict for job in report.jobs if job.counts_as_failed and job.ruling)
    outputs = {"report": file.name, "status": report.status, "failed": verdicts.total()}
    outputs |= {verdict: verdicts[verdict] for verdict in WORST_FIRST}
    _set_outputs(outputs)


def write_break_outputs(news: Sequence[Announcement]) -> None:
    if news:
        told = combined(news)
        _set_outputs({"break": told.change, "break-summary": told.summary, "break-url": told.url})


def _set_outputs(outputs: Mapping[str, object]) -> None:
    """Set the step's outputs. No value may hold a line break."""
    _append("GITHUB_OUTPUT", "".join(f"{name}={value}\n" for name, value in outputs.items()))


def _append(variable: str, text: str) -> None:
    if path := os.environ.get(variable):
        with open(path, "a", encoding="utf-8", newline="\n") as file:
            file.write(text)
