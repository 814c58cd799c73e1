"""May the change merge? Each of the six conditions, on a failure that the base has too."""

import json
import os
import random
import subprocess

import pytest
from bot import triage, triagebot
from fake_github import FakeGitHub
from fake_github.events import action_environment
from log_pairs import ESLINT, GO, JEST, MAVEN, MOCHA, PYTEST, PYTEST_PASSED, TSC, go_json, judged_in
from places import DATA

LINT = f"{ESLINT}\n✖ 1 problem (1 error, 0 warnings)\n"
RSPEC = (
    "Failures:\n\n  1) Tax rate is twenty\n     Failure/Error: expect(rate).to eq(20)\n\n       expected: 20\n"
    "     # ./spec/tax_spec.rb:3:in `block'\n\n42 examples, 1 failure\n"
)
PLAIN = {"script": "pytest", "log": PYTEST}


def unmet_in(report):
    """Return the names of the conditions that are not met, having checked that the status agrees."""
    conditions = {unmet["condition"] for job in report["jobs"] for unmet in job["unmet"]}
    assert report["status"] == ("undecided" if conditions else "excused"), report["jobs"][0]["reason"]
    return conditions


@pytest.fixture
def unmet(tmp_path):
    return lambda *logs, **more: unmet_in(judged_in(tmp_path, *logs, **more))


def on_github(jobs, settings="", **world):
    """Return the report on a pull request whose jobs end as the base's do."""
    files = world.pop("files", {}) | ({".github/triagebot.yml": settings} if settings else {})
    with FakeGitHub({"main": [{"jobs": jobs}], "pr": {"jobs": jobs}, "files": files} | world) as github:
        return triage(github).report


# The evidence is about this code


def test_a_flake_goes_green_only_by_passing():
    flaked = [{"jobs": {"test": [PLAIN, "passed"]}}, {"jobs": {"test": "passed"}}]
    report = on_github({"test": PLAIN}, main=flaked)
    assert (report["jobs"][0]["verdict"], unmet_in(report)) == ("flaky", {"evidence-fits"})


def workflow(text):
    return {".github/workflows/ci.yml": f"name: CI\n{text}"}


@pytest.mark.parametrize(("pushed", "conditions"), [("docs/tax.md", set()), ("src/tax.py", {"evidence-fits"})])
@pytest.mark.parametrize("only", ["paths: ['src/**']", "paths-ignore: ['**/*.md']"])
def test_an_earlier_run_stands_in_only_if_the_filter_skipped_the_workflow(only, pushed, conditions):
    files = workflow(f"on: {{pull_request: , push: {{{only}}}}}\njobs: {{test: {{}}}}")
    main = [{"jobs": {"test": PLAIN}}, {"diff": {pushed: None}}]
    assert unmet_in(on_github({"test": PLAIN}, main=main, files=files)) == conditions


@pytest.mark.parametrize(("between", "conditions"), [("docs/vat.md", set()), ("src/tax.py", {"evidence-fits"})])
@pytest.mark.parametrize("last", [{"diff": {"docs/tax.md": None}}, {"jobs": {"test": "skipped", "lint": "passed"}}])
def test_a_commit_with_no_run_may_have_mended_the_job(last, between, conditions):
    files = workflow("on: {pull_request: , push: {paths: ['src/**']}}\njobs: {test: {}, lint: {}}")
    main = [{"jobs": {"test": PLAIN}}, {"diff": {between: None}}, last]
    assert unmet_in(on_github({"test": PLAIN}, main=main, files=files)) == conditions


@pytest.mark.parametrize(("ending", "conditions"), [("fail-fast", set()), ("superseded", {"evidence-fits"})])
def test_a_sibling_stands_in_only_if_fail_fast_cancelled_the_job(ending, conditions):
    main = [{"jobs": {"test (a)": PLAIN, "test (b)": ending}}]
    assert unmet_in(on_github({"test (a)": PLAIN, "test (b)": PLAIN}, main=main)) == conditions


def test_a_matrix_that_names_its_own_jobs_has_siblings():
    files = workflow("on: push\njobs: {test: {name: '${{ matrix.os }} / ${{ matrix.python }}'}}")
    main = [{"jobs": {"linux / 3.11": PLAIN, "macos / 3.12": "fail-fast"}}]
    assert unmet_in(on_github({"linux / 3.11": PLAIN, "macos / 3.12": PLAIN}, main=main, files=files)) == set()


