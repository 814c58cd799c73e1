"""Every name that CONTRIBUTING.md promises to keep is still there, and new ones are listed."""

import asyncio
import re

import pytest
import yaml
from bot import triage, triagebot
from busy_shop import busy_shop
from fake_github import FakeGitHub
from left_behind import CRASHES
from places import ROOT
from samples import HEADER, REFUND

import triagebot as package
from triagebot import cli, settings
from triagebot.cli import references
from triagebot.mcp import server
from triagebot.patterns.schema import SCHEMA
from triagebot.verdict.rules import RULES

_ROWS = re.findall(
    r"(?m)^\| (.+?) \|(.*)\|$", (ROOT / "CONTRIBUTING.md").read_text().partition("we promise to keep")[2]
)
PROMISED = {title: set(re.findall(r"`([^`]+)`", names)) for title, names in _ROWS}
COMMANDS = [title.strip("`") for title in PROMISED if title.startswith("`")]


def keys_in(data):
    if isinstance(data, dict):
        return set(data) | keys_in(list(data.values()))
    return set().union(*map(keys_in, data)) if isinstance(data, list) else set()


def properties_in(schema):
    named = schema.get("properties", {})
    inner = [*named.values(), *([schema["items"]] if "items" in schema else [])]
    return set(named).union(*map(properties_in, inner))


def assert_kept(surface, found):
    assert PROMISED[surface] and PROMISED[surface] - set(found) == set()


@pytest.mark.parametrize("command", COMMANDS)
def test_command(command):
    ran = triagebot(*command.split(), "--help")
    assert ran.code == 0
    assert PROMISED[f"`{command}`"] == set(re.findall(r"(?m)^  (--[\w-]+)", ran.out))


def test_every_command_is_listed():
    assert {command.split()[0] for command in COMMANDS} == set(cli.COMMANDS)


def test_rules():
    outside_the_table = {"unproven", "others-fail-too", "only-prose", "gate"}
    assert PROMISED["Rules"] == {rule.name for rule in RULES} | outside_the_table


def test_exit_codes():
    with FakeGitHub({"pr": {}, "rate_limit": 0}) as github:
        runs = [triagebot("classify", "--example", *more) for more in ([], ["--fail-on", "new"], ["--diff", "none"])]
        assert [ran.code for ran in (*runs, triage(github))] == sorted(map(int, PROMISED["Exit codes"]))


def test_triage_json():
    assert_kept("Triage JSON", keys_in(triagebot("classify", "--example", "--format", "json").report))


def test_agent_json():
    others = {"a": HEADER, "b": HEADER.replace("till", "cart"), "lost": "runner-lost", "guess": "the gizmo failed\n"}
    stack = "panic: no price\n\ngoroutine 1 [running]:\nmain.pay()\n\t/shop/till.go:9 +0x1d\nexit status 2\n"
    world = {
        "main": [{"jobs": {"values": REFUND.replace("12", "13")}}],
        "pr": {
            "jobs": others
            | {
                "values": REFUND,
                "stack": stack,
                "own": stack.replace("no price", "no tax").replace("/shop/till", "/home/runner/work/shop/shop/tax"),
            }
        },
        "files": {"tax.go": "package main\n"},
        "faults": [{"route": "*/status", "status": 403}],
    }
    with FakeGitHub(world) as github:
        answers = [triage(github, "--format", "agent", "--max-chars", size).report for size in (600, 20_000)]
    crash = [CRASHES / "torchrun/raise-record/console.log", "--artifacts", CRASHES / "torchrun/raise-record"]
    assert_kept("Agent JSON", keys_in([*answers, triagebot("classify", *crash, "--format", "agent").report]))


def test_mcp_tools():
    tools = asyncio.run(server(references.pull_or_run, print).list_tools())
    assert_kept("MCP tools", [name for tool in tools for name in (tool.name, *tool.input_schema["properties"])])


def test_attachment_json(tmp_path):
    (tmp_path / "cut.dmp").write_bytes(b"MDMP")
    folders = [CRASHES / "dumps", CRASHES / "junit", CRASHES / "torchrun/raise-record", tmp_path]
    options = [part for folder in folders for part in ("--artifacts", folder)]
    report = triagebot("classify", CRASHES / "torchrun/raise-record/console.log", "--format", "json", *options).report
    assert_kept("Attachment JSON", keys_in(report["jobs"][0]["attachments"]))


def test_report_and_backtest_json(tmp_path):
    quarantine = "patterns: [{id: q.old, tests: TestOld, verdict: flaky, expires: 2020-01-01}]"
    world = busy_shop(120) | {"files": {".github/triagebot/old.yml": quarantine}}
    world["main"][-1]["jobs"]["lint"] = "runner-lost"
    with FakeGitHub(world) as github:
        for command in ("report", "backtest"):
            ran = triagebot(
                command, "example/shop", "--format", "json", "--history", tmp_path / "h", env=github.environment()
            )
            assert_kept(f"{command.title()} JSON", keys_in(ran.report))


def test_action():
    action = yaml.safe_load((ROOT / "action.yml").read_bytes())
    assert PROMISED["Action inputs"] == set(action["inputs"])
    assert PROMISED["Action outputs"] == set(action["outputs"])


def test_keys():
    assert PROMISED["Pattern keys"] == properties_in(SCHEMA)
    assert PROMISED["Settings keys"] == properties_in(settings.SCHEMA)


def test_exported_names():
    assert_kept("Exported names", [name for name in package.__all__ if hasattr(package, name)])


def test_template():
    blocks = "".join(
        f"{{% block {name} %}}[{name}]{{% endblock %}}" for name in PROMISED["Template blocks"] - {"notes"}
    )
    variables = "".join(f"{{% if {name} is defined %}}[{name}]{{% endif %}}" for name in PROMISED["Template variables"])
    template = f'{{% extends "comment.md.j2" %}}{blocks}{{% block notes %}}[notes]{variables}{{% endblock %}}'
    shown = ""
    for result in (REFUND, "passed"):
        with FakeGitHub(
            {"pr": {"jobs": {"a": result}}, "files": {".github/triagebot/comment.md.j2": template}}
        ) as github:
            shown += triage(github, "--format", "markdown").out
    for surface in ("Template blocks", "Template variables"):
        assert_kept(surface, re.findall(r"\[(\w+)\]", shown))
