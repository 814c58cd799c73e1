"""The history file: what it spares, what outdates it, and what happens when it cannot be used."""

import json
import os
import shlex
import sqlite3
import zlib
from contextlib import closing
from dataclasses import replace
from string import Template

import pytest
import yaml
from bot import triage, triagebot
from busy_shop import go_failure
from fake_github import FakeGitHub
from places import DATA, ROOT

from triagebot.history import records
from triagebot.history.store import History

QUEUE = go_failure("TestQueueDrains", "queue still holds 1 item")
TILL, SHELF = "till: drawer 4 is jammed\n", "shelf: bay 2 is full\n"
PATTERNS = ".github/triagebot/shop.yml"
OWN = """\
patterns:
  - {id: till, match: 'till: drawer \\d+ is jammed', advice: Open it.}
  - {id: shelf, match: 'shelf: bay \\d+ is full'}
"""


class Shop:
    """`till` is broken on the base and in the pull request, and `shelf` and `odd` have flaked."""

    def __init__(self, github, path):
        self.github, self.path = github, path

    def scan(self):
        self.github.calls.clear()
        arguments = ("report", "example/shop", "--format", "json", "--history", self.path)
        return triagebot(*arguments, env=self.github.environment())

    def verdict(self):
        self.github.calls.clear()
        ran = triage(self.github, env={"TRIAGEBOT_HISTORY": str(self.path)})
        assert ran.code == 0
        return ran.jobs["till"]["verdict"]

    def downloads(self):
        names = {f"/jobs/{job.id}/logs": job.name for job in self.github.world.jobs}
        return sorted(name for call in self.github.calls for path, name in names.items() if call.target.endswith(path))

    def set_patterns(self, text):
        self.github.world.files[PATTERNS] = text
        self.github.change({"main": [{"message": "Edit the patterns"}]})

    def expire_logs(self):
        for job in self.github.world.jobs:
            if not job.run.pull:
                job.plan = replace(job.plan, log_fault=410)

    def sql(self, statement):
        with closing(sqlite3.connect(self.path)) as database, database:
            database.execute(statement)

    def rewrite(self, kind, edit):
        with closing(sqlite3.connect(self.path)) as database, database:
            for key, text in database.execute("SELECT key, value FROM records WHERE kind = ?", [kind]).fetchall():
                row = edit(text), zlib.crc32(f"{key} {edit(text)}".encode()), kind, key
                database.execute("UPDATE records SET value = ?, checksum = ? WHERE kind = ? AND key = ?", row)

    def back_to_format_1(self):
        self.rewrite("edition", lambda text: text.replace('"version":"', '"engine":"3c94'))
        self.rewrite("reading", lambda text: text.replace('"unexplained"', '"strays"'))
        self.sql("PRAGMA user_version = 1")


@pytest.fixture
def shop(tmp_path):
    jobs = {"till": TILL, "shelf": [SHELF, "passed"], "odd": ["the scales say no\n", "passed"]}
    with FakeGitHub({"files": {PATTERNS: OWN}, "main": [{"jobs": jobs}], "pr": {"jobs": {"till": TILL}}}) as github:
        shop = Shop(github, tmp_path / "new folder" / "history.sqlite")
        assert shop.scan().code == 0
        yield shop


def test_it_spares_pr_the_bases_log_and_is_not_written_to(shop):
    before = shop.path.read_bytes()
    assert (shop.verdict(), shop.downloads()) == ("upstream", ["till"])
    assert shop.path.read_bytes() == before


def test_it_outlives_logs_and_runs(shop):
    shop.expire_logs()
    assert shop.verdict() == "upstream"
    shop.github.world.runs.clear()
    assert len(shop.scan().report["flaky"]) == 2
    shop.path.unlink()
    assert shop.scan().report["flaky"] == []


def test_without_it_an_expired_log_excuses_nothing(shop):
    shop.expire_logs()
    shop.path.unlink()
    assert shop.verdict() == "unknown" and not shop.path.exists()


def test_editing_a_pattern_outdates_only_its_own_findings(shop):
    shop.set_patterns(OWN.replace("is full", "is (full|empty)"))
    shop.scan()
    assert shop.downloads() == ["shelf"]


def test_a_new_pattern_is_tried_on_the_failures_that_none_knew(shop):
    assert len(shop.scan().report["unrecognised"]) == 1
    shop.set_patterns(OWN + "  - {id: scales, match: scales say no}\n")
    assert (shop.scan().report["unrecognised"], shop.downloads()) == ([], ["odd"])


@pytest.mark.parametrize(
    ("patterns", "verdict"),
    [
        pytest.param(OWN.replace("Open it.", "Kick it."), "unknown", id="its own pattern changed"),
        pytest.param(OWN + "  - {id: rival, match: 'drawer . is', rank: symptom}\n", "unknown", id="a rival was added"),
        pytest.param(OWN + "  - {id: again, match: 'once more', rank: retried}\n", "unknown", id="retries are known"),
        pytest.param(OWN + "  - {id: scales, match: scales say no}\n", "upstream", id="an unrelated one was added"),
    ],
)
def test_an_outdated_finding_excuses_nothing(shop, patterns, verdict):
    shop.expire_logs()
    shop.set_patterns(patterns)
    assert shop.verdict() == verdict


