"""`triagebot backtest`, against the fake GitHub."""

import itertools

import pytest
from bot import triage, triagebot
from busy_shop import go_failure
from fake_github import FakeGitHub

QUEUE = go_failure("TestQueueDrains", "queue still holds 1 item")
TAX = go_failure("TestTax", "got 19, want 20")


def ci(age, result, **more):
    return {"age": age, "jobs": {"test": result}, **more}


GREEN = ci("10d", "passed", id="green")
FLAKED_BEFORE = ci("8d", [QUEUE, "passed"])


@pytest.fixture
def backtest(tmp_path):
    numbers = itertools.count()

    def run(world, *options):
        with FakeGitHub({"main": [GREEN]} | world) as github:
            history = tmp_path / f"{next(numbers)}.sqlite"
            arguments = ("backtest", "example/shop", "--format", "json", "--history", history, *options)
            ran = triagebot(*arguments, env=github.environment())
            assert ran.code == 0 and {call.method for call in github.calls} == {"GET"}
            return ran

    return run


def cases(ran, *keys):
    """Those of the pull request under test, oldest first."""
    own = [case for case in ran.report["cases"][::-1] if case["pr"] == 42]
    return [tuple(case[key] for key in keys or ("verdict", "outcome")) for case in own]


@pytest.mark.parametrize(
    ("world", "expected"),
    [
        pytest.param({"pr": ci("5d", [QUEUE, "passed"])}, ("new", "flaky"), id="a rerun passed"),
        pytest.param({"pr": ci("5d", [QUEUE, "passed"]), "others": [FLAKED_BEFORE]}, ("flaky", "flaky"), id="again"),
        pytest.param({"main": [GREEN, ci("7d", TAX)], "pr": ci("5d", TAX)}, ("upstream", "upstream"), id="base broken"),
        pytest.param({"main": [GREEN, ci("4d", TAX)], "pr": ci("5d", TAX)}, ("new", "upstream"), id="base broke next"),
        pytest.param(
            {"pr": ci("5d", "passed", earlier=[{"jobs": {"test": TAX}}])}, ("new", "new"), id="the next push fixed it"
        ),
        pytest.param(
            {"main": [GREEN, ci("4d", TAX, id="merge")], "pr": ci("5d", TAX, merged="merge")},
            ("new", "new"),
            id="it reached the base",
        ),
        pytest.param(
            {"main": [GREEN, ci("4d", "passed", id="merge")], "pr": ci("5d", TAX, merged="merge")},
            ("new", None),
            id="merged, and the base passed",
        ),
        pytest.param({"pr": ci("5d", TAX, closed="4d", fork="stranger")}, ("new", None), id="abandoned"),
        pytest.param(
            {"main": [GREEN, ci("7d", TAX)], "pr": ci("5d", TAX + QUEUE)}, ("new", None), id="partly the base"
        ),
        pytest.param(
            {"pr": ci("5d", "passed", earlier=[{"jobs": {"test": "runner-lost"}}])}, ("flaky", None), id="runner lost"
        ),
        pytest.param({"pr": ci("5d", {"log": TAX, "log_fault": 410})}, ("unknown", None), id="log expired"),
    ],
)
def test_verdict_and_outcome(backtest, world, expected):
    assert cases(backtest(world)) == [expected]


def test_a_wrong_excuse_is_counted_and_shown_with_its_links(backtest):
    world = {
        "main": [GREEN, ci("4d", QUEUE, id="merge")],
        "pr": ci("5d", QUEUE, merged="merge"),
        "others": [FLAKED_BEFORE],
    }
    found = backtest(world).report
    assert found["wrong_excuses"] == 1
    assert found["agreement"]["flaky"] == {"cases": 1, "agreed": 0, "disagreed": 1, "unsettled": 0}
    for form in ("text", "markdown"):
        page = backtest(world, "--format", form).out
        assert "1 wrong excuse in 2 failures" in page and "TestQueueDrains" in page
        assert page.count("/job/") == 3  # the failure, the excuse's witness, and the base's failure


def test_an_empty_commit_fixes_nothing(tmp_path):
    with FakeGitHub({"main": [GREEN], "pr": ci("5d", "passed", earlier=[{"jobs": {"test": TAX}}])}) as github:
        github.world.pull.head.changes.clear()
        options = ("--format", "json", "--history", tmp_path / "history")
        assert cases(triagebot("backtest", "example/shop", *options, env=github.environment())) == [("new", None)]


def test_one_more_occurrence_than_the_base_had_is_not_the_bases(backtest):
    lint = "cart.py:{}:1: E711 comparison to None should be 'if cond is None:'\n".format
    world = {"main": [GREEN, ci("7d", lint(3))], "pr": ci("5d", lint(3) + lint(9))}
    assert cases(backtest(world)) == [("new", None)]


KNOWN = "patterns:\n  - {id: queue, match: queue still holds, verdict: flaky}\n"

