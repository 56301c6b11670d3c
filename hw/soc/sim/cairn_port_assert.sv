// Checks one port of the system bus against the rules of integrity_pkg.
module cairn_port_assert
  import integrity_pkg::*;
#(
    // As the port's own.
    parameter bit Staged = 1'b0
) (
    input logic clk_i,
    input logic rst_ni,

    // The request as its initiator means it, which is before the window for the core.
    input logic             valid_i,
    input logic      [31:0] addr_i,
    input request_t         request_i,
    input logic             grant_i,
    input response_t        response_i
);

  logic waits, owed_q;
  assign waits = valid_i && !grant_i;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) owed_q <= 1'b0;
    else owed_q <= (valid_i && grant_i) || (owed_q && !response_i.valid);
  end

  HeldUntilGrant_A :
  assert property (@(posedge clk_i) disable iff (!rst_ni) waits |=> valid_i && $stable(
      {addr_i, request_i.write, request_i.be}
  ));

  AnsweredOnceAndOnTime_A :
  assert property (@(posedge clk_i) disable iff (!rst_ni)
      response_i.valid == (owed_q && (grant_i || !Staged)));

  RequestHasCheckBits_A :
  assert property (@(posedge clk_i) disable iff (!rst_ni) !is_damaged(request_i));

  IdleResponseIsZero_A :
  assert property (@(posedge clk_i) disable iff (!rst_ni) !response_i.valid |-> response_i == '0);

endmodule
