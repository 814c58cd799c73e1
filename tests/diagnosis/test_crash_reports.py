"""Crashes that a log tells of."""

import re

import pytest
from left_behind import CRASHES, FAILED_TEST, SEGFAULT, classify, patterns, write

EXIT = "##[error]Process completed with exit code {}.\n"
REPORTS = {
    "asan": ("heap-use-after-free", "a.c:2"),
    "c10-error": ("inconsistent tensor size", "Blas.cpp:155"),
    "c10-terminate": ("Work::abort not implemented", "e.cc:2"),
    "cxx-terminate": ("result() not implemented", None),
    "faulthandler": ("SIGSEGV", "fh.py:3"),
    "gdb-bt": ("SIGSEGV", "crash.c:2"),
    "go-panic": ("nil pointer dereference", "m.go:3"),
    "jvm": ("SIGSEGV", "Unsafe_PutLong"),
    "lsan": ("memory leak", "l.c:2"),
    "node-oom": ("heap memory", None),
    "pystack": ("SIGSEGV", "fh.py:3"),
    "rust-panic": ("index out of bounds", "p.rs:1"),
    "tsan": ("data race", "t.c:4"),
    "ubsan": ("signed integer overflow", None),
}
SITES = {
    "asan": "main",
    "faulthandler": "load",
    "gdb-bt": "write_sample",
    "go-panic": "main.get",
    "jvm": "Unsafe_PutLong",
}
SITES |= {"lsan": "main", "pystack": "load", "rust-panic": "p::main", "tsan": "main", "c10-terminate": "main"}


def report(name):
    return (CRASHES / "reports" / f"{name}.log").read_text()


@pytest.mark.parametrize("name", REPORTS)
def test_one_finding_with_its_cause_and_site(tmp_path, name):
    cause, site = REPORTS[name]
    [finding] = classify(tmp_path, report(name))["findings"]
    assert cause in finding["title"]
    assert site in finding["frames"][0] if site else finding["frames"] == []


@pytest.mark.parametrize("name", SITES)
def test_only_the_same_site_excuses(tmp_path, name):
    moved = re.sub(r"0x[0-9a-f]{6,}", "0x7e57ab1e0123", report(name))
    assert classify(tmp_path, moved, base=report(name))["verdict"] == "upstream"
    assert classify(tmp_path, report(name).replace(SITES[name], "shop.refund"), base=report(name))["verdict"] == "new"


def test_a_passing_run_hides_only_the_same_site(tmp_path):
    passing = write(tmp_path, {"passing.log": report("tsan")}) / "passing.log"
    job = classify(tmp_path, report("tsan").replace("main", "refund") + FAILED_TEST, None, "--passing", passing)
    assert "sanitizer.thread" in patterns(job)


@pytest.mark.parametrize(
    "crash", [SEGFAULT, EXIT.format(139), EXIT.format(-1073741819), "make: *** [check] Error 134\n"]
)
def test_a_bare_crash_is_neither_excused_nor_dropped(tmp_path, crash):
    job = classify(tmp_path, FAILED_TEST + crash, base=FAILED_TEST + crash)
    assert (job["verdict"], len(job["findings"])) == ("unknown", 2)


@pytest.mark.parametrize(
    ("name", "ending"),
    [
        ("faulthandler", SEGFAULT + EXIT.format(139)),
        ("jvm", "Aborted (core dumped)\n" + EXIT.format(134)),
        ("node-oom", EXIT.format(134)),
    ],
)
def test_the_shell_and_the_exit_code_only_repeat_a_report(tmp_path, name, ending):
    assert len(classify(tmp_path, report(name) + ending)["findings"]) == 1


@pytest.mark.parametrize(
    "log",
    [
        report("faulthandler") + SEGFAULT * 2,
        report("asan") + SEGFAULT,
        SEGFAULT + report("gdb-bt").replace("SIGSEGV", "SIGBUS"),
    ],
)
def test_a_report_does_not_explain_another_programs_crash(tmp_path, log):
    assert classify(tmp_path, log, base=log)["verdict"] == "unknown"


def test_a_debuggers_look_at_the_core_explains_the_signal_above(tmp_path):
    assert patterns(classify(tmp_path, SEGFAULT + report("gdb-bt") + EXIT.format(139))) == ["crash.debugger"]


@pytest.mark.parametrize(
    ("above", "test"),
    [
        ("[ RUN      ] Cart.Total\n", "Cart.Total"),
        ("[ RUN      ] Cart.Total\n[       OK ] Cart.Total (0 ms)\n", None),
        ("tests/test_cart.py::test_tax PASSED\ntests/test_cart.py::test_total \n", "tests/test_cart.py::test_total"),
    ],
)
def test_the_running_test_is_named(tmp_path, above, test):
    assert classify(tmp_path, above + SEGFAULT)["findings"][0]["test"] == test


def test_a_panic_in_a_go_test_is_that_tests_failure_with_its_site(tmp_path):
    log = (
        "--- FAIL: TestTotal (0.00s)\npanic: assignment to entry in nil map [recovered]\n\ngoroutine 6 [running]:\n"
        "testing.tRunner.func1()\n\t/usr/lib/go/src/testing/testing.go:1399 +0x39f\n"
        "shop.(*Cart).Add(0xc000014108, {0x5, 0x2})\n\t/srv/shop/cart.go:9 +0x2e\n"
        "shop.TestTotal(0x0?)\n\t/srv/shop/cart_test.go:6 +0x19\nFAIL\tshop\t0.004s\n"
    )
    [finding] = classify(tmp_path, log)["findings"]
    assert (finding["test"], finding["frames"][0]) == ("shop.TestTotal", "shop.(*Cart).Add (/srv/shop/cart.go:9)")
    assert classify(tmp_path, log.replace("Add", "Remove"), base=log)["verdict"] == "new"


def test_a_frames_arguments_are_left_out(tmp_path):
    log = report("gdb-bt").replace("p=0x10", 'pin=0x10 "open (sesame)"')
    assert classify(tmp_path, log)["findings"][0]["frames"][0] == "write_sample (crash.c:2)"


def test_the_standard_librarys_own_words_could_be_any_crash(tmp_path):
    log = report("cxx-terminate").replace("result() not implemented.", "map::at")
    assert classify(tmp_path, log, base=log)["verdict"] == "unknown"
