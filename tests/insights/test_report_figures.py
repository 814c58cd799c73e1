"""The figures by which a maintainer picks what to fix: rates, ranks, owners, beginnings and drafts."""

import html
import re
from datetime import UTC, datetime, timedelta

import pytest
import yaml
from bot import triagebot
from busy_shop import UNKNOWN, go_failure, pytest_failure, retried
from fake_github import FakeGitHub
from places import DATA

QUEUE = go_failure("TestQueueDrains", "queue still holds 1 item")
TAX = go_failure("TestTax", "got 19, want 20")
TIMEOUT = "TimeoutError: waited 5 seconds"
SUREFIRE_FLAKE = (
    "[WARNING] Flakes: \n[WARNING] shop.CartTest.total\n[ERROR]   Run 1: CartTest.total late\n[INFO]   Run 2: PASS\n"
)


class Report:
    def __init__(self, github, folder):
        self.github, self._env = github, github.environment() | {"XDG_CACHE_HOME": str(folder)}
        self.json = self._run("json").report
        self.flaky, self.broken = self.json["flaky"], self.json["broken"]

    def shown(self, form="html"):
        return html.unescape(re.sub(r"(?s)<(script|style)>.*?</\1>", "", self._run(form).out))

    def says_everywhere(self, words):
        return all(words in self.shown(form) for form in ("text", "markdown", "html"))

    @property
    def drafts(self):
        return [yaml.safe_load(text) for text in re.findall(r"(?s)<pre>(patterns:.*?)</pre>", self.shown())]

    def _run(self, form):
        return triagebot("report", "example/shop", "--format", form, env=self._env)


@pytest.fixture
def report(tmp_path, request):
    """Report on a world. `edit` changes what a scenario cannot say."""

    def run(edit=lambda world: None, **world):
        github = FakeGitHub({"pr": {}, **world}).__enter__()
        request.addfinalizer(lambda: github.__exit__(None, None, None))
        edit(github.world)
        return Report(github, tmp_path / str(len(list(tmp_path.iterdir()))))

    return run


def each(*jobs):
    """Commits or pull requests, oldest first, with these results: of the job `test`, or of the jobs named."""
    named = (job if isinstance(job, dict) and "result" not in job else {"test": job} for job in jobs)
    return [{"age": f"{len(jobs) - at + 2}h", "jobs": jobs_} for at, jobs_ in enumerate(named)]


def failures_of(tests):
    lines = "".join(f"FAILED {test} - {message}\n" for test, message in tests.items())
    return f"=== short test summary info ===\n{lines}=== {len(tests)} failed, 41 passed in 3.20s ===\n"


def nightly(*results):
    return [{"event": "schedule", "jobs": {"test": result}} for result in results]


# Rates and ranks


@pytest.fixture
def small_sample(monkeypatch):
    for name, most in {"GREEN_RUNS": 10, "LOGS_OF_A_JOB": 6, "LOGS_FOR_THE_GRID": 0}.items():
        monkeypatch.setattr(f"triagebot.insights.sample.{name}", most)


def test_a_test_that_is_retried_in_every_run_has_the_rate_of_the_sample_and_ranks_first(report, small_sample):
    always = {"test": retried("TestSync")}
    found = report(main=each(*[always] * 10), others=each(*[always] * 22, *[always | {"queue": [QUEUE, "passed"]}] * 8))
    first, second = found.flaky
    assert (first["test"], first["rate"], first["runs_hit"], first["runs"]) == ("example.com/shop.TestSync", 1, 40, 40)
    assert (first["estimated"], first["sample"], first["prs_hit"]) == (True, {"retries": 6, "runs": 6}, 30)
    assert len(first["prs"]) < len(second["prs"]) == second["prs_hit"] == 8
    assert found.says_everywhere("estimates: in a sample of 6 runs, it was retried in 6")
    assert "about 30 pull requests, about 100% of its job's runs (about 40 of 40)" in found.shown("text")
    assert "<b>≈30</b><span>pull requests hit" in found.shown()


