"""`doctor` finds what is wrong with a set-up, names the fix, and writes nothing."""

import json
import subprocess
from pathlib import Path

import pytest
from bot import triagebot
from fake_github import FakeGitHub
from samples import REFUND

WORKFLOW, SETTINGS = ".github/workflows/triagebot.yml", ".github/triagebot.yml"
PATTERN = "patterns:\n- {id: shop.till, match: 'the till is jammed', examples: [{log: '%s'}]}\n"


@pytest.fixture
def doctor(tmp_path, monkeypatch):
    """Examines a repository in which `init` was run, and then `edit` made to its workflow and `files` added."""
    monkeypatch.chdir(tmp_path)
    Path(".github/workflows").mkdir(parents=True)
    Path(".github/workflows/ci.yml").write_text("name: C++\non: pull_request\n")
    triagebot("init", "--uses", "example/shop@main")
    workflow = Path(WORKFLOW).read_text().replace("example/shop@main", "example/shop/triagebot@main")

    def run(*arguments, edit=("", ""), files=None, job=REFUND, **world):
        files = {WORKFLOW: workflow.replace(*edit).replace("ubuntu-latest", "ours"), **(files or {})}
        pull = {"runs": [{"workflow": "C++", "jobs": {"test": job}}]}
        with FakeGitHub({"pr": pull, "files": files} | world) as github:
            ran = triagebot("doctor", *arguments, env=github.environment())
            assert {call.method for call in github.calls} == {"GET"} and github.api.token not in ran.out
        lines = ran.out.splitlines()
        ran.failed = [f"{line} {lines[at + 1]}" for at, line in enumerate(lines) if line.startswith("  FAIL")]
        assert all("Fix: " in failure for failure in ran.failed)
        return ran

    return run


def test_what_init_writes_passes_and_a_clone_names_its_repository(doctor):
    subprocess.run(["git", "init", "--quiet"], check=True)
    subprocess.run(["git", "remote", "add", "origin", "https://127.0.0.1/example/shop.git"], check=True)
    ran = doctor(files={".github/triagebot/a.yml": PATTERN % "Error: the till is jammed"})
    assert (ran.code, "All is well" in ran.out, "1 pattern passed" in ran.out) == (0, True, True), ran.out
    assert "TestRefund" in ran.out or "got 12, want 15" in ran.out


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"files": {WORKFLOW: "name: Other"}}, "triagebot init --uses"),
        ({"edit": ("example/shop/triagebot@main", "OWNER/triagebot@REF")}, "placeholder"),
        ({"files": {".github/workflows/new.yml": "name: Lint\non: pull_request"}}, "does not follow `Lint`"),
        ({"files": {".github/workflows/new.yml": "name: ["}}, "new.yml is not valid YAML"),
        ({"edit": (r"C\\+\\+", "C++")}, "does not follow `C++`"),
        ({"edit": ("    types: [completed]", "      - triagebot")}, "follows itself"),
        ({"edit": ("  workflow_run:", "  release:")}, "Nothing starts"),
        ({"edit": ("pull-requests: write", "pull-requests: read")}, "`pull-requests: write`"),
        ({"files": {SETTINGS: "status: true"}}, "`statuses: write`"),
        ({"files": {SETTINGS: "rerun: true"}}, "`actions: write`"),
        ({"files": {SETTINGS: "annotations: true"}}, "`checks: write`"),
        ({"files": {SETTINGS: "issues: true"}}, "`issues: write`"),
        ({"files": {SETTINGS: "\nstaus: true"}}, "triagebot.yml:2"),
        ({"files": {".github/triagebot/a.yml": "patterns: [{id: a}]"}}, "a.yml:1"),
        ({"files": {".github/triagebot/a.yml": PATTERN % "something else"}}, "shop.till"),
        ({"files": {".github/triagebot/comment.md.j2": "\n{% if %}"}}, "comment.md.j2:2"),
        ({"faults": [{"route": "*/status", "status": 403}]}, "`statuses: read`"),
        ({"faults": [{"route": "*/contents/*", "status": 403}]}, "`contents: read`"),
        ({"token": "fine-grained"}, "gh auth token"),
        ({"job": {"log": REFUND, "log_fault": 410}}, "expired"),
        ({"job": {"log": REFUND, "log_fault": "cut"}}, "firewall"),
        ({"main": [{"runs": [{"workflow": "triagebot", "event": "workflow_run", "jobs": {"a": "x\n"}}]}]}, "last run"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_fault_fails_with_its_fix(change, said, doctor):
    ran = doctor("example/shop", **change)
    assert ran.code == 1 and said in ran.failed[0], ran.out


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"edit": ("@main", "@v9")}, "does not exist"),
        ({"edit": (r'"C\\+\\+"', '"C*"\n      - Gone')}, "`Gone`"),
        ({"job": "running"}, "no log was tried"),
    ],
)
def test_a_doubt_only_warns(change, said, doctor):
    ran = doctor("example/shop", **change)
    assert (ran.code, said in ran.out, "1 warning" in ran.out) == (0, True, True), ran.out


def by_hand(on, **permissions):
    """One job for every event."""
    granted = dict.fromkeys(("actions", "checks", "contents", "issues", "statuses"), "read") | permissions
    job = {"permissions": granted | {"pull-requests": "write"}, "steps": [{"uses": "example/shop/triagebot@main"}]}
    return json.dumps({"on": on, "jobs": {"bot": job}})


