// Packs pieces of one to four bytes into the words of SHA-2 blocks, and pads the last block.
// After a finish it stands ready for a message that starts from the midstate.
module sha2_padder
  import hash_pkg::*;
  import sha2_pkg::*;
#(
    // Where this lane keeps its state between blocks.
    parameter context_e    Context    = ContextStream,
    parameter int unsigned WordBits   = 32,
    parameter int unsigned LengthBits = 24
) (
    input logic clk_i,
    input logic rst_ni,

    input  logic   piece_valid_i,
    input  piece_t piece_i,
    output logic   piece_ready_o,

    output logic                  word_valid_o,
    output logic   [WordBits-1:0] word_o,
    output route_t                route_o,
    output logic                  last_word_o,
    input  logic                  word_ready_i
);

  localparam int unsigned WordBytes = WordBits / 8;
  localparam int unsigned HeldBits = WordBits - 8;
  localparam logic [LengthBits-1:0] SeedBytes = LengthBits'(16 * WordBytes);

  logic [LengthBits-1:0] length_q;
  logic [HeldBits-1:0] held_q;  // Bytes that do not fill a word yet, at the top.
  logic [3:0] word_q;
  logic midstate_q;
  logic marked_q;  // The byte 0x80 has gone out.
  logic closing_q;  // The length fits in this block.
  context_e from_q;

  logic beginning, finishing, emit, done;
  logic [31:0] incoming;
  logic [$clog2(WordBytes)-1:0] held_bytes;
  logic [WordBits+HeldBits-1:0] merged;

  assign beginning   = piece_i.kind == PieceBegin;
  assign finishing   = piece_i.kind == PieceFinish;
  assign last_word_o = word_q == 15;
  assign held_bytes  = length_q[$clog2(WordBytes)-1:0];

  always_comb begin
    if (finishing) begin
      incoming = marked_q || midstate_q ? '0 : 32'h8000_0000;
      // A midstate that ends with its block needs no filling.
      emit = !(midstate_q && word_q == '0 && held_bytes == '0);
      done = !emit || (last_word_o && (closing_q || midstate_q));
    end else begin
      incoming = piece_i.data & ~(32'hffff_ffff >> {piece_i.bytes, 3'b0});
      emit = !beginning && 4'(held_bytes) + 4'(piece_i.bytes) >= 4'(WordBytes);
      done = 1'b1;
    end
    merged = {incoming, (WordBits + HeldBits - 32)'(0)} >> {held_bytes, 3'b0};
    merged |= {held_q, WordBits'(0)};
  end

  logic step, closes;
  assign word_valid_o = piece_valid_i && emit;
  assign piece_ready_o = done && (word_ready_i || !emit);
  assign step = piece_valid_i && (word_ready_i || !emit);

  assign closes = closing_q && last_word_o;
  assign word_o = closes ? WordBits'({length_q, 3'b0}) : merged[HeldBits+:WordBits];
  assign route_o.from = from_q;
  assign route_o.to = midstate_q ? ContextSeed : closes ? ContextDigest : Context;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      length_q <= SeedBytes;
      from_q <= ContextSeed;
      {held_q, word_q, midstate_q, marked_q, closing_q} <= '0;
    end else if (step && (beginning || (finishing && done))) begin
      length_q <= finishing || piece_i.seeded ? SeedBytes : '0;
      from_q <= finishing || piece_i.seeded ? ContextSeed : ContextInitial;
      midstate_q <= beginning && piece_i.midstate;
      {held_q, word_q, marked_q, closing_q} <= '0;
    end else if (step) begin
      held_q <= emit ? merged[0+:HeldBits] : merged[WordBits+:HeldBits];
      if (emit) word_q <= word_q + 1'b1;
      if (emit && last_word_o) from_q <= route_o.to;
      if (finishing) begin
        marked_q <= 1'b1;
        if (word_q == 13 && !midstate_q) closing_q <= 1'b1;
      end else begin
        length_q <= length_q + LengthBits'(piece_i.bytes);
      end
    end
  end

endmodule
