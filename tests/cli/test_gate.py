"""`triagebot gate`, around real runs of pytest."""

import json
import os
import shlex
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from bot import triagebot
from fake_github import FakeGitHub
from fake_github.events import action_environment
from pattern_repo import day

pytestmark = pytest.mark.skipif(os.name == "nt", reason="uses sh and signals")

PYTEST = [sys.executable, "-m", "pytest", "-p", "no:cacheprovider"]
GATE = [sys.executable, "-m", "triagebot", "gate", "--"]
SYNC = "tests/test_sync.py::test_inventory"
TESTS = """\
import logging
import warnings


def test_invalid_price_is_an_error():
    warnings.warn("an invalid price should raise, and cannot be ignored for long", DeprecationWarning)
    logging.error("could not reach the till")


def test_inventory():
    logging.error("sync failed: connection refused")
    print("Traceback (most recent call last):\\nKeyError: 'shelf'")
    assert 91 == 100, "only 91 of 100"


def test_last():
    pass
"""
FAILED = f"""\
=========================== short test summary info ============================
FAILED {SYNC} - AssertionError: only 91 of 100
"""
TALLY = "========================= 1 failed, 2 passed in 0.12s ==========================\n"
REPORT = """\
<testsuite name="pytest" tests="2" failures="1">
<testcase classname="tests.test_sync" name="test_inventory"><failure message="only 91 of 100"/></testcase>
<testcase classname="tests.test_sync" name="test_last"/>
</testsuite>"""


def write(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text)


def quarantine(expires=30, tests=SYNC):
    return f"patterns:\n  - {{id: quarantine.sync, tests: '{tests}', verdict: flaky, expires: {day(expires)}}}\n"


