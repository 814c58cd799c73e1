"""Each file in scenarios/ is played on the fake GitHub, against the real command."""

from pathlib import Path

import pytest
from bot import for_scenarios
from fake_github.acceptance.play import play

SCENARIOS = sorted((Path(__file__).parent / "scenarios").rglob("*.yml"))


@pytest.mark.parametrize("path", SCENARIOS, ids=lambda path: path.stem)
def test_scenario(path):
    played = play(path, for_scenarios)
    assert played.outcomes
    assert played.problems == [], played.about
    assert played.hints == []
