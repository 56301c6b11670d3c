"""The three verifications, as software drives them through the wrappers."""

from .bench import IDLE, Bench

PLAIN, SEEDED, ADDRESSED, MIDSTATE = 0, 1, 2, 4
WOTS_HASH, WOTS_PK, TREE, FORS_TREE, FORS_ROOTS = (kind << 8 for kind in range(5))
CLIMB_FORS = 1 << 8
STATUS_VALID, STATUS_ERROR = 0x739, 0xA4E
ECDSA_P256, RSA_3072 = 0x6A5, 0x19E

# SLH-DSA-SHA2-128s, by the names of FIPS 205's table 2.
N, D, H_PRIME, A, K, LG_W = 16, 7, 9, 12, 14, 4

SHA256_DIGEST_INFO = bytes.fromhex("3031300d060960864801650304020105000420")


def fetch(bench: Bench, data: bytes) -> None:
    bench.hash.command("SOURCE", bench.store(data))
    bench.hash.command("FETCH", (len(data) + 3) // 4)


def start_hash(bench: Bench, data: bytes, flags: int = PLAIN) -> None:
    bench.hash.command("BEGIN", flags)
    fetch(bench, data)
    bench.hash.command("ABSORB", len(data) % 4)
    bench.hash.command("FINISH")


def hash_result(bench: Bench, count: int) -> bytes:
    bench.hash.wait_for(IDLE)
    assert bench.hash.read("STATUS") == STATUS_VALID
    return bench.hash.read_bytes("RESULT", count)


def sha256(bench: Bench, data: bytes) -> bytes:
    start_hash(bench, data)
    return hash_result(bench, 32)


def _base_2b(data: bytes, bits: int, count: int) -> list[int]:
    """Algorithm 4."""
    number, total = int.from_bytes(data), 8 * len(data)
    return [number >> (total - bits * (i + 1)) & (2**bits - 1) for i in range(count)]


def _begin_public_key(bench: Bench, tree: int, leaf: int, layer_and_kind: int) -> None:
    bench.hash.command("TREE_HIGH", tree >> 32)
    bench.hash.command("TREE_LOW", tree % 2**32)
    bench.hash.command("KEY_PAIR", leaf)
    bench.hash.command("ADDRESS", layer_and_kind)
    bench.hash.command("BEGIN", SEEDED | ADDRESSED)


def _fors_public_key(bench: Bench, digest: bytes, tree: int, leaf: int) -> None:
    """Algorithm 17."""
    _begin_public_key(bench, tree, leaf, FORS_ROOTS)
    bench.hash.command("ADDRESS", FORS_TREE)
    for i, index in enumerate(_base_2b(digest, A, K)):
        bench.hash.command("INDEX", i << A | index)
        bench.hash.command("CLIMB", CLIMB_FORS | A)
    bench.hash.command("FINISH")


def _xmss_root(bench: Bench, layer: int, tree: int, leaf: int) -> None:
    """Algorithms 8 and 11, for the node that the engine holds."""
    digits = _base_2b(hash_result(bench, N), LG_W, 2 * N)
    checksum = sum(15 - digit for digit in digits)
    digits += _base_2b((checksum << 4).to_bytes(2), LG_W, 3)
    _begin_public_key(bench, tree, leaf, layer | WOTS_PK)
    bench.hash.command("ADDRESS", layer | WOTS_HASH)
    for chain, digit in enumerate(digits):
        bench.hash.command("CHAIN", chain << 8 | digit)
    bench.hash.command("FINISH")
    bench.hash.command("ADDRESS", layer | TREE)
    bench.hash.command("KEY_PAIR", 0)
    bench.hash.command("INDEX", leaf)
    bench.hash.command("CLIMB", H_PRIME)


def verify_slh_dsa(bench: Bench, key: bytes, message: bytes, signature: bytes) -> bool:
    """Algorithm 24, with an empty context."""
    randomness, seed, root = signature[:N], key[:N], key[N:]
    bench.hash.command("RESET")
    bench.hash.command("CONFIGURE", LG_W << 4 | N // 4)
    inner = sha256(bench, randomness + key + bytes(2) + message)
    digest = sha256(bench, randomness + seed + inner + bytes(4))
    tree = int.from_bytes(digest[21:28]) % 2 ** (H_PRIME * (D - 1))
    leaf = int.from_bytes(digest[28:30]) % 2**H_PRIME

    start_hash(bench, seed, MIDSTATE)
    fetch(bench, signature[N:])
    _fors_public_key(bench, digest, tree, leaf)
    for layer in range(D):
        _xmss_root(bench, layer, tree, leaf)
        tree, leaf = divmod(tree, 2**H_PRIME)
    return hash_result(bench, N) == root


def start_bignum(bench: Bench, operation: int, key: bytes, signature: bytes) -> None:
    bench.bignum.write_bytes("KEY", key)
    bench.bignum.write_bytes("SIGNATURE", signature)
    bench.bignum.write("COMMAND", operation)


def verify_ecdsa(bench: Bench, key: bytes, signature: bytes) -> bool:
    """Of the digest that DIGEST_SOURCE chooses."""
    start_bignum(bench, ECDSA_P256, key, signature)
    bench.bignum.wait_for(IDLE)
    return bench.bignum.read_bytes("RESULT", 32) == signature[:32]


def verify_rsa(bench: Bench, key: bytes, digest: bytes, signature: bytes) -> bool:
    start_bignum(bench, RSA_3072, key, signature)
    bench.bignum.wait_for(IDLE)
    expected = b"\x00\x01" + (b"\x00" + SHA256_DIGEST_INFO + digest).rjust(382, b"\xff")
    return bench.bignum.read_bytes("RESULT", 384)[::-1] == expected
