"""What `report` says of the default branch and of flaky tests, in the cases that are easy to get wrong."""

import re
from datetime import UTC, datetime, timedelta

import pytest
from bot import triage, triagebot
from busy_shop import BREAK, NETWORK, go_failure, retried
from fake_github import FakeGitHub

QUEUE = go_failure("TestQueueDrains", "queue still holds 1 item")
TAX = go_failure("TestTax", "got 19, want 20")


class Scan:
    def __init__(self, github, folder):
        self._env = github.environment() | {"XDG_CACHE_HOME": str(folder)}
        self.shas = [commit.sha for commit in github.world.main[1:]]
        self.json = self._run("json").report
        self.page = re.sub(r"(?s)<(script|style)>.*?</\1>", "", self._run("html").out)

    def _run(self, form):
        return triagebot("report", "example/shop", "--format", form, env=self._env)


@pytest.fixture
def scan(tmp_path):
    """Of a default branch with these results, oldest first: of the job `test`, or of the jobs named."""

    def run(*results, **world):
        main = [{"jobs": result if isinstance(result, dict) else {"test": result}} for result in results]
        with FakeGitHub({"main": main, "pr": {}, **world}) as github:
            return Scan(github, tmp_path / str(len(list(tmp_path.iterdir()))))

    return run


def pulls(*jobs):
    return [{"age": f"{20 + 3 * number}h", "jobs": {"test": job}} for number, job in enumerate(jobs)]


@pytest.mark.parametrize("newest", [{"test": TAX, "docs": "running"}, {"test": [TAX, "running"], "docs": "passed"}])
def test_a_failure_in_a_run_that_goes_on_is_shown_as_unfinished(scan, newest):
    found = scan({"test": "passed", "docs": "passed"}, newest)
    (broken,) = found.json["broken"]
    assert (broken["jobs"], broken["since"], broken["unfinished"]) == (["test"], found.shas[1], True)
    assert "Unfinished" in found.page and "Passing" not in found.page


def test_lost_runners_and_ignored_jobs_get_a_word(scan):
    green = {"test": "passed", "mac": "passed", "beta": "passed"}
    newest = {"test": "runner-lost", "mac": "runner-shutdown", "beta": TAX}
    found = scan(green, newest, files={".github/triagebot.yml": "ignore: beta\n"})
    assert found.json["broken"] == []
    assert {job["job"]: job["why"] for job in found.json["unsettled"]} == {
        "test": "runner-lost",
        "mac": "runner-lost",
        "beta": "ignored",
    }
    assert "Lost the runner" in found.page and "listed under <code>ignore" in found.page and "Passing" not in found.page


@pytest.mark.parametrize(("ran", "skipped"), [("test", "test"), ("test (3.12)", "test")])
def test_a_break_outlasts_the_commits_that_skip_its_job(scan, ran, skipped):
    skips = [{skipped: "skipped", "docs": "passed"}] * 12
    found = scan({ran: "passed"}, {ran: TAX}, *skips)
    assert [(entry["jobs"], entry["since"]) for entry in found.json["broken"]] == [([ran], found.shas[1])]
    assert scan({ran: TAX}, {ran: "passed"}, *skips[:2]).json["broken"] == []


def test_a_job_that_left_its_matrix_is_not_broken_when_that_is_skipped(scan):
    assert (
        scan({"test (3.8)": TAX}, {"test (3.12)": "passed"}, {"test": "skipped", "docs": "passed"}).json["broken"] == []
    )


def test_a_break_outlasts_the_runs_whose_computed_matrix_lacks_its_job(scan):
    files = {".github/workflows/ci.yml": "jobs: {test: {strategy: {matrix: '${{ fromJSON(vars.CHANGED) }}'}}}"}
    found = scan({"test (api)": TAX, "test (db)": TAX}, {"test (db)": "passed"}, {"test (web)": "passed"}, files=files)
    assert [entry["jobs"] for entry in found.json["broken"]] == [["test (api)"]]


def test_the_job_that_makes_the_report_does_not_leave_the_branch_unfinished(tmp_path):
    runs = [{"jobs": {"test": "passed"}}, {"workflow": "History", "event": "schedule", "jobs": {"report": "running"}}]
    with FakeGitHub({"main": [{"runs": runs}], "pr": {}}) as github:
        env = github.environment() | {"XDG_CACHE_HOME": str(tmp_path), "GITHUB_RUN_ID": str(github.world.runs[-1].id)}
        assert "Nothing is broken" in triagebot("report", "example/shop", env=env).out


