// Follows what sign_tree has the vault compute, by the addresses that it hashes with, and so knows
// what each value is that it reveals or outputs. The set, the target and every delay are free.
module release_tree_proof
  import sign_pkg::*;
  import sign_sets_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input logic [ 3:0] set_i,
    input logic        is_fors_i,
    input logic        signs_i,
    input logic [13:0] target_i,
    input logic [ 4:0] answers_i,

    // A FORS secret, or a chain's value before its end, is revealed that the signature does not need.
    output logic secret_o,
    // An output's slot gets something other than the value that belongs there.
    output logic misplaced_o,
    output logic released_o
);

  logic [3:0] set_q;
  logic is_fors_q, signs_q;
  logic [13:0] target_q;
  params_t params;
  always_ff @(posedge clk_i) begin
    if (!rst_ni) {set_q, is_fors_q, signs_q, target_q} <= {set_i, is_fors_i, signs_i, target_i};
  end
  assign params = params_of(set_q, 1'b1, 1'b1);

  logic vault_done, message_done, store_done, unused_done;
  address_t address;
  node_op_e node;
  reveal_e reveal;
  message_e message;
  store_req_t store;
  bits_req_t asked;
  bits_rsp_t bits;
  assign {vault_done, message_done, store_done} = answers_i[2:0];
  assign bits = '{
          valid: asked.valid && answers_i[3],
          value: answers_i[4],
          done: asked.valid && !answers_i[3] && answers_i[0]
      };

  sign_tree u_tree (
      .clk_i,
      .rst_ni,
      .run_i(1'b1),
      .params_i(params),
      .is_fors_i(is_fors_q),
      .signs_i(signs_q),
      .layer_i('0),
      .tree_i('0),
      .fors_key_pair_i('0),
      .fors_tree_i('0),
      .target_i(target_q),
      .to_sign_i('0),
      .done_o(unused_done),
      .address_o(address),
      .node_o(node),
      .reveal_o(reveal),
      .vault_done_i(vault_done),
      .message_o(message),
      .message_done_i(message_done),
      .store_o(store),
      .store_done_i(store_done),
      .bits_o(asked),
      .bits_i(bits)
  );

  // The last digest: a value of a chain after so many steps, or else a node at that height.
  logic in_chain_q, is_revealed_q, has_digit_q;
  logic [6:0] chain_q;
  logic [3:0] steps_q, height_q, digit_q;
  logic [13:0] index, index_q;
  assign index = address.kind inside {KindForsPrf, KindForsTree, KindTree} ? 14'(address.offset) :
      14'(address.key_pair);

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {in_chain_q, is_revealed_q, has_digit_q, index_q, chain_q, steps_q, height_q, digit_q} <= '0;
    end else begin
      if (node != NodeNone && vault_done || message != MessageNone && message_done) begin
        is_revealed_q <= 1'b0;
        in_chain_q <= node == NodePrf || (node == NodeChain && !is_fors_q);
        steps_q <= node == NodeChain ? steps_q + 1'b1 : '0;
        height_q <= node == NodePair ? 4'(address.position) : '0;
        if (node != NodeChain) index_q <= index;
        if (node == NodePrf) {chain_q, has_digit_q} <= {address.position, 1'b0};
      end
      if (reveal != RevealNone && vault_done) is_revealed_q <= 1'b1;
      if (bits.valid) digit_q <= {digit_q[2:0], bits.value};
      if (bits.done) has_digit_q <= asked.first == {chain_q, 2'b00} && asked.count == 4;
    end
  end

  // A checksum's digit is taken as the tree has it. The tests against OpenSSL cover that sum.
  logic is_target, at_digit, is_needed, is_sibling;
  slot_t first_sibling;
  assign is_target = signs_q && index_q == target_q;
  always_comb begin
    if (is_fors_q) at_digit = steps_q == '0;
    else if (chain_q < message_chains(params.node_words))
      at_digit = has_digit_q && steps_q == digit_q;
    else at_digit = steps_q == u_tree.digit_q;
  end
  assign is_needed = in_chain_q && is_target && at_digit && store.slot == slot_t'(chain_q);
  assign first_sibling = is_fors_q ? 8'd1 : 8'(chains(params.node_words));
  assign is_sibling = !in_chain_q && signs_q && index_q == ((target_q >> height_q) ^ 14'd1) &&
      store.slot == first_sibling + 8'(height_q);

  logic outputs, unused;
  assign outputs = store.op != StoreRead && store.slot < SlotEnds;
  assign secret_o = reveal != RevealNone && in_chain_q && steps_q != 4'd15 && !(is_target && at_digit);
  assign misplaced_o = outputs && !(store.op == StoreOutput && is_revealed_q && (is_needed || is_sibling));
  assign released_o = outputs && is_needed && !is_fors_q && steps_q == 4'd2;
  assign unused = ^{address, asked};

endmodule
