// Follows what sign_tree has the vault compute, by the addresses that it hashes with, and so knows
// what each value is that it reveals or outputs. The set, the target, the node that is signed and
// every delay are free.
module release_tree_proof
  import sign_pkg::*;
  import sign_sets_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input logic [  3:0] set_i,
    input logic         is_fors_i,
    input logic         signs_i,
    input logic [ 13:0] target_i,
    input logic [255:0] to_sign_i,
    input logic [  2:0] answers_i,

    // A FORS secret, or a chain's value before its end, is revealed that the signature does not need.
    output logic secret_o,
    // An output's slot gets something other than the value that belongs there.
    output logic misplaced_o,
    // The lemmas held in the last cycle, and now one of them, or of those two claims, does not.
    output logic not_inductive_o,
    output logic released_o
);

  logic [3:0] set_q;
  logic is_fors_q, signs_q, started_q;
  logic [13:0] target_q, target;
  logic [255:0] to_sign_q;
  params_t params;
  always_ff @(posedge clk_i) begin
    if (!started_q) begin
      {set_q, is_fors_q, signs_q, target_q} <= {set_i, is_fors_i, signs_i, target_i};
      to_sign_q <= to_sign_i;
    end
  end
  assign params = params_of(set_q, 1'b1, 1'b1);
  assign target = is_fors_q ? target_q : 14'(target_q[8:0]);

  logic vault_done, message_done, store_done, unused_done;
  address_t address;
  node_op_e node;
  reveal_e  reveal;
  message_e message;
  store_req_t store, unused_store;
  bits_req_t asked;
  bits_rsp_t bits;
  assign {vault_done, message_done, store_done} = answers_i;

  sign_bits u_bits (
      .clk_i,
      .rst_ni,
      .request_i (asked),
      .response_o(bits),
      .store_o   (unused_store),
      .node_i    (to_sign_q)
  );

  sign_tree u_tree (
      .clk_i,
      .rst_ni,
      .run_i(started_q),
      .params_i(params),
      .is_fors_i(is_fors_q),
      .signs_i(signs_q),
      .layer_i('0),
      .tree_i('0),
      .fors_key_pair_i('0),
      .fors_tree_i('0),
      .target_i(target),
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
  logic in_chain_q, is_revealed_q, lemmas, lemmas_held_q;
  logic [6:0] chain_q;
  logic [3:0] steps_q, height_q;
  logic [13:0] index, index_q;
  assign index = address.kind inside {KindForsPrf, KindForsTree, KindTree} ? 14'(address.offset) :
      14'(address.key_pair);

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {started_q, in_chain_q, is_revealed_q, index_q, chain_q, steps_q, height_q} <= '0;
      lemmas_held_q <= 1'b1;
    end else begin
      {started_q, lemmas_held_q} <= {1'b1, lemmas};
      if (node != NodeNone && vault_done || message != MessageNone && message_done) begin
        is_revealed_q <= 1'b0;
        in_chain_q <= node == NodePrf || (node == NodeChain && !is_fors_q);
        steps_q <= node == NodeChain ? steps_q + 1'b1 : '0;
        height_q <= node == NodePair ? 4'(address.position) : '0;
        if (node != NodeChain) index_q <= index;
        if (node == NodePrf) chain_q <= address.position;
      end
      if (reveal != RevealNone && vault_done) is_revealed_q <= 1'b1;
    end
  end

  // A checksum's digit is taken as the tree has it. The tests against OpenSSL cover that sum.
  logic is_message_chain, is_needed, is_sibling, belongs, outputs, unused;
  logic [3:0] digit;
  slot_t first_sibling;
  assign is_message_chain = chain_q < message_chains(params.node_words);
  assign digit = is_fors_q ? '0 :
      is_message_chain ? to_sign_q[{chain_q[5:1], !chain_q[0], 2'b00}+:4] : u_tree.digit_q;
  assign is_needed = in_chain_q && signs_q && index_q == target && steps_q == digit;
  assign first_sibling = is_fors_q ? 8'd1 : 8'(chains(params.node_words));
  assign is_sibling = !in_chain_q && signs_q && index_q == ((target >> height_q) ^ 14'd1);

  assign outputs = store.op != StoreRead && store.slot < SlotEnds;
  assign secret_o = reveal != RevealNone && in_chain_q && steps_q != 4'd15 && !is_needed;
  assign belongs = (is_needed && store.slot == 8'(chain_q)) ||
      (is_sibling && store.slot == first_sibling + 8'(height_q));
  assign misplaced_o = outputs && !(store.op == StoreOutput && is_revealed_q && belongs);
  assign not_inductive_o = lemmas_held_q && (!lemmas || secret_o || misplaced_o);
  assign released_o = outputs && is_needed && !is_fors_q && steps_q == 4'd2;
  assign unused = ^address;

  // The lemmas name the tree's states, in this order.
  typedef enum logic [3:0] {
    Idle,
    Prf,
    ReadDigit,
    Decide,
    RevealSecret,
    OutputSecret,
    Step,
    RevealEnd,
    KeepEnd,
    Compress,
    RevealLeaf,
    Place,
    OutputSibling,
    Merge,
    Pair
  } state_e;

  state_e state;
  logic [2:0] arrived;
  logic [7:0] last_asked;
  logic same_node;
  assign state = state_e'(u_tree.state_q);
  assign arrived = 3'(u_bits.asked_q) - 3'(u_bits.arriving_q);
  assign last_asked = {chain_q[5:0], u_bits.asked_q[1:0] - 1'b1};
  assign same_node = height_q == u_tree.height_q &&
      index_q == (is_fors_q || height_q != '0 ? u_tree.index : 14'(u_tree.leaf_q[8:0]));

  always_comb begin
    lemmas = state <= Pair && (started_q || state == Idle);
    if (state inside {[Prf : Compress]}) lemmas &= u_tree.height_q == '0;
    if (is_fors_q && state != Idle) begin
      lemmas &= {u_tree.chain_q, u_tree.digit_q} == '0;
      lemmas &= !(state inside {ReadDigit, [RevealEnd : Compress]});
    end
    if (state inside {[ReadDigit : RevealEnd]}) begin
      lemmas &= same_node && steps_q == u_tree.step_q && chain_q == u_tree.chain_q;
      lemmas &= in_chain_q == (!is_fors_q || steps_q == '0) && (!is_fors_q || steps_q <= 1);
    end
    if (state == ReadDigit && is_message_chain) begin
      lemmas &= u_bits.asked_q <= 4 && u_bits.asked_q >= 7'(u_bits.arriving_q);
      lemmas &= !u_bits.arriving_q || u_bits.index_q == (last_asked ^ 8'd7);
      lemmas &= (u_tree.digit_q & ~(4'hf << arrived)) == digit >> (4 - arrived);
    end else begin
      lemmas &= u_bits.asked_q == '0 && !u_bits.arriving_q;
    end
    if (state inside {[Decide : Step]} && u_tree.is_target) lemmas &= u_tree.digit_q == digit;
    if (state inside {RevealSecret, OutputSecret}) lemmas &= u_tree.is_target && steps_q == digit;
    if (state == Step) lemmas &= !u_tree.at_end;
    if (state == RevealEnd) lemmas &= u_tree.at_end;
    if (state inside {[RevealLeaf : Pair]}) lemmas &= same_node && !in_chain_q;
    if (state inside {OutputSecret, Place, OutputSibling}) lemmas &= is_revealed_q;
    if (state inside {[OutputSibling : Pair]}) lemmas &= !u_tree.is_root;
    if (state == OutputSibling) lemmas &= u_tree.is_sibling;
  end

endmodule
