// The signing build of the chip: all that cairn_soc has, and a signing engine.
module cairn_signing_soc
  import cairn_bus_pkg::*;
  import cairn_soc_pkg::*;
#(
    parameter bit Lockstep = 1'b1,
    parameter logic [2:0] HashCores = 3'b111,
    parameter logic [2:0] HashTwoRounds = 3'b111,
    // As sign_engine's Cores and Masked.
    parameter logic [2:0] SignCores = 3'b100,
    parameter bit SignMasked = 1'b1
) (
    input logic clk_i,
    input logic rst_ni,

    input logic [7:0] flash_wait_states_i,
    input sign_pkg::entropy_t entropy_i,

    input  logic    uart_rx_i,
    output logic    uart_tx_o,
    output status_t status_o,
    output logic    hash_busy_o,
    output logic    bignum_busy_o,
    output logic    sign_busy_o,
    output logic    sign_alert_o
);

  reg_req_t sign_req;
  reg_rsp_t sign_rsp;
  identity_req_t identity_req;
  identity_rsp_t identity_rsp;

  cairn_system #(
      .Lockstep(Lockstep),
      .HashCores(HashCores),
      .HashTwoRounds(HashTwoRounds),
      .Signing(1'b1)
  ) u_system (
      .layer2_i(1'b1),
      .load_i('0),
      .hold_i(1'b0),
      .sign_o(sign_req),
      .sign_i(sign_rsp),
      .identity_i(identity_req),
      .identity_o(identity_rsp),
      .*
  );

  sign_engine #(
      .Cores (SignCores),
      .Masked(SignMasked)
  ) u_sign (
      .clk_i,
      .rst_ni,
      .reg_i(sign_req),
      .reg_o(sign_rsp),
      .entropy_i,
      .identity_o(identity_req),
      .identity_i(identity_rsp),
      .busy_o(sign_busy_o),
      .alert_o(sign_alert_o)
  );

endmodule
