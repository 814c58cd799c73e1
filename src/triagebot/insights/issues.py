"""Which issues to open, edit and close. docs/reference/issues.md has the same rules. Nothing here writes."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime, timedelta

from ..forge import ApiError
from ..model.ci import Attempt
from ..model.insights import Break, Flake
from ..model.issues import IssueKind, IssuePlan, OwnIssue, Statement, Subject
from ..model.report import Judgement, Link, Report, Ruling
from ..model.testnames import is_named, same_test
from ..verdict.names import family
from .broken import Breaks
from .failures import read_failures
from .flakes import find_flakes, find_quarantines, is_part_of
from .survey import Survey

MOST_IN_A_DAY = 3  # issues of each kind, so that flakes cannot keep a break from being reported
SEVERAL_PULLS = 3
QUIET = timedelta(days=14)
LONG_AGO = timedelta(days=90)  # an issue that was closed before that is not reopened
MOST_ATTEMPTS = 30  # that a flake's issue stores
MOST_SEARCHED = 10  # failed runs in which a skipped job is looked for; its break was reported when it ran
MOST_SUSPECTS = 20  # commits whose pull requests are asked for

Jobs = set[tuple[str, str]]  # the workflow's path, and the job's name less any shard index


def is_alike(one: Subject, other: Subject, shards: tuple[str, ...]) -> bool:
    """Return True if two runs at once have opened an issue for the same thing."""
    if one.kind == other.kind == "flake":
        return (one.test or one.cause) == (other.test or other.cause)
    return bool(_families(one.jobs, shards) & _families(other.jobs, shards))


def _room(issues: Iterable[OwnIssue], kind: IssueKind, now: datetime) -> int:
    opened = sum(issue.subject.kind == kind and issue.created > now - timedelta(days=1) for issue in issues)
    return max(MOST_IN_A_DAY - opened, 0)


def can_be_reopened(issue: OwnIssue, now: datetime) -> bool:
    """Return True if a problem that comes back may reopen this issue. Otherwise it gets a new one."""
    if issue.closed is None or issue.closed < now - LONG_AGO or issue.is_locked or issue.close_reason == "duplicate":
        return False
    return issue.closed_by_another_bot or not issue.is_edited


def awaits_its_end(issue: OwnIssue, now: datetime) -> bool:
    """Return True for a break's issue that is open, or that someone else closed lately, as a fixing commit does."""
    if issue.subject.kind != "break":
        return False
    return issue.closed is None or (not issue.subject.resolved and issue.closed > now - QUIET and not issue.is_locked)


# Breaks. An issue belongs to its jobs, whatever they fail with, since a job's name outlasts any pattern.


def plan_for_breaks(survey: Survey, issues: Sequence[OwnIssue]) -> IssuePlan:
    shards, now = survey.archive.shards, survey.archive.now
    breaks, own = Breaks(survey, MOST_SEARCHED), [issue for issue in issues if issue.subject.kind == "break"]
    open_issues = [issue for issue in own if not issue.closed]
    taken = _families((job for issue in open_issues for job in issue.subject.jobs), shards)
    found = [
        _with_details(survey, found)
        for found in breaks.found
        if _jobs([found], shards) & taken or _is_news(found, own, breaks, shards)
    ]
    flaked = _flaked_once(survey, [new for new in found if not _jobs([new], shards) & taken], issues)
    groups = _connected([standing for standing in found if standing not in flaked], shards)

    told = {}
    for issue in open_issues:
        told[issue] = [found for group in groups if _shares_a_job(issue.subject, group, shards) for found in group]
    new = [group for group in groups if not _jobs(group, shards) & taken]
    untold = [found for group in new for found in group if not _was_told(found, own, shards)]
    room = _room(own, "break", now)
    if len(new) > room:
        new = [[found for group in new for found in group]]
        if not room and open_issues:
            told[open_issues[-1]] += new.pop()

    closed = [issue for issue in own if can_be_reopened(issue, now)]
    statements = [_of_breaks(_same_before(group, closed, shards), group, untold) for group in new[:room]]
    to_close = [
        issue
        for issue in own
        if issue.closed and awaits_its_end(issue, now)
        if not _shares_a_job(issue.subject, breaks.found, shards)
        if all(breaks.is_over(*job, issue.subject.seen) for job in issue.subject.jobs)
    ]
    for issue, group in told.items():
        waiting = [job for job in issue.subject.jobs if not breaks.is_over(*job, issue.subject.seen)]
        if group:  # what an issue says is not replaced by part of it
            has_spread = _jobs(group, shards) - _families(issue.subject.jobs, shards)
            if has_spread or not survey.archive.stopped:
                statements.append(_of_breaks(issue, group, untold, waiting))
        elif not waiting and not issue.subject.resolved:  # else a person has reopened it
            to_close.append(issue)
    return IssuePlan(tuple(statements), tuple(to_close), held_back=len(new[room:]))


