filegroup(
    name = "freertos",
    srcs = glob(
        ["*"],
        exclude = ["BUILD"],
    ),
    visibility = ["//tests/sdk:__pkg__"],
)
