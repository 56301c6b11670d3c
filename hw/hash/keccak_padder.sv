// Packs the stream's pieces into the words of SHAKE256's blocks, and pads the last block.
module keccak_padder
  import hash_pkg::*;
  import keccak_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    // Low while a full block waits.
    input  logic         piece_valid_i,
    input  piece_t       piece_i,
    output logic         piece_ready_o,
    // A seeded stream starts this far into its block.
    input  logic   [3:0] seed_words_i,

    output logic        word_valid_o,
    output logic [31:0] word_o,        // The first byte is the bottom one.
    output logic        last_word_o,
    // The word is the seed's, which is filled with zeros and not padded.
    output logic        midstate_o
);

  // A new seed goes where the second half of a digest comes out: keccak_unit says why.
  localparam logic [5:0] NewSeedWord = 6'd8;

  logic [23:0] held_q;  // Bytes that do not fill a word yet, at the top.
  logic [1:0] held_bytes_q;
  logic [5:0] word_q;
  logic marked_q;  // The suffix has gone out.
  logic midstate_q;

  logic beginning, finishing, marking;
  logic [31:0] incoming;
  logic [55:0] merged;
  logic [ 2:0] bytes;

  assign beginning = piece_i.kind == PieceBegin;
  assign finishing = piece_i.kind == PieceFinish;
  assign marking = finishing && !midstate_q;
  assign midstate_o = midstate_q;
  assign last_word_o = word_q >= 6'(RateWords - 1);
  assign bytes = 3'(held_bytes_q) + piece_i.bytes[2:0];

  logic unused_second_word;  // This stream is given a word at a time.
  assign unused_second_word = ^{piece_i.bytes[3], piece_i.data[31:0]};

  always_comb begin
    if (finishing) incoming = marking && !marked_q ? {ShakeSuffix, 24'b0} : '0;
    else incoming = piece_i.data[63:32] & ~(32'hffff_ffff >> {piece_i.bytes[2:0], 3'b0});
    merged = {held_q, 32'b0} | ({incoming, 24'b0} >> {held_bytes_q, 3'b0});
  end

  assign word_valid_o = piece_valid_i && !beginning && (finishing || bytes[2]);
  assign word_o = swap_bytes(merged[55:24]) | {marking && last_word_o, 31'b0};
  assign piece_ready_o = !finishing || last_word_o;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {held_q, held_bytes_q, word_q, marked_q, midstate_q} <= '0;
    end else if (piece_valid_i && (beginning || (finishing && last_word_o))) begin
      {held_q, held_bytes_q, marked_q} <= '0;
      midstate_q <= beginning && piece_i.midstate;
      if (beginning && piece_i.midstate) word_q <= NewSeedWord;
      else word_q <= beginning && piece_i.seeded ? 6'(seed_words_i) : '0;
    end else if (piece_valid_i) begin
      held_q <= word_valid_o ? merged[23:0] : merged[55:32];
      held_bytes_q <= bytes[1:0];
      marked_q <= finishing;
      if (word_valid_o) word_q <= last_word_o ? '0 : word_q + 1'b1;
    end
  end

endmodule
