"""Whose failure is it? The two proofs, on pairs of short logs. `test_green.py` asks if the change may merge."""

import random
import re

import pytest
from log_pairs import ESLINT, GO, JEST, MAVEN, PYTEST, PYTEST_PASSED, go_json, judged_in
from places import DATA
from samples import NETWORK

OUTPUTS = sorted((DATA / "outputs").glob("*.log"))


@pytest.fixture
def judge(tmp_path):
    return lambda *logs, **more: judged_in(tmp_path, *logs, **more)["jobs"][0]


@pytest.fixture
def verdict(judge):
    def of(*logs, **more):
        job = judge(*logs, **more)
        return f"{job['verdict']} {job['confidence'] or ''}".strip()

    return of


def saying(message):
    return PYTEST.replace("assert 19 == 20", message)


def labelled(label, log):
    return "".join(f"{label}: {line}\n" for line in log.splitlines())


@pytest.mark.parametrize(
    ("theirs", "ours"),
    [
        ("could not process 10 items", "could not process 99 items"),
        ("assert 'line 3' == 'line 5'", "assert 'line 4' == 'line 5'"),
        ("got 10.0.0.1, want 10.0.0.9", "got 10.0.0.2, want 10.0.0.9"),
        ("got a1b2c3d4e5f6a7b8", "got ffb2c3d4e5f0c1d2"),
        ("no user alice_3fa9", "no user alice_77b1"),
        ("Tue Dec 29 is past", "Wed Dec 30 is past"),
        ("got ['b', 'a']", "got ['b', 'c', 'a']"),
    ],
)
def test_another_value_neither_excuses_nor_blames(verdict, theirs, ours):
    assert verdict(saying(theirs), saying(ours)) == "unknown"


@pytest.mark.parametrize(
    ("theirs", "ours"),
    [
        ("pod shop-web-7d9fk-xq2zl is not ready", "pod shop-web-5c8tb-mw9vd is not ready"),
        ("assert 'web' == '1d2b8efd70c3'", "assert 'web' == '4fe4564da348'"),
        ("container eager_turing is not running", "container quirky_hopper is not running"),
        ("no folder tmp_aeiouabc", "no folder tmp_lomatere"),
        ("no table orders_qzkvwx", "no table orders_bhtrpd"),
        ("got {'pears', 'apples'}", "got {'apples', 'pears'}"),
    ],
)
def test_random_text_never_leads_to_blame(verdict, theirs, ours):
    assert verdict(saying(theirs), saying(ours)) in ("unknown", "upstream suspected")


@pytest.mark.parametrize(
    ("theirs", "ours"),
    [("db.internal:5432 refused", "db.internal:6379 refused"), ("got status 404", "got status 500")],
)
def test_a_known_port_or_a_status_code_is_more_than_a_value(verdict, theirs, ours):
    assert verdict(saying(theirs), saying(ours)) == "new likely"


@pytest.mark.parametrize(
    "ids", [("case1", "case2"), ("xkqzvbnm", "pwrtklaz"), ("2026-12-30 10:00", "2026-12-31 11:02")]
)
def test_a_generated_parameter_id_never_leads_to_blame(verdict, ids):
    theirs, ours = (PYTEST.replace("test_rate", f"test_rate[{one}]") for one in ids)
    assert verdict(theirs, ours) in ("unknown", "upstream suspected")


def test_a_librarys_error_from_another_function_is_another_failure(verdict):
    library = '  File "/usr/lib/python3.12/json/decoder.py", line 355, in raw_decode\nValueError: no JSON\n'
    theirs, ours = (f'  File "shop/data.py", line 3, in {name}\n{library}' for name in ("prices", "rates"))
    assert verdict(theirs, ours) == "new likely"


def test_a_full_disk_in_a_test_is_only_suspected_and_the_reason_says_why(judge):
    job = judge(saying("OSError: [Errno 28] No space left on device"))
    assert (job["confidence"], "many causes" in job["reason"]) == ("suspected", True)


@pytest.mark.parametrize(
    "line",
    [
        "E1229 10:00:01.123456    1234 main.go:12] no config",
        "Coverage 71% is below the minimum of 80%",
        "TIMEOUT after 30s: e2e",
        "Error: Command failed with exit code 128: git push origin release",
        "lint ✓, types ✗ failed",
        "lint: 3 errors, 0 failures",
        "check schema ... FAILED (0 errors expected)",
    ],
)
def test_a_further_sign_of_failure_ends_the_excuse(judge, line):
    assert judge(PYTEST, f"{line}\n{PYTEST}")["verdict"] in ("new", "unknown")


