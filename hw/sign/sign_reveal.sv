// The one way out of the hash units. It makes a part of the last digest public, as the result.
//
// The shares meet only behind two registers, which are zero at all other times.
module sign_reveal
  import sign_pkg::*;
#(
    parameter int unsigned Shares = 3
) (
    input logic clk_i,
    input logic rst_ni,

    input logic [  3:0] node_words_i,
    input logic         has_digest_i,
    input logic [511:0] digest_i    [Shares],

    // It is held until it is done. The result is there in the cycle after that.
    input  reveal_e reveal_i,
    output logic    done_o,

    // Eight of these make a result from public words instead.
    input logic        shift_i,
    input logic [31:0] word_i,

    output node_t result_o
);

  node_t most_q, last_q, result_q;
  logic takes, taken_q;
  assign takes = reveal_i != RevealNone && has_digest_i && !taken_q;
  assign done_o = taken_q;
  assign result_o = result_q;

  function automatic node_t part(logic [511:0] share);
    if (reveal_i == RevealHigh) return share[511:256];
    return first_words(share[255:0], reveal_i == RevealNode ? node_words_i : 4'd8);
  endfunction

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) taken_q <= 1'b0;
    else taken_q <= takes;
  end

  always_ff @(posedge clk_i) begin
    most_q <= takes && Shares > 1 ? part(digest_i[0] ^ digest_i[1%Shares]) : '0;
    last_q <= takes ? part(digest_i[Shares-1]) : '0;
    if (taken_q) result_q <= most_q ^ last_q;
    else if (shift_i) result_q <= {word_i, result_q[7:1]};
  end

endmodule
