"""`--format agent`, `log` and `mcp`."""

import asyncio
import json
import subprocess
import sys
import zipfile

import pytest
from bot import PULL, triagebot
from clones import clone
from fake_github import FakeGitHub
from mcp import Client, StdioServerParameters
from samples import HEADER, NETWORK, REFUND, SEARCH

SECRET = "ghp_" + "aB3dE6gH9jK2mN5pQ8sT1vW4yZ7bC0eF3hJ6"
MIXED = {
    "main": [{"jobs": {"old": SEARCH, "unit": "passed", "fetch": "passed", "lint": "passed"}}],
    "pr": {
        "branch": "refunds",
        "jobs": {
            "unit": f"token {SECRET}\n{REFUND}",
            "old": SEARCH,
            "fetch": NETWORK,
            "gone": {"log": REFUND, "log_fault": 410},
            "lint": "passed",
        },
    },
}


@pytest.fixture(scope="module")
def github():
    with FakeGitHub(MIXED) as server:
        yield server


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def quoted(cause):
    return {number: line for part in cause["log"] for number, line in enumerate(part["lines"], part["first"])}


def test_each_cause_says_what_to_do(github):
    ran = triagebot("pr", PULL, "--format", "agent", env=github.environment())
    answer = ran.report
    actions = {cause["jobs"][0]: cause["action"] for cause in answer["causes"]}
    assert actions == {"unit": "fix", "gone": "investigate", "fetch": "rerun", "old": "leave"}
    assert answer["jobs"] == {"total": 5, "passed": 1, "failed": 4, "new": 1, "unknown": 1, "flaky": 1, "upstream": 1}
    assert not answer["truncated"] and "untrusted" in answer and SECRET not in ran.out
    cause = answer["causes"][0]
    assert "go test" in cause["command"] and "path" in cause

    line = cause["line"]
    page = triagebot("log", cause["url"], "--lines", f"{line}:{line}", env=github.environment()).out
    assert page.split("\n")[1] == f"{line}| {quoted(cause)[line]}"


@pytest.mark.parametrize("budget", [600, 900, 2_500, 20_000])
def test_the_budget_holds_and_a_cut_is_told(folder, budget):
    for job in "abcd":
        errors = (
            f'src/f{job}_{n}.c:3:1: error: unknown type name "{job}é\\{n}" ##[x] {"y" * 200}\n' for n in range(60)
        )
        (folder / f"{job}.log").write_text("".join(errors), encoding="utf-8")
    ran = triagebot("classify", "a.log", "b.log", "c.log", "d.log", "--format", "agent", "--max-chars", budget)
    answer = ran.report
    assert len(ran.out) <= budget and answer["truncated"] and "triagebot log" in answer["more"]
    assert answer["jobs"]["failed"] == len(answer["causes"]) + answer.get("causes_left_out", 0) == 4
    assert budget < 20_000 or all("##[x]" in quoted(cause)[cause["line"]] for cause in answer["causes"])


def test_one_cause_in_two_files_names_both(folder):
    for name in "ab":
        (folder / f"{name}.log").write_text(f"src/{name}.c:3:1: error: unknown type name 'money'\n")
    (cause,) = triagebot("classify", "a.log", "b.log", "--format", "agent").report["causes"]
    assert ["src/a.c" in cause["title"], "src/b.c" in cause["other_failures"][0]["title"]] == [True, True]


def test_the_stack_is_from_the_root():
    folder = "/home/runner/work/shop/shop/services/till"
    panic = f"panic: no price\n\ngoroutine 1 [running]:\nmain.pay()\n\t{folder}/pay.go:9 +0x1d\nexit status 2\n"
    with FakeGitHub({"files": {"services/till/pay.go": "package main\n"}, "pr": {"jobs": {"a": panic}}}) as github:
        (cause,) = triagebot("pr", PULL, "--format", "agent", env=github.environment()).report["causes"]
    assert cause["stack"] == ["services/till/pay.go:9"]


def test_the_end_of_the_step_is_quoted_without_its_secrets(folder):
    (folder / "job.log").write_text(HEADER + "building\n" * 100 + f"password:\n  value: {SECRET}\n3 of 9 were built\n")
    ran = triagebot("classify", "job.log", "--format", "agent")
    assert "3 of 9 were built" in quoted(ran.report["causes"][0]).values() and SECRET not in ran.out


def rows(*arguments, env=None):
    ran = triagebot("log", *arguments, env=env)
    assert ran.code == 0, ran.err
    return ran.out.split("\n")[1:-1]


def test_log_by_range_by_regex_and_its_end(folder):
    (folder / "job.log").write_text("".join(f"2026-01-02T03:04:05.0000000Z \x1b[31mline {n}\n" for n in range(1, 9001)))
    assert rows("job.log", "--lines", "7:8") == ["7| line 7", "8| line 8", "The log has 9000 lines."]
    found = rows("job.log", "--grep", r"line (1|3|9000)$", "--context", 1)
    assert [row.partition("|")[0] for row in found[:-1]] == [">1", "2", ">3", "4", "8999", ">9000"]
    *_, last, closing = rows("job.log", "--max-chars", 600)
    assert last == "9000| line 9000" and "Truncated" in closing
    assert "No line" in rows("job.log", "--lines", "9001:")[0]


