// The hash units that the build has, seen as one.
module hash_units
  import hash_pkg::*;
#(
    parameter logic [2:0] Cores = 3'b111,
    parameter logic [2:0] TwoRounds = 3'b111
) (
    input logic clk_i,
    input logic rst_ni,

    input  logic   piece_valid_i,
    input  core_e  core_i,
    input  lane_e  lane_i,
    input  piece_t piece_i,
    output logic   piece_ready_o,

    input node_t       node_i,
    input logic  [3:0] node_words_i,

    output unit_status_t         status_o,
    // From the unit that finished last, first byte at the top. SHA-256's is followed by zeros.
    output logic         [511:0] digest_o
);

  logic [2:0] chosen, valid, ready, busy, written;
  logic [2:1] last_writer_q;  // With neither bit set, it was SHA-256.
  unit_status_t status[3];
  logic [511:0] digest[3];
  logic waiting;

  // A node hash may need the digest that another unit is still computing.
  assign chosen = 3'b001 << core_i;
  assign waiting = lane_i == LaneNode && (busy & ~chosen) != '0;
  assign valid = piece_valid_i && !waiting ? chosen : '0;
  assign piece_ready_o = !waiting && (ready & chosen) != '0;
  assign status_o = status[CoreSha256] | status[CoreSha512] | status[CoreKeccak];

  for (genvar core = 0; core < 3; core++) begin : gen_core
    assign busy[core] = status[core].busy;
    assign written[core] = status[core].digest_written;
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) last_writer_q <= '0;
    else if (written != '0) last_writer_q <= written[2:1];
  end

  always_comb begin
    if (Cores[CoreKeccak] && (last_writer_q[CoreKeccak] || !Cores[CoreSha256])) begin
      digest_o = digest[CoreKeccak];
    end else if (Cores[CoreSha512] && last_writer_q[CoreSha512]) digest_o = digest[CoreSha512];
    else digest_o = digest[CoreSha256];
  end

  if (Cores[CoreSha256]) begin : gen_sha256
    logic [255:0] short_digest;
    assign digest[CoreSha256] = {short_digest, 256'b0};
    sha2_unit #(
        .WordBits (32),
        .TwoRounds(TwoRounds[CoreSha256])
    ) u_sha256 (
        .clk_i,
        .rst_ni,
        .piece_valid_i(valid[CoreSha256]),
        .lane_i,
        .piece_i,
        .piece_ready_o(ready[CoreSha256]),
        .status_o(status[CoreSha256]),
        .digest_o(short_digest)
    );
  end else begin : gen_no_sha256
    logic unused;
    assign unused = ^{valid[CoreSha256]};
    assign {ready[CoreSha256], status[CoreSha256], digest[CoreSha256]} = '0;
  end

  if (Cores[CoreSha512]) begin : gen_sha512
    sha2_unit #(
        .WordBits (64),
        .TwoRounds(TwoRounds[CoreSha512])
    ) u_sha512 (
        .clk_i,
        .rst_ni,
        .piece_valid_i(valid[CoreSha512]),
        .lane_i,
        .piece_i,
        .piece_ready_o(ready[CoreSha512]),
        .status_o(status[CoreSha512]),
        .digest_o(digest[CoreSha512])
    );
  end else begin : gen_no_sha512
    logic unused;
    assign unused = ^{valid[CoreSha512]};
    assign {ready[CoreSha512], status[CoreSha512], digest[CoreSha512]} = '0;
  end

  if (Cores[CoreKeccak]) begin : gen_keccak
    keccak_unit #(
        .TwoRounds(TwoRounds[CoreKeccak])
    ) u_keccak (
        .clk_i,
        .rst_ni,
        .piece_valid_i(valid[CoreKeccak]),
        .lane_i,
        .piece_i,
        .piece_ready_o(ready[CoreKeccak]),
        .node_words_i,
        .node_i,
        .last_digest_i(digest_o[511:256]),
        .status_o(status[CoreKeccak]),
        .digest_o(digest[CoreKeccak])
    );
  end else begin : gen_no_keccak
    logic unused;
    assign unused = ^{valid[CoreKeccak], node_i, node_words_i};
    assign {ready[CoreKeccak], status[CoreKeccak], digest[CoreKeccak]} = '0;
  end

endmodule
