"""Files of errors: PyTorch's c10d logger, torchrun's error.json, and JSON lines from any language."""

import ast
import json
import re
import warnings
from collections.abc import Callable, Iterator, Mapping
from itertools import islice
from typing import Any

from ..model.attachments import ErrorLog, LoggedError, Skipped
from . import limits, text
from .limits import MB, Unreadable
from .members import Provenance

Parser = Callable[[str, str], Iterator[LoggedError | None]]  # from a path and its text; None for a damaged record

_LONGEST_RECORD = MB
_MOST_LOOKED_AT = 20 * limits.MOST_RECORDS  # errors, repeats included
_C10D_RECORD = re.compile(r"\{'func_name': .*")
_QUOTED = r"""(?:'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+")"""
_FLAT_DICT = re.compile(rf"\{{(?:{_QUOTED}: (?:{_QUOTED}|[\w.-]{{1,30}})(?:, )?){{1,40}}\}}")
_WORKER_FILE = re.compile(r"(?:^|/)attempt_\d+/(?P<rank>\d{1,6})/error\.json$")
# A line that may be an error's, or that is cut short. Most are neither, and need no parsing.
_ERROR_CUE = r'err|fatal|crit|panic|severe|alert|emerg|: ?"?[56]0|trace|stack|exc|@x'
_JSON_LINE = re.compile(rf"(?im)^[ \t]*\{{(?:(?=.*(?:{_ERROR_CUE}))|(?!.*\}}[ \r]*$)).*")

_LEVEL = ("level", "levelname", "severity", "lvl", "log.level", "@l")
_MESSAGE = ("message", "msg", "event", "@m", "@mt")
_ERROR = ("error", "err", "exception")
_TRACEBACK = ("traceback", "stack", "stacktrace", "stack_trace", "exc_info", "error.stack_trace", "@x")
_LOG_KEY = re.compile(rf'"(?:{"|".join(map(re.escape, (*_LEVEL, *_TRACEBACK)))})" ?:', re.IGNORECASE)
_SEVERE = re.compile(r"(?i)err|fatal|crit|panic|severe|alert|emerg|[56]0$")  # pino and bunyan give numbers
_DAMAGE = (ValueError, SyntaxError, RecursionError)


def parser_for(path: str, opening: str) -> Parser | None:
    name = path.rpartition("/")[2]
    if _WORKER_FILE.search(path) or (name == "error.json" and '"extraInfo"' in opening):
        return _torchrun
    if _C10D_RECORD.search(opening) or re.fullmatch(r"c10d-rank\d+\.log", name):
        return _c10d
    is_log = re.search(r"\.(?:jsonl|ndjson|log|txt)$|(?:log|error).*\.json$", name)
    return _json_lines if is_log and re.search(r'(?m)^\{ ?"', opening) and _LOG_KEY.search(opening) else None


def read(origin: Provenance, parse: Parser, content: str) -> Iterator[ErrorLog | Skipped]:
    errors: dict[LoggedError, None] = {}
    damaged = False
    for error in islice(parse(origin["name"], content), _MOST_LOOKED_AT):
        if error is None:
            damaged = True
        elif len(errors) < limits.MOST_RECORDS:
            errors[error] = None
        else:
            break
    if errors:
        yield ErrorLog(**origin, errors=tuple(errors))
    if damaged:
        raise Unreadable("a record in it is cut short or damaged")


def _c10d(_: str, content: str) -> Iterator[LoggedError | None]:
    """Read c10d's records, each of which ends in the repr of a dict. Some versions log successful calls too."""
    if content.strip() and not _C10D_RECORD.search(content):
        yield None
    for found in _C10D_RECORD.finditer(content):
        source = found[0].rstrip()
        if source.endswith("}") and "'error'" not in source:
            continue
        record = _literal(source)
        if record is None:
            yield None
        elif "error" in record:
            yield LoggedError(
                message=text.first_line(str(record["error"])),
                rank=_number(record.get("global_rank")),
                world_size=_number(record.get("world_size")),
                collective=text.first_line(str(record["func_name"])),
                backend=text.first_line(str(record.get("backend", ""))) or None,
            )


def _literal(source: str) -> dict[str, Any] | None:
    """Parse a dict's repr. Only a flat one reaches Python's parser, which deep nesting can exhaust."""
    if len(source) > _LONGEST_RECORD or not _FLAT_DICT.fullmatch(source):
        return None
    try:
        with warnings.catch_warnings(action="ignore"):
            return dict(ast.literal_eval(source))
    except _DAMAGE:
        return None


def _torchrun(path: str, content: str) -> Iterator[LoggedError | None]:
    record = _object(content)
    if record is None or "message" not in record:
        yield None
        return
    inner = record["message"] if isinstance(record["message"], dict) else record
    extra, worker = inner.get("extraInfo"), _WORKER_FILE.search(path)
    yield LoggedError(
        message=text.first_line(_text(inner, "message")),
        traceback=text.lines(_text(extra, "py_callstack")),
        rank=int(worker["rank"]) if worker else None,
        rank_is_local=True,
    )


def _json_lines(_: str, content: str) -> Iterator[LoggedError | None]:
    for line in _JSON_LINE.finditer(content):
        if (record := _object(line[0])) is None:
            yield None
        elif error := _json_error({key.lower(): value for key, value in record.items()}):
            yield error


def _json_error(record: Mapping[str, Any]) -> LoggedError | None:
    level = next((str(record[key]) for key in _LEVEL if isinstance(record.get(key), str | int)), None)
    inner = next((record[key] for key in _ERROR if record.get(key)), None)
    traceback = _text(record, *_TRACEBACK) or _text(inner, *_TRACEBACK)
    if not (_SEVERE.match(level) if level else traceback):
        return None
    cause = _text(record, *_ERROR) or _text(inner, "message")
    if "\n" in cause:
        cause, traceback = "", traceback or cause
    said = dict.fromkeys(part for part in (_text(record, *_MESSAGE), cause) if part)
    return LoggedError(
        message=text.first_line(": ".join(said) or traceback or "an error with no message"),
        traceback=text.lines(traceback),
        rank=_number(record.get("rank")),
    )


def _object(source: str) -> dict[str, Any] | None:
    try:
        value = json.loads(source) if len(source) <= _LONGEST_RECORD else None
    except _DAMAGE:
        return None
    return value if isinstance(value, dict) else None


def _text(record: object, *keys: str) -> str:
    """Return the first of these fields that holds text, whole or as a list of lines."""
    if not isinstance(record, dict):
        return ""
    for value in map(record.get, keys):
        if isinstance(value, list):
            value = "\n".join(line for line in value if isinstance(line, str))
        if value and isinstance(value, str):
            return value
    return ""


def _number(value: object) -> int | None:
    return int(value) if isinstance(value, str | int) and re.fullmatch(r"[0-9]{1,6}", str(value)) else None
