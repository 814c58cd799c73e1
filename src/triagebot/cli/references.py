"""A repository or a pull request, as people name one: in short, or by its URL."""

import os
import re
from urllib.parse import urlsplit

from ..model.errors import InputError


def parse(reference: str, form: re.Pattern[str], what: str, example: str) -> re.Match[str]:
    parts = form.fullmatch(reference.strip())
    if not parts:
        raise InputError(f"`{reference}` does not name {what}.", f"Write {example}, or give its URL.")
    host = urlsplit(reference).hostname
    if host not in (None, "github.com", "www.github.com") and not os.environ.get("GITHUB_API_URL"):
        raise InputError(f"{host} is not github.com.", f"Set GITHUB_API_URL, probably to https://{host}/api/v3.")
    return parts
