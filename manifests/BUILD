EXAMPLES = glob(["*.hjson"])

exports_files(EXAMPLES)

filegroup(
    name = "manifests",
    srcs = EXAMPLES,
    visibility = ["//visibility:public"],
)
