// Wires that synthesis cannot see through. Without one before its input, a copy of a register is
// merged with the original, and a sparse state loses its spare bits and the check of them.
//
// A flow that does not know this attribute must keep the module, or put kept buffers in its place.
(* keep_hierarchy *)
module cairn_barrier #(
    parameter int unsigned Width = 1
) (
    input  logic [Width-1:0] in_i,
    output logic [Width-1:0] out_o
);

  assign out_o = in_i;

endmodule
