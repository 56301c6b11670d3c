// The stage that has armed the gate again: the code that it may run, and the bytes that it may read.
module gate_stage
  import gate_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input logic   rearm_i,
    input range_t code_i,
    input range_t hashed_i,

    // A pass fetches the whole of a last word that is only partly signed. Each pass says
    // whether it is.
    input logic [1:0] write_ragged_i,
    input logic ragged_i,

    output range_t code_o,
    output range_t signed_o,
    output logic   fault_o
);

  logic [1:0] ragged_q;
  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) ragged_q <= '0;
    else ragged_q <= ragged_i ? ragged_q | write_ragged_i : ragged_q & ~write_ragged_i;
  end

  logic [1:0] fault;
  assign fault_o = |fault;

  gate_range_reg u_code (
      .clk_i,
      .rst_ni,
      .clear_i(1'b0),
      .write_i(rearm_i),
      .range_i(code_i),
      .range_o(code_o),
      .fault_o(fault[0])
  );

  gate_range_reg u_signed (
      .clk_i,
      .rst_ni,
      .clear_i(1'b0),
      .write_i(rearm_i),
      .range_i('{start: hashed_i.start, limit: hashed_i.limit - 32'(|ragged_q)}),
      .range_o(signed_o),
      .fault_o(fault[1])
  );

endmodule
