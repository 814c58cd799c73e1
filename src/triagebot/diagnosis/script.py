"""The commands of a shell script that do work, and whether the script goes on when one of them fails."""

import re
from dataclasses import dataclass

from ..knowledge import reads_as

_QUOTED = r""""[^"]*"|'[^']*'|\\."""
_COMMAND = re.compile(rf"""(?:{_QUOTED}|[^"';&\\]|(?<!&)&(?!&)|["'])+""")  # up to `;` or `&&`
_PIPED = re.compile(rf"""(?:{_QUOTED}|[^"'|\\]|["'])+""")
_COMMENT = re.compile(rf"({_QUOTED})|(?:^|\s)#.*")
_SUBSTITUTED = re.compile(r"\$\((?!\()([^()]+)\)")
_HERE_DOCUMENT = re.compile(r"<<-? *[\"']?(\w+)[\"']?[^\n]*\n.*?^\s*\1$", re.DOTALL | re.MULTILINE)
_INNER_SHELL = re.compile(r"""\b(?:ba|z)?sh(?: -\w+)* -\w*c (["'])(.*?)\1""", re.DOTALL)
_OPENING = re.compile(r"^[\s({]*(?:(?:do|then|else|if|elif|!|sudo|time|env) +|\w+=[^\s(]* +)*")


@dataclass(frozen=True)
class Command:
    text: str
    line: int
    ends_script: bool  # if it fails
    in_loop: bool
    exits_above: int  # at any of which a failure that the script had noted may end it

    def may_be_stopped_by(self, earlier: "Command") -> bool:
        return earlier.ends_script or self.line == earlier.line or self.exits_above > earlier.exits_above


def stops_at_errors(shell: str | None) -> bool:
    return not shell or bool(re.search(r" -[a-z]*e", shell))


def commands_of(script: str, stops: bool) -> list[Command]:
    """`stops` says that the shell begins as after `set -e`."""
    script = _INNER_SHELL.sub(r"; \2", _HERE_DOCUMENT.sub("", script).replace("\\\n", " "))
    commands, loops, exits = [], 0, 0
    for number, line in enumerate(script.split("\n")):
        line = _COMMENT.sub(lambda found: found[1] or "", line)
        if switch := re.match(r"\s*set ([+-])[a-z]*e", line):
            stops = switch[1] == "-"
        is_forgiven = re.search(r"\|\| *(?:true|:|echo|\w+=)", line) and not re.search(r"\b(?:exit|false)\b", line)
        for part in _COMMAND.findall(line):
            loops += bool(re.match(r"\s*(?:for|while) ", part)) - bool(re.match(r"\s*done\b", part))
            text = _bare(part)
            if text.count(")") > text.count("(") and "(" in line:  # it closes a subshell, and is no label of a `case`
                text = text.rstrip(") ")
            if _does_work(text):
                commands.append(Command(text, number, stops and not is_forgiven, loops > 0, exits))
        exits += bool(re.search(r"\bexit\b", line))
    return commands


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
