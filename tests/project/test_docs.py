"""The manual's links, commands and maps fit the project as it is."""

import os
import re
import shlex
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from bot import triage, triagebot
from fake_github import FakeGitHub
from fake_github.events import action_environment
from pattern_repo import day
from places import ROOT
from samples import REFUND

from triagebot import settings
from triagebot.model.report import Condition
from triagebot.verdict.rules import RULES

SOURCE = ROOT / "src/triagebot"
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md"), *ROOT.glob("tests/*/README.md")])

CI = """\
name: CI
on:
  push: {branches: [main]}
  pull_request:
jobs:
  test:
    runs-on: ubuntu-latest
    strategy:
      matrix: {python: ["3.11", "3.12"]}
    steps:
      - run: pytest
      - {name: Upload coverage, run: ./ci/upload-coverage}
  docs:
    runs-on: ubuntu-latest
    steps:
      - {name: Test the examples, run: tox -e examples}
"""
MENDED = "def test_rate():\n    assert 20 == 20\n\n\ndef test_total():\n    assert 3 == 3\n"
BROKEN = MENDED.replace("20 == 20", "19 == 20")
BROKEN_TWICE = BROKEN.replace("3 == 3", "2 == 3")

every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())


def text_of(page):
    return (ROOT / page).read_text(encoding="utf-8")


def prose_of(page):
    return re.sub(r"(?ms)^(`{3,}).*?^\1$", "", text_of(page))


def anchors_of(page):
    headings = re.findall(r"(?m)^#+ (.+)", prose_of(page))
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@every_page
def test_links_lead_somewhere(page):
    broken = []
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose_of(page)):
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors_of(target)):
            broken.append(f"{path}#{anchor}")
    assert broken == []


@every_page
def test_commands_and_their_flags_exist(page):
    shown = re.findall(r"(?m)(?:^|^\$ |\| |`)triagebot ((?:patterns )?[a-z]+)((?: [^ `#\n]+)*)", text_of(page))
    for command, arguments in shown:
        if flags := re.findall(r" (--[\w-]+)", arguments.partition(" -- ")[0]):
            assert set(flags) <= set(re.findall(r"--[\w-]+", triagebot(*command.split(), "--help").out)), command


def test_the_readme_lists_every_page():
    table = text_of("README.md").partition("## Documentation")[2]
    pages = [page.relative_to(ROOT).as_posix() for page in ROOT.glob("docs/**/*.md")]
    assert [page for page in pages if f"({page})" not in table] == []


def test_every_setting_is_described():
    assert [
        key for key in settings.SCHEMA["properties"] if f"\n| `{key}` |" not in text_of("docs/reference/action.md")
    ] == []


def test_the_diagram_shows_the_layers_that_are_enforced():
    contracts = tomllib.loads(text_of("pyproject.toml"))["tool"]["importlinter"]["contracts"]
    layers = next(contract["layers"] for contract in contracts if contract["type"] == "layers")
    diagram = re.search(r"(?s)```text\n(.*?)```", text_of("CONTRIBUTING.md"))[1]
    rows = [re.split(r" {4,}", row)[0].split() for row in diagram.splitlines()]
    assert rows == [layer.split(" | ") for layer in layers]


def test_contributing_names_files_and_functions_that_exist():
    guide = text_of("CONTRIBUTING.md")
    paths = re.findall(r"`([\w.]+/[\w./]*)`", guide)
    assert paths and [path for path in paths if not (ROOT / path).exists() and not (SOURCE / path).exists()] == []
    tour = re.findall(r"(?m)^\| `([\w/]+\.py)` \| `(\w+)` \|", guide)
    assert (
        tour and [name for path, name in tour if not re.search(rf"(def|class) {name}\b", text_of(SOURCE / path))] == []
    )


def test_the_example_settings_and_template_take_effect():
    examples = {
        ".github/triagebot.yml": re.search(r"(?s)## Settings.*?```yaml\n(.*?)```", text_of("docs/reference/action.md"))[
            1
        ],
        ".github/triagebot/comment.md.j2": re.search(r"(?s)```jinja\n(.*?)```", text_of("docs/reference/comment.md"))[
            1
        ],
    }
    with FakeGitHub({"pr": {"jobs": {"test": REFUND}}, "files": examples}) as github:
        comment = triage(github, "--format", "markdown").out
    assert "Ask in our chat." in comment
    assert "https://docs.example.com/pr/42/" in comment


