"""Why and where a process crashed, from a minidump. Its memory, command line and environment are never looked at."""

import re
import struct
import uuid
from dataclasses import dataclass

from . import reasons
from .limits import Unreadable

MAGIC = b"MDMP"

_MODULES, _EXCEPTION, _SYSTEM = 4, 6, 7
_MODULE_SIZE = 108
_MOST_STREAMS = _MOST_MODULES = 4096
_LONGEST_NAME = 4096
_SYSTEMS = {1: "windows", 2: "windows", 0x8101: "macos", 0x8102: "ios", 0x8201: "linux", 0x8203: "android"}
_CPUS = {0: "x86", 5: "arm", 9: "amd64", 12: "arm64", 0x8003: "arm64"}
_INSTRUCTION_POINTERS = {"x86": "<184xI", "amd64": "<248xQ", "arm": "<64xI", "arm64": "<264xQ"}  # in a thread's context


@dataclass(frozen=True)
class Module:
    name: str
    base: int
    size: int
    debug_id: str | None


@dataclass(frozen=True)
class Dump:
    os: str | None
    cpu: str | None
    modules: tuple[Module, ...]
    reason: str | None = None
    address: int | None = None
    module: Module | None = None
    offset: int | None = None


def parse(data: bytes) -> Dump:
    if not data.startswith(MAGIC):
        raise Unreadable("it is not a minidump" if data else "it is empty")
    try:
        return _dump(memoryview(data))
    except struct.error:
        raise Unreadable("the dump is cut short or damaged") from None


def _dump(data: memoryview) -> Dump:
    streams = _streams(data)
    cpu_code, os_code = struct.unpack_from("<H18xI", streams.get(_SYSTEM, data[:0]))
    os, cpu = _SYSTEMS.get(os_code), _CPUS.get(cpu_code)
    modules = _modules(data, streams[_MODULES]) if _MODULES in streams else ()
    if _EXCEPTION not in streams:
        return Dump(os, cpu, modules)
    code, flags, address, count, *parameters, size, start = struct.unpack_from("<8xII8xQI4x15QII", streams[_EXCEPTION])
    reason, address = reasons.explain(os, code, flags, address, parameters[:count])
    if address is not None and cpu in ("x86", "arm"):
        address &= 0xFFFFFFFF  # writers extend its sign
    context = _part(data, start, size)
    if cpu is None or not context:
        return Dump(os, cpu, modules, reason, address)
    (pointer,) = struct.unpack_from(_INSTRUCTION_POINTERS[cpu], context)
    module = next((loaded for loaded in modules if 0 <= pointer - loaded.base < loaded.size), None)
    return Dump(os, cpu, modules, reason, address, module, pointer - module.base if module else None)


def _streams(data: memoryview) -> dict[int, memoryview]:
    """Return the dump's streams by kind. Even the unused ones are checked, since that reveals a cut file."""
    count, start = struct.unpack_from("<8xII", data)
    if count > _MOST_STREAMS:
        raise struct.error
    directory = struct.iter_unpack("<III", _part(data, start, 12 * count))
    return {kind: _part(data, at, size) for kind, size, at in directory if kind}


def _modules(data: memoryview, stream: memoryview) -> tuple[Module, ...]:
    (count,) = struct.unpack_from("<I", stream)
    if count > _MOST_MODULES:
        raise struct.error
    padding = 4 if len(stream) == 8 + count * _MODULE_SIZE else 0
    records = struct.iter_unpack("<QI8xI52xII24x", _part(stream, 4 + padding, count * _MODULE_SIZE))
    return tuple(
        Module(_file_name(data, name_at), base, size, _debug_id(_part(data, record_at, record_size)))
        for base, size, name_at, record_size, record_at in records
    )


def _file_name(data: memoryview, start: int) -> str:
    (size,) = struct.unpack_from("<I", data[start:])
    path = str(_part(data, start + 4, size)[-_LONGEST_NAME:], "utf-16-le", "replace")
    return re.split(r"[/\\]", path)[-1][:200]


def _debug_id(codeview: memoryview) -> str | None:
    """Return a module's id as a symbol file's first line spells it."""
    kind, identifier = bytes(codeview[:4]), bytes(codeview[4:20]).ljust(16, b"\0")
    if kind not in (b"RSDS", b"LEpB"):
        return None
    age = struct.unpack_from("<20xI", codeview)[0] if kind == b"RSDS" else 0
    return f"{uuid.UUID(bytes_le=identifier).hex}{age:x}".upper()


def _part(data: memoryview, start: int, size: int) -> memoryview:
    if size and start + size > len(data):
        raise struct.error
    return data[start : start + size]
