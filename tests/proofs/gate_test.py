"""The gate keeps the claims of gate_monitor.sv for ever, can open, and fails them when broken."""

import os
import tempfile
import unittest
from pathlib import Path

from binary.mutation import Mutation

from proofs.gate_model import GateModel

GATE = "hw/soc/gate/gate.sv"
FSM = "hw/soc/gate/gate_fsm.sv"

# Each with the claim that it must break.
MUTANTS = {
    "any second word will do": (
        "without_words_o",
        Mutation(FSM, "(classical_q ^ second) == UnlockWord", "second != '0"),
    ),
    "an erased enable word turns SLH-DSA off": (
        "without_words_o",
        Mutation(
            FSM,
            "spx_enable_i == SpxOffWord ? spx_enable_i",
            "spx_enable_i inside {SpxOffWord, 32'b0} ? SpxOffWord",
        ),
    ),
    "a word may straddle the end": (
        "outside_range_o",
        Mutation("hw/soc/gate/gate_pkg.sv", "{addr, 2'b11} <", "{addr, 2'b00} <"),
    ),
    "the second copy of the range is ignored": (
        "outside_range_o",
        Mutation("hw/soc/gate/gate_code_range.sv", "range_q == ~inverse_q", "1'b1"),
    ),
    "one pass is enough": ("not_hashed_o", Mutation(GATE, "&covered", "|covered")),
    "a run of fetches may have gaps": (
        "not_hashed_o",
        Mutation("hw/soc/gate/gate_witness.sv", "addr == run_o.limit", "addr >= run_o.limit"),
    ),
    "the wait is a cycle short": (
        "too_soon_o",
        Mutation(FSM, "state_d = StSettle4;", "state_d = StOpen;"),
    ),
    "a wrong classical word may be tried again": (
        "after_wrong_try_o",
        Mutation(FSM, "? StArmed : StShut", "? StArmed : StClosed"),
    ),
    "an alert during the wait is lost": (
        "after_alert_o",
        Mutation(FSM, "if (shut_i ||", "if ((shut_i && state_q != StSettle3) ||"),
    ),
    "code counts as running before it is fetched": (
        "further_too_early_o",
        Mutation(FSM, "if (fetched_i)", "if (1'b1)"),
    ),
    "a fetch is both granted and refused": (
        "bad_answer_o",
        Mutation(GATE, "&& !allowed && !settling", "&& !settling"),
    ),
}


class GateTest(unittest.TestCase):
    def model(self, mutation: Mutation | None = None) -> GateModel:
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        return GateModel([Path(path) for path in os.environ["DESIGN"].split()], folder, mutation)

    def test_the_claims_hold_and_the_gate_can_open(self) -> None:
        model = self.model()
        self.assertTrue(model.is_proved(), "a claim is broken, or gate_proof.sv needs a new lemma")
        for output in ("opens_with_spx_o", "opens_without_spx_o", "opens_further_o"):
            with self.subTest(output):
                self.assertTrue(model.can_be_high(output))

    def test_each_mutant_breaks_its_claim(self) -> None:
        for name, (claim, mutation) in MUTANTS.items():
            with self.subTest(name):
                model = self.model(mutation)
                self.assertFalse(model.is_proved())
                # A lemma can fail on a sound design. A trace from reset shows a real fault.
                self.assertTrue(model.can_be_high(claim))
