"""The commands of a shell script that do work, and whether the script goes on when one of them fails."""

import json
import posixpath
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from ..knowledge import find, reads_as
from ..model.known import Absent, Known, Unavailable
from .signature import project_path

FileReader = Callable[[str], Known[str]]  # a file of the repository, by its path or the end of that

_QUOTED = r""""[^"]*"|'[^']*'|\\."""
_COMMAND = re.compile(rf"""(?:{_QUOTED}|[^"';&\\]|(?<!&)&(?!&)|["'])+""")  # up to `;` or `&&`
_PIPED = re.compile(rf"""(?:{_QUOTED}|[^"'|\\]|["'])+""")
_COMMENT = re.compile(rf"({_QUOTED})|(?:^|\s)#.*")
_SUBSTITUTED = re.compile(r"\$\((?!\()([^()]+)\)")
_HERE_DOCUMENT = re.compile(r"<<-? *[\"']?(\w+)[\"']?[^\n]*\n.*?^\s*\1$", re.DOTALL | re.MULTILINE)
_INNER_SHELL = re.compile(r"""\b(?:ba|z)?sh(?: -\w+)* -\w*c (["'])(.*?)\1""", re.DOTALL)
_OPENING = re.compile(r"^[\s({]*(?:(?:do|then|else|if|elif|!|sudo|time|env) +|\w+=[^\s(]* +)*")
_SHEBANG = re.compile(r"#![^\n]*\b(?:ba|da|z|k)?sh\b.*")
_SHORT_FOR_TEST = {"t": "test", "tst": "test"}


@dataclass(frozen=True)
class Command:
    text: str
    line: int
    ends_script: bool  # if it fails
    in_loop: bool
    exits_above: int  # at any of which a failure that the script had noted may end it
    is_indented: bool  # as in a branch or a function, which may never be reached
    is_noted: bool  # the script keeps its failure for later, and goes on

    def may_be_stopped_by(self, earlier: "Command") -> bool:
        return earlier.ends_script or self.line == earlier.line or self.exits_above > earlier.exits_above


def stops_at_errors(shell: str | None) -> bool:
    return not shell or bool(re.search(r" -[a-z]*e", shell))


def commands_of(script: str, stops: bool) -> list[Command]:
    """`stops` says that the shell begins as after `set -e`."""
    script = _INNER_SHELL.sub(r"; \2", _HERE_DOCUMENT.sub("", script).replace("\\\n", " "))
    commands, loops, exits = [], 0, 0
    lines = script.split("\n")
    for number, (line, following) in enumerate(zip(lines, [*lines[1:], ""], strict=True)):
        line = _COMMENT.sub(lambda found: found[1] or "", line)
        if switch := re.match(r"\s*set (?:.* )?([+-])(?:[a-z]*e|[a-z]*o errexit)", line):
            stops = switch[1] == "-"
        is_forgiven = re.search(r"\|\| *(?:true|:|echo|\w+=)", line) and not re.search(r"\b(?:exit|false)\b", line)
        is_noted = bool(re.search(r"\|\| *\w+\+?=|; *\w+=\$\?", line) or re.match(r"\s*\w+=\$\?", following))
        for part in _COMMAND.findall(line):
            loops += bool(re.search(r"(?:^|\|)\s*(?:for|while) ", part)) - bool(re.match(r"\s*done\b", part))
            text = _bare(part)
            if text.count(")") > text.count("(") and "(" in line:  # it closes a subshell, and is no label of a `case`
                text = text.rstrip(") ")
            if _does_work(text):
                ends_script = stops and not is_forgiven
                commands.append(Command(text, number, ends_script, loops > 0, exits, line[0].isspace(), is_noted))
        exits += bool(re.search(r"\bexit\b", line))
    return commands


def script_file(command: str) -> str | None:
    """The file that the command runs, if that may be a shell script of the repository's."""
    found = find("script-file", command)
    return project_path(found["file"]) if found and not reads_as("launcher", found["file"]) else None


def program_file(command: str) -> str | None:
    """Likewise, for a file in another language."""
    found = find("program-file", command)
    return project_path(found["file"]) if found else None


def script_path(name: str, paths: frozenset[str] | None) -> Known[str]:
    """The log does not show a step's `working-directory`, so the name may be only the end of a path."""
    name = posixpath.normpath(name)
    if paths is None:  # then only the plain reading can be tried
        return (
            name if re.fullmatch(r"(?!\.\./)[\w.][\w./-]*", name) and not name.endswith("/package.json") else Absent()
        )
    name = re.sub(r"^(?:\.\./)+", "", name)
    found = [name] if name in paths else [path for path in paths if path.endswith(f"/{name}")]
    if len(found) > 1 and not name.endswith("package.json"):
        return Unavailable("several files have that name")
    return found[0] if len(found) == 1 else Absent()


def commands_in_file(text: str, run_by: str) -> list[Command] | None:
    """None for a file in another language."""
    shebang = _SHEBANG.match(text)
    if text.startswith("#!") and not shebang:
        return None
    stops = re.search(r"sh(?: -\w+)* -[a-z]*e", f"{shebang[0] if shebang else ''}\n{run_by}")
    return commands_of(text.replace("\r\n", "\n"), bool(stops))


def post_scripts(commands: Sequence[str], packages: Iterable[str], read: FileReader) -> Iterator[str | Unavailable]:
    """The scripts of package.json that follow those which the commands run. No output shows that one was skipped."""
    waiting = [command for command in commands if _runs_package_manager(command)]
    folders = {".", *packages, *(word for command in commands for word in _words(command))} if waiting else ()
    files = [read(f"{folder}/package.json") for folder in sorted(folders)]
    yield from (file for file in files if isinstance(file, Unavailable))
    known = [_package_scripts(file) for file in files if isinstance(file, str)]
    names: set[str] = set()
    while waiting:  # a script may run others
        new = {_SHORT_FOR_TEST.get(word, word) for word in _words(waiting.pop())} - names
        waiting += filter(_runs_package_manager, (scripts[name] for scripts in known for name in new & scripts.keys()))
        names |= new
    posts = {f"post{name}" for name in names if name != "install"}
    yield from sorted({post for scripts in known for post in posts if commands_of(scripts.get(post, ""), False)})


def _runs_package_manager(command: str) -> bool:
    return any(reads_as("package-manager", word) for word in _words(command))


def _words(command: str) -> list[str]:
    return re.findall(r"""[^\s'"=;&|()]+""", command)


def _package_scripts(text: str) -> dict[str, str]:
    """Empty for a package.json that no package manager could use."""
    try:
        return {name: script for name, script in json.loads(text)["scripts"].items() if isinstance(script, str)}
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return {}


def _does_work(command: str) -> bool:
    """`echo` does none, but what it is piped to may."""
    if reads_as("reporting-command", command):
        return False
    inner = [_bare(text) for text in _SUBSTITUTED.findall(command)]
    piped = [_bare(text) for text in _PIPED.findall(_SUBSTITUTED.sub("x", command))]
    return any(text and not reads_as("trivial-command", text) for text in piped) or any(
        reads_as(kind, text) for text in inner for kind in ("test-command", "lint-command", "comparing-command")
    )


def _bare(command: str) -> str:
    return _OPENING.sub("", command).strip()
