"""`report` and `backtest` as JSON. Its fields are a promise: add to them, but rename and remove none."""

from dataclasses import asdict
from datetime import datetime

from ..model.insights import Backtest, Break, Coverage, Flake, Health, Quarantine, Recurring, Replay
from ..model.report import WORST_FIRST
from .data import Json, dumps

SCHEMA_VERSION = 1
MOST_LINKS = 10


def health_json(health: Health) -> str:
    return dumps(
        {
            **_head(health.coverage),
            "branch_known": health.branch_known,
            "other_ci_known": health.other_ci_unread is None,
            "broken": list(map(_break, health.broken)),
            "unsettled": [
                {"job": job.attempt.name, "why": job.why, "url": job.attempt.url} for job in health.unsettled
            ],
            "flakes_known": health.flakes_known,
            "flaky": list(map(_flake, health.flaky)),
            "earlier": list(map(_problem, health.earlier)),
            "quarantined": list(map(_quarantine, health.quarantined)),
            "unrecognised": [_problem(error) | {"command": error.command} for error in health.unrecognised],
        }
    )


def backtest_json(backtest: Backtest) -> str:
    rows = (asdict(backtest.agreement(verdict)) for verdict in WORST_FIRST)
    return dumps(
        {
            **_head(backtest.coverage),
            "agreement": {row.pop("verdict"): row for row in rows},
            "wrong_excuses": len(backtest.wrong_excuses),
            "red_prs": len(backtest.red_pulls),
            "unblocked": backtest.unblocked,
            "blocked_by": backtest.blocked_by,
            "cases": list(map(_case, backtest.cases)),
        }
    )


def _head(coverage: Coverage) -> Json:
    return {
        "schema_version": SCHEMA_VERSION,
        "repository": coverage.home.name,
        "coverage": {
            "since": _stamp(coverage.since),
            "until": _stamp(coverage.until),
            "covered_since": _stamp(coverage.covered_since),
            "complete": coverage.complete,
            "runs": coverage.runs,
            "unread_logs": coverage.unread_logs,
            "green_logs": coverage.sampled.logs,
            "sampled": not coverage.sampled.is_whole,
            "unsampled_jobs": coverage.sampled.unread_jobs,
        },
    }


def _problem(problem: Recurring) -> Json:
    return {
        "signature": problem.finding.signature,
        "text": problem.finding.text,
        "guess": problem.finding.guess,
        "tests": problem.tests,
        "jobs": problem.jobs,
        "failures": len(problem.failures),
        "first_seen": _stamp(problem.failures[0].time),
        "last_seen": _stamp(problem.failures[-1].time),
        "links": [failure.attempt.url for failure in problem.failures[::-1][:MOST_LINKS] if failure.attempt.url],
    }


def _break(found: Break) -> Json:
    return _problem(found) | {
        "test": found.finding.test,
        "since": found.since.sha,
        "last_good": found.last_good and found.last_good.sha,
        "passed_before": found.passed_before,
        "unfinished": found.unfinished,
        "owners": found.owners,
    }


def _flake(flake: Flake) -> Json:
    reach = flake.reach
    return _problem(flake) | {
        "test": flake.test,
        "messages": [{"message": message, "count": count} for message, count in flake.messages],
        "retries": flake.retries,
        "owners": flake.owners,
        "quarantine": flake.quarantine and flake.quarantine.pattern,
        "confidence": flake.confidence,
        "prs": flake.pulls,
        "prs_hit": round(reach.pulls_hit),
        "rate": round(reach.rate, 4),
        "runs_hit": round(reach.runs),
        "runs": round(reach.chances),
        "estimated": reach.is_estimate,
        "sample": reach.sample and {"retries": reach.sample[0], "runs": reach.sample[1]},
        "minutes_lost": round(flake.minutes, 1),
        "failing_now": flake.failing_now,
        "broken_now": flake.broken_now,
    }


def _quarantine(listed: Quarantine) -> Json:
    return {
        "id": listed.issue.pattern,
        "tests": listed.tests,
        "url": listed.issue.url,
        "expires": listed.issue.expires and listed.issue.expires.isoformat(),
        "expired": listed.expired,
        "state": listed.state,
        "failures": len(listed.failures),
        "last_seen": _stamp(listed.failures[-1].time) if listed.failures else None,
    }


def _case(case: Replay) -> Json:
    return {
        "pr": case.pull,
        "job": case.attempt.name,
        "commit": case.attempt.run.sha,
        "url": case.attempt.url,
        "text": case.headline and case.headline.text,
        "verdict": case.ruling.verdict,
        "confidence": case.ruling.confidence,
        "reason": case.ruling.reason,
        "outcome": case.outcome and case.outcome.verdict,
        "outcome_reason": case.outcome and case.outcome.reason,
        "evidence": [link.url for link in (*case.ruling.evidence, *(case.outcome.evidence if case.outcome else ()))],
    }


def _stamp(time: datetime) -> str:
    return time.isoformat().replace("+00:00", "Z")
