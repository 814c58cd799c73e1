"""When one rank of a distributed job fails, the others complain of it. Keep its failure, and drop theirs."""

import re
from collections.abc import Iterator

from ..attachments import text
from ..attachments.reasons import of_exit_code
from ..model.attachments import FROM_THE_LOG, ErrorLog, LoggedError
from ..model.findings import CRASH
from ..model.text import Safe
from ..patterns.matcher import Match
from . import culprits
from .failure import Failure, Ledger, Sighting, spanned

DISTRIBUTED = "distributed"


def peers_first(matches: list[Match]) -> list[Match]:
    """A peer's reset connection reads like a network flake, and is none."""
    if not matches[0].pattern.transient:
        return matches
    return sorted(matches, key=lambda each: each.pattern.category != DISTRIBUTED)


def settle(failures: list[Failure], sightings: list[Sighting], tables: list[ErrorLog], ledger: Ledger) -> list[Failure]:
    """Adds what each rank said, for each run in the step, to `tables`."""
    if not any(each.category == DISTRIBUTED for each in sightings):
        return failures
    standing = {each.main: each for each in failures}
    tests = (each for failure in failures for each in failure.sightings if each.is_test)
    covered = spanned({each.line for each in sightings}, tests)
    for run in _runs(sightings):
        errors = {each: error for each in run if (error := _error(each))}
        table = ErrorLog(name=FROM_THE_LOG, errors=tuple(errors.values()))
        if any(each.rank is not None for each in table.errors):
            tables.append(table)
        own = {each: error for each, error in errors.items() if each.line not in covered}
        _settle_run(run, own, culprits.judge(table), standing, ledger)
    return sorted(standing.values(), key=lambda each: each.main.line)


def _runs(sightings: list[Sighting]) -> Iterator[list[Sighting]]:
    """torchrun's summary ends a run. The tracebacks in it belong to its entries."""
    run: list[Sighting] = []
    entry = range(0)
    for sighting in sightings:
        if sighting.rank not in ("cause", "symptom") or sighting.line in entry:
            continue
        run.append(sighting)
        if "local_rank" in sighting.captures:
            entry = sighting.span
        if "last" in sighting.captures and "rank" in sighting.captures:
            yield run
            run = []
    if any(each.category == DISTRIBUTED for each in run):
        yield run


def _settle_run(
    run: list[Sighting],
    errors: dict[Sighting, LoggedError],
    table: ErrorLog,
    standing: dict[Sighting, Failure],
    ledger: Ledger,
) -> None:
    echoes = [standing.pop(each) for each in run if each in standing and _is_echo(each, errors.get(each), table)]
    for sighting in _own_errors(errors, table):
        failure = standing.setdefault(sighting, Failure.of(sighting))
        failure.generic = failure.generic and not (sighting.category == DISTRIBUTED and "message" in sighting.captures)
        failure.reasons["the faulty rank's error"] = 10
    # Only what is surely the fault stands in for the echoes. Beside any other failure, one of them stays.
    faults = [each for each, error in errors.items() if each in standing and _is_fault(error, table)]
    if echoes and not faults:
        best = max(echoes, key=lambda each: (culprits.is_waiting(each.main.text), len(each.captures)))
        standing[best.main] = _with_culprit(best, errors.get(best.main), table)
        faults = [best.main]
    for echo in (each for each in echoes if each.main not in standing):
        ledger.note(echo.main, f"follows from the faulty rank's failure at line {faults[0].line}")


def _is_echo(sighting: Sighting, error: LoggedError | None, table: ErrorLog) -> bool:
    if sighting.category == DISTRIBUTED:
        return True
    if error is None:
        return False
    if error.rank is None:  # a watchdog aborts its process, whose last words have no rank before them
        return sighting.category == CRASH and culprits.is_waiting(error.message)
    if error.exit_code in (culprits.SIGABRT, culprits.SIGKILL):
        return table.suspected or error.rank not in table.culprit_ranks
    return culprits.is_waiting(error.message)


def _own_errors(errors: dict[Sighting, LoggedError], table: ErrorLog) -> Iterator[Sighting]:
    """Each culprit's last word, even where another cause would explain it away. The summary only repeats it."""
    last: dict[int | None, Sighting] = {}
    own = {each: error for each, error in errors.items() if culprits.is_own(error)}
    printed = {error.message for each, error in own.items() if each.category != DISTRIBUTED}
    for sighting, error in own.items():
        if sighting.category != DISTRIBUTED:
            if error.rank in table.culprit_ranks:
                last[error.rank] = sighting
        elif not any(error.message in message for message in list(printed)[:100]):
            yield sighting
    yield from last.values()


def _is_fault(error: LoggedError, table: ErrorLog) -> bool:
    if error.rank is not None:
        return error.rank in table.culprit_ranks
    # Older versions put no rank before a traceback. If ranks are known to have waited, it may be anything's.
    return culprits.is_own(error) and not any(culprits.is_waiting(each.message) for each in table.errors)


def _with_culprit(failure: Failure, error: LoggedError | None, table: ErrorLog) -> Failure:
    failure.generic = True
    if error and error.rank is not None:
        failure.captures["rank"] = str(error.rank)
    if table.culprit_ranks:
        failure.captures["culprit"] = ", ".join(map(str, table.culprit_ranks[:8]))
    return failure


def _error(sighting: Sighting) -> LoggedError | None:
    """What the line says of a rank. A line of no rank counts if it is an exception's, or a waiting rank's."""
    captures, passage = sighting.captures, sighting.passage
    rank = passage.rank(sighting.line)
    rank = _number(captures.get("rank")) if rank is None else rank
    code = _number(captures.get("code")) if "local_rank" in captures and "message" not in captures else None
    from_summary = sighting.category == DISTRIBUTED and "message" in captures
    message = (
        _exit(code) if code is not None else text.first_line(captures["message"] if from_summary else sighting.text)
    )
    says_nothing = sighting.category == DISTRIBUTED and not (from_summary or code is not None)
    unranked = rank is None and sighting.category not in ("exception", "dependency", CRASH, "memory")
    if (says_nothing or unranked) and not culprits.is_waiting(message):
        return None
    return LoggedError(
        message=message,
        rank=rank,
        exit_code=code,
        world_size=_number(captures.get("world_size")),
        collective=text.first_line(captures.get("collective", "")) or None,
        backend=text.first_line(captures.get("backend", "")) or None,
    )


def _exit(code: int) -> Safe:
    if code == culprits.SIGTERM:
        return Safe("reported nothing, and was stopped by torchrun")
    return Safe(f"killed by {of_exit_code(code) or f'signal {-code}'}" if code < 0 else f"exited with code {code}")


def _number(digits: str | None) -> int | None:
    return int(digits) if digits and re.fullmatch(r"-?[0-9]{1,10}", digits) else None
