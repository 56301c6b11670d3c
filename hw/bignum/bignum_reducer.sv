// The write stage: brings a modular result into range, by adding or subtracting the modulus once.
module bignum_reducer
  import bignum_base_pkg::*;
(
    input logic     writes_i,
    input op_e      op_i,
    input modulus_e modulus_i,
    input carried_t result_i,

    output word_t d_o
);

  always_comb begin
    word_t correction;
    carried_t corrected;

    correction = '0;
    corrected = '0;
    d_o = '0;
    if (writes_i) begin
      d_o = word_t'(result_i);
      if (op_i inside {OpAdd, OpSub, OpMul}) begin
        if (op_i == OpSub) correction = modulus_i == ModN ? CurveN : CurveP;
        else correction = modulus_i == ModN ? -CurveN : -CurveP;
        corrected = {1'b0, d_o} + {1'b0, correction};
        // A difference has borrowed, or anything else has reached W or the modulus.
        if (result_i[WordBits] || (op_i != OpSub && corrected[WordBits])) d_o = word_t'(corrected);
      end
    end
  end

endmodule
