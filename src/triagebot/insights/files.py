"""A repository's settings and patterns, fetched again only when its default branch has moved."""

import base64

from ..forge.github.budget import ApiError
from ..forge.github.repository import Repository
from ..history.records import FILES, Files
from ..history.store import History


class KeptFiles(Repository):
    def __init__(self, repository: Repository, history: History, tip: str) -> None:
        super().__init__(repository.client, repository.name)
        kept = history.get(FILES)
        self._history, self._kept = history, kept if kept and kept.sha == tip else Files(tip, {}, {})

    def folder(self, path: str) -> list[str]:
        if path not in self._kept.folders:
            try:
                self._kept.folders[path] = super().folder(path)
            except ApiError as refusal:
                if refusal.status != 404:
                    raise
                self._kept.folders[path] = []
            self._history.put(FILES, "", self._kept)
        return self._kept.folders[path]

    def file(self, path: str) -> bytes:
        if path not in self._kept.contents:
            self._kept.contents[path] = base64.b64encode(super().file(path)).decode()
            self._history.put(FILES, "", self._kept)
        return base64.b64decode(self._kept.contents[path])
