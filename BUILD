load("//rules:cargo.bzl", "cargo_command_test", "cargo_env", "cargo_test_programs")
load("//rules:checkout.bzl", "checkout")
load("//rules:generated.bzl", "update_generated_files")
load("//rules:lint.bzl", "lint_coverage_test", "lint_targets")
load("//rules:warnings.bzl", "no_warnings_test")

exports_files([
    ".clang-tidy",
    "Cargo.lock",
    "Cargo.toml",
    "docs/architecture.md",
    "docs/bignum-engine.md",
    "docs/firmware.md",
    "docs/hash-engine.md",
    "docs/integration.md",
    "docs/performance.md",
    "docs/releasing.md",
    "docs/threat-model.md",
    "scripts/asic.sh",
    "scripts/fpga.sh",
])

PROGRAMS = [
    "//tools/signer:cairn",
    "//tools/sim:cairn-sim",
    "//tools/fault:cairn-fault",
]

DEMO_PROGRAMS = PROGRAMS[:2]

PROGRAM_PATHS = ["$(rootpath {})".format(program) for program in PROGRAMS]

SDK_PATH = "$(rootpath //sdk)"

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
    args = [
        "$(rootpath //rom:rom.bin)",
        "$(rootpath //rom:blank_second_stage.bin)",
    ] + PROGRAM_PATHS,
    data = PROGRAMS + [
        ":evidence_sources",
        "//rom:blank_second_stage.bin",
        "//rom:rom.bin",
    ],
)

filegroup(
    name = "evidence_sources",
    srcs = glob(["scripts/evidence/*.py"]),
    visibility = ["//tests:__subpackages__"],
)

filegroup(
    name = "asic_sources",
    srcs = glob(["scripts/asic/*.py"]) + [":evidence_sources"],
    visibility = ["//visibility:public"],
)

filegroup(
    name = "fpga_sources",
    srcs = glob(["scripts/fpga/*.py"]) + [":asic_sources"],
    visibility = ["//visibility:public"],
)

sh_binary(
    name = "install",
    srcs = ["scripts/install.sh"],
    args = [SDK_PATH] + PROGRAM_PATHS + ["--"],
    data = PROGRAMS + ["//sdk"],
)

sh_test(
    name = "install_test",
    srcs = ["scripts/install_test.sh"],
    args = [
        "scripts/install.sh",
        SDK_PATH,
    ] + PROGRAM_PATHS + [
        FIRMWARE_PATH,
        "$(rootpath :archive)",
    ],
    data = PROGRAMS + [
        FIRMWARE,
        "scripts/install.sh",
        ":archive",
        "//sdk",
    ],
)

sh_test(
    name = "cargo_install_test",
    size = "large",
    srcs = ["scripts/cargo_install_test.sh"],
    data = checkout(),
    env_inherit = [
        "SSL_CERT_DIR",
        "SSL_CERT_FILE",
    ],
    tags = [
        "external",
        "local",
        "manual",
    ],
)

genrule(
    name = "archive",
    srcs = PROGRAMS + [
        "scripts/install.sh",
        "//sdk",
    ],
    outs = ["cairn-x86_64-linux.tar.gz"],
    cmd = "$(location scripts/archive.sh) $@ scripts/install.sh $(location //sdk) " +
          " ".join(["$(location {})".format(program) for program in PROGRAMS]),
    tools = ["scripts/archive.sh"],
    visibility = ["//tests:__subpackages__"],
)

update_generated_files(
    name = "regenerate",
    deps = [
        "//examples/hello:memory_update",
        "//examples/two_stage:memory_update",
        "//hw/bignum:bignum_header_update",
        "//hw/hash:hash_header_update",
        "//hw/sign:sign_header_update",
        "//hw/soc:control_header_update",
        "//hw/soc:gate_header_update",
        "//hw/soc:image_header_update",
        "//hw/soc:layout_update",
        "//hw/soc:ot_uart_header_update",
        "//hw/soc:otp_header_update",
        "//hw/soc:rv_plic_header_update",
        "//hw/soc:rv_timer_header_update",
        "//hw/soc:uart_header_update",
        "//rom:memory_update",
        "//rom:second_stage_memory_update",
        "//sdk:memory_update",
        "//tests/system:memory_update",
        "//tools/rom_sys:bindings_update",
        "//tools/slh_dsa_vulkan:spirv_update",
    ],
)

RUST_PACKAGES = [
    "hw/bignum/dv",
    "hw/hash/dv",
    "hw/soc/dv",
    "tests/cases",
    "tests/commands",
    "tests/first_release",
    "tests/fuzz",
    "tests/sweep",
    "tests/system",
    "tools/base",
    "tools/cli",
    "tools/fault",
    "tools/forge",
    "tools/formats",
    "tools/iss",
    "tools/keys",
    "tools/memories",
    "tools/model",
    "tools/pkcs11",
    "tools/rom_sys",
    "tools/rom_sys/generate",
    "tools/schemes",
    "tools/sign_bench",
    "tools/signer",
    "tools/sim",
    "tools/slh_dsa",
    "tools/slh_dsa_vulkan",
    "tools/verify",
]

filegroup(
    name = "rust_sources",
    srcs = [
        "Cargo.lock",
        "Cargo.toml",
        "//rom:sources",
        "//rules:link.rs",
    ] + ["//{}:sources".format(folder) for folder in RUST_PACKAGES],
    visibility = ["//visibility:public"],
)

cargo_env(
    name = "rust_env",
    deps = [
        "//hw/bignum/dv:env",
        "//hw/hash/dv:env",
        "//hw/soc/dv:env",
        "//tools/fault:env",
    ],
)

cargo_test_programs(
    name = "rust_test_programs",
    folders = RUST_PACKAGES,
    visibility = ["//visibility:public"],
    deps = [":rust_env"],
)

cargo_command_test(
    name = "doc_test",
    command = "test --workspace --doc",
    deps = [":rust_env"],
)

no_warnings_test(
    name = "clippy_test",
    src = ":rust_test_programs",
)

lint_targets(name = "lint")

lint_coverage_test(
    name = "lint_coverage_test",
    designs = [
        "//hw:synthesis_lint_test",
        "//hw/bignum/dv:bignum_model",
        "//hw/fpga:ulx3s_lint_test",
        "//hw/fpga/dv:bench_model",
        "//hw/hash/dv:hash_model",
        "//hw/sign/dv:masked_engine",
        "//hw/soc:signing_lint_test",
        "//hw/soc:soc_lint_test",
        "//hw/soc/dv:gate_model",
        "//hw/soc/fault:fault_lockstep",
        "//hw/soc/fault:fault_single",
        "//hw/soc/sim:lockstep",
        "//hw/soc/sim:masked",
        "//hw/soc/sim:single",
        "//hw/tlul/dv:bench_model",
        "//tests/proofs:gate_proof_lint_test",
        "//tests/proofs:integrity_proof_lint_test",
        "//tests/proofs:release_proof_lint_test",
        "//tests/proofs:verdict_proof_lint_test",
    ],
)
