"""Measure how much of what explains a failure `--format agent` holds, and how long it is.

    python benchmarks/agent.py CORPUS [--set actions] [--max-chars N]

CORPUS holds `logs/ID.log.gz` and `logs.jsonl`, whose rows have an `id`, a `set` and `lines`: the marked ranges.
A marked line counts as held if the answer's `log` quotes it. Lines with nothing but a timestamp are not counted.
Exits 1 if less than 80% are held, on average over the logs, or if the median answer is over 4,000 characters.
"""

import argparse
import gzip
import io
import json
import re
import statistics
import sys
from contextlib import chdir, redirect_stdout
from pathlib import Path

from triagebot.cli import main

LEAST_HELD, LONGEST_MEDIAN = 0.8, 4_000
BLANK = re.compile(rb"(?:\d{4}-\d\d-\d\dT[\d:.]+Z)?(?:\s|\x1b\[[\d;]*[mK])*")


def measure(row, max_chars):
    """The marked lines that are held, all the marked lines, and the answer's length."""
    name = f"{row['id']}.log.gz"
    with redirect_stdout(io.StringIO()) as answer:
        main(["classify", name, "--format", "agent", "--max-chars", str(max_chars)])
    passages = [passage for cause in json.loads(answer.getvalue())["causes"] for passage in cause.get("log", ())]
    quoted = {passage["first"] + index for passage in passages for index in range(len(passage["lines"]))}
    lines = gzip.decompress(Path(name).read_bytes()).split(b"\n")
    ranges = (range(first, min(last, len(lines)) + 1) for first, last in row["lines"])
    marked = {number for numbers in ranges for number in numbers if not BLANK.fullmatch(lines[number - 1])}
    return len(marked & quoted), len(marked), len(answer.getvalue())


def report():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--set", default="actions")
    parser.add_argument("--max-chars", type=int, default=20_000)
    arguments = parser.parse_args()
    rows = map(json.loads, (arguments.corpus / "logs.jsonl").read_text().splitlines())
    with chdir(arguments.corpus / "logs"):
        results = [measure(row, arguments.max_chars) for row in rows if row["set"] == arguments.set]
    if not results:
        parser.error(f"the corpus has no set `{arguments.set}`")
    mean = statistics.mean(held / marked for held, marked, _ in results if marked)
    held, marked, lengths = zip(*results, strict=True)
    print(f"{len(results)} logs, {sum(marked):,} marked lines")
    print(f"held: {mean:.1%} on average over the logs, {sum(held) / sum(marked):.1%} of all lines together")
    print(f"characters: median {statistics.median(lengths):,.0f}, longest {max(lengths):,}")
    return int(mean < LEAST_HELD or statistics.median(lengths) > LONGEST_MEDIAN)


if __name__ == "__main__":
    sys.exit(report())
