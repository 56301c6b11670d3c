// The segments of each longer hash (FIPS 205, sections 11.1 and 11.2).
module sign_messages
  import hash_pkg::CoreKeccak;
  import hash_pkg::CoreSha256;
  import hash_pkg::CoreSha512;
  import sign_pkg::*;
  import sign_sets_pkg::*;
  import sign_steps_pkg::*;
(
    input message_e       message_i,
    input logic     [2:0] number_i,
    input logic     [3:0] set_i,
    input params_t        params_i,
    input slot_t          fors_roots_i,

    output segment_t segment_o,
    // All but the kind, the data and its size.
    output piece_t   piece_o
);

  logic sha2, wide, unused_params;
  assign sha2 = params_i.sha2;
  assign wide = params_i.node_words != 4'd4;
  assign unused_params = ^params_i;

  function automatic segment_t segment(source_e source, logic [5:0] words = 1,
                                       logic [31:0] constant = 0);
    return '{source: source, words: words, nodes: 1, slot: '0, constant: constant};
  endfunction

  function automatic segment_t stored(slot_t slot, logic [6:0] nodes = 1);
    return '{SegmentStore, 6'(params_i.node_words), nodes, slot, 32'b0};
  endfunction

  function automatic segment_t only_if(logic condition, segment_t it);
    return condition ? it : segment(SegmentSkip);
  endfunction

  function automatic segment_t key_pad(logic [7:0] pad);
    return only_if(sha2, segment(SegmentKeyPad, wide ? 32 : 16, {4{pad}}));
  endfunction

  // "cdi", then the set and which third of the key this is.
  function automatic segment_t label(logic [1:0] part);
    return segment(SegmentConstant, 1, {set_i, 4'(part), 24'h69_64_63});
  endfunction

  segment_t public_seed, address, inner_hash, none;
  assign public_seed = segment(SegmentPublicSeed, 6'(params_i.node_words));
  assign address = segment(SegmentAddress, sha2 ? 6 : 8);
  assign inner_hash = '{SegmentStore, 6'd8, wide ? 7'd2 : 7'd1, SlotInnerHash, 32'b0};
  assign none = segment(SegmentClose);

  // Between the opening and the close.
  function automatic segment_t nth(segment_t first, segment_t second, segment_t third,
                                   segment_t fourth);
    unique case (number_i)
      3'd0: return segment(SegmentOpen);
      3'd1: return first;
      3'd2: return second;
      3'd3: return third;
      3'd4: return fourth;
      default: return none;
    endcase
  endfunction

  function automatic segment_t compression(slot_t first, logic [6:0] nodes);
    return nth(only_if(!sha2, public_seed), address, stored(first, nodes), none);
  endfunction

  function automatic segment_t mgf1(logic [7:0] counter);
    return nth(stored(SlotOutput), public_seed, inner_hash,
               segment(SegmentConstant, 1, {counter, 24'b0}));
  endfunction

  function automatic segment_t derivation(logic [1:0] part);
    return nth(label(part), segment(SegmentIdentity, 6'(IdentityWords)), none, none);
  endfunction

  always_comb begin
    unique case (message_i)
      MessageNarrowSeed, MessageWideSeed: segment_o = nth(public_seed, none, none, none);
      MessageWotsKey: segment_o = compression(SlotEnds, chains(params_i.node_words));
      MessageForsRoots: segment_o = compression(fors_roots_i, 7'(params_i.fors_trees));
      MessageRandomizer:
      segment_o = nth(key_pad(8'h36), stored(SlotOptRand), segment(SegmentCommands), none);
      MessageOuterHmac: segment_o = nth(key_pad(8'h5c), inner_hash, none, none);
      MessageDigest:
      segment_o =
          nth(stored(SlotOutput), public_seed, stored(SlotPublicRoot), segment(SegmentCommands));
      MessagePrfCheck: segment_o = nth(key_pad(8'h00), none, none, none);
      MessageFirstMgf1: segment_o = mgf1(0);
      MessageSecondMgf1: segment_o = mgf1(1);
      MessageDeriveSeed: segment_o = derivation(0);
      MessageDerivePrf: segment_o = derivation(1);
      MessageDerivePublicSeed: segment_o = derivation(2);
      // More than a block, so that the state between blocks is overwritten too.
      default: segment_o = nth(segment(SegmentConstant, 32), none, none, none);
    endcase
  end

  always_comb begin
    piece_o = '{kind: PieceNone, core: wide ? CoreSha512 : CoreSha256, default: '0};
    if (message_i inside {MessageNarrowSeed, [MessageDeriveSeed : MessageDerivePublicSeed]}) begin
      piece_o.core = CoreSha256;
    end
    if (!sha2) piece_o.core = CoreKeccak;
    if (message_i == MessageNarrowScrub) piece_o.core = CoreSha256;
    if (message_i == MessageWideScrub) piece_o.core = CoreSha512;
    piece_o.seeded = message_i inside {MessageWotsKey, MessageForsRoots};
    piece_o.midstate = message_i inside {MessageNarrowSeed, MessageWideSeed};
    piece_o.keyed = !sha2 && message_i inside {MessageRandomizer, MessagePrfCheck};
  end

endmodule
