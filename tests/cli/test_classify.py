"""`classify`'s options and output."""

import contextlib
import os
import pty
import signal
import subprocess
import sys

import pytest
from bot import triagebot
from samples import HEADER, NETWORK, PLAIN_REFUND, REFUND, SEARCH, job, step

COMMAND = [sys.executable, "-m", "triagebot", "classify"]
DIFF = """diff --git a/src/a.h b/src/a.h
--- a/src/a.h
+++ b/src/a.h
@@ -1 +1 @@
-#include "price.h"
+#include "money/price.h"
"""


def verdict(judged):
    return judged["verdict"], judged["confidence"]


def test_the_evidence_given_decides(classify):
    assert verdict(classify(REFUND)) == ("new", "suspected")
    assert verdict(classify(REFUND, base=REFUND)) == ("upstream", "confirmed")
    assert verdict(classify(REFUND, base=SEARCH)) == ("new", "likely")
    assert verdict(classify(REFUND, base=job())) == ("new", "likely")
    assert verdict(classify(REFUND + SEARCH, base=REFUND)) == ("new", "likely")
    assert verdict(classify(NETWORK)) == ("flaky", "suspected")
    assert verdict(classify(NETWORK, passing=job(step("./ci", NETWORK, failed=False))))[0] == "unknown"


@pytest.mark.parametrize(
    "diff",
    [
        DIFF,
        DIFF.replace("\n", "\r\n").encode("utf-16"),
        DIFF.replace("\n+#", "\n\x1b[32m+#"),
        DIFF.partition("\n")[2],
    ],
    ids=["git", "powershell", "colours", "diff -u"],
)
def test_a_diff_confirms(diff, classify):
    assert verdict(classify(HEADER, diff=diff)) == ("new", "confirmed")


def test_a_rename_has_no_changed_line_to_confirm_with(classify):
    diff = "diff --git a/inc/money/price.h b/inc/price.h\nrename from inc/money/price.h\nrename to inc/price.h\n"
    assert verdict(classify(HEADER, diff=diff)) == ("new", "likely")


def test_a_file_that_is_no_diff_is_refused(tmp_path):
    (tmp_path / "a.log").write_text(HEADER)
    ran = triagebot("classify", tmp_path / "a.log", "--diff", tmp_path / "a.log")
    assert ran.code == 2 and "not a unified diff" in ran.err


@pytest.mark.parametrize(
    ("log", "base", "failing"),
    [
        (REFUND, SEARCH, "new undecided any"),
        (NETWORK, SEARCH, "undecided any"),
        (*[step("go test ./...", PLAIN_REFUND["log"])] * 2, "any"),
        (job(), REFUND, ""),
    ],
    ids=["new", "undecided", "excused", "passing"],
)
def test_fail_on(log, base, failing, tmp_path):
    (tmp_path / "a.log").write_text(log)
    (tmp_path / "base.log").write_text(base)
    arguments = ["classify", tmp_path / "a.log", "--base", tmp_path / "base.log"]
    assert triagebot(*arguments).code == 0
    assert [
        each for each in ("new", "undecided", "any") if triagebot(*arguments, "--fail-on", each).code
    ] == failing.split()


def test_the_example_gives_the_answer_in_five_lines():
    lines = triagebot("classify", "--example", "--format", "markdown").out.splitlines()
    assert lines[1] == "4 jobs failed: 2 new, 1 flaky, 1 upstream."
    assert "money/price.h" in lines[3] and "src/till.c:2" in lines[3] and "2 jobs" in lines[3]
    assert "flaky" in lines[4]


def test_the_terminal_marks_the_cause_and_says_what_to_do():
    out = triagebot("classify", "--example").out
    assert ">  6 | src/till.c:2:10: fatal error" in out
    assert "Why: This change edits" in out and "What to do: " in out and "\x1b" not in out


def test_explain_says_why_each_line_won_or_lost(classify):
    outcomes = {
        each["line"]: each["outcome"]
        for each in classify(HEADER + "make: *** [all] Error 1\n", "--explain")["candidates"]
    }
    assert outcomes[1].startswith("is a finding: a cause")
    assert outcomes[3] == "is only a roll-up"


def on_a_terminal(arguments, **variables):
    reader, terminal = pty.openpty()
    environment = {name: value for name, value in os.environ.items() if name != "NO_COLOR"} | {"TERM": "xterm"}
    with subprocess.Popen([*COMMAND, *arguments], stdout=terminal, stderr=terminal, env=environment | variables):
        os.close(terminal)
        shown = b""
        with contextlib.suppress(OSError):  # how a terminal says that its last writer has gone
            while chunk := os.read(reader, 65536):
                shown += chunk
    os.close(reader)
    return shown


def test_colour_is_for_terminals_that_want_it():
    assert b"\x1b[1;31m" in on_a_terminal(["--example"])
    assert b"\x1b" not in on_a_terminal(["--example"], NO_COLOR="1")


def test_many_logs_get_a_progress_bar(tmp_path):
    (tmp_path / "a.log").write_text(HEADER)
    assert b"0/6" in on_a_terminal([tmp_path / "a.log"] * 6, TQDM_NCOLS="80", TQDM_NROWS="24")


def test_a_closed_pipe_ends_quietly():
    with subprocess.Popen([*COMMAND, "--example"], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert process.stderr.read() == b""


def test_ctrl_c_ends_quietly():
    with subprocess.Popen([*COMMAND, "-"], stdin=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdin.write(b"line\n" * 100_000)  # returns only once the command is reading
        process.stdin.flush()
        process.send_signal(signal.SIGINT)
        assert (process.communicate()[1], process.returncode) == (b"", 130)


def test_the_order_in_which_workers_print_does_not_split_a_cause(tmp_path):
    (tmp_path / "a.log").write_text(REFUND + SEARCH)
    (tmp_path / "b.log").write_text(SEARCH + REFUND)
    assert len(triagebot("classify", "--format", "json", tmp_path / "a.log", tmp_path / "b.log").report["causes"]) == 1


def test_a_green_log_names_the_tests_that_were_retried(classify):
    judged = classify(job(step("pytest", "RERUN tests/test_a.py::test_b\n=== 9 passed, 1 rerun in 0.21s ===\n", False)))
    assert (judged["state"], judged["retried_tests"]) == ("passed", ["tests/test_a.py::test_b"])


def many_failures(folder):
    names = ("".join(chr(ord("k") + int(digit)) for digit in str(number)) for number in range(400))
    (folder / "a.log").write_text("".join(f"src/{name}.c:3:1: error: no label {name}\n" for name in names))
    (folder / "base.log").write_text(job())
    return [sys.executable, "-m", "triagebot", "classify", folder / "a.log", "--base", folder / "base.log"]


def test_a_reader_that_goes_away_leaves_the_exit_code(tmp_path):
    command = [*many_failures(tmp_path), "--format", "json", "--fail-on", "new"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.read(10)
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 1)


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
@pytest.mark.parametrize("flags", [[], ["--fail-on", "new"]])
def test_a_full_disk_is_no_success_and_no_internal_failure(tmp_path, flags):
    with open("/dev/full", "w") as full:
        ran = subprocess.run([*many_failures(tmp_path), *flags], stdout=full, stderr=subprocess.PIPE, text=True)
    assert ran.returncode in (1, 2) and "No space left" in ran.stderr and "nternal" not in ran.stderr
