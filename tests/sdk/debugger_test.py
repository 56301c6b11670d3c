"""GDB on both engines, and what is said of a crash without it."""

import shlex
import signal
import subprocess

from sdk.project import BOOT, ENGINES, ProjectTest

CORES = ("--engine iss", "--no-lockstep", "")


class DebuggerTest(ProjectTest):
    def setUp(self) -> None:
        super().setUp()
        self.copy_template("tests/sdk/crash.c")
        self.succeed("make SOURCES=crash.c CFLAGS='-O0 -g'")

    def start(self, command: str, **streams: int) -> "subprocess.Popen[str]":
        process = subprocess.Popen(
            shlex.split(command),
            cwd=self.folder,
            env=self.environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=streams.get("stderr", subprocess.PIPE),
            text=True,
        )
        self.enterContext(process)
        self.addCleanup(process.kill)
        return process

    def attach(
        self, core: str, *commands: str
    ) -> tuple["subprocess.Popen[str]", "subprocess.Popen[str]"]:
        simulator = self.start(f"{BOOT} build/flash.bin --gdb 0 --strict {core}")
        assert simulator.stderr is not None
        target = simulator.stderr.readline().removeprefix("Waiting for GDB: ").strip()
        self.assertRegex(target, r"^target remote 127.0.0.1:\d+$")
        script = shlex.join(word for command in (target, *commands) for word in ("-ex", command))
        return simulator, self.start(
            f"gdb-multiarch -nx -batch build/firmware.elf {script}", stderr=subprocess.STDOUT
        )

    def run_gdb(self, core: str, *commands: str) -> tuple[str, int]:
        """What GDB printed, and the simulator's exit status."""
        simulator, gdb = self.attach(core, *commands)
        output = gdb.communicate()[0]
        simulator.communicate()
        return output, simulator.returncode

    def assert_in_order(self, text: str, *patterns: str) -> None:
        self.assertRegex(text, "(?s)" + ".*".join(patterns))

    def test_it_stops_steps_reads_writes_and_traces_a_crash_back(self) -> None:
        for core in CORES:
            with self.subTest(core):
                output, status = self.run_gdb(
                    core,
                    *("break main", "continue", "print count", "next", "print count", "step"),
                    *("set var value = 50", "finish", "print twice(4)", "x/wx 0x40000014"),
                    *("continue", "backtrace", "print/x $mtval", "continue", "continue"),
                )
                self.assert_in_order(
                    output,
                    r"0x00008080",
                    r"Breakpoint 1, main \(\) at crash.c:\d+",
                    r"\$1 = 40\n",
                    r"\$2 = 42\n",
                    r"twice \(value=42\)",
                    r"Value returned is \$3 = 100\n",
                    r"\$4 = 8\n",
                    r"Cannot access memory at address 0x40000014",
                    r"SIGSEGV",
                    r"#0 [^\n]*spoil \(target=0x20000064\)",
                    r"#1 [^\n]*approach \(address=536871012\)",
                    r"#2 [^\n]*main \(\)",
                    r"\$5 = 0x20000064\n",
                    r"SIGABRT",
                )
                self.assertEqual(status, 3)

    def test_a_changed_register_takes_effect_and_the_exit_reaches_gdb(self) -> None:
        for core in CORES[:2]:
            with self.subTest(core):
                # So the store goes to SRAM.
                commands = (
                    "hbreak *spoil",
                    "continue",
                    "set $a0 = 0x10001000",
                    "stepi",
                    "continue",
                )
                output, status = self.run_gdb(core, *commands)
                self.assertEqual((status, "exited normally" in output), (0, True), output)

    def test_ctrl_c_stops_a_running_core(self) -> None:
        (self.folder / "crash.c").write_text(
            '#include <stdio.h>\nint main(void) { puts("looping"); for (volatile int i;; ++i) {} }'
        )
        self.succeed("make SOURCES=crash.c CFLAGS='-O0 -g'")
        for core in CORES[:2]:
            with self.subTest(core):
                simulator, gdb = self.attach(core, "continue", "backtrace", "kill")
                assert simulator.stdout is not None
                self.assertIn("looping\n", simulator.stdout)
                gdb.send_signal(signal.SIGINT)
                self.assert_in_order(gdb.communicate()[0], "SIGINT", r"#\d [^\n]*main \(\)")
                self.assertIn("stopped by the debugger", simulator.communicate()[1])

    def test_a_crash_is_reported_alike_by_both_engines(self) -> None:
        reports = []
        for engine in ENGINES:
            status, boot = self.boot(f"build/flash.bin --no-lockstep --strict --engine {engine}")
            firmware = boot["firmware"]
            self.assertEqual((status, firmware["outcome"], firmware["mcause"]), (3, "trapped", 7))
            self.assertEqual(firmware["mtval"], 0x2000_0000 + 84)
            self.assertRegex(
                f"{firmware['symbol']} {firmware['ra_symbol']}", r"^spoil\+.* approach\+"
            )
            self.assertIn(f"mepc={firmware['address']:08x} mtval=20000054", boot["console"])
            self.assertIn(f"ra={firmware['ra']:08x} sp={firmware['sp']:08x}", boot["console"])
            reports.append(firmware | {"cycles": None})
        self.assertEqual(*reports)

    def test_the_trace_names_the_firmwares_functions(self) -> None:
        result = self.shell(f"{BOOT} build/flash.bin --engine iss --strict --trace trace.txt")
        self.assertRegex(
            result.stderr, r"^error: The firmware trapped at 0xa001\w+: store access fault"
        )
        self.assert_in_order(
            (self.folder / "trace.txt").read_text(), r"reset\+0x0\n", r"twice\+0x0\n"
        )
