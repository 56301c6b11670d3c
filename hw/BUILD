load("//rules:area.bzl", "area_table")

HASH = {
    "deps": ["//hw/hash:rtl"],
    "top": "hash_engine",
}

area_table(
    name = "area",
    designs = {
        "Hash: SHA-256": dict(
            HASH,
            max_kge = 45,
            max_path = 95,
            parameters = {"Cores": "1"},
        ),
        "Hash: SHA-256, SHA-512": dict(
            HASH,
            max_path = 160,
            parameters = {"Cores": "3"},
        ),
        "Hash: SHA-256, Keccak": dict(
            HASH,
            max_path = 95,
            parameters = {"Cores": "5"},
        ),
        "Hash: all three": dict(
            HASH,
            max_kge = 170,
            max_path = 160,
            parameters = {"Cores": "7"},
        ),
        "Hash: Keccak alone": dict(
            HASH,
            max_kge = 70,
            max_path = 95,
            parameters = {"Cores": "4"},
        ),
        "Bignum, quick mapping": {
            "deps": ["//hw/bignum:rtl"],
            "quick": True,
            "top": "bignum_engine",
        },
    },
)
