"""The report as JSON. Its fields are a promise: add to them, but rename and remove none."""

import json
from typing import Any

from ..model.findings import Considered, Excerpt
from ..model.report import JudgedFinding, Judgement, Report
from . import attachments
from .slots import filled

SCHEMA_VERSION = 1
MAX_CHARS = 20_000  # of the JSON for agents, unless another budget is given
LEAST_CHARS = 600  # the status, the tally and the way to get the rest always fit in this

Json = dict[str, Any]


def as_json(report: Report) -> str:
    report = filled(report)
    return dumps(
        {
            "schema_version": SCHEMA_VERSION,
            "status": report.status,
            "commit": report.commit,
            "jobs": [_job(job) for job in report.jobs],
            "causes": [
                {
                    "signature": cause.finding.signature,
                    "title": cause.finding.title,
                    "verdict": cause.ruling.verdict,
                    "jobs": [job.job.name for job in cause.jobs],
                }
                for cause in report.causes
            ],
            "notes": report.notes,
            "accepted": {"by": report.accepted.by, "reason": report.accepted.reason} if report.accepted else None,
        }
    )


def dumps(data: Json, indent: int = 2, **options: Any) -> str:
    """Return JSON that is safe to print in a job. A runner would obey `##[command]`, so that is escaped."""
    return json.dumps(data, indent=indent, **options).replace("##[", "#\\u0023[") + "\n"


def _job(judged: Judgement) -> Json:
    ruling, headline = judged.ruling, judged.headline
    return {
        "name": judged.job.name,
        "state": judged.state,
        "url": judged.job.last.url,
        "step": headline.step if headline else None,
        "verdict": judged.verdict,
        "confidence": ruling.confidence if ruling else None,
        "rule": ruling.rule if ruling else None,
        "reason": ruling.reason if ruling else None,
        "next_step": (ruling.next_step or None) if ruling else None,
        "evidence": [link.url for link in ruling.evidence] if ruling else [],
        "fixed_upstream": bool(ruling and ruling.fixed_upstream),
        "ignored": judged.ignored,
        "not_run": [work.what.replace("`", "") for work in judged.unmet],
        "unmet": [{"condition": one.condition, "what": one.what, "remedy": one.remedy or None} for one in judged.unmet],
        "retried_tests": judged.retried_tests,
        "findings": [_finding(finding) for finding in judged.findings],
        "attachments": [attachments.as_data(attachment) for attachment in judged.attachments],
    } | ({"candidates": [_candidate(candidate) for candidate in judged.considered]} if judged.considered else {})


def _finding(judged: JudgedFinding) -> Json:
    finding = judged.finding
    return {
        "line": finding.line,
        "text": finding.text,
        "title": finding.title,
        "pattern": finding.pattern,
        "category": finding.category,
        "signature": finding.signature,
        "verdict": judged.ruling.verdict,
        "rule": judged.ruling.rule,
        "file": finding.file,
        "path": finding.path,
        "file_line": next(iter(finding.file_lines), None),
        "test": finding.test,
        "message": finding.message,
        "frames": finding.frames,
        "advice": finding.advice or None,
        "command": finding.command,
        "excerpt": _excerpt(finding.excerpt) if finding.excerpt else None,
    }


def _excerpt(excerpt: Excerpt) -> Json:
    return {"first": excerpt.first, "last": excerpt.last, "lines": excerpt.lines}


def _candidate(considered: Considered) -> Json:
    return {key: getattr(considered, key) for key in ("line", "text", "pattern", "outcome", "score")}
