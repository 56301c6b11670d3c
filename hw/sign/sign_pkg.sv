// Types that the parts of the signing engine share. Byte i of anything wide is bits 8i + 7 to 8i.
package sign_pkg;

  typedef logic [7:0][31:0] node_t;

  // A command's number is its register's offset in sign.rdl, in words.
  typedef enum logic [3:0] {
    OpWipe,
    OpWriteKey,
    OpDeriveKey,
    OpPublicKey,
    OpBegin,
    OpData,
    OpEnd,
    OpForsTree,
    OpSubtree,
    OpNone
  } op_e;

  typedef struct packed {
    op_e         op;
    logic [31:0] argument;
  } command_t;

  // Every bit must be fresh in every cycle. No bit is used for two things.
  typedef struct packed {
    logic [3:0]       guards;
    logic [1:0][31:0] masks;
  } entropy_t;

  localparam int unsigned IdentityWords = 25;

  // The store's slots, of one node each. The bus can reach only those below 128.
  typedef logic [7:0] slot_t;
  localparam slot_t SlotOutput = 0;  // up to 75
  localparam slot_t SlotRecomputed = 79;  // a root, for its second computation to be compared with
  localparam slot_t SlotEnds = 80;  // 67 chain ends, or 35 FORS roots for each computation
  localparam slot_t SlotStack = 150;  // a left child for each of 14 heights
  localparam slot_t SlotToSign = 164;  // for each computation: what the next WOTS+ key signs
  localparam slot_t SlotDigest = 166;  // two for each computation
  localparam slot_t SlotPublicRoot = 170;
  localparam slot_t SlotOptRand = 171;
  localparam slot_t SlotInnerHash = 172;  // two, in HMAC and before MGF1
  localparam slot_t SlotSeedCheck = 174;  // a hash of SK.seed and PK.seed, as they were taken
  localparam slot_t SlotPrfCheck = 175;  // and one of SK.prf
  localparam int unsigned Slots = 176;
  localparam slot_t MaxForsTrees = 35;

  // Each of these is held until the store says that it is done, but for a read, whose node comes in
  // the next cycle. Requesters take turns, and ask for all zeros otherwise.
  typedef enum logic [1:0] {
    StoreRead,
    StoreKeep,   // the result
    StoreCheck,  // that the slot holds the result
    StoreOutput  // Keep in the first computation, and Check in the second
  } store_op_e;

  typedef struct packed {
    store_op_e op;
    slot_t     slot;
  } store_req_t;

  // Bits of a slot and the next, from the top of each byte, as FIPS 205's base_2b takes them.
  typedef struct packed {
    logic       valid;
    slot_t      slot;
    logic [8:0] first;
    logic [6:0] count;
  } bits_req_t;

  typedef struct packed {
    logic valid;
    logic value;
    logic done;
  } bits_rsp_t;

  // FIPS 205, section 4.2.
  typedef enum logic [2:0] {
    KindWotsHash,
    KindWotsKey,
    KindTree,
    KindForsTree,
    KindForsRoots,
    KindWotsPrf,
    KindForsPrf
  } kind_e;

  typedef struct packed {
    logic [4:0]  layer;
    logic [63:0] tree;
    kind_e       kind;
    logic [8:0]  key_pair;
    logic [6:0]  position;  // the chain, or the height
    logic [19:0] offset;    // the step, or the index
  } address_t;

  // The hashes of one block. Their secret operands never leave the hash units.
  typedef enum logic [1:0] {
    NodeNone,
    NodePrf,    // of SK.seed
    NodeChain,  // F, of the last digest
    NodePair    // H, of the store's node and the result
  } node_op_e;

  // Which part of the last digest becomes the result, and so stops being secret.
  typedef enum logic [1:0] {
    RevealNone,
    RevealNode,
    RevealLow,
    RevealHigh
  } reveal_e;

  // The longer hashes. sign_messages.sv spells each out.
  typedef enum logic [3:0] {
    MessageNone,
    MessageNarrowSeed,
    MessageWideSeed,
    MessageWotsKey,
    MessageForsRoots,
    MessageRandomizer,
    MessageOuterHmac,
    MessageDigest,
    MessageFirstMgf1,
    MessageSecondMgf1,
    MessageDeriveSeed,
    MessageDerivePrf,
    MessageDerivePublicSeed,
    MessagePrfCheck,
    MessageNarrowScrub,
    MessageWideScrub
  } message_e;

  typedef enum logic [1:0] {
    PieceNone,
    PieceOpen,
    PieceData,
    PieceClose
  } piece_kind_e;

  // A piece of a longer hash. Only the units have SK.prf, so a piece just says where it goes.
  typedef struct packed {
    piece_kind_e     kind;
    hash_pkg::core_e core;
    logic            seeded;    // PieceOpen, SHA-2: from PK.seed's midstate
    logic            midstate;  // PieceOpen, SHA-2: the hash becomes that midstate
    logic            keyed;     // Keccak opens with SK.prf. SHA-2 XORs a word of it into the data.
    logic [2:0]      key_word;
    logic [2:0]      bytes;     // For Keccak, fewer than four only at the end.
    logic [31:0]     data;
  } piece_t;

  // The first five come one at a time, and each is held until the vault is done with it. With none,
  // it is done once it is idle.
  typedef struct packed {
    piece_t      piece;
    node_op_e    node;
    reveal_e     reveal;
    logic        write_key;     // with `word`, or with a word of the last digest
    logic        shift_result;  // with `word`
    logic        wipe;          // Clears Keccak's state, and gives it a word of fresh masks.
    address_t    address;
    logic [31:0] word;
    logic        from_digest;
    logic [2:0]  digest_word;
  } vault_req_t;

  // Where the words of a key register or of the result come from.
  typedef enum logic [2:0] {
    FromZero,
    FromCommands,
    FromDigest,
    FromEntropy,
    FromPublicSeed
  } origin_e;

  function automatic node_t first_words(node_t node, logic [3:0] words);
    for (int i = 4; i < 8; i++) if (4'(i) >= words) node[i] = '0;
    return node;
  endfunction

  // The address's bytes are big-endian.
  function automatic logic [31:0] address_word(address_t it, logic [2:0] word);
    logic [31:0] value;
    unique case (word)
      0: value = 32'(it.layer);
      1: value = '0;
      2: value = it.tree[63:32];
      3: value = it.tree[31:0];
      4: value = 32'(it.kind);
      5: value = 32'(it.key_pair);
      6: value = 32'(it.position);
      7: value = 32'(it.offset);
    endcase
    return hash_pkg::swap_bytes(value);
  endfunction

  // Section 11.2: five words and a half.
  function automatic logic [31:0] compressed_address_word(address_t it, logic [2:0] word);
    logic [31:0] value;
    unique case (word)
      0: value = {8'(it.layer), it.tree[63:40]};
      1: value = it.tree[39:8];
      2: value = {it.tree[7:0], 8'(it.kind), 16'b0};
      3: value = {16'(it.key_pair), 16'b0};
      4: value = {16'(it.position), 16'(it.offset[19:16])};
      default: value = {it.offset[15:0], 16'b0};
    endcase
    return hash_pkg::swap_bytes(value);
  endfunction

endpackage
