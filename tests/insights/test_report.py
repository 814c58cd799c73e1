"""`triagebot report`, against the fake GitHub."""

import json
import re

import cmarkgfm
import pytest
from bot import triagebot
from busy_shop import BREAK, BROKEN_COMMITS, FLAKES, UNKNOWN, busy_shop, go_failure
from fake_github import FakeGitHub
from fake_github.world.logs import log_of

QUEUE = go_failure("TestQueueDrains", "queue still holds 1 item")
TAX = go_failure("TestTax", "got 19, want 20")


@pytest.fixture
def report(tmp_path):
    def run(github, *options):
        env = github.environment() | {"XDG_CACHE_HOME": str(tmp_path)}
        github.calls.clear()
        return triagebot("report", "example/shop", "--format", "json", *options, env=env)

    return run


@pytest.fixture
def of_main(report):
    """The report of a default branch on which one job had these results, oldest first."""

    def run(*results, **more):
        main = [each if isinstance(each, dict) else {"jobs": {"test": each}} for each in results]
        with FakeGitHub({"main": main, "pr": {}, **more}) as github:
            return report(github).report, [commit.sha for commit in github.world.main[1:]]

    return run


def named(entries):
    return sorted(re.search(r"Test\w+|test_cart_\w+|rates\.h", each["text"])[0] for each in entries)


def test_it_finds_what_was_planted_and_nothing_else_and_a_second_scan_is_cheap(report):
    with FakeGitHub(busy_shop(120)) as github:
        first = report(github).report
        assert {call.method for call in github.calls} == {"GET"}
        second = report(github).report
        assert len(github.calls) <= 12
        first_broken = github.world.main[-BROKEN_COMMITS]
    assert named(first["flaky"]) == sorted(FLAKES)
    assert [len(each["prs"]) for each in first["flaky"]] == sorted(
        (len(e["prs"]) for e in first["flaky"]), reverse=True
    )
    (broken,) = first["broken"]
    assert (broken["text"], broken["jobs"]) == (BREAK.partition("\n")[0], ["build"])
    assert (broken["since"], broken["last_good"]) == (first_broken.sha, first_broken.parents[0].sha)
    assert [each["jobs"] for each in first["unrecognised"]] == [["deploy-preview"]]
    assert (first["schema_version"], first["coverage"]["complete"], first["coverage"]["runs"]) == (1, True, 120)
    assert first | {"coverage": None} == second | {"coverage": None}


def test_more_runs_than_one_search_gives_are_all_listed(report, monkeypatch):
    monkeypatch.setattr("fake_github.routes.actions.MOST_SEARCHED", 100)
    monkeypatch.setattr("triagebot.history.sync.MOST_LISTED", 100)
    others = [{"age": f"{100 + n // 2 * 7}m", "jobs": {"test": "passed"}} for n in range(230)]
    with FakeGitHub({"pr": {}, "others": others}) as github:
        assert report(github).report["coverage"]["runs"] == 230


def test_a_flakes_figures(report):
    others = [
        {"age": "5d", "jobs": {"test": [QUEUE, "passed"]}},
        {"age": "3d", "fork": "stranger", "jobs": {"test": QUEUE}},
        {"age": "2d", "jobs": {"test": [QUEUE, QUEUE]}},  # which looks real
        {"age": "20d", "jobs": {"test": [QUEUE, "passed"]}},
    ]
    with FakeGitHub({"pr": {"jobs": {"test": "passed"}}, "others": others}) as github:
        (flake,) = report(github).report["flaky"]
        (longer,) = report(github, "--days", "30").report["flaky"]
    assert (flake["prs"], flake["rate"], flake["minutes_lost"], len(flake["links"])) == ([43, 44], 0.5, 6, 2)
    assert flake["first_seen"] < flake["last_seen"]
    assert longer["prs"] == [43, 44, 46]


