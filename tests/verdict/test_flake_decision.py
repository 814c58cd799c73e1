"""Which failures are taken for a flake that was seen before, as the report counts them."""

import pytest
from bot import triagebot
from busy_shop import go_failure
from fake_github import FakeGitHub


def sync(message):
    return go_failure("TestSync", message)


def upload(seconds):
    return f"error: the upload stalled at block {seconds}\n"


@pytest.mark.parametrize(
    ("flaked", "failure", "is_counted"),
    [
        pytest.param([sync("only 91 of 100")], sync("only 91 of 100"), True, id="the same message"),
        pytest.param([sync("only 91 of 100")], sync("only 55 of 100"), True, id="other values"),
        pytest.param([sync("3 rows are left")], sync("31 rows are left"), False, id="over ten times theirs"),
        pytest.param([sync("the limit is 2s")], sync("the limit is 900ms"), True, id="a smaller unit"),
        pytest.param([sync("the limit is 90ms")], sync("the limit is 2s"), False, id="a larger unit"),
        pytest.param([sync("only 91 of 100")], sync("no such table"), False, id="another message"),
        pytest.param([sync("only 91 of 100")], go_failure("TestTax", "only 91 of 100"), False, id="another test"),
        pytest.param([upload(4)], upload(5), False, id="no test, and values that never varied"),
        pytest.param([upload(4), upload(7)], upload(5), True, id="no test, and values that vary"),
    ],
)
def test_a_failure_that_nobody_ran_again(tmp_path, flaked, failure, is_counted):
    others = [{"age": "2d", "jobs": {"test": [log, "passed"]}} for log in flaked]
    with FakeGitHub({"pr": {"jobs": {"test": failure}}, "others": others}) as github:
        env = github.environment() | {"XDG_CACHE_HOME": str(tmp_path)}
        flakes = triagebot("report", "example/shop", "--format", "json", env=env).report["flaky"]
    assert flakes and any(42 in flake["prs"] for flake in flakes) == is_counted
