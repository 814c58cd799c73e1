"""A minidump says where the crash was that the log only names."""

from dataclasses import replace

from ..model.attachments import Crash, Frame
from ..model.findings import CRASH, Finding
from ..model.text import Safe, code
from ..redact import redact
from .findings import MOST_FRAMES
from .frames import is_own, is_runtime
from .signature import project_path, signature
from .sites import identity_of, name_of, shown, worth_showing

ADVICE = "Open the dump in a debugger to see the whole stack."


def merge(findings: list[Finding], crashes: list[Crash]) -> list[Finding]:
    """Each dump accounts for one crash in the log. One more than the log tells of is a finding of its own."""
    dumps = [each for each in crashes if each.reason]
    if not dumps:
        return findings
    kept, located = [], []
    for finding in findings:
        if finding.generic and finding.category == CRASH and (dump := _take(dumps, finding)):
            located.append(_finding(dump, finding))
            if finding.occurrences > 1 + len(dumps):  # the others left no dump, and may be any crash
                kept.append(finding)
        else:
            kept.append(finding)
    reported = sum(each.category == CRASH and not each.generic for each in kept)
    unheard_of = [_finding(each, None) for each in dumps[0 if located else reported :]]
    specific = [each for each in kept if not (each.generic or each.guess)]
    distinct: dict[str, Finding] = {}
    for finding in (*located, *unheard_of):
        distinct.setdefault(finding.signature, finding)
    from_dumps = list(distinct.values())
    first = [*from_dumps, *specific] if located else [*specific, *from_dumps]
    return first + [each for each in kept if each.generic or each.guess]


def _take(dumps: list[Crash], finding: Finding) -> Crash | None:
    """The first that is not of another signal than the log names."""
    for dump in dumps:
        signal = (dump.reason or "").partition(" ")[0]
        if not (signal.startswith("SIG") and "`SIG" in finding.title) or f"`{signal}`" in finding.title:
            dumps.remove(dump)
            return dump
    return None


def _finding(dump: Crash, in_log: Finding | None) -> Finding:
    """A stack walker may be missing and may guess, so only the crashing frame goes into the signature."""
    reason = Safe((dump.reason or "").partition(" / ")[0])
    site = _in_project(dump.site)
    frames = worth_showing([_in_project(each) for each in _down_to_main(dump.stack)]) or [site]
    top = frames[0] if is_runtime(site) else site
    subject = f"{code(in_log.test)} crashed" if in_log and in_log.test else "Crashed"
    title = f"{subject} with {code(reason)}" + (f" in {code(Safe(name_of(top)))}" if top.module else "")
    has_source = bool(site.file and is_own(site))
    return replace(
        in_log or Finding(text=redact(f"{dump.name}: {dump.reason}"), title=title, category=CRASH, signature=""),
        title=title,
        signature=signature("minidump", [reason, *identity_of([site])]),
        advice=ADVICE,
        file=site.file if has_source else None,
        occurrences=1,
        file_lines=(site.line,) if has_source and site.line else (),
        frames=tuple(redact(shown(each)) for each in frames[:MOST_FRAMES] if each.module),
        generic=is_runtime(site),  # every abort is in the C library
    )


def _down_to_main(stack: tuple[Frame, ...]) -> tuple[Frame, ...]:
    """Without unwind data a walker takes any stray address for a caller, and below `main` there is little else."""
    return stack[: next((at + 1 for at, each in enumerate(stack) if each.function == "main"), None)]


def _in_project(frame: Frame) -> Frame:
    return replace(frame, file=Safe(project_path(frame.file))) if frame.file else frame
