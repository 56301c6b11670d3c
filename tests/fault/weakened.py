"""For each of the ROM's countermeasures, the edits that take it out."""

from binary.mutation import Mutation

BOOT = "rom/boot/boot.c"
SIGVERIFY = "rom/sigverify/sigverify.c"
SLH_DSA = "rom/sigverify/slh_dsa.c"


def _matching(count: str) -> str:
    """Pairs that always match, so that a comparison still gets as many as it was promised."""
    return f"for (uint32_t n = 0; n < {count}; ++n) comparison_add(comparison, 0, 0);"


def _copy_first(array: str) -> str:
    return f"words_copy((uint32_t *)&{array}[1], (uint32_t *)&{array}[0], WORDS_IN({array}[0]));"


WITHOUT: dict[str, list[Mutation]] = {
    "comparison": [
        Mutation(
            "rom/sigverify/comparison.c",
            "return word;",
            "if (launder(failed)) return launder(~0U);\nreturn seal ^ post(0);",
        )
    ],
    "second-policy": [
        Mutation(
            BOOT, "TRY(plan_make(&work->device[1], manifest, slot, &plan[1]));", _copy_first("plan")
        )
    ],
    "doubt": [
        Mutation(
            SIGVERIFY,
            "comparison_add(comparison, first->doubt, 0); "
            "comparison_add(comparison, second->doubt, 0);",
            "(void)first; (void)second;" + _matching("kCopies"),
        )
    ],
    "second-otp-read": [
        Mutation(BOOT, "TRY(device_read(&work->device[1]));", _copy_first("work->device"))
    ],
    "manifest-copy": [
        Mutation(
            "rom/boot/plan.c",
            "sram_address(manifest->public_key)",
            "flash_address(slot, offsetof(manifest_t, public_key))",
        )
    ],
    "manifest-read-back": [
        Mutation(BOOT, "doubt |= flash_differs(", "doubt |= 0 * flash_differs(")
    ],
    "distant-copy": [Mutation(BOOT, "kSramBase + 0x6000", "kSramBase + 0x2000")],
    "second-r": [
        Mutation(
            "rom/sigverify/ecdsa.c",
            "add_bignum_value(comparison, kBignumResult, second->signature, kP256Words);",
            "(void)second;" + _matching("kP256Words"),
        )
    ],
    "second-root": [
        Mutation(
            SLH_DSA,
            "add_hash_result(comparison, derivation[copy].job->public_key + node_words, "
            "node_words);",
            "if (copy == 0) add_hash_result(comparison, derivation[0].job->public_key + "
            "node_words, node_words); else " + _matching("node_words"),
        )
    ],
    "second-image-hash": [
        Mutation(
            SIGVERIFY,
            "add_bignum_value(comparison, kBignumDigest, second_digest, kSha256Words);",
            "(void)second_digest;" + _matching("kSha256Words"),
        )
    ],
    "second-slh-dsa-digest": [
        Mutation(SLH_DSA, "derivation[0].digest[i], derivation[1].digest[i]", "0, 0")
    ],
    "hash-checksum": [
        Mutation(
            "rom/sigverify/engine_checks.c",
            "comparison_add(comparison, hash_checksum(), hash_audit_sum(audit));",
            "(void)audit;" + _matching("1"),
        )
    ],
    "second-digits": [
        Mutation(
            "rom/sigverify/slh_wots.c",
            "static void run_chains(",
            "static __attribute__((noipa)) twin_t only_digit(uint32_t d) { return once(d); }\n"
            "static void run_chains(",
        ),
        Mutation(
            "rom/sigverify/slh_wots.c",
            "TWICE(next_digit(&digits[copy])); hash_chain(audit, chain, start, digits[1].steps);",
            "only_digit(next_digit(&digits[0]));hash_chain(audit, chain, start, 15 - start.first);",
        ),
    ],
    "operand-read-back": [
        Mutation(
            "rom/sigverify/rsa.c",
            "add_bignum_value(comparison, kBignumKey, job->key, kRsaWords);",
            "(void)job;" + _matching("kRsaWords"),
        )
    ],
    "forgetting": [Mutation(BOOT, "sigverify_forget(&work->evidence);", "")],
    "enable-transform": [
        Mutation(
            BOOT,
            "gate_try(unlock.classical, unlock.spx,",
            "gate_try(unlock.classical, plan[0].job.spx_required ? unlock.spx : kSpxSuccess,",
        )
    ],
    "second-range": [
        Mutation(
            BOOT,
            "static rom_error_t verify_slot(",
            "static __attribute__((noipa)) twin_t only_end(uint32_t end) { return once(end); }\n"
            "static rom_error_t verify_slot(",
        ),
        Mutation(
            BOOT,
            "TWICE(flash_address(plan[copy].entry.slot, plan[copy].entry.code_end))",
            "only_end(flash_address(plan[0].entry.slot, plan[0].entry.code_end))",
        ),
    ],
    "hand-off-read-back": [
        Mutation(
            "rom/boot/handoff.c",
            "mapping_differs(&entry[1]) != 0",
            "(mapping_differs(&entry[1]), 0)",
        )
    ],
    "inert-csr-read": [
        Mutation("rom/drivers/epmp.c", "li x1, 0; li x4, 0; li x8, 0; li x16, 0", "")
    ],
}
