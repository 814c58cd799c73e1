"""Where a GitHub host has its API."""

import os
from urllib.parse import urlsplit

from ...model.errors import InputError


def usual_api_url(host: str) -> str:
    return f"https://{host}/api/v3" if is_enterprise_server(host) else f"https://api.{host}"


def is_enterprise_server(host: str) -> bool:
    return host != "github.com" and not host.endswith(".ghe.com")


def api_url_from_environment() -> str:
    """Return the API's address. It is never guessed for another server, whose token must not go to github.com."""
    host = urlsplit(os.environ.get("GITHUB_SERVER_URL") or "https://github.com").netloc or "HOST"
    url = os.environ.get("GITHUB_API_URL") or (usual_api_url(host) if host == "github.com" else "")
    if not url.startswith(("https://", "http://")):
        fix = f"Write it like {usual_api_url(host)}."
        raise InputError("GITHUB_API_URL does not hold the server's API address.", fix)
    return url
