"""The addresses of GitHub's web pages."""

import re
from urllib.parse import quote

from ...model.site import Site
from .issues import KNOWN_LABEL


def site_of(page: str | None) -> Site | None:
    """Work out the site from the address of a pull request or a run."""
    if not (found := re.fullmatch(r"(https?://[^{}]+)/(?:pull|actions/runs)/\d+", page or "")):
        return None
    return Site(
        repository=found[1],
        file=f"{found[1]}/blob/{{sha}}/{{path}}",
        line="#L{line}",
        new_known_issue=f"{found[1]}/issues/new?labels={quote(KNOWN_LABEL, safe=':')}&title={{title}}&body={{body}}",
        rerun="gh run rerun {run} --failed",
    )
