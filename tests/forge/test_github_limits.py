"""What keeps one odd answer, one broad issue or one costly kind of evidence from spoiling a pull request's triage."""

import json

import pytest
from bot import triage
from fake_github import FakeGitHub
from fake_github.web import Response
from samples import HEADER, PLAIN_REFUND, REFUND, SEARCH

from triagebot.forge.github import repository

RED = {"main": [{"jobs": {"test": "passed"}}], "pr": {"jobs": {"test": REFUND}}}

# What GitHub's description of its API allows to be null.
NULLABLE = {
    *("actor", "author", "body", "committer", "completed_at", "description", "details_url", "head_branch"),
    *("head_commit", "message", "runner_name", "started_at", "target_url", "title", "user"),
}


def rewrite(github, change):
    """Passes every JSON object that the fake sends through `change`."""
    answer = github.answer

    def intercept(*request):
        response = answer(*request)
        if "json" in response.headers.get("Content-Type", ""):
            response.body = json.dumps(json.loads(response.body, object_hook=change)).encode()
        return response

    github.answer = intercept


def known_issue(match):
    body = f"```yaml\npatterns:\n- {{id: known, match: '{match}', verdict: flaky}}\n```\n"
    return {"by": "maintainer", "labels": ["triagebot:known"], "body": body}


def test_null_wherever_it_is_allowed_is_no_failure():
    def nulled(record):
        return record | dict.fromkeys(record.keys() & NULLABLE - ({"message"} if "tree" in record else set()))

    pull = RED["pr"] | {"comments": [{}], "statuses": {"other": "failure"}}
    with FakeGitHub(RED | {"pr": pull, "issues": [known_issue("TestSearch")]}) as github:
        rewrite(github, nulled)
        assert triage(github, "--post").jobs["test"]["verdict"] == "new"
        assert len(github.world.pull.bot_comments) == 1


def test_an_empty_answer_is_a_failed_request():
    with FakeGitHub(RED) as github:
        answer = github.answer
        github.answer = lambda verb, path, *rest: Response(200) if "/files" in path else answer(verb, path, *rest)
        assert triage(github).jobs["test"]["verdict"] == "unknown"


def test_a_run_that_was_skipped_whole_is_not_awaited():
    with FakeGitHub({"pr": {"jobs": {"test": "skipped"}}}) as github:
        assert triage(github).report["status"] == "passing"


def test_an_edit_that_fails_once_is_sent_again():
    with FakeGitHub(RED) as github:
        triage(github, "--post")
        github.change({"push": {"jobs": {"test": SEARCH}}, "faults": [{"route": "PATCH *", "status": 502, "times": 1}]})
        assert triage(github, "--post").code == 0
        assert "TestSearch" in github.world.pull.bot_comments[0].body


@pytest.mark.parametrize("match", [".", "FAIL"])
def test_a_known_issue_that_would_excuse_any_failure_is_not_used(match):
    with FakeGitHub(RED | {"issues": [known_issue(match)]}) as github:
        ran = triage(github)
    assert ran.jobs["test"]["verdict"] == "new"
    assert "Known issue 901 was not used" in ran.report["notes"][0]


def test_artifacts_leave_requests_for_the_base():
    job = {"log": REFUND, "artifacts": [{"name": f"results-{number}"} for number in range(5)]}
    world = {"main": [{"jobs": {"test {1..8}": "passed"}}], "pr": {"jobs": {"test {1..8}": job}}}
    with FakeGitHub(world | {"files": {".github/triagebot.yml": "max-requests: 60"}}) as github:
        assert {job["verdict"] for job in triage(github).jobs.values()} == {"new"}


@pytest.mark.parametrize("other_failures", [0, 3])
def test_where_a_long_break_began_is_found_in_few_logs(other_failures):
    results = ["passed", *[SEARCH] * other_failures, *[REFUND] * (9 - other_failures)]
    with FakeGitHub(RED | {"main": [{"jobs": {"test": result}} for result in results]}) as github:
        assert f"began at {github.world.main[2 + other_failures].sha[:7]}." in triage(github).jobs["test"]["reason"]
        assert sum("/logs" in call.target for call in github.calls) <= (7 if other_failures else 4)


def test_a_pattern_for_one_job_is_applied_to_its_base_log_too(classify):
    patterns = "patterns:\n- {id: till, match: 'money/price', jobs: ['job*']}\n"
    job = classify(HEADER, base=HEADER, patterns=patterns)
    assert (job["findings"][0]["pattern"], job["verdict"]) == ("till", "upstream")


def test_one_name_in_three_workflows_is_three_jobs():
    def everywhere(result):
        return {"runs": [{"workflow": name, "jobs": {"test": result}} for name in ("CI", "Arm", "Wasm")]}

    with FakeGitHub({"main": [everywhere("passed")], "pr": everywhere(REFUND)}) as github:
        assert [job["confidence"] for job in triage(github).report["jobs"]] == ["confirmed"] * 3


def test_a_step_that_was_skipped_before_the_failure_is_no_hidden_work():
    ci, skipped = {"jobs": {"test": PLAIN_REFUND}}, "Run actions/checkout@v5"
    with FakeGitHub({"main": [ci], "pr": ci}) as github:
        rewrite(github, lambda record: record | {"conclusion": "skipped"} if record.get("name") == skipped else record)
        assert triage(github).report["status"] == "excused"


def test_a_diff_at_githubs_cap_may_hold_any_file(monkeypatch):
    monkeypatch.setattr(repository, "MOST_FILES", 1)
    with FakeGitHub(RED | {"others": [{"jobs": {"test": [REFUND, "passed"]}}]}) as github:
        assert triage(github).jobs["test"]["verdict"] == "unknown"
