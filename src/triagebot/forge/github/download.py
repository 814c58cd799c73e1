"""Stream a log or an artifact from the storage host that the API redirects to."""

from collections.abc import Callable, Iterator
from typing import TypeVar

import requests

from ...logs.files import CHUNK, BrokenOff
from .budget import ApiError
from .client import TIMEOUT, Client

T = TypeVar("T")

TRIES = 2


def download(client: Client, path: str, consume: Callable[[Iterator[bytes]], T]) -> T:
    """What `consume` makes of the chunks. A download that stalls or stops is begun again, from a fresh address."""
    for _ in range(TRIES - 1):
        try:
            return consume(_chunks(client, client.location(path), last_try=False))
        except _Interrupted:
            pass
    return consume(_chunks(client, client.location(path), last_try=True))


class _Interrupted(Exception):
    pass


def _chunks(client: Client, url: str, last_try: bool) -> Iterator[bytes]:
    """No token goes to storage, and no error's text is passed on: it would hold the signed address."""
    try:
        with requests.get(url, stream=True, timeout=TIMEOUT, auth=lambda request: request) as response:
            if response.status_code != 200:
                status = response.status_code
                raise (
                    ApiError(f"storage answered {status}", status if status == 404 else 0) if last_try else _Interrupted
                )
            for chunk in response.iter_content(CHUNK):
                yield chunk
                if client.budget.is_late:
                    raise BrokenOff("the time allowed ran out during the download")
    except requests.RequestException:
        raise BrokenOff("the download broke off twice") if last_try else _Interrupted from None
