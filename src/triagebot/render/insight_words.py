"""Words that every form of `report` and `backtest` shares."""

from collections.abc import Sequence
from datetime import date, datetime

from ..model.ci import Attempt
from ..model.insights import Agreement, Backtest, Break, Coverage, Flake, Health, Quarantine, Recurring, Sampled
from ..model.report import Condition
from ..model.text import Safe, at_most, code, counted

MOST_NAMES = 6

_UNSETTLED = {
    "runner-lost": "Lost the runner, so not tested",
    "cancelled": "Cancelled, so not tested",
    "running": "Still running",
    "ignored": "Failed, but listed under `ignore`",
    "continue-on-error": "Failed, but allowed to by `continue-on-error`",
}

RATE = "A flake's rate is its share of the runs in which its job ran."
GUESS = "No pattern knows this failure, so the line shown is a guess."
PASSED_BEFORE = (
    "It passed on this commit before, so look outside the repository: at a dependency, an image or a service."
)
BROKEN_NOW = "This test is also really broken on the default branch now. Mend that first: a quarantine would hide it."


def day(time: date) -> str:
    return f"{time.day} {time:%b %Y}"


def moment(time: datetime) -> str:
    return f"{time.day} {time:%b %Y, %H:%M} UTC"


def percent(share: float) -> str:
    if share < 0.001:
        return "under 0.1%"
    return f"{share:.0%}" if share >= 0.095 else f"{share:.1%}"


def coverage_of(coverage: Coverage) -> list[str]:
    days = counted((coverage.until - coverage.since).days, "day")
    if coverage.complete:
        said = [f"Covers the {days} to {moment(coverage.until)}: {counted(coverage.runs, 'run')}."]
    else:
        if coverage.covered_since <= coverage.since:
            part = "every failed run was read, but not all else"
        elif coverage.covered_since < coverage.until:
            part = f"only the runs since {moment(coverage.covered_since)} were all read"
        else:
            part = "none is fully read"
        why = f"The scan stopped because {coverage.stopped}." if coverage.stopped else "GitHub refused some requests."
        said = [f"Incomplete: of the {days} to {moment(coverage.until)}, {part}.", why, "Run it again later to go on."]
    if coverage.unread_logs:
        said.append(f"{counted(coverage.unread_logs, 'log')} of failed jobs could not be read.")
    return [*said, *_sample_of(coverage.sampled), *coverage.notes]


def _sample_of(sampled: Sampled) -> list[str]:
    jobs = counted(sampled.logs, "job")
    if sampled.is_whole:
        return [f"Retries within a job were also looked for in the {jobs} that passed."] if sampled.logs else []
    missed = {"other passing job": sampled.unread_logs, "whole passing run": sampled.unlisted_runs}
    rest = " and ".join(counted(count, noun) for noun, count in missed.items() if count)
    said = [f"Retries within a job were looked for in a sample of {jobs} that passed. Not looked at: {rest}."]
    if sampled.unread_jobs:
        said.append(f"No passing log was read of {some(sampled.unread_jobs)}.")
    return said


def branch_state(health: Health) -> str:
    """Say how the default branch is. It is never green for want of data."""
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
    return not health.other_ci_unread and all(job.why in ("ignored", "continue-on-error") for job in health.unsettled)


def other_ci(health: Health) -> str:
    return f"What other CI services say of it was not read: {health.other_ci_unread}." if health.other_ci_unread else ""


def branch_badge(health: Health) -> tuple[str, str]:
    """Return the badge's tone and its text."""
    if health.broken:
        return "bad", "✕ Broken"
    if any(flake.failing_now for flake in health.flaky):
        return "odd", "↻ Flaked"
    if not health.branch_known or health.other_ci_unread:
        return "odd", "? Not known"
    return ("good", "✓ Passing") if is_settled(health) else ("odd", "… Unfinished")


def unsettled(health: Health) -> dict[str, list[Attempt]]:
    """Group the jobs by what is to be said of them."""
    groups = {said: [job.attempt for job in health.unsettled if job.why == why] for why, said in _UNSETTLED.items()}
    return {said: attempts for said, attempts in groups.items() if attempts}


def flakes_heading(health: Health) -> str:
    if not health.flakes_known:
        return "Nothing is known of flakes: " + ("no run was read" if not health.coverage.runs else "not all was read")
    if not health.flaky:
        return "No flake was found" + ("" if health.coverage.sampled.is_whole else " in what was read")
    return ("" if health.coverage.is_whole else "At least ") + counted(len(health.flaky), "flake")


def name(problem: Recurring) -> str:
    """Return the test's name, or else the line that tells of the failure."""
    return (problem.test if isinstance(problem, Flake) else problem.finding.test) or problem.finding.text


