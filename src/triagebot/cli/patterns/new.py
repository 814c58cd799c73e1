"""`triagebot patterns new`."""

import argparse
import re
from collections.abc import Iterator
from pathlib import Path

from ...authoring import draft
from ...authoring.lines import all_matches, cleaned, finder
from ...authoring.review import WrittenFile, review
from ...diagnosis import Scanner
from ...logs.files import LogFile
from ...model.errors import InputError
from ...model.findings import DETERMINISTIC, TEST
from ...model.report import Judgement
from ...model.text import counted, shorten
from ...patterns import quarantine
from ...patterns.library import Library, PatternFile, bundled_patterns, local_paths, read_files, repository_folder
from ...patterns.matcher import Match
from ...patterns.schema import ID, SCHEMA
from ...redact import redact
from ...triage.files import scan_file
from .schema import as_json
from .shared import judged, rereadable_logs, show, today

MOST_SHOWN = 10

_CHOOSE_A_LINE = "Choose a line with --line N; `triagebot classify LOG --explain` lists the candidates."


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("log", metavar="LOG", help="a log, a .gz of one, or - for standard input")
    add("--line", type=int, metavar="N", help="the line that says what broke (default: the unrecognised headline)")
    add("--quarantine", action="store_true", help="quarantine the log's failed test; of several, the one at --line")
    add("--url", help="with --quarantine, the issue that tracks the test")
    add("--id", help="the pattern's id, which also names its file (default: made from the line's words)")


def run(arguments: argparse.Namespace) -> int:
    log, files = _one_log(arguments.log), read_files(local_paths())
    before = judged(log, Scanner(Library(files, today())))
    if arguments.quarantine:
        return _quarantine(arguments, log, before, files)
    if arguments.url:
        raise InputError("--url is for a quarantine.", "Add --quarantine, or leave it out.")
    number = _unrecognised_line(log, before) if arguments.line is None else arguments.line
    spec = _drafted(log, number, before)
    name = draft.propose_id(spec, _taken_ids(files)) if arguments.id is None else _free_id(arguments.id, files)
    spec = {"id": name, **spec}
    path, text = repository_folder() / f"{spec['id']}.yml", draft.as_yaml(spec)
    source = WrittenFile.read(str(path), text.encode())
    matches = all_matches(scan_file(log, finder(source.file.patterns)))
    _check(f"{log.name}:{number}", source, files, any(match.line == number for match in matches))
    after = judged(log, Scanner(Library([*files, source.file], today())))
    _write(path, text)
    show([f"Wrote {path}:", "", *(f"  {line}" for line in text.splitlines()), ""])
    show(_other_matches([match for match in matches if match.line != number]))
    show(_notes(spec, number, before, after))
    show(["Next: add a title and advice, then run `triagebot patterns test`."])
    return 0


def _quarantine(arguments: argparse.Namespace, log: LogFile, job: Judgement, files: list[PatternFile]) -> int:
    test = _failed_test(log, job, arguments.line)
    if other := next((pattern for file in files for pattern in file.patterns if pattern.names(test)), None):
        problem = f"`{test}` is quarantined already, as `{other.id}` in {other.origin}."
        raise InputError(problem, f"It ends on {other.spec['expires']}. To renew it, change `expires` there.")
    if arguments.url and not re.fullmatch(r"https?://\S+", arguments.url):
        raise InputError(f"`{arguments.url}` is not an address.", "Give --url the issue's https:// address.")
    name = _free_id(quarantine.propose_id(test) if arguments.id is None else arguments.id, files)
    path, text = repository_folder() / f"{name}.yml", quarantine.as_yaml(name, test, today(), arguments.url)
    _write(path, f"# yaml-language-server: $schema={draft.SCHEMA_FILE}\n{text}")
    show([f"Wrote {path}:", "", *(f"  {line}" for line in text.splitlines()), ""])
    show([f"Next: {'' if arguments.url else 'add the `url` of its issue, '}check the date, and merge the file."])
    return 0


def _failed_test(log: LogFile, job: Judgement, line: int | None) -> str:
    tests = [item.finding for item in job.findings if item.finding.test and item.finding.category == TEST]
    if not tests:
        raise InputError(f"{log.name}: it names no failed test.", "`triagebot classify LOG` shows what it holds.")
    at_line = [test for test in tests if line in (None, test.line)]
    in_report = [test for test in tests if line and test.output and test.output.first <= line <= test.output.last]
    names = {str(test.test) for test in at_line or in_report}
    if len(names) == 1:
        return names.pop()
    choices = "".join(f"\n    --line {test.line}  {test.test}" for test in tests[:MOST_SHOWN])
    problem = f"line {line} is no failed test's" if line is not None else f"{len(names)} tests failed"
    raise InputError(f"{log.name}: {problem}.", f"Choose one:{choices}")


