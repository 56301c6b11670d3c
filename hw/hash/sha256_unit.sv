// SHA-256 behind the sequencer's port: two lanes that share one core.
//
// A node hash goes straight into the core. The stream collects in a buffer, since a chain or a tree
// adds only one node to it at a time; on a long message the buffer refills during the rounds.
module sha256_unit
  import hash_pkg::*;
  import sha256_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input  logic   piece_valid_i,
    input  lane_e  lane_i,
    input  piece_t piece_i,
    output logic   piece_ready_o,

    output logic         idle_o,
    output logic         node_hashed_o,
    output logic         digest_written_o,
    output logic [255:0] digest_o
);

  block_word_t stream_word, node_word, core_word;
  logic stream_ready, stream_valid, stream_last, node_ready, node_valid, unused_node_last;
  logic core_ready, core_last, core_idle;

  logic [15:0][31:0] buffer_q;
  context_e buffer_from_q, buffer_to_q;
  logic buffer_full_q;

  sha256_padder #(
      .Context   (ContextStream),
      .LengthBits(24)
  ) u_stream (
      .clk_i,
      .rst_ni,
      .piece_valid_i(piece_valid_i && lane_i == LaneStream),
      .piece_i,
      .piece_ready_o(stream_ready),
      .word_valid_o (stream_valid),
      .word_o       (stream_word),
      .last_word_o  (stream_last),
      .word_ready_i (!buffer_full_q)
  );

  sha256_padder #(
      .Context   (ContextNode),
      .LengthBits(8)
  ) u_node (
      .clk_i,
      .rst_ni,
      .piece_valid_i(piece_valid_i && lane_i == LaneNode),
      .piece_i,
      .piece_ready_o(node_ready),
      .word_valid_o (node_valid),
      .word_o       (node_word),
      .last_word_o  (unused_node_last),
      .word_ready_i (core_ready && !buffer_full_q)
  );

  assign piece_ready_o = lane_i == LaneStream ? stream_ready : node_ready;

  // A full buffer goes first. It cannot fill in the middle of a node hash, because the sequencer
  // feeds one lane at a time.
  assign core_word = buffer_full_q ? '{buffer_from_q, buffer_to_q, buffer_q[15]} : node_word;

  always_ff @(posedge clk_i) begin
    if (buffer_full_q ? core_ready : stream_valid) buffer_q <= {buffer_q[14:0], stream_word.data};
    if (!buffer_full_q) {buffer_from_q, buffer_to_q} <= {stream_word.from, stream_word.to};
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) buffer_full_q <= 1'b0;
    else buffer_full_q <= buffer_full_q ? !core_last : stream_valid && stream_last;
  end

  sha256_core u_core (
      .clk_i,
      .rst_ni,
      .word_valid_i(buffer_full_q || node_valid),
      .word_i      (core_word),
      .word_ready_o(core_ready),
      .last_word_o (core_last),
      .idle_o      (core_idle),
      .digest_written_o,
      .digest_o
  );

  assign idle_o = core_idle && !buffer_full_q;
  assign node_hashed_o = !buffer_full_q && node_valid && core_last && core_word.to == ContextDigest;

endmodule
