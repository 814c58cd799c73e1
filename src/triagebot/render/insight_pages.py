"""`report` and `backtest` for people, from `templates/insights/`."""

import base64
import hashlib
from collections import Counter
from collections.abc import Mapping
from functools import cache

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from .. import paths
from ..model.insights import Backtest, Coverage, Health, Recurring
from ..model.report import WORST_FIRST
from ..model.text import counted
from . import excerpts, insight_words, markdown, wording

# Entries in one section. A job summary over 1 MiB is dropped whole.
MOST_SHOWN = {"text": 20, "markdown": 50, "html": 500}
MOST_BARS = 28

_SUFFIXES = {"text": "txt", "markdown": "md", "html": "html"}


def health_page(health: Health, form: str) -> str:
    return render("report", form, {"health": health, "coverage": health.coverage})


def backtest_page(backtest: Backtest, form: str) -> str:
    rows = [backtest.agreement(verdict) for verdict in WORST_FIRST]
    return render("backtest", form, {"backtest": backtest, "coverage": backtest.coverage, "rows": rows})


def render(name: str, form: str, values: Mapping[str, object]) -> str:
    return _environment(form).get_template(f"{name}.{_SUFFIXES[form]}.j2").render(values).strip() + "\n"


@cache
def _environment(form: str) -> Environment:
    environment = Environment(
        loader=FileSystemLoader(paths.bundled("templates") / "insights"),
        autoescape=form == "html",
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals |= {"words": insight_words, "label": wording.label, "most": MOST_SHOWN[form], "trend": _trend}
    environment.globals |= {"numbered": excerpts.numbered}
    environment.filters |= {"counted": counted, "code": markdown.code, "link": markdown.link, "fence": markdown.fence}
    environment.filters |= {"web": _web}
    environment.filters |= {"prose": _html_prose if form == "html" else markdown.prose, "sha256": _sha256}
    return environment


def _trend(problem: Recurring, coverage: Coverage) -> list[int]:
    """Count the problem's failures in equal parts of the period, oldest first. In a short period, those are days."""
    period = coverage.until - coverage.since
    bars = min(max(period.days, 7), MOST_BARS)
    counts = Counter(
        min(int((failure.time - coverage.since) / period * bars), bars - 1) for failure in problem.failures
    )
    return [counts[bar] for bar in range(bars)]


def _html_prose(sentence: str) -> Markup:
    """Escape a sentence for HTML, and mark what stands between backticks as code."""
    parts = enumerate(sentence.split("`"))
    return Markup().join(Markup("<code>{}</code>").format(part) if at % 2 else escape(part) for at, part in parts)


def _web(url: str | None) -> str:
    """Return the URL if it is a web address, and otherwise a link that leads nowhere."""
    return url if url and url.startswith(("https://", "http://")) else "#"


def _sha256(script: str) -> str:
    return base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