def _is_news(found: Break, issues: Sequence[OwnIssue], breaks: Breaks, shards: tuple[str, ...]) -> bool:
    """Return True if the break deserves an issue. A job may yet pass its re-run, and one network error is no break."""
    is_settled = any(failure.attempt.run.result != "pending" for failure in found.failures)
    is_blip = found.finding.transient and len(found.failures) == 1
    return is_settled and not is_blip and not _was_dismissed(found, issues, breaks, shards)


def _was_dismissed(found: Break, issues: Sequence[OwnIssue], breaks: Breaks, shards: tuple[str, ...]) -> bool:
    """Return True if a person closed this very break's issue, or that of each of its jobs and none has passed since."""
    dismissed = []
    for attempt in {_job(failure.attempt): failure.attempt for failure in found.failures}.values():
        job = _families([_job(attempt)], shards)
        about_it = (issue for issue in issues if job & _families(issue.subject.jobs, shards))
        last = max(about_it, key=lambda one: (one.subject.seen, not one.subject.resolved, one.number), default=None)
        if last is None or last.subject.resolved or last.closed_by_another_bot:
            dismissed.append(False)
        elif found.failures[0].time <= last.subject.seen:
            return True
        else:
            dismissed.append(not breaks.has_passed_since(attempt, last.subject.seen))
    return all(dismissed)


def _was_told(found: Break, issues: Sequence[OwnIssue], shards: tuple[str, ...]) -> bool:
    """Return True if the break has gone on since an issue told of it, which another bot then closed."""
    swept = (issue.subject for issue in issues if issue.closed_by_another_bot)
    about_it = (subject for subject in swept if _shares_a_job(subject, [found], shards))
    return any(found.failures[0].time <= subject.seen for subject in about_it)


def _with_details(survey: Survey, found: Break) -> Break:
    merged = {}
    with suppress(ApiError):
        for commit in found.suspects[:MOST_SUSPECTS]:
            merged[commit.sha] = survey.archive.pulls_merged_as(commit)
    return survey.with_owners(replace(found, merged=tuple(merged.items())))


def _flaked_once(survey: Survey, breaks: list[Break], issues: Iterable[OwnIssue]) -> list[Break]:
    """Return the breaks that are one failure of a known flake. Looking costs requests, so most are ruled out first."""
    single = [found for found in breaks if len(found.failures) == 1 and found.last_good and found.finding.can_flake]
    if not single:
        return []
    failures = read_failures(survey, sample_green=False)
    flakes = find_flakes(survey, failures, [])
    globs = [glob for listed in find_quarantines(survey, failures) if not listed.expired for glob in listed.tests]
    tests = [issue.subject.test for issue in issues if issue.subject.test and not issue.closed]

    def is_listed(found: Break) -> bool:
        return bool(found.tests) and all(
            test in tests or any(is_named(test, glob) for glob in globs) for test in found.tests
        )

    return [found for found in single if is_listed(found) or any(is_part_of(found, flake) for flake in flakes)]


def _connected(breaks: list[Break], shards: tuple[str, ...]) -> list[list[Break]]:
    """Group the breaks that share a job. The errors of an outage are one group too, however they are worded."""
    groups: list[list[Break]] = []
    for found in breaks:
        touching = [
            group
            for group in groups
            if _jobs(group, shards) & _jobs([found], shards)
            or (found.finding.transient and any(other.finding.transient for other in group))
        ]
        groups = [group for group in groups if group not in touching]
        groups.append([*(other for group in touching for other in group), found])
    return groups


def _same_before(group: list[Break], issues: Sequence[OwnIssue], shards: tuple[str, ...]) -> OwnIssue | None:
    """Return the issue that this failure had before. Another failure of the same job gets its own."""
    same = (issue for issue in reversed(issues) if issue.subject.cause == _cause(group[0]))
    return next((issue for issue in same if _shares_a_job(issue.subject, group, shards)), None)


def _of_breaks(
    issue: OwnIssue | None, group: list[Break], untold: list[Break], waiting: Iterable[tuple[str, str]] = ()
) -> Statement:
    failures = [failure for found in group for failure in found.failures]
    jobs = tuple(sorted({*waiting, *(_job(failure.attempt) for failure in failures)}))
    subject = Subject(kind="break", seen=max(failure.time for failure in failures), jobs=jobs, cause=_cause(group[0]))
    return Statement(issue, subject, breaks=tuple(group), began=tuple(found for found in group if found in untold))


def _cause(problem: Break | Flake) -> str:
    return problem.finding.test or problem.finding.text


def _job(attempt: Attempt) -> tuple[str, str]:
    return attempt.run.workflow.path, attempt.name


def _jobs(breaks: Iterable[Break], shards: tuple[str, ...]) -> Jobs:
    return _families((_job(failure.attempt) for found in breaks for failure in found.failures), shards)


def _shares_a_job(subject: Subject, breaks: Iterable[Break], shards: tuple[str, ...]) -> bool:
    return bool(_jobs(breaks, shards) & _families(subject.jobs, shards))


