"""A finding's `path` and `command` start at the repository's root. scripts/check_commands.py runs the real tools."""

import os
import subprocess
import sys
from pathlib import Path

import monorepo
import pytest
from bot import triage, triagebot
from fake_github import FakeGitHub

WORKSPACE = "/home/runner/work/shop/shop"
PYTEST = "FAILED tests/test_cart.py::test_total - assert 1 == 2\n"
RUFF = "{}:1:8: F401 `os` imported but unused\n"


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    monorepo.check_out(root := tmp_path_factory.mktemp("shop"))
    return root


@pytest.fixture
def placed(tmp_path, monkeypatch):
    def classify(folder, output, script=None):
        header = f"##[group]Run it\n{script}\nshell: /usr/bin/bash -e {{0}}\n##[endgroup]\n" if script else ""
        (log := tmp_path / "job.log").write_text(header + output)
        monkeypatch.chdir(folder)
        found = triagebot("classify", "--format", "json", log).report["jobs"][0]["findings"][0]
        return found["path"], found["command"]

    return classify


@pytest.mark.parametrize("name", monorepo.JOBS)
def test_real_logs_from_anywhere_in_the_checkout(name, checkout, placed):
    job = monorepo.JOBS[name]
    assert placed(checkout / "go", (monorepo.FOLDER / f"{name}.log").read_text()) == (job["path"], job["command"])


def test_a_pytest_command_gives_the_same_failure(checkout):
    environment = {
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.defpath}",
        "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
    }
    command = monorepo.JOBS["pytest-in-service"]["command"]
    ran = subprocess.run(command, shell=True, cwd=checkout, env=environment, capture_output=True, text=True)
    assert "FAILED tests/test_cart.py::test_total[DE] - KeyError: 'de'" in ran.stdout


@pytest.mark.parametrize(
    ("output", "script", "path"),
    [
        (PYTEST, None, None),
        (PYTEST, "pytest", None),  # the step may have a working directory
        (f"rootdir: {WORKSPACE}/api\n{PYTEST}", None, "api/tests/test_cart.py"),
        (f"rootdir: {WORKSPACE}/tests\n{PYTEST}", None, "tests/test_cart.py"),
        (f"rootdir: D:\\a\\shop\\shop\\api\n{PYTEST}", None, "api/tests/test_cart.py"),
        (f"rootdir: /app\n{PYTEST}", None, None),
        (PYTEST, 'pushd web; npm ci; popd\ncd "$GITHUB_WORKSPACE/api"\npytest', "api/tests/test_cart.py"),
        (PYTEST, "cd api && pytest\ncd ../billing && pytest", None),
        (PYTEST, "cd $SERVICE && pytest", None),
        (RUFF.format(f"{WORKSPACE}/api/tax.py"), None, "api/tax.py"),
        (RUFF.format(f"{WORKSPACE}/.venv/lib/python3.12/site-packages/tax.py"), None, None),
        (RUFF.format("../tax.py"), "cd api && flake8 ..", None),
    ],
)
def test_with_no_checkout_only_the_logs_word_places_a_file(output, script, path, tmp_path, placed):
    assert placed(tmp_path, output, script)[0] == path


@pytest.mark.parametrize(
    ("output", "script", "expected"),
    [
        (f"rootdir: /home/me/shop/services/api\n{PYTEST}", None, "(cd services/api && pytest {})"),
        (PYTEST, "cd billing\nuv run pytest -x -c ci.ini", "(cd services/billing && uv run pytest {} -c ci.ini)"),
        (PYTEST, "cd services/api\n./ci/test", "(cd services/api && pytest {})"),
        (PYTEST, "for s in api billing; do (cd services/$s && pytest); done", None),
    ],
)
def test_a_name_that_two_packages_share(output, script, expected, checkout, placed):
    assert placed(checkout, output, script)[1] == (expected and expected.format("tests/test_cart.py::test_total"))


def test_a_whole_path_is_named_from_the_folder_that_the_tool_runs_in(checkout, placed):
    log = f"{WORKSPACE}/js/packages/mail/checks/send.js\n  2:7  error  'a' is not defined  no-undef\n"
    assert placed(checkout, log)[1] == "(cd js/packages/mail && npx eslint --fix checks/send.js)"


def test_another_repositorys_checkout_is_not_used(checkout, placed):
    log = f"rootdir: {WORKSPACE}/till\nFAILED tests/test_till.py::test_opens - assert 0\n"
    assert placed(checkout, log) == ("till/tests/test_till.py", "(cd till && pytest tests/test_till.py::test_opens)")


def test_a_file_that_the_repository_lacks_gets_no_command():
    with FakeGitHub({"pr": {"jobs": {"a": PYTEST}}}) as github:
        found = triage(github).jobs["a"]["findings"][0]
    assert (found["file"], found["path"], found["command"]) == ("tests/test_cart.py", None, None)


def test_a_hostile_folder_stays_one_word(tmp_path, placed):
    command = placed(tmp_path, f"rootdir: {WORKSPACE}/-a; touch $(x)\n{PYTEST}")[1]
    assert command == "(cd './-a; touch $(x)' && pytest tests/test_cart.py::test_total)"


@pytest.mark.parametrize("faults", [[], [{"route": "*/git/trees/*", "status": 404}]], ids=["tree", "no-tree"])
@pytest.mark.parametrize(("service", "rule"), [("billing", "in-the-diff"), ("api", "not-on-base")])
def test_the_working_directory_decides_which_namesake_is_to_blame(service, rule, faults):
    log = f"rootdir: {WORKSPACE}/services/billing\n{PYTEST}"
    pull = {"jobs": {"a": log}, "diff": {f"services/{service}/tests/test_cart.py": "+import os"}}
    with FakeGitHub(
        {"files": monorepo.FILES, "main": [{"jobs": {"a": "passed"}}], "pr": pull, "faults": faults}
    ) as github:
        assert triage(github).jobs["a"]["rule"] == rule
