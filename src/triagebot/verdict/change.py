"""Whether the change touches what a finding is about. Blame needs proof too, so a path is resolved first."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import Literal

from ..knowledge import reads_as
from ..model.ci import Job
from ..model.diff import ChangedFile, Diff
from ..model.findings import Finding, Place
from ..model.known import Known
from ..model.needs import Change, ChangeOf, FilesOf
from ..model.slots import Slot
from ..model.testnames import file_of, in_source, parse
from ..model.text import code
from ..redact import redact
from ..tree.paths import Tree, may_be, resolve
from .definitions import defined_by, edited_definitions, is_spelled
from .evidence import Evidence, NotFetched, Urgency

_TOO_LARGE = "the diff is too large for GitHub to list whole"
_FROM_OUTSIDE = ("dependency", "audit", "image")  # categories that break when something is published or withdrawn


@dataclass(frozen=True)
class Touch:
    """An edit that bears on a failure."""

    # It is to the failing line, test or name; or elsewhere in its file; or in a file that may only share its name.
    extent: Literal["line", "file", "perhaps"]
    reason: str


class Edits:
    """The diff, as it bears on one job. Whatever cannot be fetched raises NotFetched."""

    def __init__(self, job: Job, evidence: Evidence) -> None:
        self._job, self._evidence = job, evidence

    @property
    def diff(self) -> Diff | None:
        return self._evidence.require(Change(), "the diff")

    @property
    def _whole_diff(self) -> Diff | None:
        """Return the diff if all of it is known. Unlike `diff`, this never raises NotFetched."""
        diff = self._evidence.get(Change())
        return diff if isinstance(diff, Diff) and diff.complete else None

    def touch(self, finding: Finding) -> Touch | None:
        """Return the edit that is closest to the failure, or None if the change does not touch it."""
        if (diff := self.diff) is None:
            return None
        if edited_line := self._editing_line(finding, diff):
            return edited_line
        files, certain = self._edited(finding.file, finding, diff)
        found = _naming(finding, diff) or _editing_test(finding, files, diff)
        if found is None and files:
            reason = f"{Slot.CHANGE} edits {_shown(files[0].path)}, where the failure occurs."
            found = Touch("file" if certain else "perhaps", reason)
        # Where GitHub withheld part of the diff, nothing can be called untouched.
        relevant = diff.files if finding.missing_name else files
        withheld = any(file.text is None for file in relevant)
        if (found is None or finding.known_issue) and (not diff.complete or withheld):
            raise NotFetched(_TOO_LARGE)
        return found

    def edits_failing_code(self, finding: Finding) -> bool:
        """Return True if the change edits the failing test, or a line of the failure's stack."""
        if (diff := self.diff) is None:
            return False
        files = self._edited_in_stack(finding, diff)
        if not diff.complete or any(file.text is None for file in files):
            raise NotFetched(_TOO_LARGE)
        own_files, _ = self._edited(finding.file, finding, diff)
        return bool(self._editing_line(finding, diff) or _editing_test(finding, own_files, diff))

    def edited_among(self, places: Sequence[Place]) -> str | None:
        """Return the first of those lines of source that the change edits. Raise NotFetched if that cannot be seen."""
        if (diff := self.diff) is None:
            return None
        for file in diff.files:
            lines = {place.line for place in places if may_be(place.file, file.path)}
            if lines and file.text is None:
                raise NotFetched(_TOO_LARGE)
            if edited := lines & file.lines:
                return f"line {min(edited)} of {_shown(file.path)}"
        return None

    def _editing_line(self, finding: Finding, diff: Diff) -> Touch | None:
        places = [(finding.file, finding.file_lines), *((place.file, (place.line,)) for place in finding.stack)]
        for path, lines in places:
            files, is_certain = self._edited(path, finding, diff)
            for file in files:
                if edited := sorted(file.lines.intersection(lines)):
                    reason = f"{Slot.CHANGE} edits line {edited[0]} of {_shown(file.path)}, where the failure occurs."
                    return Touch("line" if is_certain else "file", reason)
        return None

    def may_edit_test(self, finding: Finding) -> str | None:
        """Return the test's file if it has an edit that may be in the test, as far as the diff's context shows."""
        if (diff := self.diff) is None:
            return None
        test_files = [file for file in self._edited_in_stack(finding, diff) if reads_as("test-file", file.path)]
        for file in (*_named_by_test(finding, diff), *test_files):
            if file.text is None or None in edited_definitions(file):
                return _shown(file.path)
        return None

    def leaves_alone(self, finding: Finding) -> bool:
        """Return True if the failure's file is surely the same as on the base."""
        diff = self._whole_diff
        return diff is not None and not any(may_be(finding.file or "", file.path) for file in diff.files)

    def lines_tell_apart(self, finding: Finding) -> bool:
        """Return True if line numbers should be compared. They move between commits, so they are a last resort."""
        return finding.vague and self.leaves_alone(finding)

    def may_edit(self, path: str) -> bool:
        """Return False only if the diff shows that the file is as on the base."""
        diff = self._whole_diff
        return diff is None or any(path in (file.path, file.former_path) for file in diff.files)

    def files_named_by(self, finding: Finding) -> list[str]:
        """Return the changed files that the failure names in any way: in its stack, its test's name or its text."""
        if (diff := self.diff) is None:
            return []
        excerpt = finding.output or finding.excerpt
        said = "\n".join([finding.text, finding.test or "", *(excerpt.lines if excerpt else ())])
        return [
            file.path
            for file in diff.files
            if file.path.rpartition("/")[2] in said or any(may_be(place, file.path) for place in _paths_of(finding))
        ]

    def edited_as_a_whole(self, finding: Finding) -> str | None:
        """Return a changed file that the failure is about as a whole, so that one more fault in it would not show."""
        diff = self.diff
        is_about_a_line = finding.file_lines and not reads_as("about-a-whole-file", finding.text)
        if diff is None or (is_about_a_line and finding.category != "test"):
            return None
        if finding.test:  # a runner such as CTest knows each program only by its name
            about = [
                file for file in _code(diff) if _stem(file.path) == finding.test or may_be(finding.test, file.path)
            ]
        elif finding.file:
            about, _ = self._edited(finding.file, finding, diff)
        else:
            about = [file for file in diff.files if file.path in finding.text]
        return _shown(about[0].path) if about else None

    def is_only_prose(self, finding: Finding) -> bool:
        """Return True if the change edits only prose, and nothing ties the failure to that."""
        diff = self._whole_diff
        if diff is None or not diff.files or _code(diff) or _checks_prose(finding):
            return False
        return not self.files_named_by(finding)

    def adds_test(self, finding: Finding) -> bool:
        """Return True if an added line defines the failing test, as one does when a test is new or renamed."""
        diff, names = self.diff, in_source(finding.test or "")
        added = (defined_by(line[1:]) for line in _lines_of(diff) if line.startswith("+"))
        return any(name and is_spelled(name, test) for name in added for test in names)

    def tests_deleted(self, findings: Sequence[Finding]) -> int:
        """Return how many more tests the diff removes than it adds, in the languages of those failures."""
        diff = self._evidence.get(Change())
        if not isinstance(diff, Diff):
            return 0
        paths = (finding.file or file_of(finding.test or "") for finding in findings)
        languages = {_language(path) for path in paths if path}
        files = [file for file in _code(diff) if not languages or _language(file.path) in languages]
        lines = _lines_of(replace(diff, files=tuple(files)))
        marks = [line[0] for line in lines if reads_as("test-definition", line[1:])]
        return max(marks.count("-") - marks.count("+"), 0)

    def removes_from(self, suite: str) -> bool:
        """Return True if the change removes a file from the folder that a suite is named after, as a Go package is."""
        diff = self._whole_diff
        removed = [file.former_path for file in diff.files if file.former_path] if diff else []
        return any(may_be(suite, path.rpartition("/")[0]) for path in removed)

    def edits_workflow(self) -> bool:
        diff, path = self.diff, self._job.run.workflow.path
        if diff and any(path in (file.path, file.former_path) for file in diff.files):
            return True
        if diff and not diff.complete:
            raise NotFetched(_TOO_LARGE)
        return False

    def could_cause(self, finding: Finding) -> bool:
        """Return False if the change is of a kind that cannot cause the failure.

        Prose breaks only what checks prose, and source code does not decide which packages are installed.
        """
        diff = self.diff
        if not diff or not diff.complete or not diff.files or _checks_prose(finding):
            return True
        paths = [file.path for file in diff.files if not reads_as("prose-file", file.path)]
        return any(finding.category not in _FROM_OUTSIDE or not reads_as("source-file", path) for path in paths)

    def overlaps(self, sha: str) -> bool:
        """Return True if that commit of the base changed any line that this change does, or if that is not known."""
        diff, theirs = self.diff, self._evidence.get(ChangeOf(sha), Urgency.HISTORY)
        if not diff or not isinstance(theirs, Diff) or not theirs.complete:
            return True
        ours = {file.path: _substance(file) for file in diff.files}
        return any(
            file.path in ours and (file.text is None or ours[file.path] & _substance(file)) for file in theirs.files
        )

    def _edited_in_stack(self, finding: Finding, diff: Diff) -> list[ChangedFile]:
        return [file for path in _paths_of(finding) for file in self._edited(path, finding, diff)[0]]

    def _edited(self, path: str | None, finding: Finding, diff: Diff) -> tuple[list[ChangedFile], bool]:
        """Return the changed files that a path in the log may mean, and whether it can mean only one file."""
        alike = [file for file in diff.files if path and may_be(path, file.path)]
        if not path or not alike:
            return [], False
        changed = frozenset(file.path for file in diff.files)
        is_plain = path in changed and "/" in path and not (finding.origin.directory or finding.origin.visited)
        listed = None if is_plain else self._evidence.get(FilesOf(self._job.run.sha))
        files = listed if isinstance(listed, frozenset) else frozenset[str]()
        tree = self._evidence.derived((Tree, files), lambda: Tree(files | changed, bool(files)))
        meant = resolve(path, finding, tree)
        return [file for file in alike if file.path in meant], len(meant) == 1


