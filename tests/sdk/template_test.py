"""The template, from the install alone, through both stages."""

import json
import re
import socket
from pathlib import Path
from xml.etree import ElementTree

from sdk.project import ENGINES, ProjectTest

GREETING = "Hello from the owner's firmware! The answer is 42.\r\n"
OWNER_KEYS = "-k keys/owner-ecdsa.pem -k keys/owner-slh.pem"
SIGN = "cairn sign build/firmware.elf -m firmware.spec.hjson"


class TemplateTest(ProjectTest):
    def test_it_boots_through_both_stages_on_the_rtl(self) -> None:
        self.copy_template()
        for level, core in (("-O0", "--no-lockstep"), ("-O2", "")):
            with self.subTest(level):
                self.succeed(f"make CFLAGS='{level} -Wall -Wextra -Werror'")
                status, boot = self.boot(f"build/flash.bin --strict {core}")
                self.assertEqual((status, boot["engine"], boot["owner"]["slot"]), (0, "rtl", "A"))
                self.assertIn(GREETING, boot["console"])

    def test_the_runtime_works_at_every_level(self) -> None:
        self.copy_template("tests/sdk/runtime.c")
        for level in ("-O0", "-Og", "-O1", "-O2", "-O3", "-Os", "-O2 -flto"):
            with self.subTest(level):
                self.succeed(f"make SOURCES=runtime.c CFLAGS='{level}'")
                status, boot = self.boot("build/flash.bin --strict --engine iss", typed="hi\n")
                self.assertEqual((status, boot["console"].splitlines()[-1]), (0, "1 1 1 5 6 7 1"))

    def test_cmake_builds_it_too(self) -> None:
        self.copy_template()
        self.succeed("cmake -B out -DCMAKE_BUILD_TYPE=Release")
        self.assertIn(GREETING.rstrip(), self.succeed("cmake --build out --target boot"))

    def test_firmware_can_be_the_first_stage(self) -> None:
        self.copy_template()
        self.succeed("""
            make CAIRN_OWNER_LDFLAGS='$(CAIRN_FIRST_STAGE_LDFLAGS)' \
                build/firmware.elf build/second_stage.img
            cairn sign build/firmware.elf \
                -k keys/creator-ecdsa.pem -k keys/creator-slh.pem -o first.img
        """)
        status, boot = self.boot("first.img --strict --engine iss")
        self.assertEqual((status, boot["owner"]), (0, None))
        self.assertIn(GREETING, boot["console"])

    def test_a_bad_owner_image_is_refused_and_the_other_slot_is_tried(self) -> None:
        self.copy_template()
        self.succeed(f"""
            sed -i 's/min_security_version: 0/min_security_version: 2/' owner.hjson
            make SECURITY_VERSION=2
            {SIGN} {OWNER_KEYS} --security-version 3 -o tampered.img
            printf x | dd of=tampered.img bs=1 seek=2000 conv=notrunc
            {SIGN} {OWNER_KEYS} --security-version 1 -o old.img
            {SIGN} {OWNER_KEYS.replace("owner", "creator")} --security-version 3 -o foreign.img
        """)
        for image, fault, cause in (
            ("tampered.img", "07535603", "ECDSA signature"),
            ("old.img", "0342500d", "is 1, and the second stage's minimum is 2"),
            ("foreign.img", "09535603", "is not on this second stage"),
        ):
            with self.subTest(image):
                self.succeed(f"""
                    cairn flash build/second_stage.img {image} -o alone.bin
                    cairn flash build/second_stage.img {image} build/firmware.img -o both.bin
                """)
                verify = self.shell("cairn verify alone.bin --device device.hjson --json")
                verdict = json.loads(verify.stdout)
                self.assertEqual((verify.returncode, verdict["fault"]), (1, fault))
                self.assertIn(cause, verdict["reason"])
                self.assertIn(
                    "image in slot B", self.succeed("cairn verify both.bin --device device.hjson")
                )
                for engine in ENGINES:
                    status, boot = self.boot(f"alone.bin --no-lockstep --engine {engine}")
                    self.assertEqual(
                        (status, boot["fault"], boot["reason"]), (1, fault, verdict["reason"])
                    )
                    self.assertNotIn(GREETING, boot["console"])
                    status, boot = self.boot(f"both.bin --no-lockstep --strict --engine {engine}")
                    self.assertEqual((status, boot["owner"]["slot"]), (0, "B"))

    def test_a_campaign_runs_through_the_users_own_second_stage(self) -> None:
        """It needs no --second-stage, so this is the code that the built-in scenarios try."""
        self.copy_template()
        self.succeed("make")
        (self.folder / "own.hjson").write_text("""
            device: device.hjson
            flash: build/flash.bin
            acceptable: ["build/second_stage.img", "build/firmware.img"]
        """)
        run = "cairn-fault run --json --scenario own.hjson --model skip --function epmp_move_stage"
        results = json.loads(self.succeed(f"{run} -o campaign"))
        self.assertEqual(results["fault_free"]["own"]["kind"], "booted")
        self.assertGreater(results["outcomes"]["caught"], 0)

    def test_the_guide_leads_from_an_empty_folder_to_a_breakpoint(self) -> None:
        guide = Path("docs/firmware.md").read_text().split("\n## ")[1]
        with socket.create_server(("127.0.0.1", 0)) as server:
            self.environment["PORT"] = port = str(server.getsockname()[1])
        script = "\n".join(re.findall(r"```sh\n(.*?)```", guide, re.DOTALL))
        output = self.succeed(
            script.replace("PREFIX", str(self.prefix)).replace("3333", port) + "wait"
        )
        self.assertIn(GREETING.rstrip(), output)
        self.assertRegex(output, r"Breakpoint 1, main \(\) at main.c:\d")

    def test_the_svd_has_each_register_at_its_address(self) -> None:
        device = ElementTree.parse(self.prefix / "share/cairn/sdk/cairn.svd")
        addresses = {
            f"{block.findtext('name')}.{register.findtext('name')}": int(
                block.findtext("baseAddress", ""), 0
            )
            + int(register.findtext("addressOffset", ""), 0)
            for block in device.iter("peripheral")
            for register in block.iter("register")
        }
        expected = {
            "UART.WDATA": 0x4000_001C,
            "CONSOLE.TX": 0x4000_0000,
            "TIMER.COMPARE_UPPER0_0": 0x4010_011C,
            "CONTROL.RESET_EN": 0x4040_002C,
            "PLIC.IE0[%s]": 0x4800_2000,
            "PLIC.CC0": 0x4820_0004,
            "BIGNUM.KEY[%s]": 0x4113_0200,
        }
        self.assertEqual({name: addresses.get(name) for name in expected}, expected)
