"""The controls that run on the iss. Each takes one countermeasure out, and must then find more."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Control:
    tag: str
    # An edit in weakened.py, or else a check for --tie-off.
    without: str
    scenario: str
    # A model and a function. With none, the run with no fault shows it.
    faults: tuple[str, str] | None = None
    # What would hide it, and goes first.
    masks: tuple[str, ...] = ()
    # The count in results.json that must rise.
    finds: str = "bypasses"
    # The binaries that get the edits, by their options.
    edited: tuple[str, ...] = ("rom",)
    faults_in_a_boot: int = 1

    @property
    def is_long(self) -> bool:
        """Whether it takes thousands of whole boots to find anything."""
        return self.tag.startswith(("MESSAGE.", "HASH.", "WOTS.", "IMAGE.STORE.", "ROM."))


VERDICTS = ("gate-verdicts",)
RECHECK = ("recheck",)
VERSION_CHECK = "manifest_version_is_at_least"

CONTROLS = [
    Control(
        "SIGVERIFY.COMPARISON", "comparison", "bad-ecdsa", ("skip", "comparison_word"), VERDICTS
    ),
    Control(
        "GATE.VERDICTS", "gate-verdicts", "bad-ecdsa", ("skip", "comparison_word"), ("comparison",)
    ),
    Control("POLICY.REDUNDANT", "second-policy", "rolled-back", ("skip", "plan_make"), RECHECK),
    Control("POLICY.COMPLETE", "policy-complete", "old-behind-new", masks=("other-slot-selected",)),
    Control(
        "OTP.READ.REDUNDANT",
        "second-otp-read",
        "rolled-back",
        ("instruction", "device_read"),
        RECHECK,
    ),
    Control("ROM.CHECKSUM", "rom-checksum", "rolled-back", ("memory", VERSION_CHECK), RECHECK),
    Control("MANIFEST.SLOT.BINDING", "slot-binding", "moved-slot", masks=RECHECK),
    Control(
        "MESSAGE.HASH.REDUNDANT",
        "second-image-hash",
        "patched-bit-new-slh-dsa",
        ("bus", "image_hash_message"),
        VERDICTS,
    ),
    Control(
        "MESSAGE.HASH.REDUNDANT",
        "second-spx-digest",
        "patched-bit-new-ecdsa",
        ("bus", "spx_digest_message"),
        ("hash-checksum",),
    ),
    Control("KEY.CARRIED.HASH", "root-hash", "altered-long-slh-dsa-key", masks=VERDICTS),
    Control(
        "HASH.CTRL.CHECKSUM",
        "hash-checksum",
        "q20-late-chain",
        ("bus", "hash_chain"),
        ("wots-digits",),
    ),
    Control(
        "WOTS.CHAIN.REDUNDANT",
        "second-digits",
        "q20-late-chain",
        ("register", "run_chains"),
        ("wots-digits",),
    ),
    Control(
        "WOTS.DIGITS.CHECK",
        "wots-digits",
        "q20-late-chain",
        ("register", "only_digit"),
        ("second-digits",),
    ),
    Control(
        "BIGNUM.OPERAND.READBACK",
        "operand-read-back",
        "altered-modulus",
        masks=("modulus-flipped", "firewall", *VERDICTS),
    ),
    Control("IMAGE.STORE.READBACK", "store-readback", "withdrawn-release", ("bus", "image_select")),
    Control(
        "EVIDENCE.CLEAR",
        "forgetting",
        "split-slh-dsa-first",
        masks=("second-spx-left-out", *VERDICTS),
    ),
    Control(
        "SPX_ENABLE.TRANSFORM",
        "enable-transform",
        "bad-slh-dsa",
        ("register", "otp_spx_required"),
        VERDICTS,
    ),
    Control("HANDOFF.READBACK", "hand-off-read-back", "genuine", ("skip", "handoff")),
    Control("GATE.ENTRY_POINT", "gate-entry-point", "genuine", ("register", "handoff")),
    Control("MONITOR.INDIRECT_JUMP", "monitor-indirect-jump", "genuine", ("register", "handoff")),
    Control(
        "MONITOR.MAPPING_SEAL", "monitor-mapping-seal", "genuine", ("instruction", "epmp_differs")
    ),
    Control(
        "MONITOR.TAINT",
        "monitor-taint",
        "rolled-back",
        ("instruction", "code_region_is_sound"),
        finds="steered",
    ),
    # The kinds of fault that broke the first ROM. The stack moves to flash:
    Control(
        "MONITOR.STACK_BOUNDS",
        "monitor-stack-bounds",
        "rolled-back",
        ("instruction", "hash_absorb"),
        ("firewall", "monitor-shadow-stack"),
        "steered",
    ),
    Control(
        "MONITOR.SHADOW_STACK",
        "monitor-shadow-stack",
        "rolled-back",
        ("instruction", "hash_absorb"),
        ("firewall", "monitor-stack-bounds"),
        "steered",
    ),
    # The comparison reads its terms from flash, or the digest:
    Control(
        "FIREWALL.ATTACKER_BYTES",
        "firewall",
        "bad-slh-dsa",
        ("instruction", "comparison_word"),
        finds="steered",
    ),
    Control(
        "FIREWALL.ATTACKER_BYTES",
        "firewall",
        "patched-rsa",
        ("instruction", "compare_image_digests"),
        finds="steered",
    ),
    # The engine's failure value is taken for something else:
    Control(
        "FIREWALL.ATTACKER_BYTES",
        "firewall",
        "large-rsa-signature",
        ("instruction", "comparison_add"),
        ("hashed-result",),
        "steered",
    ),
    Control(
        "POLICY.REDUNDANT",
        "second-policy",
        "owner-rolled-back",
        ("skip", "plan_make"),
        RECHECK,
        edited=("second-stage",),
    ),
    Control(
        "HANDOFF.READBACK",
        "hand-off-read-back",
        "genuine-owner",
        ("skip", "handoff"),
        edited=("second-stage",),
    ),
    Control(
        "WORKSPACE.CLEAR",
        "clearing",
        "owner-rolled-back",
        masks=("policy-not-read", *RECHECK),
        edited=("rom", "second-stage"),
    ),
    Control(
        "MANIFEST.SLOT.BINDING",
        "owner-binding",
        "owner-moved-slot",
        masks=RECHECK,
        edited=("second-stage",),
    ),
    # The glitches, and two faults:
    Control("POLICY.RECHECK", "recheck", "rolled-back", ("lasting", VERSION_CHECK)),
    Control("POLICY.RECHECK", "recheck", "wrong-key-type", ("lasting", "find_key")),
    Control(
        "POLICY.RECHECK",
        "recheck",
        "owner-rolled-back",
        ("lasting", VERSION_CHECK),
        edited=("second-stage",),
    ),
    Control(
        "POLICY.RECHECK", "recheck", "rolled-back", ("skip", VERSION_CHECK), faults_in_a_boot=2
    ),
    Control(
        "HANDOFF.READBACK.REDUNDANT",
        "second-read-back",
        "genuine",
        ("skip", "handoff"),
        faults_in_a_boot=2,
    ),
    Control(
        "IMAGE.FIELD.FLUSH",
        "field-flush",
        "rolled-back",
        ("load", "manifest_check"),
        finds="steered",
    ),
    Control("POLICY.REDUNDANT", "second-policy", "rolled-back", ("burst", VERSION_CHECK), RECHECK),
    Control("HANDOFF.READBACK", "hand-off-read-back", "genuine", ("fetch-word", "handoff")),
    Control(
        "OTP.READ.REDUNDANT", "second-otp-read", "rolled-back", ("store", "device_read"), RECHECK
    ),
    Control(
        "OTP.READ.REDUNDANT", "second-otp-read", "rolled-back", ("load", "device_read"), RECHECK
    ),
]
