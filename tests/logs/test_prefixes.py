"""A log gives the same lines however it was wrapped, and a tool's own prefixes stay."""

import itertools
import re

import pytest
from samples import job, step

from triagebot.logs.prefixes import LINE_START, OWN, TABLE, Prefixes
from triagebot.logs.stream import LogStream

JEST = [
    "FAIL src/tax.test.js",
    "  ● tax › rounds half up",
    "",
    "    expect(received).toBe(expected) // Object.is equality",
    "",
    "    Expected: 20",
    "    Received: 19",
    "",
    "      at Object.toBe (src/tax.test.js:9:21)",
    "",
    "Test Suites: 1 failed, 7 passed, 8 total",
    "Tests:       1 failed, 52 passed, 53 total",
]
GO = ["--- FAIL: TestRefund (0.00s)", "    refund_test.go:31: got 12, want 15", "FAIL", "FAIL\tshop/billing\t0.004s"]

# Those that name a stream, then those that do not. The last of each have no shape in prefixes.yml.
NAMED = [
    *("[{name}] ", "[{pid}] ", "[{name}:L{n}:{n}s] ", "[{name} : run] ", "{name}: ", "@shop/{name}: ", "{name}\t"),
    *("10:15:{n:02} {name}.1  | ", "Mar 02 10:15:{n:02} ci-4 {name}[{pid}]: ", "{name}-7d9f-x2k4p tests "),
    *("({name} pid={pid}) ", "{name}-1  | 2026-03-02T10:15:{n:02}.123456789Z ", "[ci] {name}:test: "),
    *('Step #1 - "{name}": ', "[CI/{name}]   | ", "0|{name}  | ", "ecs/{name}/9f2c "),
]
UNNAMED = [
    *("00:01:{n:02}.123  ", "00:01:{n:02} ", "2026-03-02 10:15:{n:02}  ", "2026-03-02 10:15:{n:02} "),
    *("[10:15:{n:02}] :\t [Step 2/3] ", "{n}\t", "17724465{n:02}.123 "),
]


def wrapped(form, lines, name="web", pid=4477):
    return [form.format(name=name, pid=pid, n=n) + line for n, line in enumerate(lines, 7)]


def text(lines):
    return "".join(f"{line}\n" for line in lines)


def cleaned(lines):
    log = LogStream([text(lines).encode()])
    return [log.text(block.first + index) for block in log for index in range(block.count)]


def interleaved(*streams):
    return [line for lines in itertools.zip_longest(*streams) for line in lines if line is not None]


def gist(judged):
    return sorted((found["pattern"], found["message"], found["signature"]) for found in judged["findings"])


def examples(section):
    return [(entry["match"], example) for entry in TABLE[section] for example in entry["examples"]]


@pytest.mark.parametrize(("regex", "example"), examples("service") + examples("fixed"))
def test_a_fixed_prefix_goes_from_one_line_alone(regex, example):
    assert re.match(regex, f"{example}oops")
    prefixes = Prefixes()
    assert prefixes.parse(prefixes.unstamped(f"{example}oops"))[0].text == "oops"


@pytest.mark.parametrize(("regex", "example"), examples("labels"))
def test_a_label_goes_from_a_stretch(regex, example):
    assert re.match(regex, f"{example}oops")[0] == example
    assert cleaned(["start", *(example + line for line in GO), "end"]) == ["start", *GO, "end"]


@pytest.mark.parametrize(("regex", "example"), examples("own"))
def test_a_tools_own_prefix_stays(regex, example):
    lines = [(example + line).rstrip() for line in JEST]
    assert re.search(regex, example) and OWN.search(example)
    assert cleaned(lines) == lines
    assert cleaned(wrapped("[{name}] ", lines)) == lines


@pytest.mark.parametrize(("regex", "example"), examples("line-starts"))
def test_line_starts(regex, example):
    assert re.match(regex, example) and LINE_START.match(example)


