// The bignum engine as an OpenTitan peripheral, with the registers of bignum_digest.rdl.
module bignum_tlul
  import cairn_bus_pkg::*;
#(
    // The alert handler may be on another clock.
    parameter bit AlertAsyncOn = 1'b1
) (
    input logic clk_i,
    input logic rst_ni,

    input  tlul_pkg::tl_h2d_t tl_i,
    output tlul_pkg::tl_d2h_t tl_o,

    output logic                      intr_done_o,
    input  prim_alert_pkg::alert_rx_t alert_rx_i,
    output prim_alert_pkg::alert_tx_t alert_tx_o,

    // A digest that software cannot choose, first byte at the top. Tie it to zero if there is none.
    input logic [255:0] digest_i
);

  localparam logic [11:0] CommandOffset = 12'h000;
  localparam logic [11:8] DigestPage = 4'h9;

  reg_req_t request, engine_request;
  reg_rsp_t response, engine_response;
  logic busy, engine_fault;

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
      .idle_i      (!busy),
      .room_i      (!busy),
      .is_command_i(request.offset == CommandOffset),
      .fault_i     (engine_fault)
  );

  bignum_digest_regs_pkg::bignum_digest__out_t hwif_out;
  logic for_digest, read_error, write_error;
  logic [31:0] read_data;
  logic [ 3:0] unused_handshake;

  assign for_digest = request.offset[11:8] == DigestPage;

  bignum_digest_regs u_regs (
      .clk                 (clk_i),
      .arst_n              (rst_ni),
      .s_cpuif_req         (request.valid && for_digest),
      .s_cpuif_req_is_wr   (request.write),
      .s_cpuif_addr        (request.offset),
      .s_cpuif_wr_data     (request.wdata),
      .s_cpuif_wr_biten    ('1),
      .s_cpuif_req_stall_wr(unused_handshake[0]),
      .s_cpuif_req_stall_rd(unused_handshake[1]),
      .s_cpuif_rd_ack      (unused_handshake[2]),
      .s_cpuif_rd_err      (read_error),
      .s_cpuif_rd_data     (read_data),
      .s_cpuif_wr_ack      (unused_handshake[3]),
      .s_cpuif_wr_err      (write_error),
      .hwif_out
  );

  always_comb begin
    engine_request = request;
    engine_request.valid = request.valid && !for_digest;
  end

  always_comb begin
    if (for_digest)
      response = '{ready: 1'b1, error: read_error || write_error, rdata: read_data};
    else response = engine_response;
  end

  logic [31:0][7:0] written_digest;
  for (genvar i = 0; i < 32; i++) begin : gen_byte
    assign written_digest[31-i] = hwif_out.DIGEST_IN[i/4].WORD.value[8*(i%4)+:8];
  end

  bignum_engine u_engine (
      .clk_i,
      .rst_ni,
      .reg_i   (engine_request),
      .reg_o   (engine_response),
      .digest_i(hwif_out.DIGEST_SOURCE.PORT.value ? digest_i : written_digest),
      .busy_o  (busy),
      .alert_o (engine_fault)
  );

endmodule
