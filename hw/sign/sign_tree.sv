// Computes one FORS tree or XMSS subtree, leaf by leaf (FIPS 205, algorithms 6 to 10 and 14 to 16).
//
// A FORS leaf is a chain of one step, and a WOTS+ key the hash of many chains of fifteen. On the way
// it outputs what the signature needs of the target leaf, and that leaf's authentication path.
module sign_tree
  import sign_pkg::*;
  import sign_sets_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    // These are held until it is done. The root is then the result.
    input  logic           run_i,
    input  params_t        params_i,
    input  logic           is_fors_i,
    input  logic           signs_i,
    input  logic    [ 4:0] layer_i,
    input  logic    [63:0] tree_i,
    input  logic    [ 8:0] fors_key_pair_i,
    input  logic    [ 5:0] fors_tree_i,
    input  logic    [13:0] target_i,
    input  slot_t          to_sign_i,
    output logic           done_o,

    // Between trees, it is the address with which the FORS roots are hashed.
    output address_t address_o,

    output node_op_e   node_o,
    output reveal_e    reveal_o,
    input  logic       vault_done_i,
    output message_e   message_o,
    input  logic       message_done_i,
    output store_req_t store_o,
    input  logic       store_done_i,
    output bits_req_t  bits_o,
    input  bits_rsp_t  bits_i
);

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
    RevealLeaf,  // or an inner node
    Place,
    OutputSibling,
    Merge,
    Pair
  } state_e;

  state_e state_d, state_q;
  logic [13:0] leaf_q;
  logic [3:0] height_q, step_q, digit_q;
  logic [ 6:0] chain_q;
  logic [ 9:0] checksum_q;

  logic [ 3:0] root_height;
  logic [13:0] index;
  logic is_target, is_sibling, is_message_chain, is_last_chain, at_end, is_root;
  assign root_height = is_fors_i ? params_i.fors_height : params_i.tree_height;
  assign index = leaf_q >> height_q;
  assign is_target = signs_i && leaf_q == target_i;
  assign is_sibling = signs_i && index == ((target_i >> height_q) ^ 14'd1);
  assign is_message_chain = chain_q < message_chains(params_i.node_words);
  assign is_last_chain = chain_q + 1'b1 >= chains(params_i.node_words);
  assign at_end = step_q == (is_fors_i ? 4'd1 : 4'd15);
  assign is_root = height_q >= root_height;

  // The chain has just been started or stepped, so its hash hides these few cycles.
  state_e onward;
  assign onward = !at_end ? Step : is_fors_i ? RevealLeaf : RevealEnd;

  // A left child waits on the stack, and a right child is hashed with the one that waits there.
  logic merges, pushes;
  assign merges = state_q == Merge || (state_q == Place && !is_root && !is_sibling);
  assign pushes = merges && !index[0];
  assign done_o = state_q == Place && is_root;

  always_comb begin
    state_d = state_q;
    unique case (state_q)
      Idle: state_d = Prf;
      Prf: if (vault_done_i) state_d = is_target && !is_fors_i ? ReadDigit : Decide;
      ReadDigit: if (bits_i.done || !is_message_chain) state_d = Decide;
      // SEC_CM: SIGN.SECRET.TARGET_ONLY
      Decide: state_d = is_target && step_q == digit_q ? RevealSecret : onward;
      RevealSecret: if (vault_done_i) state_d = OutputSecret;
      OutputSecret: if (store_done_i) state_d = onward;
      Step: if (vault_done_i) state_d = Decide;
      RevealEnd: if (vault_done_i) state_d = KeepEnd;
      KeepEnd: state_d = is_last_chain ? Compress : Prf;
      Compress: if (message_done_i) state_d = RevealLeaf;
      RevealLeaf: if (vault_done_i) state_d = Place;
      Place: state_d = is_root ? Idle : is_sibling ? OutputSibling : pushes ? Prf : Pair;
      OutputSibling: if (store_done_i) state_d = Merge;
      Merge: state_d = pushes ? Prf : Pair;
      Pair: if (vault_done_i) state_d = RevealLeaf;
      default: state_d = Idle;
    endcase
    if (!run_i) state_d = Idle;
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) state_q <= Idle;
    else state_q <= state_d;
  end

  // Algorithm 7: the checksum's three digits follow the message's.
  logic [11:0] checksum_digits;
  assign checksum_digits = 12'(checksum_q) << {chain_q[1:0], 2'b00};

  always_ff @(posedge clk_i) begin
    unique case (state_q)
      Idle: {leaf_q, height_q, step_q, digit_q, chain_q, checksum_q} <= '0;
      Prf: step_q <= '0;
      ReadDigit: begin
        if (!is_message_chain) digit_q <= checksum_digits[11:8];
        else if (bits_i.valid) digit_q <= {digit_q[2:0], bits_i.value};
        else if (bits_i.done) checksum_q <= checksum_q + {6'b0, ~digit_q};
      end
      Step: if (vault_done_i) step_q <= step_q + 1'b1;
      KeepEnd: chain_q <= is_last_chain ? '0 : chain_q + 1'b1;
      Place, Merge: if (pushes) {leaf_q, height_q} <= {leaf_q + 1'b1, 4'd0};
      Pair: if (vault_done_i) height_q <= height_q + 1'b1;
      default: ;
    endcase
  end

  logic [19:0] whole_index;
  logic unused;
  assign whole_index = 20'(leaf_q) | (is_fors_i ? 20'(fors_tree_i) << params_i.fors_height : '0);
  assign unused = ^{checksum_digits[7:0], params_i};

  always_comb begin
    address_o = '{layer: layer_i, tree: tree_i, kind: KindForsRoots, default: '0};
    address_o.key_pair = is_fors_i ? fors_key_pair_i : leaf_q[8:0];
    unique case (state_q)
      Prf, Step:
      if (is_fors_i) begin
        address_o.kind   = state_q == Prf ? KindForsPrf : KindForsTree;
        address_o.offset = whole_index;
      end else begin
        address_o.kind = state_q == Prf ? KindWotsPrf : KindWotsHash;
        address_o.position = chain_q;
        if (state_q == Step) address_o.offset = 20'(step_q);
      end
      Compress: address_o.kind = KindWotsKey;
      Pair: begin
        address_o.kind = is_fors_i ? KindForsTree : KindTree;
        if (!is_fors_i) address_o.key_pair = '0;
        address_o.position = 7'(height_q) + 1'b1;
        address_o.offset   = (whole_index >> 1) >> height_q;
      end
      default:  ;
    endcase
  end

  slot_t first_sibling;
  assign first_sibling = SlotOutput + (is_fors_i ? 8'd1 : 8'(chains(params_i.node_words)));

  always_comb begin
    node_o = NodeNone;
    reveal_o = RevealNone;
    message_o = MessageNone;
    {store_o, bits_o} = '0;
    unique case (state_q)
      Prf: node_o = NodePrf;
      Step: node_o = NodeChain;
      ReadDigit:
      if (is_message_chain)
        bits_o = '{valid: 1'b1, slot: to_sign_i, first: {chain_q, 2'b00}, count: 4};
      RevealSecret, RevealEnd, RevealLeaf: reveal_o = RevealNode;
      OutputSecret: store_o = '{StoreOutput, SlotOutput + 8'(chain_q)};
      KeepEnd: store_o = '{StoreKeep, SlotEnds + 8'(chain_q)};
      Compress: message_o = MessageWotsKey;
      OutputSibling: store_o = '{StoreOutput, first_sibling + 8'(height_q)};
      Place, Merge, Pair: begin
        store_o = '{pushes ? StoreKeep : StoreRead, SlotStack + 8'(height_q)};
        if (state_q == Pair) node_o = NodePair;
      end
      default: ;
    endcase
  end

endmodule