def _one_log(argument: str) -> LogFile:
    first, *more = rereadable_logs(argument)
    if more:
        raise InputError(f"{argument}: the zip holds {len(more) + 1} logs.", "Unzip it, and name one of them.")
    return first


def _unrecognised_line(log: LogFile, job: Judgement) -> int:
    findings = [item.finding for item in job.findings if item.finding.line]
    if line := next((finding.line for finding in findings if finding.guess), None):
        return line
    if findings:
        known = f"`{findings[0].pattern}` already recognises its failure, at line {findings[0].line}"
        raise InputError(f"{log.name}: {known}.", _CHOOSE_A_LINE)
    raise InputError(f"{log.name}: no line of it looks like a failure.", _CHOOSE_A_LINE)


def _drafted(log: LogFile, number: int, job: Judgement) -> draft.Spec:
    lines = cleaned(log.chunks(), number - 1, number + draft.MOST_DETAIL)
    if number not in lines:
        raise InputError(f"{log.name}: it has no line {number}.", _CHOOSE_A_LINE)
    spec = draft.draft(lines, number)
    if not draft.says_enough(spec):
        raise InputError(f"{log.name}:{number}: this line has no words to know it by.", _CHOOSE_A_LINE)
    # Taking a compile error's line must not make it something that can be called flaky.
    categories = {item.finding.category for item in job.findings if item.finding.line == number} & DETERMINISTIC
    return {"category": categories.pop(), **spec} if categories else spec


def _taken_ids(files: list[PatternFile]) -> dict[str, str]:
    taken = {pattern.id: "a bundled pattern" for pattern in bundled_patterns()}
    taken |= {path.stem: str(path) for path in repository_folder().glob("*.yml")}
    return taken | {pattern.id: pattern.origin for file in files for pattern in file.patterns}


def _free_id(wanted: str, files: list[PatternFile]) -> str:
    taken = _taken_ids(files)
    if not re.fullmatch(ID, wanted) or wanted[0] == ".":  # a hidden file would not be read
        raise InputError(f"`{wanted}` cannot be an id.", "Use letters, digits, dots and dashes: shop.sandbox-asleep.")
    if wanted in taken:
        raise InputError(f"the id `{wanted}` is taken, by {taken[wanted]}.", "Choose another with --id.")
    return wanted


def _check(place: str, source: WrittenFile, files: list[PatternFile], matches_its_line: bool) -> None:
    """Refuse a draft that `patterns test` would fail, or that does not match its own line."""
    failing = (remark.problem for remark in review([source], files, today()) if remark.problem.fails)
    if problem := next(failing, None):
        raise InputError(f"{place}: a pattern for this line would fail its test: {problem.message}", _CHOOSE_A_LINE)
    if not matches_its_line:
        cause = "no pattern can be drafted from this line: it is part of a step's script, or holds control characters"
        raise InputError(f"{place}: {cause}.", _CHOOSE_A_LINE)


def _write(path: Path, text: str) -> None:
    """Write the draft. It is always a new file, so nothing that a person wrote is overwritten."""
    schema = path.with_name(draft.SCHEMA_FILE)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if not schema.exists() or f'"title": "{SCHEMA["title"]}"'.encode() in schema.read_bytes():
            schema.write_bytes(as_json(SCHEMA).encode())
        with path.open("xb") as stream:
            stream.write(text.encode())
    except OSError as error:
        raise InputError(f"{error.filename or path}: {error.strerror}.", "Check that it can be written.") from None


def _other_matches(matches: list[Match]) -> Iterator[str]:
    yield f"It matches {counted(len(matches), 'other line')} of this log:" if matches else "It matches no other line."
    yield from (f"  {match.line:>6} | {shorten(redact(match.text), 140)}" for match in matches[:MOST_SHOWN])


def _notes(spec: draft.Spec, number: int, before: Judgement, after: Judgement) -> Iterator[str]:
    kept = {item.finding.line for item in after.findings}
    for finding in (item.finding for item in before.findings):
        if not finding.pattern:
            continue
        if finding.line == number:
            yield f"`{finding.pattern}` already recognises this line. The draft takes it over."
        elif finding.line not in kept and not finding.generic:
            yield f"It hides the failure at line {finding.line}, which `{finding.pattern}` recognises."
    if spec.get("generic"):
        yield "The line could stand for many failures, so the draft is `generic`. Is there one that says what broke?"
    if all(item.finding.pattern != spec["id"] for item in after.findings):
        yield "It gives no finding in this log: the line is outside the failed step, or part of another failure."
    elif after.headline and after.headline.pattern != spec["id"]:
        yield f"It gives a finding, but the headline is line {after.headline.line}."
