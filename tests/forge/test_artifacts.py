"""Finding and downloading a job's artifacts."""

import json

import cmarkgfm
import pytest
from bot import PULL, triage, triagebot
from fake_github import FakeGitHub
from left_behind import CRASHES, FAILED_TEST, SEGFAULT, write

from triagebot.attachments import limits

SYMBOLS = {"name": "symbols", "files": {"symbols": "symbols"}}
PASSED = {"name": "notes", "files": {"notes.md": "README.md"}}


def crashed(name):
    return {"exit": 139, "log": SEGFAULT, "artifacts": [{"name": "crash", "files": {"a.dmp": f"dumps/{name}.dmp"}}]}


def broken_upstream(*artifacts, **more):
    job = {"log": FAILED_TEST, "artifacts": list(artifacts)}
    return {"main": [{"jobs": {"test": FAILED_TEST}}], "pr": {"jobs": {"test": job}}, **more}


@pytest.mark.parametrize(("name", "verdict"), [("price-again", "upstream"), ("refund", "new")])
def test_only_the_same_crash_on_the_base_excuses(name, verdict):
    with FakeGitHub(
        {"main": [{"jobs": {"test": crashed("price")}}], "pr": {"jobs": {"test": crashed(name)}}}, CRASHES
    ) as github:
        assert triage(github).jobs["test"]["verdict"] == verdict


def test_symbols_come_from_the_job_that_built_the_program():
    jobs = {"build": {"result": "passed", "artifacts": [SYMBOLS]}, "test": crashed("price")}
    with FakeGitHub({"pr": {"jobs": jobs}}, CRASHES) as github:
        assert triage(github).jobs["test"]["attachments"][0]["function"] == "store_price"


@pytest.mark.parametrize("route", ["GET */artifacts", "GET */artifacts/*/zip"])
def test_a_failed_request_forbids_an_excuse(route):
    with FakeGitHub(broken_upstream(PASSED, faults=[{"route": route, "status": 403}]), CRASHES) as github:
        job = triage(github).jobs["test"]
    assert (job["verdict"], job["attachments"][0]["kind"]) == ("unknown", "skipped")


@pytest.mark.parametrize(
    ("limit", "note"),
    [
        ("LARGEST_ARTIFACT", "it is over"),
        ("MOST_ARTIFACTS", "at most"),
        ("MOST_DOWNLOADED", "at most"),
        ("MOST_MEMBERS", "holds over"),
        (None, "expired"),
    ],
)
@pytest.mark.parametrize(("name", "verdict"), [("test-results", "unknown"), ("test-binaries", "upstream")])
def test_an_artifact_out_of_reach_forbids_an_excuse_if_it_may_hold_a_report(monkeypatch, limit, note, name, verdict):
    if limit:
        monkeypatch.setattr(limits, limit, 0)
    with FakeGitHub(broken_upstream(PASSED | {"name": name, "expired": not limit}), CRASHES) as github:
        job = triage(github).jobs["test"]
    [attachment] = job["attachments"]
    assert (job["verdict"], attachment["name"], attachment["url"] is None) == (verdict, name, not limit)
    assert note in attachment["note"]


@pytest.mark.parametrize(
    ("name", "size", "verdict"),
    [
        ("junit-docs", 900, "unknown"),
        ("output", 900, "unknown"),
        ("test-output", 90_000_000, "unknown"),
        ("shop-ubuntu-latest", 90_000_000, "upstream"),
        ("coverage-report", 900, "upstream"),
    ],
)
def test_a_deleted_artifact_is_known_by_the_log(name, size, verdict):
    uploaded = f"Artifact {name} has been successfully uploaded! Final size is {size} bytes. Artifact ID is 77\n"
    log = uploaded + FAILED_TEST
    with FakeGitHub({"main": [{"jobs": {"test": log}}], "pr": {"jobs": {"test": log}}}) as github:
        job = triage(github).jobs["test"]
    assert (job["verdict"], job["attachments"][0]["name"]) == (verdict, name)


def test_a_builds_products_are_not_downloaded():
    faults = [{"route": "GET */artifacts/*/zip", "status": 403}]
    with FakeGitHub(broken_upstream(PASSED | {"name": "wheels"}, faults=faults), CRASHES) as github:
        assert triage(github).jobs["test"]["attachments"] == []


def test_an_attachments_text_stays_text(tmp_path):
    hostile = r"a \| ` <img src=x> @someone [x](https://example.com) password=hunter2hunter2"
    write(tmp_path, {"a.jsonl": json.dumps({"level": "error", "msg": hostile, "rank": 1})})
    job = {"log": FAILED_TEST, "artifacts": [{"name": "logs", "files": {"`<img src=x>.jsonl": "a.jsonl"}}]}
    with FakeGitHub({"pr": {"jobs": {"test": job}}}, tmp_path) as github:
        comment = triagebot("pr", PULL, "--format", "markdown", env=github.environment()).out
    html = cmarkgfm.github_flavored_markdown_to_html(comment, cmarkgfm.Options.CMARK_OPT_UNSAFE)
    assert html.count("<td>") == 4
    assert "&lt;img" in html
    assert not any(live in html for live in ("<img", 'href="https://example.com', "hunter2"))
