"""The gate keeps the claims of gate_monitor.sv for ever, can open, and fails them when broken."""

from binary import sweep
from binary.mutation import Mutation

from proofs.circuit import Circuit, ProofTest

GATE = "hw/soc/gate/gate.sv"
FSM = "hw/soc/gate/gate_fsm.sv"

# Where a search from reset looks. A shorter trace fits too, after a longer reset.
SEARCH_CYCLE = 26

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
        "wrong_entry_o",
        Mutation(FSM, "if (fetched_i)", "if (1'b1)"),
    ),
    "a fetch is both granted and refused": (
        "bad_answer_o",
        Mutation(GATE, "&& !allowed && !settling && !entering", "&& !settling"),
    ),
    "one verdict is enough": (
        "without_verdicts_o",
        Mutation(
            GATE,
            "verdicts_i.classical == HardenedTrue &&",
            "verdicts_i.classical == HardenedTrue ||",
        ),
    ),
    "the first fetch may be anywhere in the code": (
        "wrong_entry_o",
        Mutation(GATE, "(at_entry || !layer2_i)", "1'b1"),
    ),
    "one pass may name the entry point": (
        "wrong_entry_o",
        Mutation("hw/soc/gate/gate_entry.sv", "entry_q == ~inverse_q", "1'b1"),
    ),
    "a translated image may start untranslated": (
        "wrong_translation_o",
        Mutation(GATE, "&& fetch_translated_i == entry.translated", ""),
    ),
    "the entry does not wait for the monitor": (
        "before_hand_off_o",
        Mutation(GATE, "(handed_off_i || !layer2_i)", "1'b1"),
    ),
    "the ROM may open a further range": (
        "after_wrong_write_o",
        Mutation(GATE, "(write_next && in_rom_i)", "1'b0"),
    ),
    "arming again leaves the stage unguarded": (
        "unconfined_o",
        Mutation(FSM, "if (rearm_i) state_d = StClosed;", "state_d = StRunning;"),
    ),
    "arming again keeps the witnesses": (
        "inherited_o",
        Mutation(
            GATE, ".clear_i (rearm_o), .hashed_i(hashed)", ".clear_i(1'b0), .hashed_i(hashed)"
        ),
    ),
    "arming again keeps the range": (
        "inherited_o",
        Mutation(
            GATE,
            ".clear_i (rearm_o), .write_start_i(write_start)",
            ".clear_i(1'b0), .write_start_i(write_start)",
        ),
    ),
    "a later stage may read all of flash": (
        "unconfined_o",
        Mutation("hw/soc/gate/gate_stage.sv", "start: hashed_i.start", "start: '0"),
    ),
}


def is_proved(circuit: Circuit) -> bool:
    """By induction: nothing is broken at reset, and no cycle is the first to break anything."""
    return not (
        circuit.can_be_high("broken_o", 0) or circuit.can_follow_any_state("newly_broken_o")
    )


class GateTest(ProofTest):
    top = "gate_proof"

    def test_the_claims_hold_and_the_gate_can_open(self) -> None:
        circuit = self.circuit()
        self.assertTrue(is_proved(circuit), "a claim is broken, or gate_proof.sv needs a new lemma")
        ways = ("with_spx", "without_spx", "further", "for_the_stage")
        for output in ways if sweep.IS_ON else ways[:1]:
            with self.subTest(output):
                self.assertTrue(circuit.can_be_high(f"opens_{output}_o", SEARCH_CYCLE))

    def test_each_mutant_breaks_its_claim(self) -> None:
        for name, (claim, mutation) in sweep.cases(MUTANTS, "one pass is enough").items():
            with self.subTest(name):
                circuit = self.circuit(mutation)
                self.assertFalse(is_proved(circuit))
                # A lemma can fail on a sound design. A trace from reset shows a real fault.
                self.assertTrue(circuit.can_be_high(claim, SEARCH_CYCLE))
