"""Logs to measure on: generated ones, or a folder of real ones repeated up to a size."""

import gzip
import itertools
import random
import re
from collections.abc import Iterator
from pathlib import Path

MB = 1_000_000
STAMP = "2026-11-08T05:14:13.5242087Z "
HEADER = f"{STAMP}##[group]Run ./ci/run\n{STAMP}shell: /usr/bin/bash -e {{0}}\n{STAMP}##[endgroup]\n".encode()
CAUSE = f"{STAMP}src/till.c:2:10: fatal error: money/price.h: No such file or directory\n".encode()
EXITED = f"{STAMP}##[error]Process completed with exit code 1.\n".encode()

_WORDS = ["cart", "price", "tax", "stock", "order", "refund", "search", "queue", "coupon", "ledger", "error", "basket"]
_LINES = [
    "[{n}/9000] Building CXX object src/{a}/CMakeFiles/{a}.dir/{b}_{n}.cpp.o",
    "tests/{a}/test_{b}.py::test_{a}_{n} \x1b[32mPASSED\x1b[0m\x1b[32m [ 42%]\x1b[0m",
    "\x1b[1m\x1b[32m   Compiling\x1b[0m {a}-{b} v0.{n}.1",
    "  Downloading {a}_{b}-1.{n}.0-py3-none-any.whl (64 kB)",
    "=== RUN   Test{a}/{b}_{n}",
    "--- PASS: Test{a}{n} (0.01s)",
    "[INFO] Copying {n} resources from src/main/{a} to target/classes/{b}",
    "g++ -O2 -Wall -Werror=format -Iinclude -Ithird_party/{a}/include -DSHOP_{b}=1 -c src/{a}/{b}_{n}.cpp -o {b}.o",
    "    ✓ {a} adds a {b} ({n} ms)",
    "test {a}::{b}_{n} ... ok",
]
_RARE = "src/{a}/{b}.cpp:{n}:7: warning: unused variable '{b}' [-Wunused-variable]"
# Real logs are joined into one failing step, so their own steps and endings must go.
_STRUCTURE = re.compile(
    rb"(?m)^.*(?:##\[|travis_time:start|exited with |section_start:|Job failed|Post job|orphan).*\n"
)


def filler(folder: Path | None) -> Iterator[bytes]:
    """Endless pieces of whole lines."""
    if folder:
        return itertools.cycle(_real(path) for path in sorted(folder.iterdir()) if path.is_file())
    rng = random.Random(0)
    lines = rng.choices([*_LINES, _RARE], weights=[10] * len(_LINES) + [1], k=50_000)
    texts = [STAMP + line.format(a=rng.choice(_WORDS), b=rng.choice(_WORDS), n=rng.randrange(9000)) for line in lines]
    return itertools.cycle(
        "".join(f"{text}\n" for text in texts[at : at + 100]).encode() for at in range(0, 50_000, 100)
    )


def errors() -> Iterator[bytes]:
    line = STAMP + "src/part_{0}.c:{0}:3: error: 'total_{0}' undeclared (first use in this function)\n"
    return ("".join(map(line.format, range(at, at + 1000))).encode() for at in itertools.count(0, 1000))


def write(path: Path, size: int, pieces: Iterator[bytes]) -> Path:
    """One failed step of about that size, with the cause in its middle."""
    with path.open("wb") as log:
        log.write(HEADER)
        for end, last in ((size // 2, CAUSE), (size, EXITED)):
            while (room := end - log.tell()) > 0:
                piece = next(pieces)
                log.write(piece[: piece.find(b"\n", room) + 1 or None])
            log.write(last)
    return path


def _real(path: Path) -> bytes:
    data = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    return _STRUCTURE.sub(b"", data + b"\n") if b"\0" not in data[:100] else b"\n"
