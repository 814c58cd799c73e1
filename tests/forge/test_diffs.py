"""A change that edits a quarantined test is never excused, however GitHub or git writes the diff."""

import subprocess
from datetime import date, timedelta

import pytest
from bot import triage
from fake_github import FakeGitHub
from samples import NETWORK

EXPIRES = date.today() + timedelta(days=20)
QUARANTINE = (
    f"patterns: [{{id: q.stock, tests: '*::test_stock', verdict: flaky, url: 'https://a.test/1', expires: {EXPIRES}}}]"
)
EDIT = " def test_stock():\n-    assert count() == 91\n+    assert count() == 100\n"


def failure(path="tests/test_sync.py", said="AssertionError: only 91 of 100"):
    return (
        f"=== short test summary info ===\nFAILED {path}::test_stock - {said}\n=== 1 failed, 41 passed in 1.31s ===\n"
    )


def status(diff, **conditions):
    pull = {"diff": diff, "jobs": {"test": {"script": "pytest", "log": failure()}}}
    world = {"files": {".github/triagebot/q.yml": QUARANTINE}, "main": [{"jobs": {"test": "passed"}}], "pr": pull}
    with FakeGitHub(world | conditions) as github:
        return triage(github).report["status"]


def test_an_edit_past_githubs_size_limit_is_not_taken_for_no_edit():
    assert status({"a.lock": None, "tests/test_sync.py": EDIT}, largest_diff=60) == "undecided"
    assert status({"a.lock": None, "src/other.py": EDIT}, largest_diff=60) == "excused"


@pytest.mark.parametrize(
    ("other", "verdict"),
    [
        ({"logo.png": None}, "flaky"),
        ({"src/new.c": {"from": "src/old.c"}}, "flaky"),
        ({"src/till.h": None}, "unknown"),
    ],
)
def test_a_file_with_no_patch_may_name_what_is_missing_unless_it_is_binary_or_only_renamed(other, verdict):
    world = {
        "main": [{"jobs": {"test": "passed"}}],
        "pr": {"diff": other, "jobs": {"test": NETWORK}},
        "largest_diff": 0,
    }
    with FakeGitHub(world) as github:
        assert triage(github).jobs["test"]["verdict"] == verdict


@pytest.mark.parametrize("quote", ["true", "false"])
@pytest.mark.parametrize("name", ["test_café.py", "test_税.py"])
def test_a_path_that_git_quotes_is_the_path_that_the_log_names(name, quote, classify, tmp_path):
    git = ["git", "-c", f"core.quotePath={quote}"]
    subprocess.run([*git, "init", "--quiet"], check=True)
    (tmp_path / name).write_text("def test_stock():\n    assert count() == 91\n")
    subprocess.run([*git, "add", name], check=True)
    (tmp_path / name).write_text("def test_stock():\n    assert count() == 100\n")
    diff = subprocess.check_output([*git, "diff"])
    assert classify(failure(name), diff=diff, patterns=QUARANTINE)["verdict"] == "new"


@pytest.mark.parametrize(
    ("path", "verdict"), [("src/latest.py", "flaky"), ("shop/attestation.py", "flaky"), ("tests/helpers.py", "unknown")]
)
def test_only_an_edit_to_a_file_of_tests_may_be_an_edit_to_the_test(path, verdict):
    trace = (
        f"___ test_stock ___\ntests/test_sync.py:9: in test_stock\n    check()\n{path}:70: in check\n    assert ok\n"
    )
    log = f"=== FAILURES ===\n{trace}E   AssertionError: only 91 of 100\n{failure()}"
    pull = {"diff": {path: "-    limit = 1\n+    limit = 2\n"}, "jobs": {"test": {"script": "pytest", "log": log}}}
    world = {"files": {".github/triagebot/q.yml": QUARANTINE}, "main": [{"jobs": {"test": "passed"}}], "pr": pull}
    with FakeGitHub(world) as github:
        assert triage(github).jobs["test"]["verdict"] == verdict
