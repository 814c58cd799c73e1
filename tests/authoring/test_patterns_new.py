"""`patterns new`: a draft passes its test, knows the next failure of its kind, and keeps different ones apart."""

import io
import json
import re
import sys
from pathlib import Path

import jsonschema
import pytest
import yaml
from pattern_repo import FAILED, WRONG_TOTAL
from pattern_repo import repo_fixture as repo_fixture

STALE = "ERROR: price list data/eu/prices.csv is 3 revisions behind ledger 9fceb02d (checked in 1.4s)"


def drafted(repo, *lines, line=1):
    result = repo.run("patterns", "new", repo.log(*lines), "--line", str(line), "--id", "shop.draft")
    assert result.code == 0, result.err
    assert repo.run("patterns", "test").code == 0
    return result


def test_takes_the_unrecognised_headline_and_proposes_an_id(repo):
    assert repo.run("patterns", "new", repo.log("Checking prices", STALE)).code == 0
    finding = repo.job("build.log")["findings"][0]
    assert (finding["line"], finding["pattern"]) == (2, "local.price-list-revisions-behind")


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (STALE, "ERROR: price list data/us/all.csv is 41 revisions behind ledger 01ab23cd45 (checked in 2m3s)"),
        ("ledger total was 12, not 15", "ledger total was 13, not 15"),
        ("rules/vat.tax:12:3: rate has no country", "rules/duty.tax:12:3: rate has no country"),
        ("ledger rejects C:\\shop\\eu.csv", "ledger rejects D:\\data\\old\\us.csv"),
        ("feed https://example.com/eu/1 has no prices", "feed https://example.com/us?page=2 has no prices"),
        ("Ledger check failed:\n  vat is negative", "Ledger check failed:\n  duty is missing"),
        ("These lists are stale:\neu.csv\n\nbye", "These lists are stale:\nus.csv\n\nbye"),
        ("ledger rows " + "differ " * 60 + "in vat", "ledger rows " + "differ " * 60 + "in duty"),
        ("a.tax:1: rows " + "differ " * 60 + "in vat", "a.tax:1: rows " + "differ " * 60 + "in duty"),
    ],
)
def test_matches_the_next_failure_but_gives_it_another_signature(repo, first, second):
    drafted(repo, first)
    one, other = repo.headline(first), repo.headline(second)
    assert one["pattern"] == other["pattern"] == "shop.draft"
    assert one["signature"] != other["signature"]


def test_the_same_failure_on_another_line_keeps_its_signature(repo):
    drafted(repo, "rules/vat.tax:12: rate has no country (took 3.1s)")
    one = repo.headline("rules/vat.tax:12: rate has no country (took 3.1s)")
    other = repo.headline("rules/vat.tax:40: rate has no country (took 0.2s)")
    assert (one["signature"], one["file"]) == (other["signature"], "rules/vat.tax")


@pytest.mark.parametrize("line", ["Ledger check failed", "Error!", "reconcile ledger exited with status 3"])
def test_a_line_that_says_little_is_not_excused_by_the_base(repo, line):
    assert "`generic`" in drafted(repo, line).out
    assert repo.job("build.log", "--base", "build.log")["verdict"] == "unknown"


def test_a_compile_error_stays_one(repo):
    line = "cart.c:3:10: fatal error: tax.h: No such file or directory"
    assert "already recognises" in drafted(repo, line).out
    assert repo.headline(line)["category"] == "compile"


@pytest.mark.parametrize(
    "line",
    [
        'it\'s "odd": {a: [b]} # c \\d (x|y) ^$ *ledger*',
        "2027-01-31T12:00:00.0000000Z 12:00:01 ledger is stale",
        "2027-01-31T12:00:00.0000000Z ##[error]\x1b[31mledger is stale\x1b[0m\r",
        "\t価格表が古い ✗ prix périmé",
        "**** ledger is stale *****",
        "yes: null",
        "â\x94\x82 â\x94\x9c ledger is stale\x07",
    ],
)
def test_awkward_lines(repo, line):
    drafted(repo, line)
    assert repo.headline(line)["pattern"] == "shop.draft"


def test_says_when_the_draft_swallows_a_recognised_failure(repo):
    out = drafted(repo, "While building the ledger:", "cart.c:3:10: fatal error: tax.h: No such file or directory").out
    assert "It hides the failure at line 2" in out


def test_secrets_reach_neither_the_file_nor_the_terminal(repo):
    secret = "ghp" + "_" + "a1B2" * 9
    line = f"ledger refused {secret} for the shop:"
    result = drafted(repo, line, f"  sent {secret}", line)
    assert "a1B2" not in result.out + Path(".github/triagebot/shop.draft.yml").read_text()
    assert "It matches 1 other line" in result.out


def test_editors_are_pointed_to_a_schema_that_accepts_the_draft(repo):
    drafted(repo, STALE)
    text = Path(".github/triagebot/shop.draft.yml").read_text(encoding="utf-8")
    name = re.match(r"# yaml-language-server: \$schema=(.+)", text)[1]
    schema = json.loads(Path(".github/triagebot", name).read_text())
    assert schema == json.loads(repo.run("patterns", "schema").out)
    jsonschema.validate(yaml.safe_load(text), schema)


def test_existing_files_are_left_alone(repo):
    names = [".github/triagebot/local.price-list-revisions-behind.yml", ".github/triagebot/patterns.schema.json"]
    for name in names:
        repo.write(name, "# mine\n")
    assert repo.run("patterns", "new", repo.log(STALE), "--id", "local.price-list-revisions-behind").code == 2
    assert "behind-2.yml" in repo.run("patterns", "new", "build.log").out
    assert [Path(name).read_text() for name in names] == ["# mine\n"] * 2


def test_from_standard_input_in_a_subfolder(repo, monkeypatch, tmp_path):
    (tmp_path / "src").mkdir()
    monkeypatch.chdir("src")
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(f"{STALE}\n{FAILED}".encode())))
    assert repo.run("patterns", "new", "-", "--id", "shop.stale").code == 0
    assert (tmp_path / ".github/triagebot/shop.stale.yml").is_file()


@pytest.mark.parametrize(
    ("line", "options", "message"),
    [
        (STALE, ["--line", "9"], "has no line 9"),
        (STALE, ["--line", "0"], "has no line 0"),
        (STALE, ["--id", "../up"], "cannot be an id"),
        (STALE, ["--id", "make.failed"], "taken, by a bundled pattern"),
        ("---- 12 ----", ["--line", "1"], "no words"),
        (WRONG_TOTAL, [], "already recognises"),
    ],
)
def test_a_refusal_writes_nothing(repo, line, options, message):
    result = repo.run("patterns", "new", repo.log(line), *options)
    assert (result.code, message in result.err, Path(".github").exists()) == (2, True, False)
