load("//rules:area.bzl", "area_table")

HASH = {
    "deps": ["//hw/hash:rtl"],
    "top": "hash_engine",
}

area_table(
    name = "area",
    designs = {
        "Hash: SHA-256": dict(HASH, parameters = {"Cores": "1"}, max_kge = 45, max_path = 95),
        "Hash: SHA-256, SHA-512": dict(HASH, parameters = {"Cores": "3"}, max_path = 160),
        "Hash: SHA-256, Keccak": dict(HASH, parameters = {"Cores": "5"}, max_path = 95),
        "Hash: all three": dict(HASH, parameters = {"Cores": "7"}, max_kge = 170, max_path = 160),
        "Hash: Keccak alone": dict(HASH, parameters = {"Cores": "4"}, max_kge = 70, max_path = 95),
        "Bignum": {
            "deps": ["//hw/bignum:rtl"],
            "top": "bignum_engine",
        },
    },
)
