// The hash engine as an OpenTitan peripheral.
module hash_tlul
  import cairn_bus_pkg::*;
#(
    // As in hash_engine.
    parameter logic [2:0] Cores = 3'b111,
    parameter logic [2:0] TwoRounds = 3'b111,
    // The alert handler may be on another clock.
    parameter bit AlertAsyncOn = 1'b1
) (
    input logic clk_i,
    input logic rst_ni,

    input  tlul_pkg::tl_h2d_t tl_i,
    output tlul_pkg::tl_d2h_t tl_o,

    // Reads the operands.
    output tlul_pkg::tl_h2d_t tl_host_o,
    input  tlul_pkg::tl_d2h_t tl_host_i,

    output logic                      intr_done_o,
    input  prim_alert_pkg::alert_rx_t alert_rx_i,
    output prim_alert_pkg::alert_tx_t alert_tx_o,

    // The last digest, first byte at the top, for bignum_tlul. It may be left open.
    output logic [255:0] digest_o
);

  reg_req_t   request;
  reg_rsp_t   response;
  fetch_req_t fetch_request;
  fetch_rsp_t fetch_response;
  logic idle, full, engine_fault, host_fault, unused_busy;

  cairn_tlul_shell #(
      .AlertAsyncOn(AlertAsyncOn)
  ) u_shell (
      .clk_i,
      .rst_ni,
      .tl_i,
      .tl_o,
      .intr_done_o,
      .alert_rx_i,
      .alert_tx_o,
      .engine_o    (request),
      .engine_i    (response),
      .idle_i      (idle),
      .room_i      (!full),
      .is_command_i(1'b1),
      .fault_i     (engine_fault || host_fault)
  );

  hash_engine #(
      .Cores(Cores),
      .TwoRounds(TwoRounds)
  ) u_engine (
      .clk_i,
      .rst_ni,
      .reg_i  (request),
      .reg_o  (response),
      .fetch_o(fetch_request),
      .fetch_i(fetch_response),
      .digest_o,
      .busy_o (unused_busy),
      .idle_o (idle),
      .full_o (full),
      .alert_o(engine_fault)
  );

  cairn_tlul_host u_host (
      .clk_i,
      .rst_ni,
      .fetch_i(fetch_request),
      .fetch_o(fetch_response),
      .tl_o   (tl_host_o),
      .tl_i   (tl_host_i),
      .fault_o(host_fault)
  );

endmodule
