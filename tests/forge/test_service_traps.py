"""Where GitHub behaves otherwise than one would think. docs/reference/first-live-run.md has the table."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta
from pathlib import Path
from types import SimpleNamespace

import pytest
from bot import triage, triagebot
from fake_github import FakeGitHub
from fake_github.events import action_environment
from fake_github.web import Response
from samples import NETWORK, REFUND

from triagebot.action import waiting
from triagebot.forge.github import budget, client, logs
from triagebot.forge.github.owners import Owners

GREEN, BROKEN = {"jobs": {"test": "passed"}}, {"jobs": {"test": REFUND}}
RED = {"main": [GREEN], "pr": BROKEN}
DOCS = {"workflow": "Docs", "jobs": {"site": "passed"}}
WORKFLOW = """
on: {workflow_run: {workflows: [CI, Docs]}, status: {}}
jobs: {triage: {timeout-minutes: 20}}
"""
GATED = {"files": {".github/triagebot.yml": "status: true", ".github/workflows/triagebot.yml": WORKFLOW}}
RERUNNING = {"files": GATED["files"] | {".github/triagebot.yml": "status: true\nrerun: true"}}


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    """Time passes at once. What is put in `then` happens, one at a time, while the Action waits for CI."""
    clock = SimpleNamespace(slept=0, then=[])

    def sleep(seconds):
        clock.slept += seconds
        if clock.then and seconds >= waiting.FIRST_PAUSE:
            clock.then.pop(0)()

    for module in (budget, client, logs, waiting):
        monkeypatch.setattr(module, "time", SimpleNamespace(sleep=sleep, monotonic=lambda: clock.slept))
    return clock


@pytest.fixture
def act(tmp_path):
    def run(github, env=None, **event):
        variables = action_environment(github.world, event, tmp_path) | {
            "RUNNER_TEMP": str(tmp_path),
            "GITHUB_JOB": "triage",
            "GITHUB_WORKFLOW_REF": "example/shop/.github/workflows/triagebot.yml@refs/heads/main",
        }
        ran = triagebot("action", env=github.environment() | variables | (env or {}))
        ran.outputs = dict(line.split("=", 1) for line in Path(variables["GITHUB_OUTPUT"]).read_text().splitlines())
        return ran

    return run


def states(commit):
    """Of the bot's own status, oldest first."""
    return [status.state for status in commit.statuses if status.name == "triagebot"]


def fault(route, status, **more):
    return {"faults": [{"route": route, "status": status, **more}]}


# Lists of runs


@pytest.mark.parametrize("others", [{"statuses": {"farm": "success"}}, {"runs": [DOCS]}])
def test_a_run_that_the_list_omits_is_found_by_its_checks(others):
    with FakeGitHub(RED | {"pr": BROKEN | others, "unlisted": ["CI"]}) as github:
        assert triage(github).jobs["test"]["verdict"] == "new"


@pytest.mark.parametrize("run", [{"result": "startup-failure"}, {"result": "awaiting-approval"}])
def test_an_omitted_run_with_no_job_keeps_the_status_from_passing(run, act):
    pull = GREEN | {"runs": [run | {"workflow": "Docs"}]}
    with FakeGitHub(GATED | {"pr": pull, "unlisted": ["Docs"]}) as github:
        act(github, workflow="CI")
        assert states(github.world.pull.head) == ["failure"]


def test_the_events_own_run_counts_though_nothing_lists_it(act):
    pull = GREEN | {"runs": [{"workflow": "Docs", "result": "startup-failure"}]}
    with FakeGitHub({"pr": pull, "unlisted": ["Docs"]}) as github:
        assert act(github, workflow="Docs").outputs["unknown"] == "1"


@pytest.mark.parametrize(
    ("held", "tries", "status"),
    [
        ("success", ["passed", REFUND], "new"),
        ("in_progress", ["passed"], "passing"),
        ("failure", [REFUND, "passed"], "passing"),
        ("action_required", [REFUND], "new"),
    ],
)
def test_a_run_that_is_listed_as_it_was_is_asked_for_again(held, tries, status):
    with FakeGitHub(RED | {"pr": {"jobs": {"test": tries}}, "listed_as": {"CI": held}}) as github:
        assert triage(github).report["status"] == status


