"""Take whatever is excused, make it worse at random, and see that it is no longer green."""

import json
import random
import re

import pytest
from bot import triage, triagebot
from fake_github import FakeGitHub, load
from places import DATA, SCENARIO_FOLDER
from samples import step

SCENARIOS = [
    path for path in sorted(SCENARIO_FOLDER.rglob("*.yml")) if re.search(r"status: excused\b", path.read_text())
]
OUTPUTS = sorted((DATA / "outputs").glob("*.log"))

FAILURES = [
    "ERROR: openapi.json is out of date, run make generate",
    "2026/12/29 15:38:54 cannot load the price list: open prices.json: no such file or directory",
    "ledger.sql differs from what the migrations give",
    'Traceback (most recent call last):\n  File "tools/check.py", line 3, in <module>\nLookupError: no rate for XTS',
    "./ci/run: line 9:  4121 Segmentation fault      (core dumped) ./till",
    "--- FAIL: TestShelf (0.00s)\n    shelf_test.go:12: the shelf is bare\nFAIL\texample.com/shop/shelf\t0.004s",
    "FAIL\texample.com/shop/shelf\t0.004s",
    "src/shelf.c:4:1: error: expected ';' before '}' token",
    "shelf/stock.py:3:1: F401 'os' imported but unused",
]
CUT_SHORT = [
    {"exit": 124},
    {"exit": 137},
    {"result": "timed-out"},
    {"result": "runner-shutdown"},
    {"then": ["Exercise the till"]},
    {"script": "./ci/run\n./ci/exercise-the-till"},
]


def with_a_failure(log, rng):
    failure = rng.choice(FAILURES)
    return rng.choice([f"{failure}\n{log}", f"{log}{failure}\n", failure + "\n." * 300 + "\n" + log])


def with_another_value(log, finding, rng):
    """None where the message has no number of its own."""
    message = finding["message"] or ""
    numbers = list(re.finditer(r"(?<![\w.:/<-])(?<!line )(?<!column )\d{1,4}(?![\w.:/>])", message))
    if not numbers or message not in log:
        return None
    number = rng.choice(numbers)
    return log.replace(
        message, f"{message[: number.start()]}{int(number[0]) + rng.randint(1, 900)}{message[number.end() :]}"
    )


def failed_job(pull, name):
    """Its last attempt, as a mapping that can be changed in place."""
    for jobs in (pull.get("jobs", {}), *(run.get("jobs", {}) for run in pull.get("runs", ()))):
        if name in jobs:
            jobs[name] = attempts = jobs[name] if isinstance(jobs[name], list) else [jobs[name]]
            attempts[-1] = attempts[-1] if isinstance(attempts[-1], dict) else {"log": attempts[-1]}
            return attempts[-1]
    return None


def excused_worlds(path):
    """The scenario's world as it is at first, and after each step that only pushes."""
    scenario = load(path)
    pushes = [step.change["push"] for step in scenario.steps if step.change.keys() == {"push"}]
    for push in [{}, *pushes]:
        world = json.loads(json.dumps(scenario.world | {"pr": scenario.world["pr"] | push, "latency_ms": 0}))
        with FakeGitHub(world, path.parent) as github:
            ran = triage(github)
        if ran.code == 0 and ran.report["status"] == "excused":
            yield world, ran.report


def test_scenarios():
    tried = 0
    for path in SCENARIOS:
        rng = random.Random(path.stem)
        for world, report in excused_worlds(path):
            jobs = [job for job in report["jobs"] if job["state"] == "failed" and not job["ignored"]]
            jobs = [
                job
                for job in jobs
                if job["findings"][0]["pattern"] and "log" in (failed_job(world["pr"], job["name"]) or ())
            ]
            for job in rng.sample(jobs, min(len(jobs), 1)):
                log = failed_job(world["pr"], job["name"])["log"]
                # A known issue or a quarantine holds whatever the values.
                other = job["rule"] != "known-issue" and with_another_value(log, job["findings"][0], rng)
                for change in (
                    {"log": with_a_failure(log, rng)},
                    rng.choice(CUT_SHORT),
                    *([{"log": other}] if other else []),
                ):
                    worse = json.loads(json.dumps(world))
                    failed_job(worse["pr"], job["name"]).update(change)
                    with FakeGitHub(worse, path.parent) as github:
                        assert triage(github).report["status"] in ("new", "undecided"), (path.stem, change)
                    tried += 1
    assert tried > 20


@pytest.mark.parametrize("share", range(4))
def test_real_outputs(share, tmp_path):
    def status(log, base):
        (tmp_path / "a.log").write_text(step("pytest", log))
        (tmp_path / "base.log").write_text(step("pytest", base))
        return triagebot("classify", "--format", "json", tmp_path / "a.log", "--base", tmp_path / "base.log").report

    excused = 0
    for path in OUTPUTS[share::4]:
        log, rng = path.read_text(), random.Random(path.stem)
        if (report := status(log, log))["status"] == "excused":
            excused += 1
            for worse in filter(
                None, [with_a_failure(log, rng), with_another_value(log, report["jobs"][0]["findings"][0], rng)]
            ):
                assert status(worse, log)["status"] in ("new", "undecided"), (path.stem, worse)
    assert excused > 3
