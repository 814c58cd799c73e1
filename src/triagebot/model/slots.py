"""Slots in our own sentences, for the words that differ between a pull request and a run of a branch.

A rule writes `f"This job passed {Slot.ON_BASE}."`, and `render/slots.py` puts in the words that suit the reader.
Control characters enclose each slot. `redact` removes those, so no untrusted text can hold a slot.
"""

from enum import StrEnum


class Slot(StrEnum):
    BASE = "\x02BASE\x03"
    BASE_BRANCH = "\x02BASE_BRANCH\x03"
    BASE_RUN = "\x02BASE_RUN\x03"
    NEWEST_BASE_RUN = "\x02NEWEST_BASE_RUN\x03"
    NO_BASE_RUN = "\x02NO_BASE_RUN\x03"
    ON_BASE = "\x02ON_BASE\x03"
    ON_TESTED_BASE = "\x02ON_TESTED_BASE\x03"
    ON_LAST_PUSH = "\x02ON_LAST_PUSH\x03"
    CHANGE = "\x02CHANGE\x03"
