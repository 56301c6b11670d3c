"""gate_proof.sv as Yosys compiles it, and the questions that Yosys's ABC answers about it."""

import re
from pathlib import Path

from binary.mutation import Mutation
from binary.tools import run

# Where a search from reset looks. A shorter trace fits too, after a longer reset.
SEARCH_CYCLE = 16

# Nothing is optimised, and whatever the source leaves undefined becomes a free input.
_COMPILE = """
read_slang --top gate_proof {arguments}
check -assert
async2sync
dffunmap
aigmap
techmap
aigmap
setundef -anyseq
write_aiger -zinit -map {folder}/ports {folder}/model.aig
"""


class GateModel:
    def __init__(self, sources: list[Path], folder: Path, mutation: Mutation | None = None) -> None:
        includes = {f"-I{path.parent}" for path in sources if path.suffix == ".svh"}
        modules = [path for path in sources if path.suffix == ".sv"]
        if mutation:
            original = Path(mutation.path)
            mutant = folder / original.name
            mutant.write_text(mutation.apply(original.read_text()))
            modules[modules.index(original)] = mutant

        arguments = " ".join([*sorted(includes), *map(str, modules)])
        run("yosys", "-qq", "-p", _COMPILE.format(arguments=arguments, folder=folder))
        ports = re.findall(r"^output (\d+) 0 (\w+)$", (folder / "ports").read_text(), re.MULTILINE)
        self._folder = folder
        self._outputs = {name: int(index) for index, name in ports}

    def can_be_high(self, output: str, cycle: int = SEARCH_CYCLE) -> bool:
        """Whether some inputs raise `output` in that cycle. Cycle 0 is the reset."""
        report = self._abc(output, f"bmc3 -S {cycle} -F {cycle + 1}")
        if re.search(rf"Output 0 of miter .* was asserted in frame {cycle}\.", report):
            return True
        if f"No output asserted in {cycle + 1} frames" in report:
            return False
        raise RuntimeError(f"ABC gave no answer:\n{report}")

    def is_proved(self) -> bool:
        """By induction: nothing is broken at reset, and no cycle is the first to break anything."""
        if self.can_be_high("broken_o", cycle=0):
            return False
        # Two cycles from any state at all; the output of the second.
        report = self._abc("newly_broken_o", "frames -F 2; comb -l; cone -O 1; &get; &kissat")
        if found := re.search(r"Result: (Unsatisfiable|Satisfiable)\.", report):
            return found[1] == "Unsatisfiable"
        raise RuntimeError(f"ABC gave no answer:\n{report}")

    def _abc(self, output: str, commands: str) -> str:
        select = f"read model.aig; &get; &cone -O {self._outputs[output]}; &put"
        return run("yosys-abc", "-s", "-q", f"{select}; {commands}", folder=self._folder)
