"""What in a log is a finding, and what is not."""

import shlex
from datetime import UTC, datetime, timedelta

import pytest
from bot import triagebot
from samples import EXITED, HEADER, NETWORK, REFUND, SEARCH, job, step

from triagebot.diagnosis import Circumstances, Scanner, diagnose
from triagebot.model.ci import Step
from triagebot.patterns.library import Library

START = datetime(2026, 6, 1, tzinfo=UTC)

CHATTER = "".join(f"Packing file {n}\n" for n in range(100))
UNKNOWN = "Stocktake failed: aisle C is out of balance\n"


def texts(judged):
    return [each["text"] for each in judged["findings"]]


def test_the_echoed_script_is_not_searched(classify):
    judged = classify(job(step('echo "Segmentation fault (core dumped)"', "")))
    assert texts(judged) == ["Process completed with exit code 1."]


def test_a_programs_own_group_is_not_taken_for_an_echo(classify):
    judged = classify(job(step("./ci", f"##[group]Run the unit tests\n{REFUND}##[endgroup]\n")))
    assert judged["findings"][0]["test"] == "example.com/shop/billing.TestRefund"


def test_only_failed_steps_count_and_all_of_them_do(classify):
    judged = classify(job(step("probe", f"##[error]{HEADER}", failed=False), step("a", REFUND), step("b", SEARCH)))
    assert [each["test"] for each in judged["findings"]] == [
        "example.com/shop/billing.TestRefund",
        "example.com/shop/search.TestSearch",
    ]
    assert judged["step"] == "Run a"


@pytest.mark.parametrize(
    "log",
    [
        f'travis_time:start:1\r$ probe\n{HEADER}The command "probe" exited with 0.\n'
        f'travis_time:start:2\r$ go test\n{REFUND}The command "go test" exited with 1.\n',
        f"section_start:1:step_script\r{REFUND}section_start:2:after_script\r{HEADER}ERROR: Job failed: exit code 1\n",
        f"[shop] $ /bin/sh -xe /tmp/a.sh\n{HEADER}[shop] $ /bin/sh -xe /tmp/b.sh\n{REFUND}"
        f"Build step 'Execute shell' marked build as failure\n{NETWORK}Finished: FAILURE\n",
        f"#!/bin/bash -eo pipefail\n{HEADER}#!/bin/bash -eo pipefail\n{REFUND}Exited with code exit status 1\n",
    ],
    ids=["travis", "gitlab", "jenkins", "circleci"],
)
def test_each_service_marks_the_command_that_failed(log, classify):
    assert [each["test"] for each in classify(log)["findings"]] == ["example.com/shop/billing.TestRefund"]


def test_gitlabs_failed_upload_is_not_laid_on_the_script(classify):
    log = f"section_start:1:step_script\r{HEADER}section_start:2:upload_artifacts_on_success\r"
    assert "price.h" not in str(texts(classify(f"{log}FATAL: too large\nERROR: Job failed: exit code 1\n")))


def test_a_fragment_with_no_marked_step_is_searched(classify):
    assert classify(HEADER)["findings"][0]["pattern"] == "cc.missing-header"


def test_a_cause_is_preferred_to_its_wrappers(classify):
    log = f"RuntimeError: Error building extension 'till'\n{HEADER}make: *** [all] Error 1\n{EXITED}"
    assert texts(classify(log)) == [HEADER.partition("\n")[0]]


def test_a_transient_error_excuses_only_if_it_ended_the_step(classify):
    assert classify(step("./ci", CHATTER + NETWORK))["verdict"] == "flaky"
    assert classify(step("./ci", NETWORK + "Using the copy on disk\n"))["verdict"] != "flaky"
    assert classify(step("./ci", NETWORK + "ERROR: could not download the prices\n"))["verdict"] == "flaky"
    assert classify(step("./ci", NETWORK + "ERROR: the price list is invalid\n"))["verdict"] == "new"
    assert classify(step("./ci", REFUND + NETWORK))["verdict"] == "new"


def test_a_transient_error_that_did_not_end_the_step_is_still_the_best_line(classify):
    log = "Traceback (most recent call last):\nConnectionResetError: [Errno 104] Connection reset by peer\nBye\n"
    judged = classify(step("./ci", log))
    assert judged["verdict"] == "new" and "ConnectionResetError" in texts(judged)[0]