def test_a_break_outlasts_a_period_in_which_its_workflow_never_ran(tmp_path):
    api = {"age": "30d", "runs": [{"workflow": "API", "jobs": {"api": TAX}}]}
    with FakeGitHub({"main": [api, {"jobs": {"test": "passed"}}], "pr": {}}) as github:
        assert [entry["jobs"] for entry in Scan(github, tmp_path).json["broken"]] == [["api"]]


@pytest.mark.parametrize("between", [NETWORK, BREAK, [{"log": TAX, "log_fault": 410}], "timed-out"], ids=range(4))
def test_a_run_that_never_reached_the_test_is_not_the_last_good_one(scan, between):
    found = scan("passed", TAX, between, TAX)
    assert [(entry["since"], entry["last_good"]) for entry in found.json["broken"]] == [(found.shas[1], found.shas[0])]


def test_a_network_failure_does_not_end_a_break(scan):
    found = scan("passed", TAX, NETWORK)
    assert {entry["since"] for entry in found.json["broken"]} == {found.shas[1], found.shas[2]}


def test_an_error_that_was_replaced_by_another_is_gone(scan):
    found = scan("passed", BREAK, BREAK.replace("rates.h", "zones.h"))
    assert ["zones.h" in entry["text"] for entry in found.json["broken"]] == [True]


@pytest.mark.parametrize("name", ["test (shard {1..4})", "test (3.12, {1..4})"])
def test_every_shard_that_broke_alike_is_named(scan, name):
    (broken,) = scan({name: "passed"}, {name: TAX}).json["broken"]
    assert broken["jobs"] == [name.replace("{1..4}", str(number)) for number in range(1, 5)]


def test_a_time_out_is_a_failure(scan):
    found = scan("passed", "timed-out", "timed-out")
    (broken,) = found.json["broken"]
    assert (broken["text"], broken["failures"], broken["since"]) == ("The job ran out of time", 2, found.shas[1])
    assert found.page.count('<a class="mark timed-out"') == 2 and '<a class="mark cancelled"' not in found.page


def test_a_real_break_is_not_added_to_the_flake_with_its_message(scan):
    ages = {"9d": "passed", "5d": QUEUE, "4d": QUEUE, "3d": "passed"}
    main = [{"age": age, "jobs": {"test": job}} for age, job in ages.items()]
    others = [
        {"age": "8d", "jobs": {"test": [QUEUE, "passed"]}},
        {"age": "7d", "jobs": {"test": QUEUE}},
        {"age": "110h", "jobs": {"test": QUEUE}},  # these two were tested on the broken branch
        {"age": "90h", "jobs": {"test": QUEUE}},
        {"age": "2d", "earlier": [{"jobs": {"test": QUEUE}}], "jobs": {"test": QUEUE}},  # and these broke it themselves
        {"age": "1d", "jobs": {"test": go_failure("TestQueueDrains", "no such queue")}},
    ]
    (flake,) = scan(main=main, others=others).json["flaky"]
    assert (flake["prs"], flake["minutes_lost"]) == ([43, 44], 6)


@pytest.mark.parametrize(
    "world",
    [{"rate_limit": 50}, {}, {"others": pulls([{"log": QUEUE, "log_fault": 410}, "passed"])}],
    ids=["no quota", "no runs", "no logs"],
)
def test_nothing_read_is_not_no_flakes(scan, world):
    found = scan(**world)
    assert (found.json["flakes_known"], found.json["flaky"]) == (False, [])
    assert "Nothing is known of flakes" in found.page and "<b>0" not in found.page


def test_a_test_is_one_flake_whatever_its_messages(scan):
    messages = ["only 91 of 100", "only 55 of 100", "only 55 of 100", "lock not released"]
    elsewhere = go_failure("TestSync", messages[0]).replace("example.com/shop", "example.com/depot")
    found = scan(others=pulls(*([go_failure("TestSync", said), "passed"] for said in messages), [elsewhere, "passed"]))
    first, second = found.json["flaky"]
    assert (first["test"], second["test"]) == ("example.com/shop.TestSync", "example.com/depot.TestSync")
    assert {said["message"]: said["count"] for said in first["messages"]} == {
        "only 55 of 100": 2,
        "only 91 of 100": 1,
        "lock not released": 1,
    }


def test_retries_within_green_and_red_jobs_are_listed(scan):
    found = scan([retried("TestSync")], others=pulls([retried("TestSync")], retried("TestSync")["log"] + TAX))
    (flake,) = found.json["flaky"]
    assert (flake["test"], flake["retries"], flake["minutes_lost"]) == ("example.com/shop.TestSync", 3, 0)
    assert (flake["prs"], found.json["coverage"]["green_logs"]) == ([43, 44], 2)


