"""The manual's links, commands and maps fit the project as it is."""

import re
import shlex
import sys
import tomllib
from pathlib import Path

import pytest
from bot import triage, triagebot
from fake_github import FakeGitHub
from pattern_repo import day
from samples import REFUND

from triagebot import settings

ROOT = Path(__file__).parent.parent
SOURCE = ROOT / "src/triagebot"
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md"), *ROOT.glob("tests/*/README.md")])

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


def test_the_quarantines_commands_give_what_the_guide_shows(tmp_path, monkeypatch, capfd):
    guide = text_of("docs/flaky-tests.md").replace("2027-01-31", day(30))
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
    Path("tests").mkdir()
    Path("tests/test_sync.py").write_text('def test_inventory():\n    raise AssertionError("only 91 of 100")\n')
    Path("failed.log").write_text(re.search(r"(?s)```text\n(.*?)```", guide)[1])
    sessions = re.findall(r"(?m)^\$ triagebot (.*)\n((?:(?!\$ |```).*\n)*)", guide)
    for command, shown in sessions:
        ran = triagebot(*shlex.split(command.replace("-- pytest", f"-- {shlex.quote(sys.executable)} -m pytest")))
        expected = "".join("(?:.*\n)*" if line == "..." else re.escape(line) + "\n" for line in shown.splitlines())
        assert ran.code == 0 and re.fullmatch(expected, ran.out + ran.err), ran
    assert len(sessions) == 4
