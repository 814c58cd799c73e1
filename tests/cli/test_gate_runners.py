"""`triagebot gate`, around what real test runners printed in CI for one failed test."""

import json
import os
import shlex
from pathlib import Path

import pytest
from bot import triagebot
from pattern_repo import day
from places import DATA

pytestmark = pytest.mark.skipif(os.name == "nt", reason="uses sh")

# The log's name in `tests/data/runners`, with the command, its exit code, and the test that failed.
RUNS = {
    "bazel": ("bazel test //...", 3, "//:tax"),
    "bazel-go": ("bazel test //...", 3, "TestTax"),
    "bazel-gtest": ("bazel test //...", 3, "Shop.Tax"),
    "bun": ("bun test", 1, "test/tax.test.js › rate"),
    "ctest-verbose": ("ctest -j2 -V", 8, "Tax.Rate"),
    "deno": ("deno test", 1, "test/tax.test.js › rate"),
    "go-json": ("go test -json .", 1, "example.com/shop.TestRate"),
    "gotestsum": ("gotestsum", 1, "example.com/shop.TestRate"),
    "gotestsum-subtest": ("gotestsum --format testname", 1, "example.com/shop.TestRate/a_b"),
    "gradle": ("gradle test", 1, "TaxTest > rate()"),
    "jasmine": ("jasmine", 3, "rate"),
    "jest-annotations": ("jest --reporters=default --reporters=github-actions", 1, "test/tax.test.js › rate"),
    "maven-error": ("mvn -B test", 1, "shop.TaxTest.rate"),
    "mocha-cause": ("mocha", 1, "rate"),
    "nextest": ("cargo nextest run --no-fail-fast", 100, "tests::rate"),
    "node": ("node --test", 1, "test/tax.test.js › rate"),
    "node-current": ("node --test", 1, "test/tax.test.js › rate"),
    "phpunit": ("phpunit tests", 2, "TaxTest::testRate"),
    "phpunit-testdox": ("phpunit --testdox tests", 1, "Tax › Rate"),
    "rspec": ("rspec --format documentation --profile", 1, "Tax rate"),
    "unittest": ("python -m unittest -v", 1, "test_tax.T.test_rate*"),
    "vitest-error-properties": ("vitest run", 1, "test/tax.test.js > rate"),
    "vitest-hint": ("vitest run", 1, "test/tax.test.js > rate"),
    "vitest-long-message": ("vitest run", 1, "test/tax.test.js > rate"),
}


@pytest.fixture(autouse=True)
def shop(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def log_of(name):
    return (DATA / "runners" / f"{name}.log").read_text()


def gate(name, output, *options):
    """Run the gate around a stand-in for that runner, which prints the output and fails as the runner did."""
    command, code, _ = RUNS[name]
    words = command.split()
    tool = Path(words[0]).resolve()
    tool.write_text(f"#!/bin/sh\nprintf %s {shlex.quote(output)}\nexit {code}\n")
    tool.chmod(0o755)
    return triagebot("gate", *options, "--", *words, env={"PATH": str(tool.parent)})


def quarantine(name):
    pattern = {"id": "quarantine.rate", "tests": RUNS[name][2], "verdict": "flaky", "expires": str(day(30))}
    Path("quarantine.yml").write_text(json.dumps({"patterns": [pattern]}))
    return "--patterns", "quarantine.yml"


@pytest.mark.parametrize("name", RUNS)
def test_a_quarantine_needs_no_other_log(name):
    ran = gate(name, log_of(name), *quarantine(name))
    assert ran.code == 0, ran.err


@pytest.mark.parametrize("name", RUNS)
def test_a_later_complaint_is_not_the_tests_own(name):
    assert gate(name, f"{log_of(name)}\nTwo sockets were left open\n", *quarantine(name)).code == RUNS[name][1]


@pytest.mark.parametrize(
    ("name", "ours", "theirs"),
    [
        ("node", "duration_ms 1", "duration_ms 21"),
        ("go-json", '"Elapsed":0.0', '"Elapsed":0.1'),
        ("vitest-hint", "%, ", "1%, "),
        ("vitest-hint", "workers spawned", "other workers spawned"),
        ("ctest-verbose", "2 - Tax.Rate", "7 - Tax.Rate"),
        ("rspec", "% of total time", "1% of total time"),
    ],
)
def test_the_runners_own_times_and_numbers_may_differ_from_the_bases(name, ours, theirs):
    assert ours in log_of(name)
    Path("base.log").write_text(log_of(name).replace(ours, theirs))
    ran = gate(name, log_of(name), "--base", "base.log")
    assert ran.code == 0, ran.err


@pytest.mark.parametrize(
    ("name", "untested"),
    [
        ("bazel-aborted", "the tests after the first failure"),
        ("bazel-output-left-out", "the output that Bazel left out"),
        ("bazel-go-exit", "the rest of a target's tests"),
        ("bazel-gtest-exit", "the rest of a target's tests"),
    ],
)
def test_bazels_count_of_targets_does_not_show_that_every_test_ran(name, untested):
    ran = gate("bazel", log_of(name), "--base", DATA / f"runners/{name}.log")
    assert ran.code == 3
    assert untested in ran.err


def test_output_beyond_a_patterns_reach_is_not_taken_for_the_same():
    steps = "".join(f"step {number}\n" for number in range(450))
    Path("base.log").write_text(log_of("bazel").replace("rates differ\n", f"{steps}rates differ\n"))
    ran = gate("bazel", log_of("bazel").replace("rates differ\n", f"{steps}totals differ\n"), "--base", "base.log")
    assert ran.code == 3
    assert "nothing-new-printed" in ran.err


def test_parallel_tests_may_end_in_another_order_than_on_the_base():
    ran = gate("ctest-verbose", log_of("ctest-verbose"), "--base", DATA / "runners/ctest-verbose-base.log")
    assert ran.code == 0, ran.err


@pytest.mark.parametrize(
    ("name", "above", "line"),
    [
        ("bun", " 1 fail\n", " 1 error"),
        ("bun", "::endgroup::\n", "File       | % Funcs | % Lines | Uncovered Line #s"),
        ("go-json", '"Output":"FAIL\\n"}\n', '{"Package":"example.com/shop","Output":"the schema has drifted\\n"}'),
    ],
)
def test_a_sign_of_another_check_keeps_it_red(name, above, line):
    assert above in log_of(name)
    assert gate(name, log_of(name).replace(above, f"{above}{line}\n", 1), *quarantine(name)).code == 1
