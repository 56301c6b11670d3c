// The chip as a wrapper's device port and alert see it: plain pins for bench.cc on one side, and
// OpenTitan's checker, integrity modules and alert receiver on the other.
module tlul_bench_device
  import tlul_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input logic        a_valid_i,
    input logic [ 2:0] a_opcode_i,
    input logic [ 1:0] a_size_i,
    input logic [ 7:0] a_source_i,
    input logic [31:0] a_address_i,
    input logic [ 3:0] a_mask_i,
    input logic [31:0] a_data_i,
    input logic        d_ready_i,
    input logic        corrupt_i,

    output tl_h2d_t tl_o,
    input  tl_d2h_t tl_i,

    input  prim_alert_pkg::alert_tx_t alert_tx_i,
    output prim_alert_pkg::alert_rx_t alert_rx_o,
    output logic                      alert_o
);

  tl_h2d_t request, protected_request;
  always_comb begin
    request = TL_H2D_DEFAULT;
    request.a_valid = a_valid_i;
    request.a_opcode = tl_a_op_e'(a_opcode_i);
    request.a_size = a_size_i;
    request.a_source = a_source_i;
    request.a_address = a_address_i;
    request.a_mask = a_mask_i;
    request.a_data = a_data_i;
    request.a_user = TL_A_USER_DEFAULT;
    request.d_ready = d_ready_i;
  end

  tlul_cmd_intg_gen u_protect (
      .tl_i(request),
      .tl_o(protected_request)
  );

  always_comb begin
    tl_o = protected_request;
    tl_o.a_user.cmd_intg[0] ^= corrupt_i;
  end

  tlul_assert #(
      .EndpointType("Device")
  ) u_tlul_assert (
      .clk_i,
      .rst_ni,
      .h2d(tl_o),
      .d2h(tl_i)
  );

  logic corrupt_response, corrupt_alert, unused_ping_ok;

  tlul_rsp_intg_chk u_check (
      .tl_i,
      .err_o(corrupt_response)
  );

  prim_alert_receiver #(
      .AsyncOn(1'b1)
  ) u_alert (
      .clk_i,
      .rst_ni,
      .ping_req_i  (1'b0),
      .ping_ok_o   (unused_ping_ok),
      .integ_fail_o(corrupt_alert),
      .alert_o,
      .alert_rx_o,
      .alert_tx_i
  );

  Integrity_A :
  assert property (@(posedge clk_i) disable iff (!rst_ni) !corrupt_response && !corrupt_alert);

  // TL-UL lets a device change its mind, and so does tlul_assert. A wrapper never does.
  logic stalled;
  assign stalled = tl_i.d_valid && !d_ready_i;

  ResponseHeld_A :
  assert property (@(posedge clk_i) disable iff (!rst_ni) stalled |=> $stable(tl_i));

endmodule
