// Runs a program over the store's words, and says when it has finished or failed.
module bignum_core
  import bignum_base_pkg::*;
(
    input logic clk_i,

    input  logic       start_i,
    input  algorithm_e algorithm_i,
    input  logic       run_i,
    output logic       finished_o,
    output logic       failed_o,

    output address_t a_address_o,
    output address_t b_address_o,
    input  word_t    a_i,
    input  word_t    b_i,
    output logic     write_o,
    output address_t d_address_o,
    output word_t    d_o
);

  control_t control, shadow_control;
  logic [WordBits:0] multiplier_value;
  logic [3:0] digit;
  logic write, unmet, diverged;

  bignum_sequencer u_sequencer (
      .clk_i,
      .start_i,
      .algorithm_i,
      .run_i,
      .digit_i  (digit),
      .control_o(control)
  );

  // SEC_CM: SEQUENCER.CTRL_FLOW.REDUN. Every step, loop count and scalar digit is held twice, and
  // both sequencers must ask for the same thing in every cycle. Synthesis must keep both.
  bignum_sequencer u_shadow (
      .clk_i,
      .start_i,
      .algorithm_i,
      .run_i,
      .digit_i  (digit),
      .control_o(shadow_control)
  );

  bignum_multiplier u_multiplier (
      .clk_i,
      .clear_i  (start_i),
      .op_i     (control.op),
      .modulus_i(control.modulus),
      .row_i    (control.row),
      .column_i (control.column),
      .a_i,
      .b_i,
      .value_o  (multiplier_value)
  );

  bignum_alu u_alu (
      .op_i        (control.op),
      .modulus_i   (control.modulus),
      .row_i       (control.row),
      .index_i     (control.index),
      .a_i,
      .b_i,
      .multiplier_i(multiplier_value),
      .write_o     (write),
      .d_o,
      .digit_o     (digit),
      .unmet_o     (unmet)
  );

  assign diverged = control != shadow_control;
  assign failed_o = diverged || unmet;
  assign finished_o = control.op == OpFinish && !diverged;

  assign a_address_o = control.a;
  assign b_address_o = control.b;
  assign d_address_o = control.d;
  assign write_o = write && !diverged;

`ifndef SYNTHESIS
  OperandsNeverWritten_A :
  assert property (@(posedge clk_i) write_o |-> d_address_o >= address_t'(Result));
`endif

endmodule
