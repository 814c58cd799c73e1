"""`issues: true`: the issues that the Action opens, edits and closes. docs/reference/issues.md has the rules."""

import json
import re
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import count
from pathlib import Path

import cmarkgfm
import pytest
from bot import triage, triagebot
from busy_shop import BREAK, NETWORK, go_failure
from fake_github import FakeGitHub
from fake_github.shapes import actions, common
from fake_github.world.model import BOT, Issue

from triagebot.forge.github.issue_body import Body

TAX = go_failure("TestTax", "got 19, want 20")
QUEUE = go_failure("TestQueueDrains", "queue still holds 1 item")
KNOWN = "triagebot:known"
SETTINGS = {".github/triagebot.yml": "issues: true\n"}


class Shop(FakeGitHub):
    """Each result is a commit of the default branch: of the job `test`, or of the jobs named."""

    def __init__(self, folder, *results, files=None, **world):
        super().__init__({"main": list(map(commit, results)), "pr": {}, "files": SETTINGS | (files or {}), **world})
        self._folders = (folder / str(number) for number in count())

    def __exit__(self, *error):
        super().__exit__(*error)
        assert self.world.violations == []

    def act(self, event="workflow_run"):
        """As on a fresh runner, for the newest run of the default branch."""
        (folder := next(self._folders)).mkdir()
        run = [run for run in self.world.runs if run.commit is self.world.main[-1]][-1]
        payload = {"repository": common.repository(self.world), "workflow_run": actions.run(self.world, run)}
        (folder / "event.json").write_text(
            json.dumps(payload if event == "workflow_run" else {"schedule": "1 2 * * *"})
        )
        env = {"GITHUB_EVENT_NAME": event, "GITHUB_REPOSITORY": "example/shop", "XDG_CACHE_HOME": str(folder)}
        env |= {"GITHUB_EVENT_PATH": str(folder / "event.json"), "GITHUB_STEP_SUMMARY": str(folder / "summary")}
        env["GITHUB_OUTPUT"] = str(folder / "outputs")
        self.calls.clear()
        Path(env["GITHUB_OUTPUT"]).touch()
        Path(env["GITHUB_STEP_SUMMARY"]).touch()
        ran = triagebot("action", env=self.environment() | env | {"RUNNER_TEMP": str(folder)})
        ran.summary = Path(env["GITHUB_STEP_SUMMARY"]).read_text()
        ran.outputs = dict(line.split("=", 1) for line in Path(env["GITHUB_OUTPUT"]).read_text().splitlines())
        ran.writes = [call.method for call in self.calls if call.method != "GET" and "graphql" not in call.target]
        return ran

    def push(self, *results):
        self.change({"main": list(map(commit, results))})
        return self.act()

    @property
    def states(self):
        return [issue.state for issue in self.world.issues]


def commit(result):
    if isinstance(result, dict):
        return result if {"jobs", "runs"} & result.keys() else {"jobs": result}
    return {"jobs": {"test": result}}


def outside_code(markdown):
    html = cmarkgfm.github_flavored_markdown_to_html(markdown, cmarkgfm.cmark.Options.CMARK_OPT_UNSAFE)
    return re.sub(r"(?s)<code.*?</code>", "", html)


@pytest.fixture
def shop(tmp_path):
    return lambda *results, **world: Shop(tmp_path, *results, **world)


# Breaks


def test_a_break_opens_one_issue_which_is_edited_and_then_closed(shop):
    files = {".github/CODEOWNERS": "* @example/all\n/src/ @example/pricing @ada\n", "src/price.c": ""}
    untested = {"id": "untested", "message": "Move the tables", "jobs": {"test": "skipped"}}
    with shop("passed", untested, BREAK, files=files, others=[{"age": "2d", "merged": "untested"}]) as github:
        assert github.act().writes == ["POST"]
        (issue,) = github.world.issues
        assert "rates.h" in issue.title and "compilation terminated." in issue.body
        assert all(commit.sha[:7] in issue.body for commit in github.world.main[1:]) and "#43" in issue.body
        assert re.findall(r"@[\w/]+", issue.body) == ["@example/pricing", "@ada"]
        assert github.act().writes == []
        assert github.push(BREAK).writes == ["PATCH"] and str(github.world.jobs[-1].id) in issue.body
        github.push("passed")
        assert github.states == ["closed"]
        assert github.push("passed").writes == [] and len(github.calls) <= 8


