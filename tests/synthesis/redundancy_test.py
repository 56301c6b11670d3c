"""Doubled and sparse state, and the checks on it, outlast sequential optimisation."""

import json
import os
import tempfile
import unittest
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from asic.design import Design, Sources, yosys

# `scorr` starts from all zeros, so a flip-flop that resets to one becomes its inverse first. The
# watched wires become the only outputs, which keeps their names and spares ABC the datapaths.
OPTIMISE = """
    {prepare}
    hierarchy -top {top}
    flatten
    delete -output {top}/o:*
    expose {watched}
    synth -top {top} -noabc -noshare
    dfflegalize -cell $_DFF_PN0_ 01 -cell $_DFF_P_ 01
    abc -dff -g simple -script +strash;scorr;map
    opt_merge
    opt_clean
    write_json netlist.json
"""

WITHOUT_BARRIERS = "setattr -mod -unset keep_hierarchy; setattr -unset keep_hierarchy"


@dataclass(frozen=True)
class Guarded:
    design: Design
    # Every bit of these must have a flip-flop of its own.
    registers: tuple[str, ...]
    # None of these may become a constant.
    checks: tuple[str, ...]


def pair(instance: str, *names: str) -> tuple[str, ...]:
    return tuple(f"{instance}.{name}" for name in names)


GUARDED = {
    "gate": Guarded(
        Design("gate"),
        (
            "u_fsm.state_q",
            *pair("u_code", "range_q", "inverse_q"),
            *pair("u_entry", "entry_q", "inverse_q"),
            *pair("u_stage.u_code", "range_q", "inverse_q"),
        ),
        ("code_agrees", "entry_agrees", "next_fault", "stage_fault", "witness_fault"),
    ),
    "verdicts": Guarded(Design("image_verdicts"), ("verdicts_q",), ()),
    "initialisation": Guarded(Design("cairn_sram_init"), ("count_q", "inverse_q"), ("alert_o",)),
    "hash sequencer": Guarded(
        Design("hash_engine", {}, ("hash_units", "hash_address", "hash_checksum", "hash_fetch")),
        ("status_q", *pair("u_sequencer", "state_q", "fresh_q", "fresh_inverse_q")),
        ("u_sequencer.fresh_differs",),
    ),
    "SHA-2": Guarded(
        Design("sha2_core"),
        ("step_q", "step_inverse_q", "adding_q", "adding_inverse_q"),
        ("error_o",),
    ),
    "Keccak": Guarded(Design("keccak_core"), ("step_q", "step_inverse_q"), ("error_o",)),
    "bignum": Guarded(
        Design(
            "bignum_engine",
            {},
            tuple(
                f"bignum_{part}"
                for part in ("store", "alu", "multiplier", "accumulator", "reducer")
            ),
        ),
        ("state_q", *pair("u_core", "u_sequencer.digit_q", "u_shadow.digit_q")),
        ("u_core.diverged",),
    ),
    "signing mode": Guarded(
        Design("sign_control"), ("mode_q", "mode_inverse_q"), ("mode_differs",)
    ),
    "signing steps": Guarded(
        Design("sign_sequencer", {}, ("sign_tree", "sign_stream", "sign_locator")),
        ("number_q", "count_q", "place_inverse_q"),
        ("fault_o",),
    ),
    "signing rounds": Guarded(
        Design("sign_keccak_core", {"Shares": 1}), ("round_q", "round_inverse_q"), ("error_o",)
    ),
    "identity": Guarded(
        Design("cairn_identity"), ("entries_q", "entries_inverse_q", "spoiled_q"), ()
    ),
    "answer": Guarded(Design("cairn_read_answer"), ("granted_q", "refused_q"), ()),
}


def losses(guarded: Guarded, folder: Path, *, barriers: bool) -> list[str]:
    """The registers and checks that synthesis has taken something from."""
    top = guarded.design.top
    prepare = "" if barriers else WITHOUT_BARRIERS
    watched = " ".join(f"{top}/w:{name}" for name in (*guarded.registers, *guarded.checks))
    read = guarded.design.read(Sources(Path(os.environ["SOURCES"]), Path.cwd()))
    yosys(read + OPTIMISE.format(prepare=prepare, top=top, watched=watched), folder)

    module = json.loads((folder / "netlist.json").read_text())["modules"][top]
    bits = {name: port["bits"] for name, port in module["ports"].items()}
    flip_flops = flip_flop_of_each_bit(list(module["cells"].values()))
    lost: list[str] = []
    taken: set[int | None] = {None}
    for name in guarded.registers:
        own = {flip_flops.get(bit) for bit in bits[name]} - taken
        taken |= own
        lost += [name] if len(own) < len(bits[name]) else []
    return lost + [name for name in guarded.checks if {"0", "1"} & set(bits[name])]


def flip_flop_of_each_bit(cells: list[Any]) -> dict[int, int | None]:
    """For each net that is a flip-flop's output, or the inverse of one."""
    found: dict[int, int | None] = {
        cell["connections"]["Q"][0]: index
        for index, cell in enumerate(cells)
        if "DFF" in cell["type"]
    }
    inverters = [cell["connections"] for cell in cells if cell["type"] == "$_NOT_"]
    return found | {pins["Y"][0]: found.get(pins["A"][0]) for pins in inverters}


class RedundancyTest(unittest.TestCase):
    def losses(self, guarded: Guarded, *, barriers: bool) -> list[str]:
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        return losses(guarded, folder, barriers=barriers)

    def test_no_copy_or_check_is_lost(self) -> None:
        for name, guarded in GUARDED.items():
            with self.subTest(name):
                self.assertEqual(self.losses(guarded, barriers=True), [])

    def test_each_design_loses_one_without_its_barriers(self) -> None:
        for name, guarded in GUARDED.items():
            with self.subTest(name):
                lost = self.losses(guarded, barriers=False)
                print(f"{name} loses {lost}")
                self.assertNotEqual(lost, [])
