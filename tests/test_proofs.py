"""Each proof, on pairs of short logs: what must stay red, and what must still go green."""

import subprocess

import pytest
from bot import triage, triagebot
from busy_shop import go_failure
from fake_github import FakeGitHub
from samples import NETWORK, job, step

PYTEST = "FAILED tests/test_tax.py::test_rate - assert 19 == 20\n===== 1 failed, 41 passed in 1.20s =====\n"
PYTEST_PASSED = "===== 42 passed in 1.20s =====\n"
GO = "--- FAIL: TestRate (0.00s)\n    tax_test.go:6: got 19, want 20\nFAIL\nFAIL\texample.com/shop/tax\t0.004s\n"
JEST = "FAIL src/tax.test.js\n  ● tax › rate\n\n    Expected: 20\n\nTests:       1 failed, 52 passed, 53 total\n"
MOCHA = "  52 passing (1s)\n  1 failing\n\n  1) tax\n       rate:\n     AssertionError: 19 is not 20\n\n"
MAVEN = (
    "[ERROR] Failures:\n[ERROR]   VatTest.rate:21 got 19\n[ERROR] Tests run: 4, Failures: 1, Errors: 0, Skipped: 0\n"
)
TSC = "src/a.ts(1,14): error TS2322: Type 'string' is not assignable to type 'number'.\n"
ESLINT = "/home/runner/work/shop/shop/a.js\n  3:7  error  'rate' is never used  no-unused-vars\n"


@pytest.fixture
def judge(tmp_path):
    def log_of(name, script, output, code):
        echoed = "".join(f"\x1b[36;1m{line}\x1b[0m\n" for line in script.split("\n"))
        header = f"##[group]Run {script.splitlines()[0]}\n{echoed}shell: /usr/bin/bash -e {{0}}\n##[endgroup]\n"
        (tmp_path / name).write_text(job(header, output, "##[error]Process completed with exit code 1.\n" * code))
        return tmp_path / name

    def judge(base, ours=None, script="./ci", passing=None, diff=None):
        logs = [log_of("a.log", script, ours or base, 1), "--base", log_of("base.log", script, base, 1)]
        logs += ["--passing", log_of("passing.log", script, passing, 0)] if passing else []
        if diff:
            (tmp_path / "a.diff").write_text(f"--- a/{diff}\n+++ b/{diff}\n@@ -1 +1 @@\n-// teh\n+// the\n")
            logs += ["--diff", tmp_path / "a.diff"]
        report = triagebot("classify", "--format", "json", *logs).report
        return report["status"], report["jobs"][0]["verdict"]

    return judge


def saying(message):
    return PYTEST.replace("assert 19 == 20", message)


def labelled(label, log):
    return "".join(f"{label}: {line}\n" for line in log.splitlines())


@pytest.mark.parametrize(
    ("theirs", "ours"),
    [
        ("could not process 10 items", "could not process 99 items"),
        ("db.internal:5432 refused", "db.internal:5433 refused"),
        ("assert 'line 3' == 'line 5'", "assert 'line 4' == 'line 5'"),
        ("got 10.0.0.1, want 10.0.0.9", "got 10.0.0.2, want 10.0.0.9"),
        ("got a1b2c3d4e5f6", "got ffb2c3d4e5f0"),
        ("no user alice_3fa9", "no user alice_77b1"),
        ("Tue Dec 29 is past", "Wed Dec 30 is past"),
        ("got ['b', 'a']", "got ['b', 'c', 'a']"),
    ],
)
def test_another_value_neither_excuses_nor_blames(judge, theirs, ours):
    assert judge(saying(theirs), saying(ours)) == ("undecided", "unknown")


def test_a_librarys_error_from_another_function_is_another_failure(judge):
    library = '  File "/usr/lib/python3.12/json/decoder.py", line 355, in raw_decode\nValueError: no JSON\n'
    theirs, ours = (f'  File "shop/data.py", line 3, in {name}\n{library}' for name in ("prices", "rates"))
    assert judge(theirs, ours)[1] == "new"


def test_a_full_disk_in_a_test_is_only_suspected(judge):
    assert judge(saying("OSError: [Errno 28] No space left on device")) == ("undecided", "upstream")


@pytest.mark.parametrize(
    "line",
    [
        "E1229 10:00:01.123456    1234 main.go:12] no config",
        "Coverage 71% is below the minimum of 80%",
        "TIMEOUT after 30s: e2e",
        "✓ lint, ✗ types failed",
        "lint: 3 errors, 0 failures",
        "check schema ... FAILED (0 errors expected)",
    ],
)
def test_a_further_sign_of_failure(judge, line):
    assert judge(PYTEST, f"{line}\n{PYTEST}")[1] in ("new", "unknown")


