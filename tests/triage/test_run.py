"""`run` on the fake GitHub: a run of a branch, judged against the runs before it."""

import re

import pytest
from bot import triagebot
from fake_github import FakeGitHub
from samples import NETWORK, REFUND, SEARCH

GREEN = {"pr": {"jobs": {"test": "passed"}}}
FOR_AN_AUTHOR = re.compile(r"(?i)\byours?\b|this change|pull request|\bbase\b|rebase|merging")


def pushed(*results):
    return [{"jobs": {"test": result}} if result else {} for result in results]


def nightly(result, job="test"):
    return {"event": "schedule", "jobs": {job: result}}


def judged(main, at=-1, form="json", **world):
    """That run of the default branch, and the commits' short names."""
    with FakeGitHub(GREEN | {"main": main} | world) as github:
        run = sorted((run for run in github.world.runs if run.branch == "main"), key=lambda run: run.id)[at]
        ran = triagebot("run", "example/shop", run.id, "--format", form, env=github.environment())
        assert ran.code == 0 and not github.world.violations, ran.err
        assert not FOR_AN_AUTHOR.search(re.sub(r'"rule": ".*"', "", ran.out))
        return ran, [commit.sha[:7] for commit in github.world.main[1:]]


def test_a_new_break_names_its_commit():
    ran, shas = judged(pushed("passed", REFUND))
    job = ran.jobs["test"]
    assert (ran.report["status"], job["rule"], ran.report["commit"][:7]) == ("new", "not-on-base", shas[1])
    assert f"began at {shas[1]}" in job["reason"]


def test_all_commits_since_the_previous_run_are_the_change():
    main = [{"runs": [nightly("passed")]}, {"diff": {"refund_test.go": "+x"}}, {"runs": [nightly(REFUND)]}]
    ran, shas = judged(main)
    assert ran.jobs["test"]["rule"] == "in-the-diff"
    assert f"{shas[0]}..{shas[2]}, which is 2 commits" in ran.jobs["test"]["reason"]


def test_an_old_break_says_since_when():
    ran, shas = judged(pushed("passed", SEARCH, REFUND, REFUND, REFUND))
    assert ran.jobs["test"]["verdict"] == "upstream" and f"began at {shas[2]}" in ran.jobs["test"]["reason"]


@pytest.mark.parametrize("form", ["text", "markdown"])
def test_an_old_break_is_still_to_be_fixed(form):
    text = judged(pushed("passed", REFUND, REFUND), form=form)[0].out
    assert "broken before this run" in text and "Nothing to fix" not in text
    assert form == "markdown" or "$ go test" in text


def test_the_beginning_is_found_behind_a_page_of_commits():
    main = [{"runs": [nightly("passed")]}, {"runs": [nightly(REFUND)]}, *[{}] * 105, *[{"runs": [nightly(REFUND)]}] * 2]
    ran, shas = judged(main)
    assert shas[1] in ran.jobs["test"]["reason"].partition("began")[2]


def test_neither_the_run_itself_nor_a_later_one_is_evidence():
    ran, shas = judged(pushed("passed", REFUND, REFUND, "passed"), at=1)
    assert ran.jobs["test"]["verdict"] == "new" and f"passed since, at {shas[3]}" in ran.report["notes"][0]
    assert judged(pushed(REFUND, REFUND), at=0)[0].jobs["test"]["rule"] == "no-evidence"


def test_a_new_break_beside_an_old_one_is_new():
    assert judged(pushed("passed", REFUND, REFUND + SEARCH))[0].report["status"] == "new"


def test_a_commit_that_passed_before_is_not_blamed_and_not_excused():
    job = judged([{"runs": [nightly("passed"), nightly(REFUND)]}])[0].jobs["test"]
    assert (job["verdict"], job["confidence"]) == ("new", "suspected") and "same commit" in job["reason"]


def test_a_break_between_two_runs_of_one_commit_is_not_put_down_to_it():
    job = judged([{"runs": [nightly("passed"), nightly(REFUND), nightly(REFUND)]}])[0].jobs["test"]
    assert job["verdict"] == "upstream" and "no commit brought it" in job["reason"]


