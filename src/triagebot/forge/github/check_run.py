"""The bot's own check run, which carries its annotations. Raises ApiError."""

import hashlib
from collections.abc import Sequence

from ...model.ci import Pull
from ...model.report import Annotation
from ...model.text import counted, shorten
from .repository import Repository
from .shapes import OWN_CHECK

MOST_ANNOTATIONS = 50  # in one request


def annotate(repository: Repository, pull: Pull, annotations: Sequence[Annotation]) -> bool:
    """Return True if anything was written. An update would add to the old annotations, so a new run replaces them.

    The run is neutral: it may be filed under any workflow's run, which it must not turn red.
    """
    output = _output(annotations)
    digest = hashlib.sha256(repr(output).encode()).hexdigest()[:16]
    listed = repository.client.pages(
        f"{repository.path}/commits/{pull.head}/check-runs", "check_runs", check_name=OWN_CHECK
    )
    last = max((check for check in listed if check["name"] == OWN_CHECK), key=lambda check: check["id"], default=None)
    if (last and last.get("external_id") == digest) or not (last or annotations):
        return False
    body = {"name": OWN_CHECK, "head_sha": pull.head, "conclusion": "neutral", "external_id": digest, "output": output}
    repository.client.write("POST", f"{repository.path}/check-runs", body)
    return True


def _output(annotations: Sequence[Annotation]) -> dict[str, object]:
    cut = f" Only the first {MOST_ANNOTATIONS} are marked." if len(annotations) > MOST_ANNOTATIONS else ""
    return {
        "title": f"{counted(len(annotations), 'new failure')} in the source" if annotations else "Nothing to mark",
        "summary": f"This check only marks lines, and is no verdict. The comment on the pull request has that.{cut}",
        "annotations": [
            {
                "path": annotation.path,
                "start_line": annotation.line,
                "end_line": annotation.line,
                "annotation_level": "failure",
                "title": shorten(annotation.title, 255),
                "message": annotation.message,
            }
            for annotation in annotations[:MOST_ANNOTATIONS]
        ],
    }
