// Runs a program over the store's words, and says when it has finished or failed.
module bignum_core
  import bignum_base_pkg::*;
(
    input logic clk_i,

    // Low for at least a cycle before each command, which is all the reset that the core needs.
    input  logic       run_i,
    input  algorithm_e algorithm_i,
    output logic       finished_o,
    output logic       failed_o,
    // It has failed in a way that no operands explain.
    output logic       faulted_o,

    output control_t control_o,
    input  word_t    a_i,
    input  word_t    b_i,
    output logic     write_o,
    output word_t    d_o
);

  control_t control, shadow_control;
  digit_t digit, taken_digit, shadow_digit, shadow_taken_digit;
  logic shadow_run, shadow_algorithm;
  carried_t sum, result;
  term_t term;
  limb_t low_limb;
  logic unmet, diverged;

  bignum_sequencer u_sequencer (
      .clk_i,
      .run_i,
      .algorithm_i,
      .digit_i  (digit),
      .control_o(control),
      .digit_o  (taken_digit)
  );

  // SEC_CM: SEQUENCER.CTRL_FLOW.REDUN. Every step, loop count, scalar digit and stage of the
  // pipeline's control is held twice, and both sequencers must ask for the same in every cycle.
  cairn_barrier #(
      .Width(2 + $bits(digit_t))
  ) u_shadow_barrier (
      .in_i ({run_i, algorithm_i, digit}),
      .out_o({shadow_run, shadow_algorithm, shadow_digit})
  );

  bignum_sequencer u_shadow (
      .clk_i,
      .run_i      (shadow_run),
      .algorithm_i(algorithm_e'(shadow_algorithm)),
      .digit_i    (shadow_digit),
      .control_o  (shadow_control),
      .digit_o    (shadow_taken_digit)
  );

  bignum_alu u_alu (
      .clk_i,
      .op_i         (control.select.op),
      .index_i      (control.selection.index),
      .taken_digit_i(taken_digit),
      .a_i,
      .b_i,
      .digit_o      (digit),
      .unmet_o      (unmet),
      .sum_o        (sum)
  );

  bignum_multiplier u_multiplier (
      .clk_i,
      .select_op_i     (control.select.op),
      .select_factors_i(control.select.factors),
      .select_place_i  (control.select.place),
      .select_row_i    (control.selection.row),
      .a_i,
      .b_i,
      .low_limb_i      (low_limb),
      .op_i            (control.multiply.op),
      .place_i         (control.multiply.place),
      .ends_row_i      (control.multiply.ends_row),
      .sum_i           (sum),
      .term_o          (term)
  );

  bignum_accumulator u_accumulator (
      .clk_i,
      .run_i,
      .op_i      (control.accumulate.op),
      .modulus_i (control.accumulate.modulus),
      .factors_i (control.accumulate.factors),
      .ends_row_i(control.accumulate.ends_row),
      .writes_i  (control.accumulate.writes),
      .term_i    (term),
      .low_limb_o(low_limb),
      .result_o  (result)
  );

  bignum_reducer u_reducer (
      .writes_i (control.write.writes),
      .op_i     (control.write.op),
      .modulus_i(control.write.modulus),
      .result_i (result),
      .d_o
  );

  logic operands_blameless;

  assign operands_blameless = control.selection.accepted || control.select.op == OpRequireDigit;

  assign diverged = run_i && (control != shadow_control || taken_digit != shadow_taken_digit);
  assign failed_o = diverged || (run_i && unmet);
  assign faulted_o = diverged || (run_i && unmet && operands_blameless);
  // OpFinish goes through the whole pipeline, behind every check and write.
  assign finished_o = run_i && control.write.op == OpFinish && !diverged;

  assign control_o = control;
  assign write_o = run_i && control.write.writes && !diverged;

`ifndef SYNTHESIS
  OperandsNeverWritten_A :
  assert property (@(posedge clk_i) write_o |-> control.write.d >= address_t'(Result));

  // The three beats behind a write have read the store already, so none of them may have wanted it.
  for (genvar age = 1; age <= 3; age++) begin : gen_age
    NoStaleRead_A :
    assert property (@(posedge clk_i) write_o && $past(
        control.read, age
    ) |-> control.write.d != $past(
        control.read_a, age
    ) && control.write.d != $past(
        control.read_b, age
    ));
  end
`endif

endmodule