def test_a_gate_and_a_passing_logs_noise_are_no_flakes(report):
    gate = {"checkout": False, "needs": "test", "log": "Some jobs failed"}
    jobs = {"test": [TAX + QUEUE, {"result": "passed", "log": TAX}], "all": [gate, "passed"]}
    with FakeGitHub({"pr": {"jobs": jobs}}) as github:
        assert named(report(github).report["flaky"]) == ["TestQueueDrains"]


@pytest.mark.parametrize("form", ["text", "markdown", "html"])
def test_two_flakes_of_one_test_can_be_told_apart(report, form):
    with FakeGitHub({"pr": {"jobs": {"test": [QUEUE, QUEUE.replace("1 item", "socks"), "passed"]}}}) as github:
        page = re.sub(r"(?s)<details>.*?</details>", "", report(github, "--format", form).out)
    assert "holds 1 item" in page and "holds socks" in page


def test_each_break_has_its_own_beginning(of_main):
    found, shas = of_main("passed", TAX, "fail-fast", TAX + QUEUE, "skipped")
    assert {named([each])[0]: each["since"] for each in found["broken"]} == {
        "TestTax": shas[1],
        "TestQueueDrains": shas[3],
    }


def test_a_mended_break_and_a_removed_job_are_not_broken(of_main):
    found, _ = of_main({"jobs": {"old": QUEUE, "test": "passed"}}, TAX, TAX, "passed")
    assert (found["broken"], found["flaky"], found["branch_known"]) == ([], [], True)


def test_a_break_older_than_the_period_is_still_a_break(of_main):
    found, shas = of_main({"age": "40d", "jobs": {"test": "passed"}}, {"age": "30d", "jobs": {"test": TAX}})
    assert [each["since"] for each in found["broken"]] == [shas[1]]


def test_a_break_whose_log_has_expired_is_still_a_break(of_main):
    found, _ = of_main("passed", {"jobs": {"test {1..2}": {"log": TAX, "log_fault": 410}}})
    assert [each["jobs"] for each in found["broken"]] == [["test 1", "test 2"]]
    assert found["coverage"]["unread_logs"] == 2


def test_a_forks_branch_named_main_is_not_the_default_branch(of_main):
    found, _ = of_main("passed", others=[{"fork": "stranger", "branch": "main", "jobs": {"test": TAX}}])
    assert found["broken"] == []


def test_a_known_flake_on_the_newest_commit_is_no_break_until_it_repeats(of_main):
    once, _ = of_main([QUEUE, "passed"], "passed", QUEUE)
    assert (once["broken"], [each["failing_now"] for each in once["flaky"]]) == ([], [True])
    twice, _ = of_main([QUEUE, "passed"], QUEUE, QUEUE)
    assert named(twice["broken"]) == ["TestQueueDrains"]


def test_lone_failures_are_suspected_unless_reverted(of_main):
    found, _ = of_main("passed", QUEUE, "passed", QUEUE, "passed")
    assert [each["confidence"] for each in found["flaky"]] == ["suspected"]
    found, _ = of_main("passed", QUEUE, {"message": "Revert it", "jobs": {"test": "passed"}}, QUEUE, "passed")
    assert found["flaky"] == []


def test_ignored_jobs_are_left_out(of_main):
    found, _ = of_main("passed", TAX, files={".github/triagebot.yml": "ignore: [te*]\n"})
    assert found["broken"] == []


def test_the_command_for_an_unknown_failure_names_its_line(report, tmp_path, monkeypatch):
    with FakeGitHub({"pr": {"jobs": {"preview": UNKNOWN}}}) as github:
        (entry,) = report(github).report["unrecognised"]
        (job,) = github.world.jobs
        (tmp_path / "job.log").write_bytes(log_of(github.world, job))
    fetch, draft = entry["command"].split(" | triagebot ")
    assert fetch == f"gh api repos/example/shop/actions/jobs/{job.id}/logs"
    (tmp_path / ".git").mkdir()
    monkeypatch.chdir(tmp_path)
    ran = triagebot(*draft.replace(" - ", " job.log ").split())
    assert ran.code == 0 and "shelf" in ran.out


