"""`pr` on the fake GitHub: what scenarios cannot say."""

import subprocess
import sys
import threading
from datetime import timedelta

import pytest
from bot import PULL, triage, triagebot
from fake_github import FakeGitHub
from fake_github.acceptance.markdown import outside_code
from fake_github.web import Response
from samples import HEADER, NETWORK, REFUND, SEARCH

from triagebot.forge.github import budget, client

RED = {"main": [{"jobs": {"test": "passed"}}], "pr": {"jobs": {"test": REFUND}}}
INHERITED = {"main": [{"jobs": {"test": REFUND}}], "pr": {"jobs": {"test": REFUND}}}


def posted(world):
    with FakeGitHub(world) as github:
        assert triage(github, "--post").code == 0
        return github.world.pull.bot_comments[0].body


@pytest.mark.parametrize(
    ("change", "reference", "code", "said"),
    [
        ({"GITHUB_TOKEN": ""}, PULL, 2, "Set GITHUB_TOKEN"),
        ({"GITHUB_TOKEN": "wrong"}, PULL, 3, "wrong or has expired"),
        ({"GITHUB_API_URL": "nowhere"}, PULL, 2, "GITHUB_API_URL"),
        ({}, "example/none#42", 3, "Check the owner"),
        ({}, "shop 42", 2, "OWNER/REPO#123"),
    ],
)
def test_bad_input_gets_its_fix(change, reference, code, said):
    with FakeGitHub(RED) as github:
        ran = triagebot("pr", reference, env=github.environment() | change)
    assert (ran.code, ran.out) == (code, "") and said in ran.err


def test_another_servers_token_is_not_sent_to_github_com():
    with FakeGitHub(RED) as github:
        ran = triage(github, env=github.proxy_environment() | {"GITHUB_API_URL": ""})
        assert (ran.code, github.world.violations) == (2, [])


def test_a_missing_permission_is_named():
    with FakeGitHub(RED | {"faults": [{"route": "*/actions/runs", "status": 403}]}) as github:
        assert "`actions: read`" in triage(github).err


def test_unlisted_statuses_are_never_a_pass():
    world = {"pr": {"jobs": {"test": "passed"}}, "faults": [{"route": "*/status", "status": 403}]}
    with FakeGitHub(world) as github:
        report = triage(github).report
    assert report["status"] == "undecided" and "`statuses: read`" in report["notes"][0]


def test_a_url_names_the_pull_request_too():
    with FakeGitHub(RED) as github:
        ran = triagebot("pr", f"{github.world.repo_web}/pull/42/files", "--fail-on", "new", env=github.environment())
    assert ran.code == 1 and "TestRefund" in ran.out


def test_upstream_names_where_it_began_and_what_to_rebase_onto():
    results = {"good": "passed", "bad": REFUND, "tested": REFUND, "fix": "passed", "tip": "passed"}
    main = [{"id": name, "jobs": {"test": result}} for name, result in results.items()]
    with FakeGitHub({"main": main, "pr": {"tested": "tested", "jobs": {"test": REFUND}}}) as github:
        job, shas = triage(github).jobs["test"], [commit.sha[:7] for commit in github.world.main[1:]]
    assert f"began at {shas[1]}" in job["reason"]
    assert f"rebase onto {shas[3]}" in job["next_step"]
    assert len(job["evidence"]) == 2


def test_the_advice_to_rebase_is_not_folded_away():
    main = [{"id": "tested", "jobs": {"test": REFUND}}, {"jobs": {"test": "passed"}}]
    assert (
        "rebase onto"
        in posted({"main": main, "pr": {"tested": "tested", "jobs": {"test": REFUND}}}).split("<details>")[0]
    )


def test_upstream_names_a_range_where_commits_had_no_run():
    main = [{"jobs": {"test": "passed"}}, {}, {"jobs": {"test": REFUND}}]
    with FakeGitHub(INHERITED | {"main": main}) as github:
        good, _, bad = (commit.sha[:7] for commit in github.world.main[1:])
        assert f"began in {good}..{bad}" in triage(github).jobs["test"]["reason"]


def test_a_flake_says_how_often_it_was_seen():
    with FakeGitHub(RED | {"others": [{"jobs": {"test": [REFUND, "passed"]}}] * 2}) as github:
        assert "2 times" in triage(github).jobs["test"]["reason"]


