load("//rules:cargo.bzl", "cargo_command_test")
load("//rules:generated.bzl", "update_generated_files")
load("//rules:lint.bzl", "lint_coverage_test", "lint_targets")

exports_files([
    ".clang-tidy",
    "docs/hash-engine.md",
    "docs/releasing.md",
])

PROGRAMS = [
    "//tools/signer:cairn",
    "//tools/sim:cairn-sim",
    "//tools/fault:cairn-fault",
]

DEMO_PROGRAMS = PROGRAMS[:2]

PROGRAM_PATHS = ["$(rootpath {})".format(program) for program in PROGRAMS]

FIRMWARE = "//examples/hello"

FIRMWARE_PATH = "$(rootpath {})".format(FIRMWARE)

sh_binary(
    name = "demo",
    srcs = ["scripts/demo.sh"],
    args = PROGRAM_PATHS[:2] + [FIRMWARE_PATH],
    data = DEMO_PROGRAMS + [FIRMWARE],
)

sh_test(
    name = "demo_test",
    srcs = ["scripts/demo.sh"],
    args = PROGRAM_PATHS[:2] + [FIRMWARE_PATH],
    data = DEMO_PROGRAMS + [FIRMWARE],
)

sh_binary(
    name = "evidence",
    srcs = ["scripts/evidence.sh"],
    args = PROGRAM_PATHS[2:],
    data = PROGRAMS[2:] + ["scripts/evidence.py"],
)

sh_binary(
    name = "install",
    srcs = ["scripts/install.sh"],
    args = PROGRAM_PATHS + ["--"],
    data = PROGRAMS,
)

sh_test(
    name = "install_test",
    srcs = ["scripts/install_test.sh"],
    args = ["scripts/install.sh"] + PROGRAM_PATHS + [
        FIRMWARE_PATH,
        "$(rootpath :archive)",
    ],
    data = PROGRAMS + [
        FIRMWARE,
        "scripts/install.sh",
        ":archive",
    ],
)

sh_test(
    name = "cargo_install_test",
    size = "large",
    srcs = ["scripts/cargo_install_test.sh"],
    data = ["//rules:checkout"],
    env_inherit = [
        "SSL_CERT_DIR",
        "SSL_CERT_FILE",
    ],
    tags = [
        "local",
        "manual",
    ],
)

genrule(
    name = "archive",
    srcs = PROGRAMS + ["scripts/install.sh"],
    outs = ["cairn-x86_64-linux.tar.gz"],
    cmd = "$(location scripts/archive.sh) $@ scripts/install.sh " +
          " ".join(["$(location {})".format(program) for program in PROGRAMS]),
    tools = ["scripts/archive.sh"],
)

update_generated_files(
    name = "regenerate",
    deps = [
        "//hw/bignum:bignum_header_update",
        "//hw/hash:hash_header_update",
        "//hw/soc:control_header_update",
        "//hw/soc:gate_header_update",
        "//hw/soc:image_header_update",
        "//hw/soc:otp_header_update",
        "//hw/soc:uart_header_update",
        "//tools/rom_sys:bindings_update",
        "//tools/slh_dsa_vulkan:spirv_update",
    ],
)

lint_targets(
    name = "lint",
    languages = [
        "c",
        "python",
        "rust",
        "shell",
        "starlark",
        "verilog",
    ],
)

cargo_command_test(
    name = "clippy_test",
    command = "clippy --workspace --all-targets --keep-going -- -D warnings".split(" "),
    deps = [
        "//hw/bignum/dv:env",
        "//hw/hash/dv:env",
        "//hw/soc/dv:env",
        "//tools/fault:env",
    ],
)

lint_coverage_test(
    name = "lint_coverage_test",
    designs = [
        "//hw/bignum/dv:bignum_model",
        "//hw/hash/dv:hash_model",
        "//hw/soc:soc_lint_test",
        "//hw/soc/dv:gate_model",
        "//hw/soc/fault:fault_lockstep",
        "//hw/soc/fault:fault_single",
        "//hw/soc/sim:lockstep",
        "//hw/soc/sim:single",
        "//tests/proofs:gate_proof_lint_test",
        "//tests/proofs:integrity_proof_lint_test",
        "//tests/proofs:verdict_proof_lint_test",
    ],
)
