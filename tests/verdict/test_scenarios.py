"""Each file in scenarios/ is played on the fake GitHub, against the real command."""

import pytest
from bot import for_scenarios
from fake_github.acceptance.play import play
from places import SCENARIO_FOLDER

SCENARIOS = sorted(SCENARIO_FOLDER.rglob("*.yml"))


@pytest.mark.parametrize("path", SCENARIOS, ids=lambda path: path.stem)
def test_scenario(path):
    played = play(path, for_scenarios)
    assert played.outcomes
    assert played.problems == [], played.about
    assert played.hints == []
