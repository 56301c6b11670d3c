"""Area and logic depth, by Yosys."""

load(":script.bzl", "quote")
load(":verilog.bzl", "SvInfo", "merge_sv", "search_folders", "sv_files")

def _area_report_impl(ctx):
    design = merge_sv(ctx.attr.deps)
    folders = search_folders([file.path for file in design.on_demand.to_list()])
    arguments = (
        ["-G{}={}".format(name, value) for name, value in ctx.attr.parameters.items()] +
        [flag + folder for folder in folders for flag in ("-I", "-y")] +
        [file.path for file in design.srcs.to_list() if file.extension == "sv"]
    )
    report = ctx.actions.declare_file(ctx.label.name + ".txt")
    ctx.actions.run_shell(
        command = quote([ctx.file.script.path] + ["--quick"] * int(ctx.attr.quick) + [ctx.attr.top] + arguments) + " >" + report.path,
        inputs = depset([ctx.file.script], transitive = [sv_files(design)]),
        outputs = [report],
        use_default_shell_env = True,
        mnemonic = "Yosys",
        progress_message = "Synthesising %{label}",
    )
    return DefaultInfo(files = depset([report]))

area_report = rule(
    doc = "Writes NAME.txt: the top module's gate equivalents and longest path, or what `script` prints.",
    implementation = _area_report_impl,
    attrs = {
        "deps": attr.label_list(providers = [SvInfo]),
        "parameters": attr.string_dict(),
        "quick": attr.bool(doc = "Spares ABC's slowest passes, for a larger result."),
        "script": attr.label(default = "//rules:measure_area.sh", allow_single_file = True),
        "top": attr.string(mandatory = True),
    },
)

def area_table(name, designs):
    """A program that prints each design's gate equivalents, LUTs and longest path.

    It fails if one is over a limit. Synthesis takes minutes, so no wildcard builds it.

    Args:
      name: the program.
      designs: for each title, `top`, `deps`, and perhaps `parameters`, `quick`, `max_kge` and `max_path`.
    """
    arguments, reports = [], []
    for index, (title, design) in enumerate(designs.items()):
        design = dict(design, tags = ["manual"])
        limits = [str(design.pop(limit, "none")) for limit in ("max_kge", "max_path")]
        gates, luts = ["{}_{}_{}".format(name, index, kind) for kind in ("gates", "luts")]
        quick = design.pop("quick", False)
        area_report(name = gates, quick = quick, **design)
        area_report(name = luts, script = "//rules:measure_luts.sh", **design)
        arguments += [quote([title])] + limits + ["$(rootpath {})".format(report) for report in (gates, luts)]
        reports += [gates, luts]
    native.sh_binary(name = name, srcs = ["//rules:tabulate_area.sh"], args = arguments, data = reports, tags = ["manual"])

def area_test(name, max_kge, max_path, **kwargs):
    """Prints the area_report NAME_report, and fails if it is over either limit.

    Args:
      name: the test.
      max_kge: the most thousands of gate equivalents.
      max_path: the most gates between flip-flops.
      **kwargs: `top`, `deps` and `parameters`.
    """
    area_report(name = name + "_report", visibility = ["//visibility:public"], **kwargs)
    native.sh_test(
        name = name,
        size = "small",
        srcs = ["//rules:check_area.sh"],
        args = ["$(rootpath {}_report)".format(name), str(int(max_kge * 1000)), str(max_path)],
        data = [name + "_report"],
    )
