"""A small stateful fake of GitHub's REST API, with the traps of the real one.

    with FakeGitHub({"pr": {"jobs": {"test": "boom\\n"}}}) as github:
        subprocess.run(["triagebot", "pr", "example/shop#42"], env=github.environment())

`world/` turns a scenario into plain data, `shapes/` turns that into GitHub's JSON, and `routes/` serves it.
`acceptance/` plays a scenario and checks its outcome: the fake works without it.
"""

from .scenario import Scenario, ScenarioError, load
from .server import FakeGitHub

__all__ = ["FakeGitHub", "Scenario", "ScenarioError", "load"]
