"""`init` writes the workflow for the repository that it is run in."""

import subprocess

import pytest
import yaml
from bot import triagebot

WORKFLOWS = {
    "ci.yml": "name: C++ [linux]\non: [push, pull_request]\n",
    "lint.yaml": "\ufeffon:\r\n  pull_request:\r\n",
    "queue.yml": "name: 2024\non: merge_group\n",
    "branches.yml": "name: Every push\non: push\n",
    "deploy.yml": "name: Deploy\non: {push: {branches: [main]}}\n",
    "release.yml": "name: Release\non: {push: {tags: ['v*']}}\n",
    "broken.yml": "name: [\n",
}


@pytest.fixture
def root(tmp_path, monkeypatch):
    for folder in (".git", "src", ".github/workflows"):
        (tmp_path / folder).mkdir(parents=True)
    for name, text in WORKFLOWS.items():
        (tmp_path / ".github/workflows" / name).write_bytes(text.encode())
    monkeypatch.chdir(tmp_path / "src")
    return tmp_path


def written(root):
    return yaml.load((root / ".github/workflows/triagebot.yml").read_bytes(), yaml.BaseLoader)


def test_it_follows_the_workflows_that_run_for_pull_requests(root):
    ran = triagebot("init", "--uses", "acme/triagebot@v1")
    names = ["Every push", r"C\+\+ \[linux\]", ".github/workflows/lint.yaml", "2024"]
    assert written(root)["on"]["workflow_run"]["workflows"] == names
    assert written(root)["jobs"]["triage"]["steps"] == [{"uses": "acme/triagebot@v1"}]
    assert ran.code == 0 and "broken.yml" in ran.err and "placeholder" not in ran.out


def test_permissions_and_events_are_only_those_needed(root):
    def granted():
        permissions = written(root)["jobs"]["triage"]["permissions"]
        return {name for name, level in permissions.items() if level == "write"}, "status" in written(root)["on"]

    triagebot("init")
    assert granted() == ({"pull-requests"}, False)
    (root / ".circleci").mkdir()
    (root / ".github/triagebot.yml").write_text("rerun: true\nstatus: true\n")
    triagebot("init", "--force")
    assert granted() == ({"pull-requests", "actions", "statuses"}, True)


def test_without_uses_it_says_that_it_wrote_a_placeholder(root):
    assert "placeholder OWNER/triagebot@REF" in triagebot("init").out


def test_an_edited_file_is_kept(root):
    assert (triagebot("init").code, triagebot("init").code) == (0, 0)
    (root / ".github/workflows/triagebot.yml").write_text("mine")
    ran = triagebot("init")
    assert (ran.code, written(root)) == (2, "mine") and "--force" in ran.err


def test_issues_bring_their_permission_and_the_workflows_of_the_default_branch(root):
    (root / ".github/workflows/nightly.yml").write_text("name: Nightly\non: {schedule: [{cron: '0 3 * * *'}]}\n")

    def written_for(settings):
        (root / ".github/triagebot.yml").write_text(settings)
        triagebot("init", "--force")
        on, jobs = written(root)["on"], written(root)["jobs"]
        followed = {"Nightly", "Deploy", "Release"} & set(on["workflow_run"]["workflows"])
        return (
            followed,
            "schedule" in on,
            [name for name, job in jobs.items() if job["permissions"]["issues"] == "write"],
        )

    assert written_for("issues: false") == (set(), False, [])
    assert written_for("issues: true") == ({"Nightly", "Deploy"}, True, ["branch"])


OWN_STEPS = """\
      - id: app
        uses: actions/create-github-app-token@v2
      # Ours is under another name.
      - uses: acme/ci-helper@0123abc # v1.2
        with:
          token: ${{ steps.app.outputs.token }}
"""


@pytest.mark.parametrize(("ending", "encoding"), [("\n", "utf-8"), ("\r\n", "utf-8-sig"), ("\r\n", "utf-16")])
def test_force_keeps_the_runner_and_the_steps(ending, encoding, root):
    path = root / ".github/workflows/triagebot.yml"
    triagebot("init", "--uses", "acme/triagebot@v1")
    edited = path.read_text().replace("      - uses: acme/triagebot@v1\n", OWN_STEPS)
    edited = edited.replace("ubuntu-latest", "[self-hosted, small]")
    path.write_bytes(edited.replace("\n", ending).encode(encoding))
    assert "placeholder" not in triagebot("init", "--force").out
    assert path.read_text() == edited
    triagebot("init", "--force", "--uses", "acme/triagebot@v2")
    assert path.read_text() == edited.replace("ci-helper@0123abc # v1.2", "triagebot@v2")


@pytest.mark.parametrize("steps", ["[{uses: a/triagebot@v1}]", "\n    - {uses: a/triagebot@v1}"])
def test_force_finds_the_action_in_a_file_of_another_shape(steps, root):
    (root / ".github/workflows/triagebot.yml").write_text(f"jobs:\n  mine:\n    steps: {steps}\n")
    for options, uses in (([], "a/triagebot@v1"), (["--uses", "b/c@d"], "b/c@d")):
        triagebot("init", "--force", *options)
        assert [job["steps"] for job in written(root)["jobs"].values()] == [[{"uses": uses}]] * 3


def test_a_required_status_hears_other_services_and_has_time_to_wait(root):
    (root / ".github/triagebot.yml").write_text("status: true\n")
    triagebot("init")
    assert {"status", "check_suite"} < written(root)["on"].keys()
    assert int(written(root)["jobs"]["triage"]["timeout-minutes"]) > 60


@pytest.mark.parametrize(
    ("host", "runner"), [("github.com", "ubuntu-latest"), ("a.ghe.com", "ubuntu-latest"), ("git.test", "self-hosted")]
)
def test_enterprise_server_has_no_hosted_runner(host, runner, root):
    subprocess.run(["git", "init", "--quiet", root], check=True)
    subprocess.run(["git", "remote", "add", "origin", f"https://{host}/example/shop.git"], check=True)
    triagebot("init")
    assert written(root)["jobs"]["triage"]["runs-on"] == runner
