"""The fourth condition: the failed step had nothing more to do."""

import posixpath
from collections.abc import Iterator, Mapping

from ...model.findings import TEST, Call, Command, Finding
from ...model.known import Unavailable
from ...model.names import is_listed
from ...model.needs import FilesOf, ScriptsOf
from ...model.report import Condition, Unmet
from ...model.text import Safe, code
from ...tree.calls import call_in_package
from ...tree.paths import Tree, is_within, resolve
from ..case import Case
from ..evidence import NotFetched, Policy

MOST_PACKAGES = 6  # whose package.json is read, where the log does not show which one was used

Calls = Mapping[Command, Call | None]


def calls_of(case: Case) -> Calls:
    """Return the tool that each failed step calls, or None where the step may have had more to do."""
    calls = {}
    for command in case.diagnosis.commands:
        call = command.call
        if call and call.kind == "package-script":
            call = _in_package(call, case)
        has_failed_tests = any(one.category == TEST and one.step == command.step for one in case.diagnosis.findings)
        # A linter runs no tests, so those came from something before it, such as a file that was sourced.
        calls[command] = None if call and call.kind == "check" and has_failed_tests else call
    return calls


def is_waived(command: Command, policy: Policy) -> bool:
    return is_listed(command.step or "", policy.only_tests)


def unknown_work(case: Case, calls: Calls, policy: Policy) -> Iterator[Unmet]:
    if not calls:
        yield Unmet(Condition.PLAIN_COMMAND, f"the rest of {code(case.job.name)}")
    for command, call in calls.items():
        if call is None and not is_waived(command, policy):
            step = f"the step {code(command.step, 80)}" if command.step else "the command"
            yield Unmet(
                Condition.PLAIN_COMMAND, f"anything that {step} does after the failure", only_tests(command.step)
            )


def only_tests(step: Safe | None) -> str:
    """Return the advice for a step that is more than one plain call."""
    if step is None:
        return "This log does not show its whole script. If nothing follows the tests, give `classify` --only-tests."
    return f"Give each command a step of its own. If nothing follows the tests, list {code(step)} under `only-tests`."


def _in_package(call: Call, case: Case) -> Call | None:
    """The log does not show a step's working directory, so each package.json that may be meant must give a call."""
    try:
        paths = _manifests(call, case)
        needs = [ScriptsOf(path, sha) for path in paths for sha in case.versions_of(path)]
    except NotFetched:
        return None
    if len(paths) > MOST_PACKAGES:
        return None
    case.evidence.want(needs)
    answers = [case.evidence.get(need) for need in needs]
    if any(isinstance(answer, Unavailable) for answer in answers):
        return None
    packages = [answer for answer in answers if isinstance(answer, dict)]
    with_script = [scripts for scripts in packages if call.name in scripts]
    tools = [call_in_package(call.name, scripts) for scripts in with_script or packages]
    return tools[0] if tools and all(tools) else None


def _manifests(call: Call, case: Case) -> list[str]:
    files = case.evidence.require(FilesOf(case.job.run.sha), "the repository's files")
    tree = Tree(files or ())
    folders = tree.folders_with(["package.json"])
    if call.directory and (named := tree.folder(posixpath.normpath(call.directory))) in folders:
        folders = [folder for folder in folders if f"/{folder}".endswith(f"/{named}")]
    elif failing := [path for finding in case.diagnosis.findings for path in _files_of(finding, tree)]:
        folders = [folder for folder in folders if any(is_within(path, folder) for path in failing)]
    return [posixpath.join(folder, "package.json") for folder in folders]


def _files_of(finding: Finding, tree: Tree) -> list[str]:
    return resolve(finding.file, finding, tree) if finding.file else []
