"""The opt-in check run that marks new failures in the diff."""

import monorepo
import pytest
from bot import triage, triagebot
from fake_github import FakeGitHub
from fake_github.events import action_environment

ON = {"files": monorepo.FILES | {".github/triagebot.yml": "annotations: true\n"}}


@pytest.fixture
def act(tmp_path):
    def run(github):
        event = action_environment(github.world, {"event": "workflow_run"}, tmp_path)
        return triagebot("action", env=github.environment() | event | {"RUNNER_TEMP": str(tmp_path)})

    return run


def marked(github):
    """By each check run that was created."""
    outputs = [check["output"] for check in github.world.pull.head.posted_checks]
    return [[(note["path"], note["start_line"]) for note in output["annotations"]] for output in outputs]


def test_only_new_failures_with_a_certain_path_are_marked_and_each_once(act):
    jobs = {"api ({1..2})": "pytest-in-service", "unsure": "pytest-no-clue", "stock": "go-test"}
    jobs = {name: monorepo.job(log) for name, log in jobs.items()}
    with FakeGitHub(ON | {"main": [{"jobs": {"stock": jobs["stock"]}}], "pr": {"jobs": jobs}}) as github:
        assert act(github).code == 0
        assert marked(github) == [[("services/api/api/tax.py", 2)]]


@pytest.mark.parametrize("token", ["read-write", "app"])
def test_its_own_check_is_neither_judged_nor_written_twice_and_is_cleared(token, act):
    with FakeGitHub(monorepo.one_job() | ON | {"token": token}) as github:
        act(github), act(github)
        assert len(marked(github)) == 1 and list(triage(github).jobs) == ["api"]
        assert len(github.calls) <= 3 * 40
        github.change({"rerun": {"api": "passed"}})
        act(github)
        assert marked(github)[1:] == [[]] and triage(github).report["status"] == "passing"


def test_a_job_cannot_hide_behind_its_name():
    with FakeGitHub({"pr": {"jobs": {"triagebot annotations": monorepo.job("go-build"), "b": "passed"}}}) as github:
        assert triage(github).jobs["triagebot annotations"]["verdict"] == "new"


@pytest.mark.parametrize(
    "change", [{"files": monorepo.FILES}, {"pr": {"jobs": {"api": "passed"}}}], ids=["not-asked-for", "green"]
)
def test_no_check_is_made(change, act):
    with FakeGitHub(monorepo.one_job() | ON | change) as github:
        assert (act(github).code, marked(github)) == (0, [])


def test_fifty_at_most(act):
    log = "".join(f"services/api/api/tax.py:{line}:1: F821 undefined name 'rate{line}'\n" for line in range(1, 61))
    with FakeGitHub(ON | {"pr": {"jobs": {"lint": log}}}) as github:
        act(github)
        assert len(marked(github)[0]) == 50


def test_a_refusal_names_the_permission(act):
    with FakeGitHub(monorepo.one_job() | ON | {"token": "read-only"}) as github:
        ran = act(github)
    assert ran.code == 0 and "`checks: write`" in ran.err


def test_init_grants_the_permission(tmp_path, monkeypatch):
    for folder in (".git", ".github/workflows"):
        (tmp_path / folder).mkdir(parents=True)
    (tmp_path / ".github/workflows/ci.yml").write_text("on: pull_request\n")
    monkeypatch.chdir(tmp_path)
    for settings, times in (("", 0), ("annotations: true\n", 2)):
        (tmp_path / ".github/triagebot.yml").write_text(settings)
        triagebot("init", "--force")
        assert (tmp_path / ".github/workflows/triagebot.yml").read_text().count("checks: write") == times
