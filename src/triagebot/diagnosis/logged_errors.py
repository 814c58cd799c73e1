"""Error-logger files: one table of ranks from them and the log, and a finding for a fault that the log left out."""

from dataclasses import replace

from ..model.attachments import FROM_THE_LOG, ErrorLog, LoggedError
from ..model.findings import Finding
from ..model.text import code
from ..redact import redact
from . import culprits
from .findings import MOST_FRAMES
from .frames import is_own, stacks
from .ranks import DISTRIBUTED
from .signature import signature
from .sites import identity_of, shown, worth_showing

MOST_GUESSES = 3
MOST_TABLES = 5


def combine(tables: list[ErrorLog], files: list[ErrorLog], global_ranks: dict[int, int]) -> list[ErrorLog]:
    """The files join the log's last run, since each run writes over the one before."""
    ranked = [each for each in files if any(error.rank is not None for error in each.errors)]
    plain = [each for each in files if each not in ranked]
    if not ranked:
        return [*map(culprits.judge, tables[-MOST_TABLES:]), *plain]
    errors = [error for table in tables[-1:] for error in table.errors]
    errors += [_by_global_rank(error, global_ranks) for file in ranked for error in file.errors]
    table = culprits.judge(replace(ranked[0], errors=tuple(errors)))
    source = next((each for each in ranked if each.errors[0].rank in table.culprit_ranks), ranked[0])
    table = replace(table, name=source.name, artifact=source.artifact, url=source.url)
    return [table, *map(culprits.judge, tables[-MOST_TABLES:-1]), *plain]


def merge(findings: list[Finding], logs: list[ErrorLog]) -> list[Finding]:
    """Programs log errors that they survive, so those count only as guesses, where the log names no cause."""
    files = [each for each in logs if each.name != FROM_THE_LOG]
    told = "\n".join(line for each in findings for line in (each.text, each.message or "")) if files else ""
    untold = [
        (error, log) for log in files for error in log.errors if culprits.is_own(error) and error.message not in told
    ]
    in_a_run = any(each.category == DISTRIBUTED for each in findings)
    fatal = [error for error, log in untold if _is_fatal(error, log, in_a_run)]
    if fatal:
        distinct = {each.signature: each for each in (_finding(error, guess=False) for error in fatal)}
        return [*distinct.values(), *(each for each in findings if not (each.generic and each.category == DISTRIBUTED))]
    if all(each.generic or each.guess for each in findings):
        last = [error for error, log in untold if not log.suspected][-MOST_GUESSES:]
        return [*(_finding(error, guess=True) for error in reversed(last)), *findings]
    return findings


def _is_fatal(error: LoggedError, log: ErrorLog, in_a_run: bool) -> bool:
    """torchrun's own file, the only one with local ranks, is written as a worker dies."""
    return error.rank_is_local or (in_a_run and not log.suspected and error.rank in log.culprit_ranks)


def _by_global_rank(error: LoggedError, global_ranks: dict[int, int]) -> LoggedError:
    if error.rank is None or not error.rank_is_local:
        return error
    return replace(error, rank=global_ranks.get(error.rank, error.rank))


def _finding(error: LoggedError, guess: bool) -> Finding:
    stack = next(iter(stacks("\n".join(error.traceback))), [])
    frames = worth_showing(stack)
    top = next((each for each in frames if each.file and is_own(each)), None)
    subject = "An error was logged" if error.rank is None else f"Rank {error.rank} failed"
    return Finding(
        text=error.message,
        title=f"{subject}: {code(error.message)}",
        category="exception",
        signature=signature("error-log", [error.message, *identity_of(stack)]),
        advice="The error log has the whole record.",
        file=top.file if top else None,
        file_lines=(top.line,) if top and top.line else (),
        message=error.message,
        frames=tuple(redact(shown(each)) for each in frames[:MOST_FRAMES]),
        guess=guess,
    )
