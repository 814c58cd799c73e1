"""The passes that decide which candidates are shown. `reduce` has their order."""

from bisect import bisect_left
from collections import Counter
from dataclasses import replace
from itertools import pairwise

from ..knowledge import reads_as
from ..logs.stream import Passage
from ..model.findings import CRASH, RUNNER_LOST, SANITIZER, TEST, TIMEOUT
from ..model.lines import Line
from ..model.testnames import parse, same_test
from ..patterns.matcher import Match, Matcher
from . import attached, crashes, distributed, guess
from .candidates import FAILURE_RANKS, Candidate, Pool, number, place_of, spanned
from .signs import harmless_lines
from .steps import FailedStep

NEAR = 30  # lines within which a symptom is taken to follow from the cause above it
RETRY_REACH = 10
MOST_WRAPPERS = 3  # of one step, whose reasons are looked for
MOST_ALIKE = 50  # keeps a log that repeats one name from taking quadratic time

_STRENGTH = {"cause": 2, "symptom": 1}
_MAY_WRAP = ("exception", "build", "other")
_OF_INSTALLING = ("compile", "build", "dependency", "config", "exception")
_STANDS_ALONE = (TEST, CRASH, SANITIZER, RUNNER_LOST, "coverage")  # even in the midst of another failure's output


def reduce(pool: Pool) -> None:
    for step, candidates in pool.by_step.items():
        for step_pass in (
            hide_what_came_after_the_end,
            hide_probes,
            hide_what_passing_runs_print,
            merge_own_output,
            hide_what_passing_tests_print,
            hide_retried,
            merge_mentions_of_a_test,
            keep_transient_if_it_ended_the_step,
            mark_what_completed_stages_printed,
            hide_explained_symptoms,
            distributed.keep_the_faulty_rank,
            crashes.merge_mentions,
            show_unnamed_tests,
            guess.show_guesses,
            label_known_issues,
            guess.show_last_words,
            find_the_reasons_of_wrappers,
        ):
            step_pass(candidates, step, pool)
    for job_pass in (attached.add_test_reports, attached.add_dumps, attached.add_error_logs, label_known_tests):
        job_pass(pool)


def hide_what_came_after_the_end(candidates: list[Candidate], step: FailedStep, pool: Pool) -> None:
    """The runner's hooks and service containers print under the step's header, when it has already failed."""
    for candidate in candidates:
        if candidate.shown and candidate.line > step.over and candidate.category not in (*_STANDS_ALONE, TIMEOUT):
            candidate.hide(f"came after the step had failed, at line {step.over}")


def hide_probes(candidates: list[Candidate], step: FailedStep, pool: Pool) -> None:
    """A build tries out the compiler, and takes an error for an answer. That matters only if it then gives up."""
    probes = {line: note for note in _notes(step, pool, "probe") for line in range(note.first, note.last + 1)}
    if not probes:
        return
    others = [candidate for candidate in candidates if candidate.shown and candidate.line not in probes]
    gave_up = any(failure.category in ("build", "dependency") for failure in others)
    for candidate in candidates:
        if (probe := probes.get(candidate.line)) and probe.owns(candidate.line):
            candidate.hide("is the output of a probe of the compiler")
            candidate.harmless, candidate.span = not gave_up, range(probe.first, probe.last + 1)


def _notes(step: FailedStep, pool: Pool, capture: str) -> list[Match]:
    return [note for note in step.notes if capture in note.captures and pool.applies(note.pattern, step)]


def hide_what_passing_runs_print(candidates: list[Candidate], step: FailedStep, pool: Pool) -> None:
    """Only if a passing run has as many of that failure. One more may be the real thing."""
    places = {candidate: place_of(candidate) for candidate in candidates if candidate.shown and pool.passing.scans}
    counts = Counter(places.values())
    for candidate, place in places.items():
        if counts[place] <= pool.passing.failures[place]:
            candidate.hide("is printed by a passing run too")
            candidate.harmless = True


def merge_own_output(candidates: list[Candidate], step: FailedStep, pool: Pool) -> None:
    """Errors within a failure's own output are part of it."""
    lines = {candidate.line for candidate in candidates}
    owners: dict[int, Candidate] = {}
    for owner in sorted((candidate for candidate in candidates if candidate.shown), key=_strength):
        owners |= dict.fromkeys(owner.among(lines) - {owner.line}, owner)
    for candidate in candidates:
        if (around := owners.get(candidate.line)) and around.shown and _absorbs(around, candidate):
            candidate.hide(f"is part of the failure at line {around.line}")
            if not around.raised and around.captures.get("message", "\n") in candidate.text:
                around.raised = candidate


