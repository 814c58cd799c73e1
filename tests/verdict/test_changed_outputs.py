"""Real outputs of test runners, against a base that differs in one place."""

import pytest
from bot import triagebot
from places import DATA

OUTPUTS = DATA / "outputs"
README_EDIT = "diff --git a/README.md b/README.md\n--- a/README.md\n+++ b/README.md\n@@ -1 +1 @@\n-a\n+b\n"


@pytest.mark.parametrize(
    ("output", "on_base", "here"),
    [
        ("go-two-packages", "shop/billing", "shop/refunds"),
        ("go-log-fatal", "got:\n90", "got:\n80"),
        ("cargo-fail-fast", "of books", "of food"),
        ("maven-reactor", "rates.csv is empty", "the disk is gone"),
        ("ant-plain", "VatTest.java:8", "VatTest.java:9"),
        ("gradle-projects", "java.io.IOException", "java.sql.SQLException"),
        ("gradle-projects", "IllegalStateException at VatTest.java:7", "IllegalStateException at VatTest.java:17"),
        ("ctest-repeat", "sum is 90", "sum is 80"),
        ("testthat-failures", "`actual`:  90", "`actual`:  80"),
        ("tasty-failed", "/Cart.adds tax/", "/Refund.adds tax/"),
        ("ounit-failed", "got: 90", "got: 80"),
        ("alcotest-failed", "`90'", "`80'"),
        ("cucumber-failures", 'got: "90"', 'got: "80"'),
    ],
)
def test_a_change_anywhere_in_a_failures_report_is_not_excused(output, on_base, here, tmp_path):
    base, log, diff = OUTPUTS / f"{output}.log", tmp_path / "job.log", tmp_path / "change.diff"
    log.write_text(base.read_text().replace(on_base, here))
    diff.write_text(README_EDIT)

    def verdict(path):
        return triagebot("classify", "--format", "json", path, "--base", base, "--diff", diff).report["jobs"][0][
            "verdict"
        ]

    assert verdict(base) == "upstream"
    assert verdict(log) in ("new", "unknown")


def test_a_gradle_projects_test_is_the_one_in_its_report(tmp_path):
    log, reports = tmp_path / "job.log", tmp_path / "reports"
    log.write_text(
        "> Task :core:test FAILED\n\nVatTest > rate FAILED\n    java.lang.AssertionError at VatTest.java:6\n"
    )
    reports.mkdir()
    (reports / "TEST-shop.VatTest.xml").write_text(
        '<testsuite><testcase classname="shop.VatTest" name="rate"><failure message="got 19"/></testcase></testsuite>'
    )
    [job] = triagebot("classify", "--format", "json", log, "--artifacts", reports).report["jobs"]
    assert [(finding["test"], finding["message"]) for finding in job["findings"]] == [
        (":core > VatTest > rate", "got 19")
    ]