def test_a_second_attempt_that_is_listed_as_the_first_is_not_rerun(act):
    world = {"pr": {"jobs": {"test": ["passed", "runner-shutdown"]}}, "files": {".github/triagebot.yml": "rerun: true"}}
    with FakeGitHub(world | {"listed_as": {"CI": "failure"}}) as github:
        assert act(github).outputs["flaky"] == "1" and github.world.reruns == []


def test_jobs_that_cannot_be_listed_take_back_a_passing_status(act):
    with FakeGitHub(GATED | {"pr": GREEN}) as github:
        act(github)
        github.change({"rerun": {"test": REFUND}} | fault("*/jobs", 502))
        assert (act(github).code, states(github.world.pull.head)) == (3, ["success", "error"])


def test_a_large_matrix_is_listed_in_smaller_pages(act):
    passed = {"part {1..95}": "passed"}
    with FakeGitHub({"main": [{"jobs": passed}], "pr": {"jobs": passed | {"part 95": REFUND}}}) as github:
        github.change({"largest_page": 87})
        assert act(github).outputs["new"] == "1" and "part 95" in github.world.pull.bot_comments[0].body
        assert sum(call.status == 502 for call in github.calls) == 3  # the base's jobs are not asked for that way


def test_a_list_that_fails_part_way_repeats_and_loses_nothing():
    pull = {"jobs": {"part {1..130}": "passed"}}
    with FakeGitHub({"pr": pull} | fault("*/jobs", 502, after=1, times=3)) as github:
        assert [job["name"] for job in triage(github).report["jobs"]] == [f"part {n}" for n in range(1, 131)]


def test_a_base_run_that_the_list_omits_does_not_let_an_older_one_excuse():
    with FakeGitHub({"main": [BROKEN, GREEN], "pr": BROKEN, "unlisted": ["CI"]}) as github:
        assert triage(github).jobs["test"]["verdict"] == "new"


def test_the_history_keeps_a_run_that_the_list_omits(tmp_path):
    def runs_counted():
        arguments = ("report", "example/shop", "--format", "json", "--history", tmp_path / "history.sqlite")
        return triagebot(*arguments, env=github.environment()).report["coverage"]["runs"]

    with FakeGitHub(RED) as github:
        assert runs_counted() == 2
        github.change({"unlisted": ["CI"]})
        assert runs_counted() == 2


def test_the_bots_own_runs_crowd_out_no_evidence():
    own = [{"workflow": "triagebot", "event": "workflow_run", "jobs": {"Triage": "passed"}}] * 250
    flake = {"age": "3d", "runs": [{"workflow": "Arm", "jobs": {"test": [REFUND, "passed"]}}]}
    outcomes = []
    for runs in ([], own):
        main = [GREEN | {"age": "4d"}, GREEN | {"runs": runs}]
        with FakeGitHub(RED | {"main": main, "others": [flake]}) as github:
            outcomes.append(
                (triage(github).jobs["test"]["verdict"], [call for call in github.calls if "&page=" in call.target])
            )
    assert outcomes == [("flaky", [])] * 2


# The merge queue


@pytest.mark.parametrize(
    ("queue", "event"),
    [
        (GREEN | {"statuses": {"farm": "failure"}}, {}),
        (GREEN | {"checks": {"farm": "failure"}}, {}),
        ({"statuses": {"farm": "failure"}}, {"event": "status", "name": "farm"}),
        ({"checks": {"farm": "failure"}}, {"event": "check_suite"}),
    ],
)
def test_another_ci_failing_in_the_queue_fails_its_commit(queue, event, act):
    with FakeGitHub(GATED | {"pr": GREEN | {"statuses": {"farm": "success"}, "queue": queue}}) as github:
        act(github, **event)
        assert states(github.world.pull.queued) == ["failure"]


