"""What is read from each format of test report. The files in reports/ were written by the real tools."""

import pytest
from left_behind import FAILED_TEST, classify, write
from places import DATA

from triagebot.attachments.members import at_path
from triagebot.attachments.read import read_attachments

REPORTS = DATA / "reports"
TO_BE = "expect(received).toBe(expected) // Object.is equality"

# For each file: its failed tests with their messages, and those that passed on a retry.
REAL = {
    "pytest-reruns": (
        {
            "test_ledger": "ModuleNotFoundError: No module named 'ledger'",
            "test_cart test_total": "AssertionError: assert {'total': 12} == {'total': 15}",
            "test_cart test_both": "assert 1 == 2",
        },
        ["test_cart test_sync"],
    ),
    "jest": (
        {
            "Cart adds tax Cart adds tax": f"Error: {TO_BE}",
            "Test suite failed to run j/broken.test.js": "Cannot find module './prices' from 'j/broken.test.js'",
        },
        [],
    ),
    "vitest": ({"v/cart.test.mjs Cart > adds tax": "expected 12 to be 15 // Object.is equality"}, []),
    "mocha-xunit": ({"Cart adds tax": "Expected values to be strictly equal: 12 !== 15"}, []),
    "node": ({"Cart adds tax": "Expected values to be strictly equal:12 !== 15"}, []),
    "phpunit": (
        {
            'CartTest testTax with data set "low"': "Failed asserting that 12 is identical to 15.",
            "CartTest testOwner": "RuntimeException: the cart has no owner",
        },
        [],
    ),
    "playwright-retries": (
        {"[chromium] cart.spec.js adds tax": TO_BE},
        ["[chromium] cart.spec.js syncs", "[firefox] cart.spec.js syncs"],
    ),
    "nextest": (
        {
            "shop aborts": "fatal: the ledger is corrupt",
            "shop total": "assertion `left == right` failed: the tax is left out",
        },
        ["shop syncs"],
    ),
    "gotestsum": ({"example.com/shop TestTotal/tax": "got 12, want 15"}, ["example.com/shop TestSync"]),
    "nunit2": (
        {
            "Shop.StockTests Reserves": "TestFixtureSetUp failed in StockTests",
            "Shop.TaxTests Rate": "Expected: 20 But was:  19",
            "Shop.TaxTests Rounds(1.5d)": "System.InvalidOperationException : no rate",
            "StockTests": "SetUp : System.Exception : the database did not start",
        },
        [],
    ),
}


def identity(case):
    return f"{case.suite} {case.name}".strip()


def messages(results):
    return {identity(case): case.message for case in results.failed}


@pytest.fixture
def read(tmp_path):
    return lambda content: read_attachments(at_path(write(tmp_path, {"a.xml": content}) / "a.xml"))


def suite(*cases, attributes=""):
    return f'<testsuite name="cart" {attributes}>{"".join(cases)}</testsuite>'


def case(inside="", name="total", classname="shop.CartTest"):
    return f'<testcase classname="{classname}" name="{name}">{inside}</testcase>'


def failure(message="got 12", body=""):
    return f'<failure message="{message}">{body}</failure>'


def trx(results="", summary="", outcome="Failed"):
    return f"""<TestRun xmlns="http://microsoft.com/schemas/VisualStudio/TeamTest/2010"><Results>{results}</Results>
    <TestDefinitions><UnitTest id="1"><TestMethod className="Shop.TaxTests, Shop.Tests"/></UnitTest></TestDefinitions>
    <ResultSummary outcome="{outcome}">{summary}</ResultSummary></TestRun>"""


def trx_result(name, outcome="Failed", inside="<Output><ErrorInfo><Message>got 19</Message></ErrorInfo></Output>"):
    return f'<UnitTestResult testId="1" testName="{name}" outcome="{outcome}">{inside}</UnitTestResult>'


def run_error(text):
    return f'<RunInfos><RunInfo outcome="Error"><Text>{text}</Text></RunInfo></RunInfos>'


