"""What a reader of the comment sees first, and where its links lead."""

import re
from urllib.parse import parse_qs, urlsplit

import monorepo
import pytest
from bot import triage, triagebot
from fake_github import FakeGitHub

FAILED = "FAILED tests/test_sync.py::test_sync[a b] - assert 91 == 100\n1 failed, 3 passed in 0.12s\n"
PASSED = {"main": [{"jobs": {"a": "passed"}}]}


def comment_on(scenario, style="markdown"):
    with FakeGitHub(scenario) as github:
        return triage(github, "--format", style).out


def unfolded(comment):
    while (shorter := re.sub(r"(?s)<details>(?:(?!<details>).)*?</details>", "", comment)) != comment:
        comment = shorter
    return [line for line in comment.splitlines() if line]


def test_eleven_jobs_take_a_line_for_each_cause():
    with FakeGitHub(monorepo.eleven_jobs()) as github:
        lines, head = unfolded(triage(github, "--format", "markdown").out), github.world.pull.head.sha
        assert len(github.calls) <= 60
    index = [line for line in lines if line.startswith("- ")]
    assert [re.search(r"\*\*(\w+)", line)[1] for line in index] == [*["new"] * 4, "flaky", "upstream"]
    assert len(lines) <= 10 and index == lines[2:8]
    assert "KeyError" in index[0] and f"/blob/{head}/services/api/api/tax.py#L2)" in index[0] and "4 jobs" in index[0]


def test_one_cause_shows_what_to_do_and_folds_its_log():
    shown = "\n".join(unfolded(comment_on(monorepo.one_job())))
    assert "This change edits line 2" in shown and "(cd services/api && python -m pytest" in shown
    assert "versions" not in shown and "FAILURES" not in shown


def test_a_file_that_is_not_certain_is_not_linked():
    comment = comment_on({"files": monorepo.FILES, "pr": {"jobs": {"a": monorepo.job("pytest-no-clue")}}})
    assert "`tests/test_cart.py:3`" in comment and "/blob/" not in comment


def test_every_format_answers_both_questions_and_only_the_terminal_advises_a_maintainer():
    ci = {"jobs": {"a": monorepo.job("cargo-test") | {"script": "cargo test"}}}
    comment, text, agent = (comment_on({"main": [ci], "pr": ci}, style) for style in ("markdown", "text", "agent"))
    for first in ("\n".join(unfolded(comment)[:4]), "\n".join(text.split("\n")[:4]), agent.partition('"causes"')[0]):
        assert re.search(r"(?s)is not caused by this change.*later test binaries.*rebase or merge", first)
    assert re.search("For a maintainer: .*--no-fail-fast", text) and "--no-fail-fast" not in comment


@pytest.mark.parametrize("style", ["markdown", "text", "agent"])
def test_every_format_shows_the_same_error_in_a_second_file(style):
    error = "src/{}.c:3:1: error: unknown type name 'foo'\n"
    shown = comment_on(PASSED | {"pr": {"jobs": {"a": error.format("cart"), "b": error.format("till")}}}, style)
    assert "src/cart.c" in shown and "src/till.c" in shown


def test_similar_failures_stand_side_by_side():
    shown = unfolded(comment_on({"main": [{"jobs": {"a": FAILED.replace("91", "55")}}], "pr": {"jobs": {"a": FAILED}}}))
    assert "here:  assert 91 == 100" in shown and "there: assert 55 == 100" in shown


@pytest.mark.parametrize("style", ["markdown", "text"])
def test_retried_tests_are_named(style):
    log = f"tests/test_till.py::test_opens RERUN\ntests/test_till.py::test_opens PASSED\n{FAILED}"
    assert "only when retried: `tests/test_till.py::test_opens` in `a`" in comment_on(
        {"pr": {"jobs": {"a": log}}}, style
    )


@pytest.mark.parametrize("log", [FAILED, "RuntimeError: the till (no. 7) did not open in 30.5 s\n"])
def test_the_link_opens_a_known_issue_that_works(log):
    scenario = PASSED | {"pr": {"jobs": {"a": log}}}
    form = parse_qs(urlsplit(re.search(r"\((http\S+/issues/new\?\S+)\)", comment_on(scenario))[1]).query)
    with FakeGitHub(
        scenario | {"issues": [{"by": "maintainer", "labels": form["labels"], "body": form["body"][0]}]}
    ) as github:
        job = triage(github).jobs["a"]
    assert (job["verdict"], job["rule"]) == ("flaky", "known-issue")


