"""Make a pattern's command run from the repository's root, as the job ran it. One that could not work is left out."""

import posixpath
import re
import shlex
from collections.abc import Callable

from ..model.findings import Finding, Origin
from ..model.text import Safe
from ..redact import MASK, redact
from .paths import (
    Tree,
    by_package,
    certain_path,
    is_absolute,
    is_within,
    narrowed,
    stated_directory,
    toolchain_of,
    working_directories,
)

LONGEST = 600

Words = list[str]


def from_root(finding: Finding, tree: Tree | None) -> Safe | None:
    """Return the finding's command for the repository's root. `finding.path` must be set already."""
    origin, toolchain = finding.origin, toolchain_of(finding.origin)
    if not finding.command or (toolchain.get("needs-call") and not origin.call):
        return None
    if "unless" in toolchain and re.search(toolchain["unless"], origin.call or ""):
        return None
    directory = _directory(finding, tree)
    if directory is None:
        return None
    words = _with_files(shlex.split(finding.command), directory, finding, tree)
    if words and (adjust := _BY_TOOL.get(origin.toolchain or "")):
        words = adjust(words, directory, finding, tree)
    if not words:
        return None
    command = shlex.join(_as_the_job_called_it(words, origin))
    if directory:
        command = f"(cd {shlex.quote(f'./{directory}' if directory[0] == '-' else directory)} && {command})"
    return Safe(command) if len(command) <= LONGEST and MASK not in command and redact(command) == command else None


def _directory(finding: Finding, tree: Tree | None) -> str | None:
    """Return the folder to run the command in, or None if it could be any of several."""
    origin, toolchain = finding.origin, toolchain_of(finding.origin)
    if tree is None:
        return stated_directory(origin) or ""
    if not toolchain.get("bare-names") and (folders := working_directories(origin, tree)):
        return folders[0] if len(folders) == 1 else None
    projects = tree.folders_with(toolchain.get("manifests", ()))
    if toolchain.get("outermost"):
        projects = [one for one in projects if not any(other != one and is_within(one, other) for other in projects)]
    stated, place = tree.folder(origin.directory), finding.path or _package_folder(finding, tree)
    if stated in projects and not toolchain.get("bare-names") and (place is None or is_within(place, stated)):
        return stated
    place = stated if place is None else place
    if place is not None and (above := [project for project in projects if is_within(place, project)]):
        return max(above, key=len)
    if not projects:
        return stated or stated_directory(origin) or ""
    projects = narrowed(projects, origin, tree)
    if origin.module and len(projects) > 1:
        modules = [folder for folder in tree.folders_with(_MODULE_FILES) if posixpath.basename(folder) == origin.module]
        projects = [project for project in projects if any(is_within(one, project) for one in modules)] or projects
    return projects[0] if len(projects) == 1 or projects[0] == "" else None


_MODULE_FILES = ("pom.xml", "build.gradle", "build.gradle.kts", "Cargo.toml")


def _package_folder(finding: Finding, tree: Tree) -> str | None:
    """Return the folder of a Go test that names no file."""
    folders = by_package(tree.folders_ending("_test.go"), finding.package) if finding.package else []
    return folders[0] if len(folders) == 1 else None


def _with_files(words: Words, directory: str, finding: Finding, tree: Tree | None) -> Words | None:
    """Name each file from that directory. Return None if the repository has no such file."""
    origin, placed = finding.origin, []
    files = {*origin.relative, *origin.rooted, *filter(None, [finding.file])}
    for word in words:
        file = next((file for file in files if word.removeprefix("./").partition(":")[0] == file or word == file), None)
        if file and (path := certain_path(file, finding, tree)):
            relative = posixpath.relpath(f"/{path}", f"/{directory}")
            if relative.startswith("-"):
                relative = f"./{relative}"
            word = relative + word.partition(file)[2]
        elif file and tree is not None and (is_absolute(file) or posixpath.join(directory, file) not in tree):
            return None
        placed.append(word)
    return placed


def _as_the_job_called_it(words: Words, origin: Origin) -> Words:
    toolchain, call = toolchain_of(origin), origin.call or ""
    launcher = re.search(rf"(?<!\S)(?:{toolchain['launcher']})", call) if "launcher" in toolchain else None
    program = launcher[0].split() if launcher else words[:1]
    arguments = re.split(toolchain["calls"], call, maxsplit=1)[-1].partition(" -- ")[0] if call else ""
    kept = re.findall(rf"(?<!\S)(?:{toolchain['keeps']})(?!\S)", arguments) if "keeps" in toolchain else []
    options = [word.replace('"', "").replace("'", "") for text in kept for word in _WORD.findall(text)]
    is_repeated = set(options) <= set(words)
    return [*program, *words[1:], *([] if is_repeated else options)]


