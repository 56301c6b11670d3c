"""A proof's top module as Yosys compiles it, and what Yosys's ABC can say of it."""

import os
import re
import tempfile
import unittest
from pathlib import Path

from binary.mutation import Mutation
from binary.tools import run

# Nothing is optimised, and whatever the source leaves undefined becomes a free input.
_COMPILE = """
read_slang --top {top} {arguments}
setattr -mod -unset keep_hierarchy
flatten
check -assert
memory_map
async2sync
dffunmap
aigmap
techmap
aigmap
setundef -anyseq
write_aiger -zinit -map {folder}/ports {folder}/model.aig
"""


class Circuit:
    def __init__(self, top: str, folder: Path, *mutations: Mutation) -> None:
        sources = [Path(path) for path in os.environ["DESIGN"].split()]
        includes = {f"-I{path.parent}" for path in sources if path.suffix == ".svh"}
        modules = [path for path in sources if path.suffix == ".sv"]
        for mutation in mutations:
            mutant = folder / Path(mutation.path).name
            original = mutant if mutant in modules else Path(mutation.path)
            mutant.write_text(mutation.apply(original.read_text()))
            modules[modules.index(original)] = mutant

        arguments = " ".join([*sorted(includes), *map(str, modules)])
        run("yosys", "-qq", "-p", _COMPILE.format(top=top, arguments=arguments, folder=folder))
        ports = re.findall(r"^output (\d+) 0 (\w+)$", (folder / "ports").read_text(), re.MULTILINE)
        self._folder = folder
        self._outputs = {name: int(index) for index, name in ports}

    def can_be_high(self, output: str, cycle: int) -> bool:
        """Whether some inputs raise `output` in that cycle. Cycle 0 is the reset."""
        report = self._abc(output, f"bmc3 -S {cycle} -F {cycle + 1}")
        if re.search(rf"Output 0 of miter .* was asserted in frame {cycle}\.", report):
            return True
        if f"No output asserted in {cycle + 1} frames" in report:
            return False
        raise RuntimeError(f"ABC gave no answer:\n{report}")

    def can_follow_any_state(self, output: str) -> bool:
        """Whether two cycles, from any state at all, can raise `output` in the second."""
        second_cycle = "frames -F 2; comb -l; cone -O 1"
        # Kissat aborts on an output that is already a constant.
        if "UNSATISFIABLE" in self._abc(output, f"{second_cycle}; dsat -C 1"):
            return False
        report = self._abc(output, f"{second_cycle}; &get; &kissat")
        if found := re.search(r"Result: (Unsatisfiable|Satisfiable)\.", report):
            return found[1] == "Satisfiable"
        raise RuntimeError(f"ABC gave no answer:\n{report}")

    def can_ever_be_high(self, output: str) -> bool:
        """Whether any run from reset, however long, raises `output`."""
        report = self._abc(output, "pdr")
        if "Property proved" in report or "was asserted in frame" in report:
            return "Property proved" not in report
        raise RuntimeError(f"ABC gave no answer:\n{report}")

    def can_be_high_within(self, output: str, cycles: int) -> bool:
        """Whether some run from reset raises `output` in so many cycles."""
        report = self._abc(output, f"bmc3 -F {cycles}")
        if "was asserted in frame" in report or "No output asserted" in report:
            return "was asserted in frame" in report
        raise RuntimeError(f"ABC gave no answer:\n{report}")

    def _abc(self, output: str, commands: str) -> str:
        select = f"read model.aig; &get; &cone -O {self._outputs[output]}; &put"
        return run("yosys-abc", "-s", "-q", f"{select}; {commands}", folder=self._folder)


class ProofTest(unittest.TestCase):
    top: str

    def circuit(self, *mutations: Mutation) -> Circuit:
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        return Circuit(self.top, folder, *mutations)