def test_a_flake_in_a_changed_test_is_warned_of_though_all_is_green():
    with FakeGitHub({"pr": {"diff": {"refund_test.go": None}, "jobs": {"test": [REFUND, "passed"]}}}) as github:
        assert "race" in triagebot("pr", PULL, "--format", "markdown", env=github.environment()).out


def test_a_log_cannot_claim_a_base_that_is_not_on_the_branch():
    world = RED | {"others": [{"runs": [{"event": "push", "jobs": {"test": REFUND}}]}]}
    with FakeGitHub(world) as github:
        pull, other = github.world.pull, github.world.pulls[43]
        pull.merge.message = f"Merge {pull.head.sha} into {other.head.sha}"
        assert triage(github).jobs["test"]["verdict"] == "new"


def test_a_branch_made_from_this_one_is_no_witness():
    with FakeGitHub(RED | {"others": [{"fork": "stranger", "jobs": {"test": [REFUND, "passed"]}}]}) as github:
        github.world.pulls[43].head.parents[:] = [github.world.pull.head]
        assert triage(github).jobs["test"]["verdict"] == "new"


def test_a_failure_with_annotations_in_a_step_that_passed_is_not_the_jobs():
    job = {"setup": f"##[error]{HEADER}##[error]Process completed with exit code 1.\n", "log": REFUND}
    with FakeGitHub(INHERITED | {"pr": {"jobs": {"test": job}}}) as github:
        assert [each["test"] for each in triage(github).jobs["test"]["findings"]] == [
            "example.com/shop/billing.TestRefund"
        ]


def test_a_later_step_with_no_header_does_not_hide_the_failed_one(monkeypatch):
    from fake_github.world import steps

    stop = steps.Step("Stop containers", 5, ["Stop and remove container: db", "Remove container network"])
    monkeypatch.setattr(steps, "_closing", lambda checked_out: [stop])
    job = {"log": REFUND, "then": [{"step": "Search", "log": SEARCH}]}
    with FakeGitHub({"pr": {"jobs": {"test": job}}}) as github:
        assert [each["test"] for each in triage(github).jobs["test"]["findings"]] == [
            "example.com/shop/billing.TestRefund",
            "example.com/shop/search.TestSearch",
        ]


def test_a_clock_that_disagrees_with_the_log_loses_no_failure(monkeypatch):
    from fake_github.shapes import actions

    stamp = actions.stamp
    monkeypatch.setattr(actions, "stamp", lambda time: stamp(time + timedelta(seconds=5)))
    job = {"log": REFUND, "then": [{"step": "Search", "log": SEARCH}]}
    with FakeGitHub(INHERITED | {"pr": {"jobs": {"test": job}}}) as github:
        assert triage(github).jobs["test"]["verdict"] == "new"


def test_the_comment_links_the_step_and_holds_the_settings_links():
    settings = "links:\n  - {title: Preview, url: 'https://docs.example.com/{pr}/{sha}'}\n"
    body = posted(RED | {"files": {".github/triagebot.yaml": settings}})
    assert "#step:3:4)" in body
    assert "[Preview](https://docs.example.com/42/" in body and "{sha}" not in body
    assert "Wrong verdict?" in body and "triagebot:off" in body


def test_a_known_issue_is_not_refused_for_resembling_bundled_examples():
    body = "```yaml\npatterns: [{id: shop.total, match: 'got 12, want 15|test_rate|test_total', verdict: flaky}]\n```"
    with FakeGitHub(RED | {"issues": [{"by": "maintainer", "labels": ["triagebot:known"], "body": body}]}) as github:
        job = triage(github).jobs["test"]
    assert job["verdict"] == "flaky" and job["evidence"][0].endswith("/issues/901")


def test_an_author_can_opt_out():
    with FakeGitHub(RED | {"files": {".github/triagebot.yml": "opt-out: [Maintainer]"}}) as github:
        assert "opted out" in triage(github, "--post").err
        assert github.world.pull.bot_comments == []


def test_a_template_overrides_a_block():
    template = '{% extends "comment.md.j2" %}{% block footer %}Ask in the chat about {{ commit }}.{% endblock %}'
    body = posted(RED | {"files": {".github/triagebot/comment.md.j2": template}})
    assert "Ask in the chat" in body and "TestRefund" in body and "Wrong verdict?" not in body


