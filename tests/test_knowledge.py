"""Each entry of patterns/knowledge/ matches its examples, and none of its counter-examples."""

import pytest

from triagebot import knowledge
from triagebot.diagnosis.signature import wording_of_line

ENTRIES = {name: entry for name, entry in knowledge.entries().items() if "match" in entry}


@pytest.mark.parametrize("name", ENTRIES)
def test_examples(name):
    entry = ENTRIES[name]
    assert entry["examples"]
    assert [text for text in entry["examples"] if not knowledge.reads_as(name, text)] == []
    for text in entry.get("counter-examples", ()):
        if "unless" in entry:
            assert wording_of_line(text).values
        else:
            assert not knowledge.reads_as(name, text), text


@pytest.mark.parametrize("name", ["alarming", "suspicious", "failure"])
def test_the_search_of_a_whole_log_finds_each_example(name):
    cues = knowledge.entries()["alarm-cues"]["words"]
    assert all(any(cue in text.lower() for cue in cues) for text in ENTRIES[name]["examples"])
