"""Every SEC_CM tag in the source has a control, and a row in the threat model."""

import re
import unittest
from pathlib import Path

from fault.controls import CONTROLS

GATE = "tests/proofs/gate_test.py"
INTEGRITY = "tests/proofs/integrity_test.py"
VERDICT = "tests/proofs/verdict_test.py"
RTL = "tests/fault/rtl_controls_test.py"
GATE_FLIPS = "hw/soc/dv/tests/flips.rs"
BIGNUM = "hw/bignum/dv/tests/engine/faults.rs"
SIGNING = "tools/sign_bench/tests/suite"
FIRMWARE = "tests/sdk/attestation_test.py"
WRAPPERS = "hw/tlul/dv/wrappers_test.py"

# The controls that are not campaigns on the iss: a file, and the name of a mutant or a test in it.
ELSEWHERE = {
    "BUS.ADDRESS.BINDING": (INTEGRITY, "a word is not bound to its address"),
    "BUS.REQUEST.INTEGRITY": (INTEGRITY, "stored data is not checked"),
    "BUS.RESPONSE.INTEGRITY": (INTEGRITY, "a response's word is not checked"),
    "SRAM.MEM.INTEGRITY": (INTEGRITY, "SRAM makes its check bits as it is read"),
    "SRAM.INIT.REDUN": (INTEGRITY, "the initialisation's count is not checked"),
    "MEMORY.ANSWER.REDUN": (INTEGRITY, "a memory's last word may join another answer"),
    "ROM.MEM.INTEGRITY": (RTL, "test_check_bits_of_the_rom"),
    "CORE.LOGIC.SHADOW": (RTL, "test_lockstep"),
    "IMAGE.KEY.TRUSTED": (VERDICT, "any word of OTP is a key"),
    "IMAGE.VERDICT.CLEAR": (VERDICT, "new operands keep the verdicts"),
    "GATE.WORDS.SEPARATE": (GATE, "any second word will do"),
    "GATE.CODE_RANGE.REDUN": (GATE, "the second copy of the range is ignored"),
    "GATE.CODE_RANGE.WITNESS": (GATE, "one pass is enough"),
    "GATE.FSM.SETTLE": (GATE, "the wait is a cycle short"),
    "GATE.NEXT.NOT_FROM_ROM": (GATE, "the ROM may open a further range"),
    "GATE.REARM.CLEAR": (GATE, "arming again keeps the witnesses"),
    "GATE.FSM.SPARSE": (GATE_FLIPS, "flips_take_effect"),
    "GATE.FSM.TERMINAL": (GATE_FLIPS, "flips_take_effect"),
    "GATE.RANGE.SHADOW": (GATE_FLIPS, "flips_take_effect"),
    "HASH.OPERAND.ONCE": (RTL, "test_a_chain_that_goes_back_to_its_operand"),
    "HASH.OPERAND.COUNT": (RTL, "test_a_chain_that_takes_a_second_operand"),
    "HASH.ROUND.REDUNDANT": (RTL, "test_a_round_count"),
    "HASH.RESULT.CLEAR": ("hw/hash/dv/tests/engine/control.rs", "reset_hides_the_last_result"),
    "SEQUENCER.CTRL_FLOW.REDUN": (BIGNUM, "a_shortened_ladder_needs_both_sequencers"),
    "POINT.CONSISTENCY": (BIGNUM, "an_altered_table_entry_fails_the_curve_check"),
    "OPERAND.CONSISTENCY": (BIGNUM, "an_altered_scalar_or_signature_fails_the_scalar_check"),
    "RSA.RESIDUE.CONSISTENCY": (BIGNUM, "an_altered_running_value_fails_the_residue_check"),
    "STATE.FSM.SPARSE": (BIGNUM, "no_flip_of_the_state_shows_a_result"),
    "RESULT.FAIL_SAFE": (BIGNUM, "no_flip_of_the_state_shows_a_result"),
    "TLUL.BUS.INTEGRITY": (WRAPPERS, "test_corrupt_request_is_fatal_and_not_done"),
    "TLUL.COMMAND.LOST": (WRAPPERS, "test_write_to_a_full_queue_is_lost_and_closes_the_engine"),
    "SIGN.OUTPUT.RECOMPUTE": (f"{SIGNING}/faults.rs", "computed_once_some_do"),
    "SIGN.MODE.SHADOW": (f"{SIGNING}/faults.rs", "no_flip_of_the_mode_or_of_a_place"),
    "SIGN.KEY.CHECK": (f"{SIGNING}/key_faults.rs", "a_key_that_has_changed_releases_nothing"),
    "SIGN.COMMAND.ORDER": (f"{SIGNING}/commands.rs", "a_command_out_of_its_turn_is_refused"),
    "SIGN.SECRET.TARGET_ONLY": ("tests/proofs/release_test.py", "every leaf's secret is output"),
    "SIGN.KECCAK.MASKED": ("tests/signing/leakage_test.py", "test_both_controls_leak"),
    "OTP.SECRET.HIDDEN": (FIRMWARE, "test_firmware_can_neither_read_the_secret"),
    "IDENTITY.DIGEST.LOCK": (FIRMWARE, "nor_change_its_digest"),
    "LOADER.LOCK": ("tests/board/host_port_test.py", "test_a_locked_loader_ignores_a_good_message"),
}


class CountermeasuresTest(unittest.TestCase):
    maxDiff = None

    def setUp(self) -> None:
        self.checkout = Path(Path("rules/checkout_path.txt").read_text().strip())
        sources = [
            path
            for pattern in ("rom/**/*.[chS]", "hw/**/*.sv")
            for path in self.checkout.glob(pattern)
        ]
        self.tags = {
            tag
            for path in sources
            for tag in re.findall(r"SEC_CM: (\w+(?:\.\w+)+)", path.read_text())
        }

    def test_each_has_a_control(self) -> None:
        self.assertEqual(self.tags, {control.tag for control in CONTROLS} | ELSEWHERE.keys())
        missing = [
            name
            for path, name in ELSEWHERE.values()
            if name not in (self.checkout / path).read_text()
        ]
        self.assertEqual(missing, [])

    def test_each_model_of_the_iss_has_a_control(self) -> None:
        table = (self.checkout / "tools/fault/src/model.rs").read_text()
        models = set(re.findall(r'"([a-z-]+)", since \d+, on \[Iss', table))
        self.assertEqual(models, {control.faults[0] for control in CONTROLS if control.faults})

    def test_the_threat_model_lists_each(self) -> None:
        page = (self.checkout / "docs/threat-model.md").read_text()
        self.assertEqual(self.tags, set(re.findall(r"`([A-Z_]+(?:\.[A-Z_0-9]+)+)`", page)))
