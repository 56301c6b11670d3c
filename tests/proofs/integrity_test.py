"""Any one flip between the source of check bits and their checker raises the alert."""

from binary import sweep
from binary.mutation import Mutation

from proofs.circuit import ProofTest

PACKAGE = "hw/soc/integrity/integrity_pkg.sv"
INITIATOR = "hw/soc/integrity/integrity_initiator.sv"
SRAM = "hw/soc/cairn_sram.sv"

CLAIMS = ("missed_o", "served_o", "miscount_o", "strayed_o", "false_alert_o")

# Each with the claim that it must break.
MUTANTS = {
    "byte enables have no check bit": (
        "missed_o",
        Mutation(PACKAGE, "write, ^be}", "write, 1'b0}"),
    ),
    "stored data is not checked": (
        "missed_o",
        Mutation(PACKAGE, "return request.write &&", "return 1'b0 &&"),
    ),
    "a word is not bound to its address": (
        "missed_o",
        Mutation(PACKAGE, "{addr, 1'b0, error}", "{31'b0, error}"),
    ),
    "the initialisation's count is not checked": (
        "miscount_o",
        Mutation(SRAM, "init_alert ||", ""),
    ),
    "the error bit is not bound": ("missed_o", Mutation(PACKAGE, "1'b0, error}", "2'b0}")),
    "a response's word is not checked": (
        "missed_o",
        Mutation(INITIATOR, "response_i.valid && !is_codeword", "1'b0 && !is_codeword"),
    ),
    "a response need not be asked for": (
        "missed_o",
        Mutation(INITIATOR, "response_i.valid != due ||", ""),
    ),
    "a byte store mends the rest of its word": (
        "missed_o",
        Mutation(SRAM, "(have_old_q && !is", "(1'b0 && !is"),
    ),
    "SRAM makes its check bits as it is read": (
        "missed_o",
        Mutation(
            SRAM,
            ".word_i (stored), .response_o(read_response)",
            ".word_i(bind_to(whole(old_addr_q), 1'b0, encode(stored.data))),"
            " .response_o(read_response)",
        ),
    ),
    "a damaged fetch goes on to the gate": (
        "served_o",
        Mutation("hw/soc/cairn_request_stage.sv", "held_q && !alert_o", "held_q"),
    ),
    "a memory's last word may join another answer": (
        "strayed_o",
        Mutation("hw/soc/cairn_read_answer.sv", "granted_q && !refused_q", "granted_q"),
    ),
    "the core may get the image controller's word": (
        "strayed_o",
        Mutation("hw/soc/cairn_data_bus.sv", "for_core_q && !for_image_q", "!for_image_q"),
    ),
    "a response is not unbound from its own address": (
        "false_alert_o",
        Mutation(INITIATOR, "bind_to(addr_q,", "bind_to(addr_i,"),
    ),
}


class IntegrityTest(ProofTest):
    top = "integrity_proof"

    def test_the_claims_hold_and_a_transfer_can_succeed(self) -> None:
        circuit = self.circuit()
        self.assertEqual([claim for claim in CLAIMS if circuit.can_follow_any_state(claim)], [])
        self.assertTrue(circuit.can_follow_any_state("clean_transfer_o"))

    def test_each_mutant_breaks_its_claim(self) -> None:
        for name, (claim, mutation) in sweep.cases(MUTANTS, "the error bit is not bound").items():
            with self.subTest(name):
                self.assertTrue(self.circuit(mutation).can_follow_any_state(claim))