def test_retries_on_the_default_branch_alone_are_not_put_down_to_pull_requests(report, small_sample):
    found = report(main=each(*[retried("TestSync")] * 10), others=each(*["passed"] * 30))
    assert [(flake["prs_hit"], flake["runs_hit"], flake["runs"]) for flake in found.flaky] == [(0, 10, 40)]
    assert "0+ pull requests" in found.shown("text")


def test_one_retry_in_the_sample_does_not_outrank_a_flake_that_fails_jobs(report, monkeypatch):
    monkeypatch.setattr("triagebot.insights.sample.LOGS_OF_A_JOB", 1)
    always = {"test": retried("TestSync")}
    found = report(others=each(*[always] * 6, *[always | {"queue": [QUEUE, "passed"]}] * 2))
    assert [flake["prs_hit"] for flake in found.flaky] == [2, 1] and "1+ pull requests" in found.shown("text")


def test_a_job_that_is_found_to_retry_is_sampled_further(report, monkeypatch):
    monkeypatch.setattr("triagebot.insights.sample.GREEN_LOGS", 2)
    (flake,) = report(others=each(*[{"test": retried("TestSync"), "lint": "passed"}] * 5)).flaky
    assert (flake["retries"], flake["estimated"]) == (5, False)


def test_a_job_that_only_pull_requests_run_is_sampled(report, small_sample):
    found = report(main=each(*["passed"] * 30), others=each(*[{"test": "passed", "e2e": retried("TestPay")}] * 3))
    assert [(flake["jobs"], flake["prs"], flake["rate"]) for flake in found.flaky] == [(["e2e"], [43, 44, 45], 1)]


def test_what_was_not_looked_at_is_said(report, small_sample, monkeypatch):
    monkeypatch.setattr("triagebot.insights.sample.GREEN_LOGS", 1)
    found = report(main=each(*[{"test": "passed", "upload": "passed"}] * 12))
    assert (found.json["coverage"]["sampled"], found.json["coverage"]["unsampled_jobs"]) == (True, ["upload"])
    assert found.says_everywhere("Not looked at: 19 other passing jobs and 2 whole passing runs")
    assert found.says_everywhere("No flake was found in what was read")


@pytest.mark.parametrize("elsewhere", [{"docs": "skipped"}, {}], ids=["skipped", "not listed"])
def test_the_rate_counts_only_the_runs_in_which_the_job_ran(report, elsewhere):
    without, flaked = {"test": "passed"} | elsewhere, {"test": "passed", "docs": [QUEUE, "passed"]}
    found = report(others=each(*[without] * 12, *[flaked] * 4))
    assert [(flake["rate"], flake["runs"], flake["estimated"]) for flake in found.flaky] == [(1, 4, False)]
    assert found.says_everywhere("4 of 4") and "share of the runs in which its job ran" in found.shown()


def test_how_often_a_job_ran_is_an_estimate_where_not_every_run_was_opened(report, small_sample):
    found = report(others=each(*["passed"] * 14, *[{"docs": [QUEUE, "passed"]}] * 4))
    assert found.flaky[0]["estimated"] and found.says_everywhere("How often its job ran is estimated")
    assert "4 of about 4" in found.shown("text")


# Owners


@pytest.mark.parametrize(
    ("log", "file"),
    [
        ("pytest-reruns", "retry/test_retry.py"),
        ("jest-retries", "web/retry.test.js"),
        ("vitest-retries", "web/retry.test.js"),
        ("nextest-retries", "crates/shop/src/lib.rs"),
        ("   FLAKY 2/3 [   0.004s] shop tax::tests::rounds\n", "crates/shop/src/tax.rs"),
        ("   FLAKY 2/3 [   0.004s] shop::checkout pays\n", "crates/shop/tests/checkout.rs"),
        (
            SUREFIRE_FLAKE,
            "src/test/java/shop/CartTest.java",
        ),
    ],
    ids=range(7),
)
def test_a_flake_seen_only_through_retries_has_the_owner_of_its_test(report, log, file):
    log = log if "\n" in log else (DATA / "outputs" / f"{log}.log").read_text(encoding="utf-8")
    others = [f"crates/{crate}/{name}" for crate in ("shop", "web") for name in ("Cargo.toml", "src/lib.rs")]
    files = dict.fromkeys([file, *others], "") | {"CODEOWNERS": f"* @all\n/{file} @ada\n"}
    (flake,) = report(main=each({"result": "passed", "log": log}), files=files).flaky
    assert flake["owners"] == ["@ada"]


