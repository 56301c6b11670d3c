// SK.seed and SK.prf, in shares: one ring of sixteen words, which only the hash units read.
//
// A word is written by moving the ring on. After each use the ring goes round once, and each word
// gets new masks as it passes.
module sign_keys
  import sign_pkg::*;
#(
    parameter int unsigned Shares = 3
) (
    input logic clk_i,
    input logic rst_ni,

    input logic [1:0][31:0] masks_i,

    // Neither may come while the ring is going round.
    input logic        write_i,
    input logic [31:0] word_i [Shares],
    input logic        used_i,

    output logic refreshing_o,
    output node_t seed_o[Shares],
    output node_t prf_o[Shares]
);

  logic [15:0][31:0] key_q[Shares];
  logic [4:0] moves_left_q;
  assign refreshing_o = moves_left_q != '0;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) moves_left_q <= '0;
    else if (refreshing_o) moves_left_q <= moves_left_q - 1'b1;
    else if (used_i && Shares > 1) moves_left_q <= 5'd16;
  end

  logic [2:0][31:0] zero;
  assign zero = Shares > 1 ? {masks_i, masks_i[0] ^ masks_i[1]} : '0;

  for (genvar i = 0; i < Shares; i++) begin : gen_shares
    assign {prf_o[i], seed_o[i]} = key_q[i];
    always_ff @(posedge clk_i) begin
      if (refreshing_o || write_i) begin
        key_q[i] <= {(refreshing_o ? key_q[i][0] : word_i[i]) ^ zero[i], key_q[i][15:1]};
      end
    end
  end

  logic unused_zero;
  assign unused_zero = ^zero;

endmodule