def test_a_turn_in_the_queue_that_the_list_omits_is_judged(act):
    queue = {"runs": [GREEN | {"workflow": "Docs"}, BROKEN | {"workflow": "Queue"}]}
    with FakeGitHub(GATED | {"pr": GREEN | {"queue": queue}, "unlisted": ["Docs", "Queue"]}) as github:
        act(github, workflow="Docs")
        assert states(github.world.pull.queued) == ["failure"]


def test_the_queues_commit_gets_its_status_after_a_flake_on_the_head(act):
    with FakeGitHub(GATED | {"pr": {"jobs": {"test": [REFUND, "passed"]}, "queue": GREEN}}) as github:
        act(github)
        assert states(github.world.pull.queued) == ["success"]


# A required status


def finish_check(github, state):
    checks = github.world.pull.head.checks
    checks[0] = replace(checks[0], state=state)


@pytest.mark.parametrize("event", ["check_run", "check_suite"])
def test_an_apps_check_can_start_the_bot(event, act):
    with FakeGitHub(GATED | {"pr": GREEN | {"checks": {"scan": "success"}}}) as github:
        assert (act(github, event=event).code, states(github.world.pull.head)) == (0, ["success"])


@pytest.mark.parametrize("state", ["success", "failure"])
def test_it_waits_for_an_apps_check(state, act, clock):
    with FakeGitHub(GATED | {"pr": GREEN | {"checks": {"scan": "pending"}}}) as github:
        clock.then += [lambda: None, lambda: finish_check(github, state)]
        assert act(github).outputs["status"] != "pending"
        assert states(github.world.pull.head) == ["pending", state]


@pytest.mark.parametrize("run", [{"workflow": "Docs", "event": "dynamic"}, {"workflow": "Added by this change"}])
def test_it_waits_for_a_run_that_it_does_not_follow(run, act, clock):
    with FakeGitHub(GATED | {"pr": GREEN | {"runs": [run | {"jobs": {"scan": "running"}}]}}) as github:
        clock.then.append(lambda: github.change({"finish": {"scan": "passed"}}))
        act(github)
        assert states(github.world.pull.head) == ["pending", "success"]


@pytest.mark.parametrize(("second", "state"), [("passed", "success"), (REFUND, "failure")])
def test_it_waits_for_its_own_rerun(second, state, act, clock):
    with FakeGitHub(RERUNNING | {"main": [GREEN], "pr": {"jobs": {"test": NETWORK}}}) as github:
        clock.then.append(lambda: github.change({"finish": {"test": second}}))
        act(github)
        pull = github.world.pull
        assert (states(pull.head), len(github.world.reruns)) == (["pending", state], 1)
        assert ["being re-run" in comment.body for comment in pull.bot_comments] == [False]


def test_it_waits_for_its_own_rerun_of_a_job_that_looked_new(act, clock):
    with FakeGitHub(GATED | RED | {"pr": {"jobs": {"test": REFUND, "arm": "runner-shutdown"}}}) as github:
        clock.then.append(lambda: github.change({"finish": {"test": "passed", "arm": "passed"}}))
        act(github, event="issue_comment", body="/triagebot rerun")
        assert states(github.world.pull.head) == ["pending", "success"]


@pytest.mark.parametrize(
    "heard", [{"runs": [{"workflow": "Docs", "jobs": {"site": "running"}}]}, {"statuses": {"farm": "pending"}}]
)
def test_it_keeps_no_runner_while_an_event_is_to_come(heard, act, clock):
    with FakeGitHub(GATED | {"pr": GREEN | heard | {"checks": {"scan": "pending"}}}) as github:
        act(github)
        assert (states(github.world.pull.head), clock.slept) == (["pending"], 0)


def test_it_stops_waiting_in_time_and_says_what_to_do(act, clock):
    with FakeGitHub(GATED | {"pr": GREEN | {"checks": {"scan": "pending"}}}) as github:
        ran = act(github)
        assert (ran.code, ran.outputs["status"]) == (0, "pending") and "/triagebot refresh" in ran.err
        assert 10 * 60 < clock.slept < 15 * 60 and len(github.calls) < 50


