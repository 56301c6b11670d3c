load("//rules:cargo.bzl", "cargo_binary", "cargo_sources", "cargo_test")

cargo_sources(name = "sources")

cargo_binary(
    name = "cairn",
    visibility = ["//visibility:public"],
)

GUIDE = "the_guides_commands"

# Apart, so that an edit to the guide runs only this.
cargo_test(
    name = "guide_test",
    args = [GUIDE],
    data = [
        "//:docs/releasing.md",
        "//manifests",
    ],
    env = {"CAIRN": ":cairn"},
)

cargo_test(
    name = "test",
    size = "large",
    args = ["--skip=" + GUIDE],
    data = ["//manifests"],
    env = {
        "CAIRN": ":cairn",
        "CAIRN_SIM": "//tools/sim:cairn-sim",
        "KRYOPTIC": "//third_party/kryoptic",
    },
)

sh_binary(
    name = "benchmark",
    srcs = ["benchmark.py"],
    args = [
        "$(rootpath :cairn)",
        "$(rootpath //tools/sim:cairn-sim)",
    ],
    data = [
        ":cairn",
        "//tools/sim:cairn-sim",
    ],
)
