"""The derived key, and the attestation example, on the signing build's RTL."""

import hashlib
import os
import struct
from pathlib import Path

from sdk.project import ProjectTest

EXAMPLE = Path("examples/attestation")
MAKE = "make -f attestation.mk"
RAW_PROD = 0x2318_C631
SHAKE_128F = 7


class AttestationTest(ProjectTest):
    def setUp(self) -> None:
        super().setUp()
        self.copy_template(*EXAMPLE.iterdir(), "tests/sdk/identity.c")

    def digest(self, name: str) -> bytes:
        image = (self.folder / "build" / name).read_bytes()
        return hashlib.sha256(image[384 : struct.unpack_from("<I", image, 828)[0]]).digest()

    def expected_key(self) -> str:
        """In PEM, by OpenSSL, from the derivation that docs/sign-engine.md gives."""
        identity = self.digest("second_stage.img") + self.digest("firmware.img")
        identity += struct.pack("<I", RAW_PROD) + (self.folder / "keys/secret.bin").read_bytes()
        labels = (b"cdi" + bytes([SHAKE_128F << 4 | part]) for part in range(3))
        seed = "".join(hashlib.shake_256(label + identity).hexdigest(16) for label in labels)
        openssl = os.environ["OPENSSL"]
        return self.succeed(
            f"{openssl} genpkey -algorithm SLH-DSA-SHAKE-128f -pkeyopt hexseed:{seed}"
            f" | {openssl} pkey -pubout"
        )

    def enrolled_key(self) -> str:
        return (self.folder / "build/device.pub.pem").read_text()

    def test_an_answer_holds_for_its_challenge_and_its_firmware_alone(self) -> None:
        printed = self.succeed(f"{MAKE} attest")
        self.assertIn(f"first stage:  {self.digest('second_stage.img').hex()}\n", printed)
        self.assertIn(f"second stage: {self.digest('firmware.img').hex()}\n", printed)
        first_key = self.enrolled_key()
        self.assertEqual(first_key, self.expected_key())

        verify = "bash verify.sh build/device.pub.pem {} build/answer.txt"
        challenge = (self.folder / "build/challenge.txt").read_text()
        self.assertEqual(self.shell(verify.format(challenge[::-1])).returncode, 1)

        self.succeed(f"{MAKE} SECURITY_VERSION=1 build/device.pub.pem")
        self.assertNotEqual(self.enrolled_key(), first_key)
        self.assertEqual(self.enrolled_key(), self.expected_key())
        self.assertEqual(self.shell(verify.format(challenge)).returncode, 1)

    def lines(self, arguments: str) -> dict[str, str]:
        _, boot = self.boot(f"build/flash.bin --no-lockstep {arguments}")
        words = (line.split() for line in boot["console"].splitlines())
        return {line[0]: line[1] for line in words if len(line) == 2}

    def test_firmware_can_neither_read_the_secret_nor_change_its_digest(self) -> None:
        self.succeed(f"{MAKE} SOURCES=identity.c build/flash.bin keys/secret.bin")
        key = self.succeed(
            f"{os.environ['OPENSSL']} pkey -pubin -outform DER | od -An -v -tx1",
            self.expected_key(),
        )
        key = "".join(key.split())[-64:]
        zeros = "0" * 64
        expected = {"secret": zeros, "key": key, "later": key, "erased": zeros, "polled": "1"}
        expected |= {"again": "1", "room": "3", "wipe": "0", "keyless": "1"}
        self.assertEqual(self.lines("--signing=unmasked"), expected)

        # The chip with no signing engine hides nothing.
        self.assertEqual(
            self.lines("")["secret"], (self.folder / "keys/secret.bin").read_bytes().hex()
        )

        self.succeed("sed -i /secret:/d device.hjson")
        self.assertFalse({"key", "later"} & self.lines("--signing=unmasked").keys())

    def test_a_secret_is_32_bytes_that_are_not_all_zero(self) -> None:
        self.succeed(f"{MAKE} keys/creator-ecdsa.pem keys/creator-slh.pem")
        for content, cause in {b"ab" * 32: "has 64 bytes", bytes(32): "all zeros"}.items():
            (self.folder / "keys/secret.bin").write_bytes(content)
            result = self.shell("cairn otp device.hjson -o otp.bin")
            self.assertEqual(result.returncode, 2)
            self.assertIn(cause, result.stderr)
