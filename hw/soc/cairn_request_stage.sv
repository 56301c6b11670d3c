// Takes a request from the core whenever it is empty, and holds one that is not served at once.
//
// Ibex's address and request come late in a cycle, and its grant must come early, so no grant can
// depend on them. Only ROM and SRAM see a request in its first cycle; all else sees this register.
module cairn_request_stage
  import integrity_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input  request_t request_i,
    output logic     gnt_o,

    output request_t held_o,
    // The held request or, if there is none, the new one.
    input  logic     served_i,

    output logic alert_o
);

  request_t last_q, taken, last_d;
  logic held_q;

  assign gnt_o = !held_q;
  assign taken = held_q ? last_q : request_i;

  cairn_barrier #(
      .Width($bits(request_t))
  ) u_barrier (
      .in_i (taken),
      .out_o(last_d)
  );

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      last_q <= '0;
      held_q <= 1'b0;
    end else begin
      last_q <= last_d;
      held_q <= (held_q || request_i.valid) && !served_i;
    end
  end

  // One that was served at once is checked too, in the cycle of its answer.
  assign alert_o = is_damaged(last_q);

  always_comb begin
    held_o = last_q;
    held_o.valid = held_q && !alert_o;
  end

endmodule
