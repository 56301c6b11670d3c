load("//rules:cargo.bzl", "cargo_sources", "cargo_test")
load("//rules:generated.bzl", "committed_file", "update_generated_files")

cargo_sources(name = "sources")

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
        committed = "spirv/{}.spv".format(shader),
        generated = ":{}_spirv".format(shader),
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
)