def test_it_stops_waiting_at_a_new_push(act, clock):
    with FakeGitHub(GATED | {"pr": GREEN | {"checks": {"scan": "pending"}}}) as github:
        clock.then.append(lambda: github.change({"push": GREEN}))
        act(github)
        assert (states(github.world.pull.head), clock.slept) == ([], waiting.FIRST_PAUSE)


def test_pending_is_not_left_over_a_run_that_ended_meanwhile(act):
    with FakeGitHub(GATED | {"pr": GREEN | {"runs": [{"workflow": "Docs", "jobs": {"site": "running"}}]}}) as github:
        answer = github.answer

        def ending_first(verb, *request):
            if verb == "POST":
                github.change({"finish": {"site": "passed"}})
            return answer(verb, *request)

        github.answer = ending_first
        act(github)
        assert states(github.world.pull.head) == ["pending", "success"]


def test_a_status_that_is_answered_502_is_set_again(act):
    with FakeGitHub(GATED | {"pr": GREEN} | fault("POST */statuses/*", 502, times=2)) as github:
        assert (act(github).code, states(github.world.pull.head)) == (0, ["success"])


# Tokens


def test_an_apps_token_finds_its_own_comment():
    with FakeGitHub(RED | {"token": "app"}) as github:
        triage(github, "--post")
        github.change({"push": GREEN})
        triage(github, "--post")
        assert ["TestRefund" in comment.body for comment in github.world.pull.comments] == [False]
        assert sum(call.method != "GET" and "comments" in call.target for call in github.calls) == 2


def test_a_fine_grained_token_borrows_the_workflows_for_checks(act):
    with FakeGitHub({"pr": GREEN | {"checks": {"scan": "success"}}, "token": "fine-grained"}) as github:
        assert act(github, {"TRIAGEBOT_WORKFLOW_TOKEN": github.api.workflow_token}).outputs["status"] == "passing"
        report = triage(github).report
    assert report["status"] == "undecided"
    assert "gh auth token" in report["notes"][0] and "checks: read" not in report["notes"][0]


@pytest.mark.parametrize(("author", "verdict"), [("maintainer", "flaky"), ("stranger", "new")])
def test_a_contributor_sees_the_known_issues(author, verdict):
    body = "```yaml\npatterns: [{id: shop.refund, match: 'got 12, want 15', verdict: flaky}]\n```"
    issue = {"by": author, "labels": ["triagebot:known"], "body": body}
    with FakeGitHub(RED | {"issues": [issue], "token": "contributor"}) as github:
        assert triage(github).jobs["test"]["verdict"] == verdict
        github.change(fault("*/permission", 403))  # as a workflow's token would be refused
        assert triage(github).jobs["test"]["verdict"] == "new"


# Refusals, limits and redirects


def test_a_locked_conversation_is_not_blamed_on_permissions(act):
    with FakeGitHub(RED | {"locked": True}) as github:
        for ran in (act(github), triage(github, "--post")):
            assert ran.code == 0 and "is locked" in ran.err and "pull-requests" not in ran.err


@pytest.mark.parametrize(
    ("message", "said"),
    [("This workflow is already running", "being re-run"), ("This workflow run cannot be retried", "be retried")],
)
def test_a_refused_rerun_is_not_blamed_on_permissions(message, said, act):
    world = {"pr": {"jobs": {"test": NETWORK}}, "files": {".github/triagebot.yml": "rerun: true"}}
    with FakeGitHub(world | fault("*/rerun-failed-jobs", 403, message=message)) as github:
        ran = act(github)
    assert ran.code == 0 and said in ran.err and "actions: write" not in ran.err


@pytest.mark.parametrize("route", ["*/logs", "POST */comments"])
def test_a_secondary_limit_that_names_no_time_is_waited_out_for_a_minute(route, act, clock):
    with FakeGitHub(RED | fault(route, 429, times=1)) as github:
        assert (act(github).outputs["new"], clock.slept, len(github.world.pull.bot_comments)) == ("1", 60, 1)


