"""The key `tests`: how it is read, which tests it names, and its drafts."""

import random
from datetime import UTC, datetime, timedelta

import pytest
import yaml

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
        ({"expires": "9999-12-31"}, "years away"),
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
