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
        command = quote([ctx.file._script.path, ctx.attr.top] + arguments) + " >" + report.path,
        inputs = depset([ctx.file._script], transitive = [sv_files(design)]),
        outputs = [report],
        use_default_shell_env = True,
        mnemonic = "Yosys",
        progress_message = "Synthesising %{label}",
    )
    return DefaultInfo(files = depset([report]))

area_report = rule(
    doc = "Writes NAME.txt: the top module's gate equivalents and longest path.",
    implementation = _area_report_impl,
    attrs = {
        "deps": attr.label_list(providers = [SvInfo]),
        "parameters": attr.string_dict(),
        "top": attr.string(mandatory = True),
        "_script": attr.label(default = "//rules:measure_area.sh", allow_single_file = True),
    },
)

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
