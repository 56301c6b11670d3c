"""The ROM's enumerators and structure layouts, from its debug information."""

import re
from collections import defaultdict
from pathlib import Path

from binary.instruction import MASK
from binary.tools import binutil


class DebugInfo:
    def __init__(self, elf: Path) -> None:
        self._values: dict[str, set[int]] = defaultdict(set)
        structure = ""
        dump = binutil("readelf", "--debug-dump=info", elf)
        for tag, body in re.findall(r"\(DW_TAG_(\w+)\)\n((?:    <.*\n)*)", dump):
            if tag not in ("enumerator", "structure_type", "member"):
                continue
            fields = dict(re.findall(r"DW_AT_(\w+) *:.* (\S+)\n", body))
            name = fields.get("name", "")
            if tag == "enumerator":
                self._values[name].add(int(fields["const_value"], 0) & MASK)
            elif tag == "structure_type":
                structure = name
                if "byte_size" in fields:
                    self._values[f"sizeof {name}"].add(int(fields["byte_size"], 0))
            elif "data_member_location" in fields:
                self._values[f"{structure}.{name}"].add(int(fields["data_member_location"], 0))

    def constant(self, name: str) -> int:
        values = self._values[name]
        if len(values) != 1:
            raise LookupError(f"the debug information has {len(values)} values for {name}")
        return min(values)

    def size_of(self, structure: str) -> int:
        return self.constant(f"sizeof {structure}")

    def offset_of(self, structure: str, member: str) -> int:
        return self.constant(f"{structure}.{member}")
