// All that ever holds a secret: the key registers and the hash units. Only sign_reveal leads out.
module sign_vault
  import hash_pkg::CoreKeccak;
  import hash_pkg::CoreSha256;
  import hash_pkg::CoreSha512;
  import sign_pkg::*;
#(
    parameter logic [2:0] Cores = 3'b111,
    parameter bit Masked = 1'b1
) (
    input logic clk_i,
    input logic rst_ni,

    input entropy_t entropy_i,

    input logic        sha2_i,
    input logic  [3:0] node_words_i,
    input node_t       public_seed_i,
    input node_t       left_i,

    input  vault_req_t request_i,
    output logic       done_o,

    output node_t result_o,
    output logic  error_o
);

  localparam int unsigned Shares = Masked && Cores[CoreKeccak] ? 3 : 1;

  node_t secret_seed[Shares], secret_prf[Shares];
  logic [511:0] digest[Shares], keccak_digest[Shares], sha2_digest;
  logic [31:0] key_word[Shares];
  logic keccak_idle, keccak_has_digest, keccak_error, sha2_idle, sha2_taken, sha2_error;
  logic refreshing, for_sha2, keccak_free, idle, revealed;

  // A wipe scrubs the SHA-2 units whatever the set is.
  assign for_sha2 = request_i.piece.kind != PieceNone ? request_i.piece.core != CoreKeccak : sha2_i;
  assign keccak_free = keccak_idle && !refreshing;
  assign idle = keccak_free && sha2_idle;
  assign error_o = keccak_error || sha2_error;

  always_comb begin
    if (request_i.reveal != RevealNone) done_o = revealed;
    // A wipe must get to the keys even if a fault has left SHA-2 stuck.
    else if (request_i.write_key) done_o = request_i.from_digest ? idle : keccak_free;
    else if (request_i.shift_result) done_o = keccak_free;
    else if (request_i.piece.kind == PieceNone && request_i.node == NodeNone) done_o = idle;
    else done_o = for_sha2 ? sha2_taken : keccak_free;
  end

  for (genvar i = 0; i < Shares; i++) begin : gen_shares
    assign digest[i] = !sha2_i ? keccak_digest[i] : i == 0 ? sha2_digest : '0;
    always_comb begin
      if (request_i.from_digest) key_word[i] = digest[i][32*request_i.digest_word+:32];
      else key_word[i] = i == 0 ? request_i.word : '0;
    end
  end

  piece_t keccak_piece, sha2_piece;
  node_op_e keccak_node;
  always_comb begin
    {keccak_piece, sha2_piece} = {request_i.piece, request_i.piece};
    if (for_sha2 || !keccak_free) keccak_piece.kind = PieceNone;
    if (!for_sha2) sha2_piece = '0;
    keccak_node = !for_sha2 && keccak_free ? request_i.node : NodeNone;
  end

  // A key for SHA-2 has no masks, so its first share is the key. Of any other, SHA-2 gets one share.
  sign_keys #(
      .Shares(Shares)
  ) u_keys (
      .clk_i,
      .rst_ni,
      .masks_i(sha2_i ? '0 : entropy_i.masks),
      .write_i(request_i.write_key && done_o),
      .word_i(key_word),
      .used_i(keccak_node == NodePrf || (keccak_piece.kind == PieceOpen && request_i.piece.keyed)),
      .refreshing_o(refreshing),
      .seed_o(secret_seed),
      .prf_o(secret_prf)
  );

  if (Cores[CoreKeccak]) begin : gen_keccak
    sign_keccak #(
        .Shares(Shares)
    ) u_keccak (
        .clk_i,
        .rst_ni,
        .entropy_i,
        .node_words_i,
        .secret_seed_i(secret_seed),
        .secret_prf_i (secret_prf),
        .public_seed_i,
        .wipe_i       (request_i.wipe),
        .piece_i      (keccak_piece),
        .node_i       (keccak_node),
        .address_i    (request_i.address),
        .left_i,
        .right_i      (result_o),
        .idle_o       (keccak_idle),
        .error_o      (keccak_error),
        .has_digest_o (keccak_has_digest),
        .digest_o     (keccak_digest)
    );
  end else begin : gen_no_keccak
    logic unused;
    assign unused = ^{entropy_i, public_seed_i, request_i.wipe, keccak_piece};
    assign {keccak_idle, keccak_error, keccak_has_digest, keccak_digest[0]} = {1'b1, 514'b0};
  end

  if (Cores[CoreSha256]) begin : gen_sha2
    sign_sha2 #(
        .Sha512(Cores[CoreSha512])
    ) u_sha2 (
        .clk_i,
        .rst_ni,
        .node_words_i,
        .secret_seed_i(secret_seed[0]),
        .secret_prf_i (secret_prf[0]),
        .piece_i      (sha2_piece),
        .node_i       (for_sha2 ? request_i.node : NodeNone),
        .taken_o      (sha2_taken),
        .address_i    (request_i.address),
        .left_i,
        .right_i      (result_o),
        .idle_o       (sha2_idle),
        .error_o      (sha2_error),
        .digest_o     (sha2_digest)
    );
  end else begin : gen_no_sha2
    logic unused;
    assign unused = ^sha2_piece;
    assign {sha2_idle, sha2_taken, sha2_error, sha2_digest} = {2'b11, 513'b0};
  end

  sign_reveal #(
      .Shares(Shares)
  ) u_reveal (
      .clk_i,
      .rst_ni,
      .node_words_i,
      .has_digest_i(sha2_i ? sha2_idle : keccak_has_digest),
      .digest_i    (digest),
      .reveal_i    (request_i.reveal),
      .done_o      (revealed),
      .shift_i     (request_i.shift_result && done_o),
      .word_i      (request_i.word),
      .result_o
  );

endmodule
