"""The CPU time and peak memory of a command."""

import os
import subprocess
import sys
import time
import venv
from dataclasses import dataclass
from pathlib import Path

BOT = [str(Path(sys.executable).with_name("triagebot"))]

# The least that any Python program must do with a log: read it, strip its colours and count its lines.
_FLOOR = """
import re, sys
colours, lines = re.compile(rb"\\x1b\\[[0-9;?]*[A-Za-z]"), 0
for name in sys.argv[1:]:
    with open(name, "rb") as log:
        while chunk := log.read(1 << 18):
            lines += colours.sub(b"", chunk).count(b"\\n")
"""
# A child's peak memory starts from its parent's, so the command is started from a small process.
_LAUNCHER = """
import os, sys
_, status, usage = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ), 0)
print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss, os.waitstatus_to_exitcode(status), file=sys.stderr)
"""


@dataclass(frozen=True)
class Cost:
    cpu: float
    wall: float
    megabytes: float
    output: bytes


def once(command: list, env: dict[str, str] | None = None) -> Cost:
    started = time.perf_counter()
    launch = [sys.executable, "-S", "-c", _LAUNCHER, *map(str, command)]
    done = subprocess.run(
        launch, env=os.environ | {"PYTHONDONTWRITEBYTECODE": ""} | (env or {}), capture_output=True, check=True
    )
    cpu, peak, code = done.stderr.split()[-3:]
    if code != b"0":
        raise SystemExit(f"{command} exited with {code.decode()}:\n{done.stderr.decode()}")
    megabytes = int(peak) / (1e6 if sys.platform == "darwin" else 1e3)
    return Cost(float(cpu), time.perf_counter() - started, megabytes, done.stdout)


def best(command: list, tries: int = 3) -> Cost:
    return min((once(command) for _ in range(tries)), key=lambda cost: cost.cpu)


def against(command: list, baseline: list, tries: int = 3) -> tuple[float, Cost]:
    """Return the ratio of their best times, and the command's cost. They take turns, so a busy spell slows both."""
    costs, baselines = [], []
    for _ in range(tries):
        costs.append(once(command))
        baselines.append(once(baseline).cpu)
    cost = min(costs, key=lambda cost: cost.cpu)
    return cost.cpu / min(baselines), cost


def environment(folder: Path, *packages: str) -> Path:
    """Make a virtual environment with pip and these packages, and return its Python."""
    venv.create(folder, with_pip=True, symlinks=True)
    python = folder / "bin" / "python"
    if packages:
        once([python, "-m", "pip", "install", "--quiet", *packages])
    return python


def floor(*logs: Path) -> list:
    return [sys.executable, "-c", _FLOOR, *logs]
