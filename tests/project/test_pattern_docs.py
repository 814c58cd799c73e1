"""The tutorial's commands give what it shows, and the reference leaves nothing out."""

import re
import shlex
from pathlib import Path

from pattern_repo import FILE, day
from pattern_repo import repo_fixture as repo_fixture
from places import ROOT

from triagebot.patterns.schema import SCHEMA

DOCS = ROOT / "docs"
TUTORIAL = (DOCS / "writing-patterns.md").read_text(encoding="utf-8")
REFERENCE = (DOCS / "reference/patterns.md").read_text(encoding="utf-8")
FENCE = re.compile(r"(?ms)(.*?)^```(\w+)\n(.*?)^```$")


def run_session(repo, session):
    for command, shown in re.findall(r"(?m)^\$ triagebot (.*)\n((?:(?!\$ ).*\n)*)", session):
        result = repo.run(*shlex.split(command))
        expected = "".join("(?:.*\n)*" if line == "..." else re.escape(line) + "\n" for line in shown.splitlines())
        assert re.fullmatch(expected, result.out), f"{command}\n{result.out}{result.err}"
        assert result.code == (": error: " in shown)
        yield command


def test_the_tutorial(repo):
    """A block that is no session goes to the last file that the prose names."""
    ran = []
    for prose, language, block in FENCE.findall(TUTORIAL.replace("2027-01-31", day(30))):
        if language == "console":
            ran += run_session(repo, block)
            continue
        name = re.findall(r"`([\w./-]+\.(?:log|ya?ml))`", prose)[-1]
        if language == "diff":
            old, new = (line[1:] for line in block.splitlines())
            block = Path(name).read_text(encoding="utf-8").replace(old, new)
        repo.write(name, block)
    assert len(ran) == TUTORIAL.count("\n$ ") > 0


def names_in(schema):
    yield from schema.get("enum", ())
    for key, value in schema.get("properties", {}).items():
        yield from (key, *names_in(value))
    if "items" in schema:
        yield from names_in(schema["items"])


def test_the_reference_names_every_key_and_value():
    assert [name for name in names_in(SCHEMA) if isinstance(name, str) and f"`{name}`" not in REFERENCE] == []


def test_the_references_example_passes(repo):
    repo.write(FILE, FENCE.search(REFERENCE)[3])
    assert repo.run("patterns", "test").out == "1 pattern, 1 example: all passed.\n"
