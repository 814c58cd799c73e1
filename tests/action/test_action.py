"""`action`: the events, outputs and opt-ins that scenarios cannot express."""

import json
import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
import yaml
from bot import triagebot
from fake_github import FakeGitHub
from fake_github.events import action_environment
from places import ROOT
from samples import NETWORK, PLAIN_REFUND, REFUND

RED = {"main": [{"jobs": {"test": "passed"}}], "pr": {"jobs": {"test": REFUND}}}


@pytest.fixture
def act(tmp_path):
    def run(github, name="workflow_run", payload=None, **inputs):
        variables = action_environment(github.world, {"event": "workflow_run"}, tmp_path)
        if payload is not None:
            Path(variables["GITHUB_EVENT_PATH"]).write_text(json.dumps(payload))
        variables |= {"GITHUB_EVENT_NAME": name, "RUNNER_TEMP": str(tmp_path), **inputs}
        ran = triagebot("action", env=github.environment() | variables)
        ran.outputs = dict(line.split("=", 1) for line in Path(variables["GITHUB_OUTPUT"]).read_text().splitlines())
        ran.summary = Path(variables["GITHUB_STEP_SUMMARY"]).read_text()
        return ran

    return run


def settings(text):
    return {"files": {".github/triagebot.yml": text}}


def status_of(commit):
    status = commit.latest_statuses.get("triagebot")
    return status and status.state


def test_the_outputs_are_those_that_action_yml_declares(act):
    with FakeGitHub(RED) as github:
        outputs = act(github).outputs
    of_other_events = {"command", "break", "break-summary", "break-url"}
    assert {*outputs, *of_other_events} == set(yaml.safe_load((ROOT / "action.yml").read_bytes())["outputs"])
    assert json.loads(Path(outputs.pop("report")).read_bytes())["status"] == "new"
    assert outputs == {"status": "new", "failed": "1", "new": "1", "unknown": "0", "flaky": "0", "upstream": "0"}


def test_a_dispatch_and_the_input_name_the_pull_request(act):
    with FakeGitHub(RED) as github:
        assert act(github, "workflow_dispatch", {"inputs": {"pr": "#42"}}).outputs["status"] == "new"
        assert act(github, "schedule", {}, TRIAGEBOT_PR="42").outputs["status"] == "new"
        assert "`pr`" in act(github, "workflow_dispatch", {"inputs": None}).err
        assert act(github, "release", {}).code == 2


def test_another_cis_status_finds_its_pull_request_and_the_bots_own_costs_nothing(act):
    pull = {"fork": "contributor", "jobs": {"test": "passed"}, "statuses": {"farm": "failure"}}
    with FakeGitHub({"pr": pull, "others": [RED["pr"]]}) as github:
        event = {"sha": github.world.pull.head.sha, "state": "failure"}
        assert (act(github, "status", event | {"context": "triagebot"}).outputs, github.calls) == ({}, [])
        assert act(github, "status", event | {"context": "farm"}).outputs["unknown"] == "1"
        assert "`farm`" in github.world.pull.bot_comments[0].body


def test_a_read_only_token_is_told_how_to_get_comments(act):
    with FakeGitHub(RED | {"token": "read-only"} | settings("status: true")) as github:
        ran = act(github)
    assert ran.code == 0 and "`pull-requests: write`" in ran.summary and "`statuses: write`" in ran.err


def test_outside_actions_it_points_to_pr():
    ran = triagebot("action")
    assert ran.code == 2 and "triagebot pr" in ran.err


def test_a_run_that_is_being_rerun_is_not_offered_for_a_rerun(act):
    with FakeGitHub({"pr": {"jobs": {"test": NETWORK}}} | settings("rerun: true")) as github:
        summary = act(github).summary
    assert "being re-run" in summary and "gh run rerun" not in summary


def test_a_mistake_in_the_settings_is_shown_and_silences_nothing(act):
    with FakeGitHub({"pr": {"jobs": {"test": NETWORK}}} | settings("rerun: true\nignroe: [a]\n")) as github:
        assert act(github).code == 0
        assert ".github/triagebot.yml:2" in (body := github.world.pull.bot_comments[0].body) and "'ignore'?" in body
        assert github.world.reruns == []


@pytest.mark.parametrize("result", [NETWORK, "passed"])
def test_broken_patterns_turn_off_reruns_and_the_passing_status(result, act):
    files = {".github/triagebot.yml": "rerun: true\nstatus: true\n", ".github/triagebot/a.yml": "patterns: [{id: a}]"}
    with FakeGitHub({"pr": {"jobs": {"test": result}}, "files": files}) as github:
        assert "a.yml:1" in act(github).summary
        assert github.world.reruns == [] and status_of(github.world.pull.head) in ("failure", "error")


def test_patterns_that_could_not_be_fetched_forbid_an_excuse(act):
    world = RED | {"main": [RED["pr"]], "files": {".github/triagebot/a.yml": "patterns: []"}}
    with FakeGitHub(world | {"faults": [{"route": "*/a.yml", "status": 403}]}) as github:
        assert act(github).outputs["unknown"] == "1"


@pytest.mark.parametrize(("cap", "state"), [(3, "success"), (2, "failure")])
def test_the_cap_on_excused_jobs(cap, state, act):
    ci = {"jobs": {"test ({1..3})": PLAIN_REFUND}}
    with FakeGitHub({"main": [ci], "pr": ci} | settings(f"status: true\nmax-excused: {cap}")) as github:
        assert act(github).outputs["status"] == "excused"
        assert status_of(github.world.pull.head) == state


def test_the_merge_queues_commit_gets_the_status_too(act):
    ci = {"jobs": {"test": "passed"}}
    with FakeGitHub({"pr": ci | {"queue": {"jobs": {"test": "passed"}}}} | settings("status: true")) as github:
        act(github)
        assert (status_of(github.world.pull.head), status_of(github.world.pull.queued)) == ("success", "success")


def test_it_works_without_cryptography_which_the_action_does_not_install():
    assert "\ncryptography" not in (ROOT / "scripts" / "action-requirements.txt").read_text()
    program = "import sys; sys.modules['cryptography'] = None; from triagebot.cli import main; sys.exit(main())"
    with FakeGitHub(RED) as github:
        command = [sys.executable, "-c", program, "pr", "example/shop#42", "--post"]
        subprocess.run(
            command,
            env=github.environment() | {"XDG_CACHE_HOME": os.environ["XDG_CACHE_HOME"]},
            check=True,
            capture_output=True,
        )
        assert len(github.world.pull.bot_comments) == 1


def test_a_python_that_was_set_up_on_linux_is_told_where_its_library_is(tmp_path):
    python = tmp_path / "bin" / "python"
    python.parent.mkdir()
    python.write_text('#!/bin/sh\nprintf %s "$LD_LIBRARY_PATH"\n')
    python.chmod(0o755)
    script = yaml.safe_load((ROOT / "action.yml").read_bytes())["runs"]["steps"][1]["run"]
    for set_up, libraries in ((python, f"{tmp_path}/lib:/own"), ("", "/own")):
        variables = {"PYTHON": python, "SET_UP_PYTHON": set_up, "RUNNER_OS": "Linux", "LD_LIBRARY_PATH": "/own"}
        assert subprocess.check_output(["/bin/sh", "-ec", script], env=variables, text=True) == libraries


def test_the_pinned_requirements_cover_every_dependency():
    pinned = (ROOT / "scripts" / "action-requirements.txt").read_text().lower()
    declared = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    assert [each for each in declared if f"\n{each.partition('>')[0].lower()}==" not in pinned] == []
