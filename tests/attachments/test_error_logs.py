"""The faulty rank of a distributed job, and files of logged errors."""

import json
import os
import re
import subprocess
import sys

import pytest
from left_behind import CRASHES, FAILED_TEST, classify, patterns
from places import ROOT

RUNS = sorted((CRASHES / "torchrun").iterdir())
HEADLINES = {"raise": "batch 7 has no labels", "slowexit": "batch 7 has no labels", "segv": "SIGSEGV"}
EXIT = "##[error]Process completed with exit code 1.\n"
_RANK = re.compile(r"(\[rank|\[default|[Rr]anks? +(?:: )?|_rank'?: '?|attempt_0/|c10d-rank)([01])\b")


def swapped(text):
    return _RANK.sub(lambda found: found[1] + str(1 - int(found[2])), text)


def console(name):
    return (CRASHES / "torchrun" / name / "console.log").read_text(encoding="utf-8")


def files_of(run, change=str):
    paths = [path for path in run.rglob("*.*") if path.name != "console.log"]
    return {change(path.relative_to(run).as_posix()): change(path.read_text(encoding="utf-8")) for path in paths}


@pytest.mark.parametrize("run", RUNS, ids=lambda path: path.name)
@pytest.mark.parametrize(("change", "culprit"), [(str, 1), (swapped, 0)], ids=["as run", "swapped"])
@pytest.mark.parametrize("with_files", [False, True], ids=["log", "files"])
def test_the_faulty_rank(tmp_path, run, change, culprit, with_files):
    job = classify(tmp_path, change(console(run.name)), files_of(run, change) if with_files else None)
    [table], [finding] = job["attachments"], job["findings"]
    assert (table["kind"], table["culprit_ranks"], table["url"]) == ("error-log", [culprit], None)
    assert HEADLINES.get(run.name.partition("-")[0], f"Rank `{culprit}` seems to have hung") in finding["title"]


def test_the_table_has_each_ranks_collective_and_backend(tmp_path):
    run = CRASHES / "torchrun" / "raise-record"
    job = classify(tmp_path, EXIT, files_of(run))
    rows = [(each["rank"], each["collective"], each["backend"]) for each in job["attachments"][0]["errors"]]
    assert rows == [(0, "all_reduce", "gloo"), (1, None, None)]
    assert job["findings"][0]["title"] == "Rank 1 failed: `ValueError: batch 7 has no labels`"


def test_the_summary_alone_gives_the_error(tmp_path):
    log = re.sub(r"(?m)^\[rank.*\n", "", console("slowexit-record"))
    assert [each["title"] for each in classify(tmp_path, log)["findings"]] == [
        "Rank `1` failed: `ValueError: batch 7 has no labels`"
    ]


def test_a_peers_reset_connection_is_no_flake(tmp_path):
    log = console("slowexit-default").partition("[rank1]")[0] + EXIT
    assert classify(tmp_path, log)["verdict"] == "unknown"


@pytest.mark.parametrize("other", [FAILED_TEST, console("raise-default")], ids=["a test", "another run"])
def test_a_hang_is_not_dropped_beside_another_failure(tmp_path, other):
    assert classify(tmp_path, other + console("timeout-default"), base=other)["verdict"] not in ("upstream", "flaky")


def test_with_nccl_the_rank_that_is_behind_is_suspected(tmp_path):
    log = "".join(
        f"[rank{rank}]:[E626 06:24:44.1 ProcessGroupNCCL.cpp:616] [Rank {rank}] Watchdog caught collective operation "
        f"timeout: WorkNCCL(SeqNum={work}, OpType=ALLREDUCE, Timeout(ms)=600000) ran for 600001 milliseconds\n"
        f"[rank{rank}]:[E626 06:24:44.2 ProcessGroupNCCL.cpp:1664] [PG 1 Rank {rank}] Timeout at NCCL work: {work}, "
        f"last enqueued NCCL work: {work}, last completed NCCL work: 7.\n"
        for rank, work in enumerate([9, 9, 8])
    )
    log += "terminate called after throwing an instance of 'c10::DistBackendError'\n"
    log += "  what():  [Rank 0] Watchdog caught collective operation timeout: WorkNCCL(SeqNum=9, OpType=ALLREDUCE)\n"
    log += "  rank      : 0 (local_rank: 0)\n  exitcode  : -6 (pid: 4121)\n"
    job = classify(tmp_path, log)
    [table] = job["attachments"]
    assert (table["culprit_ranks"], table["suspected"], patterns(job)) == ([2], True, ["distributed.waiting"])
    assert (table["errors"][0]["collective"], table["errors"][0]["backend"]) == ("ALLREDUCE", "nccl")


@pytest.mark.parametrize("logger", ["c10d-collectives-NullHandler", "c10d-NullHandler", "c10d-NullHandler-default"])
def test_what_the_hook_writes_is_read(tmp_path, logger):
    call = {"func_name": "broadcast", "args": "(tensor([1.]),), {'src': 5}", "backend": "gloo", "global_rank": "3"}
    records = [call | {"time_spent": "9ns"}, call | {"error": "invalid root rank: 5\nmore"}]
    script = f"import logging; log = logging.getLogger({logger!r}); log.setLevel(10); [*map(log.debug, {records})]"
    hook = {
        "RANK": "3",
        "PYTHONPATH": str(ROOT / "hooks" / "c10d"),
        "PYTHONDONTWRITEBYTECODE": "1",
    }
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, env=os.environ | hook, check=True)
    [table] = classify(tmp_path, EXIT, None, "--artifacts", tmp_path / "c10d-rank3.log")["attachments"]
    assert table["errors"] == [
        {"rank": 3, "collective": "broadcast", "backend": "gloo", "message": "invalid root rank: 5"}
    ]


@pytest.mark.parametrize(
    "record",
    [
        {"level": "ERROR", "message": "no rate: EUR", "traceback": '  File "shop/tax.py", line 4, in rate\nKeyError'},
        {"level": 50, "msg": "no rate", "err": {"message": "EUR", "stack": "Error\n  at rate (shop/tax.py:4:2)"}},
        {"level": "error", "msg": "no rate", "error": "EUR", "stacktrace": "shop.rate()\n\tshop/tax.py:4"},
    ],
    ids=["python", "pino", "go"],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_json_lines_speak_only_where_the_log_does_not(tmp_path, record, encoding):
    files = {"app.jsonl": f'{{"level": "info", "msg": "up"}}\r\n{json.dumps(record)}\r\n'.encode(encoding)}
    headline = classify(tmp_path, EXIT, files)["findings"][0]
    assert (headline["message"], headline["file"], headline["file_line"]) == ("no rate: EUR", "shop/tax.py", 4)
    assert len(classify(tmp_path, FAILED_TEST, files)["findings"]) == 1