def several_tests(problem: Recurring) -> str:
    """Name the problem's tests, if it has more than one."""
    return f"{counted(len(problem.tests), 'test')}: {some(problem.tests, 3)}" if len(problem.tests) > 1 else ""


def messages(flake: Flake) -> list[tuple[Safe, int]]:
    return [(said, count) for said, count in flake.messages if said not in name(flake)]


def flake_notes(flake: Flake) -> list[str]:
    notes = [GUESS] if flake.finding.guess else []
    if flake.retries:
        notes.append(f"It was seen to pass on a retry within its job {counted(flake.retries, 'time')}.")
    if flake.reach.sample:
        retried, runs = flake.reach.sample
        notes.append(f"Its figures are estimates: in a sample of {counted(runs, 'run')}, it was retried in {retried}.")
    if flake.reach.chances_are_estimated:
        notes.append("How often its job ran is estimated from a sample of the runs.")
    if flake.confidence == "suspected":
        notes.append("Suspected: it failed on commits with a pass before and after, and no re-run has passed.")
    if flake.quarantine and flake.quarantine.expires:
        notes.append(f"Quarantined until {day(flake.quarantine.expires)}.")
    if flake.expired_quarantine and flake.expired_quarantine.expires:
        notes.append(f"Its quarantine expired on {day(flake.expired_quarantine.expires)}.")
    return notes


def quarantine_state(listed: Quarantine) -> str:
    if listed.state == "failing":
        return f"Still fails: {counted(len(listed.failures), 'time')}, last on {day(listed.failures[-1].time)}"
    return "No longer seen to fail" if listed.state == "quiet" else "Not known: not all was read"


def quarantine_term(listed: Quarantine) -> str:
    return f"{'expired on' if listed.expired else 'until'} {day(listed.issue.expires)}" if listed.issue.expires else ""


def since(found: Break) -> str:
    """Return the words that follow the first commit that is known to fail."""
    if found.last_good is None:
        return ", or earlier"
    return f", or an untested commit after {found.last_good.sha[:7]}" if len(found.suspects) > 1 else ""


def message(problem: Recurring) -> str:
    """Return the failure's message, unless its line already has it."""
    finding = problem.finding
    return finding.message if finding.message and finding.message not in finding.text else ""


def some(names: Sequence[Safe], most: int = MOST_NAMES) -> str:
    return ", ".join(at_most([code(name) for name in names], most))


def figures(flake: Flake, about: str = "about ") -> dict[str, str]:
    """Return the flake's `pulls`, its `rate` and the `runs` behind that. `about` marks each estimate."""
    reach = flake.reach

    def marked(figure: str, is_estimate: bool) -> str:
        return about + figure if is_estimate else figure

    pulls = marked(f"{reach.pulls_hit:,.0f}", reach.pulls_hit > len(flake.pulls))
    is_lower_bound = reach.sample is not None and reach.pulls_hit == len(flake.pulls)
    hit = marked(f"{reach.runs:,.0f}", reach.sample is not None)
    return {
        "pulls": f"{pulls}+" if is_lower_bound else pulls,
        "rate": marked(percent(reach.rate), reach.is_estimate),
        "runs": f"{hit} of {marked(f'{reach.chances:,.0f}', reach.chances_are_estimated)}",
    }


def toll(flake: Flake) -> str:
    said = figures(flake)
    pulls = f"{said['pulls']} pull request{'' if said['pulls'] == '1' else 's'}"
    minutes = counted(round(flake.minutes), "runner minute")
    return f"{pulls}, {said['rate']} of its job's runs ({said['runs']}), {minutes} lost"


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


_BLOCKERS = {
    "new": "a failure of their own",
    "unknown": "a failure that could not be judged",
    "never-excuse": "a job under `never-excuse`",
    Condition.EVIDENCE: "a flake, or no result on the tested base. `rerun: true` helps with flakes",
    Condition.UNTOUCHED: "an edit to the failing check",
    Condition.SAME_OUTPUT: "output that the base's log does not have",
    Condition.PLAIN_COMMAND: "a step that may have had more to do. See `only-tests`",
    Condition.FINISHED: "a tool that stopped early",
    Condition.NOTHING_SKIPPED: "skipped or cancelled work. See `triagebot gate --upstream` and `may-skip`",
}


def unblocked(backtest: Backtest) -> str:
    red = len(backtest.red_pulls)
    return f"Of {counted(red, 'red pull request')}, {backtest.unblocked or 'none'} would have been unblocked."


def blockers(backtest: Backtest) -> list[str]:
    return [f"{count} blocked by {_BLOCKERS[blocker]}." for blocker, count in backtest.blocked_by.items()]
