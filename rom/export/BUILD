genrule(
    name = "print_layout",
    srcs = [
        "print_layout.c",
        "//rom:sources",
    ],
    outs = ["print-layout"],
    cmd = "gcc -std=gnu11 -Wall -Wextra -Werror -DCAIRN_HOST -I. $(location print_layout.c) -o $@",
    executable = True,
    visibility = ["//visibility:public"],
)
