"""Check `report` and `backtest` on generated repositories of 200 and 2,000 runs, served by the tests' fake GitHub.

    python benchmarks/history.py

Exits 1 unless the report finds just what was planted, a second scan makes at most 12 requests, and neither time nor
memory grows faster than the runs. Time is the command's own CPU time: the fake is far slower than it.
"""

import json
import os
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
sys.path.insert(0, str(Path(__file__).parent.parent / "tests" / "support"))

from busy_shop import BREAK, FLAKES, busy_shop
from fake_github import FakeGitHub

SMALL, LARGE = 200, 2_000
MOST_REPEATED = 12

# A child's peak memory counts its parent's, which here holds the fake. So a small process stands between the two.
METER = """
import resource, subprocess, sys
code = subprocess.call([sys.executable, "-m", "triagebot", *sys.argv[1:]])
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(used.ru_utime + used.ru_stime, used.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10), file=sys.stderr)
sys.exit(code)
"""


@dataclass(frozen=True)
class Scan:
    found: dict
    requests: int
    seconds: float
    megabytes: float


def scan(github: FakeGitHub, command: str, history: Path) -> Scan:
    github.calls.clear()
    arguments = [sys.executable, "-c", METER, command, "example/shop", "--format", "json", "--history", history]
    ran = subprocess.run(arguments, env=os.environ | github.environment(), capture_output=True, text=True, check=True)
    seconds, megabytes = map(float, ran.stderr.splitlines()[-1].split())
    return Scan(json.loads(ran.stdout), len(github.calls), seconds, megabytes)


def is_as_planted(report: dict) -> bool:
    flakes = sorted(next((name for name in FLAKES if name in flake["text"]), "") for flake in report["flaky"])
    return flakes == sorted(FLAKES) and [found["text"] for found in report["broken"]] == BREAK.splitlines()[:1]


def main() -> int:
    first: dict[tuple[str, int], Scan] = {}
    problems = []
    print("command    runs  requests  CPU s  peak MB  history MB  second scan: requests  CPU s")
    for runs in (SMALL, LARGE):
        with FakeGitHub(busy_shop(runs)) as github, tempfile.TemporaryDirectory() as folder:
            for command in ("report", "backtest"):
                history = Path(folder, command)
                cold = first[command, runs] = scan(github, command, history)
                warm = scan(github, command, history)
                print(
                    f"{command:8} {runs:6} {cold.requests:9} {cold.seconds:6.1f} {cold.megabytes:8.0f}"
                    f" {history.stat().st_size / 2**20:11.1f} {warm.requests:22} {warm.seconds:6.1f}"
                )
                if warm.requests > MOST_REPEATED:
                    problems.append(f"a second {command} of {runs} runs made {warm.requests} requests")
        if not is_as_planted(first["report", runs].found):
            problems.append(f"the report of {runs} runs is not what was planted")
    for command in ("report", "backtest"):
        for measure in ("seconds", "megabytes"):
            growth = getattr(first[command, LARGE], measure) / getattr(first[command, SMALL], measure)
            if growth > LARGE / SMALL:
                problems.append(f"the {measure} of {command} grew {growth:.1f} times")
    print("\n".join(problems) or "All checks passed.")
    return bool(problems)


if __name__ == "__main__":
    sys.exit(main())
