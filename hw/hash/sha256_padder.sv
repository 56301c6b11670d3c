// Packs pieces of one to four bytes into the words of SHA-256 blocks, and pads the last block.
// After a finish it stands ready for a message that starts from the midstate.
module sha256_padder
  import hash_pkg::*;
  import sha256_pkg::*;
#(
    // Where this lane keeps its state between blocks.
    parameter context_e    Context    = ContextStream,
    parameter int unsigned LengthBits = 24
) (
    input logic clk_i,
    input logic rst_ni,

    input  logic   piece_valid_i,
    input  piece_t piece_i,
    output logic   piece_ready_o,

    output logic        word_valid_o,
    output block_word_t word_o,
    output logic        last_word_o,
    input  logic        word_ready_i
);

  localparam logic [LengthBits-1:0] SeedBytes = 64;

  logic [LengthBits-1:0] length_q;
  logic [23:0] held_q;  // Bytes that do not fill a word yet, at the top.
  logic [3:0] word_q;
  logic midstate_q;
  logic marked_q;  // The byte 0x80 has gone out.
  logic closing_q;  // The length fits in this block.
  context_e from_q;

  logic beginning, finishing, emit, done;
  logic [31:0] incoming;
  logic [55:0] merged;

  assign beginning   = piece_i.kind == PieceBegin;
  assign finishing   = piece_i.kind == PieceFinish;
  assign last_word_o = word_q == 15;

  always_comb begin
    if (finishing) begin
      incoming = marked_q || midstate_q ? '0 : 32'h8000_0000;
      // A midstate that ends with its block needs no filling.
      emit = !(midstate_q && word_q == '0 && length_q[1:0] == '0);
      done = !emit || (last_word_o && (closing_q || midstate_q));
    end else begin
      incoming = piece_i.data & ~(32'hffff_ffff >> {piece_i.bytes, 3'b0});
      emit = !beginning && 3'(length_q[1:0]) + piece_i.bytes >= 4;
      done = 1'b1;
    end
    merged = {held_q, 32'b0} | ({incoming, 24'b0} >> {length_q[1:0], 3'b0});
  end

  logic step, closes;
  assign word_valid_o = piece_valid_i && emit;
  assign piece_ready_o = done && (word_ready_i || !emit);
  assign step = piece_valid_i && (word_ready_i || !emit);

  assign closes = closing_q && last_word_o;
  assign word_o.data = closes ? 32'({length_q, 3'b0}) : merged[55:24];
  assign word_o.from = from_q;
  assign word_o.to = midstate_q ? ContextSeed : closes ? ContextDigest : Context;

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
      held_q <= emit ? merged[23:0] : merged[55:32];
      if (emit) word_q <= word_q + 1'b1;
      if (emit && last_word_o) from_q <= word_o.to;
      if (finishing) begin
        marked_q <= 1'b1;
        if (word_q == 13 && !midstate_q) closing_q <= 1'b1;
      end else begin
        length_q <= length_q + LengthBits'(piece_i.bytes);
      end
    end
  end

endmodule
