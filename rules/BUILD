load(":checkout.bzl", "tree_state")

package(default_visibility = ["//visibility:public"])

exports_files(glob([
    "*.py",
    "*.sh",
]))

tree_state(name = "tree_state")

# For a test that reads the checkout itself. See checkout.sh.
filegroup(
    name = "checkout",
    srcs = [
        "checkout.sh",
        ":tree_state",
    ],
)