def _families(jobs: Iterable[tuple[str, str]], shards: tuple[str, ...]) -> Jobs:
    return {(workflow, family(name, shards)) for workflow, name in jobs}


def with_links(report: Report, issues: Sequence[OwnIssue], shards: tuple[str, ...]) -> Report:
    """Link each upstream verdict to the open issue of its job, or else of its failure."""

    def linked(ruling: Ruling, judged: Judgement) -> Ruling:
        causes = {item.finding.test or item.finding.text for item in judged.findings}
        job = _families([_job(judged.job.last)], shards)
        fitting = [issue for issue in issues if job & _families(issue.subject.jobs, shards)]
        fitting += [issue for issue in issues if issue.subject.kind == "break" and issue.subject.cause in causes]
        if ruling.verdict != "upstream" or ruling.rule == "known-issue" or not fitting:
            return ruling
        return replace(ruling, evidence=(Link(f"issue {fitting[0].number}", fitting[0].url), *ruling.evidence))

    def job_linked(judged: Judgement) -> Judgement:
        findings = tuple(replace(item, ruling=linked(item.ruling, judged)) for item in judged.findings)
        ruling = linked(judged.ruling, judged) if judged.ruling else None
        return replace(judged, ruling=ruling, findings=findings)

    causes = (replace(cause, jobs=tuple(map(job_linked, cause.jobs))) for cause in report.causes)
    return replace(report, jobs=tuple(map(job_linked, report.jobs)), causes=tuple(causes))


# Flakes. An issue belongs to its test or, if that has been renamed, to the failures that it lists.


def plan_for_flakes(survey: Survey, issues: Sequence[OwnIssue]) -> IssuePlan:
    failures, now = read_failures(survey), survey.archive.now
    flakes = find_flakes(survey, failures, Breaks(survey, MOST_SEARCHED).found)
    own = [issue for issue in issues if issue.subject.kind == "flake"]
    own.sort(key=lambda issue: issue.closed or datetime.max.replace(tzinfo=UTC), reverse=True)  # the open ones first
    paired = _paired(flakes, own)

    statements, new = [], []
    for at, flake in enumerate(flakes):
        issue, is_costly = paired.get(at), flake.reach.pulls_hit >= SEVERAL_PULLS and not flake.quarantine
        if issue and issue.closed and (flake.quarantine or not _is_back(flake, issue, issue.closed, now)):
            continue
        if issue is None or (issue.closed and not can_be_reopened(issue, now)):
            if is_costly:
                new.append(_of_flake(None, flake))
        elif issue.closed or not issue.is_known_issue:  # what a maintainer agreed to must stay as it was, with its date
            statements.append(_of_flake(issue, flake))

    tests = {test for failed in failures.tests.values() for test in failed}
    quiet = (
        issue
        for issue in own
        if not issue.closed and not issue.subject.resolved and issue not in paired.values()
        if failures.coverage.complete and failures.coverage.runs and issue.subject.seen < now - QUIET
        if not (issue.subject.test and any(same_test(issue.subject.test, test) for test in tests))
    )
    room = _room(own, "flake", now)
    return IssuePlan((*statements, *new[:room]), tuple(quiet), held_back=len(new[room:]))


def _is_back(flake: Flake, issue: OwnIssue, closed: datetime, now: datetime) -> bool:
    """Return True if the flake needs an open issue again, after this one was closed."""
    if issue.close_reason == "duplicate" and closed > now - LONG_AGO:  # people follow it in another issue
        return False
    was_cut_short = issue.is_known_issue and issue.closed_by_another_bot and issue.close_reason != "completed"
    return was_cut_short or flake.failures[-1].time > max(closed, issue.subject.seen)


def _paired(flakes: list[Flake], issues: list[OwnIssue]) -> dict[int, OwnIssue]:
    """Return each flake's issue, by the flake's index. Each way of matching is tried on all before a weaker one."""

    def same_name(flake: Flake, subject: Subject) -> bool:
        return (flake.test or _cause(flake)) == (subject.test or subject.cause)

    def fuller_name(flake: Flake, subject: Subject) -> bool:
        return bool(flake.test and subject.test and same_test(flake.test, subject.test))

    def same_failures(flake: Flake, subject: Subject) -> bool:
        return any(str(failure.attempt.id) in subject.attempts for failure in flake.failures)

    paired: dict[int, OwnIssue] = {}
    for fits in (same_name, fuller_name, same_failures):
        for at, flake in enumerate(flakes):
            free = (issue for issue in issues if issue not in paired.values() and fits(flake, issue.subject))
            if at not in paired and (issue := next(free, None)):
                paired[at] = issue
    return paired


def _of_flake(issue: OwnIssue | None, flake: Flake) -> Statement:
    subject = Subject(
        kind="flake",
        seen=flake.failures[-1].time,
        cause=_cause(flake),
        test=flake.test,
        attempts=tuple(str(failure.attempt.id) for failure in flake.failures[-MOST_ATTEMPTS:]),
    )
    return Statement(issue, subject, flake=flake)
