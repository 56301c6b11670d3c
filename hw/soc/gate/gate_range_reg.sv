// A range that the gate works out for itself, kept beside its inverse so that any flip shows.
module gate_range_reg
  import gate_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input  logic   clear_i,
    input  logic   write_i,
    input  range_t range_i,
    output range_t range_o,
    output logic   fault_o
);

  // SEC_CM: GATE.RANGE.SHADOW
  range_t range_q, inverse_q, inverse_d;

  cairn_barrier #(
      .Width($bits(range_t))
  ) u_barrier (
      .in_i (clear_i ? ~EmptyRange : write_i ? ~range_i : inverse_q),
      .out_o(inverse_d)
  );

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      range_q   <= EmptyRange;
      inverse_q <= ~EmptyRange;
    end else begin
      if (clear_i) range_q <= EmptyRange;
      else if (write_i) range_q <= range_i;
      inverse_q <= inverse_d;
    end
  end

  assign range_o = range_q;
  assign fault_o = range_q != ~inverse_q;

endmodule
