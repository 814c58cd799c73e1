"""A test's name, which runners and reports write in many ways: `tests/a.py::T::x`, `T > x()`, `x(shop.T)`."""

import re
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import lru_cache

LONGEST = 1000  # characters of a name that are parsed

_WILD = "\0"  # stands for a wildcard while a glob is parsed; no name holds it
_SOURCE_SUFFIX = re.compile(r"\.(?:py|[cm]?[jt]sx?|rb|php)(?=::|\s|$)")
_SEPARATOR = re.compile(r"::|[./\\#$]|\s+[>›»]\s+")
_CLASS_LAST = re.compile(r"(?P<name>[\w$]+)(?P<parameters>\[.*\])? ?\((?P<suite>[\w$]+(?:\.[\w$]+)*\.[A-Z][\w$]*)\)")
_GRADLE_PROJECT = re.compile(r"^:\S+ > ")
_FILE = re.compile(r"([^\s:]+\.\w+)(?:::| [>›] )")
_PARAMETERS = re.compile(r"(?<=\S)\[")


@dataclass(frozen=True)
class TestName:
    parts: tuple[str, ...]  # from the package or folder down to the test itself
    parameters: str

    @property
    def last_word(self) -> str:
        """Return a key that all spellings of one test share, however fully they are written."""
        return self.parts[-1].rpartition(" ")[2] + self.parameters

    def ends_with(self, other: "TestName") -> bool:
        """Return True if this name ends with the other. A report may join with spaces what a log joins with `>`."""
        wanted = " ".join(other.parts)
        endings = (" ".join(self.parts[start:]) for start in range(len(self.parts)))
        return self.parameters == other.parameters and wanted in endings


@lru_cache(maxsize=4096)
def parse(test: str) -> TestName:
    if turned := _CLASS_LAST.fullmatch(test):
        test = f"{turned['suite']}.{turned['name']}{turned['parameters'] or ''}"
    name, *parameters = _PARAMETERS.split(test[:LONGEST], maxsplit=1)
    parts = (part.strip() for part in _SEPARATOR.split(_SOURCE_SUFFIX.sub("", name.removesuffix("()"))))
    return TestName(tuple(filter(None, parts)) or (name,), "".join(f"[{text}" for text in parameters))


def same_test(one: str, other: str) -> bool:
    """Return True if both names mean one test. Either may be written more fully than the other."""
    # Where Gradle's log names the project, its report names the package.
    if bool(_GRADLE_PROJECT.match(one)) != bool(_GRADLE_PROJECT.match(other)):
        one, other = _GRADLE_PROJECT.sub("", one), _GRADLE_PROJECT.sub("", other)
    return one == other or parse(one).ends_with(parse(other)) or parse(other).ends_with(parse(one))


def is_named(test: str, glob: str, exact: bool = False) -> bool:
    """Return True if a quarantine's name fits the test. A name without parameters stands for all of them.

    It may leave off the start of the test's name, unless it is `exact` or begins with a file.
    """
    fixed = pieces(glob)
    if len(fixed) == 1 and fixed[0] == test:
        return True
    name, wanted = parse(test), parse(_WILD.join(fixed))
    if max(len(test), len(glob)) > LONGEST:  # they may differ past what is parsed
        return False
    parameters = name.parameters if wanted.parameters else ""
    starts = [0] if exact or file_of(glob) else range(len(name.parts))
    endings = [" ".join(name.parts[start:]) + parameters for start in starts]
    wanted_pieces = (" ".join(wanted.parts) + wanted.parameters).split(_WILD)
    return _fits(test, fixed) or any(_fits(ending, wanted_pieces) for ending in endings)


def file_of(test: str) -> str | None:
    """Return the file that a test's name begins with, as pytest's and Jest's do."""
    found = _FILE.match(test)
    return found[1] if found else None


def without_file(test: str) -> str:
    found = _FILE.match(test)
    return test[found.end() :] if found else test


def pieces(glob: str) -> list[str]:
    """Split a glob at its wildcards. `*` is a wildcard, and `\\*` is a plain star."""
    return [piece.replace("\\*", "*") for piece in re.split(r"(?<!\\)\*", glob)]


def as_glob(test: str) -> str:
    """Return a glob that matches only this test, even if its name has a star."""
    return test.replace("*", "\\*")


def _fits(text: str, fixed: list[str]) -> bool:
    """Return True if the text consists of these pieces, in order, with anything between them."""
    return fnmatchcase(text, "*".join(re.sub(r"[*?\[]", r"[\g<0>]", piece) for piece in fixed))


def in_source(test: str) -> set[str]:
    """Return the names by which source code may define the test: without its module, suite or parameters."""
    title = re.split(r"\s[>›»]\s|::", _PARAMETERS.split(test)[0])[-1].strip().removesuffix("()")
    is_sentence = " " in title and not _CLASS_LAST.fullmatch(test)
    names = {title if is_sentence else parse(test).parts[-1]}
    if parent := re.search(r"(?:^|\.)(Test\w*)/", test):  # a Go subtest is defined inside its parent
        names.add(parent[1])
    return names