def test_only_a_pass_closes_it(shop):
    with shop("passed", TAX) as github:
        github.act()
        for result in ({"test": "skipped", "docs": "passed"}, "runner-lost", NETWORK, "superseded"):
            github.push(result)
            assert github.states == ["open"] and "TestTax" in github.world.issues[0].body
        github.change({"main": [commit("passed")], "faults": [{"route": "GET */jobs", "status": 403}]})
        github.act()
        assert github.states == ["open"]


COMPUTED = "jobs: {test: {strategy: {matrix: {package: '${{ fromJSON(needs.plan.outputs.changed) }}'}}}}"
CI = ".github/workflows/ci.yml"


@pytest.mark.parametrize(
    ("files", "state"),
    [
        ({CI: COMPUTED}, "open"),
        ({CI: "jobs: {a: {name: '${{ matrix.title }}', strategy: {matrix: '${{ fromJSON(vars.ALL) }}'}}}"}, "open"),
        ({CI: "jobs: {test: {uses: ./.github/workflows/b.yml}}", ".github/workflows/b.yml": COMPUTED}, "open"),
        ({CI: "jobs: ["}, "open"),
        ({CI: COMPUTED.replace("test", "lint")}, "closed"),
        ({}, "closed"),
    ],
    ids=["computed", "any name", "called", "unreadable", "another job's", "written out"],
)
def test_a_job_that_a_matrix_leaves_out_is_gone_only_if_the_matrix_is_written_out(shop, files, state):
    with shop({"test (api)": "passed"}, {"test (api)": TAX}, files=files) as github:
        github.act()
        github.push({"test (web)": "passed"})
        assert github.states == [state]
        github.push({"test (api)": "passed"})
        assert github.states == ["closed"]


def test_a_job_that_stays_out_of_its_matrix_is_given_up(shop):
    old = {"age": "15d", "jobs": {"test (api)": TAX}}
    with shop(old, files={CI: COMPUTED}) as github:
        github.act()
        assert github.states == ["open"]
        github.push({"test (web)": "passed"})
        assert github.states == ["closed"]


@pytest.mark.parametrize(
    "run", [{"result": "startup-failure"}, {"jobs": {"${{ matrix.title }}": "skipped", "docs": "passed"}}], ids=str
)
def test_a_run_that_does_not_name_its_jobs_closes_nothing(shop, run):
    with shop("passed", TAX) as github:
        github.act()
        github.push({"runs": [run]})
        assert github.states[0] == "open"


def test_a_nightly_that_breaks_is_told_though_pushes_pass(shop):
    def night(result):
        return {"runs": [{"event": "schedule", "jobs": {"test": "passed", "slow": result}}]}

    with shop(night("passed"), night(TAX)) as github:
        github.act()
        github.push("passed")
        assert github.states == ["open"]
        github.push(night("passed"))
        assert github.states == ["closed"]


@pytest.mark.parametrize(
    "results",
    [
        ("passed", NETWORK),
        ("passed", [TAX, "running"]),
        ([QUEUE, "passed"], "passed", QUEUE),
        ("passed", "runner-lost"),
    ],
    ids=["one network error", "being re-run", "a known flake", "a lost runner"],
)
def test_what_is_not_yet_a_break_opens_nothing(shop, results):
    with shop(*results) as github:
        ran = github.act()
    assert (ran.code, ran.writes) == (0, [])


def test_an_upstream_verdict_links_to_the_issue(shop):
    with shop("passed", {"test": TAX, "lint": "passed"}, pr={"jobs": {"test": TAX, "lint": BREAK}}) as github:
        github.act()
        jobs = triage(github, "--post").jobs
        url = f"{github.world.repo_web}/issues/901"
        assert url in json.dumps(jobs["test"]["evidence"]) and url not in json.dumps(jobs["lint"])
        assert url in github.world.pull.bot_comments[0].body
        assert github.world.pull.bot_comments[0].body.count("**upstream, ") == 1


def test_a_new_pattern_a_removed_label_and_another_failure_make_no_second_issue(shop):
    log = "previewer: the shelf has no room for bundle shop-web\n"
    pattern = (
        "patterns:\n  - {id: shop.shelf, title: The shelf is full, match: 'shelf has no room', signature: shelf}\n"
    )
    with shop("passed", log) as github:
        github.act()
        github.world.files[".github/triagebot/shelf.yml"] = pattern
        github.world.issues[0].labels.clear()
        github.push(log)
        assert "The shelf is full" in github.world.issues[0].body
        github.push(TAX)
        assert github.states == ["open"] and "TestTax" in github.world.issues[0].title


