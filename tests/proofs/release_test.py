"""The signing engine releases only hashes, and of a tree only what the signature needs."""

from binary import sweep
from binary.mutation import Mutation

from proofs.circuit import ProofTest

TREE = "hw/sign/sign_tree.sv"

# Each with the claim that it must break.
MUTANTS = {
    "every leaf's secret is output": (
        "secret_o",
        Mutation(TREE, "is_target && step_q == digit_q", "step_q == digit_q"),
    ),
    "a chain's earlier values are output too": (
        "secret_o",
        Mutation(TREE, "step_q == digit_q", "step_q <= digit_q"),
    ),
    "a chain ends a step early": ("secret_o", Mutation(TREE, "4'd1 : 4'd15", "4'd1 : 4'd14")),
    "the path holds the target's own leaf": (
        "misplaced_o",
        Mutation(TREE, "(target_i >> height_q) ^ 14'd1", "target_i >> height_q"),
    ),
    "a digest outlasts the next block": (
        "unhashed_o",
        Mutation("hw/sign/sign_keccak.sv", "clear || piece_i.kind != PieceNone", "is_node"),
    ),
    "chi has no guards": ("collision_o", Mutation("hw/sign/sign_chi_pkg.sv", "x < 3", "x < 5")),
}

QUICK = ("every leaf's secret is output", "chi has no guards")


class ReleaseTest(ProofTest):
    top = "release_proof"

    def test_the_claims_hold_and_a_chain_can_be_released(self) -> None:
        circuit = self.circuit()
        self.assertFalse(circuit.can_be_high_within("not_inductive_o", 2))
        self.assertFalse(circuit.can_follow_any_state("not_inductive_o"))
        self.assertFalse(circuit.can_follow_any_state("collision_o"))
        self.assertFalse(circuit.can_ever_be_high("unhashed_o"))
        self.assertTrue(circuit.can_be_high_within("released_o", 50))

    def test_each_mutant_breaks_its_claim(self) -> None:
        for name, (claim, mutation) in sweep.cases(MUTANTS, *QUICK).items():
            with self.subTest(name):
                self.assertTrue(self.circuit(mutation).can_be_high_within(claim, 50))
