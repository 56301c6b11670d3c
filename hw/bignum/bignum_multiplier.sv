// The engine's one 64x64-bit multiplier, between two registers. It makes each beat's term for the
// accumulator, and passes the ALU's sums on, so that every result is written in order.
module bignum_multiplier
  import bignum_base_pkg::*;
(
    input logic clk_i,

    // The select stage.
    input op_e      select_op_i,
    input factors_e select_factors_i,
    input place_t   select_place_i,
    input place_t   select_row_i,
    input word_t    a_i,
    input word_t    b_i,
    input limb_t    low_limb_i,

    // The multiply stage.
    input op_e      op_i,
    input place_t   place_i,
    input logic     ends_row_i,
    input carried_t sum_i,

    output term_t term_o
);

  localparam limb_t NegInverseOfN = 64'hccd1c8aaee00bc4f;  // -1/n mod 2^64

  limb_t left_q, right_q;
  term_t term_q;

  always_ff @(posedge clk_i) begin
    if (select_op_i inside {OpMul, OpMac}) begin
      unique case (select_factors_i)
        FactorsOperands: begin
          left_q  <= a_i[LimbBits*select_place_i+:LimbBits];
          right_q <= b_i[LimbBits*select_row_i+:LimbBits];
        end
        FactorsQuotient: begin
          left_q  <= NegInverseOfN;
          right_q <= low_limb_i;
        end
        default: begin
          left_q <= CurveN[LimbBits*select_place_i+:LimbBits];
          if (select_factors_i == FactorsFirstOfN) right_q <= limb_t'(term_q);
        end
      endcase
    end
  end

  always_ff @(posedge clk_i) begin
    if (op_i inside {OpMul, OpMac}) begin
      automatic logic [2*LimbBits-1:0] product = left_q * right_q;
      // The accumulator moves down by a limb as it takes a row's last term.
      unique case (place_i - place_t'(ends_row_i))
        2'd0: term_q <= {192'b0, product};
        2'd1: term_q <= {128'b0, product, 64'b0};
        2'd2: term_q <= {64'b0, product, 128'b0};
        2'd3: term_q <= {product, 192'b0};
      endcase
    end else if (op_i != OpNone) begin
      term_q <= term_t'(sum_i);
    end
  end

  assign term_o = term_q;

endmodule