def hide_what_passing_tests_print(candidates: list[Candidate], step: FailedStep, pool: Pool) -> None:
    lines = harmless_lines(step, pool)
    for candidate in candidates:
        if candidate.shown and candidate.line in lines and candidate.category not in _STANDS_ALONE:
            candidate.hide("is the output of a test that did not fail by it")
            candidate.harmless = True


def _strength(candidate: Candidate) -> int:
    return _STRENGTH.get(candidate.rank, 0)


def _absorbs(owner: Candidate, inner: Candidate) -> bool:
    if inner.pattern is owner.pattern or inner.rank == "retried":
        return False
    if _strength(inner) > _strength(owner) or (owner.is_transient and inner.rank == "cause"):
        return False
    if owner.match and inner.line in owner.match.context_lines:
        return not inner.is_test
    return inner.rank != "cause" or inner.category not in _STANDS_ALONE


def hide_retried(candidates: list[Candidate], step: FailedStep | None, pool: Pool) -> None:
    """A retry that names no test is of a transient error just above it."""
    retries = [candidate for candidate in candidates if candidate.rank == "retried"]
    if not retries:
        return
    above = {line: retry for retry in retries if not retry.test for line in range(retry.line - RETRY_REACH, retry.line)}
    tests: dict[str, list[Candidate]] = {}
    for candidate in candidates:
        if candidate.is_transient and candidate.line in above:
            candidate.hide(f"was retried, says line {above[candidate.line].line}")
            candidate.harmless = True
        elif candidate.is_test and candidate.rank != "retried":
            tests.setdefault(parse(candidate.test or "").last_word, []).append(candidate)
    for name, retry in {retry.test: retry for retry in retries if retry.test}.items():
        failures = [test for test in tests.get(parse(name).last_word, ()) if same_test(name, test.test or "")]
        # Such a line does not say how the test ended, and a runner may print it below the test's report.
        if "attempt" in retry.captures and any(failure.shown for failure in failures):
            continue
        pool.retried.append(max((test for test in failures if test.shown), key=_how_informative, default=retry))
        for failure in failures:
            failure.hide(f"was retried, says line {retry.line}")
            failure.harmless = True


def merge_mentions_of_a_test(candidates: list[Candidate], step: FailedStep, pool: Pool) -> None:
    """Runners tell of one failed test in several places: as it runs, in its report, and in a summary."""
    names = {candidate: candidate.test for candidate in candidates if candidate.shown or candidate.rank == "detail"}
    groups: dict[str, list[list[Candidate]]] = {}
    for candidate, name in names.items():
        if name and candidate.shown and candidate.is_test:
            alike = groups.setdefault(parse(name).last_word, [])
            fitting = [
                group
                for group in alike[-MOST_ALIKE:]
                if all(same_test(name, names[other] or "") and _may_agree(candidate, other) for other in group[:4])
            ]
            # Where two tests share a name, a mention goes to the first that its pattern has not yet told of.
            fitting.sort(key=lambda group: any(other.pattern is candidate.pattern for other in group[:4]))
            if fitting:
                fitting[0].append(candidate)
            else:
                alike.append([candidate])
    for detail, name in names.items():
        if name and detail.rank == "detail" and not detail.harmless:
            for group in groups.get(parse(name).last_word, [])[:MOST_ALIKE]:
                if same_test(name, names[group[0]] or ""):
                    group.append(detail)
    for group in (group for alike in groups.values() for group in alike if len(group) > 1):
        _merge_group(group)


def _may_agree(one: Candidate, other: Candidate) -> bool:
    """One pattern that gives two messages or files for a name has seen two failures."""
    shared = {"file", "message", "detail", "statement"} & one.captures.keys() & other.captures.keys()
    return one.pattern is not other.pattern or all(one.captures[name] == other.captures[name] for name in shared)


def _how_informative(candidate: Candidate) -> tuple[bool, bool]:
    """The best line names the test and says what went wrong; the next best has that below it."""
    from_context = candidate.match.from_context if candidate.match else ()
    return "message" in candidate.captures, not {"test", "message"} & set(from_context)


