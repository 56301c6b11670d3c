// The select stage of all but multiplications: sums, digits and requirements.
module bignum_alu
  import bignum_base_pkg::*;
(
    input logic clk_i,

    input op_e    op_i,
    input index_t index_i,
    input digit_t taken_digit_i,
    input word_t  a_i,
    input word_t  b_i,

    output digit_t   digit_o,
    // No flip-flop holds a requirement's outcome, so there is none to flip.
    output logic     unmet_o,
    // A cycle later, and not yet reduced.
    output carried_t sum_o
);

  carried_t sum_d, sum_q;
  logic adding;

  assign adding = op_i inside {OpAdd, OpSub, OpNot, OpIfZero, OpCarry, OpSum, OpRequireLess};

  always_comb begin
    carried_t left, right;
    logic subtracting;

    {left, right, subtracting} = '0;
    sum_d = '0;
    if (adding) begin
      subtracting = op_i inside {OpSub, OpRequireLess};
      left = {1'b0, a_i};
      right = {1'b0, b_i};
      if (subtracting || op_i == OpNot) right = ~right;
      sum_d = left + right + carried_t'(subtracting);
      if (op_i == OpIfZero && a_i != '0) sum_d = '0;
    end
  end

  always_comb begin
    digit_o = '0;
    if (op_i inside {OpDigit, OpRequireDigit}) begin
      digit_o = {a_i[{~index_i, 1'b0}+:2], b_i[{~index_i, 1'b0}+:2]};
    end
    unique case (op_i)
      OpRequireDigit: unmet_o = digit_o != taken_digit_i;
      OpRequireEqual: unmet_o = a_i != b_i;
      OpRequireLess:  unmet_o = !sum_d[WordBits];
      default:        unmet_o = 1'b0;
    endcase
  end

  always_ff @(posedge clk_i) begin
    if (adding) sum_q <= sum_d;
  end

  assign sum_o = sum_q;

endmodule
