"""`patterns test`: what it fails, what it warns of, and what it leaves in peace."""

import re

import pytest
import yaml
from bot import triagebot
from pattern_repo import FILE, day, known_issue
from pattern_repo import repo_fixture as repo_fixture
from places import ROOT

LINE = "ledger eu is stale"


def stale(**changes):
    return {"id": "shop.stale", "match": r"ledger (?P<region>\w+) is stale", "examples": [LINE], **changes}


def reported(repo, *arguments):
    result = repo.run("patterns", "test", *arguments)
    return result.code, set(re.findall(r": (error|warning): \S+ \[(\w+)\]", result.out))


@pytest.mark.parametrize(
    ("kind", "specs"),
    [
        ("missing", [stale(examples=["ledger is fine"])]),
        ("missing", [stale(unless="eu")]),
        ("noisy", [stale(**{"counter-examples": ["ledger us is stale, as expected"]})]),
        ("wrong", [stale(examples=[{"log": LINE, "captures": {"region": "us"}}])]),
        ("duplicate", [stale(), stale(match="till is empty", examples=["till is empty"])]),
        ("hidden", [stale(), stale(id="shop.eu", match=LINE)]),
        ("hidden", [stale(), stale(id="shop.quiet", match="^ledger ", rank="noise")]),
        ("hidden", [stale(match=LINE), {"id": "shop.again", "match": LINE}]),
        ("broad", [stale(match=".*")]),
        ("broad", [stale(match="ledger|")]),
        ("broad", [stale(match=r"\w+ \w+")]),
        ("broad", [stale(match="stale|[Ee]rror", rank="noise")]),
        ("broad", [stale(match="stale|FAILED", transient=True)]),
        ("broad", [stale(match=r"stale|FAILED (?P<test>\S+)", rank="retried")]),
        ("broad", [known_issue(match="RuntimeError")]),
        ("broad", [known_issue(match="sandbox is asleep|timed out")]),
        ("broad", [known_issue(match=r"FAILED tests/\S+")]),
        ("runaway", [stale(match=r"^(a|aa)+$")]),
        ("runaway", [stale(unless=r"ledger (\w+\s?)+ is stale$")]),
        ("capture", [stale(title="The ledger {regoin} is stale")]),
        ("capture", [stale(signature="{ledger}")]),
        ("command", [stale(command="rebuild '{region}")]),
        ("expired", [known_issue(expires=day(-1))]),
        ("endless", [known_issue(expires=None)]),
        ("untested", [known_issue(examples=None)]),
        ("rank", [known_issue(rank="symptom")]),
        ("replaces", [known_issue(id="make.failed")]),
    ],
)
def test_errors(repo, kind, specs):
    repo.patterns(*specs)
    code, problems = reported(repo)
    assert (code, {each for level, each in problems if level == "error"}) == (1, {kind})


@pytest.mark.parametrize(
    ("kind", "spec"),
    [
        ("untested", stale(examples=[])),
        ("endless", known_issue(expires=day(800))),
        ("unlinked", known_issue(url=None)),
        ("unused", stale(url="https://example.com/1")),
        ("signature", stale(signature="stale")),
        ("replaces", stale(id="make.failed", jobs="docs")),
    ],
)
def test_warnings(repo, kind, spec):
    repo.patterns(spec)
    assert reported(repo) == (0, {("warning", kind)})


@pytest.mark.parametrize(
    "specs",
    [
        [known_issue(expires=day(0))],
        [stale(match=r".*ledger (?P<region>.+) is .*", title="{region}")],
        [stale(), known_issue(match=LINE, examples=[LINE])],
        [stale(), stale(id="shop.docs", match=LINE, jobs="docs", rank="noise")],
        [stale(match="^ledger eu", rank="noise", examples=[f"2027-01-31T12:00:00.0Z \x1b[31m{LINE}"])],
    ],
)
def test_sound_patterns(repo, specs):
    repo.patterns(*specs)
    assert reported(repo) == (0, set())


def test_disable(repo):
    repo.patterns(disable=["make.faild", "pytest.*"])
    assert reported(repo) == (1, {("error", "unknown"), ("warning", "hides")})
    assert "Did you mean `make.failed`?" in repo.run("patterns", "test").out


def test_a_named_file_is_tested_among_the_repositorys_others(repo):
    repo.patterns(stale(), known_issue(expires=None))
    assert reported(repo, repo.patterns(stale(), name="more.yml")) == (1, {("error", "duplicate")})


def test_a_file_that_cannot_be_loaded_does_not_stop_the_others(repo):
    repo.write(".github/triagebot/a.yml", "patterns: 3")
    repo.patterns(stale(unless="eu"))
    assert reported(repo) == (2, {("error", "missing")})


def test_no_patterns(repo):
    assert repo.run("patterns", "test").code == 0
    assert repo.run("patterns", "test", "absent.yml").code == 2


def test_annotations_name_the_line_and_hold_nothing_else(repo):
    repo.write(".github/triagebot/a,b.yml", "\npatern: []")
    repo.patterns(stale(examples=[{"log": LINE, "captures": {"region": "5%\n::stop-commands::##[x]"}}]))
    out = repo.run("patterns", "test", env={"GITHUB_ACTIONS": "true"}).out
    assert re.findall(r"(?m)^\s*::(.*?)::", out) == [
        "error file=.github/triagebot/a%2Cb.yml,line=2",
        f"error file={FILE},line=5",
    ]
    assert "5%25" in out
    assert "##[" not in out


def test_the_pre_commit_hook(repo):
    (hook,) = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())
    names = [FILE, ".github/triagebot.yml", ".github/triagebot/patterns.schema.json"]
    assert [name for name in names if re.search(hook["files"], name)] == [FILE, ".github/triagebot.yml"]
    assert repo.run(*hook["entry"].split()[1:], repo.patterns(stale(unless="eu"))).code == 1


@pytest.mark.parametrize("arguments", [[], [".github/triagebot.yml"]])
@pytest.mark.parametrize("patterns", [None, "patterns: []"])
def test_broken_settings_fail_it(arguments, patterns, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / ".github/triagebot").mkdir(parents=True)
    if patterns:
        (tmp_path / ".github/triagebot/a.yml").write_text(patterns)
    (tmp_path / ".github/triagebot.yml").write_text("status: true\n")
    assert triagebot("patterns", "test", *arguments).code == 0
    (tmp_path / ".github/triagebot.yml").write_text("status: true\nignroe: [a]\n")
    ran = triagebot("patterns", "test", *arguments)
    assert ran.code == 2 and "triagebot.yml:2" in ran.err
