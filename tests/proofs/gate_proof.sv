// The gate beside its monitor, with layer 2 on and every other input free.
//
// The lemmas tie the gate's state to the monitor's, which makes the claims inductive. They are
// proved with the claims and never assumed, so a wrong lemma can only fail the proof.
module gate_proof
  import cairn_bus_pkg::*;
  import gate_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input logic       [31:2] watch_i,
    input reg_req_t          reg_i,
    input logic       [31:0] spx_enable_i,
    input fetch_req_t        hashed_i,
    input logic              in_rom_i,
    input logic       [31:0] hashed_data_i,
    input logic       [23:0] verdicts_i,
    input logic              handed_off_i,
    input logic              shut_i,
    input logic              fetch_req_i,
    input logic       [31:2] fetch_addr_i,
    input logic              fetch_translated_i,
    input logic              flash_gnt_i,

    output logic without_words_o,
    output logic without_verdicts_o,
    output logic outside_range_o,
    output logic not_hashed_o,
    output logic wrong_entry_o,
    output logic wrong_translation_o,
    output logic before_hand_off_o,
    output logic too_soon_o,
    output logic after_wrong_try_o,
    output logic after_wrong_write_o,
    output logic after_alert_o,
    output logic unconfined_o,
    output logic bad_answer_o,
    output logic inherited_o,

    output logic broken_o,       // a claim or a lemma
    output logic newly_broken_o, // and none was in the cycle before

    output logic opens_with_spx_o,
    output logic opens_without_spx_o,
    output logic opens_further_o,
    output logic opens_for_the_stage_o
);

  // The first cycle is a reset, and any later one may be. No other register has an initial value.
  /* verilator lint_off PROCASSINIT */
  logic powered_q = 1'b0;
  /* verilator lint_on PROCASSINIT */
  logic rst_n;
  always_ff @(posedge clk_i) powered_q <= 1'b1;
  assign rst_n = rst_ni && powered_q;

  logic fetch_refuse, flash_req, entered, verifying, unused_rearm;
  range_t   readable;
  reg_rsp_t unused_response;

  gate u_gate (
      .rst_ni        (rst_n),
      .reg_o         (unused_response),
      .fetch_refuse_o(fetch_refuse),
      .flash_req_o   (flash_req),
      .layer2_i      (1'b1),
      .entered_o     (entered),
      .rearm_o       (unused_rearm),
      .verifying_o   (verifying),
      .signed_o      (readable),
      .*
  );

  gate_monitor u_monitor (
      .rst_ni        (rst_n),
      .fetch_refuse_i(fetch_refuse),
      .flash_req_i   (flash_req),
      .entered_i     (entered),
      .verifying_i   (verifying),
      .signed_i      (readable),
      .*
  );

  // The one claim on the gate's registers: at its ports this would show only after two boots.
  logic rearmed_q;
  always_ff @(posedge clk_i) rearmed_q <= u_monitor.rearmed;
  assign inherited_o = rst_n && rearmed_q && u_gate.state != StShut && !(
      {u_gate.runs[0], u_gate.runs[1], u_gate.code} == {3{EmptyRange}} &&
      u_gate.entry.address == '1 && &u_gate.u_next.free);

  logic [31:2] watched;
  assign watched = u_monitor.watched;

  // Whether each end of a range admits the watched word or, until that is chosen, might admit any.
  function automatic logic [1:0] admits(range_t range);
    if (!u_monitor.watching_q) return {range.start != '1, range.limit != '0};
    return {range.start <= {watched, 2'b00}, range.limit > {watched, 2'b11}};
  endfunction

  logic untried, accepted, state_lemma;
  assign untried = !u_monitor.tried_q && !u_monitor.accepted_q && u_monitor.waited_q == 0;
  assign accepted = u_monitor.armed_q && u_monitor.tried_q && u_monitor.accepted_q &&
      u_monitor.vouched_q && &u_gate.covered && u_gate.code_agrees && u_gate.entry_sound;

  always_comb begin
    case (u_gate.state)
      StClosed: state_lemma = untried && !u_monitor.armed_q;
      StArmed: state_lemma = untried && u_monitor.armed_q;
      StSettle1: state_lemma = accepted && u_monitor.waited_q == 0;
      StSettle2: state_lemma = accepted && u_monitor.waited_q == 1;
      StSettle3: state_lemma = accepted && u_monitor.waited_q == 2;
      StSettle4: state_lemma = accepted && u_monitor.waited_q == 3;
      StOpen, StRunning: state_lemma = accepted && u_monitor.waited_q == 4;
      default: state_lemma = 1'b0;
    endcase
  end

  logic history_lemma;
  assign history_lemma = !u_monitor.wrong_try_q && !u_monitor.wrong_write_q &&
      !u_monitor.alerted_q && u_monitor.ran_q == (u_gate.state == StRunning);

  logic [1:0] code_lemma, entry_lemma, witness_lemma, manifest_lemma;
  for (genvar i = 0; i < 2; i++) begin : gen_copies
    entry_t entry;
    /* verilator lint_off UNUSEDSIGNAL */  // the end of the signed region
    logic [4:0] arriving;
    /* verilator lint_on UNUSEDSIGNAL */
    assign arriving = u_gate.gen_passes[i].u_manifest.arriving_q;
    logic [1:0] code;
    assign entry = i == 0 ? u_gate.u_entry.entry_q : ~u_gate.u_entry.inverse_q;
    assign code = admits(i == 0 ? u_gate.u_code.range_q : ~u_gate.u_code.inverse_q);
    assign code_lemma[i] = (code & ~{u_monitor.good_start_q[i], u_monitor.good_end_q[i]}) == '0;
    assign entry_lemma[i] = (u_monitor.watching_q ?
 entry.address != {watched, 2'b00} || u_monitor.is_entry_q[i] : entry.address == '1) &&
 {entry.translated, entry.direct} == {u_monitor.translated_q[i], u_monitor.direct_q[i]};
    assign witness_lemma[i] = !(&admits(u_gate.runs[i])) || u_monitor.hashed_q[i];
    assign manifest_lemma[i] = u_gate.runs[i].start[31:10] == u_monitor.manifest_q[i] &&
        u_gate.runs[i].limit == u_monitor.next_q[i] &&
        {arriving[4], arriving[2:0]} == u_monitor.arriving_q[i];
  end

  logic stage_lemma;
  assign stage_lemma = (!(&admits(
      u_gate.stage_code
  )) || u_monitor.in_stage_q) && (!(&admits(
      readable
  )) || u_monitor.signed_by_stage_q);

  logic [2:0] further_lemma;
  for (genvar i = 0; i < 3; i++) begin : gen_further
    logic by_start, by_end, free, pending;
    assign {by_start, by_end} = admits(u_gate.u_next.gen_ranges[i].range);
    assign free = u_gate.u_next.gen_ranges[i].range.limit == '0;
    assign pending = u_gate.u_next.target[i] && u_monitor.good_next_start_q;
    assign further_lemma[i] = !by_start || (free ? pending : !by_end || u_monitor.in_further_q);
  end

  // Until a word is chosen, the monitor knows nothing of it.
  logic watch_lemma;
  assign watch_lemma = u_monitor.watching_q || {
    u_monitor.good_start_q, u_monitor.good_end_q, u_monitor.hashed_q,
    u_monitor.good_next_start_q, u_monitor.in_further_q, u_monitor.tried_q, u_monitor.arriving_q
  } == '0;

  // The register block never stalls, so the gate sees each write that the monitor sees.
  logic live_lemmas;
  assign live_lemmas = &{
    state_lemma, history_lemma, code_lemma, entry_lemma, witness_lemma, manifest_lemma,
    stage_lemma, further_lemma, watch_lemma,
    !u_gate.u_regs.external_pending
  };

  assign broken_o = |{
    without_words_o, without_verdicts_o, outside_range_o, not_hashed_o, wrong_entry_o,
    wrong_translation_o, before_hand_off_o, too_soon_o, after_wrong_try_o, after_wrong_write_o,
    after_alert_o, unconfined_o, bad_answer_o, inherited_o,
    u_gate.state != StShut && !live_lemmas
  };

  logic held_q;
  always_ff @(posedge clk_i) held_q <= !broken_o;
  assign newly_broken_o = held_q && broken_o;

endmodule
