// SHA-256 or SHA-512 behind the sequencer's port: two lanes that share one core.
//
// A node hash goes straight into the core. The stream collects in a buffer, since a chain or a tree
// adds only one node to it at a time; on a long message the buffer refills during the rounds.
//
// The sequencer reads the last digest only after a node hash's address, whose 22 bytes are more than
// a beat. The core takes no beat until the last hash is being added, so that digest is never stale.
module sha2_unit
  import hash_pkg::*;
  import sha2_pkg::*;
#(
    parameter int unsigned WordBits = 32,
    parameter bit TwoRounds = 1'b0
) (
    input logic clk_i,
    input logic rst_ni,

    input  logic   piece_valid_i,
    input  lane_e  lane_i,
    input  piece_t piece_i,
    output logic   piece_ready_o,

    output unit_status_t status_o,
    output logic [8*WordBits-1:0] digest_o
);

  localparam int unsigned BeatWords = TwoRounds ? 2 : 1;
  localparam int unsigned Beats = 16 / BeatWords;

  typedef logic [BeatWords*WordBits-1:0] beat_t;

  beat_t stream_beat, node_beat;
  route_t stream_route, node_route;
  logic stream_ready, stream_valid, stream_last, node_ready, node_valid, unused_node_last;
  logic core_ready, core_last, core_idle;

  beat_t [Beats-1:0] buffer_q;
  context_e buffer_from_q, buffer_to_q;
  logic buffer_full_q;

  sha2_padder #(
      .Context   (ContextStream),
      .WordBits(WordBits),
      .BeatWords(BeatWords),
      .LengthBits(24)
  ) u_stream (
      .clk_i,
      .rst_ni,
      .piece_valid_i(piece_valid_i && lane_i == LaneStream),
      .piece_i,
      .piece_ready_o(stream_ready),
      .beat_valid_o (stream_valid),
      .beat_o       (stream_beat),
      .route_o      (stream_route),
      .last_beat_o  (stream_last),
      .beat_ready_i (!buffer_full_q)
  );

  sha2_padder #(
      .Context   (ContextNode),
      .WordBits(WordBits),
      .BeatWords(BeatWords),
      .LengthBits(8)
  ) u_node (
      .clk_i,
      .rst_ni,
      .piece_valid_i(piece_valid_i && lane_i == LaneNode),
      .piece_i,
      .piece_ready_o(node_ready),
      .beat_valid_o (node_valid),
      .beat_o       (node_beat),
      .route_o      (node_route),
      .last_beat_o  (unused_node_last),
      .beat_ready_i (core_ready && !buffer_full_q)
  );

  assign piece_ready_o = lane_i == LaneStream ? stream_ready : node_ready;

  always_ff @(posedge clk_i) begin
    if (buffer_full_q ? core_ready : stream_valid) buffer_q <= {buffer_q[Beats-2:0], stream_beat};
    if (!buffer_full_q) {buffer_from_q, buffer_to_q} <= stream_route;
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) buffer_full_q <= 1'b0;
    else buffer_full_q <= buffer_full_q ? !core_last : stream_valid && stream_last;
  end

  // A full buffer goes first. It cannot fill in the middle of a node hash, because the sequencer
  // feeds one lane at a time.
  sha2_core #(
      .WordBits(WordBits),
      .RoundsPerStep(BeatWords)
  ) u_core (
      .clk_i,
      .rst_ni,
      .beat_valid_i    (buffer_full_q || node_valid),
      .beat_i          (buffer_full_q ? buffer_q[Beats-1] : node_beat),
      .route_i         (buffer_full_q ? {buffer_from_q, buffer_to_q} : node_route),
      .beat_ready_o    (core_ready),
      .last_beat_o     (core_last),
      .idle_o          (core_idle),
      .error_o         (status_o.error),
      .digest_written_o(status_o.digest_written),
      .digest_o
  );

  logic node_block_ends;
  assign node_block_ends = !buffer_full_q && node_valid && core_last;
  assign status_o.busy = !core_idle || buffer_full_q;
  assign status_o.node_hashed = node_block_ends && node_route.to == ContextDigest;

endmodule
