"""`triagebot gate --upstream`, around real runs of pytest, in a job of the fake GitHub."""

import json
import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from bot import triage, triagebot
from fake_github import FakeGitHub
from fake_github.events import action_environment
from fake_github.shapes import common

pytestmark = pytest.mark.skipif(os.name == "nt", reason="uses sh and signals")

PYTEST = [sys.executable, "-m", "pytest", "-p", "no:cacheprovider"]
STEP = {"script": "triagebot gate --upstream -- python -m pytest"}
RUNNING = {"jobs": {"test (3.11)": "running", "test (3.12)": "running"}}
MENDED = "def test_rate():\n    assert 20 == 20\n\ndef test_total():\n    assert 3 == 3\n"
BROKEN = MENDED.replace("20 == 20", "19 == 20")
BROKEN_TWICE = BROKEN.replace("3 == 3", "2 == 3")


@pytest.fixture(scope="module")
def base_jobs(tmp_path_factory):
    """Real runs of the base, before and after it broke."""
    folder, jobs = tmp_path_factory.mktemp("base"), {}
    for tests in (MENDED, BROKEN):
        (folder / "test_tax.py").write_text(tests)
        env = os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PYTHONDONTWRITEBYTECODE": "1"}
        ran = subprocess.run(PYTEST, cwd=folder, env=env, capture_output=True, text=True)
        jobs[tests] = STEP | {"log": ran.stdout, "result": "failed" if ran.returncode else "passed"}
    return jobs


@pytest.fixture
def main(base_jobs):
    return [{"jobs": {"test (3.11)": job, "test (3.12)": job}} for job in base_jobs.values()]


