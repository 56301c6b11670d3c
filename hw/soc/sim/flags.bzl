"""What Verilator needs for cairn_sim_top."""

BENCH_FLAGS = [
    # Otherwise Ibex reports each illegal instruction on standard output.
    "-DSYNTHESIS",
    "--no-assert",
    "--timescale",
    "1ns/1ns",
    "--x-assign",
    "fast",
    "--x-initial",
    "fast",
]