_WORD = re.compile(r"""(?:"[^"]*"|'[^']*'|\S)+""")


def _pytest(words: Words, directory: str, finding: Finding, tree: Tree | None) -> Words:
    """Drop a command that names a file without tests, which happens when a failure is placed by a fixture's frame."""
    name = posixpath.basename(words[-1])
    is_helper = name.endswith(".py") and "test" not in words[-1] and len(words) == 2
    return [] if name == "conftest.py" or is_helper else words


def _mocha(words: Words, directory: str, finding: Finding, tree: Tree | None) -> Words:
    """Run the whole suite if a hook failed, since a hook's title selects no test."""
    return words[:2] if re.match(r'"(?:before|after) (?:all|each)" hook', words[-1]) else words


def _tsc(words: Words, directory: str, finding: Finding, tree: Tree | None) -> Words:
    """Use the job's own compiler and `-b`: plain `tsc` reads neither Vue's files nor referenced projects."""
    call = (finding.origin.call or "").split()
    program = next((word for word in call if word in ("vue-tsc", "tsgo")), "tsc")
    if (finding.file or "").endswith(".vue"):
        program = "vue-tsc"
    return ["npx", program, "-b"] if {"-b", "--build"} & set(call) else ["npx", program, *words[2:]]


def _cargo(words: Words, directory: str, finding: Finding, tree: Tree | None) -> Words:
    """Name the package or the target, since at a workspace's root Cargo may build only the root's own package."""
    origin = finding.origin
    if re.search(r"_[0-9a-f]{24}$", origin.module or ""):  # rust-script made up the package, outside the repository
        return []
    if words[1] == "test" and origin.target:
        return [*words[:2], *origin.target.split(), *words[2:]]
    if origin.module and origin.module[0] != "-":
        return [*words, "-p", origin.module]
    chosen = re.findall(r"(?<= )(?:--workspace|--all|(?:-p|--package|--exclude)[ =]\w[\w-]*)(?!\S)", origin.call or "")
    return [*words, *" ".join(chosen).split()]


def _maven(words: Words, directory: str, finding: Finding, tree: Tree | None) -> Words:
    """Name the module, build what it needs, and keep Surefire from failing in modules that lack the test."""
    origin = finding.origin
    if tree is not None and not origin.call and posixpath.join(directory, "mvnw") in tree:
        words = ["./mvnw", *words[1:]]
    if not any(word.startswith("-Dtest=") for word in words):
        return words
    lenient = ["-Dsurefire.failIfNoSpecifiedTests=false", "-DfailIfNoTests=false"]
    if origin.target == "failsafe":
        words = [{"test": "verify"}.get(word, word).replace("-Dtest=", "-Dit.test=") for word in words]
        lenient = ["-Dit.failIfNoSpecifiedTests=false", "-Dfailsafe.failIfNoSpecifiedTests=false", lenient[1]]
    if tree is not None and sum(is_within(folder, directory) for folder in tree.folders_with(["pom.xml"])) == 1:
        return words
    return [*words, *(["-pl", f":{origin.module}", "-am"] if origin.module else []), *lenient]


def _gradle(words: Words, directory: str, finding: Finding, tree: Tree | None) -> Words:
    """Name the project's task, since a bare `test` runs in every project and fails in the first that lacks the test."""
    if tree is not None and posixpath.join(directory, "gradlew") not in tree:
        words = ["gradle", *words[1:]]
    task = finding.origin.target or ""
    if not task and finding.path and tree is not None:
        projects = [one for one in tree.folders_with(_MODULE_FILES[1:3]) if is_within(finding.path, one)]
        inner = max(projects, key=len, default="").removeprefix(directory).strip("/")
        task = f":{inner.replace('/', ':')}:test" if inner else ""
    return [words[0], task, *words[2:]] if "--tests" in words and task and "compile" not in task else words


_BY_TOOL: dict[str, Callable[[Words, str, Finding, Tree | None], Words]] = {
    "pytest-toolchain": _pytest,
    "mocha-toolchain": _mocha,
    "tsc-toolchain": _tsc,
    "cargo-build-toolchain": _cargo,
    "maven-toolchain": _maven,
    "gradle-toolchain": _gradle,
}
