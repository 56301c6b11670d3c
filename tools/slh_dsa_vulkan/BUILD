load("//rules:cargo.bzl", "cargo_test")
load("//rules:generated.bzl", "committed_file", "update_generated_files")

SHADERS = [
    "climb",
    "compress",
    "derive",
    "resume",
]

[
    genrule(
        name = shader + "_spirv",
        srcs = ["shaders/{}.comp".format(shader)] + glob(["shaders/*.glsl"]),
        outs = [shader + ".spv"],
        cmd = "glslangValidator --quiet --target-env vulkan1.0 -g0 -o $@ $(location shaders/{}.comp)".format(shader),
    )
    for shader in SHADERS
]

[
    committed_file(
        name = shader,
        generated = ":{}_spirv".format(shader),
        path = "tools/slh_dsa_vulkan/spirv/{}.spv".format(shader),
    )
    for shader in SHADERS
]

update_generated_files(
    name = "spirv_update",
    visibility = ["//:__pkg__"],
    deps = [":{}_update".format(shader) for shader in SHADERS],
)

cargo_test(
    name = "test",
    data = ["//tools/slh_dsa:stored"],
    package = "cairn-slh-dsa-vulkan",
)
