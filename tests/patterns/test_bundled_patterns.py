"""Every bundled pattern is valid, quick to look for, helpful, and true to its examples."""

from collections import Counter

import pytest
from bot import triagebot

from triagebot import paths
from triagebot.authoring.examples import check_examples
from triagebot.diagnosis import Scanner
from triagebot.patterns.checks import read_checked
from triagebot.patterns.library import Library

FILES = sorted(paths.bundled("patterns").glob("*.yml"))
each_file = pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)


@pytest.fixture(scope="module")
def scanner():
    return Scanner(Library())


@each_file
def test_examples_hold(path, scanner):
    specs = read_checked(path.name, path.read_bytes()).data["patterns"]
    assert [spec["id"] for spec in specs if not spec.get("examples")] == []
    assert [(spec["id"], problem) for spec in specs for problem in check_examples(spec, scanner)] == []


@each_file
def test_each_failure_has_a_title_and_advice(path, scanner):
    own = [pattern for pattern in scanner.patterns if pattern.origin == path.name]
    assert [each.id for each in own if not each.texts("title")] == []
    assert [each.id for each in own if each.rank in ("cause", "symptom") and not each.texts("advice")] == []


@each_file
def test_each_regex_has_literals_to_prefilter_on(path, scanner):
    weak = [
        (pattern.id, source, literals)
        for pattern in scanner.patterns
        if pattern.origin == path.name and pattern.rank != "noise"
        for source, literals in zip(pattern.regexes, pattern.literals, strict=True)
        if literals is None or min(len(literal.encode()) for literal in literals) < 3
    ]
    assert weak == []


def test_ids_are_unique(scanner):
    assert [name for name, count in Counter(each.id for each in scanner.patterns).items() if count > 1] == []


def test_they_pass_the_lint_for_a_repositorys_own():
    """It finds a regex that can run away, which matters since these run with no time limit on short lines."""
    ran = triagebot("patterns", "test", paths.bundled("patterns"))
    assert ran.code == 0, ran.out