def test_following_a_cut_loses_no_line(folder):
    (folder / "job.log").write_text("".join(f"::error::{n} ##[group] {'x' * n * 9}\n" for n in range(1, 40)))
    numbers, lines = [], "1:"
    while lines:
        ran = triagebot("log", "job.log", "--lines", lines, "--max-chars", 900)
        assert len(ran.out) <= 900 and "##[" not in ran.out
        *shown, closing = ran.out.split("\n")[1:-1]
        numbers += [int(row.partition("|")[0]) for row in shown]
        lines = closing.partition("for lines ")[2].rstrip(".")
    assert numbers == list(range(1, 40))


def test_a_regex_cannot_spell_out_a_secret(folder):
    (folder / "job.log").write_text(f"using {SECRET}\ndocker login --password \\\n  hunter2hunter2\n")
    assert rows("job.log", "--grep", "ghp_aB3") == rows("job.log", "--grep", "ghp_xxx")
    assert "hunter2" not in "".join(rows("job.log", "--lines", "3"))


def test_a_job_is_chosen_by_name(github, folder):
    assert "TestRefund" in rows(PULL, "--job", "UNI", "--grep", "FAIL", env=github.environment())[0]
    with zipfile.ZipFile(folder / "logs.zip", "w") as archive:
        archive.writestr("0_test.txt", "one\n")
        archive.writestr("1_test (slow).txt", "two\n")
    assert rows("logs.zip", "--job", "test")[0] == "1| one"


def test_the_one_failed_job_needs_no_name_though_it_ran_twice():
    jobs = {"unit": REFUND, "retried": [NETWORK, "passed"]}
    with FakeGitHub({"pr": {"runs": [{"jobs": jobs}, {"event": "push", "jobs": jobs}]}}) as github:
        cause = triagebot("pr", PULL, "--format", "agent", env=github.environment()).report["causes"][0]
        assert triagebot("log", PULL, env=github.environment()).out.split("\n")[0].endswith(cause["url"])
        assert "curl" in rows(PULL, "--job", "retried", "--grep", "resolve", env=github.environment())[0]


def test_mixed_output_keeps_its_labels_and_a_missing_file_is_called_one(folder):
    (folder / "job.log").write_text("".join(f"web-1  | GET {n}\ndb-1   | query {n}\n" for n in range(30)))
    assert rows("job.log", "--grep", "db-1.*29")[0] == ">60| [db-1] query 29"
    assert "No such file" in triagebot("log", "none.log").err


@pytest.mark.parametrize(
    ("options", "code", "said"),
    [
        ([], 2, "Name the job: `unit`, `old`"),
        (["--job", "nothing"], 2, "`lint`"),
        (["--job", "gone"], 3, "expired"),
        (["--lines", "9:3"], 2, "120:180"),
        (["--grep", "("], 2, "not a regex"),
        (["--max-chars", "10"], 2, "600 at least"),
    ],
)
def test_bad_input_to_log_gets_its_fix(github, options, code, said):
    ran = triagebot("log", PULL, *options, env=github.environment())
    assert (ran.code, ran.out) == (code, "") and said in ran.err


def test_the_sdks_client_can_use_every_tool(github, folder):
    clone("refunds", origin="https://github.com/example/shop")
    (folder / "job.log").write_text(REFUND)
    command = StdioServerParameters(command=sys.executable, args=["-m", "triagebot", "mcp"], env=github.environment())

    async def session():
        async with Client(command) as client:

            async def call(tool, fails=False, **arguments):
                result = await client.call_tool(tool, arguments)
                assert result.is_error == fails, result
                return result.content[0].text

            tools = (await client.list_tools()).tools
            assert {tool.name for tool in tools if tool.annotations.read_only_hint} == {
                "triage",
                "classify",
                "read_log",
            }
            text = await call("triage", target=None, max_chars=3_000)
            answer = json.loads(text)
            assert len(text) <= 3_000 and answer["causes"][0]["action"] == "fix" and "read_log" in answer["more"]
            page = await call("read_log", target=42, job="unit", grep="token")
            assert "token" in page.split("\n")[1] and SECRET not in page
            assert json.loads(await call("classify", path="job.log"))["status"] == "new"
            assert "TestRefund" in await call("read_log", path="job.log")
            assert "not a file" in await call("classify", fails=True, path="-")
            assert "no pull request or run 99" in await call("triage", fails=True, target="99")

    asyncio.run(session())
    assert {call.method for call in github.calls} == {"GET"}


def test_only_mcp_needs_the_sdk_and_classify_needs_no_github(folder):
    (folder / "job.log").write_text(REFUND)
    script = """
import sys
from triagebot.cli import main
sys.modules["mcp"] = None
assert main(["classify", "job.log", "--format", "agent"]) == 0 and not {"github", "requests"} & set(sys.modules)
sys.exit(main(["mcp"]))
"""
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert ran.returncode == 2 and "[mcp]" in ran.stderr