def test_a_run_that_was_deleted_before_it_was_read_is_not_waited_for(shop):
    shop.path.unlink()
    shop.github.change({"faults": {"route": f"*/runs/{shop.github.world.runs[-1].id}/jobs", "status": 404}})
    coverage = shop.scan().report["coverage"]
    assert (coverage["complete"], coverage["unread_logs"]) == (True, 1)


def test_pr_reads_a_log_again_after_any_change_of_patterns(shop):
    shop.set_patterns(OWN + "  - {id: scales, match: scales say no}\n")
    assert (shop.verdict(), shop.downloads()) == ("upstream", ["till", "till"])


def other_database(shop):
    shop.path.unlink()
    shop.sql("CREATE TABLE prices (price)")


DAMAGE = {
    "not a database": lambda shop: shop.path.write_text("My notes\n" * 200),
    "malformed": lambda shop: shop.path.write_bytes(shop.path.read_bytes()[:9000]),
    "not a triagebot history": other_database,
    "format 99": lambda shop: shop.sql("PRAGMA user_version = 99"),
    "damaged": lambda shop: shop.sql(
        'UPDATE records SET value = replace(value, \'"signature":"\', \'"signature":"0\')'
    ),
}


@pytest.mark.parametrize("words", DAMAGE)
def test_an_unusable_history_changes_no_verdict_and_is_refused_by_name(shop, words):
    DAMAGE[words](shop)
    before = shop.path.read_bytes()
    assert shop.verdict() == "upstream"
    ran = shop.scan()
    assert ran.code == 2 and words in ran.err and str(shop.path) in ran.err
    assert words == "damaged" or shop.path.read_bytes() == before  # a bad record shows only when it is read


def test_a_locked_history(shop, monkeypatch):
    monkeypatch.setattr("triagebot.history.store.WAIT", 0.01)
    with closing(sqlite3.connect(shop.path)) as other:
        other.execute("BEGIN EXCLUSIVE")
        assert shop.verdict() == "upstream"
        ran = shop.scan()
    assert ran.code == 2 and "locked" in ran.err


def test_a_read_only_history(shop):
    shop.path.chmod(0o444)
    assert (shop.verdict(), shop.downloads()) == ("upstream", ["till"])
    if not os.access(shop.path, os.W_OK):  # root may write all the same
        assert "writable" in shop.scan().err


def test_another_repositorys_history_is_refused(shop):
    shop.path.unlink()
    History(shop.path, "github.example", 1, writable=True).close()
    assert "another repository" in shop.scan().err


def test_a_damaged_cache_is_left_alone_and_the_report_is_made(shop, tmp_path):
    env = shop.github.environment() | {"XDG_CACHE_HOME": str(tmp_path / "cache")}
    triagebot("report", "example/shop", env=env)
    (path,) = (tmp_path / "cache").rglob("*.sqlite")
    path.write_text("oops" * 100)
    ran = triagebot("report", "example/shop", env=env)
    assert (ran.code, path.read_text()) == (0, "oops" * 100) and "jammed" in ran.out and str(path) in ran.err


def test_whole_logs_are_not_kept(tmp_path):
    with FakeGitHub({"pr": {"jobs": {"test": {"log": QUEUE, "filler": 500}}}}) as github:
        Shop(github, tmp_path / "history").scan()
    kept = (tmp_path / "history").read_bytes()
    assert b"TestQueueDrains" in kept and kept.count(b"Generating") < 10


# Fields of a stored record that the model no longer has, because nothing reads them.
RETIRED = frozenset({"failures"})  # of a sign, whose text has that count


def without_retired(fields):
    return {name: value for name, value in fields.items() if name not in RETIRED}


def in_format_3(diagnosis):
    """The same facts, where format 3 keeps them."""
    if signs := diagnosis.pop("signs", None):
        kinds = {"summary": "harmless", "part": "harmless"}
        diagnosis["signs"] = {"lines": [sign | {"kind": kinds.get(sign["kind"], sign["kind"])} for sign in signs]}
    if exit_codes := diagnosis.pop("exit_codes", None):
        diagnosis["commands"] = [{"step": None, "exit_code": exit_code} for exit_code in exit_codes]
    return diagnosis


