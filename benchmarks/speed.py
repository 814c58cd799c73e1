"""Print the table in docs/reference/accuracy-and-speed.md. Each ratio is of CPU times measured in this one run.

.venv/bin/python benchmarks/speed.py [--corpus FOLDER] [PART...]

The part `real` needs the corpus. waits.py has the comparison with an older release and with other tools.
"""

import argparse
import os
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import logs
from logs import MB, Corpus
from measure import BOT, against, best, floor, once

ROOT = Path(__file__).resolve().parent.parent
TESTS = ROOT / "tests"
sys.path.insert(0, str(TESTS))

from fake_github import FakeGitHub, load  # noqa: E402
from fake_github.events import action_environment  # noqa: E402

CLASSIFY = [*BOT, "classify", "--format", "json"]
FAILED = ("actions", "travis", "tests")  # sets of the corpus
Rows = Iterator[tuple[str, str, str]]


def _row(work: str, files: list[Path], *flags: object, target: str = "") -> tuple[str, str, str]:
    """A log given as a flag's value counts towards the floor too."""
    read = [*files, *(flag for flag in flags if isinstance(flag, Path))]
    ratio, cost = against([*CLASSIFY, *files, *flags], floor(*read), 2)
    return work, f"{ratio:.1f}x the floor ({cost.cpu:.1f} s), {cost.megabytes:.0f} MB", target


def real(folder: Path, corpus: Corpus | None) -> Rows:
    if corpus is None:
        return
    files = [folder / f"{name}.log" for name, _ in corpus.logs(*FAILED)]
    for file, (_, data) in zip(files, corpus.logs(*FAILED), strict=True):
        file.write_bytes(data)
    yield _row(f"{len(files)} real failed logs in one call", files)
    log = logs.write(folder / "large.log", 100 * MB, corpus.lines(*FAILED))
    yield _row("100 MB of real lines from failed jobs", [log], target="100 MB")


def large(folder: Path, corpus: Corpus | None) -> Rows:
    log = logs.write(folder / "large.log", 100 * MB, logs.filler())
    ratio, cost = against([*CLASSIFY, log], floor(log))
    yield "100 MB of generated lines", f"{ratio:.1f}x the floor ({cost.cpu:.1f} s), {cost.megabytes:.0f} MB", ""
    assert b"money/price.h" in cost.output

    patterns = "".join(f"- {{id: p{n}, match: 'service {n} refused order (?P<order>\\d+)'}}\n" for n in range(1000))
    (folder / "many.yml").write_text(f"patterns:\n{patterns}")
    many = best([*CLASSIFY, log, "--patterns", folder / "many.yml"])
    yield "The same with 1,000 more patterns", f"{many.cpu / cost.cpu:.1f}x the time", "2x"

    huge = once([*CLASSIFY, logs.write(log, 1000 * MB, logs.filler())])
    yield "The same at 1 GB", f"{huge.cpu / cost.cpu:.1f}x the time, {huge.megabytes:.0f} MB", "11x, 100 MB"


def small(folder: Path, corpus: Corpus | None) -> Rows:
    cost = best([*CLASSIFY, logs.write(folder / "small.log", MB // 10, logs.filler())], 10)
    yield "100 KB of generated lines", f"{cost.cpu:.2f} s", "0.4 s"


def floods(folder: Path, corpus: Corpus | None) -> Rows:
    log = folder / "flood.log"
    yield _row("100 MB of nothing but errors", [logs.write(log, 100 * MB, logs.errors())], target="30x")
    yield _row("50 MB of failed tests behind task runners' labels", [logs.write(log, 50 * MB, logs.wrapped_failures())])
    logs.write(log, 50 * MB, logs.tracebacks(), cause_at=0.9)
    yield _row("50 MB with 14,000 logged tracebacks, and the cause at 90%", [log])
    assert b"money/price.h" in once([*CLASSIFY, log]).output


def jobs(folder: Path, corpus: Corpus | None) -> Rows:
    log = logs.write(folder / "job.log", 5 * MB, logs.filler())
    body = log.read_bytes().removeprefix(logs.HEADER).replace(logs.STAMP.encode(), b"").decode(errors="replace")
    with FakeGitHub({"main": [{"jobs": {"lint": "passed"}}], "pr": {"jobs": {"port_{1..100}": body}}}) as github:
        cost = once([*BOT, "pr", "example/shop#42", "--format", "json"], github.environment())
    figure = f"{cost.cpu / best(floor(*[log] * 100)).cpu:.1f}x the floor, {cost.megabytes:.0f} MB"
    yield "A pull request with 100 failed jobs of 5 MB", figure, "15x, 300 MB"


def requests(folder: Path, corpus: Corpus | None) -> Rows:
    scenario = load(TESTS / "scenarios" / "cost.yml")
    with FakeGitHub(scenario.world | {"latency_ms": 100}) as github:
        for step, colour, target in zip(scenario.steps, ("green", "red"), ("13", "40, 5 s"), strict=True):
            github.change(step.change)
            github.calls.clear()
            variables = github.environment() | action_environment(github.world, step.event, folder)
            cost = once([*BOT, "action"], variables | {"XDG_CACHE_HOME": str(folder / colour)})
            figure = f"{len(github.calls)} requests, {cost.wall:.1f} s of wall time"
            yield f"A {colour} pull request of 30 jobs, 100 ms a response", figure, target


PARTS = {part.__name__: part for part in (real, large, small, floods, jobs, requests)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)} (default: all)")
    parser.add_argument("--corpus", type=Path, help="the folder of real logs that holds logs.jsonl")
    arguments = parser.parse_args()
    print("| Work | Measured | Target |\n|---|---|---|")
    for name in arguments.parts or PARTS:
        with tempfile.TemporaryDirectory() as scratch:
            os.environ["XDG_CACHE_HOME"] = f"{scratch}/cache"
            for row in PARTS[name](Path(scratch), arguments.corpus and Corpus(arguments.corpus)):
                print("| {} | {} | {} |".format(*row), flush=True)
