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

  always_comb begin
    digit_o = '0;
    if (op_i inside {OpDigit, OpRequireDigit}) begin
      digit_o = {a_i[{~index_i, 1'b0}+:2], b_i[{~index_i, 1'b0}+:2]};
    end
    unique case (op_i)
      OpRequireDigit: unmet_o = digit_o != taken_digit_i;
      OpRequireEqual: unmet_o = a_i != b_i;
      OpRequireLess:  unmet_o = a_i >= b_i;
      default:        unmet_o = 1'b0;
    endcase
  end

  carried_t sum_q;
  logic inverts_b;

  assign inverts_b = op_i inside {OpSub, OpNot};

  always_ff @(posedge clk_i) begin
    if (op_i == OpIfZero) begin
      sum_q <= a_i == '0 ? {1'b0, b_i} : '0;
    end else if (op_i inside {OpAdd, OpSub, OpNot, OpCarry, OpSum}) begin
      sum_q <= {1'b0, a_i} + (inverts_b ? ~{1'b0, b_i} : {1'b0, b_i}) + carried_t'(op_i == OpSub);
    end
  end

  assign sum_o = sum_q;

endmodule