# What is one flake, and its quarantine


def test_parameters_that_fail_alike_are_one_flake_with_one_quarantine(report):
    logs = (pytest_failure(f"test_pay[{card}]", f"{TIMEOUT} for {card}") for card in ("visa", "amex", "jcb", "iban"))
    found = report(others=each(*([log, "passed"] for log in logs), *[[QUEUE, "passed"]] * 2))
    first, _ = found.flaky
    assert (first["test"], len(first["tests"]), len(first["prs"])) == ("tests/test_cart.py::test_pay", 4, 4)
    assert found.drafts[0]["patterns"][0]["tests"] == "tests/test_cart.py::test_pay" and len(found.drafts) == 2


def test_subtests_that_fail_alike_are_one_flake_whose_quarantine_names_each(report):
    found = report(others=each(*([go_failure(f"TestPay/{card}", "timed out"), "passed"] for card in ("amex", "visa"))))
    assert [(flake["test"], flake["prs"]) for flake in found.flaky] == [("example.com/shop.TestPay", [43, 44])]
    assert [entry["tests"] for entry in found.drafts[0]["patterns"]] == found.flaky[0]["tests"]


def test_parameters_that_fail_otherwise_stay_apart(report):
    logs = pytest_failure("test_pay[visa]", TIMEOUT), pytest_failure("test_pay[amex]", "KeyError: 'fee'")
    drafts = report(others=each(*([log, "passed"] for log in logs))).drafts
    assert sorted(draft["patterns"][0]["tests"][-14:] for draft in drafts) == ["test_pay[amex]", "test_pay[visa]"]


def test_a_test_whose_name_ends_anothers_is_its_own_flake_and_is_drafted_in_full(report):
    tests = ["plugins/cart/tests/test_api.py::test_health", "tests/test_api.py::test_health"]
    found = report(others=each(*([failures_of({test: TIMEOUT}), "passed"] for test in tests)))
    assert sorted(draft["patterns"][0]["tests"] for draft in found.drafts) == tests


@pytest.mark.parametrize(("files", "drafts"), [(["a"], 1), (["a", "b"], 2)], ids=["one test", "two tests"])
def test_a_short_name_is_never_drafted_where_a_fuller_one_is_known(report, files, drafts):
    short = {"result": "passed", "log": "test_health failed (1 runs remaining out of 2).\n"}
    full = ([failures_of({f"tests/test_{file}.py::test_health": TIMEOUT}), "passed"] for file in files)
    named = [draft["patterns"][0]["tests"] for draft in report(others=each(short, *full)).drafts]
    assert len(named) == drafts and all(name.startswith("tests/") for name in named)


def test_a_name_that_was_redacted_is_not_drafted(report):
    found = report(others=each([pytest_failure(f"test_login[ghp_{'a1' * 18}]", TIMEOUT), "passed"]))
    assert len(found.flaky) == 1 and found.drafts == []


def test_the_draft_beside_an_expired_quarantine_works(report, tmp_path):
    others = each([QUEUE, "passed"])
    (old,) = report(others=others).drafts[0]["patterns"]
    old["expires"] = datetime.now(UTC).date() - timedelta(days=2)
    found = report(others=others, files={".github/triagebot/quarantine.yml": yaml.safe_dump({"patterns": [old]})})
    both, log = tmp_path / "both.yml", tmp_path / "job.log"
    both.write_text(yaml.safe_dump({"patterns": [old, *found.drafts[0]["patterns"]]}))
    log.write_text(QUEUE)
    assert triagebot("classify", log, "--patterns", both, "--format", "json").report["jobs"][0]["verdict"] == "flaky"
    assert found.says_everywhere("Its quarantine expired on")