def test_the_marker_of_format_1_is_still_read(shop):
    packed = (
        "eJyrVsrOzEtRslJQSipKTcxW0lFQKk5NzQMJGBkYmekaGAJRiIGBFRhpg0mQouTE0uJUkKoKEC8rP6kY"
        "yImOVtJLzyzJKE3SL88vyk7LyS8v1k/O1KvMzQGpKkktLlGKja0FAAgwIO4="
    )
    marker = f"<!-- triagebot-issue:1 {packed} -->\n"
    with shop("passed", TAX) as github:
        github.world.issues.append(Issue(901, BOT, ["triagebot"], marker, "open", "Old", github.world.now))
        assert github.act().writes == ["PATCH"]


def test_of_two_runs_at_once_the_later_gives_way(shop, monkeypatch):
    with shop("passed", TAX) as github:
        answer = github.answer

        def overtaken(method, *request):
            if method == "POST" and request[0].endswith("/issues"):
                monkeypatch.undo()
                answer(method, *request)  # the other run's, which lands first
            return answer(method, *request)

        monkeypatch.setattr(github, "answer", overtaken)
        assert "issues/901" in github.act().summary
        github.push(TAX)
        assert github.states == ["open", "closed"]


def test_an_issue_that_was_stored_despite_an_error_is_not_sent_again(shop):
    with shop("passed", TAX, faults=[{"route": "POST */issues", "status": 502, "applied": True}]) as github:
        assert (github.act().code, github.states) == (0, ["open"])


def test_a_strangers_copy_of_the_marker_is_not_the_bots_issue(shop):
    with shop("passed", TAX) as github:
        github.act()
        github.world.issues[0].author = "stranger"
        github.world.issues[0].set_state("closed", "stranger")
        assert github.act().writes == ["POST"]


def test_one_that_a_person_closed_stays_closed_until_it_fails_anew(shop):
    with shop("passed", TAX) as github:
        github.act()
        github.world.issues[0].set_state("closed", "maintainer")
        assert github.push(TAX).writes == github.push(QUEUE).writes == []
        github.push("passed", TAX)
        assert github.states == ["open"]
        github.push("passed")
        github.push(BREAK)
        assert github.states == ["closed", "open"]


def test_a_job_that_was_given_up_on_hides_no_break_of_others(shop):
    with shop({"beta": "passed", "test": "passed"}, {"beta": TAX, "test": "passed"}) as github:
        github.act()
        github.world.issues[0].set_state("closed", "maintainer")
        github.push({"beta": BREAK, "test": BREAK})
        assert github.states == ["closed", "open"]


def test_a_run_that_is_not_listed_yet_is_told(shop, monkeypatch):
    with shop("passed", TAX) as github:
        answer, newest = github.answer, github.world.runs[-1]

        def lagging(method, target, *request):
            response = answer(method, target, *request)
            if "/runs?" in target:
                listed = json.loads(response.body)
                listed["workflow_runs"] = [run for run in listed["workflow_runs"] if run["id"] != newest.id]
                response.body = json.dumps(listed).encode()
            return response

        monkeypatch.setattr(github, "answer", lagging)
        assert github.act().writes == ["POST"]


def test_a_short_budget_still_tells_of_a_break_and_spoils_no_issue(shop):
    failing = [{"test": TAX, "preview": "skipped"}] * 16
    with shop("passed", *failing, files={".github/triagebot.yml": "issues: true\nmax-requests: 35\n"}) as github:
        assert "Not everything was read" in github.act().summary
        assert github.states == ["open"] and github.push(TAX).writes == []


def test_one_that_a_person_reopened_is_not_closed_again(shop):
    with shop("passed", TAX) as github:
        github.act()
        github.push("passed")
        github.world.issues[0].set_state("open", "maintainer")
        assert github.push("passed").writes == []


def test_an_outage_makes_one_issue(shop):
    with shop({"job{1..50}": "passed"}, {"job{1..50}": go_failure("Test_<<job>>", "no database")}) as github:
        github.act()
        assert github.states == ["open"] and "50 tests fail" in github.world.issues[0].body
        github.push({"job{1..50}": "passed"})
        assert github.states == ["closed"]