# Each changes the verdict that `pr` gives today. The pull request's job ended three minutes after its push.
FUTURES = {
    "its own rerun": {"pr": ci("5d", [QUEUE, "passed"])},
    "a flake elsewhere": {"others": [ci("4d", [QUEUE, "passed"])]},
    "a rerun that had not begun": {"others": [ci("7205m", [QUEUE, "passed"])]},
    "a rerun that had not ended": {"others": [ci("7209m", [QUEUE, "passed"])]},
    "the base breaking": {"main": [GREEN, ci("4d", QUEUE)]},
    "a base run that had not ended": {"main": [GREEN, ci("7199m", QUEUE)]},
    "other authors": {"others": [ci("4d", QUEUE, fork="one"), ci("7199m", QUEUE, fork="two")]},
    "lone failures": {"main": [GREEN, ci("8d", QUEUE), ci("7d", "passed"), ci("4d", QUEUE), ci("3d", "passed")]},
    "a known issue": {"files": {".github/triagebot/known.yml": KNOWN}},
}


@pytest.mark.parametrize("future", FUTURES)
def test_it_cannot_see_the_future(backtest, future):
    world = {"main": [GREEN], "pr": ci("5d", QUEUE)} | FUTURES[future]
    with FakeGitHub(world) as github:
        assert triage(github).jobs["test"]["verdict"] != "new"
    assert cases(backtest(world), "verdict", "confidence") == [("new", "likely")]


def test_it_sees_what_had_only_just_ended(backtest):
    world = {"pr": ci("5d", QUEUE), "others": [ci("7211m", [QUEUE, "passed"])]}
    assert cases(backtest(world), "verdict") == [("flaky",)]


def test_a_later_push_is_not_in_the_diff(backtest):
    first = {"diff": {"cart.go": None}, "jobs": {"test": QUEUE}}
    pull = ci("5d", QUEUE, earlier=[first], diff={"shop_test.go": "+func TestQueueDrains(t *testing.T) {"})
    assert cases(backtest({"pr": pull, "others": [FLAKED_BEFORE]}), "verdict") == [("flaky",), ("new",)]


def test_evidence_may_be_older_than_the_period_but_a_case_may_not(backtest):
    ran = backtest({"pr": ci("2d", QUEUE), "others": [FLAKED_BEFORE]}, "--days", "3")
    assert [(case["pr"], case["verdict"]) for case in ran.report["cases"]] == [(42, "flaky")]


def test_a_reused_branch_name_belongs_to_the_pull_request_of_its_time(backtest):
    ran = backtest({"pr": ci("2d", TAX, branch="fix"), "others": [ci("6d", QUEUE, branch="fix", closed="5d")]})
    assert [(case["pr"], "Tax" in case["text"]) for case in ran.report["cases"]] == [(42, True), (43, False)]


def test_a_base_branch_with_runs_of_its_own_is_the_base(backtest):
    release = {"age": "7d", "branch": "release", "runs": [{"event": "push", "jobs": {"test": TAX}}]}
    assert cases(backtest({"pr": ci("5d", TAX, onto="release"), "others": [release]})) == [("upstream", "upstream")]


def test_a_gate_turns_out_as_the_job_that_it_reports_on(backtest):
    gate = {"checkout": False, "needs": "test", "log": "Some jobs failed"}
    world = {"main": [GREEN, ci("7d", TAX)], "pr": {"age": "5d", "jobs": {"test": TAX, "all": gate}}}
    assert cases(backtest(world)) == [("upstream", "upstream")] * 2


def test_a_case_waits_for_quota_and_a_second_backtest_is_cheap(tmp_path):
    others = [ci(f"{n}d", [QUEUE, "passed"]) for n in range(2, 8)]
    with FakeGitHub({"main": [GREEN], "pr": ci("1d", QUEUE), "others": others, "rate_limit": 320}) as github:
        arguments = ("backtest", "example/shop", "--format", "json", "--history", tmp_path / "history")
        cut = triagebot(*arguments, env=github.environment()).report
        github.change({"rate_limit": 1000})
        whole = triagebot(*arguments, env=github.environment()).report
        github.calls.clear()
        again = triagebot(*arguments, env=github.environment()).report
        assert len(github.calls) <= 12
    assert (cut["coverage"]["complete"], whole["coverage"]["complete"]) == (False, True)
    assert len(cut["cases"]) < len(whole["cases"]) == 7
    assert all(case in whole["cases"] for case in cut["cases"]) and again["cases"] == whole["cases"]


def test_it_counts_the_red_pull_requests_that_would_have_been_unblocked(backtest):
    plain = {"script": "go test ./...", "log": TAX}
    cancelling = {"age": "3d", "jobs": {"test": plain, "e2e": "fail-fast"}}
    world = {"main": [GREEN, ci("7d", plain)], "pr": ci("5d", plain)}
    world["others"] = [cancelling, cancelling, ci("4d", QUEUE), ci("2d", [QUEUE, "passed"])]
    report = backtest(world).report
    assert (report["red_prs"], report["unblocked"]) == (4, 1)
    assert list(report["blocked_by"].items()) == [("nothing-skipped", 2), ("new", 1)]
    for form in ("text", "markdown"):
        assert "Of 4 red pull requests, 1 would have been unblocked" in backtest(world, "--format", form).out
