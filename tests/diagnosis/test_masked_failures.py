"""A secret that a failure repeats reaches no output, and failures that are masked alike still differ."""

import os
import subprocess
import sys

import pytest
from bot import triagebot
from made_up import filled, shows_any

TESTS = """
import os

class settings:
    DB_PASSWORD = os.environ["DB_PASSWORD"]

def test_compared():
    assert os.environ.get("API_TOKEN") == "expected"

def test_explained():
    assert settings.DB_PASSWORD is None

def test_indexed():
    assert os.environ["SMTP_PASS"] == "expected"

def test_several_words():
    assert os.getenv("KEY_PASSPHRASE") is None
"""
SECRETS = {
    "API_TOKEN": filled("<mixed><mixed>")[0],
    "DB_PASSWORD": "hunter2shop",
    "SMTP_PASS": "opensesame",
    "KEY_PASSPHRASE": "purple monkey dishwasher",
}


@pytest.fixture(scope="module")
def pytest_run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("shop")
    (folder / "test_pay.py").write_text(TESTS)
    command = [sys.executable, "-m", "pytest", "--junitxml=report.xml"]
    environment = os.environ | SECRETS | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    ran = subprocess.run(command, cwd=folder, env=environment, capture_output=True, check=False)
    (folder / "pytest.log").write_bytes(ran.stdout)
    (folder / "quiet.log").write_text("Error: Process completed with exit code 1.\n")
    return folder


@pytest.mark.parametrize("form", ["text", "json", "markdown", "agent"])
@pytest.mark.parametrize("given", [["pytest.log"], ["quiet.log", "--artifacts", "report.xml"]])
def test_what_real_pytest_prints(pytest_run, monkeypatch, given, form):
    monkeypatch.chdir(pytest_run)
    shown = triagebot("classify", *given, "--explain", "--format", form).out
    assert "test_compared" in shown
    assert not shows_any(shown, SECRETS.values())


def test_failures_that_differ_only_in_an_asserted_secret(pytest_run, classify):
    log = (pytest_run / "pytest.log").read_text()
    assert classify(log, base=log)["verdict"] == "upstream"
    assert classify(log.replace("opensesame", "shutsesame"), base=log)["verdict"] != "upstream"


@pytest.mark.parametrize("error", ["a.c:3:1: error: no label {}\n", "ERROR: no rate for {}\n"])
def test_a_second_failure_does_not_hide_behind_one_that_is_masked_alike(classify, error):
    old, new = (error.format(filled("<mixed>", seed)[0]) for seed in (1, 2))
    job = classify(old + new, base=old)
    assert len(job["findings"]) == 2 and job["verdict"] != "upstream"


def test_failures_that_differ_only_in_a_capture_that_its_line_shows_to_be_secret(classify):
    patterns = "patterns:\n  - {id: shop.login, match: 'refused password=(?P<given>\\S+)', signature: '{given}'}\n"
    job = classify("refused password=hunter22\n", base="refused password=hunter33\n", patterns=patterns)
    assert job["verdict"] != "upstream"
