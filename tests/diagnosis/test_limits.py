"""Past each limit on a log comes a stated cut, and a log that was not searched whole is never excused."""

import gzip
import zipfile

import pytest
from bot import triagebot
from samples import HEADER, REFUND

from triagebot.diagnosis import scan
from triagebot.logs import files, stream
from triagebot.patterns import matcher

FILLER = "an ordinary line\n" * 60_000


def assert_not_excused(judged, why):
    assert judged["verdict"] == "unknown" and why in judged["reason"]


def test_a_line_as_long_as_real_ones_is_read_whole(classify):
    assert classify("x" * 500_000 + f"\n{REFUND}", base=REFUND)["verdict"] == "upstream"


def test_a_longer_line(classify):
    judged = classify("x" * 5_000_000 + f"\n{REFUND}", base=REFUND)
    assert_not_excused(judged, "over 1 MB long")
    assert judged["findings"][0]["line"] == 2


def test_a_log_that_unpacks_past_the_limit(classify, monkeypatch):
    monkeypatch.setattr(stream, "MOST_BYTES", 500_000)
    assert_not_excused(classify(gzip.compress((REFUND + FILLER).encode()), base=REFUND), "it is over")


def test_a_log_that_takes_too_long_to_read(classify, monkeypatch):
    monkeypatch.setattr(scan, "READ_BUDGET", -1)
    assert_not_excused(classify(REFUND + FILLER, base=REFUND), "seconds to read")


@pytest.mark.parametrize("limit", [("MOST_HITS", 1), ("MOST_MATCHED", 1), ("SEARCH_BUDGET", 0)])
def test_a_log_with_too_much_to_search_keeps_both_ends(limit, classify, monkeypatch):
    monkeypatch.setattr(scan, *limit)
    log = REFUND + FILLER + REFUND.replace("Refund", "Middle") + FILLER + REFUND.replace("Refund", "Last")
    judged = classify(log, base=log)
    assert_not_excused(judged, "two ends")
    assert [each["test"] for each in judged["findings"]] == [
        "example.com/shop/billing.TestRefund",
        "example.com/shop/billing.TestLast",
    ]


def test_too_many_findings_keep_both_ends(classify):
    log = "".join(f"a.c:{n}:1: error: 'v{n}' undeclared\n" for n in range(1, 601))
    judged = classify(log, base=log)
    lines = [each["line"] for each in judged["findings"]]
    assert (min(lines), max(lines), len(lines)) == (1, 600, 500)
    assert_not_excused(judged, "over 500 distinct failures")


def test_a_flood_of_logged_tracebacks_hides_no_compile_error(classify):
    logged = 'Traceback (most recent call last):\n  File "till.py", line 3, in open\nKeyError: {}\nserved\n'
    flood = [logged.format(order) for order in range(14_000)]
    job = classify("".join([*flood[:12_600], HEADER, *flood[12_600:]]))
    assert "money/price.h" in job["findings"][0]["text"]


def test_a_flood_of_catch_all_lines_hides_no_cause(classify):
    flood = "ERROR the cache is cold\n" * 20_000
    assert classify(flood + REFUND + flood + FILLER)["findings"][0]["test"] == "example.com/shop/billing.TestRefund"


@pytest.mark.parametrize("limit", ["LONGEST_SEARCH", "PATTERN_BUDGET"])
def test_a_runaway_pattern_is_stopped_and_named(limit, classify, monkeypatch):
    monkeypatch.setattr(matcher, limit, 0.01)
    length = 60 if limit == "LONGEST_SEARCH" else 18
    patterns = "patterns: [{id: shop.slow, match: '^(a|aa|a?a)+$'}]"
    judged = classify(f"{'a' * length}!\n" * 1000 + REFUND, base=REFUND, patterns=patterns)
    assert_not_excused(judged, "`shop.slow` took too long")


def test_a_zip_of_too_many_logs(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "MOST_MEMBERS", 2)
    with zipfile.ZipFile(tmp_path / "logs.zip", "w") as archive:
        for n in range(3):
            archive.writestr(f"{n}_job.txt", REFUND)
    ran = triagebot("classify", tmp_path / "logs.zip")
    assert ran.code == 2 and "holds 3 logs" in ran.err