@pytest.mark.parametrize(
    ("script", "conditions"),
    [
        ("echo Something failed; exit 1", set()),
        ('[ "failure" = success ]', set()),
        ("./dist/shop --selftest", {"evidence-fits"}),
        ("./dist/shop --selftest && echo success", {"evidence-fits"}),
        ('if [[ "failure" != success || "a" != success ]]; then\n  echo "::error::Red" >&2\n  exit 1\nfi', set()),
        ("./run-jobs --smoke", {"evidence-fits"}),
        ('test "$(./dist/shop --selftest)" = success', {"evidence-fits"}),
        ("echo ping | ./dist/shop", {"evidence-fits"}),
        ("""jq --exit-status 'all(.result == "success")' <<< "$NEEDS\"""", set()),
    ],
)
def test_only_a_job_that_does_nothing_but_report_is_exempt(script, conditions):
    assert (
        unmet_in(on_github({"test": PLAIN, "all": {"needs": "test", "checkout": False, "script": script}}))
        == conditions
    )


@pytest.mark.parametrize(
    ("script", "conditions"), [('echo "${{ toJSON(needs) }}"', set()), ("./smoke-test", {"nothing-skipped"})]
)
def test_a_summary_jobs_later_steps_must_only_report_too(script, conditions):
    summary = {"needs": "test", "checkout": False, "script": "exit 1", "then": [{"step": "Next", "script": script}]}
    assert unmet_in(on_github({"test": PLAIN, "all": summary})) == conditions


# The change leaves the failing check alone


@pytest.mark.parametrize(
    ("log", "script", "diff"),
    [
        (RSPEC, "rspec", {"spec/tax_spec.rb": " x\n y\n z\n w\n it 'rate is twenty' do\n+  check(total)\n"}),
        (MAVEN, "mvn test", {"src/test/java/VatTest.java": " @Test void rate() {\n+  check(total);\n"}),
    ],
)
def test_an_edit_to_the_failing_test(log, script, diff):
    jobs = {"test": {"script": script, "log": log}}
    assert unmet_in(on_github(jobs, pr={"jobs": jobs, "diff": diff})) == {"check-untouched"}


@pytest.mark.parametrize(
    "opening",
    ["  it(\n     'rate',\n     () => {", "  it.each([\n     1,\n   ])('rate', () => {", "  it(title, () => {"],
)
def test_an_edit_to_a_test_whose_first_line_has_no_title(opening):
    jobs = {"test": {"script": "npx jest", "log": JEST}}

    def unmet_by(hunk):
        diff = {"src/tax.test.js": f" describe('tax', () => {{\n{hunk}"}
        return unmet_in(on_github(jobs, pr={"jobs": jobs, "diff": diff}))

    assert unmet_by(f" {opening}\n+      check(total);\n") == {"check-untouched"}
    assert unmet_by("+  it(\n+    'zone',\n+    () => check(zone),\n+  );\n") == set()


def test_an_edit_to_a_file_that_fails_as_a_whole(unmet):
    log = "would reformat a.py\n1 file would be reformatted.\n"
    assert unmet(log, script="black --check .", diff="b.py") == set()
    assert unmet(log, script="black --check .", diff="a.py") == {"check-untouched"}


@pytest.mark.parametrize(("line", "conditions"), [(2, {"check-untouched"}), (3, set())])
def test_an_edit_to_any_line_of_the_stack(line, conditions):
    stack = "      at rate (src/tax.js:9:3)\n      at total (src/cart.js:2:5)\n      at src/tax.test.js:4:1\n\nTests:"
    jobs = {"test": {"script": "npx jest", "log": JEST.replace("Tests:", stack)}}
    diff = {"src/cart.js": " same\n" * (line - 1) + "+edited\n"}
    assert unmet_in(on_github(jobs, pr={"jobs": jobs, "diff": diff})) == conditions


# Nothing new was printed


@pytest.mark.parametrize("count", ["1 xfailed", "2 deselected"])
def test_a_count_of_tests_that_neither_passed_nor_failed(unmet, count):
    ours = PYTEST.replace("41 passed", f"44 passed, {count}")
    assert "nothing-new-printed" in unmet(PYTEST, ours)
    assert unmet(ours) == set()


