"""The ways to name a pull request, a run or a repository, in a clone and outside one."""

import os

import pytest
from bot import triagebot
from clones import clone, gh, git
from fake_github import FakeGitHub
from samples import REFUND

SHOP, FORK = "https://github.com/example/shop.git", "git@github.com:contributor/shop.git"
WORLD = {
    "main": [{"jobs": {"test": "passed"}}],
    "pr": {"fork": "contributor", "branch": "fix/refund", "jobs": {"test": "passed"}},
    "others": [
        {"fork": "stranger", "branch": "fix/refund", "jobs": {"test": "passed"}},
        {"fork": "stranger", "branch": "main", "jobs": {"test": REFUND}},
        {"fork": "stranger", "branch": "typo", "jobs": {"test": "passed"}},
        {"branch": "done", "closed": "1m", "jobs": {"test": "passed"}},
    ],
}


@pytest.fixture(scope="module")
def github():
    with FakeGitHub(WORLD) as server:
        yield server


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)


def target(github, *arguments, env=None):
    """What the command triaged, after the repository's address."""
    ran = triagebot(*arguments, "--format", "agent", env=github.environment() | (env or {}))
    return ran.report["target"].removeprefix(github.world.repo_web) if ran.code == 0 else ran.err


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ([], "/pull/42"),
        (["43"], "/pull/43"),
        (["#43"], "/pull/43"),
        (["fix/refund"], "/pull/42"),
        (["stranger:fix/refund"], "/pull/43"),
        (["typo"], "/pull/45"),
        (["done"], "/pull/46"),
        (["99"], "no pull request 99"),
        (["nothing"], "no pull request for the branch `nothing`"),
    ],
)
def test_in_a_forks_clone(github, arguments, expected):
    clone("fix/refund", origin=FORK, upstream=SHOP)
    assert expected in target(github, "pr", *arguments)


def test_a_forks_clone_needs_no_remote_for_its_parent(github):
    clone("fix/refund", origin=FORK)
    assert target(github, "pr") == target(github, "pr", "42") == "/pull/42"


def test_a_strangers_branch_of_the_same_name_is_not_ours(github):
    clone("main", origin=SHOP)
    git("commit", "--allow-empty", "--message", "Start")
    assert all("no pull request for the branch `main`" in target(github, "pr", *named) for named in ([], ["main"]))


def test_a_commit_that_was_fetched_under_another_name_is_found(github, monkeypatch):
    clone("review", origin=SHOP)
    git("commit", "--allow-empty", "--message", "Start")
    monkeypatch.setattr(github.world.pulls[45].head, "sha", git("rev-parse", "HEAD"))
    assert target(github, "pr") == "/pull/45"
    git("checkout", "--detach")
    assert target(github, "pr") == "/pull/45"


def test_a_name_that_several_forks_have_is_not_guessed(github):
    clone("main", origin=SHOP)
    assert "several pull requests" in target(github, "pr", "fix/refund")


def test_outside_a_clone_the_error_shows_how_to_name_it(github):
    assert "OWNER/REPO#123" in target(github, "pr")
    assert "OWNER/REPO RUN-ID" in target(github, "run", "5")


def test_the_urls_of_runs_and_jobs(github):
    web = github.world.repo_web
    of_pull, of_main = (next(run for run in github.world.runs if run.branch == name) for name in ("typo", "main"))
    job = of_pull.latest.jobs[0].id
    for url in (f"actions/runs/{of_pull.id}/job/{job}#step:3:4", f"runs/{job}?check_suite_focus=true"):
        assert target(github, "pr", f"{web}/{url}") == "/pull/45"
    assert target(github, "pr", f"{web}/actions/runs/{of_main.id}/attempts/1") == f"/actions/runs/{of_main.id}"
    assert "nowhere to post" in target(github, "pr", f"{web}/actions/runs/{of_main.id}", "--post")
    clone(origin=SHOP)
    assert target(github, "run", of_main.id) == f"/actions/runs/{of_main.id}"


def test_report_and_backtest_know_the_clone_and_any_url_in_the_repository(github):
    clone(origin=FORK, upstream=SHOP)
    for arguments in (["report"], ["backtest"], ["report", f"{github.world.repo_web}/actions/runs/5"]):
        assert (
            triagebot(*arguments, "--format", "json", env=github.environment()).report["repository"] == "example/shop"
        )


def test_ghs_token_is_used_when_none_is_set(github, tmp_path):
    settings = github.environment()
    path = gh(tmp_path, {settings["GITHUB_API_URL"].split("/")[2]: settings["GITHUB_TOKEN"], "github.com": "other"})
    assert target(github, "pr", "example/shop#42", env={"GITHUB_TOKEN": "", "PATH": path}) == "/pull/42"
