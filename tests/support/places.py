"""Where the project, the scenarios and the tests' data are."""

from pathlib import Path

ROOT = Path(__file__).parents[2]
SCENARIO_FOLDER = ROOT / "tests" / "scenarios"
DATA = ROOT / "tests" / "data"
