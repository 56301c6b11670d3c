"""Firmware that was not written for Cairn."""

from pathlib import Path

from sdk.project import ENGINES, ProjectTest


class ForeignTest(ProjectTest):
    def test_freertos_preempts_two_tasks_and_echoes_a_line_from_the_interrupt(self) -> None:
        self.copy_template(*Path("examples/freertos").iterdir())
        self.succeed(f"make -f freertos.mk KERNEL={Path('../freertos/kernel').absolute()}")
        for engine in ENGINES:
            with self.subTest(engine):
                status, boot = self.boot(
                    f"build/flash.bin --strict --engine {engine}", "a typed line\n"
                )
                _, *turns, echo = boot["console"].splitlines()
                order = "".join(turn[0] for turn in turns)
                self.assertIn(order, ("ABABAB", "BABABA"))
                self.assertEqual((status, echo), (0, "echo: a typed line"))

    def test_zephyrs_manifest_and_start_up_print_their_line(self) -> None:
        self.copy_template("tests/sdk/zephyr_like.S")
        self.succeed("""
            make build keys/creator-ecdsa.pem keys/creator-slh.pem
            riscv64-unknown-elf-gcc -march=rv32imc -mabi=ilp32 -mno-relax -nostdlib \
                -Wl,-n,-Ttext=0x20000000 zephyr_like.S -o build/firmware.elf
            cairn sign build/firmware.elf \
                -k keys/creator-ecdsa.pem -k keys/creator-slh.pem -o zephyr.img
        """)
        for engine in ENGINES:
            with self.subTest(engine):
                status, boot = self.boot(f"zephyr.img --no-lockstep --engine {engine}")
                self.assertEqual((status, boot["firmware"]["outcome"]), (0, "hung"))
                self.assertEqual(
                    boot["console"].splitlines()[1:],
                    ["Hello World! opentitan_earlgrey, at more than a queue's length"],
                )
