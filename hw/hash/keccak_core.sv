// Keccak-f[1600], at one or two rounds a step: one cycle to load the state, then 24 rounds.
module keccak_core
  import keccak_pkg::*;
#(
    parameter int unsigned RoundsPerStep = 1
) (
    input logic clk_i,
    input logic rst_ni,

    // While the core is running, both must be zero.
    input logic   start_i,
    input state_t state_i,

    output logic   running_o,
    output logic   error_o,
    // The result is there only in the last step: the core keeps nothing.
    output logic   done_o,
    output state_t result_o
);

  localparam int unsigned Steps = Rounds / RoundsPerStep;

  typedef logic [$clog2(Steps+1)-1:0] step_t;

  function automatic state_t run_step(state_t state, step_t step);
    for (int i = RoundsPerStep - 1; i >= 0; i--)
    state = run_round(state, 5'(RoundsPerStep * step - i));
    return state;
  endfunction

  step_t step_q, step_inverse_d, step_inverse_q;
  state_t state_q;

  assign running_o = step_q != '0;
  assign done_o = step_q >= step_t'(Steps);

  // SEC_CM: HASH.ROUND.REDUNDANT
  // A permutation that is cut short can be inverted, so the steps are also counted down.
  assign error_o = step_q != ~step_inverse_q;

  cairn_barrier #(
      .Width($bits(step_t))
  ) u_inverse_barrier (
      .in_i (done_o ? '1 : step_inverse_q - 1'b1),
      .out_o(step_inverse_d)
  );

  always_comb begin
    if (running_o) result_o = run_step(state_q, step_q);
    else result_o = '0;
    result_o |= state_i;
  end

  always_ff @(posedge clk_i) state_q <= result_o;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      step_q <= '0;
      step_inverse_q <= '1;
    end else if (running_o || start_i) begin
      step_q <= done_o ? '0 : step_q + 1'b1;
      step_inverse_q <= step_inverse_d;
    end
  end

endmodule
