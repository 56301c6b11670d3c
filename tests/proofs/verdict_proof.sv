// The image controller's verdicts, over two cycles from any state at all.
module verdict_proof
  import image_pkg::*;
(
    input logic clk_i,

    input logic              clear_i,
    input operation_e        operation_i,
    input logic              succeeded_i,
    input logic       [31:2] key_i,
    input logic       [ 3:0] node_words_i,
    input logic       [63:0] signed_i,

    output logic unearned_o,  // never high
    output logic stale_o,     // never high
    output logic given_o      // can be high
);

  logic [31:0] key;
  logic [23:0] verdicts;
  assign key = {key_i, 2'b00};

  image_verdicts u_verdicts (
      .rst_ni       (1'b1),
      .trusted_key_i(key),
      .verdicts_o   (verdicts),
      .*
  );

  function automatic logic is_signed(logic [31:0] bytes);
    return signed_i[63:32] <= key && key + bytes - 1 < signed_i[31:0] && key + 3 < signed_i[31:0];
  endfunction

  // Classical, then SLH-DSA.
  logic [1:0] valid, trusted, checking, earned, valid_q, earned_q, ended_q;
  assign valid = {verdicts[23:12] == 12'h739, verdicts[11:0] == 12'h739};
  assign trusted[1] = key - 32'h4013_0000 inside {'h47c, 'h4c0, 'h504, 'h548} || is_signed(64);
  assign trusted[0] = key - 32'h4013_0000 inside {'h58c, 'h5b4, 'h5dc, 'h604} || is_signed(32);
  assign checking = {operation_i == OpCheckClassical, operation_i == OpCheckSpx};
  assign earned = succeeded_i && &u_verdicts.passes_q ? trusted & checking : '0;

  logic cleared;
  assign cleared = clear_i || operation_i inside {OpSelect, OpFirstPass, OpSecondPass};

  always_ff @(posedge clk_i) begin
    {valid_q, earned_q} <= {valid, earned};
    ended_q <= cleared ? '1 : checking & ~earned;
  end

  assign unearned_o = (valid & ~valid_q & ~earned_q) != '0;
  assign stale_o = (valid & ended_q) != '0;
  assign given_o = (valid & ~valid_q) != '0;

endmodule
