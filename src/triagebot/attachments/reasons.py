"""Names for the numbers by which each system says why a process died."""

from collections.abc import Sequence

Explained = tuple[str | None, int | None]  # the reason, and the address at fault where that means something

_SIGNALS = {
    3: "SIGQUIT",
    4: "SIGILL",
    5: "SIGTRAP",
    6: "SIGABRT",
    8: "SIGFPE",
    9: "SIGKILL",
    11: "SIGSEGV",
    15: "SIGTERM",
}
_LINUX_SIGNALS = _SIGNALS | {7: "SIGBUS", 13: "SIGPIPE", 31: "SIGSYS"}
_MAC_SIGNALS = _SIGNALS | {10: "SIGBUS", 12: "SIGSYS", 13: "SIGPIPE"}
_LINUX_CODES = {
    "SIGSEGV": {1: "SEGV_MAPERR", 2: "SEGV_ACCERR"},
    "SIGBUS": {1: "BUS_ADRALN", 2: "BUS_ADRERR", 3: "BUS_OBJERR"},
    "SIGFPE": {1: "FPE_INTDIV", 2: "FPE_INTOVF", 3: "FPE_FLTDIV", 4: "FPE_FLTOVF", 7: "FPE_FLTINV"},
    "SIGILL": {1: "ILL_ILLOPC", 2: "ILL_ILLOPN", 5: "ILL_PRVOPC"},
}
_MACH_EXCEPTIONS = {
    1: "EXC_BAD_ACCESS",
    2: "EXC_BAD_INSTRUCTION",
    3: "EXC_ARITHMETIC",
    5: "EXC_SOFTWARE",
    6: "EXC_BREAKPOINT",
    10: "EXC_CRASH",
    11: "EXC_RESOURCE",
    12: "EXC_GUARD",
}
_MACH_CODES = {
    (1, 1): "KERN_INVALID_ADDRESS",
    (1, 2): "KERN_PROTECTION_FAILURE",
    (1, 10): "KERN_MEMORY_ERROR",
    (1, 13): "EXC_I386_GPFLT",
    (5, 0x10002): "SIGABRT",
}
_ACCESS_VIOLATION, _IN_PAGE_ERROR, _FAST_FAIL = 0xC0000005, 0xC0000006, 0xC0000409
_WINDOWS_STATUSES = {
    0x40000015: "STATUS_FATAL_APP_EXIT",
    0x80000002: "EXCEPTION_DATATYPE_MISALIGNMENT",
    0x80000003: "EXCEPTION_BREAKPOINT",
    _ACCESS_VIOLATION: "EXCEPTION_ACCESS_VIOLATION",
    _IN_PAGE_ERROR: "EXCEPTION_IN_PAGE_ERROR",
    0xC0000008: "EXCEPTION_INVALID_HANDLE",
    0xC000000D: "STATUS_INVALID_PARAMETER",
    0xC0000017: "STATUS_NO_MEMORY",
    0xC000001D: "EXCEPTION_ILLEGAL_INSTRUCTION",
    0xC000008E: "EXCEPTION_FLT_DIVIDE_BY_ZERO",
    0xC0000094: "EXCEPTION_INT_DIVIDE_BY_ZERO",
    0xC0000095: "EXCEPTION_INT_OVERFLOW",
    0xC0000096: "EXCEPTION_PRIV_INSTRUCTION",
    0xC00000FD: "EXCEPTION_STACK_OVERFLOW",
    0xC0000374: "STATUS_HEAP_CORRUPTION",
    _FAST_FAIL: "STATUS_STACK_BUFFER_OVERRUN",
    0xE06D7363: "Unhandled C++ exception",
}
_ACCESSES = {0: "_READ", 1: "_WRITE", 8: "_EXEC"}
_FAST_FAILS = {
    2: "STACK_COOKIE_CHECK_FAILURE",
    3: "CORRUPT_LIST_ENTRY",
    5: "INVALID_ARG",
    7: "FATAL_APP_EXIT",
    8: "RANGE_CHECK_FAILURE",
    10: "GUARD_ICALL_CHECK_FAILURE",
}
_REQUESTED = (0xFFFFFFFF, 0x43507378, 0x0517A7ED)  # Breakpad's code for "no crash", and Crashpad's two


def of_exit_code(code: int) -> str | None:
    """Name an exit code. A shell gives 128 plus the signal, Python minus the signal, and Windows a status."""
    return _LINUX_SIGNALS.get(-code if code < 0 else code - 128) or _WINDOWS_STATUSES.get(code & 0xFFFFFFFF)


def explain(os: str | None, code: int, flags: int, address: int, parameters: Sequence[int]) -> Explained:
    """Say why a process crashed, from a minidump's exception record."""
    if code in _REQUESTED:
        return None, None
    if os == "windows":
        return _windows(code, address, parameters)
    if os in ("macos", "ios"):
        return _mac(code, flags, address, parameters)
    signal = _LINUX_SIGNALS.get(code, f"signal {code}")
    if signal not in _LINUX_CODES and signal != "SIGTRAP":
        return signal, None  # the address field holds the sender's process id
    return _joined(signal, _LINUX_CODES.get(signal, {}).get(flags)), address


def _windows(code: int, address: int, parameters: Sequence[int]) -> Explained:
    status = _WINDOWS_STATUSES.get(code, f"exception {code:#010x}")
    if code in (_ACCESS_VIOLATION, _IN_PAGE_ERROR) and len(parameters) >= 2:
        return status + _ACCESSES.get(parameters[0], ""), parameters[1]
    if code == _FAST_FAIL and parameters:
        return f"FAST_FAIL_{_FAST_FAILS.get(parameters[0], parameters[0])}", None
    return status, address


def _mac(code: int, flags: int, address: int, parameters: Sequence[int]) -> Explained:
    if code in (0, 10) and len(parameters) >= 2 and parameters[0] == 10:  # Crashpad wraps a signal in EXC_CRASH
        return _joined("EXC_CRASH", _MAC_SIGNALS.get(parameters[1] >> 24 & 0xFF)), None
    return _joined(_MACH_EXCEPTIONS.get(code, f"exception {code:#x}"), _MACH_CODES.get((code, flags))), address


def _joined(name: str, detail: str | None) -> str:
    return f"{name} / {detail}" if detail else name
