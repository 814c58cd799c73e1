"""The one choice of evidence: `pr` and `backtest` agree, and requests go where they change the answer."""

import pytest
from bot import triage, triagebot
from busy_shop import go_failure
from fake_github import FakeGitHub, load
from fake_github.web import as_json
from places import SCENARIO_FOLDER

from triagebot import api
from triagebot.history.as_of import AsOf
from triagebot.insights.survey import Watcher
from triagebot.model import needs
from triagebot.model.known import Unavailable
from triagebot.triage.chooser import Chooser

SCENARIOS = sorted(SCENARIO_FOLDER.rglob("*.yml"))
QUEUE = go_failure("TestQueueDrains", "queue still holds 1 item")
TAX = go_failure("TestTax", "got 19, want 20")
GREEN = {"age": "10d", "jobs": {"test": "passed"}}


def both_apply(path):
    """A backtest leaves out known issues, which may hold hindsight. It has no budget, and waits for quota."""
    text = path.read_text(encoding="utf-8")
    marks = ("triagebot:known", "max-requests", "rate_limit", "faults:", "log_fault: rate-limit", "{1..180}")
    return "verdict:" not in str(load(path).world) and not any(mark in text for mark in marks)


def replayed(github, history):
    arguments = ("backtest", "example/shop", "--days", "30", "--format", "json", "--history", history)
    return [case for case in triagebot(*arguments, env=github.environment()).report["cases"] if case["pr"] == 42]


def ruling(job):
    return job["verdict"], job["confidence"], job["reason"]


@pytest.mark.parametrize("path", list(filter(both_apply, SCENARIOS)), ids=lambda path: path.stem)
def test_pr_and_backtest_agree(path, tmp_path, monkeypatch):
    """Both are shown the same moment, the present. Only a job of the head that still fails is seen by both."""
    monkeypatch.setattr("triagebot.insights.backtest.AsOf", lambda archive, _: AsOf(archive, archive.now))
    with FakeGitHub(load(path).world, path.parent) as github:
        report = triage(github).report
        cases = {
            case["url"]: ruling(case)
            for case in replayed(github, tmp_path / "history")
            if case["commit"] == report["commit"]
        }
        head = [run for run in github.world.runs if run.commit.sha == report["commit"]]
    failed = [job for job in report["jobs"] if job["state"] == "failed" and not job["ignored"]]
    assert cases == {
        job["url"]: ruling(job) for job in failed if any(f"/runs/{run.id}" in (job["url"] or "") for run in head)
    }


def test_both_see_a_flake_in_another_workflow(tmp_path):
    other = {"age": "8d", "runs": [{"workflow": "Nightly", "jobs": {"slow": [QUEUE, "passed"]}}]}
    with FakeGitHub({"main": [GREEN], "others": [other], "pr": {"age": "5d", "jobs": {"test": QUEUE}}}) as github:
        job = triage(github).jobs["test"]
        (case,) = replayed(github, tmp_path / "history")
    assert job["verdict"] == "flaky" and ruling(case) == ruling(job)


def skipping(count, **others):
    return [{"jobs": {"web": "skipped", "api": "passed"} | others}] * count


WEB_BROKE, WEB_PASSED = ({"jobs": {"web": result, "api": "passed"}} for result in (TAX, "passed"))


@pytest.mark.parametrize(
    ("main", "verdict"),
    [
        pytest.param([WEB_BROKE, *skipping(120)], ("upstream", "likely"), id="the job is skipped"),
        pytest.param(
            [WEB_BROKE, *[{"jobs": {"api": "passed"}}] * 20], ("upstream", "likely"), id="the job is left out"
        ),
        pytest.param([WEB_BROKE, *[{}] * 120], ("upstream", "likely"), id="the workflow does not start"),
        pytest.param([WEB_BROKE, *skipping(5), WEB_PASSED, *skipping(20)], ("new", "likely"), id="it was fixed"),
    ],
)
def test_a_jobs_evidence_survives_a_path_filter(main, verdict, tmp_path):
    with FakeGitHub({"main": main, "pr": {"jobs": {"web": TAX}}}) as github:
        job = triage(github).jobs["web"]
        (case,) = replayed(github, tmp_path / "history")
    assert ruling(job)[:2] == verdict and ruling(case) == ruling(job)


def test_a_job_that_never_runs_on_the_base_is_not_searched_for_without_end():
    with FakeGitHub({"main": skipping(30, api=QUEUE) + skipping(30), "pr": {"jobs": {"web": TAX}}}) as github:
        assert ruling(triage(github).jobs["web"])[:2] == ("new", "suspected")
        assert len(github.calls) <= 40


def test_a_short_budget_reads_one_job_of_each_kind_and_names_the_rest():
    def ci(result):
        matrix = {"unit ({1..40})": result, "lint": result}
        return {"runs": [{"workflow": "CI", "jobs": matrix}, {"workflow": "Docs", "jobs": {"docs": result}}]}

    world = {"files": {".github/triagebot.yml": "max-requests: 60\n"}, "main": [ci("passed")], "pr": ci(TAX)}
    with FakeGitHub(world) as github:
        ran = triage(github)
    assert [ran.jobs[name]["verdict"] for name in ("unit (1)", "lint", "docs")] == ["new"] * 3
    unread = [name for name, job in ran.jobs.items() if job["verdict"] == "unknown"]
    (note,) = ran.report["notes"]
    assert 0 < len(unread) <= 30 and all(f"`{name}`" in note for name in unread) and "`lint`" not in note


@pytest.fixture(params=["github", "history"])
def asking(request, tmp_path, monkeypatch):
    """The chooser, the newest run of the pull request, and the fake's world."""
    main = [GREEN, {"age": "9d", "diff": {"src/tax.go": "-rate = 19\n+rate = 20\n"}, "jobs": {"test": "passed"}}]
    pull = {"age": "5d", "jobs": {"test": TAX}, "earlier": [{"jobs": {"test": QUEUE}}, {"jobs": {"test": "passed"}}]}
    with FakeGitHub({"main": main, "pr": pull, "others": [{"age": "6d", "jobs": {"test": TAX}}]}) as github:
        for name, value in github.environment().items():
            monkeypatch.setenv(name, value)
        project = api.connect("example/shop")
        pull = project.pull(42)
        with api.survey("example/shop", 14, tmp_path / "history", Watcher(print, lambda items, _: items)) as survey:
            forge = project.repository if request.param == "github" else AsOf(survey.archive, survey.archive.now)
            yield Chooser(forge, pull, survey.archive.diagnosis), next(forge.runs(sha=pull.head)), github


def test_earlier_pushes_files_and_a_commits_change(asking):
    chooser, run, _ = asking
    assert [push.result for push in chooser.fetch(needs.EarlierPushes(run))] == ["passed", "failed"]
    paths = chooser.fetch(needs.FilesOf(run.sha))
    assert "src/tax.go" in paths and "src" not in paths
    (file,) = chooser.fetch(needs.ChangeOf(chooser.base(run.sha, None).tested)).files
    assert (file.path, file.text) == ("src/tax.go", "rate = 19\nrate = 20")


def test_a_truncated_tree_is_unavailable(asking, monkeypatch):
    chooser, run, github = asking
    monkeypatch.setattr(github.api, "answer", lambda _: as_json({"tree": [], "truncated": True}))
    assert isinstance(chooser.fetch(needs.FilesOf(run.sha)), Unavailable)
