"""Say why a process died, by the names in `patterns/knowledge/crashes.yml`."""

from collections.abc import Sequence

from ..knowledge import entries

Explained = tuple[str | None, int | None]  # the reason, and the address at fault if that means something

_FAULTS = ("SIGSEGV", "SIGBUS", "SIGFPE", "SIGILL", "SIGTRAP")  # the signals that come with an address
_ACCESS_VIOLATION, _IN_PAGE_ERROR, _FAST_FAIL = 0xC0000005, 0xC0000006, 0xC0000409
_REQUESTED = (0xFFFFFFFF, 0x43507378, 0x0517A7ED)  # Breakpad's code for "no crash", and Crashpad's two


def of_exit_code(code: int) -> str | None:
    """Name an exit code. A shell gives 128 plus the signal, Python minus the signal, and Windows a status."""
    return _name("linux-signals", -code if code < 0 else code - 128) or _name("windows-statuses", code & 0xFFFFFFFF)


def explain(os: str | None, code: int, flags: int, address: int, parameters: Sequence[int]) -> Explained:
    """Say why a process crashed, from a minidump's exception record."""
    if code in _REQUESTED:
        return None, None
    if os == "windows":
        return _windows(code, address, parameters)
    if os in ("macos", "ios"):
        return _mac(code, flags, address, parameters)
    signal = _name("linux-signals", code) or f"signal {code}"
    if signal not in _FAULTS:
        return signal, None  # the address field holds the sender's process id
    return _joined(signal, _name("linux-signal-codes", [code, flags])), address


def _windows(code: int, address: int, parameters: Sequence[int]) -> Explained:
    status = _name("windows-statuses", code) or f"exception {code:#010x}"
    if code in (_ACCESS_VIOLATION, _IN_PAGE_ERROR) and len(parameters) >= 2:
        access = _name("windows-accesses", parameters[0])
        return (f"{status}_{access}" if access else status), parameters[1]
    if code == _FAST_FAIL and parameters:
        return f"FAST_FAIL_{_name('windows-fast-fails', parameters[0]) or parameters[0]}", None
    return status, address


def _mac(code: int, flags: int, address: int, parameters: Sequence[int]) -> Explained:
    if code in (0, 10) and len(parameters) >= 2 and parameters[0] == 10:  # Crashpad wraps a signal in EXC_CRASH
        return _joined("EXC_CRASH", _name("mac-signals", parameters[1] >> 24 & 0xFF)), None
    exception = _name("mach-exceptions", code) or f"exception {code:#x}"
    return _joined(exception, _name("mach-codes", [code, flags])), address


def _name(table: str, number: int | list[int]) -> str | None:
    return next((name for name, known in entries()[table].items() if known == number), None)


def _joined(name: str, detail: str | None) -> str:
    return f"{name} / {detail}" if detail else name
