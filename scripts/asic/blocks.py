"""The designs that are measured, and their limits with the default library."""

from dataclasses import dataclass

from asic.design import Design

MAX_PERIOD_OVER_IBEX = 1.10


@dataclass(frozen=True)
class Block:
    title: str
    design: Design
    max_kge: float | None = None


def _hash(cores: int, **parameters: int) -> Design:
    return Design("hash_engine", {"Cores": cores, **parameters})


def _sign(cores: int, **parameters: int) -> Design:
    return Design("sign_engine", {"Cores": cores, **parameters})


BLOCKS = {
    "ibex": Block("Ibex, no lockstep", Design("cairn_core", {"Lockstep": 0})),
    "hash-one-round": Block("Hash engine: SHA-256, one round a cycle", _hash(1, TwoRounds=0), 36.5),
    "hash-sha256": Block("Hash engine: SHA-256", _hash(1), 50),
    "hash": Block("Hash engine: all three cores", _hash(7)),
    "bignum": Block("Bignum engine", Design("bignum_engine"), 100),
    "sign-unmasked": Block("Signing engine: Keccak", _sign(4, Masked=0)),
    "sign-masked": Block("Signing engine: masked Keccak", _sign(4), 190),
    "sign": Block("Signing engine: masked Keccak and SHA-2", _sign(7)),
    "image": Block("Image controller", Design("image_ctrl")),
    "gate": Block("Gate", Design("gate")),
    "monitor": Block("Monitor", Design("monitor")),
    "soc-sha256": Block(
        "SoC: no lockstep, SHA-256", Design("cairn_soc", {"Lockstep": 0, "HashCores": 1})
    ),
    "soc": Block("SoC: lockstep, all three cores", Design("cairn_soc")),
    "soc-signing": Block("SoC: the same, signing with masked Keccak", Design("cairn_signing_soc")),
}
