"""`patterns backtest`, `list` and `schema`."""

import json
import re

import jsonschema
import pytest
import yaml
from pattern_repo import ASLEEP, FILE, WRONG_TOTAL, day, known_issue
from pattern_repo import repo_fixture as repo_fixture

PASSED = "Done. Your build exited with 0."


def backtest(repo, *arguments):
    result = repo.run("patterns", "backtest", *arguments)
    assert result.code == 0, result.err
    return result.out


def test_matches_and_headlines_in_a_folder(repo):
    repo.patterns({"id": "shop.stale", "match": "ledger is stale"}, {"id": "shop.idle", "match": "till is empty"})
    repo.log("ledger is stale", "ERROR: giving up", name="logs/old/red.log")
    repo.write("logs/green.log", f"ledger is stale\n{PASSED}\n")
    repo.write("logs/picture.png", bytes(200))
    out = backtest(repo, "logs")
    assert "1 line in 1 failed log" in out
    assert "1 line in 1 passing log" in out
    assert "matches nothing" in out
    assert "headline: line 2 (a guess) -> line 1 (shop.stale)" in out
    assert "In 2 logs, 1 headline and 0 verdicts would change; 0 failures would be excused and 0 hidden." in out


def test_a_known_issue_shows_what_it_excuses_whatever_its_job(repo):
    repo.patterns(known_issue(jobs="payments"))
    out = backtest(repo, repo.log(ASLEEP), repo.log(ASLEEP, WRONG_TOTAL, name="both.log"))
    assert out.count(f"EXCUSED: as flaky by shop.sandbox, line 1: {ASLEEP}") == 2
    assert out.count("verdict: new -> flaky") == 1


@pytest.mark.parametrize(
    "file",
    [
        {"patterns": [{"id": "shop.quiet", "match": "test_cart", "rank": "noise"}]},
        {"patterns": [{"id": "shop.again", "match": r"^slow: (?P<test>\S+)", "rank": "retried"}]},
        {"disable": "pytest.*"},
    ],
)
def test_shows_a_failure_that_would_be_hidden(repo, file):
    repo.write(FILE, yaml.safe_dump(file))
    log = repo.log(WRONG_TOTAL, "slow: test_total", "cart.c:3:10: fatal error: tax.h: No such file or directory")
    assert f"HIDDEN: line 1: {WRONG_TOTAL}" in backtest(repo, log)


def test_noise_shows_its_matches_and_the_guess_that_it_hides(repo):
    repo.patterns({"id": "shop.quiet", "match": "ledger", "rank": "noise"})
    out = backtest(repo, repo.log("reading the ledger", "ERROR: the ledger is stale", "bye"))
    assert "2 lines in 1 failed log" in out
    assert "HIDDEN: line 2" in out


def test_named_patterns_are_tried_on_top_of_the_repositorys(repo):
    repo.patterns(known_issue())
    out = backtest(repo, repo.log(ASLEEP), "--patterns", repo.patterns({"id": "shop.x", "match": "xyz"}, name="x.yml"))
    assert "shop.sandbox" not in out
    assert "0 verdicts" in out


def test_a_log_that_no_pattern_can_match_still_counts(repo):
    repo.patterns({"id": "shop.stale", "match": r"ledger \d+ is stale"})
    out = backtest(repo, repo.log(WRONG_TOTAL), repo.log("ledger 7 \x1b[31mis\x1b[0m stale", name="coloured.log"))
    assert "1 line in 1 failed log" in out
    assert "In 2 logs, 1 headline" in out


def test_a_missing_log_fails_after_the_others_are_shown(repo):
    repo.patterns(known_issue())
    result = repo.run("patterns", "backtest", "absent.log", repo.log(ASLEEP))
    assert (result.code, "absent.log" in result.err, "EXCUSED" in result.out) == (2, True, True)


def test_list_says_where_each_comes_from(repo):
    repo.patterns({"id": "make.failed", "match": "abc"}, known_issue(expires=day(-1)), disable="general.exit-*")
    out = repo.run("patterns", "list").out
    assert re.search(rf"make\.failed .* {FILE}\n", out)
    assert re.search(r"make\.failed .* bundled \S+ \(replaced\)", out)
    assert re.search(r"general\.exit-status .* \(disabled\)", out)
    assert re.search(r"shop\.sandbox .* known flaky .* \(expired\)", out)


def test_list_filters(repo):
    repo.patterns({"id": "a", "match": "Zebra", "category": "till"}, {"id": "b", "match": "zebra"})
    assert repo.run("patterns", "list", "ZEBRA").out.endswith("\n2 patterns.\n")
    assert repo.run("patterns", "list", "--category", "till").out.endswith("\n1 pattern.\n")
    assert "Did you mean `compile`?" in repo.run("patterns", "list", "--category", "compiler").err


@pytest.mark.parametrize(("options", "key"), [([], "patterns"), (["--settings"], "ignore")])
def test_schema(repo, options, key):
    schema = json.loads(repo.run("patterns", "schema", *options).out)
    jsonschema.Draft202012Validator.check_schema(schema)
    assert key in schema["properties"]