@pytest.mark.parametrize("tool", REAL)
def test_a_real_report(tool):
    [results] = read_attachments(at_path(REPORTS / f"{tool}.xml"))
    assert (messages(results), [identity(case) for case in results.retried]) == REAL[tool]


GOT_19 = "<failure><message>got 19</message></failure>"
RATE = {"Shop.TaxTests Rate": "got 19"}
WRITTEN = {
    "TRX": (trx(trx_result("Rate") + trx_result("Zero", "Passed", "")), RATE),
    "TRX from xUnit": (trx(trx_result("Shop.TaxTests.Rate"), run_error("Shop.TaxTests.Rate [FAIL]")), RATE),
    "TRX with data rows": (
        trx(trx_result("Rate", inside=f"<InnerResults>{trx_result('Rate (1.5)')}</InnerResults>")),
        {"Shop.TaxTests Rate (1.5)": "got 19"},
    ),
    "NUnit 3": (
        f"""<test-run result="Failed" failed="1"><test-suite result="Failed" site="Child">
        <failure><message>One or more child tests had errors</message></failure>
        <test-case fullname="Shop.TaxTests.Rate" result="Failed">{GOT_19}</test-case></test-suite></test-run>""",
        RATE,
    ),
    "NUnit 3, a tear-down": (
        f"""<test-run result="Failed"><test-suite fullname="Shop.TaxTests" result="Failed" site="TearDown">{GOT_19}
        <test-case name="Rate" result="Passed"/></test-suite></test-run>""",
        {"Shop.TaxTests": "got 19"},
    ),
    "xUnit.net": (
        f"""<assemblies><assembly failed="1" errors="1"><errors><error name="Shop.Db">{GOT_19}</error></errors>
        <collection><test name="Shop.TaxTests.Rate" result="Fail">{GOT_19}</test></collection>
        </assembly></assemblies>""",
        RATE | {"Shop.Db": "got 19"},
    ),
    "a suite's own error": (suite('<error message="no database"/>', attributes='errors="1"'), {"cart": "no database"}),
    "only a status": ('<testsuite><testcase name="total" status="failed"/></testsuite>', {"total": None}),
    "the error in the suite's output": (
        suite(
            case('<error message="exited with error code 1"/>'),
            "<system-out>Traceback (most recent call last):\n  File 'a.py'\nKeyError: 'tax'\ndone</system-out>",
        ),
        {"shop.CartTest total": "KeyError: 'tax'"},
    ),
    "the error below a heading": (
        suite(case(failure("a.spec.ts:1:5 total", "  [firefox] › a.spec.ts:1:5 › total\n\n  Test timeout exceeded."))),
        {"shop.CartTest total": "Test timeout exceeded."},
    ),
    "characters that XML forbids": (
        suite(case(failure("\x1b[31mgot&#27;[0m 1&#x0;2\x08"))),
        {"shop.CartTest total": "got 12"},
    ),
    "a banner and a long comment": (
        f"> shop test\n<!-- {'licence ' * 900} -->{suite(case(failure()))}",
        {"shop.CartTest total": "got 12"},
    ),
}


@pytest.mark.parametrize("kind", WRITTEN)
def test_a_failure_is_named_with_its_error(kind, read):
    content, expected = WRITTEN[kind]
    [results] = read(content)
    assert messages(results) == expected


@pytest.mark.parametrize(
    ("declared", "encoding"),
    [
        *[("utf-8", saved) for saved in ("utf-8-sig", "utf-16", "utf-16-be", "utf-32")],
        ("utf-16", "utf-8"),
        ("no-such", "utf-8"),
        ("windows-1251", "cp1251"),
        ("Shift_JIS", "shift_jis"),
    ],
)
def test_encodings(declared, encoding, read):
    xml = f'<?xml version="1.0" encoding="{declared}"?>\r\n{suite(case(failure("нет цены")))}'
    assert read(xml.encode(encoding))[0].failed[0].message == "нет цены"


REPEAT = '<properties><property name="repetition" value="2"/></properties>'
SUREFIRE = 'xmlns:x="x" x:noNamespaceSchemaLocation="surefire-test-report.xsd"'


