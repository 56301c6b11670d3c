// SHA-256 and SHA-512 for the signing engine: the hash engine's units, and what feeds them a node
// hash. Nothing here is masked.
module sign_sha2
  import hash_pkg::CoreSha512;
  import hash_pkg::swap_bytes;
  import sign_pkg::*;
#(
    parameter bit Sha512 = 1'b1
) (
    input logic clk_i,
    input logic rst_ni,

    input logic  [3:0] node_words_i,
    input node_t       secret_seed_i,
    input node_t       secret_prf_i,

    // One of these two at a time, held with its operands until it is taken.
    input  piece_t   piece_i,
    input  node_op_e node_i,
    output logic     taken_o,

    input address_t address_i,
    input node_t    left_i,
    input node_t    right_i,

    output logic         idle_o,
    output logic         error_o,
    output logic [511:0] digest_o
);

  typedef enum logic [1:0] {
    Address,
    Left,
    Right,
    Close
  } part_e;

  part_e part_q;
  logic [2:0] word_q;
  logic is_part_fed, is_node, valid, ready, ends_part, wide, was_wide_q;
  logic [1:0] unit_ready;
  hash_pkg::unit_status_t status[2];
  logic [255:0] narrow_digest;
  logic [511:0] wide_digest;

  // A node hash that a fault has cut off is fed to its end, or its bytes would stay in the unit.
  assign is_part_fed = part_q != Address || word_q != '0;
  assign is_node = node_i != NodeNone || is_part_fed;
  assign valid = is_node || piece_i.kind != PieceNone;
  always_comb begin
    if (!Sha512) wide = 1'b0;
    else if (is_part_fed) wide = was_wide_q;
    else wide = is_node ? node_i == NodePair && node_words_i != 4'd4 : piece_i.core == CoreSha512;
  end
  assign ready = unit_ready[wide];
  assign taken_o = ready && (!is_node || (part_q == Close && node_i != NodeNone));
  assign ends_part = part_q == Close || 4'(word_q) + 1'b1 == (part_q == Address ? 6 : node_words_i);

  logic unused_status;
  assign idle_o = !is_part_fed && !status[0].busy && !status[1].busy;
  assign error_o = status[0].error || status[1].error;
  assign unused_status = ^{status[0], status[1]};

  always_comb begin
    for (int i = 0; i < 16; i++) begin
      digest_o[32*i+:32] = swap_bytes(
          was_wide_q ? wide_digest[32*(15-i)+:32] : i < 8 ? narrow_digest[32*(7-i%8)+:32] : '0);
    end
  end

  // A chain's next hash may start while the last is running: sha2_unit.sv says why that is safe.
  function automatic logic [31:0] node_word();
    if (part_q == Address) return compressed_address_word(address_i, word_q);
    if (part_q == Right) return right_i[word_q];
    if (node_i == NodeChain) return swap_bytes(narrow_digest[{~word_q, 5'b0}+:32]);
    return node_i == NodePrf ? secret_seed_i[word_q] : left_i[word_q];
  endfunction

  hash_pkg::piece_t piece;
  always_comb begin
    piece = '{kind: hash_pkg::PieceData, default: '0};
    if (is_node) begin
      if (part_q == Close) piece.kind = hash_pkg::PieceFinish;
      piece.bytes = part_q == Address && ends_part ? 4'd2 : 4'd4;
      piece.data[63:32] = swap_bytes(node_word());
    end else begin
      if (piece_i.kind == PieceOpen) piece.kind = hash_pkg::PieceBegin;
      if (piece_i.kind == PieceClose) piece.kind = hash_pkg::PieceFinish;
      {piece.seeded, piece.midstate} = {piece_i.seeded, piece_i.midstate};
      piece.bytes = 4'(piece_i.bytes);
      piece.data[63:32] =
          swap_bytes(piece_i.data ^ (piece_i.keyed ? secret_prf_i[piece_i.key_word] : '0));
    end
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      part_q <= Address;
      {word_q, was_wide_q} <= '0;
    end else if (valid && ready) begin
      was_wide_q <= wide;
      if (is_node) word_q <= ends_part ? '0 : word_q + 1'b1;
      if (is_node && ends_part) begin
        part_q <= part_q == Left && node_i != NodePair ? Close : part_e'(part_q + 1'b1);
      end
    end
  end

  hash_pkg::lane_e lane;
  assign lane = is_node ? hash_pkg::LaneNode : hash_pkg::LaneStream;

  sha2_unit #(
      .WordBits(32)
  ) u_sha256 (
      .clk_i,
      .rst_ni,
      .piece_valid_i(valid && !wide),
      .lane_i       (lane),
      .piece_i      (piece),
      .piece_ready_o(unit_ready[0]),
      .status_o     (status[0]),
      .digest_o     (narrow_digest)
  );

  if (Sha512) begin : gen_sha512
    sha2_unit #(
        .WordBits(64)
    ) u_sha512 (
        .clk_i,
        .rst_ni,
        .piece_valid_i(valid && wide),
        .lane_i       (lane),
        .piece_i      (piece),
        .piece_ready_o(unit_ready[1]),
        .status_o     (status[1]),
        .digest_o     (wide_digest)
    );
  end else begin : gen_no_sha512
    assign {unit_ready[1], status[1], wide_digest} = '0;
  end

endmodule
