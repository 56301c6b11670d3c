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
  range_t range_q, inverse_q;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      range_q   <= EmptyRange;
      inverse_q <= ~EmptyRange;
    end else if (clear_i) begin
      range_q   <= EmptyRange;
      inverse_q <= ~EmptyRange;
    end else if (write_i) begin
      range_q   <= range_i;
      inverse_q <= ~range_i;
    end
  end

  assign range_o = range_q;
  assign fault_o = range_q != ~inverse_q;

endmodule
