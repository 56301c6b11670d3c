filegroup(
    name = "attestation",
    srcs = glob(
        ["*"],
        exclude = ["BUILD"],
    ),
    visibility = ["//tests/sdk:__pkg__"],
)
