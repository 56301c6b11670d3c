load(":python_test.bzl", "python_test")
load(":recipe.bzl", "recipe")

package(default_visibility = ["//tests:__subpackages__"])

exports_files(["run_python_test.sh"])

recipe(
    name = "rom_recipe",
    binary = "//rom",
)

recipe(
    name = "second_stage_recipe",
    binary = "//rom:blank_second_stage",
)

filegroup(
    name = "library",
    srcs = glob(
        ["*.py"],
        exclude = ["*_test.py"],
    ),
)

[
    python_test(
        name = name,
        data = [
            ":library",
            ":rom_recipe",
            ":second_stage_recipe",
        ],
        env = {
            "ROM_RECIPE": "$(rootpath :rom_recipe)",
            "SECOND_STAGE_RECIPE": "$(rootpath :second_stage_recipe)",
        },
    )
    for name in [
        "controls_test",
        "shipped_test",
    ]
]
