"""When one rank of a distributed job fails, the others complain of it. Find the rank at fault, and hide the rest.

Neither the order of the errors nor torchrun's "root cause" tells which it is.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ..attachments.reasons import of_exit_code
from ..knowledge import find, reads_as
from ..model.attachments import FROM_THE_LOG, ErrorLog, LoggedError
from ..model.findings import CRASH, DISTRIBUTED, MEMORY
from ..model.text import Safe, shorten
from ..redact import redact
from .candidates import FAILURE_RANKS, Candidate, number, spanned
from .pool import Pool
from .steps import FailedStep

MOST_RANKS = 4096
SIGABRT, SIGKILL, SIGTERM = -6, -9, -15  # as exit codes

Ranks = dict[int, list[LoggedError]]


def keep_the_faulty_rank(candidates: list[Candidate], step: FailedStep, pool: Pool) -> None:
    if not any(candidate.category == DISTRIBUTED for candidate in candidates):
        return
    tests = (mention for failure in candidates if failure.shown for mention in failure.mentions if mention.is_test)
    within_tests = spanned({candidate.line for candidate in candidates}, tests)
    for run in _runs(candidates):
        errors = {candidate: error for candidate in run if (error := _error(candidate))}
        table = ErrorLog(name=FROM_THE_LOG, errors=tuple(errors.values()))
        if any(error.rank is not None for error in table.errors):
            pool.rank_tables.append(table)
        outside_tests = {key: error for key, error in errors.items() if key.line not in within_tests}
        _settle(run, outside_tests, with_culprits(table))


def with_culprits(log: ErrorLog) -> ErrorLog:
    """Return the log with its culprits named, and with one row for each rank."""
    ranks: Ranks = {}
    for error in log.errors:
        if error.rank is not None:
            ranks.setdefault(error.rank, []).append(error)
    certain = _killed(ranks) or _raised(ranks) or _named(log.errors)
    culprits = certain or _behind(ranks) or _silent(ranks, log.errors)
    rows = tuple(_row(rank, ranks.get(rank, [])) for rank in sorted({*ranks, *culprits}))
    return replace(log, errors=rows, culprit_ranks=tuple(sorted(culprits)), suspected=bool(culprits and not certain))


def is_own(error: LoggedError) -> bool:
    """Return True if the rank raised this error itself, as opposed to exiting or waiting for another rank."""
    return error.exit_code is None and not _waited([error])


def _runs(candidates: list[Candidate]) -> Iterator[list[Candidate]]:
    """Split the candidates into runs. torchrun's summary ends a run, and the tracebacks in it are skipped."""
    run: list[Candidate] = []
    entry = range(0)
    for candidate in candidates:
        if candidate.rank not in FAILURE_RANKS or candidate.harmless or candidate.line in entry:
            continue
        if "local_rank" in candidate.captures:
            entry = candidate.span
        elif run and "local_rank" in run[-1].captures:
            yield run
            run = []
        run.append(candidate)
    if any(candidate.category == DISTRIBUTED or "local_rank" in candidate.captures for candidate in run):
        yield run


def _settle(run: list[Candidate], errors: dict[Candidate, LoggedError], table: ErrorLog) -> None:
    """Show the faulty ranks' own errors, and merge into them the echoes, which are the other ranks' complaints."""
    echoes = [candidate for candidate in run if candidate.shown and _is_echo(candidate, errors.get(candidate), table)]
    for echo in echoes:
        echo.shown = False
    for fault in _own_errors(errors, table):
        fault.shown = True
        fault.reasons["the faulty rank's error"] = 10
        fault.generic = fault.generic and not (fault.category == DISTRIBUTED and "message" in fault.captures)
    # Only what is surely the fault stands in for the echoes. Beside any other failure, one of them stays.
    faults = [candidate for candidate, error in errors.items() if candidate.shown and _is_fault(error, table)]
    if echoes and not faults:
        best = max(echoes, key=lambda echo: (reads_as("waiting", echo.text), len(echo.captures)))
        best.shown = best.generic = True
        if best in errors and errors[best].rank is not None:
            best.captures["rank"] = str(errors[best].rank)
        if table.culprit_ranks:
            best.captures["culprit"] = ", ".join(map(str, table.culprit_ranks[:8]))
        faults = [best]
    for echo in echoes:
        if not echo.shown:
            echo.merge_into(faults[0], "follows from the faulty rank's failure at")


def _is_echo(candidate: Candidate, error: LoggedError | None, table: ErrorLog) -> bool:
    """Return True if the candidate may only follow from another rank's failure."""
    if candidate.category == DISTRIBUTED:
        return True
    if error is None:
        return False
    if error.rank is None:  # a watchdog aborts its process, whose last words have no rank before them
        return candidate.category == CRASH and _waited([error])
    if error.exit_code in (SIGABRT, SIGKILL):
        return table.suspected or error.rank not in table.culprit_ranks
    return _waited([error])


