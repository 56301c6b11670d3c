"""Both wrappers, under OpenTitan's tlul_assert and our own assertions, with random timing."""

import hashlib
import unittest
import zlib
from collections.abc import Callable

from . import openssl, verifiers
from .bench import (
    FATAL,
    GET,
    IDLE,
    LOST,
    PUT_FULL,
    PUT_PARTIAL,
    ROOM,
    Bench,
    BusError,
    CheckerError,
    Defect,
    Device,
)
from .openssl import MESSAGE

DIGEST = hashlib.sha256(MESSAGE).digest()
LONG_MESSAGE = bytes(range(256)) * 16

# Enough for an alert's handshake between two clocks.
ALERT_CYCLES = 40


def tampered(data: bytes, index: int) -> bytes:
    return data[:index] + bytes([data[index] ^ 1]) + data[index + 1 :]


def start_long_command(device: Device) -> None:
    if device is device.bench.hash:
        verifiers.start_hash(device.bench, LONG_MESSAGE)
    else:
        signed = openssl.ecdsa_p256()
        device.write_bytes("DIGEST_IN", DIGEST)
        verifiers.start_bignum(device.bench, verifiers.ECDSA_P256, signed.key, signed.signature)


class BenchTest(unittest.TestCase):
    def setUp(self) -> None:
        self.bench = self.new_bench()

    def new_bench(self) -> Bench:
        bench = Bench(seed=zlib.crc32(self.id().encode()))
        self.addCleanup(bench.close)
        return bench

    def assert_quiet(self) -> None:
        self.assertEqual(self.bench.idle(ALERT_CYCLES).alert_counts, (0, 0))
        for device in self.bench.devices:
            self.assertEqual(device.read("WRAPPER_STATUS"), IDLE | ROOM)


class VerificationTest(BenchTest):
    def tearDown(self) -> None:
        self.assert_quiet()

    def test_slh_dsa_verifies(self) -> None:
        signed = openssl.slh_dsa_sha2_128s()
        self.assertTrue(verifiers.verify_slh_dsa(self.bench, signed.key, MESSAGE, signed.signature))
        self.assertGreater(self.bench.idle(0).responses_out_of_order, 0)

    def test_tampered_slh_dsa_fails(self) -> None:
        signed = openssl.slh_dsa_sha2_128s()
        signature = tampered(signed.signature, 7000)
        self.assertFalse(verifiers.verify_slh_dsa(self.bench, signed.key, MESSAGE, signature))

    def test_memory_may_answer_in_the_cycle_of_the_request(self) -> None:
        self.bench.make_memory_instant()
        digest = verifiers.sha256(self.bench, LONG_MESSAGE)
        self.assertEqual(digest, hashlib.sha256(LONG_MESSAGE).digest())

    def test_ecdsa_verifies_the_digest_on_the_port(self) -> None:
        signed = openssl.ecdsa_p256()
        self.assertEqual(verifiers.sha256(self.bench, MESSAGE), DIGEST)
        self.bench.bignum.write("DIGEST_SOURCE", 1)
        self.assertTrue(verifiers.verify_ecdsa(self.bench, signed.key, signed.signature))
        self.assertEqual(self.bench.bignum.read_bytes("DIGEST", 32), DIGEST)

    def test_tampered_ecdsa_fails(self) -> None:
        signed = openssl.ecdsa_p256()
        self.bench.bignum.write_bytes("DIGEST_IN", DIGEST)
        signature = tampered(signed.signature, 32)
        self.assertFalse(verifiers.verify_ecdsa(self.bench, signed.key, signature))

    def test_rsa_verifies(self) -> None:
        signed = openssl.rsa_3072()
        self.assertTrue(verifiers.verify_rsa(self.bench, signed.key, DIGEST, signed.signature))

    def test_tampered_rsa_fails(self) -> None:
        signed = openssl.rsa_3072()
        signature = tampered(signed.signature, 0)
        self.assertFalse(verifiers.verify_rsa(self.bench, signed.key, DIGEST, signature))


