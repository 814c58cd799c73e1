"""No failed request, missing log or spent budget ever improves a verdict."""

import random

import pytest
from bot import triage
from fake_github import FakeGitHub, load
from fake_github.world.model import Fault
from places import SCENARIO_FOLDER

from triagebot.forge.github import client

SCENARIOS = SCENARIO_FOLDER
# Those in which a job that is new or unknown lies one piece of evidence from an excuse.
CLOSE_CALLS = [
    *("base-log-expired", "compile-never-flaky", "runs-that-hold-the-change", "gate-or-not", "in-the-diff"),
    *(
        "intermittent-limits",
        "never-intermittent",
        "runner-lost-no-excuse",
        "timeout-as-cancelled",
    ),
    *("transient-noise", "upstream-plus-own"),
]
MOST_FAULTS = 12  # in one scenario, since each takes a whole triage


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    monkeypatch.setattr(client, "PAUSES", ())


def not_excused(ran):
    return {name for name, job in ran.jobs.items() if job["verdict"] in ("new", "unknown")}


def assert_no_better(ran, whole, what):
    assert ran.code == 0 or (ran.code == 3 and "internal failure" not in ran.err), ran.err
    if ran.code == 0:
        assert not_excused(whole) <= not_excused(ran), what
        assert ran.report["status"] in ("new", "undecided") or whole.report["status"] not in ("new", "undecided"), what


@pytest.mark.parametrize("name", CLOSE_CALLS)
def test_each_request_fails_in_turn(name):
    with FakeGitHub(load(SCENARIOS / f"{name}.yml").world) as github:
        whole = triage(github)
        paths = [call.target.partition("?")[0] for call in github.calls]
        requests = [(path, earlier) for path in sorted(set(paths)) for earlier in range(paths.count(path))]
        for path, earlier in random.Random(name).sample(requests, min(len(requests), MOST_FAULTS)):
            github.world.quota, github.world.faults = 1000, [Fault(path, 502, times=1, after=earlier)]
            assert_no_better(triage(github), whole, path)


@pytest.mark.parametrize("name", ["intermittent-limits", "transient-noise", "runner-lost-no-excuse"])
def test_the_quota_runs_out_at_each_request(name):
    with FakeGitHub(load(SCENARIOS / f"{name}.yml").world) as github:
        whole = triage(github)
        for left in range(0, len(github.calls) + 9, 2):
            github.world.quota = 100 + left
            assert_no_better(triage(github), whole, left)
            assert github.world.quota >= 99
