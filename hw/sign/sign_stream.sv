// Feeds one longer hash to the vault, a word at a time.
module sign_stream
  import cairn_bus_pkg::*;
  import sign_pkg::*;
  import sign_regs_pkg::*;
  import sign_sets_pkg::*;
  import sign_steps_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    // It is held until it is done. To drop it is to give it up.
    input  message_e message_i,
    output logic     done_o,

    input logic     [3:0] set_i,
    input params_t        params_i,
    input slot_t          fors_roots_i,
    input node_t          public_seed_i,
    input address_t       address_i,

    output store_req_t store_o,
    input  node_t      node_i,

    output identity_req_t identity_o,
    input  identity_rsp_t identity_i,

    // OpNone while the queue is empty.
    input  command_t command_i,
    output logic     wants_command_o,
    output logic     takes_command_o,

    output piece_t piece_o,
    input  logic   taken_i
);

  logic [2:0] number_q;
  logic [4:0] word_q;
  logic [6:0] node_q;
  logic is_read_q;  // The store has had its cycle.

  segment_t segment;
  piece_t plain_piece;

  sign_messages u_messages (
      .message_i,
      .number_i (number_q),
      .set_i,
      .params_i,
      .fors_roots_i,
      .segment_o(segment),
      .piece_o  (plain_piece)
  );

  /* verilator lint_off UNUSEDSIGNAL */  // reserved bits
  sign__END__external__fields__out_t tail;
  /* verilator lint_on UNUSEDSIGNAL */
  assign tail = command_i.argument;

  logic active, is_last_word, offers, moves, ends_node, ends_segment, unused_identity;
  assign active = message_i != MessageNone;
  assign is_last_word = 6'(word_q) + 1'b1 >= segment.words;
  assign unused_identity = identity_i.usable;

  always_comb begin
    piece_o = plain_piece;
    piece_o.kind = PieceData;
    piece_o.key_word = word_q[2:0];
    piece_o.bytes = 3'd4;
    piece_o.data = segment.constant;
    offers = active;
    unique case (segment.source)
      SegmentOpen: piece_o.kind = PieceOpen;
      SegmentClose: piece_o.kind = PieceClose;
      SegmentSkip: offers = 1'b0;
      SegmentKeyPad: piece_o.keyed = word_q < 5'(params_i.node_words);
      SegmentPublicSeed: piece_o.data = public_seed_i[word_q[2:0]];
      SegmentAddress: begin
        piece_o.data = params_i.sha2 ? compressed_address_word(address_i, word_q[2:0]) :
            address_word(address_i, word_q[2:0]);
        if (params_i.sha2 && is_last_word) piece_o.bytes = 3'd2;
      end
      SegmentStore: {offers, piece_o.data} = {active && is_read_q, node_i[word_q[2:0]]};
      SegmentIdentity: {offers, piece_o.data} = {active && identity_i.valid, identity_i.word};
      SegmentCommands: begin
        offers = active && command_i.op inside {OpData, OpEnd};
        piece_o.data = command_i.argument;
        if (command_i.op == OpEnd) piece_o.bytes = 3'(tail.TAIL_BYTES);
      end
      default: ;
    endcase
    if (!offers) piece_o.kind = PieceNone;
  end

  assign moves = (offers && taken_i) || (active && segment.source == SegmentSkip);
  assign ends_node = moves && (wants_command_o ? command_i.op == OpEnd : is_last_word);
  assign ends_segment = ends_node && node_q + 1'b1 >= segment.nodes;
  assign done_o = ends_segment && segment.source == SegmentClose;

  assign wants_command_o = active && segment.source == SegmentCommands;
  assign takes_command_o = wants_command_o && moves;
  assign identity_o = '{valid: active && segment.source == SegmentIdentity, index: word_q};

  logic reads;
  assign reads   = active && segment.source == SegmentStore;
  assign store_o = reads ? '{op: StoreRead, slot: segment.slot + slot_t'(node_q)} : '0;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {number_q, word_q, node_q, is_read_q} <= '0;
    end else if (!active || done_o) begin
      {number_q, word_q, node_q, is_read_q} <= '0;
    end else begin
      is_read_q <= reads && !ends_node;
      if (moves) word_q <= ends_node ? '0 : word_q + 1'b1;
      if (ends_node) node_q <= ends_segment ? '0 : node_q + 1'b1;
      if (ends_segment) number_q <= number_q + 1'b1;
    end
  end

endmodule