def _own_errors(errors: dict[Candidate, LoggedError], table: ErrorLog) -> Iterator[Candidate]:
    """Yield each culprit's last error, and any error that only torchrun's summary has."""
    last: dict[int | None, Candidate] = {}
    own = {candidate: error for candidate, error in errors.items() if is_own(error)}
    printed = list({error.message for candidate, error in own.items() if candidate.category != DISTRIBUTED})[:100]
    for candidate, error in own.items():
        if candidate.category != DISTRIBUTED:
            if error.rank in table.culprit_ranks:
                last[error.rank] = candidate
        elif not any(error.message in message for message in printed):
            yield candidate
    yield from last.values()


def _is_fault(error: LoggedError, table: ErrorLog) -> bool:
    if error.rank is not None:
        return error.rank in table.culprit_ranks
    # Older versions put no rank before a traceback. If ranks are known to have waited, it may be anything's.
    return is_own(error) and not _waited(table.errors)


def _error(candidate: Candidate) -> LoggedError | None:
    """Read a candidate as a rank's error. A line that names no rank counts if it is an exception or a wait."""
    captures, passage = candidate.captures, candidate.passage
    rank = passage.rank(candidate.line) if passage else None
    rank = number(captures.get("rank")) if rank is None else rank
    code = number(captures.get("code")) if "local_rank" in captures and "message" not in captures else None
    from_summary = candidate.category == DISTRIBUTED and "message" in captures
    text = captures["message"] if from_summary else candidate.text
    message = _first_line(text) if code is None else _exit(code)
    says_nothing = candidate.category == DISTRIBUTED and not (from_summary or code is not None)
    unranked = rank is None and candidate.category not in ("exception", "dependency", CRASH, MEMORY)
    if (says_nothing or unranked) and not reads_as("waiting", message):
        return None
    return LoggedError(
        message=message,
        rank=rank,
        exit_code=code,
        world_size=number(captures.get("world_size")),
        collective=_first_line(captures.get("collective", "")) or None,
        backend=_first_line(captures.get("backend", "")) or None,
    )


def _first_line(text: str) -> Safe:
    return Safe(shorten(redact(text.strip().partition("\n")[0]), 500))


def _exit(code: int) -> Safe:
    if code == SIGTERM:
        return Safe("reported nothing, and was stopped by torchrun")
    return Safe(f"killed by {of_exit_code(code) or f'signal {-code}'}" if code < 0 else f"exited with code {code}")


def _killed(ranks: Ranks) -> set[int]:
    return {rank for rank, errors in ranks.items() if any(_is_fatal(error, errors) for error in errors)}


def _is_fatal(error: LoggedError, of_rank: list[LoggedError]) -> bool:
    """Return True if the rank died of a signal that came from neither torchrun nor NCCL's watchdog."""
    code = error.exit_code or 0
    return code < 0 and code != SIGTERM and not (code in (SIGABRT, SIGKILL) and _waited(of_rank))


def _raised(ranks: Ranks) -> set[int]:
    """Return the ranks that raised an error. Prefer those that did not go on to wait, and so did not survive it."""
    raised = {rank for rank, errors in ranks.items() if any(map(is_own, errors))}
    return {rank for rank in raised if not _waited(ranks[rank])} or raised


def _named(errors: Sequence[LoggedError]) -> set[int]:
    """Return the ranks that the others say they waited for."""
    lists = (find("absent-ranks", error.message) for error in errors)
    return {int(rank) for named in lists if named for rank in named["ranks"].split(", ")}


def _behind(ranks: Ranks) -> set[int]:
    """Return the ranks that never began the collective for which the others waited."""
    found = ((rank, find("last-enqueued", error.message)) for rank, errors in ranks.items() for error in errors)
    progress = {rank: int(enqueued["number"]) for rank, enqueued in found if enqueued}
    furthest = max(progress.values(), default=0)
    return {rank for rank, reached in progress.items() if reached < furthest}


def _silent(ranks: Ranks, errors: Sequence[LoggedError]) -> set[int]:
    """Return the ranks that exited with an error code without waiting, or else all that did not wait."""
    exited = {rank for rank, own in ranks.items() if any((error.exit_code or 0) > 0 for error in own)}
    waited = {rank for rank, own in ranks.items() if _waited(own)}
    unranked = [error for error in errors if error.rank is None]  # older versions put no rank before a traceback
    if unranked and not any(map(is_own, unranked)):
        waited |= exited
    size = min(max((error.world_size or 0 for error in errors), default=0), MOST_RANKS)
    if exited - waited or not waited:
        return exited - waited
    return {*ranks, *range(size)} - waited


def _waited(errors: Sequence[LoggedError]) -> bool:
    return any(reads_as("waiting", error.message) for error in errors)


def _row(rank: int, errors: list[LoggedError]) -> LoggedError:
    if not errors:
        return LoggedError(rank=rank, message=Safe("reported nothing"), exit_code=0)
    best = max(errors, key=lambda error: (_is_fatal(error, errors), is_own(error), error.exit_code is None))
    said = " ".join(error.message for error in errors)
    operation, backend = find("collective", said), find("backend", said)
    collective = Safe(operation["name"]) if operation else None
    library = Safe(backend["name"].lower()) if backend else None
    return replace(
        best,
        collective=next((error.collective for error in errors if error.collective), collective),
        backend=next((error.backend for error in errors if error.backend), library),
    )