def _lines_of(diff: Known[Diff] | None) -> list[str]:
    if not isinstance(diff, Diff):
        return []
    return [line for file in diff.files for hunk in file.hunks for line in hunk.split("\n")]


def _paths_of(finding: Finding) -> list[str]:
    return list(filter(None, [finding.file, *(place.file for place in finding.stack)]))


def _checks_prose(finding: Finding) -> bool:
    return finding.category == "docs" or (
        finding.category == "lint" and not reads_as("source-file", finding.file or "")
    )


def _naming(finding: Finding, diff: Diff) -> Touch | None:
    """Return an edit that names the missing header, module or host, or that changes or removes its file."""
    if not (name := finding.missing_name):
        return None
    # A lock file names every host that it downloads from.
    files = [file for file in _code(diff) if not (finding.transient and reads_as("lock-file", file.path))]
    # A linker writes `ns::f(int)`, where the source has `f`.
    named_in = _mentioning(name, files) or _mentioning(name.partition("(")[0].rpartition("::")[2], files)
    if gone := next((file.former_path for file in diff.files if _provides(file.former_path or "", name)), None):
        return Touch("line" if named_in else "file", f"{Slot.CHANGE} moves or removes {_shown(gone)}.")
    if named_in:
        return Touch("line", f"{Slot.CHANGE} edits a line of {_shown(named_in.path)} that names it.")
    edited = next((file.path for file in diff.files if may_be(name, file.path)), None)
    return Touch("file", f"{Slot.CHANGE} edits {_shown(edited)}.") if edited else None


