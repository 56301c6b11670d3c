"""Each check on the shipped ROM complains of a ROM whose source was broken in that way."""

import tempfile
import unittest
from collections.abc import Callable
from pathlib import Path

from binary import image_words, redundancy, shape, success_words
from binary.instruction import UnknownInstructionError
from binary.mutation import Mutation
from binary.program import Program
from binary.rebuild import Recipe, differences

BOOT = "rom/boot/boot.c"
SIGVERIFY = "rom/sigverify/sigverify.c"
COMPARISON = "rom/sigverify/comparison.c"
WORDS = "const unlock_t unlock = sigverify_words(evidence);"


def in_main(statement: str) -> Mutation:
    return Mutation("rom/boot/main.c", "console_banner();", f"console_banner(); {statement}")


def assembly(text: str) -> Mutation:
    return in_main(f'__asm__ volatile("{text}" ::: "a0", "a1");')


class ControlsTest(unittest.TestCase):
    def folder(self) -> Path:
        return Path(self.enterContext(tempfile.TemporaryDirectory()))

    def control(
        self, check: Callable[[Program], list[str]], complaint: str, *mutations: Mutation
    ) -> None:
        with self.subTest(mutations[0].new):
            self.assertRegex(
                "\n".join(check(Recipe().mutant(self.folder(), *mutations))), complaint
            )

    def test_a_byte_or_halfword_access(self) -> None:
        self.control(shape.narrow_accesses, "`lbu", in_main("(void)*(volatile uint8_t *)0x8000;"))
        self.control(shape.narrow_accesses, "`sh", in_main("*(volatile uint16_t *)0x8000 = 1;"))

    def test_an_indirect_call_or_jump(self) -> None:
        call = in_main("void (*volatile banner)(void) = console_banner; banner();")
        self.control(shape.indirect_jumps, "indirect: .* in rom_main", call)
        self.control(shape.indirect_jumps, "indirect: .* in rom_main", assembly("jr a0"))

    def test_a_word_of_the_image_that_leaks(self) -> None:
        check = image_words.leaked_image_words
        stored = Mutation(
            "rom/boot/plan.c",
            "TRY(manifest_check(device));",
            "plan->spx_required = MANIFEST_FIELD(length);",
        )
        self.control(check, "leaks: .* in plan_make", stored)
        kept = Mutation("rom/drivers/image.c", "beqz %0, 1f; li a1, 1; 1: mv %0, a1", "snez %0, %0")
        self.control(check, "declassify leaves", kept)

    def test_too_many_open_calls(self) -> None:
        nested = assembly(r".rept 16; jal 1f; j 2f; 1: ; .endr; ret; 2:")
        self.control(shape.deep_calls, "calls may be open", nested)

    def test_recursion(self) -> None:
        again = in_main('if (*(volatile int *)0x8000) __asm__ volatile("call rom_main");')
        self.control(shape.recursion, "recursive call", again)

    def test_a_deep_or_unbounded_stack(self) -> None:
        # Neither frame is too large alone.
        frame = "volatile uint32_t frame[300]; frame[0] = 0; (void)frame[0];"
        larger = frame.replace("300", "400")
        deep = (
            in_main(frame),
            Mutation(BOOT, "control_phase(kPhasePolicy);", larger),
            Mutation(SIGVERIFY, "control_phase(kPhaseHashImage);", frame),
        )
        self.control(shape.deep_stack, r"may take \d+ bytes", *deep)
        grown = in_main("*(volatile int *)__builtin_alloca(*(volatile uint32_t *)0x8000) = 0;")
        self.control(shape.deep_stack, "no static bound", grown)

    def test_a_full_rom(self) -> None:
        shipped = Recipe().shipped()
        spare = shipped.debug.constant("kRomSizeBytes") - len(shipped.image) - shape.MIN_FREE_BYTES
        filler = assembly(rf".rept {spare // 2 + 64}\nc.nop\n.endr")
        self.control(shape.too_large, "bytes of ROM are free", filler)

    def test_a_magic_word(self) -> None:
        plain = Mutation("rom/drivers/otp.c", "factor = 0x6d2b79f5", "factor = 1")
        self.control(shape.magic_constants, "kSpxSuccess is made by", plain)
        folded = assembly("li a0, 0x51351c7b; slli a0, a0, 1; ori a0, a0, 1")
        self.control(shape.magic_constants, "kUnlockWord is made by", folded)
        data = Mutation("rom/sigverify/classical.c", "0x05000420", "0x2f06b4e0")
        self.control(shape.magic_constants, "kClassicalSuccess is in the image", data)
        # The seal comes from the caller, so this shows only if constants are followed into calls.
        unsealed = Mutation(COMPARISON, "(seal ^", "(launder(seal ^ mask(0)) ^ mask(0) ^")
        self.control(shape.magic_constants, "kClassicalSuccess .* in comparison_word", unsealed)

    def test_a_register_against_itself(self) -> None:
        self.control(shape.self_comparisons, "`bne a0,a0", assembly("bne a0, a0, 1f; 1:"))

    def test_a_doubled_call_made_once(self) -> None:
        second_calls = {
            "device_read": (BOOT, "TRY(device_read(&work->device[1]));"),
            "plan_make": (BOOT, "TRY(plan_make(&work->device[1], slot, &plan[1]));"),
            "image_hash_message": (
                SIGVERIFY,
                "image_hash_message(kImageSecondPass, &second->usage);",
            ),
            "spx_digest_message": (SIGVERIFY, "digest_for_spx(second, &derivation[1]);"),
        }
        for function, (path, call) in second_calls.items():
            # Still there, but not on every path.
            sometimes = Mutation(path, call, f"if (*(volatile int *)0x8000) {{ {call} }}")
            self.control(redundancy.single_calls, f"^{function} is not", sometimes)
        once = "unlock_t unlock = {comparison_word(&evidence->classical, kSealClassical), 0};"
        self.control(
            redundancy.single_calls, "^comparison_word is not", Mutation(BOOT, WORDS, once)
        )

    def test_a_helper_that_the_hand_off_shares(self) -> None:
        shared = Mutation(
            "rom/boot/handoff.c",
            "UNSHARED uint32_t run_address",
            "__attribute__((noipa)) uint32_t run_address",
        )
        self.control(redundancy.shared_by_the_hand_off, "both call run_address", shared)

    def test_a_helper_of_both_the_evaluations_and_the_recheck(self) -> None:
        shared = Mutation(
            "rom/boot/recheck.c",
            "return is_within(place, value, value);",
            "return image_word_is(kImageManifest, place, value);",
        )
        self.control(redundancy.shared_by_the_recheck, "both call declassify", shared)

    def test_a_success_word_in_memory(self) -> None:
        check = success_words.words_through_memory
        reloaded = Mutation(BOOT, WORDS, f"volatile {WORDS}")
        self.control(check, "SPX_WORD is not straight from the comparison", reloaded)
        leaked = Mutation(BOOT, WORDS, WORDS + "*(volatile uint32_t *)kSramBase = ~unlock.spx;")
        self.control(check, "SPX_WORD is stored", leaked)
        spilled = Mutation(BOOT, WORDS, WORDS + "sigverify_collect(plan, plan, NULL);")
        self.control(check, "CLASSICAL_WORD is stored: .* in sigverify_collect", spilled)
        inside = Mutation(COMPARISON, "uint32_t word =", "volatile uint32_t word =")
        self.control(check, "spilled as it is built", inside)

    def test_an_unknown_instruction_is_an_error(self) -> None:
        mutant = Recipe().mutant(self.folder(), assembly(".word 0x0000000b"))
        self.assertRaises(UnknownInstructionError, shape.recursion, mutant)

    def test_a_build_that_records_its_folder(self) -> None:
        folder = self.folder()
        leaky = Recipe().build(folder, (f"-ffile-prefix-map=/proc/self/cwd={folder}",))
        self.assertEqual(differences(leaky, Recipe().shipped()), ["the ELF files differ"])
        changed = Recipe().mutant(self.folder(), assembly("nop"))
        self.assertIn("the raw images differ", differences(changed, Recipe().shipped()))