def test_a_new_warning_may_fail_the_linter_too(judge):
    ours = f"{ESLINT}  4:1  warning  Unexpected console statement  no-console\n\n✖ 2 problems (1 error, 1 warning)\n"
    base = f"{ESLINT}\n✖ 1 problem (1 error, 0 warnings)\n"
    assert judge(base, ours, "eslint --max-warnings 0 .")[1] == "unknown"


def test_a_count_of_more_failures_than_are_named(judge):
    assert judge(PYTEST, PYTEST.replace("41 passed", "40 passed, 1 error"))[1] in ("new", "unknown")


def test_the_same_message_from_another_line_of_an_unedited_file(judge):
    assert judge(GO, GO.replace(".go:6", ".go:40"), diff="README.md")[0] != "excused"
    assert judge(GO, GO.replace(".go:6", ".go:40"), diff="tax/tax_test.go")[0] == "excused"


def test_a_package_that_exits_after_the_known_failure(judge):
    assert judge(GO, GO.replace("FAIL\nFAIL", "FAIL"))[1] == "unknown"
    closing, result = (f'{{"Package":"shop","Output":"FAIL{end}\\n"}}\n' for end in ("", "\\tshop\\t0.03s"))
    events = go_json("18:09:44")
    assert judge(events + closing + result, events + result)[1] == "unknown"


def test_the_same_words_from_another_package(judge):
    api = "@shop/api:test: cache miss, executing 3f2a\n" + labelled("@shop/api:test", JEST)
    error = "Error: no config\nstarted\n"
    assert judge(api)[0] == "excused"
    assert judge(labelled("@shop/api:test", error) + api, labelled("@shop/web:test", error) + api)[0] != "excused"
    assert judge(api, api + labelled("@shop/web:test", JEST))[0] != "excused"


@pytest.mark.parametrize("reason", ["error: failed to install hooks: a.yaml is invalid", "  GPL-3.0 is not allowed"])
def test_an_error_of_its_own_after_an_outage(judge, reason):
    assert judge(PYTEST, f"{NETWORK}{reason}\n")[1] in ("new", "unknown")


def test_an_outage_beside_the_failure_of_the_base(judge):
    assert judge(PYTEST, PYTEST + NETWORK)[1] == "unknown"


@pytest.mark.parametrize(
    ("log", "script"),
    [
        (PYTEST, "for part in api web; do\n  (cd $part && pytest)\ndone"),
        (PYTEST, "ls | while read part; do pytest $part || exit 1; done"),
        (PYTEST, "diff a.sql b.sql || rc=1\npytest || rc=1\nexit $rc"),
        (PYTEST, "pytest || rc=1\n./schema || rc=1\nexit $rc"),
        (PYTEST, "(cd api && pytest)\n(cd web && pytest)"),
        (PYTEST, 'pytest\ntest -z "$(git status --porcelain)"'),
        (PYTEST, "pytest\nif ! mypy .; then exit 1; fi"),
        (PYTEST, "pytest\nfound=$(mypy .)"),
        (PYTEST, "pytest\ncat a.json | jq -e .ok"),
        (PYTEST, "pytest\nenv A=1 mypy ."),
        (PYTEST, "pytest\nsource ci/e2e.sh"),
        (PYTEST, 'docker run shop sh -c "pytest && mypy ."'),
        (PYTEST, "pytest || { cat log; false; }\nmypy ."),
        (PYTEST, "set +e\npytest\nrc=$?\nif [ $rc -ne 0 ]; then exit $rc; fi\nmypy ."),
        (PYTEST, 'pytest -k "a or #b" && mypy .'),
        ("FAILED tests/test_tax.py::test_rate - assert 19 == 20\n+++++++ Timeout +++++++\n", "pytest"),
        (PYTEST, "bundle exec rake test rubocop"),
        (MOCHA, "npm run test:unit\nnpm run test:e2e"),
        (f"[INFO] Tests run: 4, Failures: 0, Errors: 0, Skipped: 0\n{MAVEN}", "mvn test\nmvn test -Pslow"),
        (TSC, "npm run build"),
        (f"{ESLINT}\n✖ 1 problem (1 error, 0 warnings)\n", "npm test"),
        (f'{PYTEST}ERROR: process "/bin/sh -c pytest" did not complete successfully: exit code: 1\n', "docker build ."),
        (GO.replace("FAIL\nFAIL", "panic: no rate [recovered]\n\t/shop/tax_test.go:9 +0x1d\nFAIL"), "go test ./..."),
        (JEST.replace("\nTests:", "      2 |   beforeAll(() => {\n    > 3 |     connect()\n\nTests:"), "npx jest"),
    ],
)
def test_work_that_did_not_run(judge, log, script):
    assert judge(log, script=script) == ("undecided", "upstream")