@pytest.mark.parametrize("form", NAMED + UNNAMED)
def test_all_or_part_of_a_log_is_wrapped(form):
    assert cleaned(wrapped(form, JEST)) == JEST
    assert cleaned(["one", "two", *wrapped(form, JEST * 2), "Done"]) == ["one", "two", *JEST * 2, "Done"]


@pytest.mark.parametrize("form", NAMED)
def test_interleaved_streams_give_the_findings_of_each(form, classify):
    lines = interleaved(wrapped(form, JEST), wrapped(form, GO * 3, "api", 4480))
    assert gist(classify(text(lines))) == gist(classify(text(JEST + GO * 3)))


def test_a_failure_amid_another_streams_is_its_own(classify):
    lines = wrapped("[{name}] ", JEST)
    lines[4:4] = wrapped("[{name}] ", ["> tsc", "src/cart.ts(12,7): error TS2322: Type 'A' is not a 'B'."], "api")
    assert sorted(found["line"] for found in classify(text(lines))["findings"])[-1] == 6
    assert len(classify(text(lines))["findings"]) == 2


def test_streams_are_followed_across_blocks():
    lines = wrapped("{name}: ", JEST + [f"checked order {n}" for n in range(20_000)] + GO)
    chunks = [text(lines[at : at + 1000]).encode() for at in range(0, len(lines), 1000)]
    log = LogStream(chunks)
    assert {log.line(block.first + index).stream for block in log for index in range(block.count)} == {("web:",)}


@pytest.mark.parametrize(
    "lines",
    [
        ["   17 | int net() {", "   18 |     return vat;", "      |            ^~~", "   19 |", "   20 | }"] * 3,
        ["  10: def total", "  11:   sum", "  12:", "  13: end"],
        ["[billing] the total is wrong", "[auth] the token is wrong"],
        ["shard 1: wrong total", "shard 2: wrong total", "shard 3: wrong total"],
        ["  (stdlib) ets.erl:775: :ets.filter/5", "  (stdlib) ets.erl:780: :ets.fold/3"],
        [f"Receiving objects: {n:3}% (4/40)" for n in range(0, 101, 5)],
    ],
)
def test_what_tells_lines_apart_stays(lines):
    assert cleaned(["start", *lines, "end"]) == ["start", *lines, "end"]


def test_a_pattern_that_spells_out_a_label_still_matches(classify):
    patterns = r"""
patterns:
  - id: shop.asleep
    match: '^\[sandbox\] is asleep'
    context: [{after: '^\[sandbox\] since (?P<message>.+)'}]
"""
    found = classify("[sandbox] is asleep\n[sandbox] since noon\n", patterns=patterns)["findings"][0]
    assert (found["pattern"], found["message"]) == ("shop.asleep", "noon")


@pytest.mark.parametrize(
    "line",
    [
        "Build step 'Execute shell' marked build as failure",
        'The command "make" exited with 0.',
        "section_start:1:after_script",
    ],
)
def test_another_services_line_does_not_end_an_actions_step(line, classify):
    judged = classify(job(step("go test", text([line, *GO]))))
    assert (judged["step"], judged["findings"][0]["test"]) == (
        classify(job(step("go test", text(GO))))["step"],
        classify(text(GO))["findings"][0]["test"],
    )


@pytest.mark.parametrize(
    ("ours", "theirs", "verdict"),
    [
        (["@shop/web: "], "@shop/web: ", "upstream"),
        (["[pod/web-7d9f8-xzkqp/tests] "], "[pod/web-5c6b4-m2v8w/tests] ", "upstream"),
        (["SHOP(4477) | "], "SHOP(4480) | ", "upstream"),
        (["@shop/web: "], "", "upstream"),
        (["@shop/api: "], "@shop/web: ", "new"),
        (["@shop/web: ", "@shop/api: "], "@shop/web: ", "new"),
    ],
)
def test_only_the_same_streams_failure_excuses(ours, theirs, verdict, classify):
    lines = ["> node build.js", "", "Error: Cannot find module 'left-pad'"]
    log = text(line for label in ours for line in wrapped(label, lines))
    assert classify(log, base=text(wrapped(theirs, lines)))["verdict"] == verdict