def test_only_a_sample_of_green_jobs_is_read_and_what_it_found_is_kept(tmp_path, monkeypatch):
    monkeypatch.setattr("triagebot.insights.sample.GREEN_LOGS", 6)
    for later_reads in ("LOGS_OF_RETRYING_JOBS", "LOGS_FOR_THE_GRID"):
        monkeypatch.setattr(f"triagebot.insights.sample.{later_reads}", 0)
    main = [{"age": f"{days}d", "jobs": {"test": retried("TestSync"), "lint": "passed"}} for days in range(6, 0, -1)]
    with FakeGitHub({"main": main, "pr": {}}) as github:
        assert Scan(github, tmp_path).json["flaky"][0]["retries"] == 3
        assert sum(call.target.endswith("/logs") for call in github.calls) == 6
        monkeypatch.setattr("triagebot.insights.sample.GREEN_LOGS", 0)
        assert Scan(github, tmp_path).json["flaky"][0]["retries"] == 3


@pytest.mark.parametrize(
    ("elsewhere", "message", "verdict"),
    [
        ({}, "lock not released", "flaky"),
        ({}, "no such table", "new"),
        ({"onto": "topic-42"}, "lock not released", "new"),
        ({"fork": "stranger"}, "lock not released", "new"),
    ],
    ids=["the same failure", "another failure", "it holds this change", "anyone can print that"],
)
def test_pr_counts_the_retries_that_the_history_has(tmp_path, elsewhere, message, verdict):
    world = {
        "main": [{"jobs": {"test": "passed"}}],
        "pr": {"jobs": {"test": go_failure("TestSync", message)}},
        "others": [{"age": "2h", "jobs": {"test": retried("TestSync", "lock not released")}, **elsewhere}],
    }
    cache = {"XDG_CACHE_HOME": str(tmp_path)}
    with FakeGitHub(world) as github:
        assert triage(github, env=cache).jobs["test"]["verdict"] == "new"
        Scan(github, tmp_path)
        github.change({"faults": [{"route": f"GET */jobs/{github.world.jobs[-1].id}/logs", "status": 410}]})
        job = triage(github, env=cache).jobs["test"]
    assert (job["verdict"], "flaked once" in job["reason"]) == (verdict, message == "no such table")


def test_quarantines_are_listed_with_those_that_no_longer_fail(scan):
    today = datetime.now(UTC).date()
    terms = {"TestQueueDrains": 9, "TestSync": 9, "TestTax": 20, "TestOld": -1, "TestGated": 25}
    entries = (
        f"  - {{id: q.{test.lower()}, tests: {test}, verdict: flaky, expires: {today + timedelta(days)}}}\n"
        for test, days in terms.items()
    )
    files = {".github/triagebot/quarantine.yml": "patterns:\n" + "".join(entries)}
    gated = [{"result": "passed", "log": go_failure("TestGated", "late")}]
    found = scan([retried("TestSync")], gated, others=pulls([QUEUE, "passed"]), files=files)
    assert [(entry["tests"], entry["state"], entry["expired"]) for entry in found.json["quarantined"]] == [
        (["TestOld"], "quiet", True),
        (["TestTax"], "quiet", False),
        (["TestQueueDrains"], "failing", False),
        (["TestSync"], "failing", False),
        (["TestGated"], "failing", False),
    ]
    assert {flake["quarantine"] for flake in found.json["flaky"]} == {"q.testqueuedrains", "q.testsync"}
    assert "Copy the quarantine" not in found.page
    unread = scan("passed", others=pulls([{"log": TAX, "log_fault": 410}]), files=files)
    assert {entry["state"] for entry in unread.json["quarantined"]} == {"unknown"}


@pytest.mark.parametrize(
    ("rules", "owners"),
    [
        ("* @all\n/src/ @example/c  # or ask @nobody\n", ["@example/c"]),
        ("\ufeff*.c @ada dev@example.com\r\napp/[id @web\r\n", ["@ada"]),
        ("* @all\nsrc/price.c\n", []),
    ],
)
def test_owners_are_read_as_github_reads_them(scan, rules, owners):
    files = {".github/CODEOWNERS": rules, "CODEOWNERS": "* @unused\n", "src/price.c": ""}
    assert scan("passed", BREAK, files=files).json["broken"][0]["owners"] == owners