def test_nothing_more_is_sent_while_a_secondary_limit_stands(act):
    with FakeGitHub(RED | fault("*/runs", 403, message="You have exceeded a secondary rate limit.") | GATED) as github:
        assert act(github).code == 3
        assert [call.status for call in github.calls] == [200, 200, 200, 403, 403]


@pytest.mark.parametrize("status", [301, 302, 307, 308])
def test_a_renamed_repository_is_followed(status):
    with FakeGitHub(RED) as github:
        answer = github.answer

        def moved(verb, target, *rest):
            location = github.world.web + target.replace("/example/store", "/example/shop")
            redirect = Response(status, headers={"Location": location})
            return redirect if "/example/store" in target else answer(verb, target, *rest)

        github.answer = moved
        ran = triagebot("pr", "example/store#42", "--post", "--format", "json", env=github.environment())
        assert (ran.jobs["test"]["confidence"], len(github.world.pull.bot_comments)) == ("likely", 1)


def test_a_download_may_be_redirected_by_307_but_a_read_goes_to_no_other_host():
    with FakeGitHub(RED) as github:
        answer = github.answer

        def by_307(verb, target, *rest):
            response = answer(verb, target, *rest)
            response.status = 307 if response.status == 302 else response.status
            elsewhere = Response(307, headers={"Location": f"{github.storage.origin}/api/v3/status"})
            return elsewhere if "/status" in target else response

        github.answer = by_307
        ran = triage(github)
        assert ran.jobs["test"]["verdict"] == "new" and "redirected" in ran.report["notes"][0]
        assert github.world.violations == []


@pytest.mark.parametrize(("is_fresh", "verdict"), [(True, "new"), (False, "unknown")])
def test_the_log_of_a_job_that_has_just_ended_is_asked_for_again(is_fresh, verdict):
    with FakeGitHub(RED | fault("*/logs", 404, times=2)) as github:
        job = github.world.current_jobs["test"]
        if is_fresh:
            job.started += datetime.now(UTC).replace(microsecond=0) - job.ended
        assert triage(github).jobs["test"]["verdict"] == verdict


@pytest.mark.parametrize(("host", "api"), [("shop.ghe.com", "api.shop.ghe.com."), ("git.test", "git.test/api/v3.")])
def test_the_hint_names_the_servers_own_api(host, api):
    ran = triagebot("pr", "example/shop#42", env={"GITHUB_TOKEN": "none", "GITHUB_SERVER_URL": f"https://{host}"})
    assert ran.code == 2 and f"https://{api}" in ran.err


# Check runs of test reporters

STOCK = (
    "=== short test summary info ===\nFAILED test_sync.py::test_stock - assert 91\n=== 1 failed, 41 passed in 1s ===\n"
)
FAILS = {"script": "pytest", "log": STOCK}
REPORTED, ONLY_REPORTED = FAILS | {"red_report": "Report"}, {"result": "passed", "red_report": "Report"}


@pytest.mark.parametrize("is_listed", [True, False])
@pytest.mark.parametrize(
    ("pull", "status", "is_shown"),
    [
        ({"jobs": {"test": ONLY_REPORTED}}, "undecided", True),
        ({"jobs": {"test": REPORTED}}, "excused", False),
        ({"jobs": {"test": [REPORTED, "passed"]}}, "passing", False),
        ({"jobs": {"test": FAILS, "e2e": ONLY_REPORTED}}, "undecided", True),
        ({"jobs": {"test": FAILS}, "runs": [{"workflow": "Slow", "jobs": {"e2e": ONLY_REPORTED}}]}, "undecided", True),
        (
            {"runs": [{"workflow": "Docs", "jobs": {"site": "skipped"}}, {"jobs": {"test": REPORTED}}]},
            "excused",
            False,
        ),
    ],
    ids=["alone", "repeating", "after a re-run", "beside a failure", "of another run", "under another run"],
)
def test_a_reporters_red_check_counts_unless_a_failed_job_surely_posted_it(pull, status, is_shown, is_listed):
    world = {"main": [GREEN, {"jobs": {"test": REPORTED}}], "pr": pull, "lists_posted_checks": is_listed}
    with FakeGitHub(world) as github:
        report = triage(github).report
    assert (report["status"], [job["name"] for job in report["jobs"]].count("Report")) == (status, is_shown)