@pytest.mark.parametrize(
    ("later", "status"),
    [
        ("py: commands[1]> mypy shop\n", "undecided"),
        ("nox > mypy shop\n", "undecided"),
        ("> shop@1.0.0 posttest\n", "undecided"),
        ("[INFO] --- failsafe:3.2.5:verify (default) @ shop ---\n", "undecided"),
        ("All checks passed!\n", "undecided"),
        ("12 scenarios (12 passed)\n", "undecided"),
        ("py: commands[1]> coverage xml\n  py: OK (2.1 seconds)\n", "excused"),
    ],
)
def test_what_a_passing_run_goes_on_to(judge, later, status):
    assert judge(PYTEST, passing=PYTEST_PASSED + later) == (status, "upstream")


@pytest.mark.parametrize(
    ("log", "script"),
    [
        (PYTEST, 'pip install -e ".[test]"\npython -m pip --version\npytest | tee log\ncoverage xml'),
        (PYTEST, "createdb shop_test\n./scripts/start-db.sh\npython tools/seed.py\npytest"),
        (PYTEST, "source .venv/bin/activate\nexport TAG=$(git describe)\npytest"),
        (PYTEST, "pytest || status=$?\nmypy .\nexit $status"),
        (PYTEST, "pytest || rc=1\nmypy . || rc=1\nexit $rc"),
        (PYTEST_PASSED + PYTEST, "pytest tests/unit\npytest tests/slow"),
        (JEST, "corepack enable\npnpm i\npnpm test"),
        (PYTEST, "node -v\npip list\npython manage.py runserver &\npytest"),
        (TSC, "npx tsc --noEmit"),
    ],
)
def test_set_up_and_reporting_hide_nothing(judge, log, script):
    assert judge(log, script=script) == ("excused", "upstream")


@pytest.mark.parametrize(
    "script", ["tox -e py", "nox", "python ci/check.py", "mvn -B verify", "./gradlew check", "docker compose run tests"]
)
def test_only_a_passing_log_shows_that_a_wrapper_had_no_more_to_do(judge, script):
    assert judge(PYTEST, script=script) == ("undecided", "upstream")
    assert judge(PYTEST, script=script, passing=PYTEST_PASSED) == ("excused", "upstream")


@pytest.mark.parametrize("script", ["python ci/check.py", "./ci/check.py"])
@pytest.mark.parametrize(
    ("source", "status"), [("unittest.main()", "excused"), ('subprocess.run("pytest", check=True)', "undecided")]
)
def test_a_program_that_starts_no_others_is_the_tests(script, source, status):
    main = [{"jobs": {"test": {"script": script, "log": PYTEST}}}]
    files = {"ci/check.py": f"#!/usr/bin/env python3\n{source}\n"}
    with FakeGitHub({"files": files, "main": main, "pr": main[0]}) as github:
        assert triage(github).report["status"] == status


@pytest.mark.parametrize(("flags", "status"), [("-failfast", "undecided"), ("-mod=mod", "excused")])
def test_a_flag_in_the_steps_environment(flags, status, tmp_path):
    log = job(step("go test ./...", go_failure("TestTax", "got 19, want 20")))
    (tmp_path / "a.log").write_text(log.replace("##[endgroup]", f"env:\n  GOFLAGS: {flags}\n##[endgroup]"))
    ran = triagebot("classify", "--format", "json", tmp_path / "a.log", "--base", tmp_path / "a.log")
    assert ran.report["status"] == status


def test_a_runner_that_ends_on_its_failure_may_have_bailed(judge):
    last = f"    ✔ adds\n    1) rate\n\n{MOCHA}"
    assert judge(f"    1) rate\n    ✔ adds\n\n{MOCHA}")[0] == "excused"
    assert judge(last)[0] == "undecided"
    assert judge(last, passing="  54 passing (1s)\n")[0] == "undecided"
    assert judge(last, passing="  53 passing (1s)\n")[0] == "excused"


@pytest.mark.parametrize(
    ("count", "status"),
    [
        ("Test Suites: 1 failed, 1 skipped, 1 of 3 total", "undecided"),
        ("Test Suites: 1 failed, 1 skipped, 2 passed, 3 of 4 total", "excused"),
        (" Test Files  1 failed | 1 passed (3)", "undecided"),
        ("      Tests  1 failed | 1 passed (3)", "undecided"),
        ("      Tests  1 failed | 1 passed | 1 todo (3)", "excused"),
    ],
)
def test_a_count_short_of_the_runners_total(judge, count, status):
    assert judge(f"{JEST}{count}\n")[0] == status


