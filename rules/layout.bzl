"""The ROM's headers, as the RTL and the linker scripts see them."""

load(":generated.bzl", "committed_file")
load(":verilog.bzl", "sv_library")

_PRINTER = "//rom/export:print_layout"

def _printed(name, src, command):
    native.genrule(name = name + "_fresh", srcs = [src, _PRINTER], outs = [name + ".fresh"], cmd = command)
    committed_file(name = name, committed = src, generated = name + "_fresh")

def layout_package(name, src):
    """Declares the sv_library NAME, and keeps its one committed file up to date."""
    _printed(name, src, "$(location {}) verilog >$@".format(_PRINTER))
    sv_library(name = name, srcs = [src])

def memory_regions(name, script):
    """Keeps the MEMORY block of a linker script up to date. The script needs no other file."""
    _printed(name, script, """
        script=$(location {})
        grep -q '^MEMORY {{' "$$script"
        {{
            sed '/^MEMORY {{/,$$d' "$$script"
            $(location {}) linker
            sed -n '/^MEMORY {{/,$$p' "$$script" | sed '1,/^}}/d'
        }} >$@
    """.format(script, _PRINTER))
