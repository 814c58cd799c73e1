"""Print a report's outline as a pull request's comment, with the templates in `templates/`."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from jinja2 import FileSystemLoader, StrictUndefined, Template
from jinja2.sandbox import ImmutableSandboxedEnvironment

from .. import paths
from ..model.report import Link, Report
from ..model.text import code
from ..redact import redact
from . import attachments, markdown
from .comment_view import DETAILS, view
from .outline import outline_of

LONGEST = 64_900  # GitHub refuses 65,536, and the marker is added later


def as_comment(report: Report, links: Sequence[Link] = (), override: str | None = None) -> str:
    """Render the comment. If `override`, a repository's own template, fails, use the bundled one and add a note."""
    environment = _environment()
    if override is not None:
        try:
            return _fitted(environment.from_string(override), report, links)
        except Exception as error:  # a template can raise anything
            line = f", line {error.lineno}" if hasattr(error, "lineno") else ""
            note = f"The repository's `comment.md.j2` was not used{line}: {code(redact(str(error)), 300)}."
            report = replace(report, notes=(*report.notes, note))
    return _fitted(environment.get_template("comment.md.j2"), report, links)


def _fitted(template: Template, report: Report, links: Sequence[Link]) -> str:
    """Show less and less detail until the comment fits. Cutting the text instead could leave a code fence open."""
    outline = outline_of(report)
    for detail in DETAILS:
        text = re.sub(r"\n{3,}", "\n\n", template.render(view(outline, links, detail))).strip() + "\n"
        if len(text) <= LONGEST:
            return text
    raise ValueError(f"the comment is over {LONGEST:,} characters")


@cache
def _environment() -> ImmutableSandboxedEnvironment:
    environment = ImmutableSandboxedEnvironment(
        loader=FileSystemLoader(paths.bundled("templates")),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"code": markdown.code, "prose": markdown.prose, "link": markdown.link}
    environment.filters["attachment_views"] = attachments.as_views
    return environment
