"""A failure keeps its signature wherever it happens, and no other failure has it."""

import random
import uuid

import pytest

from triagebot.diagnosis import Circumstances, Scanner, diagnose
from triagebot.patterns.library import Library

WORKSPACES = ["/home/runner/work/shop/shop/", "/Users/runner/work/shop/shop/", "/__w/shop/shop/", "D:\\a\\shop\\shop\\"]
TEMPORARY = ["/tmp/tmp{}", "/var/folders/ab/cd12/T/tmp{}", "/tmp/pytest-of-runner/pytest-3/test_a{}"]
LOGS = [
    "{root}till.c:{line}:7: error: '{name}' undeclared (first use in this function)",
    "{root}till.ts({line},7): error TS2322: Type '{name}' is not assignable to type 'number'.",
    "FAILED tests/test_a.py::test_{name} - OSError: {value} rows of <Cart object at {address}> in {temporary}/a.db",
    "--- FAIL: Test{name} ({seconds}s)\n    a_test.go:{line}: GET http://127.0.0.1:{port}/a gave {value}",
    "Traceback (most recent call last):\nLookupError: {name} {value} of order {uuid} at {time} (pid {port})",
    "ERROR: {name} holds {value} crates after {seconds}s, says {root}count.sh line {line}",
]


@pytest.fixture(scope="module")
def signature():
    scanner = Scanner(Library())
    return lambda log: diagnose(scanner.scan([f"{log}\n".encode()]), Circumstances()).findings[0].signature


def circumstances(rng):
    return {
        "root": rng.choice(WORKSPACES),
        "temporary": rng.choice(TEMPORARY).format(rng.getrandbits(20)),
        "line": rng.randint(1, 900),
        "port": rng.randint(1024, 65535),
        "seconds": f"{rng.random() * 30:.2f}",
        "address": hex(rng.getrandbits(46) | 1 << 46),
        "uuid": uuid.UUID(int=rng.getrandbits(128)),
        "time": f"2026-11-{rng.randint(10, 28)}T{rng.randint(10, 23)}:14:{rng.randint(10, 59)}Z",
    }


@pytest.mark.parametrize("log", LOGS, ids=range(len(LOGS)))
def test_the_same_failure_elsewhere_has_the_same_signature(log, signature):
    rng = random.Random(0)
    assert len({signature(log.format(name="Cart", value=12, **circumstances(rng))) for _ in range(30)}) == 1


@pytest.mark.parametrize("log", LOGS, ids=range(len(LOGS)))
def test_another_name_or_value_has_another(log, signature):
    where = circumstances(random.Random(0))
    names, values = (
        ["Cart", "cart", "Cart1", "Cart2", "Tax"],
        [12, 13, -12, 1.2, 404, 500, 123456, "0x1f", "0x2f", "5s"],
    )
    logs = {log.format(name=name, value=value, **where) for name in names for value in values}
    assert len(set(map(signature, logs))) == len(logs)


def test_gcc_and_clang_agree_on_a_missing_header(signature):
    gcc = signature("a.c:3:10: fatal error: net/Types.hpp: No such file or directory")
    assert gcc == signature("b.cpp:9:1: fatal error: 'net/Types.hpp' file not found")
    assert gcc != signature("a.c:3:10: fatal error: old/Types.hpp: No such file or directory")


def test_another_lint_rule_has_another(signature):
    report = "/web/a.js\n  14:7  error  'hits' is never used  {}\n\n✖ 1 problem (1 error, 0 warnings)"
    assert signature(report.format("no-unused-vars")) != signature(report.format("unused-imports/no-unused-vars"))