def test_every_rule_and_condition_is_described():
    assert [rule.name for rule in RULES if f"| `{rule.name}` |" not in text_of("docs/reference/verdicts.md")] == []
    assert set(Condition) <= anchors_of("docs/reference/green.md")


def test_the_guide_is_short():
    assert sum(len(text_of(page).split()) for page in ROOT.glob("docs/*.md")) <= 7_000


def write(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text)


def blocks_of(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```$", text_of(page))


def sessions_of(page):
    """Return each command that the page runs, with the output that it shows."""
    text = "".join(blocks_of(page, "console")).replace("2027-01-31", day(30))
    return re.findall(r"(?m)^\$ triagebot (.*)\n((?:(?!\$ ).*\n)*)", text)


def check(session, env=None, code=0):
    """A line `...` stands for any lines, and `...` at the end of a line for the rest of it."""
    command, shown = session
    ran = triagebot(*shlex.split(command), env=env)
    expected = "".join(
        "(?:.*\n)*" if line == "..." else re.escape(line).replace(re.escape("..."), ".*") + "\n"
        for line in shown.splitlines()
    )
    output = ran.err if command.startswith("gate") else ran.out
    assert ran.code == code and re.match(expected, output), f"{command}\n{ran.out}{ran.err}"


@pytest.fixture
def clone(tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")
    subprocess.run(["git", "init", "--quiet"], check=True)
    subprocess.run(["git", "remote", "add", "origin", "https://github.com/example/shop"], check=True)
    return tmp_path


def job_that_ran(tests):
    write("tests/test_tax.py", tests)
    ran = subprocess.run(["pytest"], capture_output=True, text=True)
    result = "failed" if ran.returncode else "passed"
    return {"step": "Run pytest", "script": "pytest", "log": ran.stdout, "result": result, "then": ["Upload coverage"]}


@pytest.fixture
def shop(clone):
    """Return the scenario of the guide: main has a broken test, and a pull request fails with it."""
    passed, failed = job_that_ran(MENDED), job_that_ran(BROKEN)
    write(".github/workflows/ci.yml", CI)
    write(".github/triagebot.yml", "status: true\n")
    triagebot("init", "--uses", "example/triagebot@v0.3.0")
    write("main.log", failed["log"])
    write("pr.log", failed["log"])
    write("change.diff", text_of("examples/change.diff"))
    return {
        "files": {path.as_posix(): path.read_text() for path in Path(".github").rglob("*.yml")},
        "main": [{"jobs": {"test (3.11)": job, "test (3.12)": job, "docs": "passed"}} for job in (passed, failed)],
        "pr": {"jobs": {"test (3.11)": failed, "test (3.12)": "fail-fast", "docs": "passed"}},
    }


def test_the_guides_commands_give_what_it_shows(shop):
    os.remove(".github/workflows/triagebot.yml")
    with FakeGitHub(shop) as github:
        for page in ("setup", "reading-the-comment", "unblocking", "terminal"):
            sessions = [session for session in sessions_of(f"docs/{page}.md") if "--upstream" not in session[0]]
            assert sessions
            for session in sessions:
                check(session, github.environment())


def test_the_guides_gate_unblocks_only_the_bases_failure(shop, clone):
    workflow = blocks_of("docs/unblocking.md", "yaml")[0]
    assert workflow == text_of("examples/workflows/ci-with-gate.yml")
    shop["files"][".github/workflows/ci.yml"] = workflow
    excused, standing = (session for session in sessions_of("docs/unblocking.md") if "--upstream" in session[0])
    with FakeGitHub(shop | {"pr": {"jobs": {"test (3.11)": "running"}}}) as github:
        assert "can, through `gate --upstream`" in triagebot("doctor", env=github.environment()).out
        env = action_environment(github.world, {"event": "pull_request", "job": "test (3.11)"}, clone)
        check(excused, env | github.environment())
        write("tests/test_tax.py", BROKEN_TWICE)
        check(standing, env | github.environment(), code=1)


def test_the_guides_settings_turn_the_status_green(shop):
    shop["files"][".github/triagebot.yml"] = blocks_of("docs/unblocking.md", "yaml")[1]
    with FakeGitHub(shop | {"pr": shop["main"][-1]}) as github:
        assert triage(github).report["status"] == "excused"


def test_the_guides_quarantine_opens_the_gate(clone):
    write("tests/test_sync.py", 'def test_inventory():\n    raise AssertionError("only 91 of 100")\n')
    write("failed.log", blocks_of("docs/flaky-tests.md", "text")[0])
    sessions = sessions_of("docs/flaky-tests.md")
    for session in sessions:
        check(session)
    assert len(sessions) == 4
