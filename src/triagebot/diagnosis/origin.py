"""Where and how the tool behind a failure was run. No CI prints a step's working directory, so it is worked out."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

from .. import knowledge
from ..model.findings import Origin
from ..model.lines import Stream, are_one_stream
from ..model.text import Safe
from ..patterns.matcher import Match
from ..redact import redact
from .candidates import Candidate
from .signature import project_path
from .steps import FailedStep

LONGEST = 500  # characters of a path or a command
MOST_FILES = 20
MOST_VISITED = 20

_HEADING = {"directory", "module", "target"}
_TELLING = {"call", *_HEADING, *(f"ended_{name}" for name in _HEADING)}

_SCRIPT_PART = re.compile(r"""(?:\$\([^()\n]*\)|"[^"\n]*"|'[^'\n]*'|[^\n;&|()])+|[()]""")
_WORKSPACE_VARIABLE = re.compile(r"^\$\{?(?:GITHUB_WORKSPACE|CI_PROJECT_DIR|WORKSPACE)\b\}?/?")


def origin_of(failure: Candidate, command: str | None) -> Origin:
    name = _toolchain(command or "") or _toolchain(failure.captures.get("file", "").partition("\n")[0])
    toolchain = knowledge.entries()[name] if name else {}
    stream = failure.passage.stream(failure.line) if failure.passage and failure.line else ()
    label = _label(stream)
    echoes, notes = _notes(failure.step if failure.line else None, stream, tuple(toolchain.get("notes", ())))
    said = _location(notes, failure)
    script = _commands(failure.step.part.script) if failure.step and failure.step.part else ()
    echoed = next((note.captures["call"] for note in reversed(echoes) if note.line < failure.line), "")
    calls, directories = _calls(toolchain, script, echoed)
    if "directory" in said:
        directories = {_folder(said["directory"])}
    directory = directories.pop() if len(directories) == 1 else None
    printed = dict(_printed_files(failure))
    return Origin(
        toolchain=name,
        directory=_safe(directory) if directory or "directory" in said else None,
        visited=tuple(dict.fromkeys(redact(folder) for folder, _ in script if folder))[:MOST_VISITED],
        module=_safe(said.get("module") or label or _chosen_module(script)),
        target=_safe(said.get("target")),
        call=_safe(calls[0]) if calls else None,
        relative=tuple(redact(file) for file, how in printed.items() if how == "relative"),
        rooted=tuple(redact(file) for file, how in printed.items() if how == "rooted"),
    )


@lru_cache(maxsize=1024)
def _toolchain(text: str) -> str | None:
    names = (name for name in knowledge.entries() if name.endswith("-toolchain"))
    return next((name for name in names if knowledge.reads_as(name, text)), None)


def _label(stream: Stream) -> str | None:
    return stream[-1].strip(" []|").partition(" ")[0].partition(":")[0] if stream else None


@lru_cache(maxsize=1)  # a tool's failures come in a row
def _notes(step: FailedStep | None, stream: Stream, tools: tuple[str, ...]) -> tuple[list[Match], list[Match]]:
    """Return the stream's notes that echo a command, and its notes in which these tools say where they are."""
    if step is None:
        return [], []
    label = _label(stream)
    notes = [note for note in step.notes if note.captures.keys() & _TELLING and _speaks_of(note, stream, label)]
    echoes = [note for note in notes if "call" in note.captures]
    return echoes, [note for note in notes if note.pattern.tool in tools]


def _speaks_of(note: Match, stream: Stream, label: str | None) -> bool:
    """Return True if the note is about this stream."""
    # pnpm echoes every package's script first, and then labels each one's lines with its folder.
    if label and {"call", "directory"} <= note.captures.keys():
        return note.captures["directory"] == label
    return are_one_stream(note.stream, stream)


def _location(notes: list[Match], failure: Candidate) -> dict[str, str]:
    """Return the directory, module and target from the last heading above the failure and the closing line below."""
    headings = [note for note in notes if note.captures.keys() & _HEADING]
    defined = {note.captures["defines"]: note.captures["directory"] for note in headings if "defines" in note.captures}
    headings = [note for note in headings if "defines" not in note.captures]
    said = next((dict(note.captures) for note in reversed(headings) if note.line < failure.line), {})
    end = next((note.line for note in headings if note.line > failure.line), None)
    for note in notes:
        if note.line <= failure.line or (end is not None and note.line >= end):
            continue
        ended = {name[len("ended_") :]: text for name, text in note.captures.items() if name.startswith("ended_")}
        if ended:
            said = ended | said
            break
    if said.get("module", "") in defined:
        said["directory"] = defined[said["module"]]
    elif len(defined) == 1:
        [said["directory"]] = defined.values()
    return said