@pytest.mark.parametrize("template", ["{{ heading.__class__.__mro__ }}", "{% if %}", "{{ 'x' * 70000 }}", "{{ typo }}"])
def test_a_bad_template_costs_only_itself(template):
    body = posted(RED | {"files": {".github/triagebot/comment.md.j2": template}})
    assert "TestRefund" in body and "was not used" in body


@pytest.mark.parametrize(
    "jobs", [{"port_{1..256}": NETWORK}, {"port_{1..100}": HEADER.replace("price", "<<job>>" * 40)}]
)
def test_the_comment_fits_and_says_what_it_left_out(jobs):
    body = posted({"files": {".github/triagebot.yml": "max-requests: 900"}, "pr": {"jobs": jobs}})
    assert len(body) < 65_000
    assert "more" in body and "Wrong verdict?" in outside_code(body)


def test_a_comment_of_format_1_is_edited():
    comment = {"by": "github-actions[bot]", "body": "<!-- triagebot:1 -->\nAn earlier comment"}
    with FakeGitHub(RED | {"pr": RED["pr"] | {"comments": [comment]}}) as github:
        triage(github, "--post")
        assert ["TestRefund" in each.body for each in github.world.pull.comments] == [True]


def test_another_apps_copy_of_the_marker_is_left_alone():
    comment = {"by": "parrot[bot]", "body": "<!-- triagebot:1 -->\nEcho"}
    with FakeGitHub(RED | {"pr": RED["pr"] | {"comments": [comment]}}) as github:
        triage(github, "--post")
        assert [each.posted for each in github.world.pull.comments] == [False, True]
        assert github.world.violations == []


def before(github, method, ending, act):
    """Has `act` called as each such request arrives. What it returns, if anything, is the answer."""
    answer = github.answer

    def intercept(verb, target, headers, body):
        special = act() if verb == method and ending in target else None
        return special if isinstance(special, Response) else answer(verb, target, headers, body)

    github.answer = intercept


def test_nothing_is_written_for_a_commit_that_was_superseded_meanwhile():
    with FakeGitHub(RED) as github:
        before(github, "GET", "/files", lambda: github.change({"push": {"jobs": {"test": "running"}}}))
        assert "newer commit" in triage(github, "--post").err
        assert github.world.pull.bot_comments == []


def test_two_invocations_at_once_leave_one_comment(tmp_path):
    with FakeGitHub(RED) as github:
        before(github, "POST", "/comments", threading.Barrier(2, timeout=60).wait)
        command = [sys.executable, "-m", "triagebot", "pr", PULL, "--post"]
        environment = github.environment() | {"XDG_CACHE_HOME": str(tmp_path)}
        both = [subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL) for _ in range(2)]
        assert [each.wait() for each in both] == [0, 0]
        assert len(github.world.pull.bot_comments) == 1
        assert triage(github, env=environment).jobs["test"]["verdict"] == "new"


def test_a_download_that_stops_half_way_is_tried_again():
    with FakeGitHub(INHERITED) as github:
        faults = iter([Response(200, b"half of a log", cut=True)])
        before(github, "GET", "/results/", lambda: next(faults, None))
        assert triage(github).jobs["test"]["verdict"] == "upstream"


def test_a_download_that_stalls_is_reported(monkeypatch):
    monkeypatch.setattr(client, "STALL", 0.05)
    with FakeGitHub(INHERITED) as github:
        released = threading.Event()
        before(github, "GET", "/results/", released.wait)
        job = triage(github).jobs["test"]
        released.set()
    assert job["verdict"] == "unknown" and "broke off twice" in job["reason"]


def test_a_secondary_rate_limit_is_waited_out():
    with FakeGitHub(INHERITED) as github:
        faults = iter([Response(403, b'{"message": "secondary rate limit"}', {"Retry-After": "0"})])
        before(github, "GET", "/logs", lambda: next(faults, None))
        assert triage(github).jobs["test"]["verdict"] == "upstream"


def test_past_the_deadline_what_is_known_is_posted(monkeypatch):
    with FakeGitHub(INHERITED) as github:
        before(github, "GET", "/logs", lambda: monkeypatch.setattr(budget.Budget, "is_late", True))
        assert triage(github, "--post").jobs["test"]["verdict"] == "unknown"
        assert "time allowed" in github.world.pull.bot_comments[0].body
