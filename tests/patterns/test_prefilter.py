"""The prefilter only saves time: with it, without hyperscan, and with neither, the same lines match."""

import itertools
import random

import pytest
import regex
import yaml

from triagebot import paths
from triagebot.diagnosis import Scanner
from triagebot.patterns import prefilter
from triagebot.patterns.library import Library, parse_file
from triagebot.patterns.literals import all_required

PIECES = [
    *(
        "ab",
        "abc",
        "test",
        "k",
        "s",
        "é",
        "b c",
        r"\.",
        r"\d",
        r"\x61",
        ".",
        "[ab]",
        "[^a]",
        "[[:alpha:]]",
        "[]a]",
        r"\b",
        "^",
        "$",
    ),
    *(
        "?",
        "*",
        "+",
        "{2}",
        "{0,2}",
        "{,1}",
        "{",
        "}",
        "{e<=1}",
        "+?",
        "|",
        "(",
        ")",
        "(?:",
        "(?i)",
        "(?i:",
        "(?x)",
        "#",
    ),
    *("(?=", "(?!", "(?<!", "(?P<n>", "(?>", r"\1", r"\K", "(?#a)", "(?-i:", "(?V1)", "(?fi)"),
]
LETTERS = [
    "a",
    "b",
    "c",
    "ab",
    "abc",
    "test",
    "A",
    "B",
    " ",
    ".",
    "1",
    "k",
    "K",
    "\u212a",
    "\u017f",
    "S",
    "é",
    "É",
    "ß",
    "{",
    "#",
]


def matches(scanner, log):
    scanner.scan([log])  # sketches serve from the second on
    scan = scanner.scan([log[at : at + 1000] for at in range(0, len(log), 1000)])
    steps = [(step.first, step.last, step.failed) for step in scan.outline.steps]
    return steps, [(match.line, match.pattern.id, match.captures) for hit in scan.hits for match in hit.matches]


@pytest.fixture(params=["literals", "sketches", "fallback"])
def engine(request, monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))  # so that no stored sketches stand in for the literals
    if request.param == "sketches":
        monkeypatch.setattr(prefilter, "SKETCHES_AFTER", 0)
    if request.param == "fallback":
        monkeypatch.setattr(prefilter, "hyperscan", None)


def random_regexes(rng, count):
    while count:
        source = "".join(rng.choices(PIECES, k=rng.randint(1, 7)))
        try:
            regex.compile(source)
        except Exception:  # most of what is drawn is no regex
            continue
        count -= 1
        yield source


def test_no_literal_check_hides_a_match():
    """The naive scan checks literals too, so that check is held to `regex` itself."""
    rng = random.Random(0)
    lines = ["".join(rng.choices(LETTERS, k=rng.randint(1, 6))) for _ in range(150)]
    for source in random_regexes(rng, 3000):
        matching = filter(regex.compile(source).search, lines) if (required := all_required(source)) else ()
        assert all(any(each in line for each in choices) for line in matching for choices in required), source


@pytest.mark.parametrize("seed", range(2))
def test_random_regexes(seed, engine):
    rng = random.Random(seed)
    library = own_library(*random_regexes(rng, 200))
    log = "".join("".join(rng.choices(LETTERS, k=rng.randint(1, 6))) + "\n" for _ in range(120)).encode()
    expected = matches(Scanner(library, naive=True), log)
    assert len(expected[1]) > 500
    assert matches(Scanner(library), log) == expected


def test_bundled_patterns_on_their_own_examples(engine):
    rng, files = random.Random(0), sorted(paths.bundled("patterns").glob("*.yml"))
    specs = [spec for path in files for spec in yaml.load(path.read_bytes(), yaml.CSafeLoader)["patterns"]]
    examples = [each if isinstance(each, str) else each["log"] for spec in specs for each in spec["examples"]]
    lines = [line for example in rng.sample(examples, 60) for line in example.split("\n")]
    prefixes = ["", "", "2026-11-08T05:14:13.5242087Z ", "\x1b[31m", "10%\r", "##[error]"]
    log = "".join(rng.choice(prefixes) + line + rng.choice(["\n", "\r\n"]) for line in lines).encode()
    expected = matches(Scanner(Library(), naive=True), log)
    assert len(expected[1]) > 40
    assert matches(Scanner(Library()), log) == expected


def own_library(*sources):
    specs = [{"id": f"p{n}", "match": source} for n, source in enumerate(sources)]
    return Library([parse_file("own.yml", yaml.safe_dump({"patterns": specs, "disable": "*"}).encode())])


@pytest.mark.parametrize(
    "source", [r"till(?:: |$).*$", r"(?:till$|cart)\s*$", r"^\w+: .*(?P<what>till) ?\d*$", "til$?"]
)
def test_a_sketch_asks_for_no_more_than_its_regex(source, engine):
    _, found = matches(Scanner(own_library(source)), b"shop: the till\nopens\n")
    assert [line for line, _, _ in found] == [1]


STAMP = "2026-11-08T05:14:13.5242087Z"
RUNNERS = ["", "\ufeff", f"{STAMP} ", f"\ufeff{STAMP} ", f"{STAMP} 01O ", f"{STAMP} 00E+", f"[{STAMP}]", f"[{STAMP}] "]
RUNNERS += ["05:14:13 ", "05:14:13  ", "10%\r", f"{STAMP} 10%\r"]
TOOLS = [
    *("web-1  | ", "@shop/till:build: ", "packages/till test: "),
    "",
    "##[error]",
    "Jun  4 22:22:25 ",
    "#9 657.2 ",
    "[default0]:",
    "[rank1]:",
    "[rank1]: ",
    "[trainer0]:[rank1]: ",
]


@pytest.mark.parametrize("columns", ["", "build\tRun make\t"])
def test_every_prefix_and_ending_that_is_cleaned_away(columns, engine):
    library = own_library(r"^till \d$", r"^  till \d$", r"^ (?:till|cart) \d$")
    endings = ["", " ", "\r", "\t \r", "\xa0", "\x1b[0m", "\x1c"]
    rng, starts = random.Random(0), itertools.product(RUNNERS, TOOLS, ["till 1", " till 1", "  till 1"])
    lines = [(*start, ending) for start in starts for ending in rng.sample(endings, 2)]
    log = "".join(f"{columns}{''.join(line)}\n" for line in [(STAMP,), *lines]).encode()
    expected = matches(Scanner(library, naive=True), log)
    assert len(expected[1]) == len(lines)
    assert matches(Scanner(library), log) == expected


@pytest.mark.parametrize("filler", range(6549, 6556))
def test_a_failure_may_lie_across_blocks(filler):
    log = "an ordinary line..\r\n" * filler + "--- FAIL: TestA (0.00s)\n    a_test.go:3: wrong\n" + "x\n" * 100_000
    scan = Scanner(Library()).scan(log.encode()[at : at + 65536] for at in range(0, len(log), 65536))
    assert (scan.hits[0].line, scan.hits[0].matches[0].captures["message"]) == (filler + 1, "wrong")