@pytest.mark.parametrize("line", ["1 snapshot unused.", "3 connections were left open"])
def test_a_line_after_the_summary(unmet, line):
    assert unmet(PYTEST, f"{PYTEST}{line}\n") == {"nothing-new-printed"}
    assert unmet(PYTEST, f"{PYTEST}{line}\n", passing=f"{PYTEST_PASSED}{line}\n") == set()


def test_a_new_warning_may_fail_the_linter_too(unmet):
    ours = f"{ESLINT}  4:1  warning  Unexpected console statement  no-console\n\n✖ 2 problems (1 error, 1 warning)\n"
    assert unmet(LINT, ours, script="eslint --max-warnings 0 .") == {"nothing-new-printed"}


def test_a_package_that_exits_after_the_known_failure(tmp_path):
    closing, result = (f'{{"Package":"shop","Output":"FAIL{end}\\n"}}\n' for end in ("", "\\tshop\\t0.03s"))
    events = go_json("18:09:44")
    for theirs, ours in ((GO, GO.replace("FAIL\nFAIL", "FAIL")), (events + closing + result, events + result)):
        assert judged_in(tmp_path, theirs, ours, "go test ./...")["status"] == "undecided"


def test_what_testmain_prints_after_the_tests(unmet):
    ours = GO.replace("FAIL\nFAIL", "FAIL\nthe schema has drifted\nFAIL") + "ok  \texample.com/shop/till\t0.1s\n"
    assert unmet(GO, ours, "go test ./...") == {"nothing-new-printed"}


def test_times_and_counts_of_passed_tests_may_differ(unmet):
    assert unmet(PYTEST, PYTEST.replace("41 passed in 1.20s", "44 passed in 2.01s")) == set()
    assert unmet(f"{JEST}Time:        1.2 s\n", f"{JEST}Time:        0.95 s, estimated 2 s\n", "npx jest") == set()


# The step had nothing more to do


@pytest.mark.parametrize(
    ("log", "script"),
    [
        (PYTEST, "source .venv/bin/activate\nexport TZ=UTC\ncd api\npytest -q"),
        (PYTEST, "uv run --locked python -m pytest \\\n  -k 'a or #b'  # the quick ones"),
        (PYTEST, "cd api && CI=1 .venv/bin/pytest"),
        (JEST, "npx jest --ci"),
        (PYTEST, "source ci/common.sh\ncoverage run --source shop -m pytest"),
        (JEST, "node --experimental-vm-modules node_modules/jest/bin/jest.js"),
        (GO, "go test -race ./..."),
        (MAVEN, "mvn -B test"),
        (TSC, "npx tsc --noEmit"),
        (LINT, "npx eslint ."),
    ],
)
def test_one_plain_call(unmet, log, script):
    assert unmet(log, script=script) == set()


@pytest.mark.parametrize(
    "script",
    [
        "pytest\ncoverage xml",
        "pytest | tee log",
        "pytest || status=$?\nmypy .\nexit $status",
        "for part in api web; do\n  (cd $part && pytest)\ndone",
        "pytest tests/unit\npytest tests/slow",
        'pytest -k "a or #b" && mypy .',
        "export TAG=$(./ci/check)\npytest",
        "source ci/e2e.sh\npytest",
        'docker run shop sh -c "pytest && mypy ."',
        "./ci/run",
        "make test",
        "tox -e py",
        "mvn -B verify",
        "./gradlew check",
        "python ci/check.py",
    ],
)
def test_anything_else_is_unknown_work_even_beside_a_passing_log(unmet, script):
    assert "plain-command" in unmet(PYTEST, script=script, passing=PYTEST_PASSED)


@pytest.mark.parametrize(
    ("scripts", "conditions"),
    [
        ({"test": "jest --ci", "postinstall": "husky"}, set()),
        ({"test": "npm run unit", "unit": "cross-env TZ=UTC jest"}, set()),
        ({"test": "jest", "posttest": "codecov"}, {"plain-command"}),
        ({"test": "jest && eslint ."}, {"plain-command"}),
        ({"test": "npm run test"}, {"plain-command"}),
    ],
)
def test_a_script_of_package_json(scripts, conditions):
    files = {"package.json": json.dumps({"scripts": scripts})}
    assert unmet_in(on_github({"test": {"script": "npm test", "log": JEST}}, files=files)) == conditions


