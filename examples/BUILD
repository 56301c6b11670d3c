load("//rules:signing.bzl", "throwaway_key")

package(default_visibility = [
    ":__subpackages__",
    "//tests/board:__pkg__",
])

exports_files(
    ["device.hjson"],
    visibility = ["//tests/board:__pkg__"],
)

throwaway_key(
    name = "ecdsa",
    algorithm = "ecdsa-p256",
)

throwaway_key(
    name = "slh",
    algorithm = "slh-dsa-sha2-128s",
)

[
    sh_test(
        name = name + "_test",
        srcs = ["boot_test.sh"],
        args = ["$(rootpath {})".format(file) for file in files],
        data = files + [
            "ecdsa.pub.pem",
            "slh.pub.pem",
        ],
    )
    for name in [
        "hello",
        "two_stage",
    ]
    for files in [[
        "//tools/sim:cairn-sim",
        "//examples/{}:image".format(name),
        "device.hjson",
    ]]
]
