"""GitHub's JSON, held so that an answer of an unexpected shape is an ApiError that names its request."""

import re
from collections.abc import Mapping
from typing import Any

from ...model.text import code
from ...redact import redact
from .. import ApiError

Json = Mapping[str, Any]

# In GitHub's answers, the name of each of these fields settles its type.
_FIELDS = {
    str: "body conclusion content context default_branch details_url event filename full_name head_branch head_sha "
    "html_url login message name patch path previous_filename ref runner_name sha state status target_url title",
    int: "id number run_attempt run_id size_in_bytes total_commits total_count workflow_id",
    dict: "actor app base closed_by commit committer head head_repository merge_base_commit output owner repo user",
    list: "files labels parents steps tree",
}
_TYPES = {name: kind for kind, names in _FIELDS.items() for name in names.split()}
_TIME = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.\d+)?(?:Z|[+-]\d\d:\d\d)")


class Unexpected(ApiError):
    def __init__(self, request: str, problem: str) -> None:
        super().__init__(f"the answer to {code(redact(request))} {problem}, so the server may not be GitHub")


class Record(dict[str, Any]):
    """One object of an answer. `record[key]` reads a field that must have a value, and `get` one that need not."""

    def __init__(self, fields: object, request: str) -> None:
        if not isinstance(fields, dict):
            raise Unexpected(request, "has something else in place of an object")
        super().__init__(fields)
        self.request = request

    def __getitem__(self, key: str) -> Any:
        if (value := self.get(key)) is None:
            raise Unexpected(self.request, f"has no `{key}`")
        return value

    def get(self, key: str, default: Any = None) -> Any:
        if (value := super().get(key)) is None:
            return default
        is_time = key.endswith("_at") or key == "date"
        is_sound = _TIME.fullmatch(str(value)) if is_time else isinstance(value, _TYPES.get(key, object))
        if not is_sound:
            raise Unexpected(self.request, f"has a `{key}` of another type")
        return with_records(value, self.request)


def with_records(value: object, request: str) -> Any:
    """Return the value, with a Record in place of each outermost object."""
    if isinstance(value, list):
        return [with_records(item, request) for item in value]
    return Record(value, request) if isinstance(value, dict) else value
