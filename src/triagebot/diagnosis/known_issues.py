"""Which failures are the repository's known issues and quarantined tests."""

from ..knowledge import reads_as
from ..logs.stream import Passage
from ..model.lines import Line
from ..model.testnames import is_named, parse, pieces
from ..patterns.matcher import Match, Matcher
from .candidates import Candidate
from .pool import Pool
from .steps import FailedStep


def label_known_issues(candidates: list[Candidate], step: FailedStep, pool: Pool) -> None:
    """Label each failure whose lines a known issue matches. If no other pattern saw the line, add it as a failure."""
    known = []
    for hit in step.hits:
        matches = [match for match in hit.matches if match.pattern.known_issue and pool.applies(match.pattern, step)]
        if matches and matches[0].text not in pool.passing:
            known.append((matches[0], hit))
    if not known:
        return
    shown = [candidate for candidate in candidates if candidate.shown]
    lines = {match.line for match, _ in known}
    owners = {line: failure for failure in shown for mention in failure.mentions for line in mention.among(lines)}
    owners |= {mention.line: failure for failure in shown for mention in failure.mentions}
    seen = {other.line for other in candidates if not other.is_guess and not other.is_transient}
    for match, hit in known:
        failure = owners.get(match.line)
        if failure and failure.is_test and not _matches_the_failure(failure, match, lines, hit.passage):
            continue
        if failure is None and match.line not in seen:
            candidates.append(failure := Candidate.of(match, hit.passage, step))
        if failure:
            failure.known_issue = match.pattern.known_issue
            if failure.is_guess:  # now a pattern knows the line
                failure.read_as(match)
                failure.said, failure.traits = (), {}
    candidates.sort(key=lambda candidate: candidate.line)


def _matches_the_failure(test: Candidate, known: Match, matched: set[int], near: Passage) -> bool:
    """Return True if the known issue matches how the test failed, and not merely its output or its source code."""
    if any(mention.line == known.line for mention in test.mentions) and not reads_as("test-message", known.text):
        return True
    passages = [near, *(mention.passage for mention in test.mentions if mention.passage)]
    texts = {line: text for passage in passages for line, text in passage.lines()}
    matches = [mention.match for mention in test.mentions if mention.match]
    own = {line: texts.get(line, "") for match in matches for line in (match.line, *match.context_lines)}
    return _is_how_it_failed(known.line, matched, own)


def _is_how_it_failed(line: int, matched: set[int], own: dict[int, str]) -> bool:
    """Return True if `line` is one of the test's `own` lines, and gives the reason for its failure.

    Some runners print a test's log messages and its failures alike. Then the line must be in the last message, and no
    earlier message may read as another failure. `matched` holds all the lines that known issues match.
    """
    messages = [at for at, text in own.items() if reads_as("test-message", text)]
    if not messages or line not in own:
        return line in own
    first, last = min(messages), max(messages)
    repeated = {text.strip() for at, text in own.items() if at >= last or at in matched}
    earlier = {text.strip() for at, text in own.items() if first <= at < last} - repeated
    is_calm = not any(reads_as(kind, text) for text in earlier for kind in ("failure", "comparison", "wanting"))
    return line >= last and is_calm


def label_known_tests(pool: Pool) -> None:
    """Label tests by a known issue's regex in the text of a test report, and then by a quarantine's names."""
    known = [pattern for pattern in pool.scan.scanner.patterns if pattern.known_issue]
    for failure in pool.shown():
        if not (known and failure.is_test and failure.report):
            continue
        patterns = [pattern for pattern in known if pool.applies(pattern, failure.step)]
        raised = [line for line in failure.report.details if line.startswith("E   ")]  # pytest's other lines are source
        lines = [failure.report.message or "", *(raised or failure.report.details)]
        matcher = Matcher(dict(enumerate(map(Line, lines))).get)
        regexes = [(pattern, index) for pattern in patterns for index in range(len(pattern.regexes))]
        matches = [match for at, line in enumerate(lines) for match in matcher.matches(at, line, regexes)]
        matched, own = {match.line for match in matches}, dict(enumerate(lines))
        found = [match.pattern for match in matches if _is_how_it_failed(match.line, matched, own)]
        if found and not failure.known_issue:
            failure.known_issue = found[0].known_issue
    _label_quarantined_tests(pool)


def _label_quarantined_tests(pool: Pool) -> None:
    """Label the tests that quarantines name. An expired one labels its test too, so that the report can say so."""
    scanner = pool.scan.scanner
    tests = [candidate for candidate in pool.shown() if candidate.is_test]
    active = [pattern for pattern in scanner.patterns if pattern.is_quarantine]
    for pattern in (*active, *scanner.expired_quarantines):
        is_expired = pattern in scanner.expired_quarantines
        applying = [test for test in tests if pool.applies(pattern, test.step)]
        for glob in pattern.texts("tests"):
            named = [test for test in applying if is_named(test.test or "", glob, pattern.is_exact)]
            for test in named:
                is_labelled = test.known_issue and (test.known_issue.quarantine or is_expired)
                if why := _why_not_covered(test, named, glob):
                    test.why_not_quarantined = f"The quarantine `{pattern.id}` {why}."
                elif not is_labelled:
                    test.known_issue = pattern.known_issue


def _why_not_covered(test: Candidate, named: list[Candidate], glob: str) -> str | None:
    """Return why a quarantine that names this test does not cover it, or None if it does."""
    different = {(parse(other.test or "").parts, other.captures.get("suite")) for other in named}
    namesakes = {other.captures.get("file") for other in named if other.test == test.test and not other.stack}
    if len(pieces(glob)) == 1 and (len(different) > 1 or len(namesakes) > 1):
        return "fits several tests, so it covers none. Draft it again, with the test's full name"
    said = [mention.text for mention in test.mentions]
    if test.report and test.report.message:
        said.append(test.report.message)
    if any(reads_as("fixture-error", text) for text in said):
        return "does not cover an error in a fixture, which other tests may share"
    return None