@pytest.mark.parametrize(
    "log",
    ["Build failed\n", FAILED.replace("a b", "é" * 300), "till.c:2:1: error: no price\n"],
    ids=["vague", "long", "compile"],
)
def test_no_link_is_better_than_a_bad_one(log):
    assert "/issues/new" not in comment_on(PASSED | {"pr": {"jobs": {"a": log}}})


@pytest.mark.parametrize("case", ["earlier", "later", "behind", "another-failure"])
def test_the_merge_queue_is_named_with_others_that_had_the_failure(case):
    def queued(age, log):
        return {"age": age, "jobs": {"a": "passed"}, "queue": {"jobs": {"a": log}}}

    other = queued("3h" if case == "earlier" else "1h", FAILED.replace("sync", "till") if "another" in case else FAILED)
    with FakeGitHub(PASSED | {"others": [other], "pr": queued("2h", FAILED)}) as github:
        own, theirs = (run.commit for run in github.world.runs if run.event == "merge_group")
        if case == "behind":
            theirs.parents = [own]
        lines, is_named = unfolded(triage(github, "--format", "markdown").out), case in ("earlier", "later")
    assert "in the merge queue" in lines[0] and "own checks do not show it" in lines[2]
    assert ("1 other queued pull request had the same" in lines[2]) == is_named


@pytest.mark.parametrize(
    ("log", "title"),
    [
        ("shop/tax.py:1:8: F401 'os' imported but unused", "`F401` in `shop/tax.py`: "),
        ("shop/tax.py:3: error: Name is wrong  [misc]", "mypy in `shop/tax.py`: "),
        ("src/tax.ts(3,1): error TS2304: Cannot find name 'rate'.", "`src/tax.ts`: TypeScript cannot find"),
    ],
)
def test_a_compilers_or_linters_title_names_the_file(log, title, tmp_path):
    (tmp_path / "job.log").write_text(log + "\n")
    assert (
        triagebot("classify", "--format", "json", tmp_path / "job.log").report["causes"][0]["title"].startswith(title)
    )


def test_excerpts_leave_out_the_standard_librarys_frames(tmp_path):
    (tmp_path / "job.log").write_text(
        'Traceback (most recent call last):\n  File "load.py", line 2, in <module>\n    json.loads("")\n'
        '  File "/usr/lib/python3.11/json/__init__.py", line 346, in loads\n    return _default_decoder.decode(s)\n'
        "json.decoder.JSONDecodeError: Expecting value: line 1 column 1 (char 0)\n"
    )
    for style in ("text", "markdown"):
        shown = triagebot("classify", "--format", style, tmp_path / "job.log").out
        assert 'json.loads("")' in shown and "python3.11" not in shown and "_default_decoder" not in shown


def test_a_suspicion_about_a_later_step_does_not_take_the_headline(tmp_path):
    (tmp_path / "job.log").write_text(
        "##[group]Run ./ci\n./ci\nshell: /usr/bin/bash -e {0}\n##[endgroup]\nprices differ from the ledger\n"
        "##[error]Process completed with exit code 1.\n"
        "##[group]Run actions/upload-artifact@v4\nwith:\n  path: out\n##[endgroup]\n"
        "##[error]No files were found with the provided path: out. No artifacts will be uploaded.\n"
    )
    [job] = triagebot("classify", tmp_path / "job.log", "--format", "json").report["jobs"]
    assert [finding["verdict"] for finding in job["findings"]] == ["unknown", "new"]
    assert (job["verdict"], job["confidence"], job["step"]) == ("new", "suspected", "Run ./ci")
    assert "nothing to upload" in job["reason"]


def test_an_installed_files_error_is_one_failure_wherever_it_is_installed():
    error = "{}/site-packages/till/till.h:3:9: fatal error: tax.h: No such file or directory\n".format
    comment = comment_on({"pr": {"jobs": {"linux": error("/opt/conda"), "macos": error("/Users/ci")}}})
    assert "2 jobs" in comment and "more failure" not in comment
