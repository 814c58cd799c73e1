"""The setting `shards`, beyond what the scenarios show of `pr`."""

import pytest
from bot import triagebot
from fake_github import FakeGitHub
from samples import REFUND

from triagebot.model.errors import FileMistake
from triagebot.settings import parse_settings

SETTING = {".github/triagebot.yml": "shards: unit-{shard}\n"}
RED, BLUE = ({"unit-red": red, "unit-blue": blue} for red, blue in ((REFUND, "passed"), ("passed", REFUND)))


def scan(command, world, tmp_path):
    with FakeGitHub(world) as github:
        arguments = (command, "example/shop", "--format", "json", "--history", tmp_path / "history.sqlite")
        return triagebot(*arguments, env=github.environment()).report


@pytest.mark.parametrize(("files", "verdict"), [(SETTING, "upstream"), ({}, "new")])
def test_backtest_follows_a_test_between_shards(files, verdict, tmp_path):
    world = {"files": files, "main": [{"jobs": RED}], "pr": {"jobs": BLUE}}
    assert [case["verdict"] for case in scan("backtest", world, tmp_path)["cases"]] == [verdict]


@pytest.mark.parametrize(("files", "failures"), [(SETTING, 2), ({}, 1)])
def test_a_break_that_moves_between_shards_is_one_break(files, failures, tmp_path):
    world = {"files": files, "main": [{"jobs": RED}, {"jobs": BLUE}], "pr": {}}
    assert [found["failures"] for found in scan("report", world, tmp_path)["broken"]] == [failures]


@pytest.mark.parametrize("value", ["unit-*", "['unit-*']", "['{shard}']", "['*{shard}']", "['a {shard} {shard}']"])
def test_a_name_must_mark_one_index_and_say_more(value):
    with pytest.raises(FileMistake, match=r"for its index|Each has one"):
        parse_settings("triagebot.yml", f"shards: {value}".encode())
