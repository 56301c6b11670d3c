// SHAKE256 for the signing engine: builds each block, with its secrets still in shares.
module sign_keccak
  import keccak_pkg::*;
  import sign_pkg::*;
#(
    parameter int unsigned Shares = 3
) (
    input logic clk_i,
    input logic rst_ni,

    input entropy_t entropy_i,

    input logic  [3:0] node_words_i,
    input node_t       secret_seed_i[Shares],
    input node_t       secret_prf_i [Shares],
    input node_t       public_seed_i,

    // At most one of these three at a time, and only while the unit is idle.
    input logic     wipe_i,
    input piece_t   piece_i,
    input node_op_e node_i,

    input address_t address_i,
    input node_t    left_i,
    input node_t    right_i,

    output logic         idle_o,
    output logic         error_o,
    // The state is the output of a whole permutation, and nothing has been added since.
    output logic         has_digest_o,
    output logic [511:0] digest_o    [Shares]
);

  typedef logic [49:0][31:0] words_t;

  logic [5:0] word_q;
  logic [1:0] tail_bytes_q;
  logic is_node, opens, fills_block, start, clear, running, last_round, unused_piece;

  assign is_node = node_i != NodeNone;
  assign opens = piece_i.kind == PieceOpen;
  assign fills_block = piece_i.kind == PieceData && piece_i.bytes[2] && word_q == 6'(RateWords - 1);
  assign start = is_node || fills_block || piece_i.kind == PieceClose;
  assign clear = is_node || opens || wipe_i;
  assign idle_o = !running;
  assign unused_piece = ^{piece_i.core, piece_i.seeded, piece_i.midstate, piece_i.key_word};

  logic [31:0] stream_word;
  assign stream_word = piece_i.kind == PieceClose ? 32'(ShakeSuffix) << {tail_bytes_q, 3'b0} :
      piece_i.data & ~(32'hffff_ffff << {piece_i.bytes, 3'b0});

  // A node hash is of PK.seed, the address, and one secret or two public children.
  words_t block[Shares];
  always_comb begin
    for (int i = 0; i < Shares; i++) block[i] = '0;

    for (int n = 4; n <= 8; n += 2) begin
      if (node_words_i == 4'(n) && is_node) begin
        for (int word = 0; word < 8; word++) block[0][n+word] |= address_word(address_i, 3'(word));
        for (int word = 0; word < n; word++) block[0][word] |= public_seed_i[word];
        if (node_i == NodePair) begin
          for (int word = 0; word < n; word++) begin
            block[0][n+8+word] |= left_i[word];
            block[0][2*n+8+word] |= right_i[word];
          end
          block[0][3*n+8] |= 32'(ShakeSuffix);
        end else begin
          for (int i = 0; i < Shares; i++) begin
            automatic node_t secret = node_i == NodePrf ? secret_seed_i[i] : digest_o[i][255:0];
            for (int word = 0; word < n; word++) block[i][n+8+word] |= secret[word];
          end
          block[0][2*n+8] |= 32'(ShakeSuffix);
        end
      end
    end

    if (opens && piece_i.keyed) begin
      for (int i = 0; i < Shares; i++) block[i][7:0] |= first_words(secret_prf_i[i], node_words_i);
    end
    if (piece_i.kind inside {PieceData, PieceClose}) begin
      for (int word = 0; word < RateWords; word++)
      if (word_q == 6'(word)) block[0][word] |= stream_word;
    end
    if (is_node || piece_i.kind == PieceClose) block[0][RateWords-1][31] |= 1'b1;
  end

  sign_keccak_core #(
      .Shares(Shares)
  ) u_core (
      .clk_i,
      .rst_ni,
      .entropy_i,
      .clear_i     (clear),
      .block_i     (block),
      .start_i     (start),
      .running_o   (running),
      .last_round_o(last_round),
      .error_o,
      .digest_o
  );

  logic has_digest_q;
  assign has_digest_o = has_digest_q;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {word_q, tail_bytes_q, has_digest_q} <= '0;
    end else begin
      if (running) has_digest_q <= last_round;
      else if (clear || piece_i.kind != PieceNone) has_digest_q <= 1'b0;

      if (opens) begin
        word_q <= piece_i.keyed ? 6'(node_words_i) : '0;
        tail_bytes_q <= '0;
      end else if (piece_i.kind == PieceData) begin
        word_q <= fills_block ? '0 : word_q + 6'(piece_i.bytes[2]);
        tail_bytes_q <= piece_i.bytes[1:0];
      end
    end
  end

endmodule
