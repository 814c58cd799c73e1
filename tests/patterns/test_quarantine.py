"""The key `tests`: how it is read, which tests it names, and its drafts."""

import random
from datetime import UTC, datetime, timedelta

import pytest
import yaml
from pattern_repo import repo_fixture as repo_fixture

from triagebot.model.errors import FileMistake
from triagebot.model.testnames import is_named
from triagebot.patterns.library import parse_file
from triagebot.patterns.quarantine import draft

TODAY = datetime.now(UTC).date()
SYNC = "tests/test_sync.py::test_inventory"


def quarantine(**changes):
    spec = {"id": "quarantine.sync", "tests": SYNC, "verdict": "flaky", "expires": str(TODAY + timedelta(30))}
    return {key: value for key, value in (spec | changes).items() if value is not None}


def read(spec):
    return parse_file("q.yml", yaml.dump({"patterns": [spec]}).encode()).patterns[0]


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({"verdict": None}, "needs `verdict`"),
        ({"expires": None}, "must expire"),
        ({"match": "abc"}, "has both"),
        ({"tests": None}, "`match` is missing"),
        ({"tests": []}, "is empty"),
        ({"unless": "abc"}, "does nothing"),
        *(({"tests": [SYNC, glob]}, "every test") for glob in ("*", "**", "*::*", "tests/*", "*.py::test_*", "*e*")),
    ],
)
def test_a_mistake_is_refused(changes, said):
    with pytest.raises(FileMistake, match=said):
        read(quarantine(**changes))


@pytest.mark.parametrize("glob", ["tests/db/*", "tests/test_sync.py::*", "*::test_inventory", "test", "同期*"])
def test_a_glob_with_a_word_of_its_own_is_read(glob):
    assert read(quarantine(tests=glob)).known_issue.quarantine


@pytest.mark.parametrize(
    ("test", "glob", "named"),
    [
        (SYNC, SYNC, True),
        (SYNC + "[eu]", SYNC, True),
        (SYNC + "[eu]", SYNC + "[us]", False),
        (SYNC + "[eu-1]", SYNC + "[eu-*]", True),
        (SYNC + "_twice", SYNC, False),
        (SYNC, "test_inventory", True),
        (SYNC, "test_inv*", True),
        (SYNC, "inventory", False),
        (SYNC, "tests/test_other.py::test_inventory", False),
        (SYNC, "tests/test_sync.py::*", True),
        ("tests/test_sync_more.py::test_a", "tests/test_sync.py::*", False),
        ("tests.test_sync.test_inventory", SYNC, True),
        ("cart › 2 * 3", r"cart › 2 \* 3", True),
        ("cart › 2 + 3", r"cart › 2 \* 3", False),
        ("cart › is it?", "cart › is*?", True),
        ("cart › is it!", "cart › is*?", False),
        ("a" * 1000 + "b", "a" * 1000 + "c", False),
    ],
)
def test_which_tests_a_name_covers(test, glob, named):
    assert is_named(test, glob) is named


def test_a_draft_names_its_test_whatever_that_is_called():
    chance = random.Random(5)
    bits = [*"*\\'\"`#:[]{}?!&%@|>- \t\né›\x1b\x85\u2028", "::", "test", "cart", "null", "```", "1.5"]
    for _ in range(200):
        test = "".join(chance.choices(bits, k=chance.randint(1, 8)))
        [pattern] = parse_file("q.yml", draft(test, TODAY, "https://example.com/1#a").encode()).patterns
        [glob] = pattern.texts("tests")
        assert is_named(test, glob), test
        assert "*" not in test or not is_named(test.replace("*", "other"), glob), test
        assert pattern.known_issue.expires > TODAY


def pytest_log(*tests):
    lines = [f"FAILED {test} - assert 1 == 2" for test in tests]
    return "\n".join(["=== short test summary info ===", *lines, f"=== {len(tests)} failed, 3 passed in 0.12s ===\n"])


def test_a_draft_is_tested_listed_and_tried_on_logs(repo):
    repo.write("a.log", pytest_log(f"{SYNC}[*]"))
    repo.write("b.log", pytest_log(f"{SYNC}[eu]"))
    assert repo.run("patterns", "new", "a.log", "--quarantine", "--url", "https://example.com/1").code == 0
    assert repo.run("patterns", "test").out.endswith("all passed.\n")
    assert SYNC in repo.run("patterns", "list", "quarantine").out
    tried = repo.run("patterns", "backtest", "a.log", "b.log").out
    assert "1 line in 1 failed log" in tried
    assert "1 failure would be excused" in tried
    assert "quarantined already" in repo.run("patterns", "new", "a.log", "--quarantine").err


def test_of_several_failed_tests_one_is_chosen_by_its_line(repo):
    repo.write("a.log", pytest_log(SYNC, "tests/test_tax.py::test_rate"))
    repo.write("b.log", "cart.c:3:1: error: no rate\n")
    assert "--line 3  tests/test_tax.py::test_rate" in repo.run("patterns", "new", "a.log", "--quarantine").err
    assert "no failed test's" in repo.run("patterns", "new", "a.log", "--quarantine", "--line", "1").err
    assert "names no failed test" in repo.run("patterns", "new", "b.log", "--quarantine").err
    assert "test_rate'" in repo.run("patterns", "new", "a.log", "--quarantine", "--line", "3").out


@pytest.mark.parametrize(
    ("glob", "said"), [("tests/db/*", "each later test"), ("test_inventory", "any file"), ("tests/a.py", "is a file")]
)
def test_a_doubtful_name_gets_a_warning(repo, glob, said):
    repo.patterns(quarantine(tests=glob))
    ran = repo.run("patterns", "test")
    assert (ran.code, said in ran.out) == (0, True)


JEST = """\
FAIL src/sync.test.js
  ● sync › copies 3 items

    expect(received).toBe(expected)

      at Object.toBe (src/sync.test.js:90:9)

Tests:       1 failed, 3 passed, 4 total
"""


@pytest.mark.parametrize(
    ("heading", "lines", "verdict"),
    [
        ("describe('sync', () => {", "   it('ends', () => {\n+    stop()\n   })", "flaky"),
        ("describe('sync', () => {", "   it('copies 3 items', () => {\n+    stop()\n   })", "new"),
        ("describe('sync', () => {", "   it.each([3])('copies %i items', () => {\n+    stop()\n   })", "new"),
        ("describe('sync', () => {", "     fill()\n+    stop()\n   })", "unknown"),
        ("it('copies 3 items', () => {", "   expect(list).toBe(`\n+apples\n `)", "new"),
        ("it('ends', () => {", "   fill()\n+  stop()\n })", "flaky"),
        ("it('copies 3 items', () => {", "   fill()\n+  stop()\n })", "new"),
    ],
)
def test_a_hunks_heading_and_indentation_tell_which_test_it_edits(classify, heading, lines, verdict):
    diff = f"--- a/src/sync.test.js\n+++ b/src/sync.test.js\n@@ -40,2 +40,3 @@ {heading}\n{lines}\n"
    patterns = yaml.dump({"patterns": [quarantine(tests="sync › copies 3 items")]})
    assert classify(JEST, diff=diff, patterns=patterns)["verdict"] == verdict
