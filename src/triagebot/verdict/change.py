"""Whether the change touches what a finding is about."""

import re
from dataclasses import dataclass

from ..model.diff import ChangedFile, Diff
from ..model.findings import Finding
from ..model.text import code
from ..redact import redact


@dataclass(frozen=True)
class Touch:
    exact: bool  # the very line, test or name, and not just the file
    reason: str


def touch(finding: Finding, diff: Diff) -> Touch | None:
    files = [each for each in diff.files if finding.file and _same_file(finding.file, each.path)]
    for file in files:
        if edited := sorted(file.lines.intersection(finding.file_lines)):
            return Touch(True, f"This change edits line {edited[0]} of {_shown(file.path)}, where it fails.")
    if finding.missing_name and (found := _naming(finding.missing_name, diff)):
        return found
    for name in _test_names(finding.test or ""):
        if file_with_test := _mentioning(name, diff):
            return Touch(True, f"This change edits {_shown(name)} in {_shown(file_with_test.path)}.")
    return Touch(False, f"This change edits {_shown(files[0].path)}, where it fails.") if files else None


def may_be_touched(finding: Finding, diff: Diff) -> bool:
    """Where GitHub withheld part of the diff, nothing can be called untouched."""
    return not diff.complete or bool(finding.missing_name and any(each.text is None for each in diff.files))


def edits(path: str, diff: Diff) -> bool:
    return any(path in (each.path, each.former_path) for each in diff.files)


def _naming(name: str, diff: Diff) -> Touch | None:
    """A missing header or module may be named by a changed line, or be one of the changed files."""
    # A linker writes `ns::f(int)`, where the source has `f`.
    named_in = _mentioning(name, diff) or _mentioning(name.partition("(")[0].rpartition("::")[2], diff)
    if gone := next((each.former_path for each in diff.files if _provides(each.former_path or "", name)), None):
        return Touch(named_in is not None, f"This change moves or removes {_shown(gone)}.")
    if named_in:
        return Touch(True, f"This change edits a line of {_shown(named_in.path)} that names it.")
    edited = next((each.path for each in diff.files if _same_file(name, each.path)), None)
    return Touch(False, f"This change edits {_shown(edited)}.") if edited else None


def _provides(path: str, name: str) -> bool:
    module = re.sub(r"(?:/(?:__init__|index|mod))?\.\w+$", "", path)
    return _same_file(name, path) or _same_file(name.lstrip("./"), module) or _same_file(name.replace(".", "/"), module)


def _test_names(test: str) -> list[str]:
    """As the source spells it: without its module, suite or parameters. A Go subtest is also its parent."""
    name = re.split(r"::|\s[>›»]\s|#", test.partition("[")[0])[-1].strip().removesuffix("()")
    if " " in name:
        return [name]
    return [name.partition("/")[0]] if name.startswith("Test") and "/" in name else [name.rpartition(".")[2]]


def _mentioning(name: str, diff: Diff) -> ChangedFile | None:
    holding = [each for each in diff.files if len(name) > 2 and name in (each.text or "")]
    return next((each for each in holding if re.search(rf"(?<!\w){re.escape(name)}(?!\w)", each.text or "")), None)


def _same_file(one: str, other: str) -> bool:
    """A log's path may start above the repository's root, or below it."""
    return bool(one and other) and (f"/{one}".endswith(f"/{other}") or f"/{other}".endswith(f"/{one}"))


def _shown(text: str) -> str:
    return code(redact(text))
