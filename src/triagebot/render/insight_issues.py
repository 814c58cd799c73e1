"""The bot's issues, from `templates/insights/`. Nobody but a code owner is mentioned."""

from ..model.ci import Home
from ..model.issues import Statement
from . import insight_words, markdown
from .insight_pages import render

LONGEST_TEXT = 45_000  # GitHub takes 65,536 characters, with the marker
MOST_CAUSES = 10


def issue_title(statement: Statement, home: Home) -> str:
    if statement.flake:
        return f"Flaky: {markdown.code(insight_words.name(statement.flake), 150)}"
    finding, more = statement.breaks[0].finding, len(statement.breaks) - 1
    cause = markdown.code(finding.test or finding.text, 120) + (f" and {more} more" if more else "")
    return f"{markdown.code(home.default_branch, 60)} is broken: {cause}"


def issue_text(statement: Statement, home: Home) -> str:
    if statement.flake:
        return render("flake-issue", "markdown", {"flake": statement.flake})
    values = {"breaks": statement.breaks, "home": home}
    texts = (render("break-issue", "markdown", values | {"shown": shown}) for shown in range(MOST_CAUSES, -1, -1))
    return next(text for text in texts if len(text) <= LONGEST_TEXT)