class RefusalTest(BenchTest):
    """Device.access checks the latency of every access, here as everywhere."""

    def assert_closed_until_cleared(self, device: Device) -> None:
        device.wait_for(IDLE)
        self.assertEqual(device.read("WRAPPER_STATUS"), IDLE | ROOM | LOST)
        self.assertRaises(BusError, device.read, "RESULT")
        self.assertRaises(BusError, device.access, PUT_FULL, 0)
        device.write("WRAPPER_STATUS", LOST)
        self.assertEqual(device.read("WRAPPER_STATUS"), IDLE | ROOM)

    def test_early_read_is_refused_and_harms_nothing(self) -> None:
        start_long_command(self.bench.hash)
        self.assertRaises(BusError, self.bench.hash.read, "RESULT")
        digest = verifiers.hash_result(self.bench, 32)
        self.assertEqual(digest, hashlib.sha256(LONG_MESSAGE).digest())
        self.assert_quiet()

    def test_write_to_a_full_queue_is_lost_and_closes_the_engine(self) -> None:
        device = self.bench.hash
        start_long_command(device)
        while device.read("WRAPPER_STATUS") & ROOM:
            device.write("INDEX")
        self.assertRaises(BusError, device.write, "RESET")
        self.assert_closed_until_cleared(device)
        digest = verifiers.hash_result(self.bench, 32)
        self.assertEqual(digest, hashlib.sha256(LONG_MESSAGE).digest())

    def test_busy_bignum_refuses_everything_and_still_verifies(self) -> None:
        device = self.bench.bignum
        start_long_command(device)
        self.assertRaises(BusError, device.read, "RESULT")
        self.assertEqual(device.read("WRAPPER_STATUS"), 0)
        for name in ("DIGEST_IN", "KEY", "COMMAND"):
            self.assertRaises(BusError, device.write, name)
        self.assert_closed_until_cleared(device)
        self.assertEqual(device.read_bytes("RESULT", 32), openssl.ecdsa_p256().signature[:32])
        self.assertEqual(device.read_bytes("DIGEST_IN", 32), DIGEST)

    def test_partial_write_is_lost(self) -> None:
        for device in self.bench.devices:
            self.assertRaises(BusError, device.access, PUT_PARTIAL, 0, mask=0b0111)
            self.assert_closed_until_cleared(device)

    def test_byte_can_be_read(self) -> None:
        for device in self.bench.devices:
            offset = device.offset("WRAPPER_STATUS")
            self.assertEqual(device.access(GET, offset, size=0, mask=1), IDLE | ROOM)

    def test_unmapped_access_is_an_error(self) -> None:
        for device in self.bench.devices:
            for offset in (0x1FC, 0x814, 0x924, 0xFFC):
                self.assertRaises(BusError, device.access, GET, offset)
                self.assertRaises(BusError, device.access, PUT_FULL, offset)
                self.assert_closed_until_cleared(device)

    def test_failed_fetch_is_an_error_but_no_alert(self) -> None:
        for name, value in (("BEGIN", 0), ("SOURCE", 0x100), ("FETCH", 9), ("ABSORB", 0)):
            self.bench.hash.command(name, value)
        self.bench.hash.wait_for(IDLE)
        self.assertEqual(self.bench.hash.read("STATUS"), verifiers.STATUS_ERROR)
        self.assert_quiet()


class InterruptTest(BenchTest):
    def raised(self, device: Device) -> bool:
        return self.bench.idle(4).interrupts[device.number]

    def test_it_is_masked_kept_and_cleared(self) -> None:
        for device in self.bench.devices:
            self.assertEqual(device.read("INTR_STATE"), 0)
            device.write("INTR_TEST", 1)
            self.assertFalse(self.raised(device))
            device.write("INTR_ENABLE", 1)
            device.write("INTR_STATE", 0)
            self.assertTrue(self.raised(device))
            device.write("INTR_STATE", 1)
            self.assertFalse(self.raised(device))

    def test_it_waits_for_the_end_of_the_command(self) -> None:
        for device in self.bench.devices:
            start_long_command(device)
            device.write("INTR_STATE", 1)
            device.write("INTR_ENABLE", 1)
            self.bench.idle(500)
            self.assertFalse(self.raised(device))
            self.assertTrue(device.await_interrupt())
            self.assertEqual(device.read("WRAPPER_STATUS"), IDLE | ROOM)

    def test_command_that_fails_at_once_interrupts(self) -> None:
        device = self.bench.bignum
        device.write("INTR_ENABLE", 1)
        device.write("KEY")
        self.assertFalse(self.raised(device))
        device.write("COMMAND", 0)
        self.bench.idle(100)
        self.assertTrue(self.raised(device))