def test_a_log_that_shows_no_script_needs_the_users_word(classify):
    assert classify(PYTEST, base=PYTEST)["not_run"] and not classify(PYTEST, "--only-tests", base=PYTEST)["not_run"]


def test_only_tests_waives_a_wrapper_but_not_the_runners_own_stopping():
    tox = {"script": "tox -e py", "step": "Run tox", "log": PYTEST}
    stopped = tox | {"log": "!!!!!!!! stopping after 1 failures !!!!!!!!\n" + PYTEST}
    assert unmet_in(on_github({"test": tox}, "only-tests: [run tox]")) == {"plain-command"}
    assert unmet_in(on_github({"test": tox}, "only-tests: ['Run *']")) == set()
    assert unmet_in(on_github({"test": stopped}, "only-tests: [Run tox]")) == {"tool-finished"}


BEFORE = ["cd .", "export TZ=UTC", "source env.sh", "set -e", "set +e", "set -o pipefail", "# WORK", "", "A=1"]
CALLS = [
    "pytest",
    "pytest -q",
    "CI=1 pytest",
    "timeout 60 pytest",
    "pytest -k 'a && b'",
    "pytest \\\n  -q",
    "exec pytest",
]
AROUND = [
    *["RUN"] * 12,
    "RUN && WORK",
    "RUN &&\n  WORK",
    "RUN; WORK",
    "RUN\nWORK",
    "RUN # && WORK",
    "RUN '#' && WORK",
    "RUN a#b && WORK",
    "RUN \\\\\nWORK",
    'RUN "\\"" && WORK "\\""',
    "RUN $'\\'' && WORK $'\\''",
    "RUN 2>&1 && WORK",
    "RUN || exit 1\nWORK",
    "RUN | cat\nWORK",
    "(RUN) && WORK",
    "{ RUN; }\nWORK",
    "if RUN; then WORK; else exit 1; fi",
    "trap '[ $? = 0 ] && WORK' EXIT\nRUN",
    "for part in a b; do RUN; WORK; done",
    'bash -c "RUN && WORK"',
    'bash -ec "RUN\nWORK"',
    'eval "RUN && WORK"',
    "RUN <<END && WORK\nEND",
    "export A=$(RUN && WORK)\nRUN",
    "source env.sh && RUN && source more.sh",
]


def test_bash_as_the_judge(tmp_path):
    """Run each script with failing tests and then with passing ones. What ran only in the second was never tested."""
    tools = {"pytest": 'echo pytest >> ran\nprintf %s "$OUTPUT"\nexit $CODE', "mypy": "echo mypy >> ran"}
    for name, body in tools.items():
        (tmp_path / name).write_text(f"#!/bin/sh\n{body}\n")
        (tmp_path / name).chmod(0o755)
    (tmp_path / "env.sh").write_text("export B=2\n")
    (tmp_path / "more.sh").write_text("mypy .\n")

    def run(script, output, code):
        (tmp_path / "ran").write_text("")
        env = {"PATH": f"{tmp_path}:{os.environ['PATH']}", "OUTPUT": output, "CODE": str(code)}
        ran = subprocess.run(["bash", "-ec", script], cwd=tmp_path, env=env, capture_output=True, text=True)
        return ran, (tmp_path / "ran").read_text()

    chance, statuses = random.Random(1), []
    for around in AROUND * 3:
        body = around.replace("RUN", chance.choice(CALLS))
        script = "\n".join([*chance.sample(BEFORE, chance.randint(0, 2)), body]).replace("WORK", "mypy .").strip()
        (failing, ran), (_, would_run) = run(script, PYTEST, 1), run(script, PYTEST_PASSED, 0)
        if failing.returncode:
            status = judged_in(tmp_path, failing.stdout, script=script, code=failing.returncode)["status"]
            assert status != "excused" or ran == would_run, script
            statuses.append(status)
    assert statuses.count("excused") > 20 and statuses.count("undecided") > 20


# The tool finished


