// The steps of each command (FIPS 205, algorithms 12, 16, 18 and 19).
//
// The second computation of a command has its own digest, FORS roots and node to sign, so no one
// wrong value can spoil both alike.
module sign_program
  import sign_pkg::*;
  import sign_sets_pkg::*;
  import sign_steps_pkg::*;
#(
    parameter logic [2:0] Cores = 3'b111
) (
    input op_e           op_i,
    input logic    [4:0] number_i,
    input params_t       params_i,
    input logic          is_second_i,
    input logic          deterministic_i,
    input logic    [5:0] index_i,          // of the FORS tree, or the layer
    input logic          is_last_i,        // of those

    output step_t step_o,
    output slot_t digest_o,
    output slot_t fors_roots_o,
    output slot_t to_sign_o
);

  assign digest_o = SlotDigest + slot_t'({is_second_i, 1'b0});
  assign fors_roots_o = SlotEnds + (is_second_i ? MaxForsTrees : '0);
  assign to_sign_o = SlotToSign + slot_t'(is_second_i);

  logic sha2, wide, unused_params;
  assign sha2 = params_i.sha2;
  assign wide = sha2 && params_i.node_words != 4'd4;
  assign unused_params = ^params_i;

  function automatic step_t act(action_e action, origin_e origin = FromZero);
    step_t step = '0;
    {step.action, step.origin} = {action, origin};
    return step;
  endfunction

  function automatic step_t hash(message_e message);
    step_t step = act(StepHash);
    step.message = message;
    return step;
  endfunction

  function automatic step_t reveal(reveal_e part);
    step_t step = act(StepReveal);
    step.part = part;
    return step;
  endfunction

  function automatic step_t store(store_op_e op, slot_t slot);
    step_t step = act(StepStore);
    step.store = '{op, slot};
    return step;
  endfunction

  function automatic step_t locate(field_e field);
    step_t step = act(StepLocate);
    step.field = field;
    return step;
  endfunction

  function automatic step_t only_if(logic condition, step_t step);
    return condition ? step : act(StepSkip);
  endfunction

  function automatic step_t wipe();
    case (number_i)
      0, 1: return act(StepWriteKey, FromZero);
      2: return act(StepGather, FromZero);
      3: return act(StepKeepPublicSeed);
      4: return act(StepClear);
      5: return only_if(Cores[hash_pkg::CoreSha256], hash(MessageNarrowScrub));
      6: return only_if(Cores[hash_pkg::CoreSha512], hash(MessageWideScrub));
      7: return act(StepSettle);
      default: return act(StepEnd);
    endcase
  endfunction

  // SEC_CM: SIGN.KEY.CHECK
  // A key that a fault has changed may be weak, and give the true one away. So each half is hashed as
  // it is taken, and again after each use.
  function automatic step_t seed_check(logic [4:0] number, store_op_e op);
    case (number)
      0: return act(StepPrf);
      1: return reveal(RevealNode);
      2: return store(op, SlotSeedCheck);
      default: return act(StepEnd);
    endcase
  endfunction

  function automatic step_t prf_check(logic [4:0] number, store_op_e op);
    case (number)
      0: return hash(MessagePrfCheck);
      1: return reveal(RevealNode);
      2: return store(op, SlotPrfCheck);
      default: return act(StepEnd);
    endcase
  endfunction

  function automatic step_t new_key_checks(logic [4:0] number);
    if (number == 0) return only_if(sha2, hash(MessageNarrowSeed));
    return number < 4 ? seed_check(number - 1, StoreOutput) : prf_check(number - 4, StoreOutput);
  endfunction

  function automatic step_t write_key();
    case (number_i)
      0, 1: return act(StepWriteKey, FromCommands);
      2, 4: return act(StepGather, FromCommands);
      3: return act(StepKeepPublicSeed);
      5: return store(StoreKeep, SlotPublicRoot);
      default: return new_key_checks(number_i - 6);
    endcase
  endfunction

  // It is always computed twice: what a faulty derivation gives could give away the device's secret.
  function automatic step_t derive_key();
    case (number_i)
      0: return hash(MessageDeriveSeed);
      1: return act(StepCheckIdentity);
      2, 4: return act(StepWriteKey, FromDigest);
      3: return hash(MessageDerivePrf);
      5: return hash(MessageDerivePublicSeed);
      6: return reveal(RevealNode);
      7: return act(StepKeepPublicSeed);
      default: return new_key_checks(number_i - 8);
    endcase
  endfunction

  function automatic step_t begin_signature();
    case (number_i)
      0:
      return only_if(!is_second_i, act(StepGather, deterministic_i ? FromPublicSeed : FromEntropy));
      1: return only_if(!is_second_i, store(StoreKeep, SlotOptRand));
      2: return hash(MessageRandomizer);
      10: return hash(MessageDigest);
      // SHA-2 hashes each of those two again, for HMAC and for MGF1.
      3, 11: return only_if(sha2, reveal(RevealLow));
      4, 12: return only_if(sha2, store(StoreKeep, SlotInnerHash));
      5, 13: return only_if(wide, reveal(RevealHigh));
      6, 14: return only_if(wide, store(StoreKeep, SlotInnerHash + 1'b1));
      7: return only_if(sha2, hash(MessageOuterHmac));
      8: return reveal(RevealNode);
      9: return store(StoreOutput, SlotOutput);
      15: return only_if(sha2, hash(MessageFirstMgf1));
      16: return reveal(RevealLow);
      17: return store(StoreKeep, digest_o);
      18: return only_if(sha2 && !wide, hash(MessageSecondMgf1));
      19: return reveal(sha2 && !wide ? RevealLow : RevealHigh);
      20: return store(StoreKeep, digest_o + 1'b1);
      default: return prf_check(number_i - 21, StoreCheck);
    endcase
  endfunction

  // Each computation makes its own midstates and its own address.
  function automatic step_t tree();
    case (number_i)
      0: return only_if(sha2, hash(MessageNarrowSeed));
      1: return only_if(wide, hash(MessageWideSeed));
      2: return locate(FieldTree);
      3: return locate(FieldLeaf);
      4: return only_if(op_i == OpForsTree, locate(FieldForsIndex));
      default: return act(StepTree);
    endcase
  endfunction

  function automatic step_t public_key();
    case (number_i)
      6: return store(StoreOutput, SlotOutput + 1'b1);
      7: return store(StoreKeep, SlotPublicRoot);
      8: return act(StepGather, FromPublicSeed);
      9: return store(StoreOutput, SlotOutput);
      default: return number_i < 6 ? tree() : seed_check(number_i - 10, StoreCheck);
    endcase
  endfunction

  function automatic step_t fors_tree();
    case (number_i)
      6: return store(StoreKeep, fors_roots_o + slot_t'(index_i));
      7: return only_if(is_last_i, hash(MessageForsRoots));
      8: return only_if(is_last_i, reveal(RevealNode));
      9: return store(StoreOutput, SlotRecomputed);
      10: return store(StoreKeep, to_sign_o);
      default: return number_i < 6 ? tree() : seed_check(number_i - 11, StoreCheck);
    endcase
  endfunction

  function automatic step_t subtree();
    case (number_i)
      6: return store(StoreOutput, SlotRecomputed);
      7: return store(StoreKeep, to_sign_o);
      8: return only_if(is_last_i, store(StoreCheck, SlotPublicRoot));
      default: return number_i < 6 ? tree() : seed_check(number_i - 9, StoreCheck);
    endcase
  endfunction

  always_comb begin
    case (op_i)
      OpWipe: step_o = wipe();
      OpWriteKey: step_o = write_key();
      OpDeriveKey: step_o = derive_key();
      OpPublicKey: step_o = public_key();
      OpBegin: step_o = begin_signature();
      OpForsTree: step_o = fors_tree();
      OpSubtree: step_o = subtree();
      default: step_o = act(StepSkip);
    endcase
  end

endmodule
