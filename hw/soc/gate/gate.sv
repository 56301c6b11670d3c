`include "cairn_regs.svh"

// The execution gate. Every fetch from flash passes through it, by physical address.
module gate
  import cairn_bus_pkg::*;
  import gate_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    // Low only on a bench. The gate then takes the range from its registers, and wants no verdict.
    input logic layer2_i,

    input  reg_req_t reg_i,
    output reg_rsp_t reg_o,
    input  logic     in_rom_i,

    input logic       [31:0] spx_enable_i,
    input fetch_req_t        hashed_i,       // the hash engine's granted fetches
    input logic       [31:0] hashed_data_i,  // and, a cycle later, their words
    input verdicts_t         verdicts_i,
    input logic              handed_off_i,   // the monitor has seen the jump to the entry point
    input logic              shut_i,         // an alert, or the core has been stopped

    // A fetch is passed on to flash, refused with a bus error, or neither: then it waits.
    input  logic        fetch_req_i,
    input  logic [31:2] fetch_addr_i,
    input  logic        fetch_translated_i,
    output logic        fetch_refuse_o,
    output logic        flash_req_o,
    input  logic        flash_gnt_i,

    output logic   entered_o,
    output logic   rearm_o,
    output logic   verifying_o,
    output range_t signed_o
);

  gate_regs_pkg::gate__in_t  hwif_in;
  gate_regs_pkg::gate__out_t hwif_out;
  `CAIRN_REGS(gate_regs, gate_regs_pkg::GATE_REGS_MIN_ADDR_WIDTH)

  state_e state;
  range_t code, stage_code;
  entry_t entry;
  logic tried, settling, accepted;
  assign tried = !(state inside {StClosed, StArmed});
  assign settling = state inside {StSettle1, StSettle2, StSettle3, StSettle4};
  assign accepted = tried && state != StShut;
  assign verifying_o = layer2_i && state != StRunning;

  // Every write is taken at once, and its answer tells nothing of its effect.
  assign hwif_in.CLASSICAL_WORD.wr_ack = hwif_out.CLASSICAL_WORD.req;
  assign hwif_in.SPX_WORD.wr_ack = hwif_out.SPX_WORD.req;
  assign hwif_in.NEXT_START.wr_ack = hwif_out.NEXT_START.req;
  assign hwif_in.NEXT_END.wr_ack = hwif_out.NEXT_END.req;
  assign hwif_in.REARM.wr_ack = hwif_out.REARM.req;
  assign hwif_in.ACCEPTED_START.ADDRESS.next = accepted ? code.start : '0;
  assign hwif_in.ACCEPTED_END.ADDRESS.next = accepted ? code.limit : '0;
  assign hwif_in.ACCEPTED_ENTRY.ADDRESS.next = accepted ? entry.address : '0;
  assign hwif_in.ACCEPTED_TRANSLATION.WORD.next = !accepted ? '0 :
      entry.translated ? HardenedTrue : HardenedFalse;

  // SEC_CM: GATE.REARM.CLEAR
  assign rearm_o = hwif_out.REARM.req && state == StRunning;

  // What was witnessed stays as the try found it.
  fetch_req_t hashed;
  assign hashed = '{
          valid: hashed_i.valid && !tried && !hwif_out.SPX_WORD.req,
          pass: hashed_i.pass,
          addr: hashed_i.addr
      };

  // SEC_CM: GATE.CODE_RANGE.WITNESS
  logic [1:0] covered, witness_fault, range_written;
  logic [1:0] write_translation, write_signed_end, write_start, write_limit, write_entry;
  logic [1:0][31:0] wdata;
  range_t runs[2];

  for (genvar i = 0; i < 2; i++) begin : gen_passes
    localparam pass_e Pass = i == 0 ? PassFirst : PassSecond;
    logic translation, code_start, code_end, entry_point;
    logic [31:0] address;

    gate_witness #(
        .Pass(Pass)
    ) u_witness (
        .clk_i,
        .rst_ni,
        .clear_i (rearm_o),
        .hashed_i(hashed),
        .run_o   (runs[i]),
        .fault_o (witness_fault[i])
    );

    gate_manifest #(
        .Pass(Pass)
    ) u_manifest (
        .clk_i,
        .rst_ni,
        .hashed_i     (hashed),
        .hashed_data_i,
        .manifest_i   (runs[i].start[31:10]),
        .translation_o(translation),
        .signed_end_o (write_signed_end[i]),
        .code_start_o (code_start),
        .code_end_o   (code_end),
        .entry_o      (entry_point),
        .address_o    (address)
    );

    assign covered[i] = covers(runs[i], code);
    assign hwif_in.CODE_START[i].wr_ack = hwif_out.CODE_START[i].req;
    assign hwif_in.CODE_END[i].wr_ack = hwif_out.CODE_END[i].req;
    assign range_written[i] = hwif_out.CODE_START[i].req || hwif_out.CODE_END[i].req;
    assign write_start[i] = layer2_i ? code_start : hwif_out.CODE_START[i].req;
    assign write_limit[i] = layer2_i ? code_end : hwif_out.CODE_END[i].req;
    assign write_translation[i] = layer2_i && translation;
    assign write_entry[i] = layer2_i && entry_point;
    assign wdata[i] = layer2_i ? address : reg_i.wdata;
  end

  logic code_agrees, entry_agrees, stage_fault;

  gate_code_range u_code (
      .clk_i,
      .rst_ni,
      .clear_i      (rearm_o),
      .write_start_i(write_start),
      .write_limit_i(write_limit),
      .wdata_i      (wdata),
      .range_o      (code),
      .agree_o      (code_agrees)
  );

  gate_entry u_entry (
      .clk_i,
      .rst_ni,
      .clear_i(rearm_o),
      .write_address_i(write_entry),
      .address_i(wdata),
      .write_translation_i(write_translation),
      .translation_i(hashed_data_i),
      .entry_o(entry),
      .agree_o(entry_agrees)
  );

  gate_stage u_stage (
      .clk_i,
      .rst_ni,
      .rearm_i       (rearm_o),
      .code_i        (code),
      .hashed_i      (runs[0]),
      .write_ragged_i(write_signed_end),
      .ragged_i      (hashed_data_i[1:0] != '0),
      .code_o        (stage_code),
      .signed_o,
      .fault_o       (stage_fault)
  );

  logic next_bad_write, next_hit, next_fault;

  gate_next_ranges u_next (
      .clk_i,
      .rst_ni,
      .clear_i      (rearm_o),
      .write_start_i(hwif_out.NEXT_START.req),
      .write_limit_i(hwif_out.NEXT_END.req),
      .wdata_i      (reg_i.wdata),
      .bad_write_o  (next_bad_write),
      .fetch_addr_i,
      .hit_o        (next_hit),
      .fault_o      (next_fault)
  );

  // SEC_CM: GATE.VERDICTS
  logic vouched;
  assign vouched = verdicts_i.classical == HardenedTrue &&
      (verdicts_i.spx == HardenedTrue || spx_enable_i == SpxOffWord);

  // SEC_CM: GATE.NEXT.NOT_FROM_ROM
  logic write_next, misplaced;
  assign write_next = hwif_out.NEXT_START.req || hwif_out.NEXT_END.req || hwif_out.REARM.req;
  assign misplaced  = layer2_i ? |range_written || (write_next && in_rom_i) : hwif_out.REARM.req;

  logic entry_in_code, entry_sound, faulty;
  assign entry_in_code = entry.address[1:0] == '0 && holds_word(code, entry.address[31:2]);
  assign entry_sound = entry_agrees && entry.translated != entry.direct && entry_in_code;
  assign faulty = next_fault || stage_fault || (layer2_i && tried && !entry_agrees);

  gate_fsm u_fsm (
      .clk_i,
      .rst_ni,
      .write_classical_i (hwif_out.CLASSICAL_WORD.req),
      .write_spx_i       (hwif_out.SPX_WORD.req),
      .write_code_range_i(|{write_start, write_limit, write_entry, write_translation}),
      .write_next_range_i(write_next),
      .rearm_i           (rearm_o),
      .wdata_i           (reg_i.wdata),
      .spx_enable_i,
      .code_agrees_i     (code_agrees),
      .code_hashed_i     (!is_empty(code) && &covered),
      .vouched_i         (!layer2_i || (vouched && entry_sound)),
      .fetched_i         (entered_o),
      .shut_i            (shut_i || |witness_fault || faulty || next_bad_write || misplaced),
      .state_o           (state)
  );

  // SEC_CM: GATE.ENTRY_POINT
  logic at_entry, in_code, entering, running, in_stage, allowed;
  assign at_entry = fetch_addr_i == entry.address[31:2] && fetch_translated_i == entry.translated;
  assign in_code = holds_word(code, fetch_addr_i);
  assign entering = state == StOpen && in_code && (at_entry || !layer2_i);
  assign running = state == StRunning && (in_code || next_hit);
  assign in_stage = state != StShut && holds_word(stage_code, fetch_addr_i);

  // A flip in a range shuts the gate only in the next cycle, so this cycle's answer checks too.
  assign allowed = !faulty && (entering ? code_agrees && (handed_off_i || !layer2_i) :
                                          (running && code_agrees) || in_stage);

  assign flash_req_o = fetch_req_i && allowed;
  assign fetch_refuse_o = fetch_req_i && !allowed && !settling && !entering;
  assign entered_o = flash_req_o && flash_gnt_i && entering;

`ifndef SYNTHESIS
  ShutIsFinal_A :
  assert property (@(posedge clk_i) disable iff (!rst_ni) state == StShut |=> state == StShut);
  AlertShuts_A :
  assert property (@(posedge clk_i) disable iff (!rst_ni) shut_i |=> !flash_req_o);
  TryStallsEntry_A :
  assert property (@(posedge clk_i) disable iff (!rst_ni) hwif_out.SPX_WORD.req |=> !entered_o);
  OneAnswer_A :
  assert property (@(posedge clk_i) disable iff (!rst_ni) !(flash_req_o && fetch_refuse_o));
`endif

endmodule
