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
    """A known issue labels the failure whose lines it matches, and is one itself where nothing else saw the line."""
    known = [
        (match, hit)
        for hit in step.hits
        for match in [
            match for match in hit.matches if match.pattern.known_issue and pool.applies(match.pattern, step)
        ][:1]
        if match.text not in pool.passing
    ]
    if not known:
        return
    shown = [candidate for candidate in candidates if candidate.shown]
    lines = {match.line for match, _ in known}
    owners = {line: failure for failure in shown for mention in failure.mentions for line in mention.among(lines)}
    owners |= {mention.line: failure for failure in shown for mention in failure.mentions}
    seen = {other.line for other in candidates if not other.is_guess and not other.is_transient}
    for match, hit in known:
        failure = owners.get(match.line)
        if failure and failure.is_test and not _tells_of(failure, match, lines, hit.passage):
            continue
        if failure is None and match.line not in seen:
            candidates.append(failure := Candidate.of(match, hit.passage, step))
        if failure:
            failure.known_issue = match.pattern.known_issue
            if failure.is_guess:  # now a pattern knows the line
                failure.read_as(match)
                failure.said, failure.traits = (), {}
    candidates.sort(key=lambda candidate: candidate.line)


def _tells_of(test: Candidate, known: Match, matched: set[int], near: Passage) -> bool:
    """Only the lines that its patterns read are its failure. The rest of its report is its output and its source."""
    if any(mention.line == known.line for mention in test.mentions) and not reads_as("test-message", known.text):
        return True
    passages = [near, *(mention.passage for mention in test.mentions if mention.passage)]
    texts = {line: text for passage in passages for line, text in passage.lines()}
    matches = [mention.match for mention in test.mentions if mention.match]
    own = {line: texts.get(line, "") for match in matches for line in (match.line, *match.context_lines)}
    return _is_how_it_failed(known.line, matched, own)


def _is_how_it_failed(line: int, matched: set[int], own: dict[int, str]) -> bool:
    """Some runners mix a test's log with its failures. Then only the last message counts, if the others are calm."""
    last = max((at for at, text in own.items() if reads_as("test-message", text)), default=None)
    if last is None or line not in own:
        return line in own
    first = min(at for at, text in own.items() if reads_as("test-message", text))
    repeated = {text.strip() for at, text in own.items() if at >= last or at in matched}
    earlier = {text.strip() for at, text in own.items() if first <= at < last} - repeated
    is_calm = not any(reads_as(kind, text) for text in earlier for kind in ("failure", "comparison", "wanting"))
    return line >= last and is_calm


def label_known_tests(pool: Pool) -> None:
    """Label tests by a known issue's regex in the text of a test report, and then by a quarantine's names."""
    known = [pattern for pattern in pool.scan.scanner.patterns if pattern.known_issue]
    for failure in (candidate for candidate in pool.shown() if known and candidate.is_test):
        patterns = [pattern for pattern in known if pool.applies(pattern, failure.step)]
        details = failure.report.details if failure.report else ()
        raised = [line for line in details if line.startswith("E   ")]  # pytest's other lines are source
        lines = [failure.report.message or "", *(raised or details)] if failure.report else []
        matcher = Matcher(dict(enumerate(map(Line, lines))).get)
        regexes = [(pattern, index) for pattern in patterns for index in range(len(pattern.regexes))]
        matches = [match for at, line in enumerate(lines) for match in matcher.matches(at, line, regexes)]
        matched, own = {match.line for match in matches}, dict(enumerate(lines))
        found = [match.pattern for match in matches if _is_how_it_failed(match.line, matched, own)]
        if found and not failure.known_issue:
            failure.known_issue = found[0].known_issue
    _label_quarantined_tests(pool)


def _label_quarantined_tests(pool: Pool) -> None:
    """An expired quarantine labels its test too, so that the report can say that it has expired."""
    scanner = pool.scan.scanner
    tests = [candidate for candidate in pool.shown() if candidate.is_test]
    for pattern in (*(one for one in scanner.patterns if one.is_quarantine), *scanner.expired_quarantines):
        applying = [test for test in tests if pool.applies(pattern, test.step)]
        for glob in pattern.texts("tests"):
            named = [test for test in applying if is_named(test.test or "", glob, pattern.is_exact)]
            for test in named:
                is_labelled = test.known_issue and (
                    test.known_issue.quarantine or pattern in scanner.expired_quarantines
                )
                if why := _why_not_covered(test, named, glob):
                    test.why_not_quarantined = f"The quarantine `{pattern.id}` {why}."
                elif not is_labelled:
                    test.known_issue = pattern.known_issue


def _why_not_covered(test: Candidate, named: list[Candidate], glob: str) -> str | None:
    """A quarantine covers one test, and only what that test does."""
    different = {(parse(other.test or "").parts, other.captures.get("suite")) for other in named}
    namesakes = {other.captures.get("file") for other in named if other.test == test.test and not other.stack}
    if len(pieces(glob)) == 1 and (len(different) > 1 or len(namesakes) > 1):
        return "fits several tests, so it covers none. Draft it again, with the test's full name"
    said = [*(mention.text for mention in test.mentions), (test.report and test.report.message) or ""]
    if any(reads_as("fixture-error", text) for text in said):
        return "does not cover an error in a fixture, which other tests may share"
    return None
