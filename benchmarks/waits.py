"""Print the waits that users meet, beside an older triagebot and two other tools, in CPU time measured in this run.

    .venv/bin/python benchmarks/waits.py --corpus FOLDER --before OLDER/.venv/bin/triagebot [ROW...]

The older command must be an editable install, since the row `action` runs its checkout's install step. That row and
the other tools fetch packages, into environments that are then removed.

Each row starts with an empty cache. "First run" is the run that fills it, and the other figures are the best of the
runs after that.
"""

import argparse
import shutil
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import logs
from logs import MB, Corpus
from measure import BOT, Cost, environment, once

TESTS = Path(__file__).resolve().parent.parent / "tests"
sys.path.insert(0, str(TESTS))

from fake_github import FakeGitHub, load  # noqa: E402
from fake_github.events import action_environment  # noqa: E402

CLASSIFY = ["classify", "--format", "json"]
# Their commands only fetch from GitHub, so the functions that read a log are called on local files.
PEERS = {
    "redherring==0.3.0": "from redherring.scan import explain_log as read",
    "actions-radar==0.2.0": "import radar\ndef read(text): radar.find_causes(radar.clean_lines(text))",
}
READ_EACH = "\nimport sys\nfor name in sys.argv[1:]: read(open(name, errors='replace').read())"


@dataclass(frozen=True)
class Work:
    title: str
    target: float  # the most that it may take, as a share of the time of release 0.2.0
    run: Callable[[Path, Path], Cost]  # given a triagebot, and a folder that is its own
    tries: int = 2
    logs: tuple[Path, ...] = ()  # for the other tools, if they can do the same work


def action(folder: Path, corpus: Corpus) -> Work:
    runner = environment(folder / "runner")
    return Work("The Action with nothing cached: install, and one red pull request", 0.55, partial(_action, runner))


def typical(folder: Path, corpus: Corpus) -> Work:
    _, data = min(corpus.logs("actions"), key=lambda log: abs(len(log[1]) - 200_000))
    log = folder / "typical.log"
    log.write_bytes(data)
    return Work("`classify` on a real log of 200 KB", 0.6, partial(_command, [*CLASSIFY, log]), 10, (log,))


def many(folder: Path, corpus: Corpus) -> Work:
    for name, data in corpus.logs("actions"):
        (folder / f"{name}.log").write_bytes(data)
    files = tuple(sorted(folder.glob("*.log")))
    title = f"`classify` on {len(files)} real Actions logs, in one call"
    return Work(title, 0.7, partial(_command, [*CLASSIFY, *files]), 3, files)


def large(folder: Path, corpus: Corpus) -> Work:
    log = logs.write(folder / "large.log", 100 * MB, corpus.lines("passing"))
    return Work("100 MB of real lines from passing jobs", 0.6, partial(_command, [*CLASSIFY, log]), 2, (log,))


def compared(folder: Path, corpus: Corpus) -> Work:
    log = logs.write(folder / "job.log", 10 * MB, corpus.lines("passing"))
    return Work("10 MB of those, with itself as `--base`", 0.6, partial(_command, [*CLASSIFY, log, "--base", log]), 3)


def gate(folder: Path, corpus: Corpus) -> Work:
    return Work("`gate -- true`", 0.3, partial(_command, ["gate", "--", "true"]), 10)


def _command(arguments: list, bot: Path, home: Path) -> Cost:
    return once([bot, *arguments], {"XDG_CACHE_HOME": str(home)})


def _action(runner: Path, bot: Path, home: Path) -> Cost:
    """As on a fresh runner: no wheel is cached, and nothing is byte-compiled."""
    job = Path(tempfile.mkdtemp(dir=home))
    package = once([bot.with_name("python"), "-c", "import triagebot; print(triagebot.__file__)"]).output
    checkout = Path(package.decode().strip()).parents[2]
    for name in ("src", "scripts", "patterns", "templates"):
        shutil.copytree(checkout / name, job / name, ignore=shutil.ignore_patterns("__pycache__"))
    variables = {"RUNNER_TEMP": str(job), "XDG_CACHE_HOME": str(job / "cache"), "PIP_NO_CACHE_DIR": "1"}
    outputs = job / "installed"
    install = once([runner, "-I", job / "scripts" / "action_install.py"], variables | {"GITHUB_OUTPUT": str(outputs)})
    command = outputs.read_text().strip().removeprefix("command=")
    scenario = load(TESTS / "scenarios" / "cost.yml")
    with FakeGitHub(scenario.world) as github:
        for step in scenario.steps:  # the last one turns it red
            github.change(step.change)
        event = action_environment(github.world, scenario.steps[-1].event, job)
        triage = once([command, "action"], github.environment() | event | variables)
        assert github.world.pull.bot_comments
    return replace(triage, cpu=install.cpu + triage.cpu)


def _cells(work: Work, before: Path, peers: Path | None, folder: Path) -> list[str]:
    """The two commands take turns, so that a busy spell slows both."""
    homes = {bot: Path(tempfile.mkdtemp(dir=folder)) for bot in (Path(BOT[0]), before)}
    (first, first_before), *later = ([work.run(*each) for each in homes.items()] for _ in range(1 + work.tries))
    now, then = (min(costs, key=lambda cost: cost.cpu) for costs in zip(*later, strict=True))
    cells = [work.title, _shown(now), _shown(then), f"{now.cpu / then.cpu:.2f}", str(work.target)]
    cells.append(f"{first.cpu:.2f} s ({first.cpu / first_before.cpu:.2f})")
    for reader in PEERS.values():
        if peers and work.logs:
            costs = [once([peers, "-c", reader + READ_EACH, *work.logs]) for _ in range(work.tries // 2)]
            cells.append(_shown(min(costs, key=lambda cost: cost.cpu)))
        else:
            cells.append("")
    return cells


def _shown(cost: Cost) -> str:
    return f"{cost.cpu:.2f} s, {cost.megabytes:.0f} MB"


ROWS = {row.__name__: row for row in (action, typical, many, large, compared, gate)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"any of {', '.join(ROWS)} (default: all)")
    parser.add_argument("--corpus", type=Path, required=True, help="the folder of real logs that holds logs.jsonl")
    parser.add_argument("--before", type=Path, required=True, metavar="COMMAND", help="the older triagebot")
    parser.add_argument("--no-peers", action="store_true", help="leave out the other tools")
    arguments = parser.parse_args()
    columns = ["Work", "Now", "Before", "Share", "Target", "First run", *(peer.replace("==", " ") for peer in PEERS)]
    print(f"| {' | '.join(columns)} |\n{'|---' * len(columns)}|")
    with tempfile.TemporaryDirectory() as scratch:
        peers = None if arguments.no_peers else environment(Path(scratch, "peers"), *PEERS)
        for name in arguments.rows or ROWS:
            folder = Path(tempfile.mkdtemp(dir=scratch))
            work = ROWS[name](folder, Corpus(arguments.corpus))
            print(f"| {' | '.join(_cells(work, arguments.before.absolute(), peers, folder))} |", flush=True)
