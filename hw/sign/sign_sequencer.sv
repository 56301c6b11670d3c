// Runs one computation of a command, step by step.
module sign_sequencer
  import cairn_bus_pkg::*;
  import sign_pkg::*;
  import sign_sets_pkg::*;
  import sign_steps_pkg::*;
#(
    parameter logic [2:0] Cores = 3'b111
) (
    input logic clk_i,
    input logic rst_ni,

    input  op_e           op_i,
    input  logic    [3:0] set_i,
    input  params_t       params_i,
    input  logic          is_second_i,
    input  logic          deterministic_i,
    input  logic    [5:0] index_i,
    input  logic          is_last_i,
    // The command changes in the next cycle, since a check has failed.
    input  logic          restart_i,
    output logic          finished_o,
    output logic          given_up_o,
    output logic          fault_o,

    input  command_t command_i,
    output logic     wants_command_o,
    output logic     takes_command_o,

    input logic [31:0] entropy_i,

    output identity_req_t identity_o,
    input  identity_rsp_t identity_i,

    output store_req_t store_o,
    input  logic       store_done_i,
    input  node_t      stored_i,

    output vault_req_t vault_o,
    input  logic       vault_done_i,
    input  node_t      result_i,
    output node_t      public_seed_o
);

  logic [4:0] number_d, number_q;
  slot_t count_d, count_q;
  node_t public_seed_q;
  assign public_seed_o = public_seed_q;

  step_t step;
  slot_t digest, fors_roots, to_sign;

  sign_program #(
      .Cores(Cores)
  ) u_program (
      .op_i,
      .number_i    (number_q),
      .params_i,
      .is_second_i,
      .deterministic_i,
      .index_i,
      .is_last_i,
      .step_o      (step),
      .digest_o    (digest),
      .fors_roots_o(fors_roots),
      .to_sign_o   (to_sign)
  );

  logic is_fors;
  logic [4:0] layer;
  assign is_fors = op_i == OpForsTree;
  assign layer   = is_fors ? '0 : op_i == OpSubtree ? index_i[4:0] : params_i.top_layer;

  bits_req_t locator_bits, tree_bits;
  bits_rsp_t bits;
  store_req_t bits_store, tree_store, stream_store;

  sign_bits u_bits (
      .clk_i,
      .rst_ni,
      .request_i (locator_bits | tree_bits),
      .response_o(bits),
      .store_o   (bits_store),
      .node_i    (stored_i)
  );

  logic [63:0] tree;
  logic [ 8:0] leaf;
  logic [13:0] fors_index;

  sign_locator u_locator (
      .clk_i,
      .params_i,
      .digest_i    (digest),
      .layer_i     (layer),
      .fors_tree_i (index_i),
      .clear_i     (number_q == '0),
      .run_i       (step.action == StepLocate),
      .field_i     (step.field),
      .bits_o      (locator_bits),
      .bits_i      (bits),
      .tree_o      (tree),
      .leaf_o      (leaf),
      .fors_index_o(fors_index)
  );

  address_t address;
  node_op_e node;
  reveal_e  tree_reveal;
  message_e tree_message;
  logic tree_done, message_done;

  sign_tree u_tree (
      .clk_i,
      .rst_ni,
      .run_i          (step.action == StepTree),
      .params_i,
      .is_fors_i      (is_fors),
      .signs_i        (op_i != OpPublicKey),
      .layer_i        (layer),
      .tree_i         (tree),
      .fors_key_pair_i(leaf),
      .fors_tree_i    (index_i),
      .target_i       (is_fors ? fors_index : 14'(leaf)),
      .to_sign_i      (to_sign),
      .done_o         (tree_done),
      .address_o      (address),
      .node_o         (node),
      .reveal_o       (tree_reveal),
      .vault_done_i,
      .message_o      (tree_message),
      .message_done_i (message_done),
      .store_o        (tree_store),
      .store_done_i,
      .bits_o         (tree_bits),
      .bits_i         (bits)
  );

  piece_t piece;
  logic stream_wants, stream_takes;

  sign_stream u_stream (
      .clk_i,
      .rst_ni,
      .message_i      (message_e'(step.message | tree_message)),
      .done_o         (message_done),
      .set_i,
      .params_i,
      .fors_roots_i   (fors_roots),
      .public_seed_i  (public_seed_q),
      .address_i      (address),
      .store_o        (stream_store),
      .node_i         (stored_i),
      .identity_o,
      .identity_i,
      .command_i,
      .wants_command_o(stream_wants),
      .takes_command_o(stream_takes),
      .piece_o        (piece),
      .taken_i        (vault_done_i)
  );

  // The two steps that move eight words.
  logic moves_words, wants_data, has_word, moved;
  logic [31:0] word;
  assign moves_words = step.action inside {StepGather, StepWriteKey};
  assign wants_data = moves_words && step.origin == FromCommands;
  assign has_word = moves_words && (!wants_data || command_i.op == OpData);
  assign moved = has_word && vault_done_i;

  always_comb begin
    case (step.origin)
      FromCommands: word = command_i.argument;
      FromEntropy: word = entropy_i;
      FromPublicSeed: word = public_seed_q[count_q[2:0]];
      default: word = '0;
    endcase
    if (count_q[3:0] >= params_i.node_words) word = '0;
  end

  assign vault_o = '{
          piece: piece,
          node: step.action == StepPrf ? NodePrf : node,
          reveal: reveal_e'(step.part | tree_reveal),
          write_key: has_word && step.action == StepWriteKey,
          shift_result: has_word && step.action == StepGather,
          wipe: step.action == StepClear,
          address: step.action == StepPrf ? '{kind: KindForsRoots, default: '0} : address,
          word: word,
          from_digest: step.origin == FromDigest,
          digest_word: count_q[2:0]
      };

  store_req_t clearing;
  assign clearing = step.action == StepClear ? '{op: StoreKeep, slot: count_q} : '0;
  assign store_o  = step.store | clearing | bits_store | tree_store | stream_store;

  logic step_done;
  always_comb begin
    case (step.action)
      StepHash: step_done = message_done;
      StepReveal, StepPrf, StepSettle: step_done = vault_done_i;
      StepStore: step_done = store_done_i;
      StepGather, StepWriteKey: step_done = moved && count_q >= 7;
      StepClear: step_done = count_q >= slot_t'(Slots - 1);
      StepLocate: step_done = bits.done;
      StepTree: step_done = tree_done;
      default: step_done = 1'b1;
    endcase
  end

  // Any other command than the data that is due gives the computation up, and then runs.
  logic is_interrupted;
  assign wants_command_o = wants_data || stream_wants;
  assign takes_command_o = (wants_data && moved) || stream_takes;
  assign is_interrupted = wants_command_o && !(command_i.op inside {OpNone, OpData}) &&
      !(stream_wants && command_i.op == OpEnd);
  assign given_up_o = is_interrupted || (step.action == StepCheckIdentity && !identity_i.usable);
  assign finished_o = step.action == StepEnd;

  always_comb begin
    {number_d, count_d} = {number_q, count_q};
    if (op_i == OpNone || finished_o || restart_i) {number_d, count_d} = '0;
    else if (step_done) {number_d, count_d} = {number_q + 1'b1, slot_t'(0)};
    else if (moved || step.action == StepClear) count_d = count_q + 1'b1;
  end

  // A key is written only once, so no second computation would show it going to PK.seed's place.
  logic [12:0] place_inverse_d, place_inverse_q;
  assign fault_o = {number_q, count_q} != ~place_inverse_q;

  cairn_barrier #(
      .Width(13)
  ) u_barrier (
      .in_i (~{number_d, count_d}),
      .out_o(place_inverse_d)
  );

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) {number_q, count_q, place_inverse_q} <= {13'b0, ~13'b0};
    else {number_q, count_q, place_inverse_q} <= {number_d, count_d, place_inverse_d};
  end

  always_ff @(posedge clk_i) if (step.action == StepKeepPublicSeed) public_seed_q <= result_i;

endmodule