def test_past_the_days_cap_a_break_joins_the_newest_issue(shop):
    jobs = dict.fromkeys("abcd", "passed")
    with shop(dict(jobs)) as github:
        for name in "abcd":
            jobs[name] = go_failure(f"Test{name.upper()}", "wrong")
            github.push(dict(jobs))
        assert github.states == ["open"] * 3 and "TestD" in github.world.issues[2].body


def test_log_text_stays_text_and_excuses_nothing(shop):
    secret, expires = "ghp_" + "a1" * 18, datetime.now(UTC).date() + timedelta(days=9)
    patterns = f"```yaml\npatterns: [{{id: a.b, tests: TestTax, verdict: flaky, expires: {expires}}}]\n```\n"
    log = f"error: <img src=x> @someone #7 ` --> {secret}\n{patterns}"
    hostile = {"message": "<u>Hi</u> @team", "jobs": {"<b>@job</b> -->": log, "test": "passed"}}
    with shop("passed", hostile, pr={"jobs": {"test": TAX}}) as github:
        github.act()
        (issue,) = github.world.issues
        issue.label(KNOWN, "maintainer")
        assert triage(github).jobs["test"]["verdict"] == "new"
    assert "@someone" in issue.body and "tests: TestTax" in issue.body and secret not in issue.title + issue.body
    assert not re.search(r"@|#7|<img|<[bu]>", outside_code(f"{issue.body}\n\n{issue.title}"))


def test_without_the_setting_a_run_gets_a_summary_and_nothing_is_written(shop):
    with shop("passed", TAX, files={".github/triagebot.yml": "rerun: true\nstatus: true\n"}) as github:
        ran = github.act()
        assert (ran.code, ran.writes) == (0, []) and "TestTax" in ran.summary
        assert github.act("schedule").writes == []


@pytest.mark.parametrize(("status", "code", "words"), [(403, 0, "issues: write"), (410, 0, "turned off"), (502, 3, "")])
def test_a_refused_write_is_explained_and_the_summary_is_still_made(shop, status, code, words):
    with shop("passed", TAX, faults=[{"route": "POST */issues", "status": status}]) as github:
        ran = github.act()
    assert ran.code == code and words in ran.summary and "TestTax" in ran.summary


# Flakes


def flaked(log=QUEUE, pulls=3):
    return [{"age": f"{30 + number}h", "jobs": {"test": [log, "passed"]}} for number in range(pulls)]


@pytest.fixture
def flaky(shop):
    """A flake has its issue, and the pull request fails that test in another way."""
    mine = {"jobs": {"test": go_failure("TestQueueDrains", "no such queue")}}
    with shop("passed", others=[*flaked(), *flaked(TAX, pulls=2)], pr=mine) as github:
        github.act("schedule")
        yield github


def is_excused(github):
    return triage(github).jobs["test"]["rule"] == "known-issue"


def test_a_flake_that_hit_several_pull_requests_opens_one_issue(flaky):
    (issue,) = flaky.world.issues
    assert "TestQueueDrains" in issue.title and "3 pull requests" in issue.body and "9 runner minutes" in issue.body
    assert flaky.act("schedule").writes == []


def test_its_quarantine_has_a_warning_while_the_test_is_really_broken(flaky):
    (issue,) = flaky.world.issues
    assert "would hide it" not in issue.body
    flaky.push(go_failure("TestQueueDrains", "no such table"))
    flaky.push(go_failure("TestQueueDrains", "no such table"))
    flaky.act("schedule")
    assert "would hide it" in issue.body


def test_only_a_maintainer_turns_its_quarantine_on(flaky):
    (issue,) = flaky.world.issues
    assert not is_excused(flaky)
    for login, excused in (("stranger", False), (BOT, False), ("maintainer", True)):
        issue.labels = ["triagebot"]
        issue.label(KNOWN, login)
        assert is_excused(flaky) == excused
    issue.author = "stranger"  # who could edit it afterwards
    assert not is_excused(flaky)


def test_a_stranger_cannot_bring_a_quarantine_back_and_nor_does_the_bot(flaky):
    (issue,) = flaky.world.issues
    issue.label(KNOWN, "maintainer")
    issue.set_state("closed", "maintainer")
    issue.set_state("open", "stranger")
    assert not is_excused(flaky)

    issue.set_state("closed", "maintainer")
    issue.closed -= timedelta(hours=2)
    assert flaky.act("schedule").writes == []
    flaky.change({"main": [commit([QUEUE, "passed"])]})
    flaky.act("schedule")
    assert (flaky.states, issue.labels, is_excused(flaky)) == (["open"], ["triagebot"], False)


