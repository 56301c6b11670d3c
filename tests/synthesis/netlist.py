"""A flat netlist of single-bit cells, and what depends on what in it."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

Net = int


class Netlist:
    def __init__(self, file: Path, top: str) -> None:
        module = json.loads(file.read_text())["modules"][top]
        self._names = {
            name: net["bits"] for name, net in module["netnames"].items() if not net["hide_name"]
        }
        self._through_logic: dict[Net, set[Net]] = defaultdict(set)
        self._through_storage: dict[Net, set[Net]] = defaultdict(set)
        self.stored: set[Net] = set()
        for cell in module["cells"].values():
            pins: dict[str, list[Net]] = {"input": [], "output": []}
            for pin, nets in cell["connections"].items():
                pins[cell["port_directions"][pin]] += nets
            stores = "DFF" in cell["type"] or "cairn_ram" in cell["type"]
            self.stored.update(pins["output"] if stores else ())
            for net in pins["input"]:
                (self._through_storage if stores else self._through_logic)[net].update(
                    pins["output"]
                )
        ports = module["ports"].values()
        self.outputs = {
            net for port in ports if port["direction"] == "output" for net in port["bits"]
        }

    def bits(self, ending: str) -> list[Net]:
        """Of each signal or array whose name ends so, lowest first. A constant is no net."""
        pattern = re.compile(re.escape(ending) + r"(\[\d\])?$")
        found = [self._names[name] for name in sorted(self._names) if pattern.search(name)]
        if not found:
            raise KeyError(ending)
        return [bit for bits in found for bit in bits if isinstance(bit, int)]

    def reach(self, sources: Iterable[Net], *, cycles: bool, cut: Iterable[Net] = ()) -> set[Net]:
        """All that they drive: in one cycle, or in any number. It stops short of `cut`."""
        seen, barred = set(sources), set(cut)
        todo = list(seen)
        while todo:
            net = todo.pop()
            driven = self._through_logic[net] | (self._through_storage[net] if cycles else set())
            todo += driven - seen - barred
            seen |= driven - barred
        return seen