def test_a_compiler_that_crashed_is_excused_only_by_a_full_disk(classify):
    crash = "thread 'rustc' panicked at compiler/rustc_middle/src/ty/mod.rs:88:5:\n"
    assert classify(step("cargo build", crash + NETWORK))["verdict"] == "unknown"
    assert classify(step("cargo build", f"{crash}error: No space left on device (os error 28)\n"))["verdict"] == "flaky"


def test_an_unknown_tools_first_error_is_the_guess_and_is_called_one(classify):
    errors = "".join(f"shelf-{n}.inv:3: error: crate {n} has no label\n" for n in range(20))
    judged = classify(step("stocktake", f"ERROR: no cache, going on\n{CHATTER}{errors}STOCKTAKE FAILED: 20 errors\n"))
    assert (judged["findings"][0]["pattern"], texts(judged)[0]) == (None, errors.partition("\n")[0])


def test_a_stack_frame_is_no_second_guess(classify):
    frames = "    at failWithError (lib/errors.js:4:9)\n    at reportFailure (lib/stock.js:20:3)\n"
    assert texts(classify(step("./ci", UNKNOWN + frames))) == [UNKNOWN.strip()]


@pytest.mark.parametrize("state", ["stale", "out of date", "out-of-sync"])
def test_a_file_that_is_behind_its_source_is_the_guess(classify, state):
    line = f"The price lists are {state}"
    assert texts(classify(step("./ci", f"{CHATTER}{line}\nThe tool took 2 seconds\nGoodbye\n"))) == [line]


def test_what_a_passing_run_prints_is_no_guess(classify):
    noise = "ERROR: the label printer is not attached\n"
    judged = classify(step("./ci", UNKNOWN + noise), passing=job(step("./ci", noise, failed=False)))
    assert texts(judged) == [UNKNOWN.strip()]


def test_a_line_that_only_sums_up_excuses_nothing(classify):
    log = step("./ci", "Stocktake FAILED with 3 errors\n")
    assert classify(log, base=log)["verdict"] == "unknown"


@pytest.mark.parametrize("log", [REFUND + UNKNOWN, UNKNOWN + REFUND], ids=["after", "before"])
def test_an_old_failure_does_not_carry_through_a_new_one_that_no_pattern_knows(log, classify):
    judged = classify(step("./ci", log), base=step("./ci", REFUND))
    assert (judged["verdict"], texts(judged)) == ("unknown", ["--- FAIL: TestRefund (0.00s)", UNKNOWN.strip()])
    assert classify(step("./ci", log), base=step("./ci", log))["confidence"] == "confirmed"


@pytest.mark.parametrize(("lines", "distinct"), [(60, 1), (60, 60), (450, 450), (600, 600), (3_100, 1), (3_100, 3_100)])
def test_many_old_alarming_lines_do_not_crowd_out_a_new_one(lines, distinct, classify):
    names = ["".join(chr(ord("k") + int(digit)) for digit in str(n % distinct)) for n in range(lines)]
    old = "".join(f"ERROR: shelf {name} could not be counted\n" for name in names) + REFUND
    judged = classify(step("./ci", f"ERROR: the ledger is corrupt\n{old}"), base=step("./ci", old))
    assert judged["verdict"] == "unknown"
    assert ("too many" if distinct > 3_000 else "the ledger is corrupt") in judged["reason"]


def test_a_symptom_that_the_step_lived_through_hides_no_later_error(classify):
    lived = f"./ci: line 3: ccache: command not found\n{CHATTER}"
    judged = classify(step("./ci", f"{lived}ERROR: aisle C is out of balance\n"), base=step("./ci", lived))
    assert judged["verdict"] == "new" and "aisle C" in texts(judged)[0]


def test_failed_tests_that_were_counted_but_not_recognised_forbid_an_excuse(classify):
    log = "FAILED tests/test_a.py::test_b - KeyError: 'sku'\n==== {} failed, 4 passed in 1.31s ====\n"
    assert classify(log.format(1), base=log.format(1))["verdict"] == "upstream"
    assert classify(log.format(2), base=log.format(1))["verdict"] == "unknown"


def test_the_failure_that_the_diff_confirms_is_the_headline(classify):
    diff = "--- a/search_test.go\n+++ b/search_test.go\n@@ -1 +1 @@\n-func TestSearch(a) {\n+func TestSearch(b) {\n"
    judged = classify(REFUND + SEARCH, diff=diff)
    assert (judged["findings"][0]["test"], judged["confidence"]) == ("example.com/shop/search.TestSearch", "confirmed")


