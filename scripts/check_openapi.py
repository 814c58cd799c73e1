"""Check every answer that the fake GitHub gives in the scenarios against GitHub's OpenAPI description.

npm pack @octokit/openapi@24.0.0 && tar xzf octokit-openapi-24.0.0.tgz package/generated/api.github.com.json
.venv/bin/pip install openapi-schema-validator
.venv/bin/python scripts/check_openapi.py package/generated/api.github.com.json
"""

import json
import re
import sys
from collections import Counter
from pathlib import Path
from unittest.mock import patch

from openapi_schema_validator import OAS30Validator

TESTS = Path(__file__).resolve().parent.parent / "tests"
sys.path.insert(0, str(TESTS))
sys.path.insert(0, str(TESTS / "support"))

from bot import for_scenarios  # noqa: E402
from fake_github.acceptance.play import play  # noqa: E402
from fake_github.api import Api  # noqa: E402


def recorded_answers() -> set[tuple[str, str, int, bytes]]:
    answers, answer = set(), Api.answer

    def record(api, request):
        response = answer(api, request)
        if response.status in (200, 201):
            answers.add((request.method.lower(), request.path, response.status, response.body))
        return response

    with patch.object(Api, "answer", record):
        for scenario in sorted((TESTS / "scenarios").glob("*.yml")):
            play(scenario, for_scenarios)
    return answers


def template_of(spec: dict, method: str, path: str) -> str:
    """The most specific one that fits. Only a file's path and a comparison may hold slashes."""

    def fits(template: str) -> bool:
        pattern = re.sub(r"\{\w+\}", "[^/]+", re.sub(r"\{(?:path|basehead)\}", ".+", template))
        return method in spec["paths"][template] and bool(re.fullmatch(pattern, path))

    return min(filter(fits, spec["paths"]), key=lambda template: template.count("{"))


def as_meant(schema: dict) -> dict:
    """A strict validator misreads GitHub's idioms for a nullable enum or reference, and for a list told by `type`."""
    if schema.get("nullable") is True and "enum" in schema:
        return schema | {"enum": [*schema["enum"], None]}
    if schema.get("nullable") is True and "allOf" in schema:
        return {"nullable": True, "anyOf": [{"nullable": True, "enum": [None]}, *schema["allOf"]]}
    return {key: value for key, value in schema.items() if key != "discriminator"}


def main(description: Path) -> int:
    spec = json.loads(description.read_bytes(), object_hook=as_meant)
    checked, problems = Counter(), set()
    for method, path, status, body in recorded_answers():
        template = template_of(spec, method, path)
        schema = spec["paths"][template][method]["responses"][str(status)]["content"]["application/json"]["schema"]
        validator = OAS30Validator({**schema, "components": spec["components"]})
        problems |= {f"{method} {template}: {error.message[:200]}" for error in validator.iter_errors(json.loads(body))}
        checked[method, template] += 1
    print(
        *sorted(problems), f"{checked.total()} answers of {len(checked)} endpoints: {len(problems)} problems", sep="\n"
    )
    return int(bool(problems))


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
