load(":checkout.bzl", "LANGUAGES", "tree_state")

package(default_visibility = ["//visibility:public"])

exports_files(glob([
    "*.py",
    "*.rs",
    "*.sh",
]))

tree_state(
    name = "checkout_path",
    key = "ROOT",
)

[
    tree_state(
        name = language + "_files",
        key = language,
    )
    for language in LANGUAGES
]

# For a test that reads the checkout itself. See checkout.sh.
filegroup(
    name = "checkout",
    srcs = [
        "checkout.sh",
        "file_kinds.sh",
        "list_files.sh",
        ":checkout_path",
    ],
)
