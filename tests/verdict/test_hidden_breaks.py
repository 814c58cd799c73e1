"""Real runs in which the base's failure comes with a break of the change's own, or keeps it from showing."""

import pytest
from bot import triagebot
from places import DATA
from samples import step

RUNS = DATA / "hidden_breaks"
CASES = sorted(folder.name for folder in RUNS.iterdir())


@pytest.fixture
def status(tmp_path):
    def of(case, job="job", **others):
        def as_step(name):
            log = tmp_path / f"{name}.log"
            log.write_text(step(case.partition("-")[0], (RUNS / case / log.name).read_text(), failed=False))
            return log

        flags = [part for flag, name in others.items() for part in (f"--{flag}", as_step(name))]
        return triagebot("classify", "--format", "json", as_step(job), *flags).report["status"]

    return of


@pytest.mark.parametrize("case", CASES)
def test_it_is_not_green(case, status):
    assert status(case, base="base", passing="passing") == "undecided"


@pytest.mark.parametrize("case", [case for case in CASES if case != "pytest-skips"])  # pytest's skips need the log
def test_it_is_not_green_without_a_passing_log(case, status):
    assert status(case, base="base") == "undecided"


@pytest.mark.parametrize("case", ["rspec-second-expectation", "rspec-cause", "phpunit-warning"])
def test_the_same_failure_alone_is_excused(case, status):
    assert status(case, base="job") == "excused"
