// The whole chip, with both layers on for good.
module cairn_soc
  import cairn_soc_pkg::*;
#(
    parameter bit Lockstep = 1'b1,
    // As hash_engine's Cores and TwoRounds. The ROM needs SHA-256, bit 0.
    parameter logic [2:0] HashCores = 3'b111,
    parameter logic [2:0] HashTwoRounds = 3'b111
) (
    input logic clk_i,
    input logic rst_ni,

    input logic [7:0] flash_wait_states_i,

    // A design that was written before the receiver may leave it out.
    input  logic    uart_rx_i = 1'b1,
    output logic    uart_tx_o,
    output status_t status_o,
    output logic    hash_busy_o,
    output logic    bignum_busy_o
);

  cairn_bus_pkg::reg_req_t unused_sign;
  cairn_bus_pkg::identity_rsp_t unused_identity;

  cairn_system #(
      .Lockstep(Lockstep),
      .HashCores(HashCores),
      .HashTwoRounds(HashTwoRounds)
  ) u_system (
      .layer2_i(1'b1),
      .load_i('0),
      .hold_i(1'b0),
      .sign_o(unused_sign),
      .sign_i('0),
      .identity_i('0),
      .identity_o(unused_identity),
      .*
  );

endmodule