@pytest.mark.parametrize(
    ("base", "more"),
    [
        ("tax.go\n", "vat.go\n"),
        ("The settings file does not exist.\n\nmain.tf\n", "n.tf\n"),
        ("warning: cannot be reached\n  at a.js:1:1\n" + "  |\n" * 9, "warning: cannot be reached\n  ╭─[b.js:1:1]\n"),
    ],
)
def test_an_unknown_check_is_excused_only_while_it_names_the_same_files(verdict, base, more):
    assert verdict(base, script="./check") == "upstream suspected"
    assert verdict(base, more + base, script="./check") in ("unknown", "new likely")


@pytest.mark.parametrize("count", ["{} of 9", "{} out of 9", "{}/9"])
def test_a_share_of_failed_checks_is_read_by_its_first_number(verdict, count):
    def failing(number):
        return f"ERROR: the till is shut\n{count.format(number)} checks failed\n"

    assert verdict(failing(2), failing(2), script="./check") == "upstream suspected"
    assert verdict(failing(2), failing(3), script="./check") == "unknown"


def test_a_template_that_is_misused_in_a_second_file_is_new(verdict):
    base = (DATA / "outputs" / "gcc-template.log").read_text()
    assert verdict(base, base + base.replace("a.cpp", "b.cpp"), script="make -k") == "new likely"


def test_a_suite_that_failed_without_naming_a_test(judge):
    assert judge(JEST, f"FAIL src/cart.test.js\n{JEST}")["verdict"] == "unknown"


def test_thousands_of_harmless_lines_do_not_stand_in_the_way(verdict):
    names = ("".join(chr(ord("k") + int(digit)) for digit in str(number)) for number in range(3_500))
    passed = "".join(f"[INFO] Tests run: 4, Failures: 0, Errors: 0, Skipped: 0 -- in shop.{name}\n" for name in names)
    assert verdict(passed + MAVEN) == "upstream confirmed"


def test_a_left_over_line_does_not_take_the_headline(judge):
    job = judge(PYTEST, f"ERROR: the ledger is corrupt\n{PYTEST}")
    assert job["findings"][0]["test"] == "tests/test_tax.py::test_rate" and "ledger" in job["reason"]


@pytest.mark.parametrize(("waited", "expected"), [(31, "upstream suspected"), (900, "unknown")])
def test_an_error_line_with_other_values_casts_doubt(verdict, waited, expected):
    theirs, ours = (f"ERROR: the ledger lacks {count} rows\n{PYTEST}" for count in (30, waited))
    assert verdict(theirs, ours) == expected


def test_a_count_of_more_failures_than_are_named(judge):
    assert judge(PYTEST, PYTEST.replace("41 passed", "40 passed, 1 error"))["verdict"] in ("new", "unknown")


def test_the_same_message_from_another_line_of_an_unedited_file(verdict):
    assert verdict(GO, GO.replace(".go:6", ".go:40"), diff="tax/tax.go") != "upstream confirmed"
    assert verdict(GO, GO.replace(".go:6", ".go:40"), diff="tax/tax_test.go") == "upstream confirmed"


def test_the_same_words_from_another_package(judge):
    api = "@shop/api:test: cache miss, executing 3f2a\n" + labelled("@shop/api:test", JEST)
    theirs, ours = (labelled(f"@shop/{name}:test", "Error: no config\nstarted\n") + api for name in ("api", "web"))
    assert judge(api)["verdict"] == "upstream"
    assert judge(theirs, ours)["verdict"] != "upstream"
    assert judge(api, api + labelled("@shop/web:test", JEST))["verdict"] != "upstream"


@pytest.mark.parametrize("reason", ["error: failed to install hooks: a.yaml is invalid", "  GPL-3.0 is not allowed"])
def test_an_error_of_its_own_after_an_outage(judge, reason):
    assert judge(PYTEST, f"{NETWORK}{reason}\n")["verdict"] in ("new", "unknown")


def test_an_outage_beside_the_failure_of_the_base(verdict):
    assert verdict(PYTEST, PYTEST + NETWORK) == "unknown"


