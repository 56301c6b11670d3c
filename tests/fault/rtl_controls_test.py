"""The rtl engine finds a bypass in a chip that lacks one check, and fewer once it is back."""

import os
import tempfile
import unittest
from pathlib import Path

from binary.rebuild import Recipe

from fault.tool import Json, cairn_fault, first_bypass
from fault.weakened import WITHOUT

RTL = ("--engine", "rtl")
SINGLE = (*RTL, "--no-lockstep")

FIRST_ROM = ("--rom", os.environ["FIRST_ROM"])
NO_VERDICTS = "--tie-off=gate-verdicts"

# The one that `altered-modulus` waits for, in the bignum engine's store.
MODULUS_BIT = 320


def tie_off(*checks: str) -> list[str]:
    return [f"--tie-off={check}" for check in checks]


class RtlControlsTest(unittest.TestCase):
    def folder(self) -> Path:
        return Path(self.enterContext(tempfile.TemporaryDirectory()))

    def rom_without(self, *names: str) -> tuple[str, str]:
        edits = [edit for name in names for edit in WITHOUT[name]]
        return "--rom", str(Recipe().mutant(self.folder(), *edits).elf)

    def campaign(self, scenario: str, *options: str) -> Json:
        folder = self.folder()
        results = cairn_fault("run", "--scenario", scenario, *options, "-o", folder)
        self.assertNotEqual(results["fault_free"][scenario]["kind"], "bypass")
        return results | {"folder": folder}

    def outcome(self, fault: str, scenario: str, *options: str) -> str:
        """Any campaign will do, since replay takes faults that it did not try."""
        folder = self.campaign(scenario, *options, "--sample", "1")["folder"]
        return str(cairn_fault("replay", folder, fault)["outcome"]["kind"])

    def assert_caught(self, check: str, scenario: str, *options: str) -> None:
        without = self.campaign(scenario, *options, *tie_off(check))["bypasses"]
        with_it = self.campaign(scenario, *options)["bypasses"]
        print(f"{check}: {without} bypasses without it, and {with_it} with it")
        self.assertGreater(without, with_it)

    def test_lockstep(self) -> None:
        options = (
            *self.rom_without("comparison"),
            "--model=skip",
            "--function=comparison_word",
            NO_VERDICTS,
        )
        fault = first_bypass(self.campaign("bad-ecdsa", *options))
        self.assertEqual(self.outcome(fault, "bad-ecdsa", *options, *SINGLE), "bypass")
        self.assertEqual(self.outcome(fault, "bad-ecdsa", *options, *RTL), "alert")

    def test_bus_faults_reach_both_cores(self) -> None:
        rom = self.rom_without("second-otp-read", "recheck")
        options = (*rom, "--model=bus", "--function=device_read")
        fault = first_bypass(self.campaign("rolled-back", *options, "--exhaustive"))
        self.assertEqual(self.outcome(fault, "rolled-back", *options, *RTL), "bypass")

    def test_bus_faults_reach_the_hash_engine(self) -> None:
        scenario = "patched-bit-new-slh-dsa"
        options = (
            *self.rom_without("second-image-hash"),
            NO_VERDICTS,
            "--model=bus",
            "--function=image_hash_message",
        )
        # The first bypass fetches the patched word's neighbour. Bit 0 is the patched one.
        address = first_bypass(self.campaign(scenario, *options, "--exhaustive"))
        data = address.replace("address", "data").rpartition(":")[0] + ":0"
        self.assertEqual(self.outcome(data, scenario, *options, *SINGLE), "bypass")

    def test_a_signature_is_not_taken_from_the_other_slot(self) -> None:
        scenario, options = "split-ecdsa-first", ("--model=bus", "--function=image_select")
        fault = first_bypass(
            self.campaign(scenario, *options, "--exhaustive", *tie_off("store-readback"))
        )
        self.assertEqual(self.outcome(fault, scenario, *options, *SINGLE), "caught")

    def test_check_bits_of_the_buses(self) -> None:
        """A fetched bit that moves the first ROM's stack to flash."""
        options, flip = (*FIRST_ROM, *RTL, "--model=bus", "--model=wire"), "0:844:{}:fetch-data-0:9"
        self.assertEqual(self.outcome(flip.format("wire"), "rolled-back", *options), "alert")
        self.assertNotEqual(self.outcome(flip.format("bus"), "rolled-back", *options), "alert")

    def test_check_bits_of_the_rom(self) -> None:
        options = (
            *self.rom_without("rom-checksum", "recheck"),
            "--model=memory",
            "--function=manifest_version_is_at_least",
        )
        fault = first_bypass(self.campaign("rolled-back", *options))
        for checks, kind in [([], "alert"), (["check-bits"], "bypass")]:
            self.assertEqual(
                self.outcome(fault, "rolled-back", *options, *SINGLE, *tie_off(*checks)), kind
            )

    def test_gate_words(self) -> None:
        options = ("--model=skip", "--function=verify_slot", NO_VERDICTS)
        details = self.campaign("q20-bad-slh-dsa", *options)["parts"][0]["details"]
        fault = next(detail["example"] for detail in details if detail["detail"] == "gate")
        for checks, kind in [([], "caught"), (["gate-words"], "bypass")]:
            outcome = self.outcome(fault, "q20-bad-slh-dsa", *options, *SINGLE, *tie_off(*checks))
            self.assertEqual(outcome, kind)

    def test_wots_digits(self) -> None:
        options = (*self.rom_without("second-digits"), "--model=register", "--function=only_digit")
        fault = first_bypass(
            self.campaign(
                "q20-late-chain", *options, "--exhaustive", "--sample=9999", *tie_off("wots-digits")
            )
        )
        for checks, kind in [([], "caught"), (["wots-digits"], "bypass")]:
            self.assertEqual(
                self.outcome(fault, "q20-late-chain", *options, *SINGLE, *tie_off(*checks)), kind
            )

    def noticed_by_the_hash_engine(
        self, scenario: str, flip_flop: str, *options: str, sample: int = 8
    ) -> int:
        during = (
            "--model=engine",
            "--function=run_chains",
            f"--sample={sample}",
            f"--flip-flop={flip_flop}",
        )
        (part,) = self.campaign(scenario, *SINGLE, *during, *options)["parts"]
        return sum(it["count"] for it in part["details"] if it["detail"] == "compare_hash_checksum")

    def test_a_chain_that_goes_back_to_its_operand(self) -> None:
        """It is a bypass only for a signature that is ground for one such flip."""
        target = ("shake-late-chain", "u_sequencer.fresh_q")
        self.assertEqual(self.noticed_by_the_hash_engine(*target), 8)
        self.assertLess(self.noticed_by_the_hash_engine(*target, *tie_off("hash-operand-once")), 8)

    def test_a_chain_that_takes_a_second_operand(self) -> None:
        """A few of these flips give a chain's node a sibling, which a forger would choose."""
        target = ("q20-late-chain", "u_sequencer.state_q:0")
        exact = self.noticed_by_the_hash_engine(*target, sample=64)
        slack = self.noticed_by_the_hash_engine(
            *target, *self.rom_without("exact-fetch"), sample=64
        )
        print(f"exact-fetch: {slack} noticed without it, and {exact} with it")
        self.assertLess(slack, exact)

    def test_a_round_count(self) -> None:
        """A flip that went unnoticed would end as the run with no fault does, in a refusal."""
        flips = ("--function=run_chains", "--sample=8", "--flip-flop=u_sha256.u_core.step_q")
        (part,) = self.campaign("q20-late-chain", *SINGLE, "--model=engine", *flips)["parts"]
        self.assertEqual({it["kind"] for it in part["details"]} - {"hang"}, {"caught"})

    def test_gate_range_copy(self) -> None:
        flips = ("--flip-flop=u_code.range_q:4", "--function=handoff", "--sample=2")
        self.assert_caught("gate-range-copy", "genuine", *SINGLE, "--model=engine", *flips)

    def test_bignum_requirements(self) -> None:
        # The modulus changes just after the engine first checks it. Two later checks mask this.
        flip = f"--flip-flop=u_store.u_ram.words_q:{MODULUS_BIT}"
        options = (
            *self.rom_without("operand-read-back"),
            *SINGLE,
            NO_VERDICTS,
            "--model=engine",
            flip,
        )
        # Only a tenth of this function's cycles lie between that check and the first use.
        during = ("--function=spx_digest_message", "--sample=24")
        self.assert_caught("bignum-requirements", "altered-modulus", *options, *during)

    def test_bignum_sequencers(self) -> None:
        """The top bit of the ladder's count, while a point is doubled or added."""
        flip = "--flip-flop=u_sequencer.callers_q:6"
        options = (*SINGLE, "--model=engine", flip, "--sample=16")
        self.assert_caught("bignum-sequencers", "short-ladder", *options)
