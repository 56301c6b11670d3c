"""Archives of an engine, for another chip."""

# Every archive has all of these, so that a chip that takes both engines can use either's copy.
_COMMON = [
    "//hw/bus",
    "//hw/bus:assertions",
    "//hw/export:engine.sdc",
    "//hw/prim:barrier",
    "//hw/prim:ram",
]

def engine_export(name, engine, srcs):
    """Declares the archive cairn-ENGINE-engine.tar.gz, and NAME_code, which lacks its manual.

    Tests take the second, so that an edit to the manual does not run them again.

    Args:
      name: the archive's target.
      engine: `hash` or `bignum`.
      srcs: sv_library targets, register maps and C files.
    """
    manual = ["//:docs/{}-engine.md".format(engine), "//:docs/integration.md"]
    for target, suffix, pages in [(name, "", manual), (name + "_code", "-code", [])]:
        native.genrule(
            name = target,
            srcs = pages + _COMMON + srcs,
            outs = ["cairn-{}-engine{}.tar.gz".format(engine, suffix)],
            cmd = "python3 $(location //hw/export:pack.py) {} $@ $(SRCS)".format(engine),
            tools = ["//hw/export:pack.py"],
        )
