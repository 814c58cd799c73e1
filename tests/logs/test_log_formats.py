"""However a log was saved, it gives the same line and signature."""

import gzip
import json
import subprocess
import sys
import zipfile

import pytest
from bot import triagebot
from samples import HEADER, REFUND, job, step

from triagebot.diagnosis import Scanner
from triagebot.patterns.library import Library

CLEAN = f"Compiling 14 files\nLinking café\n{REFUND}"
STAMP = "2026-11-08T05:14:13.5242087Z "


def prefixed(prefix):
    return "".join(prefix + line for line in CLEAN.splitlines(keepends=True))


FORMS = {
    "actions": "\ufeff" + prefixed(STAMP),
    "a BOM on every line": prefixed(f"\ufeff{STAMP}"),
    "gh": prefixed(f"test (3.12)\tRun tests\t{STAMP}"),
    "gh, with spelled colours": prefixed(f"test\tUNKNOWN STEP\t{STAMP}^[[31m"),
    "circleci": prefixed("Jun 24 22:22:25 "),
    "gitlab": prefixed("2026-11-08T05:14:13.524208Z 01O \x1b[0K"),
    "jenkins pipeline": prefixed("[2026-11-08T05:14:13.524Z] "),
    "jenkins notes": prefixed("\x1b[8mha:////4Kx9AAAA\x1b[0m"),
    "travis": prefixed("travis_fold:end:x\r\x1b[0K").replace("\n", "\r\n"),
    "buildkit": prefixed(f"{STAMP}#9 657.2 "),
    "docker compose": prefixed("tests-1  | "),
    "turbo": prefixed(f"{STAMP}@shop/till:test:unit: "),
    "pnpm": prefixed("packages/till test: "),
    "colours": CLEAN.replace("FAIL", "\x1b[1;31mFAIL\x1b[0m"),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "carriage returns alone": CLEAN.replace("\n", "\r"),
    "no-break spaces": CLEAN.replace(" ", "\xa0"),
    "buildkite": prefixed("\x1b_bk;t=1772446504140\x07"),
    "progress bars": prefixed(" 10%\r 99%\r"),
    "no final line break": CLEAN.rstrip(),
    "stray bytes": CLEAN.encode().replace(b"14", b"\0\xff"),
    "utf-16": CLEAN.replace("\n", "\r\n").encode("utf-16"),
    "utf-16, big-endian": b"\xfe\xff" + CLEAN.encode("utf-16-be"),
    "gzip": gzip.compress(CLEAN.encode()),
}


def headline(judged):
    return {key: judged["findings"][0][key] for key in ("line", "text", "signature", "pattern")}


@pytest.mark.parametrize("form", FORMS)
def test_form(form, classify):
    assert headline(classify(FORMS[form])) == headline(classify(CLEAN))


@pytest.mark.parametrize("content", [CLEAN.encode(), FORMS["gzip"]], ids=["text", "gzip"])
def test_standard_input(content):
    done = subprocess.run([sys.executable, "-m", "triagebot", "classify", "-"], input=content, capture_output=True)
    assert b"TestRefund" in done.stdout


def test_githubs_zip_counts_as_its_jobs(tmp_path):
    with zipfile.ZipFile(tmp_path / "logs.zip", "w") as archive:
        archive.writestr("0_build.txt", job(step("make", HEADER)))
        archive.writestr("1_lint.txt", job(step("ruff check", "All checks passed!\n", failed=False)))
        archive.writestr("build/3_Run make.txt", HEADER)
        archive.writestr("build/system.txt", "Waiting for a runner")
    jobs = triagebot("classify", "--format", "json", tmp_path / "logs.zip").jobs
    assert {name: each["state"] for name, each in jobs.items()} == {"build": "failed", "lint": "passed"}


def as_gh_prints(name, log):
    return "".join(f"{name}\tRun tests\t{STAMP}{line}\n" for line in log.splitlines())


RUN = as_gh_prints("build", job(step("make", HEADER))) + as_gh_prints("test (3.12)", job(step("go test", REFUND)))


