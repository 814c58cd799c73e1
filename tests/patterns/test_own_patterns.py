"""A repository's patterns, as `classify` applies them."""

import zipfile

import pytest
from pattern_repo import ASLEEP, FAILED, WRONG_TOTAL, day, known_issue
from pattern_repo import repo_fixture as repo_fixture

MAKE = "make: *** [Makefile:30: site] Error 1"
STALE = {"id": "shop.stale", "match": "ledger is stale"}


def step(name, *lines):
    script = [f"##[group]Run {name}", name, "shell: /usr/bin/bash -e {0}", "##[endgroup]"]
    return "".join(f"2027-01-31T12:00:00.0000000Z {line}\n" for line in [*script, *lines, FAILED])


def zipped(jobs):
    with zipfile.ZipFile("logs.zip", "w") as archive:
        for number, (name, log) in enumerate(jobs.items()):
            archive.writestr(f"{number}_{name}.txt", log)
    return "logs.zip"


def test_found_from_any_folder(repo, monkeypatch):
    repo.patterns(STALE)
    repo.log("ledger is stale", name="src/cart/build.log")
    monkeypatch.chdir("src/cart")
    assert repo.job("build.log")["findings"][0]["pattern"] == "shop.stale"


def test_job_limits(repo):
    repo.patterns(known_issue(jobs=["pay*", "e2e [eu]"]))
    logs = zipped(dict.fromkeys(["payments (3.12)", "e2e [eu]", "repay"], step("pytest", ASLEEP)))
    assert [job["verdict"] for job in repo.jobs(logs)] == ["flaky", "flaky", "new"]


def test_step_limits(repo):
    repo.patterns(known_issue(steps="*make pay*"))
    logs = zipped({"a": step("make payments", ASLEEP), "b": step("make cart", ASLEEP), "c": f"{ASLEEP}\n{FAILED}"})
    assert [job["verdict"] for job in repo.jobs(logs)] == ["flaky", "new", "new"]


def test_noise_for_one_job_hides_nothing_in_another(repo):
    repo.patterns({"id": "shop.quiet", "match": "test_total", "rank": "noise", "jobs": "canary"})
    jobs = repo.jobs(zipped(dict.fromkeys(["canary", "unit"], step("pytest", ASLEEP, WRONG_TOTAL))))
    assert [len(job["findings"]) for job in jobs] == [1, 2]


@pytest.mark.parametrize(("offset", "verdict"), [(1, "flaky"), (0, "flaky"), (-1, "new")])
def test_expiry(repo, offset, verdict):
    repo.patterns(known_issue(expires=day(offset)))
    assert repo.job(repo.log(ASLEEP))["verdict"] == verdict


def test_a_known_issue_excuses_only_its_own_failure_and_keeps_the_signature(repo):
    signature = repo.headline(ASLEEP)["signature"]
    repo.patterns(known_issue())
    job = repo.job(repo.log(ASLEEP, WRONG_TOTAL))
    assert [job["verdict"], *(each["verdict"] for each in job["findings"])] == ["new", "new", "flaky"]
    assert job["findings"][1]["signature"] == signature


def test_replacing_by_id_lasts_until_the_replacement_expires(repo):
    repo.patterns(STALE | {"id": "make.failed"})
    assert repo.headline("ledger is stale")["pattern"] == "make.failed"
    assert repo.headline(MAKE)["pattern"] != "make.failed"
    repo.patterns(STALE | {"id": "make.failed", "expires": day(-1)})
    assert repo.headline(MAKE)["pattern"] == "make.failed"


@pytest.mark.parametrize("disable", ["make.failed", ["make.*"]])
def test_disabling(repo, disable):
    assert repo.headline(MAKE)["pattern"] == "make.failed"
    repo.patterns(disable=disable)
    assert repo.headline(MAKE)["pattern"] != "make.failed"


def pytest_report(error, printed):
    source = ["    def test_charge():", "        # fails if the payment sandbox is asleep", ">       charge()"]
    captured = ["------ Captured log call ------", f"WARNING  shop:pay.py:3 {printed}", "=== 1 failed in 0.1s ==="]
    return ["______ test_charge ______", *source, f"E       {error}", "", "test_pay.py:3: OSError", *captured]


VITEST = [
    " ❯ pay.test.js (2 tests | 1 failed) 9ms",
    " FAIL  pay.test.js > charges",
    "Error: payment sandbox is asleep",
    "⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯[1/1]⎯",
    "      Tests  1 failed | 1 passed (2)",
]


def go_report(*messages):
    said = [f"    pay_test.go:{line}: {message}" for line, message in enumerate(messages, 1)]
    return ["--- FAIL: TestCharge (0.00s)", *said, "FAIL", "FAIL\tshop\t0.004s"]


@pytest.mark.parametrize(
    ("lines", "verdict"),
    [
        (pytest_report("OSError: payment sandbox is asleep", "charging"), "flaky"),
        (pytest_report("assert 12 == 15", "payment sandbox is asleep"), "new"),
        (VITEST, "flaky"),
        (go_report("charging", "payment sandbox is asleep"), "flaky"),
        (go_report("payment sandbox is asleep", "got 12"), "new"),
        (go_report("got 12, want 15", "payment sandbox is asleep"), "new"),
    ],
)
def test_a_known_issue_must_match_how_a_test_failed(repo, lines, verdict):
    repo.patterns(known_issue())
    assert repo.job(repo.log(*lines))["verdict"] == verdict


def test_a_known_issue_may_match_a_tests_name(repo):
    repo.patterns(known_issue(match="FAIL: TestCharge", examples=None))
    assert repo.job(repo.log(*go_report("got 12, want 15", "got 13")))["verdict"] == "flaky"
