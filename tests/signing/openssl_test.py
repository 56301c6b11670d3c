"""Keys and signatures from the library and the engine, on the SoC, against OpenSSL's."""

import os
import subprocess

from evidence.signer import HASHES, MAX_CYCLES_A_HASH, MAX_MASKED_OVER_UNMASKED, Peer, cycles_in

from signing.simulator import SimulatorTest

ONCE = "--no-recompute"


class OpenSslTest(SimulatorTest):
    def peer(self, name: str) -> Peer:
        peer = Peer(name, self.folder / name)
        peer.prepare()
        return peer

    def cycles(self, peer: Peer, *run: str) -> int:
        report = self.simulate(*peer.arguments(*run))
        self.assertTrue(peer.agrees(*run), run)
        return cycles_in(report)

    def test_shake_128f(self) -> None:
        peer = self.peer("SHAKE-128f")
        self.cycles(peer, "keygen")
        self.cycles(peer, "keygen", "--masked")
        once = self.cycles(peer, "sign", ONCE)
        self.assertLessEqual(once, MAX_CYCLES_A_HASH["SHAKE"] * HASHES["128f"])
        masked = self.cycles(peer, "sign", ONCE, "--masked")
        self.assertLessEqual(masked, MAX_MASKED_OVER_UNMASKED * once)
        self.assertAlmostEqual(self.cycles(peer, "sign") / once, 2, delta=0.05)

    def test_sha2_128f(self) -> None:
        peer = self.peer("SHA2-128f")
        self.cycles(peer, "keygen")
        once = self.cycles(peer, "sign", ONCE)
        self.assertLessEqual(once, MAX_CYCLES_A_HASH["SHA2"] * HASHES["128f"])

    def test_the_whole_chip_takes_as_many_cycles_as_with_the_engine_clocked_alone(self) -> None:
        peer = self.peer("SHAKE-128f")
        for work in ("keygen", "sign"):
            slowly = self.cycles(peer, work, ONCE, "--no-fast-forward")
            self.assertEqual(slowly, self.cycles(peer, work, ONCE))

    def test_the_longest_seed_is_taken_as_people_paste_it(self) -> None:
        peer = self.peer("SHAKE-256f")
        output = self.folder / "key.pub.pem"
        for seed in (peer.seed, bytes.fromhex(peer.seed).hex(":").upper()):
            self.simulate("keygen", "slh-dsa-shake-256f", "--seed", seed, "-o", output, ONCE)
            self.assertEqual(output.read_bytes(), (peer.folder / "keygen").read_bytes())
        # Another key does not replace it.
        self.simulate("keygen", "slh-dsa-shake-128f", "--seed", "00" * 48, "-o", output, status=2)

    def test_a_hedged_signature_with_a_context_verifies_and_is_new_each_time(self) -> None:
        folder = self.peer("SHAKE-128f").folder
        (folder / "long").write_bytes(os.urandom(1001))
        for name in ("first", "second"):
            files = (folder / "long", "-k", folder / "key.pem", "-o", folder / name)
            self.simulate("sign", *files, "--context", "odd", ONCE)
        self.assertNotEqual((folder / "first").read_bytes(), (folder / "second").read_bytes())
        verify = "pkeyutl -verify -rawin -inkey key.pem -in long -sigfile first"
        command = [os.environ["OPENSSL"], *verify.split(), "-pkeyopt", "context-string:odd"]
        subprocess.run(command, cwd=folder, check=True)

    def test_what_the_engine_cannot_do_is_refused(self) -> None:
        causes = {
            "only Keccak is masked": ("slh-dsa-sha2-128f", "00" * 48, "--masked"),
            "the seed has 47 bytes": ("slh-dsa-sha2-128f", "00" * 47),
            "not whole bytes in hex": ("slh-dsa-sha2-128f", "0g" * 48),
            "twelve sets": ("slh-dsa-sha2-128s-q20", "00" * 48),
        }
        output = self.folder / "out"
        for cause, (name, *rest) in causes.items():
            self.assertIn(
                cause, self.simulate("keygen", name, "-o", output, "--seed", *rest, status=2)
            )
        self.assertFalse(output.exists())
