"""`--target`: its board, its messages, and the commands that follow a campaign."""

import hashlib

from fault.small_target import FLASH, RAM, ROM, SmallTargetTest
from fault.tool import cairn_fault

WEAK = "lw a0, 0(s0)\nbnez a0, refused"


class BoardTest(SmallTargetTest):
    def assert_a0(self, code: str, value: int) -> None:
        target = self.target(f"{code}; li t6, {value}; beq a0, t6, refused")
        results = self.campaign(target, "--model=skip", "--sample=1")
        self.assertEqual(results["fault_free"]["target"]["kind"], "refused", code)

    def test_a_device_counts_its_reads_and_ignores_writes(self) -> None:
        self.assert_a0("lw a0, 0(s2); sw s0, 0(s2); lw a0, 0(s2); lbu a0, 0(s2)", 9)

    def test_a_misaligned_word(self) -> None:
        self.assert_a0("li t0, 0x8899aabb; sw t0, 3(s1); lh a0, 4(s1)", -0x6656)

    def test_atomics(self) -> None:
        self.assert_a0("li t0, -2; amoadd.w a0, t0, (s1); amomax.w a0, s0, (s1)", -2)
        self.assert_a0(
            "lr.w a0, (s1); sc.w t0, s0, (s1); sc.w t1, s1, (s1); lw a0, 0(s1); sub a0, a0, t1",
            FLASH - 1,
        )

    def test_code_that_is_written_again_runs_anew(self) -> None:
        add_1, add_2, ret = 0x150513, 0x250513, 0x8067
        first = f"li t0, {ret}; sw t0, 4(s1); li t0, {add_1}; sw t0, 0(s1); jalr s1"
        self.assert_a0(f"{first}; li t0, {add_2}; sw t0, 0(s1); jalr s1", 3)

    def test_a_call_of_its_own_handler(self) -> None:
        handler = "1: csrr a0, mcause; csrr t0, mepc; addi t0, t0, 4; csrw mepc, t0; mret"
        self.assert_a0(f"la t0, 1f; csrw mtvec, t0; ecall; j 2f; {handler}; 2:", 11)

    def test_a_trap_is_a_crash_unless_its_handler_goes_on_to_accept(self) -> None:
        for handler, outcome in (("refused", "crash"), ("accepted", "bypass")):
            target = self.target(
                f"la t0, {handler}; csrw mtvec, t0; mv t0, s1; sw t0, 0(t0); j refused"
            )
            self.assertEqual(self.outcomes(target, "--model=skip")["3:skip"], outcome)


class MessagesTest(SmallTargetTest):
    def refuses(self, message: str, code: str = WEAK, **fields: object) -> None:
        target = self.target(code, "boot.S", **fields)
        self.assert_refused(message, "run", "--target", target, "-o", target.with_name("out"))
        self.assertFalse(target.with_name("out").exists())

    def test_a_run_that_strays_says_where(self) -> None:
        place = r"\s+The instruction is at 0x1004 \(_start\+0x4\)"
        self.refuses(
            f"reads 0x9000, which is outside its map{place}", "li t0, 0x9000; lw t0, 0(t0)"
        )
        self.refuses(f"writes 0x2000, which is read-only.*{place}", "nop; sw t0, 0(s0)")
        self.refuses("goes to 0x2000, where it has no executable memory", "jr s0")
        self.refuses(f"illegal instruction 0x02528533{place}", "nop; mul a0, t0, t0", isa="rv32ic")

    def test_a_run_that_never_ends_says_where(self) -> None:
        self.refuses(
            r"not ended after 10000 .* is at 0x1000 \(_start", "1: lw t0, 0(s1); beqz t0, 1b"
        )
        self.refuses(r"stops for ever at 0x1004 \(_start\+0x4\)", "nop; wfi")

    def test_a_wrong_description_names_its_fault(self) -> None:
        rom = {"address": ROM, "size": 0x1000, "access": "rx"}
        self.refuses('no symbol "reject"', refused=["reject"])
        self.refuses("`refused` needs a symbol", refused=[])
        self.refuses("in two of", caught=["refused"])
        self.refuses("overlap", memory=[rom, rom | {"address": ROM + 4}])
        self.refuses("whole words", memory=[rom | {"size": 7}])
        self.refuses("passes 4 GiB", memory=[rom | {"size": 0xFFFF_FFFC}])
        self.refuses("256 MiB", memory=[rom | {"address": 1 << 30, "size": 1 << 30}])
        self.refuses("should be r, rw", memory=[rom | {"access": "read"}])
        self.refuses("the ELF file has .* no memory holds 0x1004", memory=[rom | {"size": 4}])
        self.refuses('"image" has 4 bytes at 0x2000', memory=[rom])
        self.refuses(
            "`attacker` .* no memory holds 0x4000", attacker=[{"address": RAM, "size": 0x2000}]
        )
        self.refuses("missing.bin", load=[{"file": "missing.bin", "address": RAM}])
        self.refuses("32-bit RISC-V", elf="image")
        self.refuses("accepted", acepted=[])
        self.refuses('no register "pc"', registers={"pc": 0})
        self.refuses("not simulated", isa="rv32imafc")


