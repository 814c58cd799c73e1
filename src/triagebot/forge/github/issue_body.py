"""The body of one of the bot's issues: a hidden marker, the bot's text, and any notes that people put around it."""

import base64
import re
import zlib
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from typing import TYPE_CHECKING

from ...model.issues import Subject

if TYPE_CHECKING:
    from cattrs.preconf.json import JsonConverter

MARKER_START = "<!-- triagebot-issue:"
LONGEST_SUBJECT = 1_000_000  # bytes, unpacked

_FORMAT = 1
_MARKER = re.compile(rf"{MARKER_START}\d+ (?P<subject>[A-Za-z0-9+/=]+) -->\n")
_CLOSING_NOTE = re.compile(r"(?m)^> \*\*Closed\.\*\* .*\n\n")
# Release 0.2.0 stored no checksum, so its text is known by its first and last lines.
_UNSUMMED_TEXT = re.compile(r"(?ms)^(?:### |`[^\n]* comes and goes ).*?^triagebot edits this issue .*?anew\.")


@cache
def _converter() -> "JsonConverter":
    from cattrs.preconf.json import make_converter  # slow to import, and most runs read no issue of the bot's

    return make_converter(omit_if_default=True, detailed_validation=False)


@dataclass(frozen=True)
class Body:
    subject: Subject
    text: str

    @classmethod
    def read(cls, body: str, is_labelled: bool) -> "Body | None":
        """Parse a body. The marker must come first, unless the bot's label shows that it is not just quoted."""
        body = body.replace("\r\n", "\n")  # as the web editor saves it
        if marker := _MARKER.search(body) if is_labelled else _MARKER.match(body):
            with suppress(ValueError, TypeError, LookupError, RecursionError, zlib.error):
                unpacked = zlib.decompressobj().decompress(base64.b64decode(marker["subject"]), LONGEST_SUBJECT)
                return cls(_converter().loads(unpacked, Subject), body[: marker.start()] + body[marker.end() :])
        return None

    @classmethod
    def new(cls, subject: Subject, text: str) -> "Body":
        text = text.strip()
        return cls(replace(subject, written=(len(text), zlib.crc32(text.encode()))), text)

    def __str__(self) -> str:
        """Write the body. The subject is packed, so that no name in it can end the comment or mention anyone."""
        packed = base64.b64encode(zlib.compress(_converter().dumps(self.subject).encode())).decode()
        return f"{MARKER_START}{_FORMAT} {packed} -->\n{self.text}"

    @property
    def own_text(self) -> str | None:
        """Return the text that the bot wrote last, or None if a person has changed it."""
        if self.subject.written is None:
            found = _UNSUMMED_TEXT.search(self.text)
            return found[0] if found else None
        length, checksum = self.subject.written
        parts = (self.text[line.start() : line.start() + length] for line in re.finditer(r"(?m)^.", self.text))
        return next((part for part in parts if zlib.crc32(part.encode()) == checksum), None)

    def updated(self, subject: Subject, text: str) -> "Body":
        """Replace the bot's text and keep the notes. If a person has changed that text, their version stays."""
        current, own = _CLOSING_NOTE.sub("", self.text, count=1), self.own_text
        if own is None:
            return Body(replace(subject, written=self.subject.written), current)
        new = Body.new(subject, text)
        return Body(new.subject, current.replace(own, new.text, 1))

    def resolved(self, why: str) -> "Body":
        return Body(replace(self.subject, resolved=True), f"> **Closed.** {why}\n\n{self.text}")
