// The bignum engine: its registers (bignum.rdl), and the state of its one command.
module bignum_engine
  import bignum_base_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input  cairn_bus_pkg::reg_req_t reg_i,
    output cairn_bus_pkg::reg_rsp_t reg_o,

    // The hash engine's digest, as a big-endian integer. Taken in the cycle of the COMMAND write.
    input  logic [255:0] digest_i,
    output logic         busy_o,
    // A check fails in this cycle that only a fault can fail. A running command then fails too.
    output logic         alert_o
);

  // PeakRDL leaves the enumeration of an external register out of its package.
  localparam logic [11:0] OperationEcdsa = 12'h6a5;
  localparam logic [11:0] OperationRsa = 12'h19e;

  // SEC_CM: STATE.FSM.SPARSE. Any two differ in at least 4 bits. Other values act as StNoResult.
  typedef enum logic [7:0] {
    StNoResult  = 8'b0010_1101,
    StRunEcdsa  = 8'b0100_1110,
    StRunRsa    = 8'b1001_1100,
    StHaveEcdsa = 8'b1110_0100,
    StHaveRsa   = 8'b0101_0011
  } state_e;

  // Left to itself, synthesis would choose its own encoding.
  (* fsm_encoding = "none" *) state_e state_q;
  state_e state_d;
  logic [$bits(state_e)-1:0] state_kept;

  bignum_regs_pkg::bignum__in_t hw2reg;
  bignum_regs_pkg::bignum__out_t reg2hw;
  logic request, beyond_map, read_ack, read_error, write_ack, write_error;
  logic port_waiting, unused_read_stall, reading_q, stuck;
  logic start, operand_write, finished, failed, faulted;

  assign busy_o = state_q inside {StRunEcdsa, StRunRsa};

  assign alert_o = faulted || port_waiting != reading_q ||
      !(state_q inside {StNoResult, StRunEcdsa, StRunRsa, StHaveEcdsa, StHaveRsa});

  assign request = reg_i.valid && !busy_o;
  assign beyond_map = reg_i.offset[11];
  assign reg_o.ready = read_ack || (write_ack && !stuck) || (request && beyond_map);
  assign reg_o.error = read_error || write_error || (request && beyond_map);

  bignum_regs u_regs (
      .clk                 (clk_i),
      .arst_n              (rst_ni),
      .s_cpuif_req         (request && !beyond_map),
      .s_cpuif_req_is_wr   (reg_i.write),
      .s_cpuif_addr        (reg_i.offset[10:0]),
      .s_cpuif_wr_data     (reg_i.wdata),
      .s_cpuif_wr_biten    ('1),
      .s_cpuif_req_stall_wr(port_waiting),
      .s_cpuif_req_stall_rd(unused_read_stall),
      .s_cpuif_rd_ack      (read_ack),
      .s_cpuif_rd_err      (read_error),
      .s_cpuif_rd_data     (reg_o.rdata),
      .s_cpuif_wr_ack      (write_ack),
      .s_cpuif_wr_err      (write_error),
      .hwif_in             (hw2reg),
      .hwif_out            (reg2hw)
  );

  assign start = reg2hw.COMMAND.req;
  assign operand_write = reg_i.write && (reg2hw.KEY.req || reg2hw.SIGNATURE.req);

  always_comb begin
    state_d = state_q;
    if (start) begin
      unique case (reg2hw.COMMAND.wr_data.OPERATION)
        OperationEcdsa: state_d = StRunEcdsa;
        OperationRsa:   state_d = StRunRsa;
        default:        state_d = StNoResult;
      endcase
    end else if (operand_write || failed) begin
      state_d = StNoResult;
    end else if (finished) begin
      state_d = state_q == StRunRsa ? StHaveRsa : StHaveEcdsa;
    end
  end

  cairn_barrier #(
      .Width($bits(state_e))
  ) u_state_barrier (
      .in_i (state_d),
      .out_o(state_kept)
  );

  // A read of the store is answered in its second cycle.
  logic read, answer;

  assign read = !reg_i.write &&
      (reg2hw.DIGEST.req || reg2hw.KEY.req || reg2hw.SIGNATURE.req || reg2hw.RESULT.req);
  // It takes both flip-flops, so that no flip can answer with the word of an earlier read.
  assign answer = port_waiting && reading_q;
  assign stuck = port_waiting && !reading_q;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      state_q   <= StNoResult;
      reading_q <= 1'b0;
    end else begin
      state_q   <= state_e'(state_kept);
      reading_q <= read;
    end
  end

  // The windows are aligned alike, so the offset's bits name a word without the block's decoder.
  typedef enum logic [1:0] {
    WindowDigest,  // and COMMAND
    WindowKey,
    WindowSignature,
    WindowResult
  } window_e;

  window_e window;
  address_t word, bus_address;
  logic [2:0] lane;
  logic [31:0] stored, read_data;
  logic have_result;

  assign window = window_e'(reg_i.offset[10:9]);
  assign word = address_t'(reg_i.offset[8:5]);
  assign lane = window == WindowDigest ? ~reg_i.offset[4:2] : reg_i.offset[4:2];
  assign have_result = state_q inside {StHaveEcdsa, StHaveRsa};

  always_comb begin
    if (window == WindowDigest) bus_address = address_t'(Digest);
    else if (window == WindowKey) bus_address = address_t'(Key) + word;
    else if (window == WindowResult && have_result) bus_address = address_t'(Result) + word;
    else bus_address = address_t'(Signature) + word;
  end

  // SEC_CM: RESULT.FAIL_SAFE. The complement of r is never r, and PKCS #1 padding is never zero.
  // The request is still held, so this needs no flip-flop that could turn RESULT into SIGNATURE.
  always_comb begin
    if (window == WindowDigest) read_data = {<<8{stored}};
    else if (window != WindowResult) read_data = stored;
    else if (word != '0 && state_q != StHaveRsa) read_data = '0;
    else read_data = have_result ? stored : ~stored;
  end

  always_comb begin
    // Only a fault leaves the block waiting for no read. This frees it.
    hw2reg.COMMAND.wr_ack = start || stuck;
    hw2reg.DIGEST = '{rd_ack: answer, rd_data: read_data, wr_ack: 1'b0};
    hw2reg.KEY = '{rd_ack: answer, rd_data: read_data, wr_ack: operand_write};
    hw2reg.SIGNATURE = '{rd_ack: answer, rd_data: read_data, wr_ack: operand_write};
    hw2reg.RESULT = '{rd_ack: answer, rd_data: read_data, wr_ack: 1'b0};
  end

  // busy_o for the datapath, whose thousands of loads synthesis must not put ahead of the port's.
  logic run;

  cairn_barrier u_run_barrier (
      .in_i (busy_o),
      .out_o(run)
  );

  control_t control;
  word_t a, b, d;
  logic write;

  bignum_store u_store (
      .clk_i,
      .run_i          (run),
      .read_i         (control.read),
      .read_a_i       (control.read_a),
      .read_b_i       (control.read_b),
      .selected_a_i   (control.selection.a),
      .selected_b_i   (control.selection.b),
      .a_o            (a),
      .b_o            (b),
      .write_i        (write),
      .d_address_i    (control.write.d),
      .d_i            (d),
      .bus_address_i  (bus_address),
      .bus_lane_i     (lane),
      .bus_read_i     (read),
      .bus_rdata_o    (stored),
      .bus_write_i    (start || operand_write),
      .bus_is_digest_i(window == WindowDigest),
      .bus_wdata_i    (reg_i.wdata),
      .digest_i
  );

  bignum_core u_core (
      .clk_i,
      .run_i      (run),
      .algorithm_i(state_q == StRunRsa ? AlgorithmRsa : AlgorithmEcdsa),
      .finished_o (finished),
      .failed_o   (failed),
      .faulted_o  (faulted),
      .control_o  (control),
      .a_i        (a),
      .b_i        (b),
      .write_o    (write),
      .d_o        (d)
  );

  // The store takes only its addresses from the control word.
  logic unused_control;
  assign unused_control = ^control;

`ifndef SYNTHESIS
  // The lint takes an assertion's use of the reset for a synchronous one.
  /* verilator lint_off SYNCASYNCNET */
  RequestHeldUntilReady_A :
  assert property (@(posedge clk_i) disable iff (!rst_ni)
      reg_i.valid && !reg_o.ready |=> reg_i.valid && $stable(
      {reg_i.write, reg_i.offset}
  ));

  WriteDataHeldUntilReady_A :
  assert property (@(posedge clk_i) disable iff (!rst_ni)
      reg_i.valid && reg_i.write && !reg_o.ready |=> $stable(
      reg_i.wdata
  ));

  ReadyOnlyForRequest_A :
  assert property (@(posedge clk_i) disable iff (!rst_ni) reg_o.ready |-> reg_i.valid);

  AccessStallsWhileBusy_A :
  assert property (@(posedge clk_i) disable iff (!rst_ni) busy_o |-> !reg_o.ready);

  IdleAnswersInTwoCycles_A :
  assert property (@(posedge clk_i) disable iff (!rst_ni) request && !reg_o.ready |=> reg_o.ready);
  /* verilator lint_on SYNCASYNCNET */
`endif

endmodule