def _merge_group(group: list[Candidate]) -> None:
    main = max((mention for mention in group if mention.shown), key=_how_informative)
    captures, own_message = main.captures, main.captures.get("message")
    for other in (mention for mention in group if mention is not main):
        other.merge_into(main, "reports the same test as")
        main.stack = main.stack or other.stack
        file, other_file = f"/{captures.get('file', '')}", f"/{other.captures.get('file', '')}"
        elsewhere = "file" in captures and not (file.endswith(other_file) or other_file.endswith(file))
        for name, value in other.captures.items():
            is_cut = captures.get(name, "").endswith("...") and value.startswith(captures[name][:-3])
            if is_cut or (name not in captures and not (name in ("line", "column") and elsewhere)):
                captures[name] = value
    details = [other.captures["message"] for other in group if other.rank == "detail" and "message" in other.captures]
    if details and not own_message:
        captures["message"] = "\n".join(dict.fromkeys(details))
    told = f"{captures.get('message')}\n{captures.get('detail')}"
    main.said += tuple(detail for detail in dict.fromkeys(details) if detail not in told)


def keep_transient_if_it_ended_the_step(candidates: list[Candidate], step: FailedStep, pool: Pool) -> None:
    """One that the step lived through is no failure, unless its line is one in its own right, as an exception is."""
    transient = [candidate for candidate in candidates if candidate.shown and candidate.is_transient]
    if not transient:
        return
    last = transient[-1]
    known = spanned({line for line, _ in step.tail}, (other for other in candidates if not other.is_guess))
    went_on = any(
        line > last.line and line not in known and not _continues_outage(text) and not pool.is_noise(line, text, step)
        for line, text in step.tail
        if line <= step.over
    )
    last.ended_step = bool(step.tail) and step.tail[0][0] <= last.line and not went_on
    for candidate in transient:
        if last.ended_step and candidate is not last:
            candidate.merge_into(last, "is part of the outage that ended the step at")
        elif not last.ended_step:
            candidate.hide("is transient, but is not what ended the step")
            if (match := candidate.if_not_transient) and match.pattern.rank in FAILURE_RANKS:
                candidate.read_as(match)
    if last.ended_step:
        last.span = range(last.span.start, step.end + 1)


def _continues_outage(text: str) -> bool:
    """Whether a line after a transient error may only be giving up because of it. Any other error is one of its own."""
    gives_up = reads_as("giving-up", text) and (guess.only_sums_up(text) or reads_as("outage", text))
    return (text[:1].isspace() or gives_up) and not reads_as("own-fault", text)


def mark_what_completed_stages_printed(candidates: list[Candidate], step: FailedStep, pool: Pool) -> None:
    """An installer that fails to build an optional part prints real errors, and then says that it is done."""
    completed = max((note.line for note in _notes(step, pool, "completed")), default=0)
    for candidate in candidates:
        if candidate.shown and candidate.line < completed and candidate.category in _OF_INSTALLING:
            candidate.traits["a later stage completed"] = 1


def hide_explained_symptoms(candidates: list[Candidate], step: FailedStep, pool: Pool) -> None:
    """A transient cause explains only the symptoms that ask for its category."""
    shown = [candidate for candidate in candidates if candidate.shown]
    causes = [candidate for candidate in shown if candidate.rank == "cause"]
    by_category = {mention.category: cause for cause in causes for mention in cause.mentions}
    solid = [cause for cause in causes if not (cause.is_transient or cause.generic or cause.category == RUNNER_LOST)]
    solid = [cause for cause in solid if "a later stage completed" not in cause.traits]
    lines = sorted(mention.line for cause in solid for mention in cause.mentions)
    for symptom in shown:
        if symptom.rank != "symptom" or symptom.is_transient or not symptom.pattern:
            continue
        if wanted := symptom.pattern.texts("explained-by"):
            cause = next((by_category[category] for category in wanted if category in by_category), None)
            if cause and cause.is_transient:
                symptom.merge_into(cause, "is a symptom, explained by")
            elif cause:
                symptom.hide(f"is a symptom, explained by line {cause.line}")
        elif (at := bisect_left(lines, symptom.line - NEAR)) < len(lines):
            symptom.hide(f"is a symptom, explained by line {lines[at]}")


def show_unnamed_tests(candidates: list[Candidate], step: FailedStep, pool: Pool) -> None:
    """A runner's own count, where it is more than were recognised: what was missed must not be excused too."""
    shown = [candidate for candidate in candidates if candidate.shown]
    counts = {other: count for other in candidates if (count := number(other.captures.get("failures")))}
    largest = max(counts, key=lambda candidate: counts[candidate], default=None)
    named = sum(candidate.category in (TEST, CRASH) for candidate in shown)
    named += sum(retried.step is step and retried.rank != "retried" for retried in pool.retried)
    if shown and largest and not largest.shown and counts[largest] > named:
        largest.shown = largest.generic = True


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


