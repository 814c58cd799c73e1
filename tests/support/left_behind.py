"""Classify a log with the files that its job left behind."""

from bot import triagebot
from places import DATA

CRASHES = DATA / "crashes"
SEGFAULT = "./ci/run: line 7:  2214 Segmentation fault      (core dumped) build/checkout\n"
FAILED_TEST = "FAILED tests/test_tax.py::test_rate - ZeroDivisionError: division by zero\n"


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def classify(folder, log, files=None, *options, base=None):
    """The one job of the report."""
    write(folder, {"job.log": log, "base.log": base or ""})
    artifacts = ["--artifacts", write(folder / "artifacts", files)] if files else []
    compared = ["--base", folder / "base.log"] if base else []
    ran = triagebot("classify", folder / "job.log", "--format", "json", *artifacts, *compared, *options)
    assert (ran.code, ran.err) == (0, "")
    return ran.report["jobs"][0]


def dump(name):
    return (CRASHES / "dumps" / f"{name}.dmp").read_bytes()


def patterns(job):
    return [each["pattern"] for each in job["findings"]]
