// What both wrappers put around an engine: the device port, the registers of cairn_tlul.rdl, the
// interrupt and the alert. An access that the engine would stall is refused, and never reaches it.
module cairn_tlul_shell
  import cairn_bus_pkg::*;
#(
    parameter bit AlertAsyncOn = 1'b1
) (
    input logic clk_i,
    input logic rst_ni,

    input  tlul_pkg::tl_h2d_t tl_i,
    output tlul_pkg::tl_d2h_t tl_o,

    output logic                      intr_done_o,
    input  prim_alert_pkg::alert_rx_t alert_rx_i,
    output prim_alert_pkg::alert_tx_t alert_tx_o,

    output reg_req_t engine_o,
    input  reg_rsp_t engine_i,
    // The engine would answer a read, or a write, without waiting for a command.
    input  logic     idle_i,
    input  logic     room_i,
    // If `engine_o` is a write, it is a command.
    input  logic     is_command_i,
    input  logic     fault_i
);

  localparam logic [11:8] OwnPage = 4'h8;

  reg_req_t request;
  reg_rsp_t response;
  logic write_failed, bus_fault, fatal;

  cairn_tlul_device u_device (
      .clk_i,
      .rst_ni,
      .tl_i,
      .tl_o,
      .reg_o         (request),
      .reg_i         (response),
      .write_failed_o(write_failed),
      .fault_o       (bus_fault)
  );

  cairn_tlul_regs_pkg::cairn_tlul__in_t  hwif_in;
  cairn_tlul_regs_pkg::cairn_tlul__out_t hwif_out;
  logic own, read_error, write_error;
  logic [31:0] read_data;
  logic [ 3:0] unused_handshake;

  assign own = request.offset[11:8] == OwnPage;

  cairn_tlul_regs u_regs (
      .clk                 (clk_i),
      .arst_n              (rst_ni),
      .s_cpuif_req         (request.valid && own),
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
      .hwif_in,
      .hwif_out
  );

  // SEC_CM: TLUL.COMMAND.LOST. Software may miss a write's error. It then gets no result, in place
  // of one that was computed without that write.
  logic closed, refused, waiting_q;
  assign closed  = hwif_out.WRAPPER_STATUS.LOST.value || fatal;
  // A request that the engine has seen may not be withdrawn.
  assign refused = !waiting_q && (closed || !(request.write ? room_i : idle_i));

  always_comb begin
    engine_o = request;
    engine_o.valid = request.valid && !own && !refused;
  end

  always_comb begin
    if (own) response = '{ready: 1'b1, error: read_error || write_error, rdata: read_data};
    else if (refused) response = '{ready: 1'b1, error: 1'b1, rdata: '0};
    else response = engine_i;
  end

  // This follows commands, not `idle_i` alone, since one that fails at once must interrupt too.
  logic commanded, unfinished_q;
  assign commanded = engine_o.valid && engine_o.write && is_command_i && engine_i.ready &&
      !engine_i.error;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      waiting_q <= 1'b0;
      unfinished_q <= 1'b0;
    end else begin
      waiting_q <= engine_o.valid && !engine_i.ready;
      unfinished_q <= commanded || (unfinished_q && !idle_i);
    end
  end

  always_comb begin
    hwif_in.INTR_STATE.DONE.hwset = (unfinished_q && idle_i) || hwif_out.INTR_TEST.DONE.value;
    hwif_in.WRAPPER_STATUS.IDLE.next = idle_i;
    hwif_in.WRAPPER_STATUS.ROOM.next = room_i;
    hwif_in.WRAPPER_STATUS.LOST.hwset = write_failed;
    hwif_in.WRAPPER_STATUS.FATAL.next = fatal;
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) intr_done_o <= 1'b0;
    else intr_done_o <= hwif_out.INTR_STATE.DONE.value && hwif_out.INTR_ENABLE.DONE.value;
  end

  logic unused_alert_ack;

  prim_alert_sender #(
      .AsyncOn(AlertAsyncOn),
      .IsFatal(1'b1)
  ) u_alert (
      .clk_i,
      .rst_ni,
      .alert_test_i (hwif_out.ALERT_TEST.FATAL.value),
      .alert_req_i  (fault_i || bus_fault),
      .alert_ack_o  (unused_alert_ack),
      .alert_state_o(fatal),
      .alert_rx_i,
      .alert_tx_o
  );

endmodule
