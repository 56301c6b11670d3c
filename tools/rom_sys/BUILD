load("//rules:cargo.bzl", "cargo_sources")
load("//rules:generated.bzl", "committed_file")

cargo_sources(name = "sources")

genrule(
    name = "fresh_bindings",
    srcs = [
        "bindings.h",
        "//rom:sources",
        "//rom/harness:sign_job.h",
        "//rom/harness:sigverify_job.h",
        "//tools/rom_sys/generate:cairn-rom-bindgen",
    ],
    outs = ["fresh_bindings.rs"],
    # conda's libclang has no stddef.h of its own.
    cmd = """
        $(location //tools/rom_sys/generate:cairn-rom-bindgen) \\
            -idirafter "$$(gcc -print-file-name=include)" >$@
    """,
)

committed_file(
    name = "bindings",
    committed = "src/generated.rs",
    generated = ":fresh_bindings",
)
