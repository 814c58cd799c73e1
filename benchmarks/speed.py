"""Print the table in docs/accuracy-and-speed.md. Each ratio is of CPU times measured in this one run.

.venv/bin/python benchmarks/speed.py [--logs FOLDER] [PART...]

The parts `others` and `install` fetch packages with pip, into environments that they then remove.
"""

import argparse
import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import logs
from logs import MB
from measure import BOT, against, best, environment, floor, once

ROOT = Path(__file__).resolve().parent.parent
TESTS = ROOT / "tests"
sys.path.insert(0, str(TESTS))

from fake_github import FakeGitHub, load  # noqa: E402
from fake_github.events import action_environment  # noqa: E402

CLASSIFY = [*BOT, "classify", "--format", "json"]
OTHERS = {
    "actions-radar==0.2.0": "import radar; radar.find_causes(radar.clean_lines(text))",
    "redherring==0.3.0": "from redherring.scan import explain_log; explain_log(text)",
}
Rows = Iterator[tuple[str, str, str]]


def large(folder: Path, real: Path | None) -> Rows:
    log = logs.write(folder / "large.log", 100 * MB, logs.filler(real))
    ratio, cost = against([*CLASSIFY, log], floor(log))
    yield "A 100 MB log, the cause in its middle", f"{ratio:.1f}x the floor", "6x; aim for 4x"
    assert real or b"money/price.h" in cost.output

    patterns = "".join(f"- {{id: p{n}, match: 'service {n} refused order (?P<order>\\d+)'}}\n" for n in range(1000))
    (folder / "many.yml").write_text(f"patterns:\n{patterns}")
    many = best([*CLASSIFY, log, "--patterns", folder / "many.yml"])
    yield "The same with 1,000 more patterns", f"{many.cpu / cost.cpu:.2f}x the time", "2x"

    huge = once([*CLASSIFY, logs.write(log, 1000 * MB, logs.filler(real))])
    yield "1 GB against 100 MB", f"{huge.cpu / cost.cpu:.1f}x the time", "11x"
    yield "Peak memory at 100 MB and at 1 GB", f"{cost.megabytes:.0f} and {huge.megabytes:.0f} MB", "100 MB"


def small(folder: Path, real: Path | None) -> Rows:
    command = [*CLASSIFY, logs.write(folder / "small.log", MB // 10, logs.filler(real))]
    ratio, cost = against(command, [sys.executable, "-c", "pass"], 15)
    yield "A 100 KB log", f"{ratio:.1f}x `python -c pass` ({cost.cpu * 1000:.0f} ms)", "400 ms"


def errors(folder: Path, real: Path | None) -> Rows:
    log = logs.write(folder / "errors.log", 100 * MB, logs.errors())
    ratio, _ = against([*CLASSIFY, log], floor(log), 2)
    yield "A 100 MB log of nothing but errors", f"{ratio:.1f}x the floor", "30x"


def jobs(folder: Path, real: Path | None) -> Rows:
    log = logs.write(folder / "job.log", 5 * MB, logs.filler(real))
    body = log.read_bytes().removeprefix(logs.HEADER).replace(logs.STAMP.encode(), b"").decode(errors="replace")
    with FakeGitHub({"main": [{"jobs": {"lint": "passed"}}], "pr": {"jobs": {"port_{1..100}": body}}}) as github:
        cost = once([*BOT, "pr", "example/shop#42", "--format", "json"], github.environment())
    figure = f"{cost.cpu / best(floor(*[log] * 100)).cpu:.1f}x the floor, {cost.megabytes:.0f} MB"
    yield "A pull request with 100 failed jobs of 5 MB", figure, "15x, 300 MB"


def requests(folder: Path, real: Path | None) -> Rows:
    scenario = load(TESTS / "scenarios" / "cost.yml")
    with FakeGitHub(scenario.world | {"latency_ms": 100}) as github:
        for step, colour, target in zip(scenario.steps, ("green", "red"), ("13", "40, 5 s"), strict=True):
            github.change(step.change)
            github.calls.clear()
            variables = github.environment() | action_environment(github.world, step.event, folder)
            cost = once([*BOT, "action"], variables | {"XDG_CACHE_HOME": str(folder / colour)})
            figure = f"{len(github.calls)} requests, {cost.wall:.1f} s of wall time"
            yield f"A {colour} pull request of 30 jobs, 100 ms a response", figure, target


def others(folder: Path, real: Path | None) -> Rows:
    """Their commands only fetch from GitHub, so the functions that read a log are called on a local file."""
    python = environment(folder / "others", *OTHERS)
    short = logs.write(folder / "small.log", MB // 10, logs.filler(real))
    long = logs.write(folder / "large.log", 100 * MB, logs.filler(real))
    nothing, least = best([python, "-c", "pass"], 20).cpu, best(floor(long)).cpu
    for package, reading in OTHERS.items():
        command = [python, "-c", f"import sys; text = open(sys.argv[1], errors='replace').read(); {reading}"]
        cost, name = once([*command, long]), package.replace("==", " ")
        yield f"{name} on the 100 MB log", f"{cost.cpu / least:.0f}x the floor, {cost.megabytes:.0f} MB", ""
        yield f"{name} on the 100 KB log", f"{best([*command, short], 10).cpu / nothing:.1f}x `python -c pass`", ""


def install(folder: Path, real: Path | None) -> Rows:
    """As on a fresh runner: no wheel is cached, and nothing is byte-compiled."""
    for name in ("src", "scripts", "patterns"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    variables = {"RUNNER_TEMP": str(folder), "GITHUB_OUTPUT": str(folder / "outputs"), "PIP_NO_CACHE_DIR": "1"}
    cost = once([environment(folder / "runner"), folder / "scripts" / "action_install.py"], variables)
    yield "The Action's install step", f"{cost.cpu:.1f} s of CPU, {cost.wall:.1f} s of wall time", ""
    command = (folder / "outputs").read_text().strip().removeprefix("command=")
    first = once([command, "classify", logs.write(folder / "small.log", MB // 10, logs.filler(real))])
    yield "Its first run, on the 100 KB log", f"{first.cpu:.1f} s of CPU", ""


PARTS = {part.__name__: part for part in (large, small, errors, jobs, requests, others, install)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)} (default: all)")
    parser.add_argument("--logs", type=Path, help="a folder of real logs, to use in place of generated ones")
    arguments = parser.parse_args()
    print("| Work | Measured | Target |\n|---|---|---|")
    for name in arguments.parts or PARTS:
        with tempfile.TemporaryDirectory() as scratch:
            os.environ["XDG_CACHE_HOME"] = f"{scratch}/cache"
            for row in PARTS[name](Path(scratch), arguments.logs):
                print("| {} | {} | {} |".format(*row), flush=True)
