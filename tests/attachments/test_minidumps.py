"""Minidumps, their symbols and stack walkers."""

import json
import sys

import pytest
from bot import triagebot
from left_behind import CRASHES, FAILED_TEST, SEGFAULT, classify, dump, write
from minidumps import DEBUG_ID, minidump

SYMBOLS = ("--symbols", CRASHES / "symbols")


@pytest.fixture(autouse=True)
def programs(tmp_path, monkeypatch):
    """The PATH, with no stack walker on it."""
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    return tmp_path / "bin"


def test_a_real_dump_gives_the_function_and_line(tmp_path):
    job = classify(tmp_path, SEGFAULT, {"any-name": dump("price")}, *SYMBOLS)
    [finding], [attachment] = job["findings"], job["attachments"]
    assert finding["title"] == "Crashed with `SIGSEGV` in `store_price`"
    assert (finding["line"], finding["file"], finding["file_line"]) == (1, "checkout.c", 6)
    assert (attachment["reason"], attachment["address"]) == ("SIGSEGV / SEGV_MAPERR", "0x10")
    assert b"never-show-this" in dump("price")
    assert "never-show-this" not in json.dumps(job)


@pytest.mark.parametrize("options", [(), SYMBOLS], ids=["no symbols", "symbols"])
def test_the_site_and_not_its_address_is_the_signature(tmp_path, options):
    one, again, other = (
        classify(tmp_path, SEGFAULT, {"a.dmp": dump(name)}, *options)["findings"][0]["signature"]
        for name in ("price", "price-again", "refund")
    )
    assert one == again != other


def test_an_abort_in_the_c_library_could_be_any(tmp_path):
    job = classify(tmp_path, "Aborted (core dumped)\n", {"a.dmp": dump("abort")})
    assert (job["verdict"], job["attachments"][0]["reason"], job["attachments"][0]["address"]) == (
        "unknown",
        "SIGABRT",
        None,
    )


@pytest.mark.parametrize("cpu", ["x86", "amd64", "arm64"])
@pytest.mark.parametrize(
    ("os", "exception", "reason", "address"),
    [
        ("linux", (7, 2, 0x20), "SIGBUS / BUS_ADRERR", "0x20"),
        ("linux", (0xFFFFFFFF,), None, None),
        ("macos", (1, 1, 0x20), "EXC_BAD_ACCESS / KERN_INVALID_ADDRESS", "0x20"),
        ("macos", (0, 0, 0, (10, 0x6000000)), "EXC_CRASH / SIGABRT", None),
        ("windows", (0xC0000005, 0, 0x401010, (0, 0x20)), "EXCEPTION_ACCESS_VIOLATION_READ", "0x20"),
        ("windows", (0xC0000409, 0, 0x401010, (7,)), "FAST_FAIL_FATAL_APP_EXIT", None),
    ],
)
def test_each_system_and_processor(tmp_path, cpu, os, exception, reason, address):
    job = classify(tmp_path, FAILED_TEST, {"a.dmp": minidump(os, cpu, *exception, padded=cpu == "arm64")})
    wanted = {"os": os, "cpu": cpu, "reason": reason, "address": address, "module": "till.exe", "offset": "0x1010"}
    assert wanted.items() <= job["attachments"][0].items()
    assert len(job["findings"]) == (2 if reason else 1)


@pytest.mark.parametrize(
    ("offset", "wanted"),
    [(0x1010, ["ring_up(int)", "till.cc", 9]), (0x2004, ["beep", None, None]), (0x1800, [None] * 3)],
)
def test_symbols_as_windows_saves_them(tmp_path, offset, wanted):
    records = [
        "FILE 3 till.cc",
        "FUNC m 1000 20 0 ring_up(int)",
        "1000 10 8 3",
        "1010 10 9 3",
        "PUBLIC 900 0 start",
        "PUBLIC 2000 0 beep",
    ]
    symbols = "\r\n".join([f"MODULE windows x86 {DEBUG_ID} till.pdb", *records])
    job = classify(
        tmp_path, SEGFAULT, {"a.dmp": minidump("windows", "x86", 0xC00000FD, offset=offset), "till.sym": symbols}
    )
    assert [job["attachments"][0][key] for key in ("function", "file", "line")] == wanted


