"""Short failures that many tests use."""

REFUND = (
    "--- FAIL: TestRefund (0.00s)\n    refund_test.go:31: got 12, want 15\nFAIL\texample.com/shop/billing\t0.004s\n"
)
# A job that meets every condition for green, if the base has it too.
PLAIN_REFUND = {"script": "go test ./...", "log": REFUND.replace("FAIL\t", "FAIL\nFAIL\t") + "FAIL\n"}
SEARCH = '--- FAIL: TestSearch (0.03s)\n    search_test.go:77: got "socks"\nFAIL\texample.com/shop/search\t0.041s\n'
HEADER = "src/till.c:2:10: fatal error: money/price.h: No such file or directory\ncompilation terminated.\n"
NETWORK = "curl: (6) Could not resolve host: downloads.example.com\n"
EXITED = "##[error]Process completed with exit code 1.\n"


def step(script, output, failed=True):
    """As the Actions runner prints one."""
    header = f"##[group]Run {script}\n\x1b[36;1m{script}\x1b[0m\nshell: /usr/bin/bash -e {{0}}\n##[endgroup]\n"
    return header + output + (EXITED if failed else "")


def job(*steps):
    return f"Current runner version: '2.336.0'\n{''.join(steps)}Cleaning up orphan processes\n"
