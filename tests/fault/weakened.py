"""For each of the ROM's countermeasures, the edits that take it out."""

from binary.mutation import Mutation

BOOT = "rom/boot/boot.c"
CLASSICAL = "rom/sigverify/classical.c"
HANDOFF = "rom/boot/handoff.c"
SIGVERIFY = "rom/sigverify/sigverify.c"
SPX = "rom/sigverify/spx.c"
WOTS = "rom/sigverify/spx_wots.c"

COLLECT = "sigverify_collect(&plan[0], &plan[1], &work->evidence);"
READ_DEVICES = """forget_devices(work);
TRY(device_read(&work->device[0])); TRY(device_read(&work->device[1]));"""


def _copy(array: str) -> str:
    copy = f"words_copy((uint32_t *)&{array}[1], (uint32_t *)&{array}[0], WORDS_IN({array}[0]));"
    return f"void words_copy(); {copy}"


WITHOUT: dict[str, list[Mutation]] = {
    "comparison": [
        Mutation(
            "rom/sigverify/comparison.c",
            "return word;",
            "if (launder(failed)) return launder(~0U);\nreturn seal ^ mask(0);",
        )
    ],
    "second-policy": [
        Mutation(BOOT, "TRY(plan_make(&work->device[1], slot, &plan[1]));", _copy("plan"))
    ],
    "policy-complete": [
        Mutation(SIGVERIFY, f"{plan}->accepted, image_selected()", f"0 * {plan}->accepted, 0")
        for plan in ("first", "second")
    ],
    "second-otp-read": [
        Mutation(BOOT, "TRY(device_read(&work->device[1]));", _copy("work->device"))
    ],
    "clearing": [Mutation(BOOT, "leave_nothing_trusted(work);", "(void)leave_nothing_trusted;")],
    "rom-checksum": [Mutation(SIGVERIFY, "rom_checksum(), 0", "0, 0")],
    "slot-binding": [
        Mutation(
            "rom/boot/plan.c",
            ": may_run_from(device, slot),",
            ": may_run_from(device, slot) | 1,",
        )
    ],
    "owner-binding": [
        Mutation(
            "rom/boot/plan.c",
            "? owner_may_run_from(device, slot)",
            "? owner_may_run_from(device, slot) | 1",
        )
    ],
    "second-image-hash": [Mutation(CLASSICAL, "bignum_word(kBignumDigest, i),", "digest[i],")],
    "second-spx-digest": [Mutation(SPX, "derivation[1].digest,", "derivation[0].digest,")],
    "root-hash": [Mutation(SPX, "hash_result_word(i),", "job->key.digest[i],")],
    "hash-checksum": [Mutation(SPX, "hash_checksum(),", "hash_checksum_value(checksum),")],
    "exact-fetch": [
        Mutation(
            SPX, "(params->signature_bytes / 4) - params->node_words", "params->signature_bytes / 4"
        )
    ],
    "second-digits": [
        Mutation(
            WOTS,
            "static void run_chains(",
            "static __attribute__((noipa)) redundant_t only_digit(uint32_t d) { return once(d); }\n"
            "static __attribute__((noinline)) void run_chains(",
        ),
        Mutation(
            WOTS,
            "{next_digit(&digits[0]), next_digit(&digits[1])}; "
            "hash_chain(checksum, chain, start, digits[1].steps);",
            "only_digit(next_digit(&digits[0]));"
            "hash_chain(checksum, chain, start, 15 - start.first);",
        ),
    ],
    "operand-read-back": [
        Mutation(CLASSICAL, "used, job->key.digest,", "job->key.digest, job->key.digest,")
    ],
    "forgetting": [Mutation(BOOT, "sigverify_forget(&work->evidence);", "")],
    "enable-transform": [
        Mutation(
            BOOT,
            "gate_try(unlock.classical, unlock.spx);",
            "gate_try(unlock.classical, plan->spx_required ? unlock.spx : kSpxSuccess);",
        )
    ],
    "recheck": [
        Mutation(BOOT, "!manifest_holds || !recheck_plan(&plan[0])", "0 && !manifest_holds")
    ],
    "field-flush": [Mutation("rom/drivers/image.c", "lw zero, %[flush](%[base])", "")],
    "hand-off-read-back": [
        Mutation(
            HANDOFF,
            "rom_error_t handoff(void) {",
            "#define mapping_differs() (mapping_differs(), 0)\nrom_error_t handoff(void) {",
        )
    ],
    "second-read-back": [
        Mutation(HANDOFF, "its read-back. REQUIRE(mapping_differs() == 0, kErrorEpmpMismatch);", "")
    ],
    # As the first ROM did: the engine's result goes through the core, and into SRAM.
    "hashed-result": [
        Mutation(
            CLASSICAL,
            "image_hash_integer(kImageHashResult, recovered);",
            "bus_read_words(kBignumBase + kBignumResult, recovered, kSha256Words);",
        )
    ],
}

# Faults written into the ROM: those in flip-flops, which the iss has no model of, and two that
# take minutes to find.
STAGED: dict[str, list[Mutation]] = {
    "other-slot-selected": [
        Mutation(BOOT, COLLECT, f"image_select(flash_address(kSlotB, 0)); {COLLECT}")
    ],
    "policy-not-read": [
        Mutation(BOOT, READ_DEVICES, f"if (!stage_is_second()) {{ {READ_DEVICES} }}")
    ],
    "second-spx-left-out": [
        Mutation(SIGVERIFY, "&& runs_spx(second)", "&& second->accepted == kFlashBase")
    ],
    "modulus-flipped": [
        Mutation(
            BOOT,
            COLLECT,
            "const uint32_t word = kBignumBase + kBignumKey + 40;"
            f"bus_write(word, bus_read(word) ^ 1); {COLLECT}",
        )
    ],
}