class AlertTest(BenchTest):
    def assert_fatal(self, device: Device) -> None:
        self.bench.inject(Defect.NONE)
        before = self.bench.idle(ALERT_CYCLES).alert_counts[device.number]
        self.assertGreater(self.bench.idle(ALERT_CYCLES).alert_counts[device.number], before)
        device.write("WRAPPER_STATUS", LOST | FATAL)
        device.wait_for(IDLE)
        self.assertEqual(device.read("WRAPPER_STATUS"), IDLE | ROOM | FATAL)
        self.assertRaises(BusError, device.read, "RESULT")

    def test_alert_test_sends_one(self) -> None:
        for device, counts in zip(self.bench.devices, [(1, 0), (1, 1)], strict=True):
            device.write("ALERT_TEST", 1)
            self.assertEqual(self.bench.idle(3 * ALERT_CYCLES).alert_counts, counts)
            self.assertEqual(device.read("WRAPPER_STATUS"), IDLE | ROOM)

    def test_fault_in_the_engine_is_fatal(self) -> None:
        self.bench.inject(Defect.ENGINE_FAULT)
        for device in self.bench.devices:
            self.assert_fatal(device)

    def test_corrupt_request_is_fatal_and_not_done(self) -> None:
        for device in self.bench.devices:
            self.bench.inject(Defect.CORRUPT_REQUEST)
            self.assertRaises(BusError, device.write, "INTR_ENABLE", 1)
            self.bench.inject(Defect.NONE)
            self.assertEqual(device.read("INTR_ENABLE"), 0)
            self.assert_fatal(device)

    def test_corrupt_response_is_fatal(self) -> None:
        start_long_command(self.bench.hash)
        self.bench.inject(Defect.CORRUPT_RESPONSE)
        self.bench.idle(200)
        self.assert_fatal(self.bench.hash)

    def test_stray_response_is_fatal(self) -> None:
        self.bench.inject(Defect.STRAY_RESPONSE)
        self.assert_fatal(self.bench.hash)


class BrokenWrapperTest(BenchTest):
    """The checkers are not empty: each defect fails the assertion that is meant for it."""

    def assert_caught(self, defect: Defect, name: str, use: Callable[[Bench], object]) -> None:
        bench = self.new_bench()
        bench.inject(defect)
        self.assertRaisesRegex(CheckerError, name, use, bench)

    def assert_caught_in_both(self, defect: Defect, name: str) -> None:
        for number in range(2):

            def use(bench: Bench, number: int = number) -> None:
                start_long_command(bench.devices[number])
                bench.devices[number].read("RESULT")

            self.assert_caught(defect, name.format(number=number), use)

    def test_tlul_assert_catches_a_wrong_source(self) -> None:
        self.assert_caught_in_both(
            Defect.WRONG_SOURCE, r"gen_device\[{number}\].*tlul_assert.*resp"
        )

    def test_tlul_assert_catches_a_wrong_size(self) -> None:
        self.assert_caught_in_both(Defect.WRONG_SIZE, r"gen_device\[{number}\].*respSzEqReqSz_A")

    def test_tlul_assert_catches_a_wrong_opcode(self) -> None:
        self.assert_caught_in_both(Defect.WRONG_OPCODE, r"gen_device\[{number}\].*respOpcode_A")

    def test_tlul_assert_catches_a_host_that_reuses_a_source(self) -> None:
        self.assert_caught(Defect.REUSED_SOURCE, "pendingReqPerSrc_A", self.hash_long_message)

    def test_reg_assert_catches_a_stall(self) -> None:
        self.assert_caught_in_both(Defect.NEVER_REFUSES, "StallBounded_A")

    def test_fetch_assert_catches_a_response_with_no_grant(self) -> None:
        self.assert_caught(
            Defect.EARLY_FETCH_RESPONSE, "ResponseFollowsGrant_A", self.hash_long_message
        )

    @staticmethod
    def hash_long_message(bench: Bench) -> None:
        verifiers.sha256(bench, LONG_MESSAGE)