@pytest.fixture(autouse=True)
def shop(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
    monkeypatch.setenv("CI", "true")
    write("tests/test_sync.py", TESTS)
    write(".github/triagebot/quarantine.yml", quarantine())


def gate(*command, options=(), env=None):
    return triagebot("gate", *options, "--", *command, env=env)


def runner(output=FAILED + TALLY, code=1, files=None):
    """A quick stand-in, where the point is not what pytest prints."""
    steps = [f"cp {shlex.quote(source)} {shlex.quote(target)}" for target, source in (files or {}).items()]
    write(".venv/bin/pytest", "\n".join(["#!/bin/sh", *steps, f"printf %s {shlex.quote(output)}", f"exit {code}"]))
    os.chmod(".venv/bin/pytest", 0o755)
    return ".venv/bin/pytest"


@pytest.mark.parametrize(
    "flags",
    ["", "-q --tb=line", "-vv -rA -l", "-v -o log_cli=1", "-p xdist -n 2 -v"],
)
def test_a_run_passes_when_only_the_quarantined_test_fails(flags, capfd):
    ran = gate(*PYTEST, *flags.split())
    assert ran.code == 0, ran.err
    assert f"Excused: `{SYNC}` failed" in ran.err
    assert f"until {day(30)}" in ran.err
    assert "1 failed, 2 passed" in capfd.readouterr().out


def test_it_passes_outside_ci_too():
    assert gate(*PYTEST, env={"CI": ""}).code == 0


LONG_MESSAGES = """\
from unittest.mock import Mock

import pytest


def test_call():
    Mock(return_value=1).assert_called_with(2)


def test_text():
    raise RuntimeError("sync failed\\nshelf 3 is empty\\n\\nERROR: cannot open the till")


def test_plain():
    pytest.fail("no stock\\non any shelf", pytrace=False)


def test_group():
    raise ExceptionGroup("both tills", [ValueError("no rate"), KeyError("tea")])
"""
SAID_LAST = """\
import pytest


@pytest.hookimpl(wrapper=True)
def pytest_terminal_summary(terminalreporter):
    yield
    terminalreporter.write_line("2 sockets were left open")
"""


@pytest.mark.parametrize("flags", ["--tb=auto", "--tb=short", "--tb=native", "--tb=line"])
def test_a_message_that_the_summary_repeats_is_the_tests_own(flags):
    write("tests/test_sync.py", LONG_MESSAGES)
    write(".github/triagebot/quarantine.yml", quarantine(tests="tests/test_sync.py::*"))
    ran = gate(*PYTEST, flags, "-k", "not group" if flags == "--tb=line" else "")
    assert ran.code == 0, ran.err


def test_a_plugins_words_below_a_repeated_message_are_not_the_tests_own():
    write("tests/conftest.py", SAID_LAST)
    ran = gate(*PYTEST)
    assert (ran.code, "2 sockets were left open" in ran.err) == (1, True), ran.err


@pytest.mark.parametrize(
    "comparison", ["dict.fromkeys('abcd', 1) == dict.fromkeys('abcd', 2)", "set('abcd') == set('efgh')"]
)
def test_the_order_in_which_pytest_lists_differing_items_does_not_matter(comparison):
    write("tests/test_sync.py", f"def test_stock():\n    assert {comparison}\n")
    base = subprocess.run(PYTEST, env=os.environ | {"PYTHONHASHSEED": "1"}, capture_output=True, text=True)
    write("base.log", base.stdout)
    ran = gate(*PYTEST, options=["--base", "base.log"], env={"PYTHONHASHSEED": "2"})
    assert ran.code == 0, ran.err


def test_the_failed_test_may_be_the_last_to_run_in_only_one_of_the_logs():
    os.remove(".github/triagebot/quarantine.yml")
    write("base.log", f"{SYNC} FAILED   [100%]\n{FAILED}{TALLY}")
    ran = gate(runner(f"{SYNC} FAILED   [ 33%]\n{FAILED}{TALLY}"), options=["--base", "base.log"])
    assert ran.code == 0, ran.err


@pytest.mark.parametrize(
    "above",
    [
        "::error file=tests/test_sync.py,line=9::test_inventory%0A%0AAssertionError: only 91 of 100\n",
        "/venv/plugin.py:306: DeprecationWarning: The option is unset, and that will be an error.\n  warn(UNSET)\n",
    ],
)
def test_a_plugins_annotation_or_warning_is_no_failure(above):
    report = "=== FAILURES ===\n___ test_inventory ___\nE   AssertionError: only 91 of 100\n"
    ran = gate(runner(f"{above}{report}{FAILED}{TALLY}"))
    assert ran.code == 0, ran.err


@pytest.mark.parametrize(
    ("more", "flags", "code", "said"),
    [
        ("def test_tax(): assert 1 == 2", "", 1, "test_tax` failed"),
        ("def test_tax(missing): pass", "-rf --tb=no", 1, "more failures than the log names"),
        ("", "-x", 1, "tool-finished"),
        ("import rates", "", 2, "rates"),
        ("import rates", "--continue-on-collection-errors", 1, "rates"),
        ("import os\ndef test_tax(): os._exit(1)", "-v", 1, "stands"),
        ("import os\ndef test_tax(): os._exit(1)", "-p xdist -n 1", 1, "test_tax"),
        ("import pytest\ndef test_tax(): pytest.exit('enough', 1)", "", 1, "stands"),
        ("import atexit, os\natexit.register(os._exit, 3)", "", 3, "exit with code 3"),
        ("import atexit, os\natexit.register(os.kill, os.getpid(), 9)", "", 137, "A process was killed"),
        ("import atexit\natexit.register(lambda: {}['ledger'])", "", 1, "ledger"),
    ],
)
def test_anything_more_keeps_it_red(more, flags, code, said):
    write("tests/test_tax.py", more)
    ran = gate(*PYTEST, *flags.split())
    assert (ran.code, said in ran.err) == (code, True), ran.err


@pytest.mark.parametrize(
    "line",
    [
        "FAIL Required test coverage of 90% not reached. Total coverage: 75.00%",
        "ERROR: Coverage failure: total of 75 is less than fail-under=90",
        "3 snapshots were leaked",
    ],
)
def test_a_plugins_own_failure_keeps_it_red(line):
    report = "=== FAILURES ===\n___ test_inventory ___\nE   assert 91 == 100\n\ntests/test_sync.py:9: AssertionError\n"
    assert gate(runner(f"{report}{FAILED}{TALLY}")).code == 0
    assert gate(runner(f"{line}\n{report}{FAILED}{TALLY}")).code == 1
    assert gate(runner(f"{report}{line}\n{FAILED}{TALLY}")).code == 1
    assert gate(runner(f"{report}{FAILED}{TALLY}{line}\n")).code == 1


@pytest.mark.parametrize(
    ("script", "code"),
    [
        ("cd . && RUN", 0),
        ("set -e\n# the tests; all of them\nRUN 2>&1", 0),
        ("RUN && echo done", 1),
        ("RUN && mypy .", 1),
        ("RUN; exit 1", 1),
        ("RUN; false", 1),
        ("RUN || grep -q x /dev/null", 1),
        ("set +e\nRUN\ngrep -q x /dev/null", 1),
        ("RUN && test -f built", 1),
        ("sh -c 'RUN && mypy .'", 1),
        ("for part in a b; do RUN || exit; done", 1),
    ],
)
def test_a_shells_script_is_the_steps_script(script, code):
    script = script.replace("RUN", runner())
    for command in (["sh", "-c", script], ["bash", "-ec", script]):
        ran = gate(*command)
        assert ran.code == code, (command, ran.err)


def test_a_wrapper_needs_the_maintainers_word():
    write("Makefile", f"test:\n\t@{runner()}\n")
    ran = gate("make", "test")
    assert (ran.code, "--only-tests" in ran.err) == (2, True)
    assert gate("make", "test", options=["--only-tests"]).code == 0
    assert gate(runner(FAILED), options=["--only-tests"]).code == 1


def test_the_run_must_show_that_it_ended():
    assert "no closing count" in gate(runner(FAILED)).err
    assert "no closing count" in gate(runner("==== 4 passed in 0.12s ====\n" + FAILED)).err
    assert gate(runner("")).code == 1


def test_go_must_end_each_package_itself_and_may_take_flags_from_the_environment():
    write(".github/triagebot/quarantine.yml", quarantine(tests="shop/sync.TestSync"))
    failed = "--- FAIL: TestSync (0.00s)\n    sync_test.go:4: only 91 of 100\n"
    passed = "=== RUN   TestTill\n    till_test.go:3: got the expected error\n--- PASS: TestTill (0.00s)\n"
    ending = "FAIL\texample.com/shop/sync\t0.004s\nFAIL\n"
    os.rename(runner(failed + ending), ".venv/bin/go")
    assert gate(".venv/bin/go", "test").code == 1
    os.rename(runner(f"{passed}=== RUN   TestSync\n{failed}FAIL\n{ending}"), ".venv/bin/go")
    assert gate(".venv/bin/go", "test", env={"GOFLAGS": ""}).code == 0
    assert gate(".venv/bin/go", "test", env={"GOFLAGS": "-failfast"}).code == 1


@pytest.mark.parametrize("words", ["mvn -B verify", "./gradlew build", "x/tox -e py"])
def test_a_build_tool_with_more_to_do_keeps_it_red(words):
    tool, *arguments = words.split()
    os.rename(runner(), path := f".venv/bin/{Path(tool).name}")
    assert "plain-command" in gate(path, *arguments).err


def test_a_passing_run_shows_which_errors_are_harmless():
    write("passed.log", "ERROR: no till was found\n==== 3 passed in 0.12s ====\n")
    command = runner(f"ERROR: no till was found\n{FAILED}{TALLY}")
    assert (gate(command).code, gate(command, options=("--passing", "passed.log")).code) == (1, 0)


def test_only_a_report_that_this_run_wrote_counts():
    write("report.xml", REPORT)
    write("out/junit.xml", REPORT)
    options = ("--artifacts", "out")
    assert gate(runner(FAILED), options=options).code == 1
    assert gate(runner(""), options=options).code == 1
    assert gate(runner(FAILED, files={"out/junit.xml": "report.xml"}), options=options).code == 0
    assert gate(runner("", files={"out/junit.xml": "report.xml"}), options=options).code == 0


@pytest.mark.parametrize(
    "report", [REPORT[:150], REPORT.replace('last"/>', 'last"><error message="no till"/></testcase>')]
)
def test_a_report_that_is_cut_or_holds_another_failure_keeps_it_red(report):
    write("report.xml", report)
    assert gate(runner(files={"junit.xml": "report.xml"}), options=("--artifacts", "junit.xml")).code == 1


@pytest.mark.parametrize(
    ("patterns", "said"),
    [
        (quarantine(expires=-1), f"expired on {day(-1)}"),
        (quarantine(tests="test_other"), "not quarantined"),
        ("patterns: [{id: a, match: only 91 of, verdict: flaky}]", "not quarantined"),
        ("patterns: [{id: a, tests: test_inventory, verdict: flaky}]", "must expire"),
    ],
)
def test_only_a_quarantine_in_force_excuses(patterns, said):
    write(".github/triagebot/quarantine.yml", patterns)
    ran = gate(runner())
    assert (ran.code, said in ran.err) == (1, True), ran.err


@pytest.mark.parametrize(
    ("command", "package", "scripts", "code"),
    [
        ("npm test", ".", {"test": "jest", "postinstall": "husky"}, 0),
        ("npm test", ".", {"test": "jest", "posttest": "eslint ."}, 1),
        ("npm t", ".", {"test": "jest", "posttest": "eslint ."}, 1),
        ("npm test", ".", {"test": "npm run unit", "unit": "jest", "postunit": "eslint ."}, 1),
        ("npm --prefix=web run unit", "web", {"unit": "jest", "postunit": "eslint ."}, 1),
        ("cd web && npm test", "web", {"test": "jest"}, 0),
        ("cd web && npm test", "web", {"test": "jest", "posttest": "eslint ."}, 1),
        ("pytest test", ".", {"test": "jest", "posttest": "eslint ."}, 0),
    ],
)
def test_a_failure_keeps_npms_post_script_from_running(command, package, scripts, code):
    tools = Path(runner()).parent.resolve()
    (tools / "npm").symlink_to("pytest")
    write(f"{package}/package.json", json.dumps({"scripts": scripts}))
    ran = gate("sh", "-c", command, env={"PATH": f"{tools}{os.pathsep}{os.environ['PATH']}"})
    assert (ran.code, "plain-command" in ran.err) == (code, bool(code)), ran.err


def test_patterns_may_be_named():
    os.rename(".github/triagebot/quarantine.yml", "flaky.yml")
    assert gate(runner(), options=("--patterns", "flaky.yml")).code == 0
    assert gate(runner(code=5), options=("--patterns", "gone.yml")).code == 5
    assert gate("true", options=("--patterns", "gone.yml")).code == 0


def test_a_command_that_cannot_run():
    assert (gate("no-such-runner").code, gate("./tests").code, gate().code) == (127, 126, 2)


def test_output_keeps_its_order_and_input_arrives():
    script = "cat; for n in $(seq 3000); do echo out $n; echo err $n >&2; done; printf '\\377end'; exit 7"
    ran = subprocess.run([*GATE, "sh", "-c", script], input=b"in\n", stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    lines = b"".join(b"out %d\nerr %d\n" % (n, n) for n in range(1, 3001))
    assert (ran.returncode, ran.stdout.startswith(b"in\n" + lines + b"\xffend")) == (7, True)


def test_each_stream_keeps_to_itself_however_much_it_holds(capfd):
    assert gate("sh", "-c", "seq 99999 >&2; seq 88888").code == 0
    assert [text.split()[-1] for text in capfd.readouterr()] == ["88888", "99999"]


def test_a_signal_is_passed_on_and_ends_all_excuses():
    script = f"import signal, sys\nsignal.signal(15, lambda *_: sys.exit(1))\nprint({FAILED + TALLY!r}, flush=True)"
    with subprocess.Popen([*GATE, sys.executable, "-c", f"{script}\nsignal.pause()"], stdout=subprocess.PIPE) as gated:
        gated.stdout.readline()
        gated.send_signal(signal.SIGTERM)
    assert gated.returncode == 1


def test_a_reader_that_goes_away_does_not_turn_it_green():
    command = [*GATE, "sh", "-c", "seq 99999; exit 4"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as gated:
        gated.stdout.close()
    assert gated.returncode == 4


def test_a_process_left_behind_is_not_waited_for():
    assert gate("sh", "-c", "sleep 600 & echo $! > pid").code == 0
    os.kill(int(Path("pid").read_text()), signal.SIGTERM)


def in_a_job(tmp_path, diff=None, without="", **world):
    pull = {"jobs": {"test": "running"}} | ({"diff": {"tests/test_sync.py": diff}} if diff else {})
    with FakeGitHub({"pr": pull, **world}) as github:
        variables = github.environment() | action_environment(github.world, {"event": "pull_request"}, tmp_path)
        return gate(runner(), env={name: value for name, value in variables.items() if name != without})


def test_a_pull_request_that_edits_the_test_is_not_excused(tmp_path):
    assert in_a_job(tmp_path, " def test_last():\n-    pass\n+    assert True\n").code == 0
    ran = in_a_job(tmp_path, " def test_inventory():\n+    restock()\n")
    assert (ran.code, "edits `test_inventory`" in ran.err) == (1, True)


def test_a_diff_that_cannot_be_fetched_keeps_it_red(tmp_path):
    assert in_a_job(tmp_path, faults=[{"route": "GET */files", "status": 403}]).code == 1
    ran = in_a_job(tmp_path, without="GITHUB_TOKEN")
    assert (ran.code, "GITHUB_TOKEN" in ran.err) == (1, True)


@pytest.mark.parametrize(("author", "code"), [("maintainer", 0), ("stranger", 1)])
def test_a_quarantine_may_be_in_an_issue(tmp_path, author, code):
    os.remove(".github/triagebot/quarantine.yml")
    issue = {"by": author, "labels": ["triagebot:known"], "body": f"```yaml\n{quarantine()}```"}
    assert in_a_job(tmp_path, issues=[issue]).code == code


@pytest.mark.parametrize(("edited", "code"), [("test_last", 0), ("test_inventory", 1)])
def test_in_the_merge_queue_the_branch_names_the_pull_request(edited, code, tmp_path):
    pull = {"diff": {"tests/test_sync.py": f" def {edited}():\n+    restock()\n"}, "queue": {}}
    with FakeGitHub({"pr": pull}) as github:
        event = action_environment(github.world, {"event": "merge_group"}, tmp_path)
        assert gate(runner(), env=github.environment() | event).code == code


HEALTH = "def test_health():\n    assert 503 == 200\n"


def test_a_name_covers_one_test_only():
    os.remove("tests/test_sync.py")
    write("tests/test_api.py", HEALTH)
    write(".github/triagebot/quarantine.yml", quarantine(tests="tests/test_api.py::test_health"))
    command = [*PYTEST, "--import-mode=importlib"]
    assert gate(*command).code == 0
    write("plugins/cart/tests/test_api.py", HEALTH)
    assert gate(*command).code == 1
    assert gate(*command, "plugins").code == 1

    write(".github/triagebot/quarantine.yml", quarantine(tests="test_health"))
    ran = gate(*command)
    assert (ran.code, "several tests" in ran.err, "Would be excused" in ran.err) == (1, True, False), ran.err


def test_a_fixtures_teardown_is_not_the_last_tests_own():
    write("tests/test_sync.py", "def test_first():\n    pass\n\ndef test_inventory():\n    pass\n")
    fixture = "import pytest\n\n@pytest.fixture(scope='session', autouse=True)\ndef pool():\n    yield\n    1 / 0\n"
    write("conftest.py", fixture)
    assert gate(*PYTEST).code == 1


def test_a_test_that_the_change_made_skip():
    write("passed.log", "==== 3 passed in 0.12s ====\n")
    write("tests/test_sync.py", TESTS.replace("    pass", "    __import__('pytest').importorskip('rates')"))
    assert "skipped because of the failure" in gate(*PYTEST).err
    ran = gate(*PYTEST, options=("--passing", "passed.log"))
    assert (ran.code, "1 of the 3 tests" in ran.err) == (1, True), ran.err


def test_a_plugin_that_fails_the_run_in_its_summary():
    hook = "def pytest_terminal_summary(terminalreporter):\n    terminalreporter.write_line('1 snapshot unused.')\n"
    write("conftest.py", hook)
    ran = gate(*PYTEST)
    assert (ran.code, "1 snapshot unused" in ran.err) == (1, True), ran.err


def test_jests_report_alone_does_not_show_that_every_suite_ran():
    write("report.xml", REPORT)
    os.rename(runner("", files={"junit.xml": "report.xml"}), ".venv/bin/jest")
    ran = gate(".venv/bin/jest", options=("--artifacts", "junit.xml"))
    assert (ran.code, "no closing count" in ran.err) == (1, True), ran.err


@pytest.mark.parametrize(
    "hook",
    [
        "def pytest_sessionfinish():\n    print('\\nthe schema has drifted')\n",
        "def pytest_terminal_summary(terminalreporter):\n    terminalreporter.write_line('ERROR: a socket is open')\n",
    ],
)
def test_a_plugins_words_do_not_pass_for_the_tests_own(hook):
    write("tests/test_sync.py", "def test_inventory():\n    print('syncing')\n    assert 91 == 100\n")
    assert gate(*PYTEST).code == 0
    write("conftest.py", hook)
    assert gate(*PYTEST).code == 1


def test_a_runners_annotation_only_repeats_the_failure():
    failed = " FAIL  sync.test.js > copies\nAssertionError: expected 91 to be 100\n ❯ sync.test.js:3:5\n\n"
    counts = " Test Files  1 failed (1)\n      Tests  1 failed | 2 passed (3)\n"
    annotation = "::error file=sync.test.js,line=3::AssertionError: expected 91 to be 100%0A ❯ sync.test.js:3:5%0A\n"
    write(".github/triagebot/quarantine.yml", quarantine(tests="sync.test.js > copies"))
    for output, code in ((annotation, 0), (annotation.replace("91", "7"), 1)):
        os.rename(runner(failed + counts + output), ".venv/bin/vitest")
        assert gate(".venv/bin/vitest", "run").code == code


def test_an_event_that_only_numbers_its_pull_request():
    write("event.json", json.dumps({"pull_request": {"number": 42}}))
    event = {
        "GITHUB_EVENT_NAME": "pull_request",
        "GITHUB_EVENT_PATH": "event.json",
        "GITHUB_REPOSITORY": "example/shop",
    }
    with FakeGitHub({"pr": {}}) as github:
        assert gate(runner(), env=github.environment() | event).code == 0
