"""Words that every form of `report` and `backtest` shares."""

from collections.abc import Sequence
from datetime import date, datetime

from ..model.ci import Attempt
from ..model.insights import Agreement, Backtest, Break, Coverage, Flake, Health, Quarantine, Recurring
from ..model.text import Safe, code, counted

MOST_NAMES = 6

_UNSETTLED = {
    "runner-lost": "Lost the runner, so not tested",
    "cancelled": "Cancelled, so not tested",
    "running": "Still running",
    "ignored": "Failed, but listed under `ignore`",
}


def day(time: date) -> str:
    return f"{time.day} {time:%b %Y}"


def moment(time: datetime) -> str:
    return f"{time.day} {time:%b %Y, %H:%M} UTC"


def percent(share: float) -> str:
    return f"{share:.0%}" if share >= 0.095 else f"{share:.1%}" if share >= 0.001 else "under 0.1%"


def coverage_of(coverage: Coverage) -> list[str]:
    days = counted((coverage.until - coverage.since).days, "day")
    if coverage.complete:
        said = [f"Covers the {days} to {moment(coverage.until)}: {counted(coverage.runs, 'run')}."]
    else:
        read = coverage.covered_since < coverage.until
        part = f"only the runs since {moment(coverage.covered_since)} were all read" if read else "none is fully read"
        part = "every failed run was read, but not all else" if coverage.covered_since <= coverage.since else part
        why = f"The scan stopped because {coverage.stopped}." if coverage.stopped else "GitHub refused some requests."
        said = [f"Incomplete: of the {days} to {moment(coverage.until)}, {part}.", why, "Run it again later to go on."]
    if coverage.unread_logs:
        said.append(f"{counted(coverage.unread_logs, 'log')} of failed jobs could not be read.")
    if coverage.green_logs:
        said.append(f"Retries within a job were also looked for in {counted(coverage.green_logs, 'job')} that passed.")
    return [*said, *coverage.notes]


def branch_state(health: Health) -> str:
    """Never green for want of data."""
    branch = f"`{health.coverage.home.default_branch.replace('`', '')}`"
    if health.broken:
        return f"{branch} is broken: {counted(len(health.broken), 'failure')}"
    if any(flake.failing_now for flake in health.flaky):
        return f"{branch} is red, with a failure that is known to be flaky"
    if health.branch_known:
        return f"Nothing is {'' if is_settled(health) else 'known to be '}broken on {branch}"
    if not health.coverage.complete or health.grid.commits:
        return f"The state of {branch} is not known"
    return f"{branch} has no recent runs"


def is_settled(health: Health) -> bool:
    return all(job.why == "ignored" for job in health.unsettled)


def branch_badge(health: Health) -> tuple[str, str]:
    """Its tone, and its text."""
    if health.broken:
        return "bad", "✕ Broken"
    if any(flake.failing_now for flake in health.flaky):
        return "odd", "↻ Flaked"
    if not health.branch_known:
        return "odd", "? Not known"
    return ("good", "✓ Passing") if is_settled(health) else ("odd", "… Unfinished")


def unsettled(health: Health) -> dict[str, list[Attempt]]:
    """The jobs, under what is to be said of them."""
    groups = {said: [job.attempt for job in health.unsettled if job.why == why] for why, said in _UNSETTLED.items()}
    return {said: attempts for said, attempts in groups.items() if attempts}


def flakes_heading(health: Health) -> str:
    if not health.flakes_known:
        return "Nothing is known of flakes: " + ("no run was read" if not health.coverage.runs else "not all was read")
    if not health.flaky:
        return "No flake was found"
    return ("" if health.coverage.is_whole else "At least ") + counted(len(health.flaky), "flake")


def name(problem: Recurring) -> str:
    return (problem.test if isinstance(problem, Flake) else None) or problem.finding.text


def messages(flake: Flake) -> list[tuple[Safe, int]]:
    return [(said, count) for said, count in flake.messages if said not in name(flake)]


def flake_notes(flake: Flake) -> list[str]:
    notes = []
    if flake.retries:
        notes.append(f"It passed on a retry within its job {counted(flake.retries, 'time')}.")
    if flake.confidence == "suspected":
        notes.append("Suspected: it failed on commits with a pass before and after, and no re-run has passed.")
    if flake.quarantine and flake.quarantine.expires:
        notes.append(f"Quarantined until {day(flake.quarantine.expires)}.")
    return notes


def quarantine_state(listed: Quarantine) -> str:
    if listed.state == "failing":
        return f"Still fails: {counted(len(listed.failures), 'time')}, last on {day(listed.failures[-1].time)}"
    return "No longer seen to fail" if listed.state == "quiet" else "Not known: not all was read"


def quarantine_term(listed: Quarantine) -> str:
    return f"{'expired on' if listed.expired else 'until'} {day(listed.issue.expires)}" if listed.issue.expires else ""


def since(found: Break) -> str:
    """To follow the first commit that is known to fail."""
    if found.last_good is None:
        return "or earlier"
    return f"or an untested commit after {found.last_good.sha[:7]}" if len(found.suspects) > 1 else ""


def message(problem: Recurring) -> str:
    """Two failures of one test may differ only in this."""
    finding = problem.finding
    return finding.message if finding.message and finding.message not in finding.text else ""


def some(names: Sequence[Safe], most: int = MOST_NAMES) -> str:
    more = len(names) - most
    return ", ".join(map(code, names[:most])) + (f" and {more} more" if more > 0 else "")


def toll(flake: Flake) -> str:
    rate = f"{percent(flake.rate)} of runs ({flake.runs:,} of {max(flake.chances, flake.runs):,})"
    return f"{counted(len(flake.pulls), 'pull request')}, {rate}, {counted(round(flake.minutes), 'runner minute')} lost"


def trust(backtest: Backtest) -> str:
    if not backtest.cases:
        return "No failure on a pull request was replayed"
    wrong, settled = len(backtest.wrong_excuses), sum(case.outcome is not None for case in backtest.cases)
    excuses = counted(wrong, "wrong excuse") if wrong else "No wrong excuse"
    return (
        f"{excuses} in {counted(len(backtest.cases), 'failure')}; {len(backtest.cases) - settled} could not be settled"
    )


def agreement(row: Agreement) -> str:
    return f"{row.agreed / (row.agreed + row.disagreed):.0%}" if row.agreed + row.disagreed else "-"
