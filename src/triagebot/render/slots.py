"""Fill the slots in our sentences with the words for a pull request, or with those for a run of a branch."""

import re
from dataclasses import replace

from ..model.report import Judgement, Link, Report, Ruling
from ..model.slots import Slot

_WORDS = {  # for a pull request, and for a run of a branch
    Slot.BASE: ("the base", "the previous run"),
    Slot.BASE_BRANCH: ("the base branch", "the branch"),
    Slot.BASE_RUN: ("the base's run", "the previous run"),
    Slot.NEWEST_BASE_RUN: ("this job's newest base run", "the previous run"),
    Slot.NO_BASE_RUN: ("no run of this job on the base", "no earlier run of this job"),
    Slot.ON_BASE: ("on the base", "in the previous run"),
    Slot.ON_TESTED_BASE: ("on the tested base", "in the previous run"),
    Slot.ON_LAST_PUSH: ("on the push before this one", "in the previous run"),
    Slot.CHANGE: ("this change", "the change since the previous run"),
}
_SLOT = re.compile("|".join(Slot))


def fill(text: str, of_branch: bool = False, is_sentence: bool = True) -> str:
    """Return the text with words in place of its slots. A slot that starts a sentence gets a capital letter."""

    def words_for(slot: re.Match[str]) -> str:
        for_pull, for_branch = _WORDS[Slot(slot[0])]
        words, before = for_branch if of_branch else for_pull, text[: slot.start()]
        starts_sentence = is_sentence and (not before or before.endswith(". "))
        return words.capitalize() if starts_sentence else words

    return _SLOT.sub(words_for, text)


def filled_ruling(ruling: Ruling, of_branch: bool = False) -> Ruling:
    return replace(
        ruling,
        reason=fill(ruling.reason, of_branch),
        next_step=fill(ruling.next_step, of_branch),
        evidence=tuple(Link(fill(link.label, of_branch, is_sentence=False), link.url) for link in ruling.evidence),
    )


def filled(report: Report) -> Report:
    """Return the report with every slot filled. A finding's title and advice are a pattern's, and stay as they are."""
    of_branch = report.run is not None

    def filled_job(job: Judgement) -> Judgement:
        findings = (replace(one, ruling=filled_ruling(one.ruling, of_branch)) for one in job.findings)
        unmet = (
            replace(one, what=fill(one.what, of_branch, is_sentence=False), remedy=fill(one.remedy, of_branch))
            for one in job.unmet
        )
        ruling = filled_ruling(job.ruling, of_branch) if job.ruling else None
        return replace(job, ruling=ruling, findings=tuple(findings), unmet=tuple(unmet))

    causes = (replace(cause, jobs=tuple(map(filled_job, cause.jobs))) for cause in report.causes)
    notes = (fill(note, of_branch) for note in report.notes)
    return replace(report, jobs=tuple(map(filled_job, report.jobs)), causes=tuple(causes), notes=tuple(notes))
