"""`/triagebot accept`, beyond what the scenarios play."""

import json
from datetime import timedelta

import pytest
from bot import triage, triagebot
from fake_github import FakeGitHub
from fake_github.events import action_environment
from samples import REFUND, SEARCH

ACCEPT = {"event": "issue_comment", "by": "maintainer", "body": "/triagebot accept main's refund test is broken"}


@pytest.fixture
def status_after(tmp_path):
    def act(github, event):
        ran = triagebot("action", env=github.environment() | action_environment(github.world, event, tmp_path))
        assert ran.code == 0, ran.err
        pull = github.world.pull
        return (pull.queued or pull.head).latest_statuses["triagebot"].state

    return act


def shop(settings="", **pull):
    files = {".github/triagebot.yml": f"status: true\n{settings}"}
    return FakeGitHub({"main": [{"jobs": {"test": REFUND}}], "pr": {"jobs": {"test": REFUND}} | pull, "files": files})


def test_it_turns_the_commit_status_green_but_not_the_report(status_after):
    with shop() as github:
        assert status_after(github, {"event": "workflow_run"}) == "failure"
        assert status_after(github, ACCEPT) == "success"
        report = triage(github).report
        comment = github.world.pull.bot_comments[0].body
        assert "main's refund test is broken" in comment and "rebase" not in comment
    assert report["status"] == "undecided"
    assert report["accepted"] == {"by": "maintainer", "reason": "main's refund test is broken"}


@pytest.mark.parametrize("event", [ACCEPT | {"by": "stranger"}, ACCEPT | {"body": "/triagebot accept"}])
def test_it_needs_write_access_and_a_reason(status_after, event):
    with shop() as github:
        status_after(github, {"event": "workflow_run"})
        assert status_after(github, event) == "failure"


@pytest.mark.parametrize("body", [f"{ACCEPT['body']}, or not", "Never mind."])
def test_an_edit_takes_it_back(status_after, body, tmp_path):
    with shop() as github:
        assert status_after(github, ACCEPT) == "success"
        comment = github.world.pull.comments[0]
        comment.body, comment.updated = body, comment.updated + timedelta(minutes=1)
        env = github.environment() | {"GITHUB_EVENT_NAME": "issue_comment", "GITHUB_REPOSITORY": "example/shop"}
        payload = json.loads((tmp_path / "event.json").read_text())
        payload |= {"action": "edited", "changes": {"body": {"from": ACCEPT["body"]}}}
        payload["comment"]["body"] = body
        (tmp_path / "event.json").write_text(json.dumps(payload))
        triagebot("action", env=env | {"GITHUB_EVENT_PATH": str(tmp_path / "event.json")})
        assert github.world.pull.head.latest_statuses["triagebot"].state == "failure"


def test_it_never_covers_a_job_under_never_excuse(status_after):
    with shop("never-excuse: [Test]") as github:
        assert status_after(github, ACCEPT) == "failure"


def test_nor_such_a_job_that_the_failure_skipped(status_after):
    with shop("never-excuse: [security]", jobs={"test": REFUND, "security": "skipped"}) as github:
        assert status_after(github, ACCEPT) == "failure"


def test_it_does_not_cover_a_failure_that_ended_later(status_after):
    with shop() as github:
        assert status_after(github, ACCEPT) == "success"
        comment = github.world.pull.comments[0]
        comment.created = comment.updated = github.world.pull.head.time + timedelta(minutes=10)
        github.change({"push": {"jobs": {"test": REFUND}}})
        assert status_after(github, {"event": "workflow_run"}) == "failure"


@pytest.mark.parametrize(("in_queue", "state"), [(REFUND, "success"), (REFUND + SEARCH, "failure")])
def test_in_the_queue_it_covers_only_the_same_failures(status_after, in_queue, state):
    with shop(queue={"jobs": {"test": in_queue}}, comments=[{"by": "maintainer", "body": ACCEPT["body"]}]) as github:
        (comment,) = github.world.pull.comments
        comment.created = comment.updated = github.world.pull.head.time + timedelta(minutes=4)
        assert status_after(github, {"event": "workflow_run"}) == state
