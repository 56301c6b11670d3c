// SHAKE256 behind the sequencer's port: two lanes that share one core.
//
// The stream has a sponge of its own, whose rate turns past one 32-bit XOR, and it borrows the core
// when a block is full. There is no midstate to save, so the "midstate" is the seed itself.
//
// Only a plain stream's digest is read past 32 bytes, and no such stream needs a seed. So the seed
// and the digest's second half share a register.
module keccak_unit
  import hash_pkg::*;
  import keccak_pkg::*;
#(
    parameter bit TwoRounds = 1'b0
) (
    input logic clk_i,
    input logic rst_ni,

    input  logic   piece_valid_i,
    input  lane_e  lane_i,
    input  piece_t piece_i,
    output logic   piece_ready_o,

    input logic  [  3:0] node_words_i,  // 4, 6 or 8
    input node_t         node_i,
    input logic  [255:0] last_digest_i,

    output unit_status_t         status_o,
    output logic         [511:0] digest_o
);

  localparam int unsigned RateBits = 32 * RateWords;
  localparam int unsigned RoundsPerStep = TwoRounds ? 2 : 1;

  logic [1599:0] sponge_q;
  lane_t [3:0] digest_q, seed_q;
  logic full_q;  // The sponge has a block for the core.
  logic closing_q;  // It is the last.
  logic seeded_q;  // It is the first, and has left room for the seed.
  logic midstate_q;  // It is the seed, and needs no permutation.
  logic plain_q;  // The stream began with no seed.

  logic stream_piece, stream_ready, word_valid, last_word, midstate;
  logic [31:0] word;
  assign stream_piece = piece_valid_i && lane_i == LaneStream && !full_q;

  keccak_padder u_stream (
      .clk_i,
      .rst_ni,
      .piece_valid_i(stream_piece),
      .piece_i,
      .piece_ready_o(stream_ready),
      .seed_words_i (node_words_i),
      .word_valid_o (word_valid),
      .word_o       (word),
      .last_word_o  (last_word),
      .midstate_o   (midstate)
  );

  logic running, done, node_piece, node_closes, node_starts;
  lane_t [16:0] node_block;
  assign node_piece  = piece_valid_i && lane_i == LaneNode;
  assign node_closes = piece_i.kind == PieceFinish;
  assign node_starts = node_piece && node_closes && !status_o.busy;

  logic node_error, core_error;
  assign status_o.error = node_error || core_error;

  keccak_node_block #(
      .PieceWords(RoundsPerStep)
  ) u_node (
      .clk_i,
      .rst_ni,
      .error_o      (node_error),
      .node_words_i,
      .piece_valid_i(node_piece),
      .data_i       (piece_i.data[63-:32*RoundsPerStep]),
      .node_i,
      .digest_i     (last_digest_i),
      .take_i       (node_starts),
      .block_o      (node_block)
  );

  logic node_ready;
  assign node_ready = !node_closes || node_starts;
  assign piece_ready_o = lane_i == LaneStream ? stream_ready && !full_q : node_ready;

  state_t start_state, result;
  logic block_starts, wants_seed;
  assign block_starts = full_q && !running;
  assign wants_seed   = node_starts || (block_starts && seeded_q);
  always_comb begin
    start_state = (block_starts ? sponge_q : '0) | 1600'(node_block);
    for (int i = 0; i < 4; i++) begin
      start_state[i] |= wants_seed && 4'(2 * i) < node_words_i ? seed_q[i] : '0;
    end
  end

  keccak_core #(
      .RoundsPerStep(RoundsPerStep)
  ) u_core (
      .clk_i,
      .rst_ni,
      .start_i  (node_starts || (block_starts && !midstate_q)),
      .state_i  (start_state),
      .running_o(running),
      .error_o(core_error),
      .done_o   (done),
      .result_o (result)
  );

  // A node hash ends before its command does, so the sponge cannot fill during one.
  logic beginning, saving_seed, block_ends;
  assign beginning = stream_piece && piece_i.kind == PieceBegin;
  assign saving_seed = full_q && midstate_q;
  assign block_ends = saving_seed || (full_q && done);

  assign status_o.busy = running || full_q;
  assign status_o.node_hashed = node_starts;
  assign status_o.digest_written = done && (!full_q || closing_q);

  // An OR of exclusive choices, which is a third smaller than a chain of multiplexers. With none
  // chosen, the sponge is cleared.
  logic [1599:0] sponge_d;
  logic keep;
  assign keep = !beginning && !block_ends;
  always_comb begin
    sponge_d = full_q && done && !closing_q ? result : '0;
    sponge_d[1599:RateBits] |= keep ? sponge_q[1599:RateBits] : '0;
    sponge_d[RateBits-1:0] |= keep && !word_valid ? sponge_q[RateBits-1:0] : '0;
    sponge_d[RateBits-1:0] |= word_valid ? {sponge_q[31:0] ^ word, sponge_q[RateBits-1:32]} : '0;
  end

  always_ff @(posedge clk_i) begin
    sponge_q <= sponge_d;
    // An idle core passes its input through, which is how a new seed gets here.
    if (saving_seed || (block_ends && closing_q && plain_q)) seed_q <= result[7:4];
    if (status_o.digest_written) digest_q <= result[3:0];
  end

  logic [511:0] digest;
  assign digest = {seed_q, digest_q};
  always_comb begin
    for (int i = 0; i < 16; i++) digest_o[511-32*i-:32] = swap_bytes(digest[32*i+:32]);
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {full_q, closing_q, seeded_q, midstate_q} <= '0;
      plain_q <= 1'b1;
    end else if (beginning) begin
      seeded_q <= piece_i.seeded;
      plain_q  <= !piece_i.seeded;
    end else if (block_ends) begin
      {full_q, seeded_q} <= '0;
      if (closing_q) plain_q <= 1'b1;
    end else if (word_valid && last_word) begin
      full_q <= 1'b1;
      midstate_q <= midstate;
      closing_q <= piece_i.kind == PieceFinish;
    end
  end

endmodule
