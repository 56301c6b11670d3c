"""Maps a design to the cells of an ECP5 with Yosys."""

from pathlib import Path

from asic.design import Design, Sources, run

from fpga.rom_file import rom_vmem

# slang flattens every module, whatever its attributes. So each bit of a barrier is a black box
# until the logic is mapped, and only then becomes a wire.
_BARRIER_FILES = {
    "opaque_bit.v": "(* blackbox *) module opaque_bit(input a, output y); endmodule",
    "barrier_to_bits.v": """
        module cairn_barrier #(parameter Width = 1)
            (input [Width-1:0] in_i, output [Width-1:0] out_o);
          genvar i;
          for (i = 0; i < Width; i = i + 1) opaque_bit u_bit(.a(in_i[i]), .y(out_o[i]));
        endmodule
    """,
    "bit_to_wire.v": "module opaque_bit(input a, output y); assign y = a; endmodule",
}

# ABC is told that a wire takes 1.2 ns, as it does in a full device, and not the 0.3 that Yosys
# assumes.
#
# A carry chain must lie along one row. The bignum engine's would be a third of the device long, and
# its shifts between them need more wires than those rows have. So wide adders are made of LUTs.
_SCRIPT = """
    {read}
    read_verilog opaque_bit.v
    techmap -map barrier_to_bits.v t:cairn_barrier
    scratchpad -set abc9.verify false
    scratchpad -set abc9.script +&scorr;&sweep;&dch,-f,-r;&if,-W,1200
    synth_ecp5 -top {top} -run :map_gates
    maccmap
    techmap t:$alu r:Y_WIDTH>64 %i
    synth_ecp5 -top {top} -nowidelut -run map_gates:check
    select -assert-any t:opaque_bit
    stat
    techmap -map bit_to_wire.v t:opaque_bit
    blackbox =A:whitebox
    hierarchy -check -purge_lib -top {top}
    delete t:$scopeinfo
    opt_clean
    write_json netlist.json
    opt_clean -purge
    write_blif -param -noalias -impltf netlist.blif
"""


def synthesise(design: Design, sources: Sources, rom: bytes, folder: Path) -> None:
    """Leaves the netlist in `folder`, as `netlist.json` to route and `netlist.blif` to simulate."""
    script = _SCRIPT.format(top=design.top, read=design.read_slang(sources, "cairn_barrier"))
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in (_BARRIER_FILES | {"rom.vmem": rom_vmem(rom), "script.ys": script}).items():
        (folder / name).write_text(text)
    run("yosys", "-q", "-l", "synthesis.log", "script.ys", folder=folder)
