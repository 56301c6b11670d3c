"""A verdict comes only from a check under a trusted key, and does not outlast its passes."""

from binary.mutation import Mutation

from proofs.circuit import ProofTest

SOURCE = "hw/soc/image/image_verdicts.sv"

# Each with the claim that it must break.
MUTANTS = {
    "any word of OTP is a key": (
        "unearned_o",
        Mutation(SOURCE, "trusted_key_i == first", "trusted_key_i >= first"),
    ),
    "one pass is enough": ("unearned_o", Mutation(SOURCE, "&passes_q", "|passes_q")),
    "new operands keep the verdicts": (
        "stale_o",
        Mutation(SOURCE, "clear_i || operation_i == OpSelect", "clear_i"),
    ),
    "a check that fails keeps the last one's verdict": (
        "stale_o",
        Mutation(
            SOURCE,
            "spx_holds ? HardenedTrue : HardenedFalse",
            "spx_holds ? HardenedTrue : verdicts_q.spx",
        ),
    ),
}


class VerdictTest(ProofTest):
    top = "verdict_proof"

    def test_the_claims_hold_and_a_verdict_can_be_given(self) -> None:
        circuit, outputs = self.circuit(), ("unearned_o", "stale_o", "given_o")
        self.assertEqual(
            [name for name in outputs if circuit.can_follow_any_state(name)], ["given_o"]
        )

    def test_each_mutant_breaks_its_claim(self) -> None:
        for name, (claim, mutation) in MUTANTS.items():
            with self.subTest(name):
                self.assertTrue(self.circuit(mutation).can_follow_any_state(claim))