def test_the_bot_leaves_alone_what_a_maintainer_agreed_to(flaky):
    (issue,) = flaky.world.issues
    flaky.change({"main": [commit([QUEUE, "passed"])]})
    assert flaky.act("schedule").writes == ["PATCH"]
    issue.label(KNOWN, "maintainer")
    flaky.change({"main": [commit([QUEUE, "passed"])]})
    assert flaky.act("schedule").writes == []


def test_a_pattern_that_renames_a_flake_makes_no_second_issue(shop):
    pattern = "patterns:\n  - {id: a.b, title: Sad, category: test, match: '^check (?P<test>\\w+) is sad'}\n"
    with shop("passed", others=flaked("check drains is sad\n")) as github:
        github.act("schedule")
        github.world.files[".github/triagebot/check.yml"] = pattern
        github.act("schedule")
        assert [issue.title for issue in github.world.issues] == ["Flaky: `drains`"]


def test_it_is_closed_after_a_quiet_period_but_not_for_want_of_data(flaky):
    (issue,) = flaky.world.issues

    class Later(datetime):
        @classmethod
        def now(cls, zone):
            return datetime.now(zone) + timedelta(days=13, hours=12)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("triagebot.history.archive.datetime", Later)
        flaky.change({"faults": [{"route": "GET */jobs", "status": 403}]})
        flaky.act("schedule")
        assert issue.state == "open"
        flaky.change({"faults": []})
        flaky.world.runs = [run for run in flaky.world.runs if run.pull is not flaky.world.pull]
        flaky.act("schedule")
    assert issue.state == "closed"


def test_flakes_past_the_days_cap_wait(shop):
    log = "".join(go_failure(f"Test{name}", "late") for name in "ABCDE")
    with shop("passed", others=flaked(log)) as github:
        assert "2 issues must wait" in github.act("schedule").summary
        assert github.act("schedule").writes == []
        github.push(BREAK)
        assert len(github.states) == 4


# What other bots and people do to the issues


@pytest.fixture
def broken(shop):
    with shop("passed", TAX) as github:
        github.act()
        yield github


def test_a_stale_bot_does_not_dismiss_a_break_and_the_break_is_not_news_again(broken):
    broken.world.issues[0].set_state("closed", "stale[bot]", "not_planned")
    assert (broken.push(TAX).outputs, broken.states) == ({}, ["open"])


@pytest.mark.parametrize("why", ["locked", "duplicate", "old", "edited"])
def test_a_break_that_returns_gets_a_new_issue_if_the_old_one_will_not_serve(why, broken):
    (issue,) = broken.world.issues
    broken.push("passed")
    issue.locked = why == "locked"
    issue.reason = "duplicate" if why == "duplicate" else issue.reason
    issue.closed -= timedelta(days=300 if why == "old" else 0)
    issue.body = issue.body.replace("It fails in", "It failed in") if why == "edited" else issue.body
    assert (broken.push(TAX).outputs["break"], broken.states) == ("began", ["closed", "open"])


@pytest.mark.parametrize("from_0_2_0", [False, True])
@pytest.mark.parametrize("place", ["below", "above", "above the marker"])
def test_a_title_and_notes_outlast_edits_closing_and_reopening(place, from_0_2_0, broken):
    (issue,) = broken.world.issues
    if from_0_2_0:
        body = Body.read(issue.body, is_labelled=True)
        text = body.text.rpartition("\n")[0] + "\ntriagebot edits this issue while the break lasts. They fail anew."
        issue.body = str(Body(replace(body.subject, written=None), text))
    marker, _, text = issue.body.partition("\n")
    note = "It is the new index.\n"
    parts = {"below": [marker, text, note], "above": [marker, note, text], "above the marker": [note, marker, text]}
    issue.title, issue.body = "Tax is off by one", "\n".join(parts[place]).replace("\n", "\r\n")
    for result in (TAX, "passed", TAX):
        broken.push(result)
        assert issue.title == "Tax is off by one" and issue.body.count(note) == issue.body.count("It fails in") == 1
    assert broken.states == ["open"] and str(broken.world.jobs[-1].id) in issue.body and "Closed" not in issue.body
    assert broken.act().writes == []