@pytest.mark.parametrize(
    ("log", "script"),
    [
        (PYTEST, "pytest -x"),
        (GO, "GOFLAGS=-failfast go test ./..."),
        (PYTEST, "pytest --cov --no-cov-on-fail"),
        ("FAILED tests/test_tax.py::test_rate - assert 19 == 20\n+++++++ Timeout +++++++\n", "pytest"),
        (GO.replace("FAIL\nFAIL", "panic: no rate [recovered]\n\t/shop/tax_test.go:9 +0x1d\nFAIL"), "go test ./..."),
        (JEST.replace("\nTests:", "      2 |   beforeAll(() => {\n    > 3 |     connect()\n\nTests:"), "npx jest"),
        (f"{JEST}Test Suites: 1 failed, 1 skipped, 1 of 3 total\n", "npx jest"),
        (f"{JEST} Test Files  1 failed | 1 passed (3)\n", "npx vitest"),
        (f"{JEST}      Tests  1 failed | 1 passed (3)\n", "npx vitest"),
    ],
)
def test_a_tool_that_stopped(unmet, log, script):
    assert unmet(log, script=script) == {"tool-finished"}


def test_a_test_binary_that_exits_without_its_count(unmet):
    log = (DATA / "outputs/cargo-no-fail-fast.log").read_text()
    exited = "running 1 test\nerror: test failed, to rerun pass `--test till`\n"
    assert unmet(log, script="cargo test --no-fail-fast", code=101) == set()
    assert unmet(exited + log, script="cargo test --no-fail-fast", code=101) == {"tool-finished"}


@pytest.mark.parametrize(
    "count",
    ["Test Suites: 1 failed, 1 skipped, 2 passed, 3 of 4 total", "      Tests  1 failed | 1 passed | 1 todo (3)"],
)
def test_a_count_that_adds_up(unmet, count):
    assert unmet(f"{JEST}{count}\n", script="npx jest") == set()


@pytest.mark.parametrize(("flags", "conditions"), [("-failfast", {"tool-finished"}), ("-mod=mod", set())])
def test_a_flag_in_the_steps_environment(unmet, flags, conditions):
    assert unmet(GO, script="go test ./...", env=f"env:\n  GOFLAGS: {flags}\n") == conditions


def test_a_threshold_that_only_the_passing_run_checked(unmet):
    passing = f"Required test coverage of 90% reached. Total coverage: 95.00%\n{PYTEST_PASSED}"
    assert unmet(PYTEST, passing=passing) == {"plain-command"}


@pytest.mark.parametrize(
    ("path", "conditions"),
    [("tests/test_cart.py", set()), ("docs/cart.md", {"tool-finished"}), ("test/cart_test.rb", {"tool-finished"})],
)
def test_only_a_deleted_test_of_that_language_accounts_for_one_fewer(path, conditions):
    ours = {"jobs": {"test": PLAIN | {"log": PYTEST.replace("41", "40")}}, "diff": {path: "-def test_total():\n"}}
    assert unmet_in(on_github({"test": PLAIN}, pr=ours)) == conditions


def test_a_package_that_the_change_removes_need_not_run():
    base = {"script": "go test ./...", "log": f"ok  \texample.com/shop/till\t0.1s\n{GO}"}
    ours = {"jobs": {"test": base | {"log": GO}}}
    assert unmet_in(on_github({"test": base}, pr=ours)) == {"tool-finished"}
    assert unmet_in(on_github({"test": base}, pr=ours | {"diff": {"till/till_test.go": "removed"}})) == set()


def test_gradles_count_is_compared_with_the_bases(unmet):
    log = "> Task :test FAILED\n\nTaxTest > rate() FAILED\n    AssertionError: 19\n\n42 tests completed, 1 failed\n"
    assert unmet(log, script="./gradlew test --continue") == set()
    assert unmet(log, log.replace("42", "33"), "./gradlew test --continue") == {"tool-finished"}


def test_a_gradle_check_that_depends_on_the_failed_task(unmet):
    log = "> Task :test FAILED\n\nTaxTest > rate() FAILED\n    AssertionError: 19\n\n42 tests completed, 1 failed\n"
    script, passed = "./gradlew test --continue", "> Task :test\n> Task :jacocoTestReport\n"
    assert unmet(log, script=script, passing=passed) == set()
    assert unmet(log, script=script, passing=f"{passed}> Task :jacocoTestCoverageVerification\n") == {"plain-command"}