@pytest.mark.parametrize(
    "content", [RUN.encode(), RUN.encode("utf-16"), gzip.compress(RUN.encode())], ids=["text", "utf-16", "gzip"]
)
def test_ghs_log_of_a_run_counts_as_its_jobs(content, tmp_path, classify):
    (tmp_path / "run.log").write_bytes(content)
    jobs = triagebot("classify", "--format", "json", tmp_path / "run.log").jobs
    assert list(jobs) == ["build", "test (3.12)"]
    assert headline(jobs["test (3.12)"]) == headline(classify(job(step("go test", REFUND))))


@pytest.mark.parametrize("content", [RUN.encode(), gzip.compress(RUN.encode())], ids=["text", "gzip"])
def test_ghs_log_of_a_run_may_be_piped(content):
    command = [sys.executable, "-m", "triagebot", "classify", "--format", "json", "-"]
    done = subprocess.run(command, input=content, capture_output=True)
    assert [judged["name"] for judged in json.loads(done.stdout)["jobs"]] == ["build", "test (3.12)"]


@pytest.mark.parametrize(
    "ending",
    ["Finished: SUCCESS", "Done. Your build exited with 0.", "Job succeeded", "CircleCI received exit code 0"],
)
def test_a_log_that_ends_in_success_has_no_findings(ending, classify):
    judged = classify(f"{REFUND}{ending}\n\n")
    assert (judged["state"], judged["findings"], judged["verdict"]) == ("passed", [], None)


def test_an_actions_log_passed_only_if_it_is_whole(classify):
    whole = job(step("go test", REFUND, failed=False))
    assert classify(whole)["state"] == "passed"
    assert classify(whole.removesuffix("Cleaning up orphan processes\n"))["state"] == "failed"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "No such file"),
        (b"", "empty"),
        (b" \n\n", "empty"),
        (bytes(range(256)) * 9, "binary"),
        (b"PK\3\4x", "zip"),
    ],
)
def test_a_bad_file_is_named_and_the_others_are_reported(content, cause, tmp_path):
    bad, good = tmp_path / "bad.log", tmp_path / "good.log"
    good.write_text(REFUND)
    if content is not None:
        bad.write_bytes(content)
    ran = triagebot("classify", "--format", "json", bad, good)
    assert ran.code == 2
    assert str(bad) in ran.err and cause in ran.err
    assert [each["verdict"] for each in ran.report["jobs"]] == ["unknown", "new"]


def test_a_cut_gzip_is_read_as_far_as_it_goes_and_never_excused(classify):
    judged = classify(gzip.compress((REFUND + "more\n" * 50).encode())[:-8], base=REFUND)
    assert (judged["verdict"], judged["findings"][0]["test"]) == ("unknown", "example.com/shop/billing.TestRefund")


SCRIPTS = {
    "actions": (
        "##[group]Run make\nmake\n  make test\nshell: /usr/bin/bash -e {0}\nenv:\n  CI: true\n##[endgroup]\n"
        "oops\n##[error]Process completed with exit code 2.\n",
        (("make", "  make test"), "/usr/bin/bash -e {0}", 2),
    ),
    "travis": ('travis_time:start:1\r$ make\noops\nThe command "make" exited with 2.\n', (("make",), None, 2)),
    "gitlab": (
        "section_start:1:step_script\rExecuting\n$ make\n$ make test\noops\nERROR: Job failed: exit code 2\n",
        (("make", "make test"), None, 2),
    ),
    "jenkins": (
        "[shop] $ /bin/sh -xe /tmp/jenkins1.sh\n+ make\noops\nBuild step 'Execute shell' marked build as failure\n",
        (("make",), "/bin/sh -xe", None),
    ),
    "circleci": (
        "#!/bin/bash -eo pipefail\noops\nExited with code exit status 2\n",
        ((), "/bin/bash -eo pipefail", 2),
    ),
}


@pytest.mark.parametrize("service", SCRIPTS)
def test_a_failed_step_has_its_script_shell_and_exit_code(service):
    log, expected = SCRIPTS[service]
    steps = Scanner(Library()).scan([log.encode()]).outline.steps
    assert [(part.script, part.shell, part.exit_code) for part in steps if part.failed] == [expected]


def test_accents_stored_apart_give_the_same_signature(classify):
    log = REFUND.replace("TestRefund", "TestCafé")
    assert headline(classify(log.replace("é", "e\u0301"))) == headline(classify(log))
