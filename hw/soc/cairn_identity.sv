// What the signing engine derives a key from: the device's secret, its life cycle, and the digests of
// the stages that the gate has started. No software writes any of them.
module cairn_identity
  import cairn_bus_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input  identity_req_t identity_i,
    output identity_rsp_t identity_o,

    output logic        secret_req_o,
    output logic [ 2:0] secret_index_o,
    input  logic        secret_valid_i,
    input  logic [31:0] secret_word_i,
    input  logic [31:0] life_cycle_i,

    input pass_e         pass_i,
    input logic  [255:0] digest_i,  // the hash engine's
    input logic          entered_i
);

  // A bit for each entry so far. It is held twice, since a stage that could go back could pass as
  // any other.
  logic [2:0] entries_q, entries_inverse_d, entries_inverse_q;
  logic [1:0][7:0][31:0] digests_q;
  logic has_secret_q, spoiled_q;

  cairn_barrier #(
      .Width(3)
  ) u_barrier (
      .in_i (entered_i ? entries_inverse_q << 1 : entries_inverse_q),
      .out_o(entries_inverse_d)
  );

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {entries_q, has_secret_q, spoiled_q} <= '0;
      entries_inverse_q <= '1;
    end else begin
      if (entered_i) entries_q <= {entries_q[1:0], 1'b1};
      entries_inverse_q <= entries_inverse_d;
      if (secret_word_i != '0) has_secret_q <= 1'b1;
      if (entries_q != ~entries_inverse_q) spoiled_q <= 1'b1;
    end
  end

  // SEC_CM: IDENTITY.DIGEST.LOCK
  // The second pass ends with the digest that the classical verdict is for.
  always_ff @(posedge clk_i) begin
    for (int stage = 0; stage < 2; stage++) begin
      if (pass_i == PassSecond && !entries_q[stage]) begin
        for (int i = 0; i < 8; i++)
        digests_q[stage][i] <= hash_pkg::swap_bytes(digest_i[32*(7-i)+:32]);
      end
    end
  end

  // Eight words of each digest, zero for a stage that has not started; the life cycle; the secret.
  logic stage;
  assign stage = identity_i.index[3];
  assign secret_req_o = identity_i.valid && identity_i.index > 5'd16;
  assign secret_index_o = identity_i.index[2:0] - 1'b1;

  always_comb begin
    identity_o.valid = secret_req_o ? secret_valid_i : identity_i.valid;
    if (secret_req_o) identity_o.word = secret_word_i;
    else if (identity_i.index[4]) identity_o.word = life_cycle_i;
    else identity_o.word = entries_q[2'(stage)] ? digests_q[stage][identity_i.index[2:0]] : '0;
    // A third stage is in no digest, so it gets no key.
    identity_o.usable = has_secret_q && entries_q[0] && !entries_q[2] && !spoiled_q;
  end

endmodule
