"""The signing build, run by `cairn-sim` and held against OpenSSL."""

import json
import os
import subprocess
from dataclasses import dataclass
from pathlib import Path

SIZES = ("128s", "128f", "192s", "192f", "256s", "256f")

# From SLotH's paper (Saarinen, CRYPTO 2024), table 2: the hashes of one signature, for each size.
HASHES = dict(zip(SIZES, (2_185_944, 104_926, 3_766_875, 168_865, 3_280_354, 345_329), strict=True))

# With each tree computed once.
MAX_CYCLES_A_HASH = {"SHA2": 74, "SHAKE": 30}
MAX_MASKED_OVER_UNMASKED = 1.10

Command = tuple[str | Path, ...]


def cycles_in(report: str) -> int:
    return int(json.loads(report)["cycles"])


@dataclass(frozen=True)
class Peer:
    """OpenSSL's key and deterministic signature, in a folder of their own."""

    name: str
    folder: Path

    @property
    def seed(self) -> str:
        return bytes(range(3 * int(self.name[-4:-1]) // 8)).hex()

    def prepare(self) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        (self.folder / "message").write_bytes(bytes(range(32)))
        for arguments in (
            f"genpkey -algorithm SLH-DSA-{self.name} -pkeyopt hexseed:{self.seed} -out key.pem",
            "pkey -in key.pem -pubout -out keygen",
            "pkeyutl -sign -rawin -inkey key.pem -in message -pkeyopt deterministic:1 -out sign",
        ):
            subprocess.run([os.environ["OPENSSL"], *arguments.split()], cwd=self.folder, check=True)

    def _output(self, work: str, flags: tuple[str, ...]) -> Path:
        return self.folder / "".join(["our-", work, *flags])

    def arguments(self, work: str, *flags: str) -> Command:
        """With which `cairn-sim` does the same: `keygen`, or `sign`."""
        subject: Command = (f"slh-dsa-{self.name}", "--seed", self.seed)
        if work == "sign":
            subject = (self.folder / "message", "-k", self.folder / "key.pem", "--deterministic")
        return (work, *subject, "--json", "-o", self._output(work, flags), *flags)

    def agrees(self, work: str, *flags: str) -> bool:
        return self._output(work, flags).read_bytes() == (self.folder / work).read_bytes()
