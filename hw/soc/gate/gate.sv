`include "cairn_regs.svh"

// The execution gate. Every fetch from flash passes through it, by physical address.
module gate
  import cairn_bus_pkg::*;
  import gate_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input  reg_req_t reg_i,
    output reg_rsp_t reg_o,

    input logic       [31:0] spx_enable_i,
    input fetch_req_t        hashed_i,      // the hash engine's granted fetches
    input logic              shut_i,        // an alert, or the core has been stopped

    // A fetch is passed on to flash, refused with a bus error, or neither: then it waits.
    input  logic        fetch_req_i,
    input  logic [31:2] fetch_addr_i,
    output logic        fetch_refuse_o,
    output logic        flash_req_o,
    input  logic        flash_gnt_i
);

  gate_regs_pkg::gate__in_t  hwif_in;
  gate_regs_pkg::gate__out_t hwif_out;
  `CAIRN_REGS(gate_regs, gate_regs_pkg::GATE_REGS_MIN_ADDR_WIDTH)

  // Every write is taken at once, and its answer tells nothing of its effect.
  assign hwif_in.CLASSICAL_WORD.wr_ack = hwif_out.CLASSICAL_WORD.req;
  assign hwif_in.SPX_WORD.wr_ack = hwif_out.SPX_WORD.req;
  assign hwif_in.NEXT_START.wr_ack = hwif_out.NEXT_START.req;
  assign hwif_in.NEXT_END.wr_ack = hwif_out.NEXT_END.req;

  logic [1:0] write_start, write_limit;
  for (genvar i = 0; i < 2; i++) begin : gen_copies
    assign write_start[i] = hwif_out.CODE_START[i].req;
    assign write_limit[i] = hwif_out.CODE_END[i].req;
    assign hwif_in.CODE_START[i].wr_ack = write_start[i];
    assign hwif_in.CODE_END[i].wr_ack = write_limit[i];
  end

  range_t code;
  logic   code_agrees;

  gate_code_range u_code (
      .clk_i,
      .rst_ni,
      .write_start_i(write_start),
      .write_limit_i(write_limit),
      .wdata_i      (reg_i.wdata),
      .range_o      (code),
      .agree_o      (code_agrees)
  );

  // SEC_CM: GATE.CODE_RANGE.WITNESS
  logic [1:0] covered, witness_fault;
  for (genvar i = 0; i < 2; i++) begin : gen_passes
    range_t run;

    gate_witness #(
        .Pass(i == 0 ? PassFirst : PassSecond)
    ) u_witness (
        .clk_i,
        .rst_ni,
        .hashed_i,
        .run_o  (run),
        .fault_o(witness_fault[i])
    );

    assign covered[i] = covers(run, code);
  end

  logic next_bad_write, next_hit, next_fault;

  gate_next_ranges u_next (
      .clk_i,
      .rst_ni,
      .write_start_i(hwif_out.NEXT_START.req),
      .write_limit_i(hwif_out.NEXT_END.req),
      .wdata_i      (reg_i.wdata),
      .bad_write_o  (next_bad_write),
      .fetch_addr_i,
      .hit_o        (next_hit),
      .fault_o      (next_fault)
  );

  state_e state;

  gate_fsm u_fsm (
      .clk_i,
      .rst_ni,
      .write_classical_i (hwif_out.CLASSICAL_WORD.req),
      .write_spx_i       (hwif_out.SPX_WORD.req),
      .write_code_range_i(|{write_start, write_limit}),
      .write_next_range_i(hwif_out.NEXT_START.req || hwif_out.NEXT_END.req),
      .wdata_i           (reg_i.wdata),
      .spx_enable_i,
      .code_agrees_i     (code_agrees),
      .code_hashed_i     (!is_empty(code) && &covered),
      .fetched_i         (flash_req_o && flash_gnt_i),
      .shut_i            (shut_i || |witness_fault || next_fault || next_bad_write),
      .state_o           (state)
  );

  // A flip in a range shuts the gate only in the next cycle, so this cycle's answer checks too.
  logic allowed, settling;
  assign allowed = code_agrees && !next_fault && ((state inside {StOpen, StRunning} && holds_word(
      code, fetch_addr_i
  )) || (state == StRunning && next_hit));
  assign settling = state inside {StSettle1, StSettle2, StSettle3, StSettle4};

  assign flash_req_o = fetch_req_i && allowed;
  assign fetch_refuse_o = fetch_req_i && !allowed && !settling;

`ifndef SYNTHESIS
  ShutIsFinal_A :
  assert property (@(posedge clk_i) disable iff (!rst_ni) state == StShut |=> state == StShut);
  AlertShuts_A :
  assert property (@(posedge clk_i) disable iff (!rst_ni) shut_i |=> !flash_req_o);
  TryStallsFetches_A :
  assert property (@(posedge clk_i) disable iff (!rst_ni) hwif_out.SPX_WORD.req |=> !flash_req_o);
  OneAnswer_A :
  assert property (@(posedge clk_i) disable iff (!rst_ni) !(flash_req_o && fetch_refuse_o));
`endif

endmodule
