"""Each model on a program that is so short that its bypasses can be worked out by hand."""

from fault.small_target import FLASH, SmallTargetTest

CHECK = "bnez a0, refused"
ATTACKER = [{"address": FLASH, "size": 4}]


class ModelsTest(SmallTargetTest):
    def test_a_burst_passes_a_doubled_branch_that_one_skip_does_not(self) -> None:
        target = self.target(f"{CHECK}; {CHECK}; {CHECK}", registers={"a0": 1})
        self.assertEqual(self.bypasses(target, "--model=skip"), [])
        self.assertEqual(
            self.bypasses(target, "--model=burst"), [f"0:burst:{n}" for n in range(3, 9)]
        )

    def test_one_word_holds_two_short_branches(self) -> None:
        target = self.target(
            ".option rvc; c.bnez a0, refused; c.bnez a0, refused", registers={"a0": 1}
        )
        self.assertEqual(self.bypasses(target, "--model=skip"), [])
        expected = ["0:fetch-word:0:nops", "0:fetch-word:0:dropped"]
        self.assertEqual(self.bypasses(target, "--model=fetch-word"), expected)

    def test_a_replayed_word_runs_again(self) -> None:
        target = self.target(f"addi a0, a0, -1; nop; {CHECK}; {CHECK}", registers={"a0": 2})
        self.assertEqual(self.bypasses(target, "--model=fetch-word"), ["1:fetch-word:0:replayed"])

    def test_a_dropped_word_splices_an_instruction(self) -> None:
        # `li a0, 9` lies across two words. With the second gone, its other half is zeros.
        across = ".option rvc; c.nop; .option norvc; li a0, 9; .option rvc; c.j 1f; .half 0; c.nop"
        target = self.target(f"{across}; .option norvc; 1: {CHECK}; {CHECK}", registers={"a0": 1})
        outcomes = self.outcomes(target, "--model=fetch-word")
        self.assertEqual(outcomes["1:fetch-word:1:dropped"], "bypass")
        self.assertEqual(outcomes["1:fetch-word:1:nops"], "crash")

    def test_a_load_gives_zeros_ones_or_the_last_word(self) -> None:
        for wanted, glitch in ((0, "zeros"), (-1, "ones"), (7, "stale")):
            target = self.target(
                f"lw t0, 0(s0); li t1, {wanted}; lw a0, 0(s2); bne a0, t1, refused"
            )
            self.assertEqual(self.bypasses(target, "--model=load"), [f"2:load:{glitch}"])

    def test_a_stale_word_keeps_its_taint(self) -> None:
        target = self.target(
            "lw t0, 0(s0); lw zero, 0(s0); lw a0, 0(s1); j refused", attacker=ATTACKER
        )
        outcomes = self.outcomes(target, "--model=load")
        self.assertEqual([id_ for id_ in outcomes if outcomes[id_] == "steered"], ["2:load:stale"])

    def test_a_store_writes_zeros_or_ones_or_nothing(self) -> None:
        for wanted, glitch in ((0, "zeros"), (0xFF, "ones"), (3, "dropped")):
            stores = "li t0, 3; sb t0, 1(s1); li t0, 4; sb t0, 1(s1)"
            target = self.target(
                f"{stores}; lw a0, 0(s1); li t1, {wanted << 8}; bne a0, t1, refused"
            )
            self.assertEqual(self.bypasses(target, "--model=store"), [f"3:store:{glitch}"])

    def test_a_check_that_runs_twice_falls_to_a_lasting_fault_and_to_a_pair(self) -> None:
        target = self.target(f"1: {CHECK}; xori t0, t0, 1; bnez t0, 1b", registers={"a0": 1})
        self.assertEqual(self.bypasses(target, "--model=skip"), [])
        self.assertIn("0:lasting:skip", self.bypasses(target, "--model=lasting"))
        pairs = ["0:skip+1:skip", "0:skip+2:skip", "0:skip+3:skip"]
        self.assertEqual(self.bypasses(target, "--model=skip", "--faults=2"), pairs)

    def test_a_lasting_fault_in_a_function_covers_a_callee_that_ran_before(self) -> None:
        code = "jal helper; jal outer; j refused; outer: j helper; helper: ret"
        outcomes = self.outcomes(self.target(code), "--model=lasting", "--function=outer")
        self.assertEqual(
            [id_ for id_ in outcomes if "skip" in id_], ["1:lasting:skip", "3:lasting:skip"]
        )

    def test_pruning_keeps_a_pair_whose_second_skip_revives_a_dead_value(self) -> None:
        for dead, kill in (("li a0, 1", "li a0, 2"), ("sw s0, 0(s1)", "sw s1, 0(s1)")):
            target = self.target(
                f"{dead}; nop; {kill}; lw a3, 0(s1); or a0, a0, a3; {CHECK}; {CHECK}; {CHECK}"
            )
            self.assertIn("0:skip+2:skip", self.bypasses(target, "--model=skip", "--faults=2"))
        results = self.campaign(target, "--model=skip", "--faults=2", "--exhaustive")
        self.assertGreater(results["parts"][0]["pruned"], 0)

    def test_the_attackers_bytes_steer_an_address_or_a_jump(self) -> None:
        for use in ("lw t1, 0(t0)", "jr t0", "mv sp, t0"):
            code = (
                f"lw t0, 0(s0); lui t0, %hi(refused); addi t0, t0, %lo(refused); {use}; j refused"
            )
            outcomes = self.outcomes(self.target(code, attacker=ATTACKER), "--model=skip")
            self.assertEqual(
                [id_ for id_ in outcomes if outcomes[id_] == "steered"], ["1:skip"], use
            )