def test_it_leaves_the_bot_some_of_the_quota_and_resumes(report):
    with FakeGitHub(busy_shop(40) | {"rate_limit": 325}) as github:
        cut = report(github)
        assert (cut.code, cut.report["coverage"]["complete"], github.world.quota >= 300) == (0, False, True)
        assert "Incomplete" in cut.err
        asked = {call.target for call in github.calls if "/jobs" in call.target}
        github.change({"rate_limit": 1000})
        whole = report(github).report
        assert asked and not asked & {call.target for call in github.calls}
    assert whole["coverage"]["complete"] and named(whole["flaky"]) == sorted(FLAKES)


def test_no_quota_is_never_a_green_branch(report):
    with FakeGitHub({"main": [{"jobs": {"test": TAX}}], "pr": {}, "rate_limit": 50}) as github:
        ran = report(github, "--format", "text")
    assert "`main` is not known" in ran.out and "Incomplete" in ran.out


@pytest.mark.parametrize("others", [0, 130])
def test_a_later_scan_sees_a_rerun_of_an_old_run_and_a_run_that_has_finished(report, others):
    crowd = [{"age": f"{30 + n}h", "jobs": {"test": "passed"}} for n in range(others)]
    runs = [{"jobs": {"test": QUEUE}}, {"workflow": "Tax", "jobs": {"tax": [TAX, "running"]}}]
    with FakeGitHub({"pr": {"age": "6d", "runs": runs}, "others": crowd}) as github:
        assert report(github).report["flaky"] == []
        github.change({"finish": {"tax": "passed"}, "rerun": {"test": "passed"}})
        assert named(report(github).report["flaky"]) == ["TestQueueDrains", "TestTax"]


def test_untrusted_text_stays_text(report, tmp_path):
    secret = "ghp_" + "a1" * 18
    log = f"error: <img src=x> | @someone `x` ##[error]oops {secret}\n"
    jobs = {"<b>a|b</b>": [log, "passed"], "<i>c</i>": log.replace("oops", "again")}
    with FakeGitHub({"main": [{"message": "<u>Hi</u> @team", "jobs": jobs}], "pr": {}}) as github:
        text, markdown, html = (report(github, "--format", form).out for form in ("text", "markdown", "html"))
    rendered = cmarkgfm.github_flavored_markdown_to_html(markdown, cmarkgfm.cmark.Options.CMARK_OPT_UNSAFE)
    assert "someone" in rendered and not re.search(r"@|img|<[biu]>", re.sub(r"<code>.*?</code>", "", rendered))
    assert "&lt;img" in html and not re.search(r"<img|<b>a|<i>|<u>", html)
    assert "##[" not in text and secret not in text + markdown + html
    assert not any(secret.encode() in each.read_bytes() for each in tmp_path.rglob("*.sqlite"))


def test_the_outputs_ending_gives_its_format(tmp_path):
    with FakeGitHub({"pr": {}}) as github:
        ran = triagebot("report", "example/shop", "--output", tmp_path / "r.json", env=github.environment())
    assert (ran.out, json.loads((tmp_path / "r.json").read_text())["branch_known"]) == ("", False)


@pytest.mark.parametrize(
    ("arguments", "code", "words"),
    [
        (["shop"], 2, "OWNER/REPO"),
        (["example/shop", "--days", "0"], 2, "whole number"),
        (["example/shop", "--output", "no/such/report.html"], 2, "no folder"),
        (["example/shop", "--output", "same", "--history", "same"], 2, "history too"),
        (["example/other"], 3, "Check the owner"),
    ],
)
def test_mistakes_are_explained(arguments, code, words):
    with FakeGitHub({"pr": {}}) as github:
        ran = triagebot("report", *arguments, env=github.environment())
    assert (ran.code, ran.out) == (code, "") and words in ran.err
