"""CircleCI's logs are judged like any others."""

import json

import pytest
from bot import triage
from fake_github import FakeGitHub
from fake_github.shapes import checks
from fake_github.web import Response
from samples import HEADER, REFUND, SEARCH

NAME = "ci/circleci: test"


def judged(monkeypatch, base, change, project="example/shop"):
    """The job, where `base` and `change` are what its one step did; and the headers that CircleCI was sent."""
    monkeypatch.setattr(checks, "OTHER_CI", f"https://circleci.com/gh/{project}")
    main = [{"statuses": {NAME: "failure" if base.get("failed") else "success"}}]
    with FakeGitHub({"main": main, "pr": {"statuses": {NAME: "failure"}}}) as github:
        world, answer, sent = github.world, github.answer, []
        actions = {str(world.main[-1].statuses[0].id): base, str(world.pull.head.statuses[0].id): change}

        def serve(method, target, headers, body):
            if not target.startswith("/circle/"):
                return answer(method, target, headers, body)
            sent.append(headers)
            action = actions[number := target.rpartition("/")[2]]
            job = {"steps": [{"actions": [action | {"output_url": f"{world.web}/circle/output/{number}"}]}]}
            data = [{"type": "out", "message": action.get("log", "")}] if "/output/" in target else job
            return Response(action.get("http", 200), json.dumps(data).encode())

        github.answer = serve
        ran = triage(github, env={"TRIAGEBOT_CIRCLECI_ORIGIN": f"{world.web}/circle", "CIRCLE_TOKEN": "circle"})
    return ran, sent


def failed(log, **more):
    return {"failed": True, "log": log, **more}


@pytest.mark.parametrize(
    ("base", "change", "verdict", "status"),
    [
        (failed(REFUND), failed(REFUND), "upstream", "undecided"),
        (failed(SEARCH), failed(REFUND), "new", "new"),
        (failed(HEADER), failed(HEADER), "upstream", "undecided"),
        ({"log": "ok\n"}, {"status": "timedout", "log": "Waiting\n"}, "new", "new"),
        (failed(REFUND), failed(REFUND, http=404), "unknown", "undecided"),
        (failed(REFUND), failed(REFUND, truncated=True), "unknown", "undecided"),
    ],
    ids=["upstream", "new", "hidden work", "time-out", "private", "truncated"],
)
def test_verdict(base, change, verdict, status, monkeypatch):
    ran, sent = judged(monkeypatch, base, change)
    assert (ran.jobs[NAME]["verdict"], ran.report["status"]) == (verdict, status)
    assert sent[0]["circle-token"] == "circle" and not any("authorization" in headers for headers in sent)


def test_another_projects_job_is_only_linked(monkeypatch):
    ran, sent = judged(monkeypatch, failed(REFUND), failed(REFUND), project="stranger/secrets")
    assert (ran.jobs[NAME]["verdict"], sent) == ("unknown", [])