HOMES = ("/opt/conda/lib/python3.11", "/usr/lib/python3.12")
WARNING = "  4:1  warning  Unexpected console statement  no-console\n"
GLOG_HEADERS = ("1231 23:07:31.944058    6681", "0101 04:17:02.100001   12044")
RETRIED = (
    "[ERROR] shop.TillTest.opens -- Time elapsed: 0.01 s <<< FAILURE!\n"
    "org.opentest4j.AssertionFailedError: the till is shut\n"
    "[WARNING] Flakes: \n[WARNING] shop.TillTest.opens\n"
    "[ERROR]   Run 1: TillTest.opens:9 the till is shut\n[INFO]   Run 2: PASS\n"
)


@pytest.mark.parametrize(
    ("theirs", "ours"),
    [
        (JEST, JEST.replace("52 passed, 53", "54 passed, 55")),
        (PYTEST, f"{PYTEST}  1 passed (11.4s)\n"),
        (f"{JEST}Done in 950ms\n", f"{JEST}Done in 1.2s\n"),
        (go_json("18:09:44.163"), go_json("19:00:01.2")),
        (JEST, f"PASS a.test.js\n  refunds\n    when the request failed\n      ✓ tries again\n\n{JEST}"),
        (f"{ESLINT}\n✖ 1 problem (1 error, 0 warnings)\n", f"{ESLINT}{WARNING}\n✖ 2 problems (1 error, 1 warning)\n"),
        (MAVEN, RETRIED + MAVEN),
        tuple(f"E{header} run.go:72] cannot open the till\n" for header in GLOG_HEADERS),
        tuple(f"[{process}] ERROR no till\n{PYTEST}" for process in (812, 31877)),
        tuple(f"ERROR pod web-{suffix} is not ready\n{PYTEST}" for suffix in ("xq2zl", "mw9vd")),
        (PYTEST, f'  File "till.py", line 3, in run\n    report(prefix="Error building it")\n{PYTEST}'),
        (f"ERROR: the build failed\n{PYTEST}./ci: line 9: 16 Killed ./till\n",) * 2,
        tuple(
            f"{home}/site-packages/till/till.h:3:9: fatal error: tax.h: No such file or directory\n" for home in HOMES
        ),
        (GO, f"=== RUN   TestNew\n    new_test.go:4: opened\n--- PASS: TestNew (0.00s)\n=== RUN   TestRate\n{GO}"),
        tuple(f"  console.error\n    Error: order {number} was lost\n\n{JEST}" for number in (4767, 8253)),
        tuple(f"=== RUN   TestRate\n2026/12/29 18:09:18 request {number} failed\n{GO}" for number in (45, 79)),
        tuple(f"node0 2026-12-{day}T02:07:31.15Z could not bind\n{PYTEST}" for day in (28, 29)),
        tuple(f"would reformat a.py\n1 file would be reformatted, {rest} left.\n" for rest in ("1 file", "2 files")),
    ],
)
def test_harmless_differences(judge, theirs, ours):
    assert judge(theirs, ours)["verdict"] == "upstream"


@pytest.mark.parametrize("name", ["go-parents", "go-parents-verbose", "go-json"])
def test_a_parent_test_that_says_nothing_casts_no_doubt(verdict, name):
    assert verdict((DATA / "outputs" / f"{name}.log").read_text()) == "upstream confirmed"


def test_a_bare_log_of_a_passing_run_is_a_base_that_passed(classify):
    assert "passed on the base" in classify(PYTEST, base=PYTEST_PASSED)["reason"]


def in_another_run(log, chance):
    """Return the log with other clock times, durations, process ids and addresses."""

    def other_digits(found):
        return re.sub(r"[1-5]", lambda _: str(chance.randint(1, 5)), found[0])

    varying = (
        r"\b\d\d:\d\d:\d\d(?:\.\d+)?|(?<=[(\[ ])\d+\.\d+ ?m?s\b|(?<=\()\d+ ?ms(?=\))|\b0x[0-9a-f]{8,}|(?<=pid[ =])\d+"
    )
    return re.sub(varying, other_digits, log)


@pytest.mark.parametrize("path", OUTPUTS, ids=lambda path: path.stem)
def test_a_real_failure_is_upstream_against_itself(classify, path):
    log = path.read_text()
    if all(found["pattern"] is None for found in classify(log)["findings"]):
        pytest.skip("it names no specific cause")
    again = in_another_run(log, random.Random(path.stem))
    assert classify(log, base=log)["verdict"] == "upstream"
    assert classify(again, base=log)["verdict"] == "upstream"
    assert classify(again, base=log, passing=f"Building\n{PYTEST_PASSED}")["verdict"] == "upstream"
