"""Build the smallest minidump of any system and processor."""

import struct

SYSTEMS = {"windows": 2, "macos": 0x8101, "linux": 0x8201}
CPUS = {"x86": (0, "<184xI"), "amd64": (9, "<248xQ"), "arm64": (12, "<264xQ")}
BASE = 0x400000
DEBUG_ID = "0302010005040706" + "08090A0B0C0D0E0F" + "1"


def minidump(
    os, cpu, code, flags=0, address=0, parameters=(), offset=0x1010, module="C:\\shop\\till.exe", padded=False
):
    data = bytearray(32)

    def add(part):
        data.extend(part)
        return len(part), len(data) - len(part)

    name = module.encode("utf-16-le")
    _, name_at = add(struct.pack("<I", len(name)) + name)
    codeview = add(b"RSDS" + bytes(range(16)) + struct.pack("<I", 1))
    context = add(struct.pack(CPUS[cpu][1], BASE + offset))
    record = struct.pack("<QI8xI52xII24x", BASE, 0x10000, name_at, *codeview)
    given = [*parameters, *[0] * (15 - len(parameters))]
    streams = {
        7: add(struct.pack("<H18xI32x", CPUS[cpu][0], SYSTEMS[os])),
        4: add(struct.pack("<I4x" if padded else "<I", 1) + record),
        6: add(struct.pack("<8xII8xQI4x15QII", code, flags, address, len(parameters), *given, *context)),
    }
    _, directory = add(b"".join(struct.pack("<III", kind, *place) for kind, place in streams.items()))
    data[:16] = b"MDMP" + struct.pack("<III", 0xA793, len(streams), directory)
    return bytes(data)
