// The accumulate stage, which adds terms up into results.
//
// Each row of a multiplication adds a times one limb of b to the accumulator, which then moves down
// by a limb. OpMac keeps the limb that falls out. OpMul adds the multiple of the modulus that makes
// it zero: the multiplier gives that of n, and that of p is made here.
module bignum_accumulator
  import bignum_base_pkg::*;
(
    input logic clk_i,
    // While this is low the carry is cleared.
    input logic run_i,

    input op_e      op_i,
    input modulus_e modulus_i,
    input factors_e factors_i,
    input logic     ends_row_i,
    input logic     writes_i,
    input term_t    term_i,

    output limb_t    low_limb_o,
    // A cycle after a beat that writes, and not yet reduced.
    output carried_t result_o
);

  typedef logic [$bits(term_t)+1:0] accumulator_t;

  accumulator_t accumulator_q;
  carried_t result_q;
  logic accumulates;

  assign accumulates = op_i inside {OpMul, OpMac, OpCarry, OpSum} && factors_i != FactorsQuotient;

  // What makes the low limb q zero, once moved down. p = -1 mod 2^64, so q is itself the quotient,
  // and q * p takes only shifts: (p + 1) / 2^64 = (2^64 - 2^32 + 1) * 2^128 + 2^32.
  function automatic word_t multiple_of_p(limb_t q);
    return {{q, q} - {32'b0, q, 32'b0}, 32'b0, q, 32'b0};
  endfunction

  function automatic accumulator_t add_term();
    accumulator_t base = accumulator_q;
    word_t multiple = '0;
    if (ends_row_i) begin
      base = accumulator_q >> LimbBits;
      if (op_i == OpMul && modulus_i == ModP) multiple = multiple_of_p(low_limb_o);
    end
    return base + accumulator_t'(term_i) + accumulator_t'(multiple);
  endfunction

  always_ff @(posedge clk_i) begin
    if (!run_i) begin
      accumulator_q <= '0;
    end else if (accumulates) begin
      automatic accumulator_t total = add_term();

      if (op_i == OpSum) accumulator_q <= total >> WordBits;
      else if (op_i == OpMul && writes_i) accumulator_q <= '0;
      else accumulator_q <= total;

      if (op_i != OpMac) begin
        if (writes_i) result_q <= carried_t'(total);
      end else if (ends_row_i) begin
        result_q <= {1'b0, low_limb_o, result_q[WordBits-1:LimbBits]};
      end
    end else if (writes_i) begin
      result_q <= carried_t'(term_i);
    end
  end

  assign low_limb_o = limb_t'(accumulator_q);
  assign result_o   = result_q;

endmodule
