"""`init` writes the workflow for the repository that it is run in."""

import subprocess

import pytest
import yaml
from bot import triagebot
from places import DATA

MAIN, DAILY = ".github/workflows/triagebot.yml", ".github/workflows/triagebot-daily.yml"
SETTINGS = ".github/triagebot.yml"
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


def written(root, path=MAIN):
    return yaml.load((root / path).read_bytes(), yaml.BaseLoader)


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


@pytest.mark.parametrize("content", [b"mine", b"name: [", b"{name: mine}", b"on: a\non: b", b"name: caf\xe9"])
def test_a_file_that_cannot_be_updated_is_left_as_it_is(content, root):
    (root / MAIN).write_bytes(content)
    ran = triagebot("init", "--force")
    assert (ran.code, (root / MAIN).read_bytes()) == (2, content) and MAIN in ran.err


def test_nothing_is_changed_without_force(root):
    assert (triagebot("init").code, triagebot("init").code) == (0, 0)
    (root / SETTINGS).write_text("issues: true")
    ran = triagebot("init")
    assert ran.code == 2 and "--force" in ran.err and not (root / DAILY).exists()


def test_issues_bring_their_permission_and_the_workflows_of_the_default_branch(root):
    (root / ".github/workflows/nightly.yml").write_text("name: Nightly\non: {schedule: [{cron: '0 3 * * *'}]}\n")

    def written_for(settings):
        (root / ".github/triagebot.yml").write_text(settings)
        triagebot("init", "--force")
        on, jobs = written(root)["on"], written(root)["jobs"]
        followed = {"Nightly", "Deploy", "Release"} & set(on["workflow_run"]["workflows"])
        return (
            followed,
            (root / DAILY).exists() and "schedule" not in on,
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
    assert path.read_text(encoding) == edited
    triagebot("init", "--force", "--uses", "acme/triagebot@v2")
    assert path.read_text() == edited.replace("ci-helper@0123abc # v1.2", "triagebot@v2")


def test_a_file_of_another_shape_keeps_its_jobs(root):
    (root / MAIN).write_text("on: pull_request\njobs:\n  mine:\n    steps: [{uses: a/triagebot@v1}]\n")
    triagebot("init", "--force", "--uses", "b/c@d")
    assert written(root) == {"on": "pull_request", "jobs": {"mine": {"steps": [{"uses": "b/c@d"}]}}}


@pytest.mark.parametrize("name", ["acme/triagebot", "acme/ci-helper"])
def test_uses_replaces_no_other_action(name, root):
    triagebot("init", "--uses", f"{name}@v1")
    text = (root / MAIN).read_text().replace("\n\n  command:", "\n      - uses: chat/post@v3\n\n  command:")
    (root / MAIN).write_text(text := text + "  mine:\n    steps:\n      - uses: other/tool@v1\n")
    triagebot("init", "--force", "--uses", f"{name}@v2")
    assert (root / MAIN).read_text() == text.replace(f"{name}@v1", f"{name}@v2")


def init_with(root, settings):
    (root / SETTINGS).write_text("".join(f"{key}: true\n" for key in settings.split()))
    ran = triagebot("init", "--force", "--uses", "acme/triagebot@v1")
    assert ran.code == 0, ran.err
    return ran


EDITS = [
    ("name: triagebot\n", "# Ask the build team.\nname: CI helper\nenv:\n  HTTPS_PROXY: http://proxy.test\n"),
    ("        description: The pull request's number\n", ""),
    ("  workflow_run:\n", "  check_run:\n    types: [completed]\n  workflow_run:\n"),
    ("    name: Triage\n", "    name: Triage\n    environment: bots # for the token\n"),
    (
        "      issues: read # known issues\n      pull-requests: write",
        "      id-token: write\n      pull-requests: write",
    ),
    ("contents: read # commits, the", "contents: write # commits, the"),
    ("group: triagebot-command-", "group: ours-"),
    ("\njobs:\n", "\njobs:\n  mine:\n    steps:\n      - run: |\n          true\n          # done\n\n  # The bot's\n"),
]


def edited(text):
    for old, new in EDITS:
        assert old in text
        text = text.replace(old, new)
    return f"{text}\n# The end.\n"


@pytest.mark.parametrize(
    ("before", "after"),
    [("", ""), ("", "rerun status annotations issues"), ("rerun status annotations issues", ""), ("status", "rerun")],
)
def test_force_changes_what_the_settings_need_and_keeps_every_edit(before, after, root):
    (root / ".github/workflows/deploy.yml").unlink()
    init_with(root, after)
    expected = edited((root / MAIN).read_text())
    (root / MAIN).unlink()
    init_with(root, before)
    (root / MAIN).write_text(edited((root / MAIN).read_text()))
    assert "Your edit" not in init_with(root, after).out
    assert (root / MAIN).read_text() == expected


def test_force_keeps_what_looks_like_another_setting_a_removed_job_and_entries(root):
    init_with(root, "")
    text = (root / MAIN).read_text().replace("actions: read", "actions: write", 1)
    text = text.replace("  workflow_dispatch:", "  status:\n  workflow_dispatch:")
    text = text[: text.index("  branch:")] + text[text.index("  command:") :]
    (root / MAIN).write_text(text.replace('      - "2024"', '      - "2024"\n      - CodeQL # has no file'))
    (root / ".github/workflows/new.yml").write_text("name: New\non: pull_request\n")
    init_with(root, "annotations")
    on, jobs = written(root)["on"], written(root)["jobs"]
    assert on["workflow_run"]["workflows"][-2:] == ["CodeQL", "New"] and "# has no file" in (root / MAIN).read_text()
    assert "status" in on and list(jobs) == ["triage", "command"]
    assert jobs["triage"]["permissions"]["actions"] == jobs["triage"]["permissions"]["checks"] == "write"


def test_an_edit_wins_over_a_change_and_the_change_is_shown(root):
    init_with(root, "")
    (root / MAIN).write_text((root / MAIN).read_text().replace("timeout-minutes: 10", "timeout-minutes: 25", 1))
    said = init_with(root, "status").out
    assert [job["timeout-minutes"] for job in written(root)["jobs"].values()] == ["25", "10", "70"]
    assert "`jobs.triage.timeout-minutes` was kept" in said and "timeout-minutes: 70" in said


@pytest.mark.parametrize(("release", "settings"), [("0.1.0", "status"), ("0.2.0", "status issues")])
def test_a_file_of_an_earlier_release_becomes_todays(release, settings, root):
    for path in (root / ".github/workflows").iterdir():
        path.unlink()
    (root / ".github/workflows/ci.yml").write_text("name: CI\non: pull_request\n")
    init_with(root, settings)
    expected = (root / MAIN).read_text()
    (root / MAIN).write_text((DATA / "released" / f"workflow_of_{release}.yml").read_text())
    assert "Your edit" not in init_with(root, settings).out
    assert (root / MAIN).read_text() == expected


def test_the_schedule_moves_to_its_own_file_with_the_maintainers_time_and_steps(root):
    old = (DATA / "released" / "workflow_of_0.2.0.yml").read_text()
    (root / MAIN).write_text(old.replace("43 4", "0 9").replace("      - uses: acme/triagebot@v1\n", OWN_STEPS))
    (root / SETTINGS).write_text("issues: true")
    triagebot("init", "--force")
    daily = written(root, DAILY)
    assert "schedule" not in written(root)["on"] and daily["on"] == {"schedule": [{"cron": "0 9 * * *"}]}
    assert daily["jobs"]["scan"] | {"name": "", "if": ""} == written(root)["jobs"]["branch"] | {"name": "", "if": ""}
    (root / DAILY).write_text(mine := (root / DAILY).read_text() + "    environment: bots\n")
    triagebot("init", "--force", "--uses", "acme/triagebot@v2")
    assert (root / DAILY).read_text() == mine.replace("ci-helper@0123abc # v1.2", "triagebot@v2")
    assert "triagebot daily" not in written(root)["on"]["workflow_run"]["workflows"]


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
