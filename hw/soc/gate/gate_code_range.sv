// The range of the image's code. Its two copies come from the two passes.
module gate_code_range
  import gate_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input logic clear_i,
    input logic [1:0] write_start_i,
    input logic [1:0] write_limit_i,
    input logic [1:0][31:0] wdata_i,

    output range_t range_o,
    output logic   agree_o
);

  // SEC_CM: GATE.CODE_RANGE.REDUN
  // The second copy is inverted, so that the same disturbance to both makes them disagree.
  range_t range_q, inverse_q;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      range_q   <= EmptyRange;
      inverse_q <= ~EmptyRange;
    end else if (clear_i) begin
      range_q   <= EmptyRange;
      inverse_q <= ~EmptyRange;
    end else begin
      if (write_start_i[0]) range_q.start <= wdata_i[0];
      if (write_limit_i[0]) range_q.limit <= wdata_i[0];
      if (write_start_i[1]) inverse_q.start <= ~wdata_i[1];
      if (write_limit_i[1]) inverse_q.limit <= ~wdata_i[1];
    end
  end

  assign range_o = range_q;
  assign agree_o = range_q == ~inverse_q;

endmodule
