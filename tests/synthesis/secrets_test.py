"""Where the signing engine's secrets can go, by the wires of its netlist."""

import os
import tempfile
import unittest
from pathlib import Path

from asic.blocks import BLOCKS
from asic.design import Design, Sources, yosys
from asic.measure import Library, mapped
from binary.mutation import Mutation

from synthesis.netlist import Net, Netlist

GATES = "proc; setattr -mod -unset keep_hierarchy; flatten; opt -fast; memory; techmap; opt -fast"
# The key registers by their outputs, which have their shares in the same order as the state has.
KEYS, STATE = ("u_keys.seed_o", "u_keys.prf_o"), "u_core.state_q"
REVEALED = ("u_reveal.most_q", "u_reveal.last_q")


def shares_that_meet(netlist: Netlist, *registers: str) -> int:
    """How many nets see all three shares within a cycle, be they of any bit of any of these."""
    shares: list[list[Net]] = [[], [], []]
    for bits in map(netlist.bits, registers):
        if len(bits) % 3 or len(set(bits) & netlist.stored) != len(bits):
            raise ValueError("each bit of each share must have a flip-flop of its own")
        for number, share in enumerate(shares):
            share += bits[number * len(bits) // 3 :][: len(bits) // 3]
    return len(set.intersection(*(netlist.reach(share, cycles=False) for share in shares)))


def escapes(netlist: Netlist, *hash_states: str) -> list[str]:
    """The ways out, for a key or the device's secret, that are not through a hash core's state and
    then the registers of sign_reveal."""
    secrets = [bit for name in KEYS for bit in netlist.bits(name)] + netlist.bits("identity_i")[
        1:33
    ]
    public = netlist.outputs | set(netlist.bits("u_store.node_o"))
    states = [bit for name in hash_states for bit in netlist.bits(name)]
    revealed = {bit for name in REVEALED for bit in netlist.bits(name)}
    if not public & netlist.reach(secrets, cycles=True):
        raise ValueError("not even a hash of a key gets out")
    ways = {
        "round the hash": (public | revealed) & netlist.reach(secrets, cycles=True, cut=states),
        "round sign_reveal": public & netlist.reach(secrets, cycles=True, cut=revealed),
    }
    return [name for name, nets in ways.items() if nets]


class SecretsTest(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.sources = Sources(Path(os.environ["SOURCES"]), Path.cwd())

    def netlist(self, design: Design, script: str) -> Netlist:
        yosys(f"{script}\nwrite_json netlist.json", self.folder)
        return Netlist(self.folder / "netlist.json", design.top)

    def plain_gates(self, design: Design, *mutations: Mutation) -> Netlist:
        script = design.read(self.sources)
        for mutation in mutations:
            mutant = self.folder / Path(mutation.path).name
            mutant.write_text(mutation.apply(Path(mutation.path).read_text()))
            script = script.replace(str(Path.cwd() / mutation.path), str(mutant))
        return self.netlist(design, f"{script}\n{GATES}")

    def test_on_the_cells_no_gate_sees_three_shares_and_no_key_escapes(self) -> None:
        design = BLOCKS["sign-masked"].design
        Library().set_up(self.folder)
        netlist = self.netlist(design, mapped(design, self.sources) + "read_liberty -lib cells.lib")
        self.assertEqual([len(netlist.bits(it)) // 3 for it in (*KEYS, STATE)], [256, 256, 1600])
        self.assertEqual(shares_that_meet(netlist, *KEYS, STATE), 0)
        self.assertEqual(escapes(netlist, STATE), [])

    def test_with_sha2_too(self) -> None:
        netlist = self.plain_gates(BLOCKS["sign"].design)
        self.assertEqual(shares_that_meet(netlist, *KEYS, STATE), 0)
        self.assertEqual(escapes(netlist, STATE, "u_core.schedule_q"), [])

    def test_a_state_that_holds_still_joins_its_shares(self) -> None:
        rotating = "state_q[i] <= state_q[(i+1)%3] ^"
        mutation = Mutation("hw/sign/sign_keccak_core.sv", rotating, "state_q[i] <= state_q[i] ^")
        netlist = self.plain_gates(Design("sign_keccak_core"), mutation)
        self.assertGreaterEqual(shares_that_meet(netlist, "state_q"), 3 * 1600)

    def test_a_wire_from_a_key_to_the_result_is_found(self) -> None:
        old = "(request_i.word),"
        mutation = Mutation("hw/sign/sign_vault.sv", old, "(request_i.word ^ secret_prf[0][0][0]),")
        netlist = self.plain_gates(BLOCKS["sign-unmasked"].design, mutation)
        self.assertEqual(escapes(netlist, STATE), ["round the hash", "round sign_reveal"])
