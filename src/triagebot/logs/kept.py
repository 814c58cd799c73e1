"""Lines of a log that are kept until it has been read, in case they have to be compared with another log's."""

from .stream import LogStream, Passage

CHUNK = 64  # lines, which are cleaned together when the first of them is wanted
MOST_CHUNKS = 1_000


class KeptLines:
    def __init__(self) -> None:
        self._chunks: dict[int, Passage] = {}

    def keep(self, log: LogStream, first: int, last: int) -> None:
        """Keep those lines, as far as they are in reach. The oldest make room."""
        for index in range(first // CHUNK, min(last, log.last_line) // CHUNK + 1):
            if index not in self._chunks:
                self._chunks[index] = log.passage_for_later(index * CHUNK, (index + 1) * CHUNK - 1)
        while len(self._chunks) > MOST_CHUNKS:
            del self._chunks[next(iter(self._chunks))]

    def passage_with(self, line: int) -> Passage | None:
        chunk = self._chunks.get(line // CHUNK)
        return chunk if chunk and 0 <= line - chunk.first < len(chunk.texts) else None
