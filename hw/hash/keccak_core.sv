// Keccak-f[1600], at one round a cycle: one cycle to load the state, then 24 rounds.
module keccak_core
  import keccak_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    // While the core is running, both must be zero.
    input logic   start_i,
    input state_t state_i,

    output logic   running_o,
    output logic   error_o,
    // The result is there only in the last round: the core keeps nothing.
    output logic   done_o,
    output state_t result_o
);

  logic [4:0] round_q, round_inverse_q;
  state_t state_q;

  assign running_o = round_q != '0;
  assign done_o = round_q >= 5'(Rounds);

  // SEC_CM: HASH.ROUND.REDUNDANT
  // A permutation that is cut short can be inverted, so the rounds are also counted down.
  assign error_o = round_q != ~round_inverse_q;

  always_comb begin
    if (running_o) result_o = run_round(state_q, round_q);
    else result_o = '0;
    result_o |= state_i;
  end

  always_ff @(posedge clk_i) state_q <= result_o;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      round_q <= '0;
      round_inverse_q <= '1;
    end else if (running_o || start_i) begin
      round_q <= done_o ? '0 : round_q + 1'b1;
      round_inverse_q <= done_o ? '1 : round_inverse_q - 1'b1;
    end
  end

endmodule
