"""A generated repository for the fake GitHub, of any size, with flakes and breaks planted in it."""

import random

MINUTES = 13 * 24 * 60  # over which its runs are spread
JOBS = ("test (3.11)", "test (3.12)", "queue", "search", "lint", "build", "deploy-preview")


def go_failure(test, message):
    return f"--- FAIL: {test} (2.01s)\n    shop_test.go:58: {message}\nFAIL\nFAIL\texample.com/shop\t2.013s\n"


def retried(test, message="lock not released"):
    """A job that passed, after gotestsum ran that test again."""
    again = f"PASS example.com/shop.{test} (re-run 1) (0.01s)\nDONE 2 runs, 9 tests, 1 failure in 2.1s\n"
    return {"result": "passed", "log": go_failure(test, message) + again}


def pytest_failure(test, message):
    return (
        "=========================== short test summary info ============================\n"
        f"FAILED tests/test_cart.py::{test} - {message}\n"
        "========================= 1 failed, 41 passed in 3.20s =========================\n"
    )


# What names it in a log: its job, its log, and how many runs in a hundred it strikes.
FLAKES = {
    "TestQueueDrains": ("queue", go_failure("TestQueueDrains", "queue still holds 1 item"), 4),
    "test_cart_expires": ("test (3.12)", pytest_failure("test_cart_expires", "TimeoutError: waited 5 seconds"), 2),
    "TestSearchOrder": ("search", go_failure("TestSearchOrder", 'first hit is "socks", want "shoes"'), 1),
}
BREAK = "src/price.c:3:10: fatal error: tax/rates.h: No such file or directory\ncompilation terminated.\n"
NETWORK = "curl: (6) Could not resolve host: downloads.example.com\n"
BROKEN_COMMITS = 4
MENDED = pytest_failure("test_discount", "assert 9 == 10")  # broke the default branch for a while
UNKNOWN = "Uploading the preview\npreviewer: the shelf has no room for bundle shop-web\n"


def busy_shop(runs, seed=1):
    """A quarter of the runs are the default branch's. One pull request in twenty has a mistake of its own."""
    chance = random.Random(seed)
    commits = runs // 4
    main = [
        {"id": f"c{n}", "message": f"Change {n}", "age": _age(n, commits, 0), "jobs": _jobs(chance)}
        for n in range(commits)
    ]
    for commit in main[commits // 3 : commits // 3 + 3]:
        commit["jobs"]["test (3.11)"] = MENDED
    for commit in main[-BROKEN_COMMITS:]:
        commit["jobs"]["build"] = BREAK
    main[-BROKEN_COMMITS]["message"] = "Move the tax tables"
    pulls = [_pull(chance, n, runs - commits) for n in range(runs - commits)]
    for pull, (job, log, _) in zip(pulls, FLAKES.values(), strict=False):
        pull["jobs"][job] = [log, "passed"]
    return {"main": main, "pr": pulls[-1], "others": pulls[:-1], "rate_limit": 1_000_000}


def _age(n, count, sooner):
    return f"{90 + (MINUTES - sooner) * (count - 1 - n) // count}m"


def _jobs(chance):
    jobs = dict.fromkeys(JOBS, "passed")
    for job, log, rate in FLAKES.values():
        if chance.random() < rate / 100:
            jobs[job] = [log, "passed"]
    return jobs


def _pull(chance, n, count):
    jobs = _jobs(chance)
    if n % 20 == 10:
        jobs["test (3.11)"] = pytest_failure(f"test_feature_{n}", "assert 1 == 2")
    if n % 70 == 35:
        jobs["deploy-preview"] = UNKNOWN
    return {"age": _age(n, count, 600), "jobs": jobs, **({"fork": f"author{n % 9}"} if n % 3 else {})}