@pytest.mark.parametrize("broken", [[QUEUE, QUEUE], [go_failure("TestQueueDrains", "no such queue")]], ids=range(2))
def test_a_flaky_test_that_is_really_broken_has_a_warning(report, broken):
    found = report(main=each([QUEUE, "passed"], "passed", *broken))
    assert (found.flaky[0]["broken_now"], len(found.broken)) == (True, 1)
    assert found.says_everywhere("a quarantine would hide it")


def test_one_failure_of_a_flake_has_no_such_warning(report):
    assert not report(main=each([QUEUE, "passed"], "passed", QUEUE)).flaky[0]["broken_now"]


# Several runs of one commit


def test_a_commit_that_passed_before_its_nightly_runs_failed(report):
    def a_day_apart(world):
        for days, run in enumerate(world.runs):
            for attempt in run.attempts:
                attempt.started += timedelta(days)
                for job in attempt.jobs:
                    job.started += timedelta(days)

    found = report(a_day_apart, main=[{"age": "8d", "runs": nightly(*["passed"] * 4, TAX, TAX)}])
    (broken,) = found.broken
    began = datetime.fromisoformat(broken["first_seen"])
    assert (began - found.github.world.main[-1].time).days == 4
    assert (broken["passed_before"], broken["failures"], found.flaky) == (True, 2, [])
    assert found.says_everywhere("passed on this commit before")
    assert f"since a run of {began.day} {began:%b %Y}" in found.shown("text")


def test_runs_of_one_commit_that_fail_and_then_pass_are_a_flake(report):
    found = report(main=[{"jobs": {"test": QUEUE}, "runs": nightly(QUEUE, "passed")}])
    (flake,) = found.flaky
    assert (flake["confidence"], flake["runs_hit"], flake["runs"], found.broken) == ("confirmed", 2, 3, [])
    assert '<a class="mark flaky"' in found.shown() and '<a class="mark passed"' not in found.shown()


def test_two_runs_of_a_pull_request_are_not_the_same_code(report):
    assert report(pr={"runs": [{"jobs": {"test": QUEUE}}, {"jobs": {"test": "passed"}}]}).flaky == []


# Breaks


@pytest.mark.parametrize("kind", ["statuses", "checks"])
def test_another_cis_failure_at_the_tip_is_a_break(report, kind):
    found = report(main=[{"jobs": {"test": "passed"}, kind: {"buildkite/shop": "failure", "netlify": "success"}}])
    assert [(entry["signature"], entry["jobs"]) for entry in found.broken] == [("other-ci", ["buildkite/shop"])]
    assert found.says_everywhere("buildkite/shop failed in another CI") and "Passing" not in found.shown()


def test_another_cis_running_ignored_and_older_statuses_are_no_break(report):
    main = [{"statuses": {"old": "failure"}}, {"jobs": {"test": "passed"}, "statuses": {"a": "pending", "b": "error"}}]
    found = report(main=main, files={".github/triagebot.yml": "ignore: b\n"})
    assert found.broken == []
    assert {job["job"]: job["why"] for job in found.json["unsettled"]} == {"a": "running", "b": "ignored"}


def test_statuses_that_cannot_be_read_are_not_taken_for_passes(report):
    fault = {"route": "GET */status", "status": 403, "message": "Resource not accessible by integration"}
    found = report(main=each("passed"), faults=[fault])
    assert not found.json["other_ci_known"] and found.says_everywhere("other CI services say of it was not read")
    assert "Nothing is broken" not in found.shown("text") and "Passing" not in found.shown()


def many(count, message, name="db"):
    return {f"tests/test_{name}.py::test_{number}": message.format(number) for number in range(count)}