def test_an_exit_code_that_failed_tests_do_not_give(unmet):
    assert unmet(PYTEST, code=3) == {"tool-finished"}


def test_a_runner_that_ends_on_its_failure_may_have_bailed(unmet):
    last = f"    ✔ adds\n    1) rate\n\n{MOCHA}"
    assert unmet(f"    1) rate\n    ✔ adds\n\n{MOCHA}", script="mocha") == set()
    assert unmet(last, script="mocha") == {"tool-finished"}
    assert unmet(last, script="mocha", passing="  54 passing (1s)\n") == {"tool-finished"}
    assert unmet(last, script="mocha", passing="  53 passing (1s)\n") == set()


def test_tests_that_were_skipped_did_not_run(unmet):
    passing = "[INFO] Tests run: 4, Failures: 0, Errors: 0, Skipped: 0\n"
    assert unmet(MAVEN, script="mvn test", passing=passing) == set()
    assert unmet(MAVEN.replace("Skipped: 0", "Skipped: 3"), script="mvn test", passing=passing) == {"tool-finished"}


@pytest.mark.parametrize(("failed", "passed", "is_green"), [(10, 5, True), (11, 50, False), (11, 100, True)])
def test_only_a_few_tests_may_fail(unmet, failed, passed, is_green):
    names = (f"FAILED tests/test_tax.py::test_{letter} - assert 19 == 20\n" for letter in "abcdefghijk"[:failed])
    log = f"{''.join(names)}===== {failed} failed, {passed} passed in 1.20s =====\n"
    assert unmet(log) == (set() if is_green else {"tool-finished"})


# The failure skipped or cancelled nothing


@pytest.mark.parametrize(
    ("jobs", "name"),
    [
        ({"test": PLAIN | {"then": ["Coverage report"]}}, "Coverage report"),
        ({"test": PLAIN | {"step": "Test", "then": ["Post Test"]}}, "Post Test"),
        ({"test": PLAIN, "store-service": {"result": "skipped", "needs": ["test"]}}, "store-service"),
        ({"test (3.11)": PLAIN, "test (3.12)": "fail-fast"}, "test (3.12)"),
    ],
)
def test_skipped_work_counts_until_a_maintainer_waives_it(jobs, name):
    report = on_github(jobs)
    assert unmet_in(report) == {"nothing-skipped"} and name in json.dumps([job["not_run"] for job in report["jobs"]])
    assert unmet_in(on_github(jobs, f"may-skip: ['{name.upper()}']")) == {"nothing-skipped"}
    assert unmet_in(on_github(jobs, f"may-skip: ['{name}']")) == set()


def test_a_job_under_never_excuse_may_not_be_skipped():
    jobs = {"test": PLAIN, "security": {"result": "skipped", "needs": ["test"]}}
    assert unmet_in(on_github(jobs, "may-skip: ['*']\nnever-excuse: [security]")) == {"nothing-skipped"}


def test_the_job_that_is_needed_is_found_among_similar_names():
    jobs = "{a: {name: Build}, B: {name: 'Build (${{ matrix.os }})'}, e2e: {needs: b}}"
    report = on_github({"Build (linux)": PLAIN, "e2e": "skipped"}, files=workflow(f"on: push\njobs: {jobs}"))
    assert unmet_in(report) == {"nothing-skipped"}


def test_a_name_that_matches_nothing_is_reported():
    notes = on_github({"test": PLAIN}, "may-skip: [Uplaod]\nnever-excuse: [security]")["notes"]
    assert ["Uplaod" in " ".join(notes), "security" in " ".join(notes)] == [True, True]


@pytest.mark.parametrize("names", ["security, licences", "[Security]", "[security]", "['secur*']"])
def test_never_excuse_errs_towards_matching(names, tmp_path):
    jobs = {"security (3.11)": PLAIN}
    world = {"main": [{"jobs": jobs}], "pr": {"jobs": jobs}}
    with FakeGitHub(world | {"files": {".github/triagebot.yml": f"status: true\nnever-excuse: {names}"}}) as github:
        event = action_environment(github.world, {"event": "workflow_run"}, tmp_path)
        triagebot("action", env=github.environment() | event)
        assert github.world.pull.head.latest_statuses["triagebot"].state == "failure"