def test_tests_that_were_skipped_did_not_run(judge):
    passing = "[INFO] Tests run: 4, Failures: 0, Errors: 0, Skipped: 0\n"
    assert judge(MAVEN, passing=passing)[0] == "excused"
    assert judge(MAVEN.replace("Skipped: 0", "Skipped: 3"), passing=passing)[0] == "undecided"


BRANCHES = "#!/bin/sh -e\ncase $1 in\n  unit)\n    pytest ;;\n  lint)\n    mypy . ;;\nesac\n"


@pytest.mark.parametrize(
    ("script", "files", "fault", "not_run"),
    [
        ("./ci/run", {"ci/run": "#!/bin/sh\nset -e\n./ci/make-fixtures\npytest\ncoverage xml\n"}, None, []),
        ("./ci/run unit", {"ci/run": BRANCHES}, None, []),
        ("./ci/run", {"ci/run": "#!/bin/bash\nset -o errexit\npytest\n./check-schema\n"}, None, ["./check-schema"]),
        ("sh -e test.sh", {"api/test.sh": "./unit.sh", "api/unit.sh": "pytest && mypy ."}, None, ["mypy ."]),
        ("./ci/run", {"ci/run": "#!/bin/sh\npytest -x\n"}, None, ["the tests after the failure"]),
        ("./ci/run", {"ci/run": "#!/bin/sh\npytest\n"}, "GET */contents/ci/run", ["could not be read"]),
        ("yarn test", {"package.json": '{"scripts": {"posttest": "eslint ."}}'}, None, ["posttest"]),
        ("yarn test", {"package.json": '{"scripts": {"posttest": "codecov"}}'}, None, []),
    ],
)
def test_the_repositorys_scripts_are_followed(script, files, fault, not_run):
    failed, passed = {"script": script, "log": PYTEST}, {"script": script, "log": PYTEST_PASSED, "result": "passed"}
    main = [{"jobs": {"test": passed}}, {"jobs": {"test": failed}}]
    world = {"files": files, "main": main, "pr": {"jobs": {"test": failed}}}
    with FakeGitHub(world | {"faults": [{"route": fault, "status": 403}] if fault else []}) as github:
        judged = triage(github).jobs["test"]
    assert (judged["verdict"], len(judged["not_run"])) == ("upstream", len(not_run))
    assert all(part in work for part, work in zip(not_run, judged["not_run"], strict=True))


def test_classify_follows_a_script_of_the_checkout(judge, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    subprocess.run(["git", "init", "-q"], check=True)
    (tmp_path / "ci").write_text("#!/bin/sh -e\npytest\nmypy .\n")
    assert judge(PYTEST) == ("undecided", "upstream")


def test_the_last_of_two_checks_hides_nothing(judge):
    ruff, mypy = "All checks passed!\n", "Success: no issues found in 2 source files\n"
    assert judge(f"{ruff}a.py:2: error: No rate  [name-defined]\n", passing=ruff + mypy)[0] == "excused"
    assert judge("a.py:1:8: F401 `os` imported but unused\n", passing=ruff + mypy) == ("undecided", "upstream")


def go_json(clock):
    events = [
        '"Action":"output","Package":"shop","Test":"TestTill","Output":"    a_test.go:4: got the expected error\\n"',
        '"Action":"output","Package":"shop","Test":"TestRate","Output":"    a_test.go:6: got 19\\n"',
        '"Action":"fail","Package":"shop","Test":"TestRate","Elapsed":0',
    ]
    return "".join(f'{{"Time":"2026-12-29T{clock}Z",{event}}}\n' for event in events)


@pytest.mark.parametrize(
    ("theirs", "ours"),
    [
        (JEST, JEST.replace("52 passed, 53", "54 passed, 55")),
        (PYTEST, f"{PYTEST}  1 passed (11.4s)\n"),
        (go_json("18:09:44.163"), go_json("19:00:01.2")),
        (JEST, f"PASS a.test.js\n  refunds\n    when the request failed\n      ✓ tries again\n\n{JEST}"),
        tuple(f"  console.error\n    Error: order {number} was lost\n\n{JEST}" for number in (4767, 8253)),
        tuple(f"=== RUN   TestRate\n2026/12/29 18:09:18 request {number} failed\n{GO}" for number in (45, 79)),
        tuple(f"node0 2026-12-{day}T02:07:31.15Z could not bind\n{PYTEST}" for day in (28, 29)),
        tuple(f"would reformat a.py\n1 file would be reformatted, {rest} left.\n" for rest in ("1 file", "2 files")),
    ],
)
def test_harmless_differences(judge, theirs, ours):
    assert judge(theirs, ours) == ("excused", "upstream")
