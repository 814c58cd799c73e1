"""The test for a plain command. It models no shell: whatever it does not recognise is unknown work."""

import json
import re
import shlex

from ..knowledge import find, reads_as
from ..model.findings import Call
from ..redact import redact

_QUOTED_OR_COMMENT = re.compile(r"""("(?:\\.|[^"\\])*"|'[^']*'|\\.)|(?<!\S)#.*""")
_OPERATORS = ";&|<>()\n"
_IN_SEQUENCE = re.compile(r"(?:&&|;)?\n*")
_IN_ANY_WAY = re.compile(r"[;&|()\n]+")
_REDIRECTION = re.compile(r"(?:>&|>>?|<<<)(?!\()")


def plain_call(script: str) -> Call | None:
    """Return the one test runner, checker or package script that the script calls, or None if it may do more."""
    commands = _simple_commands(script, _IN_SEQUENCE)
    if not commands:
        return None
    *before, last = commands
    if not all(reads_as("preparing-command", " ".join(words)) for words in before):
        return None
    if len(last) == 3 and last[0] in ("sh", "bash") and re.fullmatch(r"-e?c", last[1]) and not before:
        return plain_call(last[2])
    folders = [words[1] for words in before if words[0] == "cd"]
    directory = redact("/".join(folders)) if folders else None

    command = " ".join(re.sub(r"\s", "_", word) for word in last)
    while launcher := find("launcher", command):
        command = command[launcher.end() :]
    if tool := find("test-runner", command):
        return Call("tests", redact(tool["name"]), directory)
    if tool := find("checker", command):
        return Call("check", redact(tool["name"]), directory)
    if named := find("package-script-call", command):
        return Call("package-script", redact(named["name"] or "test"), directory)
    return None


def call_in_package(name: str, scripts: dict[str, str]) -> Call | None:
    """Return the tool that a script of package.json comes down to, or None if it may do more."""
    call = plain_call(scripts.get(name, name))  # without such a script, Yarn and pnpm run the program of that name
    if call and call.kind == "package-script" and not call.directory:
        call = call_in_package(call.name, {other: text for other, text in scripts.items() if other != name})
    if call is None or call.kind == "package-script" or f"post{name}" in scripts:
        return None
    # If a `pre` script failed, only a test runner's missing count shows that the script itself never began.
    before = scripts.get(f"pre{name}")
    if before and (call.kind == "check" or re.search(r"\b(?:jest|vitest|mocha|ava)\b|(?:^| )(?:--)?test\b", before)):
        return None
    return call


def package_scripts(content: bytes) -> dict[str, str]:
    """Return the scripts of a package.json, or none if no package manager could use the file."""
    try:
        return {name: text for name, text in json.loads(content)["scripts"].items() if isinstance(text, str)}
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return {}


def every_command(script: str) -> list[str]:
    """Return each command that the script may run, or nothing if it has one that cannot be seen."""
    return [" ".join(words) for words in _simple_commands(_REDIRECTION.sub(" ", script), _IN_ANY_WAY)]


def _simple_commands(script: str, joined: re.Pattern[str]) -> list[list[str]]:
    """Return the words of each command, or nothing if the script has more than simple commands that are so joined."""
    text = _QUOTED_OR_COMMENT.sub(lambda found: found[1] or "", script).replace("\\\n", "").replace(" 2>&1", "")
    if "$(" in text or "`" in text:
        return []
    lexer = shlex.shlex(text, posix=True, punctuation_chars=_OPERATORS)
    lexer.whitespace, lexer.whitespace_split, lexer.commenters = " \t\r", True, ""
    commands: list[list[str]] = [[]]
    try:
        for word in lexer:
            if not word or word.strip(_OPERATORS):
                commands[-1].append(word)
            elif joined.fullmatch(word):
                commands.append([])
            else:
                return []
    except ValueError:  # an unclosed quote
        return []
    return [words for words in commands if words]
