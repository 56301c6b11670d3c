// Checks one register port against the rules of cairn_bus_pkg. It is for simulation
// only: bind it, or guard its instance.
module cairn_reg_assert
  import cairn_bus_pkg::*;
#(
    // The most cycles that a request may wait before its cycle of `ready`. Negative for no limit.
    parameter int MaxStall = -1
) (
    input logic clk_i,
    input logic rst_ni,

    input reg_req_t req_i,
    input reg_rsp_t rsp_i
);

  logic stalled;
  assign stalled = req_i.valid && !rsp_i.ready;

  HeldUntilReady_A :
  assert property (@(posedge clk_i) disable iff (!rst_ni) stalled |=> $stable(
      {req_i.valid, req_i.write, req_i.offset}
  ));

  DataHeldUntilReady_A :
  assert property (@(posedge clk_i) disable iff (!rst_ni) stalled && req_i.write |=> $stable(
      req_i.wdata
  ));

  WordAligned_A :
  assert property (@(posedge clk_i) disable iff (!rst_ni) req_i.valid |-> req_i.offset[1:0] == '0);

  logic answered, read;
  assign answered = req_i.valid && rsp_i.ready;
  assign read = answered && !req_i.write && !rsp_i.error;

  AnswerKnown_A :
  assert property (@(posedge clk_i) disable iff (!rst_ni) !$isunknown(
      {answered, read, read ? rsp_i.rdata : 32'b0}
  ));

  if (MaxStall >= 0) begin : gen_stall_limit
    int stalls_q;
    always_ff @(posedge clk_i or negedge rst_ni) begin
      if (!rst_ni) stalls_q <= 0;
      else stalls_q <= stalled ? stalls_q + 1 : 0;
    end

    StallBounded_A :
    assert property (@(posedge clk_i) disable iff (!rst_ni) stalls_q <= MaxStall);
  end

endmodule