def test_a_log_gets_the_dump_that_it_names(tmp_path):
    files = {"a.dmp": dump("price"), "b.dmp": dump("refund")}
    job = classify(tmp_path, "Wrote minidump to /tmp/crashes/b.dmp\n" + SEGFAULT, files, *SYMBOLS)
    assert [each["function"] for each in job["attachments"]] == ["read_refund"]
    assert len(job["findings"]) == 1


def test_a_crash_that_left_no_dump_still_counts(tmp_path):
    job = classify(tmp_path, SEGFAULT + SEGFAULT.replace("checkout", "stocktake"), {"a.dmp": dump("price")}, *SYMBOLS)
    assert [each["title"] for each in job["findings"]] == [
        "Crashed with `SIGSEGV` in `store_price`",
        "A process crashed with `SIGSEGV`",
    ]


@pytest.mark.parametrize(
    ("path", "offered"), [("/tmp/crashes/a.dmp", "/tmp/crashes"), ("${{secrets.KEY}}/a.dmp", "**")]
)
def test_a_dump_that_nothing_uploaded_gets_an_upload_step(tmp_path, path, offered):
    log = write(tmp_path, {"job.log": f"Wrote minidump to {path}\n{SEGFAULT}"}) / "job.log"
    for form in ("text", "markdown"):
        assert f"path: '{offered}/*.dmp'" in triagebot("classify", log, "--format", form).out


def test_files_that_are_only_linked(tmp_path):
    core = b"\x7fELF" + bytes(12) + b"\x04\0"
    files = {
        "core.7": core,
        "hs_err_pid7.log": "#",
        "nccl_trace_rank_0": b"\x80\x04cos\nabort\n)R.",
        "till": b"\x7fELF",
    }
    assert [each["kind"] for each in classify(tmp_path, SEGFAULT, files)["attachments"]] == ["core", "hs-err", "pickle"]


FRAME = {"module": "checkout", "function": "main", "file": "checkout.c", "line": 14, "module_offset": "0x11a0"}


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in is a shell script")
@pytest.mark.parametrize(
    ("program", "output", "stack"),
    [
        ("minidump-stackwalk", json.dumps({"crashing_thread": {"frames": [FRAME]}}), ["main (checkout.c:14)"]),
        ("minidump_stackwalk", "Crash|SIGSEGV|0x10|1\n0|0|a||||0x1\n1|0|libc.so.6||||0x2a", ["libc.so.6+0x2a"]),
        ("minidump-stackwalk", "[]", []),
    ],
)
def test_a_stack_walker_adds_the_stack_and_leaves_the_signature(tmp_path, programs, program, output, stack):
    without = classify(tmp_path, SEGFAULT, {"a.dmp": dump("price")}, *SYMBOLS)
    write(programs, {program: f"#!/bin/sh\ntest -f \"$3\"/checkout/*/checkout.sym && echo '{output}'\n"})
    (programs / program).chmod(0o755)
    job = classify(tmp_path, SEGFAULT, {"a.dmp": dump("price")}, *SYMBOLS)
    assert job["attachments"][0]["stack"] == stack
    assert job["findings"][0]["signature"] == without["findings"][0]["signature"]


def test_symbols_past_their_limit_cost_only_the_name(tmp_path, monkeypatch):
    monkeypatch.setattr("triagebot.attachments.limits.MOST_SYMBOLS", 100)
    job = classify(tmp_path, SEGFAULT, {"a.dmp": dump("price")}, *SYMBOLS)
    crash, note = job["attachments"]
    assert (job["verdict"], crash["module"], crash["function"]) == ("new", "checkout", None)
    assert "of symbols" in note["note"]
