"""Tell each file's kind, and read those that can help."""

import re
from collections.abc import Iterator
from typing import Literal

import webencodings

from ..model.attachments import Attachment, Crash, ErrorLog, Frame, Linked, Skipped, TestResults
from ..redact import redact
from . import error_logs, limits, minidump, stackwalk, symbols
from .limits import MB, Unreadable
from .members import Listing, Member
from .reports.bazel import with_attempts_as_retries
from .reports.read import COPIED_AS_JUNIT, check_other_format, is_report, other_format, read_report

_CORE = re.compile(rb"\x7fELF.{12}(?:\x04\0|\0\x04)|\xcf\xfa\xed\xfe.{8}\x04\0\0\0", re.DOTALL)
_PICKLE = re.compile(rb"\x80[\x02-\x05]")
_PICKLE_NAME = re.compile(r"trace|rank|\.(?:pkl|pickle)$")


def read_attachments(files: Listing, symbol_files: Listing | None = None) -> tuple[Attachment, ...]:
    """Read the files that can help. Symbols for dumps are looked for in both listings."""
    symbol_files = symbol_files or []
    reader = _AttachmentReader([*symbol_files, *files])
    notes = [Skipped(name=file.name, why=file.why) for file in symbol_files if isinstance(file, Skipped)]
    found = [attachment for file in files for attachment in reader.read(file)]
    return (*with_attempts_as_retries(found), *notes)


class _AttachmentReader:
    def __init__(self, everything: Listing) -> None:
        files = [file for file in everything if isinstance(file, Member)]
        self._symbols = symbols.SymbolFiles(files)
        self._has_junit_copies = any(re.search(r"(?:^|/)TEST-[^/]*\.xml$", file.origin["name"]) for file in files)
        self._unpacked = self._records = self._walked = 0

    def read(self, file: Member | Skipped) -> Iterator[Attachment]:
        if isinstance(file, Skipped):
            yield file
            return
        try:
            for attachment in self._by_kind(file):
                self._records += _records_in(attachment)
                yield attachment
        except Unreadable as problem:
            yield Skipped(**file.origin, why=str(problem), may_hide_failure=True)

    def _by_kind(self, file: Member) -> Iterator[Attachment]:
        path, head = file.origin["name"], file.head
        name = path.rpartition("/")[2]
        opening, _ = webencodings.decode(head, "utf-8")
        if name.startswith("._"):  # macOS keeps a file's attributes under its name
            return
        if kind := _kind_to_link(name, head):
            yield Linked(**file.origin, kind=kind)
        elif head.startswith(minidump.MAGIC) or name.lower().endswith(".dmp"):
            yield from self._crash(file)
        elif unread_format := other_format(head):
            if not (unread_format == COPIED_AS_JUNIT and self._has_junit_copies):
                check_other_format(unread_format, self._whole(file))
        elif is_report(name, head):
            yield from read_report(file.origin, self._whole(file))
        elif parse := error_logs.parser_for(path, opening):
            yield from error_logs.read(file.origin, parse, webencodings.decode(self._whole(file), "utf-8")[0])

    def _crash(self, file: Member) -> Iterator[Attachment]:
        data = self._whole(file)
        dump, stack = minidump.parse(data), tuple[Frame, ...]()
        site = Frame(module=redact(dump.module.name), offset=dump.offset) if dump.module else Frame()
        try:
            site = self._symbols.resolve(site, dump.module.debug_id) if dump.module else site
            if self._walked < limits.MOST_WALKED:
                self._walked += 1
                stack = stackwalk.stack(data, dump.modules, self._symbols)
        except Unreadable as problem:
            yield Skipped(**file.origin | {"name": redact(f"symbols for {file.origin['name']}")}, why=str(problem))
        yield Crash(
            **file.origin, os=dump.os, cpu=dump.cpu, reason=dump.reason, address=dump.address, site=site, stack=stack
        )

    def _whole(self, file: Member) -> bytes:
        if file.size > limits.LARGEST_FILE:
            raise Unreadable(f"it is over {limits.LARGEST_FILE // MB} MB")
        if self._records > limits.MOST_JOB_RECORDS:
            raise Unreadable(f"the job's files hold over {limits.MOST_JOB_RECORDS:,} failures")
        if self._unpacked + file.size > limits.MOST_UNPACKED:
            raise Unreadable(f"the job's files unpack to over {limits.MOST_UNPACKED // MB} MB")
        self._unpacked += file.size
        return b"".join(file.chunks())


def _records_in(attachment: Attachment) -> int:
    if isinstance(attachment, TestResults):
        return len(attachment.failed) + len(attachment.retried)
    if isinstance(attachment, ErrorLog):
        return len(attachment.errors)
    return 1 if isinstance(attachment, Crash) else 0


def _kind_to_link(name: str, head: bytes) -> Literal["core", "hs-err", "pickle"] | None:
    if _CORE.match(head):
        return "core"
    if name.startswith("hs_err"):
        return "hs-err"
    return "pickle" if _PICKLE.match(head) and _PICKLE_NAME.search(name) else None
