"""Pattern files as people save them, get them wrong, or make them too large."""

from pathlib import Path

import pytest
from pattern_repo import FILE
from pattern_repo import repo_fixture as repo_fixture

from triagebot.patterns.library import bundled_patterns, parse_file
from triagebot.settings import parse_settings

START = "patterns:\n  - id: shop.stale\n"
SOUND = START + "    match: 'ledger is périmé'\n"


def bomb(first, levels):
    lines = [f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 10)}]" for n in range(1, levels + 1)]
    return "\n".join([f"a0: &a0 {first}", *lines])


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.yml", SOUND.encode("utf-8-sig")),
        ("a.yml", SOUND.encode("utf-16")),
        ("a.yml", SOUND.replace("\n", "\r\n")),
        ("a.yml", SOUND.replace("\n", "\r")),
        ("a.yml", SOUND.replace(" ", "\xa0")),
        ("a.yml", SOUND.replace("ledger ", "ledger\\xa0")),
        ("a.yml", SOUND.replace("é", "e\u0301")),
        ("a.yaml", f"---\n{SOUND}"),
        ("A.YML", SOUND.rstrip()),
    ],
)
def test_as_people_save_them(repo, name, content):
    repo.write(f".github/triagebot/{name}", content)
    repo.write(".github/triagebot/._a.yml", bytes(20))
    repo.write(".github/triagebot/empty.yml", "# nothing yet\n")
    assert repo.headline("ledger is périmé")["pattern"] == "shop.stale"


@pytest.mark.parametrize(("written", "read"), [("Compile", "compile"), ("test.", "test"), ("Ledger", "Ledger")])
def test_a_bundled_category_may_be_typed_loosely(repo, written, read):
    repo.write(FILE, f"{SOUND}    category: {written}\n")
    assert repo.headline("ledger is périmé")["category"] == read


@pytest.mark.parametrize("typed", [str.upper, str.title, "{}.".format, "' {} '".format])
def test_a_choice_may_be_typed_loosely(typed):
    def read(spell):
        choices = f"    verdict: {spell('flaky')}\n    rank: {spell('roll-up')}\n    title: FLAKY\n"
        context = f"    context:\n      - after: abc\n        presence: {spell('required')}\n"
        return parse_file("a.yml", (SOUND + choices + context).encode()).patterns[0].spec

    assert read(typed) == read(str)
    assert read(typed)["title"] == "FLAKY"


def test_settings_may_be_copied_from_a_web_page():
    settings = parse_settings("triagebot.yml", "never-excuse:\xa0security\xa0scan\n".encode())
    assert settings.never_excuse == ("security scan",)


MISTAKES = [
    (START + "    macth: abc\n", 3, "Did you mean `match`?"),
    (START, 2, "`match` is missing"),
    (START + "    match:\n", 3, "`match` is empty"),
    (START + "    match: 404\n", 3, "single quotes"),
    (START + "    match:\n      - abc\n      - 'ab[c'\n", 5, "    ab[c\n        ^"),
    (START + '    match: "row \\d+"\n', 3, "single quotes"),
    (START + '    match: "\\brow"\n', 3, "`\\b` inside double quotes"),
    (START + '    match: "\\ud800"\n', 3, "single quotes"),
    (START + "    match: |\n      abc\n", 3, "line break"),
    (START + "    match: *** failed\n", 3, "single quotes"),
    (START + "    match: error: stale\n", 3, "single quotes"),
    (START + "    match: 'abc\n    title: x\n", 3, "never closed"),
    (START + "    match: '((a{999}){999}){999}'\n", 3, "repeats over"),
    (START + "\tmatch: abc\n", 3, "Indent with spaces"),
    (SOUND + "    match: abc\n", 4, "repeated from line 3"),
    (SOUND + '    title: "\\e[2J"\n', 4, "control character"),
    (SOUND + "    rank: rollup\n", 4, "Did you mean `roll-up`?"),
    (SOUND + "    generic: !!bool perhaps\n", 4, "cannot be read"),
    (SOUND + "    url: javascript:alert(1)\n", 4, "http or https"),
    (SOUND + "    context: [{within: 3}]\n", 4, "`after` or `before`"),
    *((SOUND + f"    expires: {day}\n", 4, "YYYY-MM-DD") for day in ("01/02/2027", "20270131", "2027-02-30")),
    ("version: '1'\n" + SOUND, 1, "must be a number"),
    (SOUND + "    context: [{after: x, within: '3'}]\n", 4, "Remove the quotes"),
    (f"```yaml\n{SOUND}```\n", 1, "Markdown fence"),
    (SOUND + "---\n" + SOUND, 4, "second YAML document"),
    (SOUND.encode("cp1252"), 3, "Save it as UTF-8"),
    ("- id: shop.stale\n", 1, "starts with `patterns:`"),
    ("#" * (2 * 1024 * 1024 + 1), 1, "over 2 MB"),
    ("patterns: " + "[" * 30 + "]" * 30, 1, "nested over 20 deep"),
    ("- " * 5_000, 1, "nested over 20 deep"),
    ("patterns: &loop [*loop]", 1, "nested over 20 deep"),
    (bomb("x", 9), 1, "Use fewer aliases"),
    (bomb("x" * 10_000, 4), 1, "Use fewer aliases"),
]


@pytest.mark.parametrize(("content", "line", "words"), MISTAKES, ids=[words for *_, words in MISTAKES])
def test_a_mistake_names_the_file_the_line_and_the_fix(repo, content, line, words):
    repo.write(FILE, content)
    result = repo.run("classify", repo.log("ledger is stale"))
    assert (result.code, result.out) == (2, "")
    assert f"{Path(FILE)}:{line}: " in result.err
    assert words in result.err


def test_a_file_of_too_many_values_is_refused_before_its_end(repo, monkeypatch):
    monkeypatch.setattr("triagebot.yamlfile.MOST_VALUES", 100)
    repo.write(FILE, "disable: [" + "a, " * 200 + "'never closed")
    assert "over 100 values" in repo.run("patterns", "test").err


@pytest.mark.parametrize("state", ["whole", "torn", "in the way"])
def test_the_cache_changes_nothing(state, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.delenv("RUNNER_TEMP", raising=False)
    if state == "in the way":
        (tmp_path / "triagebot").write_text("not a folder")
    expected = [pattern.spec for pattern in bundled_patterns.__wrapped__()]
    cached = list(tmp_path.glob("triagebot/*/*"))
    assert bool(cached) == (state != "in the way")
    if state == "torn":
        for path in cached:
            path.write_bytes(path.read_bytes()[:-9])
    assert [pattern.spec for pattern in bundled_patterns.__wrapped__()] == expected
