"""Short logs of common tools, and a way to judge one beside the base's."""

from bot import triagebot
from samples import job

PYTEST = "FAILED tests/test_tax.py::test_rate - assert 19 == 20\n===== 1 failed, 41 passed in 1.20s =====\n"
PYTEST_PASSED = "===== 42 passed in 1.20s =====\n"
GO = "--- FAIL: TestRate (0.00s)\n    tax_test.go:6: got 19, want 20\nFAIL\nFAIL\texample.com/shop/tax\t0.004s\n"
JEST = "FAIL src/tax.test.js\n  ● tax › rate\n\n    Expected: 20\n\nTests:       1 failed, 52 passed, 53 total\n"
MOCHA = "  52 passing (1s)\n  1 failing\n\n  1) tax\n       rate:\n     AssertionError: 19 is not 20\n\n"
MAVEN = (
    "[ERROR] Failures:\n[ERROR]   VatTest.rate:21 got 19\n[ERROR] Tests run: 4, Failures: 1, Errors: 0, Skipped: 0\n"
)
TSC = "src/a.ts(1,14): error TS2322: Type 'string' is not assignable to type 'number'.\n"
ESLINT = "/home/runner/work/shop/shop/a.js\n  3:7  error  'rate' is never used  no-unused-vars\n"


def as_job(script, output, code=1, env=""):
    echoed = "".join(f"\x1b[36;1m{line}\x1b[0m\n" for line in script.split("\n"))
    header = f"##[group]Run {script.splitlines()[0]}\n{echoed}shell: /usr/bin/bash -e {{0}}\n{env}##[endgroup]\n"
    return job(header, output, f"##[error]Process completed with exit code {code}.\n" if code else "")


def judged_in(folder, base, ours=None, script="pytest", passing=None, diff=None, code=1, env=""):
    """Return the report on our log, which is the base's unless given. `diff` is a file that the change edits."""

    def written(name, text):
        (folder / name).write_text(text)
        return folder / name

    logs = [written("a.log", as_job(script, ours or base, code, env))]
    logs += ["--base", written("base.log", as_job(script, base, code, env))]
    if passing:
        logs += ["--passing", written("passing.log", as_job(script, passing, 0))]
    if diff:
        logs += ["--diff", written("a.diff", f"--- a/{diff}\n+++ b/{diff}\n@@ -1 +1 @@\n-// teh\n+// the\n")]
    return triagebot("classify", "--format", "json", *logs).report


def go_json(clock):
    events = [
        '"Action":"output","Package":"shop","Test":"TestTill","Output":"    a_test.go:4: got the expected error\\n"',
        '"Action":"output","Package":"shop","Test":"TestRate","Output":"    a_test.go:6: got 19\\n"',
        '"Action":"fail","Package":"shop","Test":"TestRate","Elapsed":0',
    ]
    return "".join(f'{{"Time":"2026-12-29T{clock}Z",{event}}}\n' for event in events)
