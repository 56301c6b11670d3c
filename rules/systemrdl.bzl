"""Register maps: one SystemRDL file gives the RTL and the C header."""

load(":generated.bzl", "committed_file")
load(":verilog.bzl", "sv_library")

_REGBLOCK = " ".join([
    "peakrdl regblock $< -o $(RULEDIR) --cpuif passthrough --default-reset arst_n",
    "--err-if-bad-addr {flags} --module-name {name}_regs --package-name {name}_regs_pkg",
])

# GCC reads a packed structure by bytes unless it knows the alignment, and the devices take only words.
_C_HEADER = " && ".join([
    "peakrdl c-header $< -o $@ --std gnu11 --type-style hier",
    "sed -i 's/(__packed__)/(__packed__, __aligned__(4))/' $@",
])

def register_map(name, src = None, in_rom = True, checks_direction = True, visibility = None):
    """Declares the sv_library NAME_regs and the committed header rom/drivers/regs/NAME.h.

    Args:
      name: the block's name.
      src: the SystemRDL file, by default NAME.rdl.
      in_rom: false for a block that the ROM does not drive, whose header is only NAME_cheader.
      checks_direction: false for a block that, as in OpenTitan, ignores a write to a read-only
        register and reads a write-only one as zero.
      visibility: that of NAME_regs.
    """
    src = src or name + ".rdl"
    native.exports_files([src], visibility = ["//visibility:public"])
    rtl = [name + "_regs_pkg.sv", name + "_regs.sv"]
    native.genrule(
        name = name + "_regblock",
        srcs = [src],
        outs = rtl,
        cmd = _REGBLOCK.format(name = name, flags = "--err-if-bad-rw" if checks_direction else ""),
    )
    sv_library(
        name = name + "_regs",
        srcs = rtl + ["//third_party/verilator:peakrdl.vlt"],
        visibility = visibility,
    )
    native.genrule(
        name = name + "_cheader",
        srcs = [src],
        outs = ["cheader/{}.h".format(name)],
        cmd = _C_HEADER,
    )
    if in_rom:
        committed_file(
            name = name + "_header",
            generated = ":{}_cheader".format(name),
            committed = "//rom:drivers/regs/{}.h".format(name),
        )
