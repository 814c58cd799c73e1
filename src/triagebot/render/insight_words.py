"""Words that every form of `report` and `backtest` shares."""

from datetime import datetime

from ..model.insights import Agreement, Backtest, Break, Coverage, Flake, Health, Recurring
from ..model.text import code, counted

MOST_NAMES = 4


def day(time: datetime) -> str:
    return f"{time.day} {time:%b}"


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
    return [*said, *coverage.notes]


def branch_state(health: Health) -> str:
    """Never green for want of data."""
    branch = f"`{health.coverage.home.default_branch.replace('`', '')}`"
    if health.broken:
        return f"{branch} is broken: {counted(len(health.broken), 'failure')}"
    if any(flake.failing_now for flake in health.flaky):
        return f"{branch} is red, with a failure that is known to be flaky"
    if health.branch_known:
        return f"Nothing is broken on {branch}"
    if health.coverage.stopped or health.grid.commits:
        return f"The state of {branch} is not known"
    return f"{branch} has no recent runs"


def since(found: Break) -> str:
    """To follow the first commit that is known to fail."""
    if found.last_good is None:
        return "or earlier"
    return "" if found.exact else f"or an untested commit after {found.last_good.sha[:7]}"


def message(problem: Recurring) -> str:
    """Two failures of one test may differ only in this."""
    finding = problem.finding
    return finding.message if finding.message and finding.message not in finding.text else ""


def jobs(problem: Recurring) -> str:
    names, more = problem.jobs[:MOST_NAMES], len(problem.jobs) - MOST_NAMES
    return ", ".join(map(code, names)) + (f" and {more} more" if more > 0 else "")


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