def test_a_failed_job_that_asked_for_no_runner_is_no_reporters_check():
    pull = {"jobs": {"deploy": "runner-never-came"}}
    with FakeGitHub({"pr": pull, "altered": {"*/jobs": {"labels": []}}}) as github:
        assert triage(github).jobs["deploy"]["rule"] == "runner-lost"


# Names, wordings and limits


def test_a_followed_workflow_with_a_run_name_is_not_waited_for(act, clock):
    pull = GREEN | {"runs": [{"workflow": "Docs", "jobs": {"site": "running"}}]}
    with FakeGitHub(GATED | {"pr": pull, "run_names": {"Docs": "Docs for a proposal"}}) as github:
        act(github, workflow="CI")
        assert (states(github.world.pull.head), clock.slept) == (["pending"], 0)


@pytest.mark.parametrize("result", ["waited-a-day", "runner-error"])
def test_other_wordings_of_a_lost_runner(result):
    with FakeGitHub(RED | {"pr": {"jobs": {"test": result}}}) as github:
        assert triage(github).jobs["test"]["rule"] == "runner-lost"


def test_the_oldest_of_many_known_issues_applies():
    known = {"by": "maintainer", "labels": ["triagebot:known"]}
    pattern = "{id: q.stock, tests: '*::test_stock', verdict: flaky, url: 'https://a.test/1', expires: %s}"
    oldest = known | {"body": f"```yaml\npatterns: [{pattern % (datetime.now(UTC).date() + timedelta(days=9))}]\n```"}
    with FakeGitHub(RED | {"pr": {"jobs": {"test": FAILS}}, "issues": [oldest, *[known] * 100]}) as github:
        assert triage(github).jobs["test"]["rule"] == "known-issue"


@pytest.mark.parametrize(
    ("command", "route", "fields"),
    [
        (["pr", "example/shop#42"], "*/actions/runs", {"workflow_id": "absent"}),
        (["pr", "example/shop#42"], "*/actions/runs", {"created_at": "yesterday"}),
        (["pr", "example/shop#42"], "*/actions/runs", {"workflow_runs": None}),
        (["pr", "example/shop#42"], "*/jobs", {"jobs": ["test"]}),
        (["pr", "example/shop#42"], "*/jobs", {"steps": 3}),
        (["pr", "example/shop#42"], "*/pulls/42", {"head": None}),
        (["pr", "example/shop#42"], "*/pulls/42", {"sha": 7}),
        (["log", "example/shop#42"], "*/actions/runs", {"workflow_id": "absent"}),
        (["report", "example/shop"], "*/actions/runs", {"workflow_id": "absent"}),
        (["doctor", "example/shop"], "*/actions/runs", {"workflow_id": "absent"}),
    ],
)
def test_an_answer_of_another_shape_names_its_request(command, route, fields, tmp_path):
    with FakeGitHub(RED | {"altered": {route: fields}}) as github:
        ran = triagebot(*command, env=github.environment() | {"XDG_CACHE_HOME": str(tmp_path)})
    said = ran.out + ran.err
    assert ran.code != 0 and "may not be GitHub" in said and f"{route[1:]}`" in said, said


@pytest.mark.parametrize(
    ("rules", "path", "owners"),
    [
        ("/apps/*/src/ @apps", "apps/My App/src/a.swift", ("@apps",)),
        ("Tests/ @qa", "Shop UI Tests/a.swift", ("@all",)),
        (r"/My\ App/ @apps", "My App/a.swift", ("@apps",)),
        ("/src/ docs-team", "src/a.c", ("@all",)),
        ("/src/ @ada docs-team", "src/a.c", ("@all",)),
        ("/src/ ada@example.com @ada # and no more", "src/a.c", ("@ada",)),
        ("/src/", "src/a.c", ()),
    ],
)
def test_code_owners_are_read_as_github_reads_them(rules, path, owners):
    assert Owners(f"* @all\n{rules}\n").of_path(path) == owners