def test_the_command_for_one_test_is_safe_for_a_shell(classify):
    command = classify("FAILED tests/test_a.py::test_b[$(rm x); it's] - KeyError\n")["findings"][0]["command"]
    assert shlex.split(command) == ["pytest", "tests/test_a.py::test_b[$(rm x); it's]"]


@pytest.mark.parametrize(
    ("ending", "later", "found"),
    [
        ("fatal: the ledger is not a repository\n", "", ["fatal: the ledger is not a repository"]),
        ("fatal: the ledger is not a repository\n", step("ls", "", failed=False), []),
        ("fatal: the ledger is not a repository\nWrote ledger.pdf\n", "", []),
        (REFUND, "", REFUND.splitlines()[:1]),
        ("Error: the ledger has no year\n", "", ["Error: the ledger has no year"]),
        ("a.py:3:1: F401 no year\nFound 1 error\n", "", ["a.py:3:1: F401 no year"]),
        ("Found 0 errors\n", "", []),
        ("Error: no year\n    at open (ledger.js:3:9)\n\nNode.js v20.11.0\n", "", ["Error: no year"]),
        ("ERROR    no year\n         in ledger.toml\nSee https://example.com/help\n", "", ["ERROR    no year"]),
        (
            "Error: no year\n",
            "##[group]Run actions/upload-artifact@v4\nwith:\n##[endgroup]\nDone\n",
            ["Error: no year"],
        ),
    ],
)
def test_a_docker_action_fails_without_a_word_from_the_runner(classify, ending, later, found):
    header = "##[group]Run example/ledger@v2\nwith:\n  year: 2026\n##[endgroup]\n"
    started = "##[command]/usr/bin/docker run --name ledger_4c --rm ledger\n"
    assert texts(classify(job(header, started, ending, later, "Post job cleanup.\n"))) == found


@pytest.mark.parametrize("length", [2, 12, 60])
@pytest.mark.parametrize("error", ["KeyError: 'tea'", "shop.NoRate: tea"])
def test_a_tests_excerpt_reaches_its_error(tmp_path, length, error):
    source = "    def test_total():\n" + "        add()\n" * length + ">       total()\n"
    report = f"____ test_total ____\n\n{source}E       {error}\n\ntest_cart.py:9: KeyError\n"
    summary = f"==== short test summary info ====\nFAILED test_cart.py::test_total - {error}\n"
    (tmp_path / "a.log").write_text(step("pytest", report + summary))
    for format in ("text", "markdown"):
        assert f"| E       {error}" in triagebot("classify", tmp_path / "a.log", "--format", format).out


def test_each_of_the_steps_that_failed_at_the_same_time_has_its_own_error(classify):
    output = (
        "Waiting for background step(s) to complete: Tests, Schema\n"
        f"orders: column `total` was dropped\n{EXITED}{REFUND}{EXITED}"
        "Finished waiting for background step(s).\n  Tests: Failed\n  Schema: Failed\n"
    )
    log = job(step("go test", "", failed=False), step("./check-schema", output, failed=False))
    judged = classify(log)
    assert texts(judged) == [REFUND.splitlines()[0], "orders: column `total` was dropped"]
    assert judged["step"] == "Tests, Schema"

    def failed_at(number, name, second):
        return Step(number, name, "failed", START, START + timedelta(seconds=second))

    reported = [failed_at(2, "Tests", 9), failed_at(3, "Schema", 4), failed_at(4, "Parallel group", 9)]
    scan = Scanner(Library()).scan([log.encode()])
    assert [found.step for found in diagnose(scan, Circumstances(steps=reported)).findings] == ["Tests", "Schema"]


@pytest.mark.parametrize(("label", "output"), [("[CI/test] ", "[CI/test]   | "), ("", "")], ids=["act", "gitea"])
def test_the_error_outranks_the_last_lines_of_act(label, output, classify):
    ending = ["  ❌  Failure - Main Check prices [1.2s]", "exitcode '1': failure", "🏁  Job failed"]
    log = f"{label}⭐ Run Main Check prices\n{output}tea has two prices\n"
    log += "".join(f"{label}{line}\n" for line in ending) + "Error: Job 'test' failed\n"
    assert texts(classify(log)) == ["tea has two prices"]