@pytest.mark.parametrize(
    ("content", "is_retry"),
    [
        (suite(case(failure(), "total()"), case("", "total()")), True),
        (suite(case(failure(), "adds tax"), case(REPEAT, "adds tax")), True),
        (suite(case('<flakyError message="got 12"/>')), True),
        (suite(case(failure(), "adds tax"), case("", "adds tax")), False),
        (suite(case(failure(), classname="a.spec.ts"), case(classname="a.spec.ts")), False),
        (suite(case(), case(failure()), case()), False),
        (suite(case(failure()), case("<skipped/>")), False),
        (suite(case(failure()), case(), attributes=SUREFIRE), False),
        (suite(case(failure(body="at org.testng.Assert.fail")), case()), False),
        (f"<testsuites>{suite(case(failure()))}{suite(case())}</testsuites>", False),
    ],
)
def test_a_later_pass_is_a_retry_only_if_it_must_be_the_same_test(content, is_retry, read):
    [results] = read(content)
    assert (len(results.retried), len(results.failed)) == (is_retry, not is_retry)


def test_details_hold_every_failure_and_a_retry_that_failed_in_another_way(read):
    stack = "\n".join(f"\tat shop.Cart.call{depth}(Cart.java:1)" for depth in range(300))
    first = failure(body=f"{stack}\nCaused by: no rate\n{stack}")
    [results] = read(suite(case(first + failure("no owner") + '<rerunError message="no stock"/>')))
    assert {"got 12", "Caused by: no rate", "no owner", "no stock"} <= set(results.failed[0].details)


def test_failures_that_differ_only_in_a_masked_value_can_be_told_apart(read):
    one, other = (read(suite(case(failure(f"password=hunter{n}"))))[0].failed[0] for n in (11, 22))
    assert one.details == other.details == ("password=***",)
    assert one.omitted != other.omitted


INCOMPLETE = {
    "only counted": (suite(attributes='failures="2"'), "counts 2 failures but names none"),
    "TRX, only counted": (trx(summary='<Counters failed="1"/>'), "counts 1 failure"),
    "TRX, failed for no reason": (trx(trx_result("Zero", "Passed", "")), "counts 1 failure"),
    "TRX, aborted": (trx(outcome="Aborted"), "aborted"),
    "TRX, crashed": (trx(summary=run_error("The active test run was aborted.")), "aborted"),
    "NUnit, cancelled": ('<test-run result="Failed" label="Cancelled"/>', "aborted"),
    "xUnit.net, only counted": ('<assemblies><assembly failed="1"/></assemblies>', "counts 1 failure"),
    "TestNG": ('<testng-results><test-method status="FAIL"/></testng-results>', "TestNG"),
    "TAP": ("TAP version 13\nnot ok 1 - total\n", "TAP"),
    "Jest's JSON": ('{"numFailedTestSuites":1,"numFailedTests":1}', "Jest"),
}


@pytest.mark.parametrize("kind", INCOMPLETE)
def test_a_report_that_may_hide_a_failure_forbids_an_excuse_and_says_why(kind, tmp_path):
    content, why = INCOMPLETE[kind]
    job = classify(tmp_path, FAILED_TEST, {"a.xml": content}, base=FAILED_TEST)
    assert job["verdict"] in ("new", "unknown")
    assert why in job["attachments"][-1]["note"]


@pytest.mark.parametrize(
    "files",
    [
        {"a.trx": trx(trx_result("Zero", "Passed", ""), outcome="Completed")},
        {"a.xml": '<test-run result="Passed"><test-case name="Zero" result="Passed"/></test-run>'},
        {"a.tap": "TAP version 13\nok 1 - total\nnot ok 2 - tax # TODO\n"},
        {"testng-results.xml": INCOMPLETE["TestNG"][0], "TEST-cart.xml": suite(case())},
    ],
)
def test_a_report_with_nothing_to_add_leaves_the_excuse(files, tmp_path):
    assert classify(tmp_path, FAILED_TEST, files, base=FAILED_TEST)["verdict"] == "upstream"
