"""What firmware learns of its boot, against the images' own bytes."""

import hashlib
import json
import struct
from typing import Any

from sdk.project import ENGINES, ProjectTest

NOT_TRIED = "00000739"
SLOT_BYTES = 0x8_0000
SHA2_128S_PURE = 0x0142_410E


def keys(holder: str) -> str:
    return f"-k keys/{holder}-ecdsa.pem -k keys/{holder}-slh.pem"


class RecordTest(ProjectTest):
    def expected(self, name: str, offset: int, other: str) -> dict[str, Any]:
        image = (self.folder / name).read_bytes()

        def word(at: int) -> int:
            return int(struct.unpack_from("<I", image, at)[0])

        signed_end, spx_key = word(828), word(908) + 8
        return {
            "slot": offset // SLOT_BYTES,
            "manifest": 0x2000_0000 + offset,
            "other": other,
            "keys": [word(432), word(spx_key)],
            "config": SHA2_128S_PURE,
            "versions": [word(844), word(836), word(840)],
            "digest": hashlib.sha256(image[384:signed_end]).hexdigest(),
        }

    def records(self, arguments: str) -> list[dict[str, Any]]:
        status, boot = self.boot(f"{arguments} --strict --no-lockstep")
        self.assertEqual(status, 0, boot)
        return [json.loads(line) for line in boot["console"].splitlines() if line.startswith("{")]

    def test_each_stage_says_what_it_started_and_what_it_passed_over(self) -> None:
        self.copy_template("tests/sdk/records.c")
        sign = f"cairn sign build/firmware.elf -m firmware.spec.hjson {keys('owner')}"
        self.succeed(f"""
            make SOURCES=records.c
            {sign} --security-version 2 --version 7.9 -o good.img
            {sign} --security-version 3 -o tampered.img
            printf x | dd of=tampered.img bs=1 seek=2000 conv=notrunc
            cairn flash build/second_stage.img build/second_stage.img \
                tampered.img good.img -o flash.bin
        """)
        expected = [
            self.expected("build/second_stage.img", 0, NOT_TRIED),
            self.expected("good.img", SLOT_BYTES + 0x1_0000, "07535603"),
        ]
        self.assertEqual(expected[1]["versions"], [2, 7, 9])
        for engine in ENGINES:
            self.assertEqual(self.records(f"flash.bin --engine {engine}"), expected)

    def test_a_first_stage_finds_only_the_roms(self) -> None:
        self.copy_template("tests/sdk/records.c")
        self.succeed(f"""
            make SOURCES=records.c CAIRN_OWNER_LDFLAGS='$(CAIRN_FIRST_STAGE_LDFLAGS)' \
                build/firmware.elf build/second_stage.img
            cairn sign build/firmware.elf {keys("creator")} -o first.img
            cairn sign build/firmware.elf {keys("owner")} --version 1.0 -o foreign.img
        """)
        self.assertEqual(
            self.records("foreign.img first.img --engine iss"),
            [self.expected("first.img", SLOT_BYTES, "09535603")],
        )
