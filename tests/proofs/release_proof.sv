// What the signing engine may release. Each output but the last is a violation.
module release_proof
  import sign_pkg::*;
(
    input logic clk_i,

    // All of these are free.
    input logic [  3:0] set_i,
    input logic         is_fors_i,
    input logic         signs_i,
    input logic [ 13:0] target_i,
    input logic [255:0] to_sign_i,
    input logic [  2:0] answers_i,

    input logic     wipe_i,
    input piece_t   piece_i,
    input node_op_e node_i,

    input logic [1:0][18:0] rows_i,

    output logic secret_o,
    output logic misplaced_o,
    output logic not_inductive_o,
    output logic unhashed_o,
    output logic collision_o,
    output logic released_o
);

  /* verilator lint_off PROCASSINIT */
  logic rst_n_q = 1'b0;
  /* verilator lint_on PROCASSINIT */
  always_ff @(posedge clk_i) rst_n_q <= 1'b1;

  release_tree_proof u_tree (
      .rst_ni(rst_n_q),
      .*
  );

  // A digest is offered only after 24 rounds in which nothing was added to the state.
  logic idle, has_digest, unused_error;
  logic [511:0] unused_digest[1];
  logic [  4:0] rounds_q;

  sign_keccak #(
      .Shares(1)
  ) u_keccak (
      .clk_i,
      .rst_ni(rst_n_q),
      .entropy_i('0),
      .node_words_i(4'd4),
      .secret_seed_i('{default: '0}),
      .secret_prf_i('{default: '0}),
      .public_seed_i('0),
      .wipe_i,
      .piece_i,
      .node_i,
      .address_i('0),
      .left_i('0),
      .right_i('0),
      .idle_o(idle),
      .error_o(unused_error),
      .has_digest_o(has_digest),
      .digest_o(unused_digest)
  );

  always_ff @(posedge clk_i or negedge rst_n_q) begin
    if (!rst_n_q) rounds_q <= '0;
    else if (!idle) rounds_q <= rounds_q + 1'b1;
    else if (wipe_i || piece_i.kind != PieceNone || node_i != NodeNone) rounds_q <= '0;
  end
  assign unhashed_o = has_digest && rounds_q != 5'd24;

  // One row of the shared chi, with its guards in and out, is a permutation. So are a chain of them.
  function automatic logic [18:0] shared_row(logic [18:0] row);
    logic [2:0][4:0] shares, result;
    logic [4:0] b, c;
    {b, c} = '0;
    {b[4:3], c[4:3], shares} = row;
    for (int i = 0; i < 3; i++) begin
      for (int x = 0; x < 5; x++) begin
        logic [4:0] p = shares[(i+1)%3], q = shares[(i+2)%3];
        result[i][x] =
            1'(sign_chi_pkg::guard(i, x, 64'(b[x]), 64'(c[x])) ^ sign_chi_pkg::chi_share(
               64'(p[x]), 64'(p[(x+1)%5]), 64'(p[(x+2)%5]), 64'(q[(x+1)%5]), 64'(q[(x+2)%5])));
      end
    end
    return {shares[1][4:3], shares[2][4:3], result};
  endfunction

  logic same_output;
  assign same_output = shared_row(rows_i[0]) == shared_row(rows_i[1]);
  always_ff @(posedge clk_i) collision_o <= same_output && rows_i[0] != rows_i[1];

endmodule
