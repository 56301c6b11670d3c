// Gives each instruction's outcome: the word that it writes, its digit, or that it is not met.
module bignum_alu
  import bignum_base_pkg::*;
(
    input op_e                   op_i,
    input modulus_e              modulus_i,
    input row_t                  row_i,
    input index_t                index_i,
    input word_t                 a_i,
    input word_t                 b_i,
    input logic     [WordBits:0] multiplier_i,

    output logic        write_o,
    output word_t       d_o,
    output logic  [3:0] digit_o,
    output logic        unmet_o
);

  typedef logic [WordBits:0] wide_t;

  assign write_o = op_i inside {OpAdd, OpSub, OpNot, OpSum} || row_i == FinishRow;

  always_comb begin
    wide_t modulus, value;

    {modulus, value} = '0;
    d_o = '0;
    if (write_o) begin
      modulus = {1'b0, modulus_i == ModN ? CurveN : CurveP};
      unique case (op_i)
        OpAdd:   value = wide_t'(a_i) + wide_t'(b_i);
        OpSub:   value = wide_t'(a_i) + modulus - wide_t'(b_i);
        OpNot:   value = {1'b0, ~a_i};
        default: value = multiplier_i;
      endcase
      if (op_i inside {OpAdd, OpSub, OpMul} && value >= modulus) value -= modulus;
      d_o = word_t'(value);
    end
  end

  always_comb begin
    digit_o = '0;
    unmet_o = 1'b0;
    unique case (op_i)
      OpDigit:        digit_o = {a_i[{~index_i, 1'b0}+:2], b_i[{~index_i, 1'b0}+:2]};
      OpRequireEqual: unmet_o = a_i != b_i;
      OpRequireLess:  unmet_o = a_i >= b_i;
      default:        ;
    endcase
  end

endmodule
