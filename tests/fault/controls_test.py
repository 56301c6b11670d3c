"""The iss finds what each countermeasure is there to stop, once that is taken out."""

import json
import math
import os
import struct
import tempfile
import unittest
from pathlib import Path

from binary import sweep
from binary.rebuild import Recipe

from fault.controls import CONTROLS, Control
from fault.tool import cairn_fault
from fault.weakened import STAGED, WITHOUT

EDITS = WITHOUT | STAGED
RECIPES = {"rom": "ROM_RECIPE", "second-stage": "SECOND_STAGE_RECIPE"}

# A control stops at the first shard that proves it, unless the whole counts are wanted.
SHARDS = 1 if os.environ.get("CAIRN_WHOLE_CONTROLS") else 4

SECURITY_VERSION = 844
OTP_FILE_HEADER = b"CAIRNOTP" + struct.pack("<II", 1, 0)


def old_behind_new(folder: Path) -> Path:
    """Slot A has an old release with its version patched up, and slot B the same as signed."""
    cairn_fault(
        "run", "--scenario=patched-version", "--model=skip", "--sample=1", "-o", folder / "from"
    )
    patched = json.loads((folder / "from/campaign.json").read_text())["plan"]["boots"][0][
        "scenario"
    ]
    image = bytearray.fromhex(patched["slots"][0])
    (folder / "otp.bin").write_bytes(OTP_FILE_HEADER + bytes.fromhex(patched["otp"]))
    (folder / "new.img").write_bytes(image)
    image[SECURITY_VERSION] = 0
    (folder / "old.img").write_bytes(image)
    scenario = folder / "old-behind-new.hjson"
    scenario.write_text('{device: "otp.bin", slot_a: "new.img", slot_b: "old.img"}')
    return scenario


class ControlsTest(unittest.TestCase):
    def findings(self, control: Control, removed: tuple[str, ...], enough: float = math.inf) -> int:
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        edits = [edit for name in removed for edit in EDITS.get(name, [])]
        scenario = (
            old_behind_new(folder) if control.scenario == "old-behind-new" else control.scenario
        )
        command = ["run", f"--scenario={scenario}"]
        for binary in control.edited:
            built = Recipe(RECIPES[binary]).mutant(folder / binary, *edits)
            command.append(f"--{binary}={built.elf}")
        command += [f"--tie-off={name}" for name in removed if name not in EDITS]
        if control.faults is None:
            results = cairn_fault(*command, "--model=skip", "--sample=1", f"--output={folder}/0")
            return int(results["fault_free"][control.scenario]["kind"] == "bypass")

        model, function = control.faults
        command += [f"--model={model}", f"--function={function}", "--sample=1000000"]
        if control.faults_in_a_boot == 2:
            command[-1:] = ["--faults=2", "--exhaustive", "--sample=1"]
        found = tried = 0
        for shard in range(SHARDS):
            results = cairn_fault(
                *command, f"--shard={shard}/{SHARDS}", f"--output={folder}/{shard}"
            )
            self.assertNotIn(results["fault_free"][control.scenario]["kind"], ("bypass", "steered"))
            found += results[control.finds]
            tried += results["total"]
            if found >= enough and SHARDS > 1:
                break
        print(f"{control.tag} without {removed}: {found} {control.finds} in {tried}")
        return found


def add_test(number: int, control: Control) -> None:
    def test(self: ControlsTest) -> None:
        # With nothing else out, that is the shipped chip, in which the campaigns find nothing.
        before = self.findings(control, control.masks) if control.masks else 0
        self.assertGreater(
            self.findings(control, (control.without, *control.masks), before + 1), before
        )

    setattr(ControlsTest, f"test_{number:02}_without_{control.without.replace('-', '_')}", test)


for number, control in enumerate(CONTROLS):
    if sweep.IS_ON or not control.is_long:
        add_test(number, control)
