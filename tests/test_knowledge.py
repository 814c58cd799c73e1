"""Each entry of patterns/knowledge/ matches its examples, and none of its counter-examples."""

import pytest
from made_up import filled, shows_any

from triagebot import knowledge
from triagebot.diagnosis.signature import wording_of_line
from triagebot.redact import commands, line, names, randomness, redact, redact_lines, tables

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


APPLIED_BY = {
    "secret-shapes": line.by_shape,
    "secret-flags": commands.by_flag_of_command,
    "secret-arguments": commands.by_place,
    "secret-before-name": names.by_name_elsewhere,
    "secret-assertions": names.by_name_elsewhere,
}


def redacted(text):
    return "\n".join(redact_lines(text.split("\n")))


@pytest.mark.parametrize(("table", "rule"), [(table, rule) for table in APPLIED_BY for rule in tables.rules(table)])
def test_a_rule_for_secrets_finds_its_examples(table, rule):
    assert rule["examples"]
    for text, secrets in map(filled, rule["examples"]):
        assert list(APPLIED_BY[table](rule, text)), text
        assert not shows_any(redacted(text), secrets)
        assert "cues" not in rule or any(cue in text or cue in text.lower() for cue in rule["cues"]), text
    for text in rule.get("counter-examples", ()):
        assert redacted(text) == text


@pytest.mark.parametrize("rule", tables.rules("public-random-text"), ids=lambda rule: rule["what"])
def test_a_rule_for_public_text_explains_its_examples(rule):
    assert rule["examples"]
    for text, _ in map(filled, rule["examples"]):
        assert any(randomness.is_public(text, span, [rule]) for span in randomness.random_spans(text)), text
        assert redact(text) == text
    for text, secrets in map(filled, rule.get("counter-examples", ())):
        assert not shows_any(redact(text), secrets)