def _calls(
    toolchain: dict[str, Any], script: Sequence[tuple[str | None, str]], echoed: str
) -> tuple[list[str], set[str | None]]:
    """Return the commands that may have started the tool, and their folders. `echoed` is a package's script."""
    if "calls" not in toolchain:
        return [], set()
    own = [(folder, text) for folder, text in script if re.search(toolchain["calls"], text)]
    inner = [text for _, text in _commands((echoed,)) if re.search(toolchain["calls"], text)]
    if inner and not own:
        return inner, {folder for folder, text in script if knowledge.reads_as("package-script", text)}
    return [text for _, text in own], {folder for folder, _ in own}


@lru_cache(maxsize=64)
def _commands(script: tuple[str, ...]) -> tuple[tuple[str | None, str], ...]:
    """Return the script's commands that do work, each with the folder that it runs in, or None if that is unknown."""
    folders: list[str | None] = [""]
    previous: str | None = ""
    commands = []
    for part in _SCRIPT_PART.findall(re.sub(r"(?m)(?:^|\s)#.*", "", "\n".join(script).replace("\\\n", " "))):
        text = re.sub(r"^(?:(?:do|then|else|time|\{) +)*", "", " ".join(part.split())[:LONGEST])
        program, _, argument = text.partition(" ")
        if program in ("(", "pushd"):
            folders.append(folders[-1])
        if program in (")", "popd"):
            folders = folders[:-1] or [None]
        elif program in ("cd", "pushd"):
            previous, folders[-1] = folders[-1], previous if argument == "-" else _changed(folders[-1], argument)
        elif text and not knowledge.reads_as("housekeeping-command", text):
            option = knowledge.find("directory-option", text)
            commands.append((_changed(folders[-1], option["directory"]) if option else folders[-1], text))
    return tuple(commands)


def _chosen_module(script: Sequence[tuple[str | None, str]]) -> str | None:
    """Return the package that the script selects, if every command selects the same one and no other."""
    named = [knowledge.find("module-option", text) for _, text in script]
    modules = {found["module"] if found and not _names_another(found) else None for found in named}
    return modules.pop() if len(modules) == 1 else None


def _names_another(option: re.Match[str]) -> bool:
    return bool(re.search(r" (?:-[wpF]|--workspace|--filter|--package)[ =]", option.string[option.end() :]))


def _changed(folder: str | None, argument: str) -> str | None:
    """Return the folder after `cd ARGUMENT`, or None if it is unknown or above the repository."""
    target = re.sub(r"[\"']| *\d?>.*", "", argument).replace("\\", "/")
    if _WORKSPACE_VARIABLE.match(target):
        folder, target = "", _WORKSPACE_VARIABLE.sub("./", target)
    if target.startswith("/") or target[1:3] == ":/":
        return _folder(target)
    if folder is None or not re.fullmatch(r"[\w@. /+-]+", target):
        return None
    joined = posixpath.normpath(posixpath.join(folder, target))
    if joined.startswith(".."):
        return None
    return "" if joined == "." else joined


def _folder(absolute: str) -> str:
    return project_path(f"{absolute.strip()}/").rstrip("/")


def _printed_files(failure: Candidate) -> Iterator[tuple[str, str]]:
    """Yield each file that the failure names, and whether the log printed it "relative" or "rooted".

    The test's own file comes first.
    """
    frames = failure.captures.get("frame", "").replace("\\", "/")
    tests = (failure.captures.get("test", "").partition("::")[0], failure.captures.get("suite", ""))
    named = [file for file in tests if knowledge.reads_as("source-file", file)]
    named += [failure.captures.get("file", ""), *(frame.file or "" for frame in failure.stack[:MOST_FILES])]
    for printed in named:
        if not 0 < len(printed) <= LONGEST:
            continue
        text = printed.partition("\n")[0].replace("\\", "/")
        file = project_path(text)
        if (at := frames.find(f"{text}:")) >= 0 or (at := frames.find(f'{text}"')) >= 0:
            text = re.split(r"[\s\"(]", frames[max(at - LONGEST, 0) : at])[-1] + text  # a frame has lost its start
        if text.removeprefix("./") == file and not file.startswith(("/", "file:")) and file[1:3] != ":/":
            yield file, "relative"
        elif text != file and not text.startswith(".") and project_path(text) == file:
            yield file, "rooted"


def _safe(text: str | None) -> Safe | None:
    return redact(text) if text is not None and len(text) <= LONGEST else None
