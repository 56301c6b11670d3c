// The accumulator, and the engine's one 64x64-bit multiplier.
//
// Each row adds a times one limb of b to the accumulator, which then moves down by a limb. OpMac
// keeps the limb that falls out. OpMul first adds the multiple of the modulus that makes it zero.
module bignum_multiplier
  import bignum_base_pkg::*;
(
    input logic clk_i,

    input logic     clear_i,
    input op_e      op_i,
    input modulus_e modulus_i,
    input row_t     row_i,
    input column_t  column_i,
    input word_t    a_i,
    input word_t    b_i,

    // In an instruction's last cycle: d for OpSum and OpMac, and d or d + m for OpMul.
    output logic [WordBits:0] value_o
);

  localparam limb_t NegInverseOfN = 64'hccd1c8aaee00bc4f;  // -1/n mod 2^64

  typedef logic [WordBits+LimbBits+1:0] accumulator_t;

  accumulator_t accumulator_d, accumulator_q;

  // OpMac: the limbs that have fallen out. OpMul modulo n: the quotient limb, on top.
  limb_t [LimbsPerWord-2:0] low_d, low_q;

  function automatic limb_t limb(word_t word, logic [1:0] position);
    return word[LimbBits*position+:LimbBits];
  endfunction

  // p = -1 mod 2^64, so the low limb q is itself the quotient, and adding q * p takes only shifts:
  // (p + 1) / 2^64 = 2^192 - 2^160 + 2^128 + 2^32.
  function automatic accumulator_t move_down(accumulator_t value, logic add_multiple_of_p);
    accumulator_t q = add_multiple_of_p ? accumulator_t'(limb_t'(value)) : '0;
    return (value >> LimbBits) + (q << 192) - (q << 160) + (q << 128) + (q << 32);
  endfunction

  always_comb begin
    limb_t left, right;
    logic [1:0] position;
    logic [2*LimbBits-1:0] product;

    accumulator_d = accumulator_q;
    low_d = low_q;
    value_o = '0;
    {left, right, position, product} = '0;

    if (op_i == OpCarry) begin
      accumulator_d = accumulator_q + accumulator_t'(a_i);
    end else if (op_i == OpSum) begin
      accumulator_d = accumulator_q + accumulator_t'(a_i) + accumulator_t'(b_i);
      value_o = {1'b0, word_t'(accumulator_d)};
      accumulator_d = accumulator_d >> WordBits;
    end else if (op_i inside {OpMul, OpMac}) begin
      // The row before moves down here, beside the multiplier and not after it.
      if (row_i != '0 && column_i == '0) begin
        accumulator_d = move_down(accumulator_q, op_i == OpMul && modulus_i == ModP);
        low_d = {limb_t'(accumulator_q), low_q[LimbsPerWord-2:1]};
      end

      if (row_i != FinishRow) begin
        if (column_i < QuotientColumn) begin
          position = 2'(column_i);
          {left, right} = {limb(a_i, position), limb(b_i, 2'(row_i))};
        end else if (column_i == QuotientColumn) begin
          {left, right} = {NegInverseOfN, limb_t'(accumulator_q)};
        end else begin
          position = 2'(column_i - QuotientColumn - 4'd1);
          {left, right} = {limb(CurveN, position), low_q[LimbsPerWord-2]};
        end
        product = left * right;
        if (column_i == QuotientColumn) low_d[LimbsPerWord-2] = limb_t'(product);
        else accumulator_d += accumulator_t'(product) << (LimbBits * position);
      end else if (op_i == OpMac) begin
        value_o = {1'b0, limb_t'(accumulator_q), low_q};
      end else begin
        value_o = accumulator_d[WordBits:0];
        accumulator_d = '0;
      end
    end
  end

  // Every command starts with clear_i, so these need no reset.
  always_ff @(posedge clk_i) begin
    accumulator_q <= clear_i ? '0 : accumulator_d;
    low_q <= low_d;
  end

endmodule
