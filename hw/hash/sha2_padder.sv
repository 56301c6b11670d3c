// Packs pieces into the beats of SHA-2 blocks, and pads the last block.
// After a finish it stands ready for a message that starts from the midstate.
module sha2_padder
  import hash_pkg::*;
  import sha2_pkg::*;
#(
    // Where this lane keeps its state between blocks.
    parameter context_e    Context    = ContextStream,
    parameter int unsigned WordBits   = 32,
    parameter int unsigned BeatWords  = 1,
    parameter int unsigned LengthBits = 24
) (
    input logic clk_i,
    input logic rst_ni,

    input  logic   piece_valid_i,
    input  piece_t piece_i,
    output logic   piece_ready_o,

    output logic                            beat_valid_o,
    output logic   [BeatWords*WordBits-1:0] beat_o,
    output route_t                          route_o,
    output logic                            last_beat_o,
    input  logic                            beat_ready_i
);

  localparam int unsigned Beats = 16 / BeatWords;
  localparam int unsigned BeatBits = BeatWords * WordBits;
  localparam int unsigned PieceBits = BeatWords * 32;
  localparam int unsigned HeldBits = BeatBits - 8;
  // The length takes a block's last two words.
  localparam int unsigned LastBeatBeforeLength = 14 / BeatWords - 1;
  localparam logic [LengthBits-1:0] SeedBytes = LengthBits'(2 * WordBits);

  logic [LengthBits-1:0] length_q;
  logic [HeldBits-1:0] held_q;  // Bytes that do not fill a beat yet, at the top.
  logic [$clog2(Beats)-1:0] beat_q;
  logic midstate_q;
  logic marked_q;  // The byte 0x80 has gone out.
  logic closing_q;  // The length fits in this block.
  context_e from_q;

  logic beginning, finishing, emit, done;
  logic [PieceBits-1:0] incoming;
  logic [$clog2(BeatBits/8)-1:0] held_bytes;
  logic [BeatBits+HeldBits-1:0] merged;

  logic unused_data;  // With one word to a beat, a piece has no second word.
  assign unused_data = ^piece_i.data[31:0];

  assign beginning   = piece_i.kind == PieceBegin;
  assign finishing   = piece_i.kind == PieceFinish;
  assign last_beat_o = beat_q == '1;
  assign held_bytes  = length_q[$clog2(BeatBits/8)-1:0];

  always_comb begin
    if (finishing) begin
      incoming = {!marked_q && !midstate_q, (PieceBits - 1)'(0)};
      // A midstate that ends with its block needs no filling.
      emit = !(midstate_q && beat_q == '0 && held_bytes == '0);
      done = !emit || (last_beat_o && (closing_q || midstate_q));
    end else begin
      incoming = piece_i.data[63-:PieceBits] & ~({PieceBits{1'b1}} >> {piece_i.bytes, 3'b0});
      emit = !beginning && 5'(held_bytes) + 5'(piece_i.bytes) >= 5'(BeatBits / 8);
      done = 1'b1;
    end
    merged = {held_q, BeatBits'(0)};
    // The condition lets a simulator skip the shift.
    if (piece_valid_i)
      merged |= {incoming, (BeatBits + HeldBits - PieceBits)'(0)} >> {held_bytes, 3'b0};
  end

  logic step, closes;
  assign beat_valid_o = piece_valid_i && emit;
  assign piece_ready_o = done && (beat_ready_i || !emit);
  assign step = piece_valid_i && (beat_ready_i || !emit);

  assign closes = closing_q && last_beat_o;
  assign beat_o = closes ? BeatBits'({length_q, 3'b0}) : merged[HeldBits+:BeatBits];
  assign route_o.from = from_q;
  assign route_o.to = midstate_q ? ContextSeed : closes ? ContextDigest : Context;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      length_q <= SeedBytes;
      from_q <= ContextSeed;
      {held_q, beat_q, midstate_q, marked_q, closing_q} <= '0;
    end else if (step && (beginning || (finishing && done))) begin
      length_q <= finishing || piece_i.seeded ? SeedBytes : '0;
      from_q <= finishing || piece_i.seeded ? ContextSeed : ContextInitial;
      midstate_q <= beginning && piece_i.midstate;
      {held_q, beat_q, marked_q, closing_q} <= '0;
    end else if (step) begin
      held_q <= emit ? merged[0+:HeldBits] : merged[BeatBits+:HeldBits];
      if (emit) beat_q <= beat_q + 1'b1;
      if (emit && last_beat_o) from_q <= route_o.to;
      if (finishing) begin
        marked_q <= 1'b1;
        if (32'(beat_q) == LastBeatBeforeLength && !midstate_q) closing_q <= 1'b1;
      end else begin
        length_q <= length_q + LengthBits'(piece_i.bytes);
      end
    end
  end

endmodule