@pytest.mark.parametrize(
    ("tests", "sizes"),
    [
        pytest.param(many(60, "OperationalError: no connection after {} tries"), [60], id="one cause"),
        pytest.param(many(12, "OSError: no db") | many(2, "KeyError: 'fee'", "fee"), [2, 12], id="two causes"),
        pytest.param({f"tests/a.py::test_{n}": f"KeyError: '{'z' * n}'" for n in range(12)}, [12], id="many messages"),
        pytest.param(many(1, "OSError: no db") | many(1, "KeyError: 'fee'", "fee"), [1, 1], id="two tests"),
    ],
)
def test_tests_that_one_cause_fails_are_one_break(report, tests, sizes):
    found = report(main=each("passed", failures_of(tests), failures_of(tests)))
    assert sorted(len(entry["tests"]) for entry in found.broken) == sizes
    assert {entry["failures"] for entry in found.broken} == {2} and found.json["earlier"] == []
    page = found.shown()
    assert all(test in page for test in tests)


def test_a_known_flake_does_not_hide_the_tests_that_fail_with_it(report):
    one, two = (failures_of(many(count, TIMEOUT)) for count in (1, 2))
    assert [len(entry["tests"]) for entry in report(main=each([one, "passed"], "passed", two)).broken] == [2]


def test_an_outage_that_fails_many_tests_and_passes_is_one_flake(report):
    found = report(others=each(*[[failures_of(many(count, "OSError: no db")), "passed"] for count in (20, 25)]))
    assert [(flake["text"], len(flake["tests"]), flake["prs"]) for flake in found.flaky] == [
        ("OSError: no db", 25, [43, 44])
    ]
    assert found.drafts == []


MATRIX = {"matrix": {"include": [{"python": "3.14", "experimental": True}, {"python": "3.13", "experimental": False}]}}
BY_MATRIX = {"continue-on-error": "${{ matrix.experimental }}", "strategy": MATRIX}


@pytest.mark.parametrize(
    ("name", "written", "before"),
    [
        ("beta", {"continue-on-error": True}, "passed"),
        ("beta (3.14, true)", BY_MATRIX, "passed"),
        ("Python 3.14", BY_MATRIX | {"name": "Python ${{ matrix.python }}"}, "passed"),
        ("beta (3.14)", {"continue-on-error": "${{ startsWith(matrix.python, '3.14') }}"}, QUEUE),
    ],
    ids=["plain", "by matrix", "named", "by an earlier run"],
)
def test_a_job_that_may_fail_is_no_break_beside_one_that_may_not(report, name, written, before):
    def jobs(beta, test):
        outcome = {"result": beta} if beta == "passed" else {"log": beta}
        return {name: outcome | {"continue_on_error": True}, "test": test}

    files = {".github/workflows/ci.yml": yaml.safe_dump({"jobs": {"beta": written, "test": {}}})}
    found = report(main=each(jobs(before, "passed"), jobs(QUEUE, TAX)), files=files)
    assert [entry["jobs"] for entry in found.broken] == [["test"]]
    assert [(job["job"], job["why"]) for job in found.json["unsettled"]] == [(name, "continue-on-error")]


def test_the_other_legs_of_that_matrix_are_still_breaks(report):
    files = {".github/workflows/ci.yml": yaml.safe_dump({"jobs": {"beta": BY_MATRIX, "test": {}}})}
    assert len(report(main=each({"beta (3.13, false)": QUEUE, "test": TAX}), files=files).broken) == 2


# The page


def test_a_break_that_was_mended_is_listed_though_another_stands(report):
    found = report(main=each("passed", TAX + QUEUE, TAX + QUEUE, QUEUE))
    assert [(entry["tests"], entry["failures"]) for entry in found.json["earlier"]] == [
        (["example.com/shop.TestTax"], 2)
    ]
    assert "TestTax" in found.shown().partition('id="earlier"')[2]


@pytest.mark.parametrize("result", [UNKNOWN, [UNKNOWN, "passed"]], ids=["a break", "a flake"])
def test_a_guess_is_marked(report, result):
    found = report(main=each(result))
    assert (found.broken + found.flaky)[0]["guess"] and found.says_everywhere("the line shown is a guess")


def test_the_grid_marks_each_retry_even_outside_the_sample(report, monkeypatch):
    monkeypatch.setattr("triagebot.insights.sample.LOGS_OF_A_JOB", 2)
    page = report(main=each(*[retried("TestSync")] * 5, "passed")).shown()
    assert (page.count('<a class="mark retried"'), page.count('<a class="mark passed"')) == (5, 1)