AFTER_CI = {"workflow_run": {"workflows": ["C*"]}}


@pytest.mark.parametrize(
    ("workflow", "code", "said"),
    [
        (by_hand(AFTER_CI, checks="write"), 1, "lacks `issues: write`"),
        (by_hand(AFTER_CI, issues="write"), 1, "lacks `checks: write`"),
        (by_hand("pull_request", checks="write"), 1, "`issues: true` is set"),
        (by_hand(AFTER_CI, checks="write", issues="write"), 0, "no schedule"),
        (by_hand(AFTER_CI | {"schedule": []}, checks="write", issues="write"), 1, "after 60 days"),
    ],
    ids=range(5),
)
def test_a_workflow_that_init_did_not_write_is_held_to_the_settings(workflow, code, said, doctor):
    ran = doctor("example/shop", files={WORKFLOW: workflow, SETTINGS: "issues: true\nannotations: true"})
    assert (ran.code, said in ran.out) == (code, True), ran.out


@pytest.mark.parametrize(("owners", "said"), [("* @ada", "All is well"), ("* @example/all", "notifies none")])
def test_what_init_writes_for_issues_passes_but_cannot_notify_a_team(owners, said, doctor):
    Path(SETTINGS).write_text("issues: true")
    triagebot("init", "--force")
    files = {
        path.as_posix(): path.read_text().replace("ubuntu-latest", "ours") for path in Path().rglob("triagebot*.yml")
    }
    ran = doctor("example/shop", files=files | {"CODEOWNERS": owners})
    assert (ran.code, said in ran.out, "triagebot-daily.yml fits" in ran.out) == (0, True, True), ran.out


def test_a_disabled_workflow_fails(doctor):
    main = [{"runs": [{"workflow": "triagebot", "event": "workflow_run", "jobs": {"a": "passed"}}]}]
    (failure,) = doctor("example/shop", main=main, disabled={"triagebot": "disabled_inactivity"}).failed
    assert "60 days" in failure and "Enable it" in failure


def test_a_log_is_tried_though_its_job_lists_no_steps(doctor):
    assert "was downloaded and read" in doctor("example/shop", altered={"*/jobs": {"steps": []}}).out


def test_a_repository_that_cannot_be_seen_ends_it(doctor):
    ran = doctor("example/none")
    assert (ran.code, ran.out) == (3, "") and "Check the owner" in ran.err


CI = """\
name: C++
on: {pull_request: , push: {branches: [main]}}
jobs:
  test:
    strategy: {matrix: {python: ['3.11', '3.12']}}
    steps:
      - run: pip install . pytest
      - {name: Test, run: 'tox -e py${{ matrix.python }}'}
      - {name: Upload coverage, uses: example/coverage@v1}
      - {name: Keep logs, uses: example/logs@v1, if: always()}
  deploy: {needs: test, steps: [{run: ./deploy}]}
  lint: {steps: [{run: ruff check .}]}
"""
GATED = """\
name: C++
on: [pull_request, push]
permissions: {actions: read, contents: read, pull-requests: read}
jobs:
  test:
    strategy: {matrix: {python: [1, 2], os: [a, b]}}
    steps:
      - run: '"$TRIAGEBOT" gate --upstream -- pytest'
        env: {GITHUB_TOKEN: '${{ github.token }}'}
"""


def with_ci(workflow, settings=""):
    return {".github/workflows/c.yml": workflow} | ({SETTINGS: settings} if settings else {})


def test_it_says_what_would_let_each_job_go_green(doctor):
    ran = doctor("example/shop", files=with_ci(CI))
    assert (ran.code, "All is well" in ran.out, "`lint` can" in ran.out) == (0, True, True), ran.out
    for advice in ('only-tests: ["Test"]', 'may-skip: ["Upload coverage", "deploy"]', "fail-fast: false"):
        assert advice in ran.out
    assert "gate --upstream --only-tests -- tox -e py${{ matrix.python }}" in ran.out

    followed = CI.replace("strategy: {", "strategy: {fail-fast: false, ")
    ran = doctor("example/shop", files=with_ci(followed, "only-tests: [Test]\nmay-skip: [Upload coverage, deploy]"))
    assert "`test` can" in ran.out and "All is well" in ran.out, ran.out


def test_it_reports_a_name_that_matches_nothing(doctor):
    ran = doctor("example/shop", files=with_ci(CI, "never-excuse: [Lint, securty]\nmay-skip: ['test (3.12)']"))
    assert "1 warning" in ran.out and "`securty` under `never-excuse`" in ran.out, ran.out


@pytest.mark.parametrize(
    ("edit", "code", "said"),
    [
        (("", ""), 0, "can, through `gate --upstream`"),
        (("actions: read, ", ""), 1, "lacks `actions: read`"),
        (("GITHUB_TOKEN", "TOKEN"), 1, "no token"),
        ((", push]", "]"), 1, "does not run on pushes to `main`"),
        (("[1, 2]", str(list(range(15)))), 0, "360 of 1,000 requests"),
    ],
)
def test_a_workflow_that_uses_gate_upstream(doctor, edit, code, said):
    ran = doctor("example/shop", files=with_ci(GATED.replace(*edit)))
    assert (ran.code, said in ran.out) == (code, True), ran.out
