// Checks one fetch port against the rules of cairn_bus_pkg. It is for simulation
// only: bind it, or guard its instance.
module cairn_fetch_assert
  import cairn_bus_pkg::*;
#(
    // The most granted requests that may be waiting for their responses.
    parameter int MaxOutstanding = 4
) (
    input logic clk_i,
    input logic rst_ni,

    input fetch_req_t req_i,
    input fetch_rsp_t rsp_i
);

  logic granted, stalled, read;
  assign granted = req_i.valid && rsp_i.grant;
  assign stalled = req_i.valid && !rsp_i.grant;
  assign read = rsp_i.rvalid && !rsp_i.error;

  int outstanding_q;
  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) outstanding_q <= 0;
    else outstanding_q <= outstanding_q + int'(granted) - int'(rsp_i.rvalid);
  end

  HeldUntilGrant_A :
  assert property (@(posedge clk_i) disable iff (!rst_ni) stalled |=> $stable(req_i));

  ResponseFollowsGrant_A :
  assert property (@(posedge clk_i) disable iff (!rst_ni) rsp_i.rvalid |-> outstanding_q > 0);

  OutstandingBounded_A :
  assert property (@(posedge clk_i) disable iff (!rst_ni) outstanding_q <= MaxOutstanding);

  ResponseKnown_A :
  assert property (@(posedge clk_i) disable iff (!rst_ni) !$isunknown(
      {granted, rsp_i.rvalid, read, read ? rsp_i.rdata : 32'b0}
  ));

endmodule
