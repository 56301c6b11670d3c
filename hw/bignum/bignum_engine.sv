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
    // A check of the engine's own state fails in this cycle. The command then fails too.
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

  bignum_regs_pkg::bignum__in_t hw2reg;
  bignum_regs_pkg::bignum__out_t reg2hw;
  logic request, beyond_map, read_ack, read_error, write_ack, write_error;
  logic stuck, unused_read_stall;
  logic start, operand_write, finished, failed;

  assign busy_o = state_q inside {StRunEcdsa, StRunRsa};

  assign alert_o = !(state_q inside {StNoResult, StRunEcdsa, StRunRsa, StHaveEcdsa, StHaveRsa});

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
      .s_cpuif_req_stall_wr(stuck),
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

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) state_q <= StNoResult;
    else state_q <= state_d;
  end

  // The three large windows are aligned alike, so one word number serves them all.
  address_t word, bus_address;
  logic [2:0] lane;
  logic [31:0] stored, result;
  logic have_result;

  assign word = address_t'(reg2hw.KEY.addr[8:5]);
  assign have_result = state_q inside {StHaveEcdsa, StHaveRsa};

  always_comb begin
    lane = reg2hw.KEY.addr[4:2];
    if (reg2hw.DIGEST.req) begin
      bus_address = address_t'(Digest);
      lane = ~lane;
    end else if (reg2hw.KEY.req) bus_address = address_t'(Key) + word;
    else if (reg2hw.RESULT.req && have_result) bus_address = address_t'(Result) + word;
    else bus_address = address_t'(Signature) + word;
  end

  // SEC_CM: RESULT.FAIL_SAFE. The complement of r is never r, and PKCS #1 padding is never zero.
  always_comb begin
    if (word != '0 && state_q != StHaveRsa) result = '0;
    else result = have_result ? stored : ~stored;
  end

  always_comb begin
    // Every access is answered at once, so only a fault leaves the block waiting. This frees it.
    hw2reg.COMMAND.wr_ack = start || stuck;
    hw2reg.DIGEST.wr_ack = 1'b0;
    hw2reg.DIGEST.rd_ack = reg2hw.DIGEST.req;
    hw2reg.DIGEST.rd_data = {stored[7:0], stored[15:8], stored[23:16], stored[31:24]};
    hw2reg.KEY.wr_ack = reg2hw.KEY.req && reg_i.write;
    hw2reg.KEY.rd_ack = reg2hw.KEY.req && !reg_i.write;
    hw2reg.KEY.rd_data = stored;
    hw2reg.SIGNATURE.wr_ack = reg2hw.SIGNATURE.req && reg_i.write;
    hw2reg.SIGNATURE.rd_ack = reg2hw.SIGNATURE.req && !reg_i.write;
    hw2reg.SIGNATURE.rd_data = stored;
    hw2reg.RESULT.wr_ack = 1'b0;
    hw2reg.RESULT.rd_ack = reg2hw.RESULT.req;
    hw2reg.RESULT.rd_data = result;
  end

  address_t a_address, b_address, d_address;
  word_t a, b, d;
  logic write;

  bignum_store u_store (
      .clk_i,
      .read_i        (busy_o),
      .a_address_i   (a_address),
      .b_address_i   (b_address),
      .a_o           (a),
      .b_o           (b),
      .write_i       (write),
      .d_address_i   (d_address),
      .d_i           (d),
      .bus_address_i (bus_address),
      .bus_lane_i    (lane),
      .bus_rdata_o   (stored),
      .bus_write_i   (operand_write),
      .bus_wdata_i   (reg_i.wdata),
      .digest_write_i(start),
      .digest_i
  );

  bignum_core u_core (
      .clk_i,
      .start_i    (start),
      .algorithm_i(state_d == StRunRsa ? AlgorithmRsa : AlgorithmEcdsa),
      .run_i      (busy_o),
      .finished_o (finished),
      .failed_o   (failed),
      .a_address_o(a_address),
      .b_address_o(b_address),
      .a_i        (a),
      .b_i        (b),
      .write_o    (write),
      .d_address_o(d_address),
      .d_o        (d)
  );

`ifndef SYNTHESIS
  AccessStallsWhileBusy_A :
  assert property (@(posedge clk_i) busy_o |-> !reg_o.ready);
`endif

endmodule