def _editing_test(finding: Finding, own_files: list[ChangedFile], diff: Diff) -> Touch | None:
    """Return an edit inside a definition that has the failing test's name."""
    if not finding.test:
        return None
    names = in_source(finding.test)
    is_helper = finding.file and not reads_as("test-file", finding.file)  # it failed outside the test's file
    files = own_files if finding.file and not is_helper else _code(diff)
    if finding.package:
        files = [file for file in files if _is_in_package(file, finding) or file in own_files]
    for file in (*files, *_named_by_test(finding, diff)):
        for name in chain.from_iterable(filter(None, edited_definitions(file))):
            if any(is_spelled(name, test) for test in names):
                return Touch("line", f"{Slot.CHANGE} edits {_shown(name)} in {_shown(file.path)}.")
    return None


def _is_in_package(file: ChangedFile, finding: Finding) -> bool:
    return bool(resolve(file.path.rpartition("/")[2], finding, Tree([file.path])))


def _named_by_test(finding: Finding, diff: Diff) -> list[ChangedFile]:
    """Return the changed files that the test's name points to. The failure's own file may be a shared helper."""
    parts = parse(finding.test).parts[:-1] if finding.test else ()
    if path := file_of(finding.test or ""):
        return [file for file in _code(diff) if may_be(path, file.path)]
    classes = {part for part in parts if reads_as("test-file", part)} - {_stem(finding.file or "")}
    return [file for file in _code(diff) if _stem(file.path) in classes]


def _language(path: str) -> str:
    return re.sub(r"^[cm]?[jt]sx?$", "js", path.rpartition(".")[2])


def _stem(path: str) -> str:
    return path.rpartition("/")[2].partition(".")[0]


def _code(diff: Diff) -> list[ChangedFile]:
    """Return the changed files that are not prose."""
    return [file for file in diff.files if not reads_as("prose-file", file.path)]


def _provides(path: str, name: str) -> bool:
    """Return True if importing or including that name may mean this file."""
    module = re.sub(r"(?:/(?:__init__|index|mod))?\.\w+$", "", path)
    return may_be(name, path) or may_be(name.lstrip("./"), module) or may_be(name.replace(".", "/"), module)


def _mentioning(name: str, files: list[ChangedFile]) -> ChangedFile | None:
    holding = [file for file in files if len(name) > 2 and name in (file.text or "")]
    return next((file for file in holding if re.search(rf"(?<!\w){re.escape(name)}(?!\w)", file.text or "")), None)


def _substance(file: ChangedFile) -> set[str]:
    """Return the file's changed lines, less those that are only punctuation."""
    return {line.strip() for line in (file.text or "").split("\n") if re.search(r"\w{2}", line)}


def _shown(text: str) -> str:
    return code(redact(text))