class CommandsTest(SmallTargetTest):
    def test_every_model_runs_in_shards_and_replays(self) -> None:
        target = self.target(f"sw s0, 0(s1)\n{WEAK}", attacker=[{"address": FLASH, "size": 4}])
        whole = self.campaign(target, "--csv")
        self.assertEqual(len({part["model"] for part in whole["parts"] if part["tried"]}), 10)
        self.assertEqual(whole["total"], whole["space"])
        shards = [target.with_name(name) for name in "ab"]
        for number, shard in enumerate(shards):
            self.campaign(target, f"--shard={number}/2", name=shard.name)
        merged = target.with_name("all")
        self.assert_refused("again with --csv", "merge", *shards, "-o", merged, "--csv")
        for number, shard in enumerate(shards):
            self.campaign(target, f"--shard={number}/2", "--csv", name=shard.name)
        self.assertEqual(cairn_fault("merge", *shards, "-o", merged, "--csv"), whole)
        for name in ("report.html", "faults.csv"):
            self.assertEqual(
                (merged / name).read_bytes(), (target.with_name("out") / name).read_bytes()
            )

        page = (merged / "report.html").read_text()
        for name in ("target.hjson", "boot.elf", "image"):
            self.assertIn(hashlib.sha256(target.with_name(name).read_bytes()).hexdigest(), page)
            target.with_name(name).unlink()
        for row in self.rows(merged)[::9]:
            self.assertEqual(
                cairn_fault("replay", merged, row["id"])["outcome"]["kind"], row["outcome"]
            )

    def test_a_finding_has_its_line_its_instruction_and_its_registers(self) -> None:
        _, finding = self.campaign(self.target(WEAK), "--model=skip")["findings"]
        (place,) = finding["places"]
        self.assertEqual((place["source"]["line"], place["assembly"]), (3, "bne a0, zero, 0x100c"))
        self.assertEqual(place["registers"][8:11], [FLASH, RAM, 7])

    def test_names_stay_text_in_the_table(self) -> None:
        name = '=HYPERLINK("x";"y"),\n@1'
        target = self.target(f'"+cmd": .type "+cmd", @function; {WEAK}', name=name)
        self.outcomes(target, "--model=skip")
        row = self.rows(target.with_name(f"o{self.count}"))[0]
        self.assertEqual((row["scenario"], row["function"]), (f"'{name}", "'+cmd"))

    def test_diff_follows_lines_that_move(self) -> None:
        builds = {
            "old": WEAK,
            "moved": f"nop\n\n{WEAK}",
            "half": f"li a0, 1\n{WEAK}",
            "worse": "li a0, 1\nlw a1, 0(s0)\nmv a2, a1\nbnez a2, refused",
        }
        folders = {}
        for name, code in builds.items():
            target = self.target(code)
            self.campaign(target, "--model=skip")
            folders[name] = target.with_name("out")

        def lines(old: str, new: str) -> list[list[int]]:
            diff = cairn_fault("diff", folders[old], folders[new])
            states = (diff[state] for state in ("new", "fixed", "same"))
            return [[it["places"][0]["source"]["line"] for it in state] for state in states]

        self.assertEqual(lines("old", "moved"), [[], [], [4, 5]])
        self.assertEqual(lines("old", "half"), [[], [2], [4]])
        self.assertEqual(lines("old", "worse"), [[4], [], [3, 5]])