@pytest.fixture
def gate(tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")

    def run(github, *options, tests=BROKEN, event="pull_request", job="test (3.11)", env=None):
        Path("test_tax.py").write_text(tests)
        variables = action_environment(github.world, {"event": event, "job": job}, tmp_path)
        github.calls.clear()
        variables |= github.environment() | {"GITHUB_ACTIONS": "true"} | (env or {})
        ran = triagebot("gate", "--upstream", *options, "--", *PYTEST, env=variables)
        ran.requests = list(github.calls)
        ran.job = as_the_runner_records(capfd.readouterr().out + ran.err, ran.code)
        return ran

    return run


def as_the_runner_records(output, code):
    lines, notices = output.splitlines(keepends=True), []
    for number, line in enumerate(lines):
        if line.startswith("::notice "):
            notices.append(line.split("::", 2)[2].strip().replace("%0A", "\n"))
            lines[number] = f"##[notice]{notices[-1]}\n"
    return STEP | {"log": "".join(lines), "result": "failed" if code else "passed", "annotations": notices}


@pytest.mark.parametrize(
    ("event", "world"),
    [
        ("pull_request", {"pr": RUNNING}),
        ("pull_request", {"pr": RUNNING | {"fork": "stranger"}, "token": "read-only"}),
        ("merge_group", {"pr": {"queue": RUNNING}}),
    ],
    ids=["branch", "fork", "queue"],
)
def test_a_test_that_is_broken_on_the_base_is_excused(gate, main, event, world):
    with FakeGitHub({"main": main} | world) as github:
        ran = gate(github, event=event)
    assert ran.code == 0 and "Excused: `test_tax.py::test_rate`" in ran.err, ran.err
    assert len(ran.requests) <= 12 and {call.method for call in ran.requests} == {"GET"}


def check_out_a_merge_with(parent):
    """Return the id of a merge commit whose parents are missing, as in the checkout action's shallow clone."""

    def git(*arguments, text=""):
        return subprocess.run(
            ["git", *arguments], input=text, capture_output=True, text=True, check=True
        ).stdout.strip()

    git("init", "--quiet")
    person = "a <a@example.com> 0 +0000"
    commit = f"tree {git('mktree')}\nparent {parent.sha}\nauthor {person}\ncommitter {person}\n\nMerge\n"
    sha = git("hash-object", "-t", "commit", "-w", "--stdin", text=commit)
    Path(".git/HEAD").write_text(sha)
    return sha


def test_a_sibling_stands_in_where_fail_fast_cancelled_the_job_on_the_base(gate, main):
    main[1]["jobs"]["test (3.11)"] = "fail-fast"
    with FakeGitHub({"main": main, "pr": RUNNING, "files": {".github/triagebot.yml": "status: true"}}) as github:
        ran = gate(github, env={"GITHUB_SHA": check_out_a_merge_with(github.world.main[-1])})
    assert ran.code == 0 and len(ran.requests) <= 12, ran.err


def test_the_last_run_stands_in_where_a_filter_skipped_the_job(gate, main):
    skipped = {"jobs": dict.fromkeys(main[0]["jobs"], "skipped")}
    with FakeGitHub({"main": [*main, skipped], "pr": RUNNING}) as github:
        ran = gate(github, env={"GITHUB_SHA": check_out_a_merge_with(github.world.main[-1])})
    assert ran.code == 0 and len(ran.requests) <= 12, ran.err


def test_a_base_that_has_long_been_red_costs_no_more(gate, main):
    with FakeGitHub({"main": [main[1]] * 12, "pr": RUNNING}) as github:
        ran = gate(github)
    assert ran.code == 0 and len(ran.requests) <= 12, ran.err


def test_never_excuse_holds_for_a_base_from_a_file(gate, main, base_jobs):
    Path("base.log").write_text(base_jobs[BROKEN]["log"])
    for settings, code in (("never-excuse: [lint]", 0), ("never-excuse: [test]", 1)):
        with FakeGitHub({"main": main, "pr": RUNNING, "files": {".github/triagebot.yml": settings}}) as github:
            assert gate(github, "--base", "base.log").code == code


def test_a_passing_command_costs_no_request(gate, main):
    with FakeGitHub({"main": main, "pr": RUNNING}) as github:
        assert (gate(github, tests=MENDED).code, github.calls) == (0, [])


@pytest.mark.parametrize("tests", [BROKEN_TWICE, BROKEN.replace("19", "18"), BROKEN.partition("\n\n")[0]])
def test_anything_of_the_changes_own_stays_red(gate, main, tests):
    with FakeGitHub({"main": main, "pr": RUNNING}) as github:
        assert gate(github, tests=tests).code == 1


def test_an_edit_to_the_broken_test_stays_red(gate, main):
    diff = {"test_tax.py": " def test_rate():\n-    assert 19 == 20\n+    assert 19 == 20  # still\n"}
    with FakeGitHub({"main": main, "pr": RUNNING | {"diff": diff}}) as github:
        assert gate(github).code == 1


def test_the_base_itself_stays_red(gate, main):
    with FakeGitHub({"main": main, "pr": RUNNING}) as github:
        ran = gate(github, env={"GITHUB_EVENT_NAME": "push"})
    assert (ran.code, "not on `push`" in ran.err) == (1, True), ran.err


def test_what_the_gate_said_on_the_base_changes_nothing(gate, main):
    with FakeGitHub({"main": main, "pr": RUNNING}) as github:
        on_push = gate(github, env={"GITHUB_EVENT_NAME": "push"}).job
    main[1]["jobs"]["test (3.11)"] = on_push
    with FakeGitHub({"main": main, "pr": RUNNING}) as github:
        assert (gate(github).code, gate(github, tests=BROKEN_TWICE).code) == (0, 1)


def test_only_the_tested_base_counts(gate, main):
    main[0]["id"] = "mended"
    with FakeGitHub({"main": main, "pr": RUNNING | {"tested": "mended"}}) as github:
        assert gate(github).code == 1
    with FakeGitHub({"main": [*main, main[0]], "pr": RUNNING}) as github:
        assert gate(github).code == 1


@pytest.mark.parametrize(
    ("world", "said"),
    [
        ({"files": {".github/triagebot.yml": "never-excuse: [Test]"}}, "never-excuse"),
        ({"files": {".github/triagebot.yml": "never-excuse: {"}}, "settings"),
        ({"faults": [{"route": "GET */actions/*", "status": 403}]}, "actions: read"),
        ({"faults": [{"route": "GET */logs", "status": 410}]}, "could not be read"),
        ({"rate_limit": 20}, "quota"),
    ],
)
def test_what_cannot_be_proven_leaves_the_commands_code(gate, main, world, said):
    with FakeGitHub({"main": main, "pr": RUNNING} | world) as github:
        ran = gate(github)
    assert (ran.code, said in ran.err) == (1, True), ran.err


@pytest.mark.parametrize(
    ("newest", "said"),
    [
        ({}, "no run of `main`"),
        ({"jobs": {"test (3.11)": "running"}}, "Raise --wait"),
        ({"jobs": {"test (3.11)": "superseded"}}, "Re-run it there"),
    ],
)
def test_it_says_what_the_base_lacks(gate, main, newest, said):
    with FakeGitHub({"main": [*main, newest], "pr": RUNNING}) as github:
        ran = gate(github)
    assert (ran.code, said in ran.err) == (1, True), ran.err


def end(run, spec):
    (job,) = run.latest.jobs
    job.plan = replace(job.plan, **spec)


def test_it_waits_for_the_base(gate, main, base_jobs, monkeypatch):
    with FakeGitHub({"main": [main[0], {"jobs": {"test (3.11)": "running"}}], "pr": RUNNING}) as github:
        (run,) = [run for run in github.world.runs if run.commit is github.world.main[-1]]
        monkeypatch.setattr("triagebot.triage.gate_base.FIRST_PAUSE", 0.01)
        answer, looks = github.answer, []

        def end_the_job_at_the_third_look(method, target, *rest):
            if f"/runs/{run.id}/jobs" in target:
                looks.append(target)
            if len(looks) == 3:
                end(run, base_jobs[BROKEN])
            return answer(method, target, *rest)

        github.answer = end_the_job_at_the_third_look
        ran = gate(github, "--wait", "1")
    assert (ran.code, len(looks)) == (0, 3), ran.err


def test_a_job_in_doubt_must_be_named(gate, main):
    with FakeGitHub({"main": main, "pr": RUNNING}) as github:
        ran = gate(github, env={"RUNNER_NAME": "another"})
        assert (ran.code, "--job" in ran.err) == (1, True)
        assert gate(github, "--job", "test (3.11)", env={"RUNNER_NAME": "another"}).code == 0


def test_the_bases_log_may_come_from_a_file(gate, base_jobs):
    Path("base.log").write_text(base_jobs[BROKEN]["log"])
    for tests, code in ((BROKEN, 0), (BROKEN_TWICE, 1)):
        Path("test_tax.py").write_text(tests)
        assert triagebot("gate", "--base", "base.log", "--", *PYTEST).code == code


def issues_after_a_scan(github, folder):
    payload = {"repository": common.repository(github.world), "schedule": "1 2 * * *"}
    (folder / "event.json").write_text(json.dumps(payload))
    env = {"GITHUB_EVENT_NAME": "schedule", "GITHUB_EVENT_PATH": str(folder / "event.json")}
    env |= {"GITHUB_REPOSITORY": "example/shop", "XDG_CACHE_HOME": str(folder / github.world.main[-1].sha)}
    ran = triagebot("action", env=github.environment() | env)
    assert ran.code == 0, ran.err
    return [issue.state for issue in github.world.issues]


def test_the_whole_story(gate, base_jobs, tmp_path):
    """Main breaks, and two pull requests merge through the queue. A third, with a break of its own, stays red."""
    running = {"jobs": {"test": "running"}}
    main = [{"jobs": {"test": job}} for job in base_jobs.values()]
    with FakeGitHub({"main": main, "pr": running, "files": {".github/triagebot.yml": "issues: true"}}) as github:
        assert issues_after_a_scan(github, tmp_path) == ["open"]
        for _ in range(2):
            github.change({"push": running})
            ran = gate(github, job="test")
            github.change({"finish": {"test": ran.job}})
            report = triage(github).report
            assert (ran.code, report["status"]) == (0, "excused"), ran.err
            assert report["jobs"][0]["findings"][0]["test"] == "test_tax.py::test_rate"

            github.change({"push": {"queue": running}})
            queued = gate(github, job="test", event="merge_group")
            assert queued.code == 0, queued.err
            # The queue's run becomes main's, and is its only one until the push's run has ended.
            runs = [
                {"jobs": {"test": STEP | {"result": "running"}}},
                {"event": "merge_group", "jobs": {"test": queued.job}},
            ]
            github.change({"main": [{"runs": runs}]})
            assert issues_after_a_scan(github, tmp_path) == ["open"]
            summary = triagebot("report", "example/shop", "--format", "json", env=github.environment()).report
            assert [found["test"] for found in summary["broken"]] == ["test_tax.py::test_rate"]
            end(github.world.runs[-2], base_jobs[BROKEN])

        github.change({"push": running})
        ran = gate(github, job="test", tests=BROKEN_TWICE)
        github.change({"finish": {"test": ran.job}})
        report = triage(github).report
        assert (ran.code, report["status"]) == (1, "new")
        assert report["jobs"][0]["findings"][0]["test"] == "test_tax.py::test_total"

        github.change({"main": [main[0]]})
        assert issues_after_a_scan(github, tmp_path) == ["closed"]
