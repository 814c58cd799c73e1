"""JUnit XML beside a log."""

import pytest
from left_behind import CRASHES, FAILED_TEST, SEGFAULT, classify

EXIT = "##[error]Process completed with exit code 1.\n"


def report(*cases):
    return {"TEST-cart.xml": f'<?xml version="1.0"?>\n<testsuite name="cart">{"".join(cases)}</testsuite>'}


def case(suite, name, inside=""):
    return f'<testcase classname="{suite}" name="{name}">{inside}</testcase>'


def real(tool):
    return (CRASHES / "junit" / f"{tool}.log").read_bytes(), {"a.xml": (CRASHES / "junit" / f"{tool}.xml").read_bytes()}


FAILURE = '<failure message="expected 15">at shop.CartTest.total(CartTest.java:9)</failure>'
GO_FAILURE = '<failure message="Failed">=== RUN   TestTotal/tax\n    cart_test.go:9: got 12\n--- FAIL</failure>'
GO_PARENT = '<failure message="Failed">--- FAIL: TestTotal (0.00s)</failure>'
SUREFIRE_LOG = (
    "[ERROR] shop.CartTest.total -- Time elapsed: 0.01 s <<< FAILURE!\njava.lang.AssertionError: expected 15\n"
)
DIALECTS = {
    "pytest": (*real("pytest"), "tests.test_cart.TestTotal.test_with_tax[2]", "leaves out the tax"),
    "jest": (*real("jest"), "Cart adds tax", "expect(received).toBe(expected)"),
    "surefire": (SUREFIRE_LOG, report(case("shop.CartTest", "total", FAILURE)), "shop.CartTest.total", "expected 15"),
    "gradle": (
        "CartTest > total() FAILED\n",
        report(case("shop.CartTest", "total()", FAILURE)),
        "shop.CartTest.total()",
        "expected 15",
    ),
    "gotestsum": (
        "--- FAIL: TestTotal (0.00s)\n    --- FAIL: TestTotal/tax (0.00s)\n        cart_test.go:9: got 12\nFAIL\n",
        report(case("shop", "TestTotal/tax", GO_FAILURE), case("shop", "TestTotal", GO_PARENT)),
        "shop.TestTotal/tax",
        "got 12",
    ),
}


@pytest.mark.parametrize("dialect", DIALECTS)
def test_the_xml_alone_names_the_test(tmp_path, dialect):
    _, files, test, message = DIALECTS[dialect]
    [finding] = classify(tmp_path, EXIT, files)["findings"]
    assert finding["test"] == test
    assert message in finding["message"]


@pytest.mark.parametrize("dialect", DIALECTS)
def test_a_failure_in_both_is_one_with_the_logs_signature(tmp_path, dialect):
    log, files, _, message = DIALECTS[dialect]
    [alone], [joined] = classify(tmp_path, log)["findings"], classify(tmp_path, log, files)["findings"]
    assert joined["signature"] == alone["signature"]
    assert message in joined["message"]


def test_a_failure_that_the_log_left_out_forbids_an_excuse(tmp_path):
    files = report(case("tests.test_tax", "test_rate", FAILURE), case("tests.test_vat", "test_rate", FAILURE))
    job = classify(tmp_path, FAILED_TEST, files, base=FAILED_TEST)
    assert (job["verdict"], job["findings"][0]["test"]) == ("new", "tests.test_vat.test_rate")


def test_a_test_that_surefire_retried_to_a_pass_is_no_failure(tmp_path):
    files = report(case("shop.CartTest", "total", '<flakyFailure message="expected 15"/>'))
    assert [finding["test"] for finding in classify(tmp_path, SUREFIRE_LOG + FAILED_TEST, files)["findings"]] == [
        "tests/test_tax.py::test_rate"
    ]


def test_a_pass_of_another_test_with_the_same_title_hides_nothing(tmp_path):
    files = report(case("shop.CartTest", "[1] 15", FAILURE), case("shop.CartTest", "[1] 15"))
    assert classify(tmp_path, FAILED_TEST, files, base=FAILED_TEST)["verdict"] == "new"


@pytest.mark.parametrize("log", [SEGFAULT, "=== 2 failed, 40 passed in 1.31s ===\n"])
def test_the_xml_does_not_hide_what_it_cannot_account_for(tmp_path, log):
    assert len(classify(tmp_path, log, report(case("shop.CartTest", "total", FAILURE)))["findings"]) == 2


def test_an_empty_failure_takes_its_reason_from_standard_error(tmp_path):
    output = "<failure/><system-out>opening</system-out><system-err>loading\nthe queue holds 1 item</system-err>"
    [found] = classify(tmp_path, EXIT, report(case("shop.StockTest", "drains", output)))["findings"]
    assert found["message"] == "the queue holds 1 item"


@pytest.mark.parametrize(
    ("last", "failed", "retried"),
    [
        ('<testsuite><testcase classname="Stock" name="drains"/></testsuite>', [], ["Stock.drains"]),
        (f"<testsuite>{case('Stock', 'drains', FAILURE)}</testsuite>", ["Stock.drains"], []),
        ("<testsuite/>", ["Stock.drains"], []),
        ("<testsuite><testcase", ["Stock.drains"], []),
    ],
    ids=["passed", "failed", "ran-nothing", "cut-short"],
)
def test_bazels_last_try_decides_whether_a_test_failed(tmp_path, last, failed, retried):
    first = f"<testsuite>{case('Stock', 'drains', '<failure>the queue holds 1 item</failure>')}</testsuite>"
    job = classify(tmp_path, EXIT, {"stock/test_attempts/attempt_1.xml": first, "stock/test.xml": last})
    assert [found["test"] for found in job["findings"] if found["test"]] == failed
    assert job["retried_tests"] == retried