@pytest.mark.parametrize("writable", [False, True], ids=["read only", "writable"])
@pytest.mark.parametrize("version", [1, 2], ids=["0.1.0", "0.2.0"])
def test_a_file_of_an_earlier_release_opens_whole(tmp_path, version, writable):
    """Every field of every record must survive. If this fails, the format has changed: see `records.upgraded`."""
    path = tmp_path / "history.sqlite"
    with closing(sqlite3.connect(path)) as database:
        database.executescript((DATA / "released" / f"history_format_{version}.sql").read_text(encoding="utf-8"))
        rows = database.execute("SELECT kind, key, value FROM records").fetchall()
    (owner,) = (json.loads(value) for kind, _, value in rows if kind == "owner")
    before = path.read_bytes()
    for _ in range(2):
        with closing(History(path, *owner.split(), writable=writable)) as history:
            for name, key, value in rows:
                kind, renamed = (
                    records.KINDS[name],
                    value.replace('"engine"', '"version"').replace("strays", "unexplained"),
                )
                read = json.loads(json.dumps(records.encode(kind, history.get(kind, key))))
                stored = json.loads(renamed, object_hook=without_retired)
                if kind is records.READING:
                    stored["diagnosis"] = in_format_3(stored["diagnosis"])
                assert set(read) == set(stored) if kind is records.PATHS else read == stored
    with closing(sqlite3.connect(path)) as database:
        assert database.execute("PRAGMA user_version").fetchone() == (records.FORMAT if writable else version,)
    assert writable or path.read_bytes() == before


def test_a_queue_run_that_was_stored_without_its_pull_request_still_has_it(tmp_path):
    with FakeGitHub({"pr": {"queue": {"jobs": {"test": [QUEUE, "passed"]}}}}) as github:
        shop = Shop(github, tmp_path / "history")
        assert shop.scan().report["flaky"][0]["prs"] == [42]
        shop.rewrite("run", lambda text: text.replace(',"queued_pull":42', ""))
        github.world.runs.clear()
        assert shop.scan().report["flaky"][0]["prs"] == [42]


def test_an_older_versions_findings_outlive_their_logs_but_count_as_unread(shop):
    shop.back_to_format_1()
    shop.expire_logs()
    shop.set_patterns(OWN.replace("is full", "is (full|empty)"))
    report = shop.scan().report
    assert (len(report["broken"]), len(report["flaky"]), report["coverage"]["unread_logs"]) == (1, 2, 3)
    assert "jammed" in report["broken"][0]["text"]


def test_an_older_versions_findings_are_read_again_while_their_logs_last(shop):
    shop.back_to_format_1()
    assert (shop.verdict(), shop.downloads()) == ("upstream", ["till", "till"])
    assert shop.scan().report["coverage"]["unread_logs"] == 0 and "shelf" in shop.downloads()


@pytest.mark.parametrize("old", [False, True], ids=["format 2", "format 1"])
def test_what_weaker_redaction_let_through_is_never_shown(shop, old):
    secret = "ghp_" + "a1B2" * 9
    for kind in ("reading", "commit", "jobs"):
        shop.rewrite(kind, lambda text: text.replace("jammed", f"jammed {secret}").replace("Change", secret))
    if old:
        shop.back_to_format_1()
    shop.expire_logs()
    assert secret.encode() in shop.path.read_bytes()
    out = shop.scan().out
    assert "jammed ***" in out and secret not in out
    assert not old or secret.encode() not in shop.path.read_bytes()


def test_a_field_that_a_later_version_adds_is_ignored(shop):
    shop.rewrite("reading", lambda text: text.replace('"signature"', '"colour":["red"],"signature"'))
    assert (shop.verdict(), shop.downloads()) == ("upstream", ["till"])


def test_a_migration_that_meets_damage_changes_nothing(shop):
    shop.back_to_format_1()
    DAMAGE["damaged"](shop)
    before = shop.path.read_bytes()
    assert "damaged" in shop.scan().err and shop.path.read_bytes() == before


def test_the_example_workflow_leaves_its_history_where_the_action_looks(shop, tmp_path):
    root = ROOT
    steps = yaml.safe_load((root / "examples/workflows/triagebot-history.yml").read_text())["jobs"]["report"]["steps"]
    action = yaml.safe_load((root / "action.yml").read_text())["runs"]["steps"]
    saved, restored = (
        next(step["with"] for step in listed if f"cache/{verb}" in step.get("uses", ""))
        for listed, verb in ((steps, "save"), (action, "restore"))
    )
    (scan,) = (step for step in steps if "run" in step)
    assert saved["path"] == restored["path"] == scan["env"]["TRIAGEBOT_HISTORY"]
    assert saved["key"].startswith(restored["restore-keys"])

    env = {"RUNNER_TEMP": str(tmp_path), "GITHUB_REPOSITORY": "example/shop", "TRIAGEBOT_HISTORY": str(shop.path)}
    commands = [
        shlex.split(Template(line).safe_substitute(env).partition(">>")[0]) for line in scan["run"].splitlines()
    ]
    _, summary = (triagebot(*words[1:], env=env | shop.github.environment()) for words in commands)
    assert "jammed" in summary.out and "jammed" in (tmp_path / "triagebot-report.html").read_text(encoding="utf-8")
