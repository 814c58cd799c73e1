"""The disk cache saves time, and changes no result. No job on a runner reads what another job wrote."""

import hashlib
import os
import subprocess
import sys

import pytest

hyperscan = pytest.importorskip("hyperscan")

from triagebot import cache  # noqa: E402

DATABASE = hyperscan.Database()
DATABASE.compile(expressions=[b"nothing that a log holds"], ids=[0], literal=True)
MAGIC = hyperscan.dumpb(DATABASE)[:4]


def classify(home, *arguments, **variables):
    """In a process of its own, since a process keeps what it has compiled."""
    environment = {"PATH": os.environ["PATH"], "XDG_CACHE_HOME": str(home), **variables}
    command = [sys.executable, "-m", "triagebot", "classify", *(arguments or ["--example"])]
    return subprocess.run(command, env=environment, capture_output=True, text=True, check=True).stdout


def databases(folder):
    return [path for path in folder.rglob("*") if path.is_file() and path.read_bytes()[32:].startswith(MAGIC)]


def replace_content(path, content):
    path.write_bytes(hashlib.sha256(content).digest() + content)


def test_a_damaged_or_foreign_database_is_a_miss(tmp_path):
    expected = classify(tmp_path)
    torn, foreign, *_ = databases(tmp_path)
    torn.write_bytes(torn.read_bytes()[:-9])
    replace_content(foreign, MAGIC + bytes(100))
    assert classify(tmp_path) == expected


def test_sketches_are_kept_after_a_long_log_and_change_no_result(tmp_path):
    expected = classify(tmp_path)
    before = databases(tmp_path)
    log, base = tmp_path / "long.log", tmp_path / "base.log"
    log.write_text("a test of the error page\n" * 70_000 + "FAILED tests/a.py::test_b\n")
    base.write_text("all is well\n")
    assert "test_b" in classify(tmp_path, log, "--base", base)  # compared, as the example is
    assert len(databases(tmp_path)) > len(before)
    assert classify(tmp_path) == expected


def test_in_ci_no_database_is_read_or_written(tmp_path):
    expected = classify(tmp_path / "home")
    for path in databases(tmp_path / "home"):
        replace_content(path, hyperscan.dumpb(DATABASE))
    assert classify(tmp_path / "home") != expected, "the planted database would have hidden the failures"
    assert classify(tmp_path / "home", CI="true") == expected
    assert classify(tmp_path / "new home", RUNNER_TEMP=str(tmp_path / "job")) == expected
    assert not (tmp_path / "new home").exists()
    assert not databases(tmp_path / "job")


def test_only_the_newest_files_are_kept(tmp_path, monkeypatch):
    monkeypatch.setenv("RUNNER_TEMP", str(tmp_path))
    for number in range(cache.MOST_FILES + 5):
        cache.write([b"%d" % number], b"content")
    assert len(list(tmp_path.glob("*/*"))) == cache.MOST_FILES