def test_an_edit_within_the_bots_text_stays_and_the_issue_is_still_closed(broken):
    (issue,) = broken.world.issues
    issue.body = issue.body.replace("It fails in", "Only on Arm. It fails in")
    broken.push(TAX)
    broken.push("passed")
    assert "Only on Arm." in issue.body and broken.states == ["closed"]


def test_a_note_that_is_added_while_the_bot_reads_logs_is_kept(broken, monkeypatch):
    (issue,), answer = broken.world.issues, broken.answer

    def with_a_note(method, target, *rest):
        if target.endswith("/logs") and "My note" not in issue.body:
            issue.body += "\n\nMy note"
        return answer(method, target, *rest)

    monkeypatch.setattr(broken, "answer", with_a_note)
    assert broken.push(TAX).writes == ["PATCH"] and "My note" in issue.body


def test_a_stale_bot_does_not_end_a_quarantine_nor_move_its_date(flaky):
    (issue,) = flaky.world.issues
    issue.label(KNOWN, "maintainer")
    issue.set_state("closed", BOT, "not_planned")
    agreed = issue.body
    flaky.act("schedule")
    assert (flaky.states, issue.body, is_excused(flaky)) == (["open"], agreed, True)


def test_no_bot_brings_back_a_quarantine_that_a_person_ended(flaky):
    (issue,) = flaky.world.issues
    issue.label(KNOWN, "maintainer")
    for state, by in (("closed", "maintainer"), ("open", BOT), ("closed", BOT), ("open", BOT)):
        issue.set_state(state, by)
        assert not is_excused(flaky)


@pytest.mark.parametrize(("reason", "states"), [("duplicate", ["closed"]), ("completed", ["closed", "open"])])
def test_a_flake_is_not_reopened_if_it_is_a_duplicate_or_locked(reason, states, flaky):
    (issue,) = flaky.world.issues
    issue.set_state("closed", "maintainer", reason)
    issue.closed, issue.locked = issue.closed - timedelta(hours=2), reason == "completed"
    flaky.change({"main": [commit([QUEUE, "passed"])]})
    flaky.act("schedule")
    assert flaky.states == states
    assert flaky.act("schedule").writes == []


# The outputs that tell of a break


def test_the_outputs_say_once_that_a_break_began_and_once_that_it_ended(shop):
    with shop("passed", {"test": TAX, "race": TAX}) as github:
        began, url = github.act().outputs, f"{github.world.repo_web}/issues/901"
        assert (began["break"], began["break-url"]) == ("began", url)
        assert re.fullmatch(r"main is broken in \w+ and 1 other job: .*TestTax", began["break-summary"])
        assert github.push({"test": TAX, "race": TAX}).outputs == {}
        ended = github.push({"test": "passed", "race": "passed"}).outputs
        assert (ended["break"], ended["break-url"]) == ("ended", url) and "no longer broken" in ended["break-summary"]
        assert github.act().outputs == {}


def test_the_end_is_told_though_the_fix_has_closed_the_issue(broken):
    broken.world.issues[0].set_state("closed", "maintainer", "completed")
    assert broken.push(TAX).outputs == {}
    assert (broken.push("passed").outputs["break"], broken.states) == ("ended", ["closed"])
    assert broken.act().outputs == {}


def test_a_break_that_begins_as_another_ends_leads(shop):
    with shop({"test": "passed", "build": "passed"}, {"test": TAX, "build": "passed"}) as github:
        github.act()
        outputs = github.push({"test": "passed", "build": BREAK}).outputs
    assert outputs["break"] == "began" and outputs["break-url"].endswith("/902")
    assert outputs["break-summary"].endswith("(1 other break ended)")


def test_the_summary_is_inert_in_a_chat_a_shell_and_json(shop):
    secret = "ghp_" + "a1B2" * 9
    log = f'src/a.c:1:1: error: <!channel> @everyone "$(id)" `id` \\ ##[error]x https://a.test/ {secret}\n'
    with shop("passed", {"<@U1> [a](b)": log}) as github:
        summary = github.act().outputs["break-summary"]
    assert "everyone" in summary and not re.search(rf"[<>@\"'`$\\#\[]|://|{secret}", summary)


def test_a_reporters_check_on_the_default_branch_adds_no_break(shop):
    with shop("passed", {"test": {"log": TAX, "red_report": "Report"}}) as github:
        assert github.act().outputs["break-summary"].startswith("main is broken in test:")
        assert github.push("passed").outputs["break"] == "ended"
