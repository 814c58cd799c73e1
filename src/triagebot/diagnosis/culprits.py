"""Which rank of a distributed job is at fault. Neither the order of the errors nor torchrun's "root cause" tells."""

import re
from collections.abc import Sequence
from dataclasses import replace

from ..model.attachments import ErrorLog, LoggedError
from ..model.text import Safe

MOST_RANKS = 4096
SIGABRT, SIGKILL, SIGTERM = -6, -9, -15  # as exit codes

_WAITING = re.compile(
    r"(?i)connection (?:closed|reset) by (?:remote )?peer|/gloo/\S+\] (?:(?:read|write) error|socket|writev? )"
    r"|broken pipe|timed out waiting \d+ms|timeout caused pair closure|failed to pass monitoredBarrier"
    r"|operation timed out!|collective operation timeout|last enqueued (?:NCCL )?work|ncclRemoteError"
    r"|remote process exited|NCCL communicator was aborted|DistStoreError: .*time|failed to recv"
    r"|(?:recvValue|sendBytes) failed|SignalException: Process \d+ got signal"
)
_NAMED = re.compile(r"Ranks? (\d{1,6}(?:, \d{1,6})*) failed to pass monitoredBarrier")
_ENQUEUED = re.compile(r"last enqueued (?:NCCL )?work: (-?\d{1,18})")
_OPERATION = re.compile(r"OpType=(\w+)")
_BACKEND = re.compile(r"(?i)gloo|nccl")

Ranks = dict[int, list[LoggedError]]


def is_waiting(message: str) -> bool:
    """Whether the error says only that another rank left or never came."""
    return bool(_WAITING.search(message))


def is_own(error: LoggedError) -> bool:
    return error.exit_code is None and not is_waiting(error.message)


def judge(log: ErrorLog) -> ErrorLog:
    """With its culprits, and one row for each rank."""
    ranks: Ranks = {}
    for error in log.errors:
        if error.rank is not None:
            ranks.setdefault(error.rank, []).append(error)
    certain = _killed(ranks) or _raised(ranks) or _named(log.errors)
    culprits = certain or _behind(ranks) or _silent(ranks, log.errors)
    rows = tuple(_row(rank, ranks.get(rank, [])) for rank in sorted({*ranks, *culprits}))
    return replace(log, errors=rows, culprit_ranks=tuple(sorted(culprits)), suspected=bool(culprits and not certain))


def _killed(ranks: Ranks) -> set[int]:
    return {rank for rank, errors in ranks.items() if any(_is_fatal(each, errors) for each in errors)}


def _is_fatal(error: LoggedError, of_rank: list[LoggedError]) -> bool:
    """torchrun stops the ranks that are left, and NCCL's watchdog aborts one that waited too long."""
    code = error.exit_code or 0
    return code < 0 and code != SIGTERM and not (code in (SIGABRT, SIGKILL) and _waited(of_rank))


def _raised(ranks: Ranks) -> set[int]:
    """A rank that went on to wait may have lived through its own error."""
    raised = {rank for rank, errors in ranks.items() if any(map(is_own, errors))}
    return {rank for rank in raised if not _waited(ranks[rank])} or raised


def _named(errors: Sequence[LoggedError]) -> set[int]:
    return {int(rank) for each in errors if (named := _NAMED.search(each.message)) for rank in named[1].split(", ")}


def _behind(ranks: Ranks) -> set[int]:
    """Those that never began the collective for which the others waited."""
    found = ((rank, _ENQUEUED.search(each.message)) for rank, errors in ranks.items() for each in errors)
    progress = {rank: int(enqueued[1]) for rank, enqueued in found if enqueued}
    furthest = max(progress.values(), default=0)
    return {rank for rank, reached in progress.items() if reached < furthest}


def _silent(ranks: Ranks, errors: Sequence[LoggedError]) -> set[int]:
    exited = {rank for rank, own in ranks.items() if any((each.exit_code or 0) > 0 for each in own)}
    waited = {rank for rank, own in ranks.items() if _waited(own)}
    unranked = [each for each in errors if each.rank is None]  # older versions put no rank before a traceback
    if unranked and not any(map(is_own, unranked)):
        waited |= exited
    size = min(max((each.world_size or 0 for each in errors), default=0), MOST_RANKS)
    return exited - waited or ({*ranks, *range(size)} - waited if waited else set())


def _waited(errors: list[LoggedError]) -> bool:
    return any(is_waiting(each.message) for each in errors)


def _row(rank: int, errors: list[LoggedError]) -> LoggedError:
    if not errors:
        return LoggedError(rank=rank, message=Safe("reported nothing"), exit_code=0)
    best = max(errors, key=lambda each: (_is_fatal(each, errors), is_own(each), each.exit_code is None))
    said = " ".join(each.message for each in errors)
    operation, backend = _OPERATION.search(said), _BACKEND.search(said)
    collectives = [each.collective for each in errors] + [Safe(operation[1]) if operation else None]
    backends = [each.backend for each in errors] + [Safe(backend[0].lower()) if backend else None]
    return replace(best, collective=next(filter(None, collectives), None), backend=next(filter(None, backends), None))
