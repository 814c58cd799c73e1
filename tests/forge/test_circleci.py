"""CircleCI's logs are judged like any others."""

import json
from urllib.parse import unquote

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


JOB = "0b6a4c1e-52d7-4f0a-9c3b-7e1d2a8f4b60"
APP_LINKS = [
    f"https://app.circleci.com/workflow/{JOB[::-1]}/job/{JOB}?utm_source=github",
    f"https://app.circleci.com/pipelines/circleci/9xQe/4TzW/17/workflows/{JOB[::-1]}/jobs/{JOB}",
    f"https://app.circleci.com/pipelines/circleci/9xQe/4TzW/17/workflows/{JOB[::-1]}/jobs/88",
]


@pytest.mark.parametrize("is_this_commits", [True, False])
@pytest.mark.parametrize("link", APP_LINKS)
def test_a_link_from_the_github_app_is_read_if_the_job_ran_for_this_commit(link, is_this_commits, monkeypatch):
    status = checks.status
    monkeypatch.setattr(checks, "status", lambda *record: status(*record) | {"target_url": link})
    with FakeGitHub({"pr": {"statuses": {NAME: "failure"}}}) as github:
        world, answer = github.world, github.answer
        sha = world.pull.head.sha if is_this_commits else "f" * 40
        machines = [{"steps": [{"num": 102, "outcome": outcome}]} for outcome in ("succeeded", "failed")]
        job = {"attributes": {"parallel_executions": machines}, "references": {"workflow": {"id": "w"}}}
        action = {"failed": True, "output_url": f"{world.web}/circle/api/output"}
        served = {
            f"v3/jobs/{JOB}": json.dumps({"data": job}),
            f"v3/jobs/{JOB}/stdout?filter[execution]=1&filter[step_num]=102": "Testing\n",
            f"v3/jobs/{JOB}/stderr?filter[execution]=1&filter[step_num]=102": REFUND,
            "v2/workflow/w": json.dumps({"pipeline_id": "p"}),
            "v2/pipeline/p": json.dumps({"trigger_parameters": {"git": {"checkout_sha": sha}}}),
            "v1.1/project/circleci/9xQe/4TzW/88": json.dumps({"vcs_revision": sha, "steps": [{"actions": [action]}]}),
            "output": json.dumps([{"message": REFUND}]),
        }

        def serve(method, target, *rest):
            path = unquote(target).partition("/circle/api/")[2]
            return Response(200, served[path].encode()) if path else answer(method, target, *rest)

        github.answer = serve
        ran = triage(github, env={"TRIAGEBOT_CIRCLECI_ORIGIN": f"{world.web}/circle", "CIRCLE_TOKEN": "circle"})
    assert (ran.jobs[NAME]["verdict"], "TestRefund" in ran.out) == (
        ("new", True) if is_this_commits else ("unknown", False)
    )


def test_another_projects_job_is_only_linked(monkeypatch):
    ran, sent = judged(monkeypatch, failed(REFUND), failed(REFUND), project="stranger/secrets")
    assert (ran.jobs[NAME]["verdict"], sent) == ("unknown", [])
