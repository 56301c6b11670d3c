// The steps of each of the image controller's commands.
module image_program
  import cairn_layout_pkg::*;
  import cairn_soc_pkg::*;
  import image_pkg::*;
(
    input  operation_e       operation_i,
    input  logic       [3:0] number_i,
    input  image_t           image_i,
    output step_t            step_o
);

  localparam logic [19:0] SelectorBits = 20'(kManifestUsageConstraints);
  localparam logic [19:0] PublicKey = 20'(kManifestPublicKey);
  localparam logic [19:0] ManifestVersion = 20'(kManifestVersion);
  localparam logic [19:0] SignedRegionEnd = 20'(kManifestSignedRegionEnd);
  localparam logic [19:0] KeyEntry = 20'(kManifestSpxKeyOffset);
  localparam logic [19:0] SignatureEntry = 20'(kManifestSpxSignatureOffset);
  localparam logic [31:0] Hash = kHashBase, Bignum = kBignumBase;
  localparam logic [31:0] HashResult = Hash + kHashResult, HashStatus = Hash + kHashStatus;
  localparam logic [31:0] HashValid = kHashStatusValid;
  localparam logic [31:0] BignumKey = Bignum + kBignumKey, BignumResult = Bignum + kBignumResult;
  localparam logic [31:0] BignumSignature = Bignum + kBignumSignature;
  localparam logic [31:0] Ecdsa = kBignumEcdsaP256, Rsa = kBignumRsa3072;
  localparam logic [6:0] RsaWords = 7'd96;

  function automatic logic [31:0] flash(logic [19:0] addr);
    return FlashBase | 32'(addr);
  endfunction

  function automatic operand_t constant(logic [31:0] value);
    return '{place: PlaceConstant, value: value};
  endfunction

  function automatic operand_t bus(logic [31:0] addr);
    return '{place: PlaceBus, value: addr};
  endfunction

  function automatic operand_t store(int unsigned addr);
    return '{place: PlaceStore, value: addr};
  endfunction

  function automatic operand_t manifest(logic [19:0] offset);
    return bus(flash(image_i.manifest | offset));
  endfunction

  function automatic step_t move(operand_t from, operand_t to, logic [6:0] words);
    return '{action: StepMove, from : from, to: to, words: words};
  endfunction

  function automatic step_t compare(operand_t from, operand_t to, logic [6:0] words);
    return '{action: StepCompare, from : from, to: to, words: words};
  endfunction

  function automatic step_t hash(hash_pkg::op_e op, logic [31:0] argument);
    return move(constant(argument), '{place: PlaceRegister, value: Hash + 4 * 32'(op)}, 7'd1);
  endfunction

  localparam step_t Done = '0;

  logic [6:0] key_words, result_words;
  assign key_words = image_i.is_rsa ? RsaWords : 7'd16;
  assign result_words = image_i.is_rsa ? RsaWords : 7'd8;

  // Nothing else writes the two key stores, so the key that is checked is the key that is used.
  function automatic step_t select(logic [3:0] number);
    case (number)
      4'd0: return move(manifest(ManifestVersion), store(Version), 7'd1);
      4'd1: return move(manifest(SignedRegionEnd), store(SignedEnd), 7'd1);
      4'd2: return move(manifest(KeyEntry), store(KeyOffset), 7'd1);
      4'd3: return move(manifest(SignatureEntry), store(SignatureOffset), 7'd1);
      4'd4: return move(manifest(PublicKey), bus(BignumKey), key_words);
      4'd5: return move(manifest('0), bus(BignumSignature), key_words);
      4'd6: return move(bus(flash(image_i.spx_key)), store(Key), 7'(KeyWords));
      default: return Done;
    endcase
  endfunction

  // The signed message: the selector, the usage constraints, and the rest.
  function automatic step_t message(logic [3:0] number, cairn_bus_pkg::pass_e pass);
    logic [19:0] bytes;
    bytes = image_i.signed_end - PublicKey;
    case (number)
      4'd0: return hash(hash_pkg::OpSource, flash(image_i.manifest | SelectorBits));
      4'd1: return hash(hash_pkg::OpFetch, 1);
      4'd3: return hash(hash_pkg::OpSource, image_i.usage);
      4'd4: return hash(hash_pkg::OpFetch, 11);
      4'd2, 4'd5: return hash(hash_pkg::OpAbsorb, 0);
      4'd6: return hash(hash_pkg::OpSource, flash(image_i.manifest | PublicKey));
      4'd7: return hash(hash_pkg::OpFetch, 32'({pass, 20'(bytes[19:2]) + 20'(bytes[1:0] != '0)}));
      4'd8: return hash(hash_pkg::OpAbsorb, 32'(bytes[1:0]));
      default: return Done;
    endcase
  endfunction

  // The first digest starts the bignum engine, and the second is kept to check it against.
  function automatic step_t pass(logic [3:0] number, logic is_first);
    case (number)
      4'd0: return hash(hash_pkg::OpReset, 0);
      4'd1: return hash(hash_pkg::OpBegin, 0);
      4'd11: return hash(hash_pkg::OpFinish, 0);
      4'd12: return compare(bus(HashStatus), constant(HashValid), 7'd1);
      4'd13:
      if (is_first) return move(constant(image_i.is_rsa ? Rsa : Ecdsa), bus(Bignum), 7'd1);
      else return move(bus(HashResult), store(Digest), 7'd8);
      default:
      return message(
          number - 4'd2, is_first ? cairn_bus_pkg::PassFirst : cairn_bus_pkg::PassSecond
      );
    endcase
  endfunction

  // Leaves the SHA-256 of some words in the hash engine.
  function automatic step_t sha256(logic [3:0] number, operand_t from, logic [6:0] words);
    localparam logic [31:0] AbsorbWord = Hash + 4 * 32'(hash_pkg::OpAbsorbWord);
    case (number)
      4'd0: return hash(hash_pkg::OpReset, 0);
      4'd1: return hash(hash_pkg::OpBegin, 0);
      4'd2: return move(from, '{place: PlaceStream, value: AbsorbWord}, words);
      4'd3: return hash(hash_pkg::OpFinish, 0);
      default: return Done;
    endcase
  endfunction

  // A key that is too long for its OTP slot is held there as its SHA-256.
  function automatic step_t check_key(logic [3:0] number, operand_t key, logic [6:0] words,
                                      logic is_long, logic [31:0] hash_offset);
    if (!is_long) return number == '0 ? compare(key, bus(image_i.trusted_key), words) : Done;
    if (number != 4'd4) return sha256(number, key, words);
    return compare(bus(HashResult), bus(image_i.trusted_key + hash_offset), 7'd8);
  endfunction

  // SEC_CM: IMAGE.STORE.READBACK
  // Both plans and both passes rely on what SELECT fetched, so each check reads flash again.
  // The classical signature is left out: whatever gives this result under this key is a signature.
  function automatic step_t check_classical(logic [3:0] number);
    operand_t expected;
    expected = image_i.is_rsa ? '{place: PlaceEncoding, value: '0} : bus(BignumSignature);
    case (number)
      4'd0: return compare(bus(BignumDigest), store(Digest), 7'd8);
      4'd1: return compare(bus(BignumResult), expected, result_words);
      4'd2: return compare(manifest(ManifestVersion), store(Version), 7'd1);
      4'd3: return compare(manifest(SignedRegionEnd), store(SignedEnd), 7'd1);
      4'd4: return compare(manifest(PublicKey), bus(BignumKey), key_words);
      default: return check_key(number - 4'd5, bus(BignumKey), key_words, image_i.is_rsa, 32);
    endcase
  endfunction

  function automatic step_t check_spx(logic [3:0] number);
    logic [6:0] n;
    n = 7'(image_i.node_words);
    case (number)
      4'd0: return compare(bus(HashStatus), constant(HashValid), 7'd1);
      4'd1: return compare(bus(HashResult), store(Key + 32'(n)), n);
      4'd2: return compare(manifest(KeyEntry), store(KeyOffset), 7'd1);
      4'd3: return compare(manifest(SignatureEntry), store(SignatureOffset), 7'd1);
      4'd4: return compare(bus(flash(image_i.spx_key)), store(Key), n << 1);
      default: return check_key(number - 4'd5, store(Key), n << 1, n != 7'd4, 0);
    endcase
  endfunction

  always_comb begin
    case (operation_i)
      OpSelect: step_o = select(number_i);
      OpField: step_o = number_i == '0 ? move(bus(flash(image_i.field)), store(Field), 7'd1) : Done;
      OpFirstPass, OpSecondPass: step_o = pass(number_i, operation_i == OpFirstPass);
      OpAbsorbMessage: step_o = message(number_i, cairn_bus_pkg::PassNone);
      OpHashKey: step_o = sha256(number_i, bus(BignumKey), key_words);
      OpHashResult: step_o = sha256(number_i, bus(BignumResult), result_words);
      OpHashR: step_o = sha256(number_i, bus(BignumSignature), 7'd8);
      OpCheckClassical: step_o = check_classical(number_i);
      OpCheckSpx: step_o = check_spx(number_i);
      default: step_o = Done;
    endcase
  end

endmodule
