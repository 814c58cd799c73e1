"""Logs to measure on: generated ones, or real ones from the corpus."""

import gzip
import itertools
import json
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


_TRACEBACK = """ERROR:shop.sync:order {0} could not be sent, and will be tried again
Traceback (most recent call last):
  File "/home/runner/work/shop/shop/shop/sync.py", line 41, in send
    queue.put(order)
ValueError: order {0} is not ready
"""
_FAILED_TEST = """_________________ test_total_{0} _________________

    def test_total_{0}():
>       assert total(cart) == {0}
E       assert 0 == {0}

tests/test_cart.py:{0}: AssertionError
"""


class Corpus:
    """A folder with `logs/ID.log.gz`, and a line of `logs.jsonl` for each that gives its `id` and `set`."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._entries = [json.loads(line) for line in (folder / "logs.jsonl").read_text().splitlines()]

    def logs(self, *sets: str) -> Iterator[tuple[str, bytes]]:
        for name in sorted(entry["id"] for entry in self._entries if entry["set"] in sets):
            yield name, gzip.decompress((self._folder / "logs" / f"{name}.log.gz").read_bytes())

    def lines(self, *sets: str) -> Iterator[bytes]:
        """Endless pieces of whole lines."""
        in_utf8 = (data for _, data in self.logs(*sets) if b"\0" not in data[:100])
        return itertools.cycle(_STRUCTURE.sub(b"", data + b"\n") for data in in_utf8)


def filler() -> Iterator[bytes]:
    """Endless pieces of a build that goes well."""
    rng = random.Random(0)
    lines = rng.choices([*_LINES, _RARE], weights=[10] * len(_LINES) + [1], k=50_000)
    texts = [STAMP + line.format(a=rng.choice(_WORDS), b=rng.choice(_WORDS), n=rng.randrange(9000)) for line in lines]
    return itertools.cycle(
        "".join(f"{text}\n" for text in texts[at : at + 100]).encode() for at in range(0, 50_000, 100)
    )


def errors() -> Iterator[bytes]:
    line = STAMP + "src/part_{0}.c:{0}:3: error: 'total_{0}' undeclared (first use in this function)\n"
    return ("".join(map(line.format, range(at, at + 1000))).encode() for at in itertools.count(0, 1000))


def tracebacks() -> Iterator[bytes]:
    """One logged for each 3,500 bytes."""
    for order, piece in enumerate(filler()):
        yield piece[: piece.find(b"\n", 3_150) + 1] + _prefixed(STAMP, _TRACEBACK.format(order))


def wrapped_failures() -> Iterator[bytes]:
    """Failed tests from three containers."""
    return (_prefixed(f"{STAMP}shop-{test % 3}  | ", _FAILED_TEST.format(test)) for test in itertools.count())


def write(path: Path, size: int, pieces: Iterator[bytes], cause_at: float = 0.5) -> Path:
    """One failed step of about that size."""
    with path.open("wb") as log:
        log.write(HEADER)
        for end, last in ((int(size * cause_at), CAUSE), (size, EXITED)):
            while (room := end - log.tell()) > 0:
                piece = next(pieces)
                log.write(piece[: piece.find(b"\n", room) + 1 or None])
            log.write(last)
    return path


def _prefixed(prefix: str, text: str) -> bytes:
    return "".join(prefix + line for line in text.splitlines(keepends=True)).encode()
