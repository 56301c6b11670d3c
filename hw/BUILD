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

area_table(
    name = "hardening_area",
    designs = {
        title: {
            "deps": ["//hw/soc:" + library],
            "quick": True,
            "top": top,
        }
        for title, top, library in [
            ("Image controller", "image_ctrl", "image"),
            ("Monitor", "monitor", "monitor"),
            ("Gate", "gate", "gate"),
            ("Firewall", "cairn_firewall", "rtl"),
            ("One port's check bits", "integrity_initiator", "integrity"),
            ("Data bus", "cairn_data_bus", "interconnect"),
            ("Instruction bus", "cairn_instr_bus", "interconnect"),
            ("Engine bus", "cairn_engine_bus", "interconnect"),
            ("SRAM's initialisation", "cairn_sram_init", "interconnect"),
        ]
    },
)