def test_a_break_that_had_ended_is_not_a_standing_one():
    job = judged([{"runs": [nightly(REFUND), nightly("passed")]}, {"runs": [nightly(REFUND)]}])[0].jobs["test"]
    assert job["verdict"] == "new"


def test_a_first_run_has_nothing_to_compare_with():
    assert "no earlier run" in judged(pushed(REFUND))[0].jobs["test"]["reason"]


@pytest.mark.parametrize(
    ("results", "rule"),
    [
        (("passed", [REFUND, "passed"]), "passed-on-rerun"),
        (([REFUND, "passed"], "passed", REFUND), "flaked-elsewhere"),
        (("passed", NETWORK), "transient"),
    ],
)
def test_flakes(results, rule):
    job = judged(pushed(*results))[0].jobs["test"]
    assert (job["verdict"], job["rule"]) == ("flaky", rule)


@pytest.mark.parametrize("job", ["test", "slow"])
def test_a_nightly_that_does_more_than_pushes_is_compared_with_nightlies(job):
    nights = [{"runs": [nightly(result, job)]} for result in ("passed", REFUND, REFUND)]
    ran, shas = judged([nights[0], nights[1], *pushed(*["passed"] * 7), nights[2]])
    assert ran.jobs[job]["verdict"] == "upstream" and f"began at {shas[1]}" in ran.jobs[job]["reason"]


def test_pull_requests_on_top_of_the_break_do_not_cloud_it():
    main = [
        {"age": "2d", "runs": [nightly("passed")]},
        {"id": "bad", "age": "1d"},
        {"age": "1h", "runs": [nightly(REFUND)]},
    ]
    others = [{"fork": name, "tested": "bad", "age": "9h", "jobs": {"test": REFUND}} for name in ("one", "two")]
    assert judged(main, others=others)[0].jobs["test"]["verdict"] == "new"


@pytest.mark.parametrize("route", ["*/compare/*", "*/commits", "*/workflows/*/runs"])
def test_missing_evidence_excuses_nothing(route):
    ran, _ = judged(pushed("passed", NETWORK), faults=[{"route": route, "status": 403}])
    assert ran.jobs["test"]["verdict"] == "unknown"


@pytest.mark.parametrize("pull", [{}, {"fork": "contributor", "branch": "main"}, {"closed": "1m"}])
def test_a_run_of_a_pull_request_is_triaged_as_that(pull):
    with FakeGitHub({"main": pushed(REFUND), "pr": {"jobs": {"test": REFUND}} | pull}) as github:
        run = next(run for run in github.world.runs if run.event == "pull_request")
        by_run = triagebot("run", f"{github.world.repo_web}/actions/runs/{run.id}", env=github.environment())
        assert by_run.out == triagebot("pr", "example/shop#42", env=github.environment()).out != ""


def test_a_run_of_an_earlier_push_says_so():
    with FakeGitHub({"pr": {"jobs": {"test": "passed"}, "earlier": pushed(REFUND)}}) as github:
        first = min(run.id for run in github.world.runs if run.event == "pull_request")
        ran = triagebot("run", "example/shop", first, env=github.environment())
    assert "No failures" in ran.out and "as it is now" in ran.out


def test_a_patterns_advice_and_a_logs_text_are_not_reworded():
    pattern = """\
patterns:
  - id: shop.image
    match: '^stale image: (?P<name>.+)'
    title: 'The image {name} is stale'
    advice: Rebuild the base image, with this change on the base branch.
    examples: ['stale image: shop']
"""
    log = "stale image: the base \x02CHANGE\x03 {base}\n"
    for before in ("passed", log):
        scenario = GREEN | {"main": pushed(before, log), "files": {".github/triagebot/shop.yml": pattern}}
        with FakeGitHub(scenario) as github:
            run = max(run.id for run in github.world.runs if run.branch == "main")
            for form in ("text", "markdown", "json", "agent"):
                out = triagebot("run", "example/shop", run, "--format", form, env=github.environment()).out
                assert "Rebuild the base image, with this change on the base branch." in out
                assert "`the base CHANGE {base}`" in out and "in the previous run" in out