def find_the_reasons_of_wrappers(candidates: list[Candidate], step: FailedStep, pool: Pool) -> None:
    """A line such as "the import failed" has its reason just below or above. The reason is shown first."""
    shown = [candidate for candidate in candidates if candidate.shown]
    for failure in shown:
        if failure.match and _may_wrap(failure):
            _point_at_own_reason(failure, candidates)
    wrappers = [candidate for candidate in shown if _is_wrapper(candidate)]
    failures = [other for other in shown if other not in wrappers and not (other.is_guess or other.generic)]
    for wrapper in wrappers[-MOST_WRAPPERS:]:
        above = range(wrapper.span.start - NEAR, wrapper.line)
        reason = next((failure for failure in reversed(failures) if failure.span.stop in above), None)
        if reason and wrapper.rank == "symptom" and not reason.is_transient:
            wrapper.hide(f"only passes on the failure at line {reason.line}")
        elif not failures:
            reason = _reason_below(wrapper, candidates, step, pool) or _reason_above(above, candidates, step, pool)
            if reason and not reason.shown:
                guess.show(reason)
        wrapper.wraps = reason or wrapper.wraps


def _may_wrap(candidate: Candidate) -> bool:
    is_settled = candidate.known_issue or candidate.is_transient
    return not is_settled and (candidate.is_guess or candidate.category in _MAY_WRAP)


def _is_wrapper(candidate: Candidate) -> bool:
    """By the last thing that it says, which for a pattern may be on another line."""
    said = candidate.captures.get("detail") or candidate.captures.get("message") or candidate.text
    return _may_wrap(candidate) and not candidate.opening and reads_as("wrapper", said[-guess.LONGEST :])


def _point_at_own_reason(wrapper: Candidate, candidates: list[Candidate]) -> None:
    """Where its pattern has taken in the reason: the last of a chain of causes, or the first line that it captured."""
    assert wrapper.match
    reasons = [
        (line, text, wrapper.passage)
        for (_, above), (line, text) in pairwise(wrapper.passage.lines() if wrapper.passage else ())
        if above.endswith(":") and line in wrapper.span and reads_as("cause-follows", above)
    ][-1:]
    if reads_as("wrapper", wrapper.text[-guess.LONGEST :]):
        within = [other for other in candidates if other.line in wrapper.span and other.line > wrapper.line]
        reasons += [(other.line, other.text, other.passage) for other in within if reads_as("caused-by", other.text)][
            -1:
        ]
        reasons += [
            (line, text, wrapper.passage)
            for line, text in guess.lines_below(wrapper)
            if line in wrapper.match.context_lines and not guess.is_aside(text)
        ]
    for line, text, passage in reasons:
        if not reads_as("wrapper", text[-guess.LONGEST :]):
            wrapper.opening = replace(wrapper, shown=False, merged=[])
            wrapper.merged.append(wrapper.opening)
            wrapper.line, wrapper.text, wrapper.passage = line, text, passage
            return


def _reason_below(wrapper: Candidate, candidates: list[Candidate], step: FailedStep, pool: Pool) -> Candidate | None:
    """The line that it leads into, by a colon or by indentation."""
    for line, text in guess.lines_below(wrapper)[:1]:
        leads_in = wrapper.text.endswith(":") or guess.heads(wrapper.text, text)
        if leads_in and line < step.over and not (guess.is_aside(text) or pool.is_noise(line, text, step)):
            known = next((other for other in candidates if other.line == line), None)
            if known is None:
                return guess.add_line(candidates, line, text, step, wrapper.passage)
            return known if known.is_guess and not known.harmless else None
    return None


def _reason_above(lines: range, candidates: list[Candidate], step: FailedStep, pool: Pool) -> Candidate | None:
    return next((line for line in guess.likeliest(candidates, step, pool, lines) if guess.is_plain_error(line)), None)


def label_known_tests(pool: Pool) -> None:
    """By a quarantine's names, or by a known issue's regex in the text of a test report."""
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
        named = [pattern for pattern in patterns if pattern.names(failure.test or "")]
        if named or (found and not failure.known_issue):
            failure.known_issue = (named or found)[0].known_issue
    for pattern in pool.scan.scanner.expired_quarantines:
        for failure in (candidate for candidate in pool.shown() if candidate.is_test and not candidate.known_issue):
            if pool.applies(pattern, failure.step) and pattern.names(failure.test or ""):
                failure.known_issue = pattern.known_issue
