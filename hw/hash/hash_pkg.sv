// Types that the parts of the hash engine share.
package hash_pkg;

  // A command's number is its register's offset in hash.rdl, in words.
  typedef enum logic [3:0] {
    OpReset,
    OpConfigure,
    OpSource,
    OpFetch,
    OpBegin,
    OpAbsorb,
    OpAbsorbWord,
    OpAbsorbDigest,
    OpFinish,
    OpAddress,
    OpTreeHigh,
    OpTreeLow,
    OpKeyPair,
    OpIndex,
    OpChain,
    OpClimb
  } op_e;

  typedef struct packed {
    op_e         op;
    logic [31:0] argument;
  } command_t;

  // A hash unit keeps two hashes going: a long one, and the short node hashes that feed it.
  typedef enum logic {
    LaneStream,
    LaneNode
  } lane_e;

  typedef enum logic [1:0] {
    PieceBegin,  // Stream only: a node hash always starts from the midstate.
    PieceData,
    PieceFinish
  } piece_kind_e;

  // What the sequencer hands to a hash unit. It says nothing of blocks or padding, so another
  // hash function is another unit behind the same port. Only a core that runs two rounds a cycle
  // gets more than four bytes at once.
  typedef struct packed {
    piece_kind_e kind;
    logic        seeded;    // PieceBegin
    logic        midstate;  // PieceBegin
    logic [3:0]  bytes;     // PieceData: 1 to 8
    logic [63:0] data;      // PieceData: the first byte is the top one
  } piece_t;

  // As CONFIGURE numbers them. A build's `Cores` parameter has a bit for each.
  typedef enum logic [1:0] {
    CoreSha256,
    CoreSha512,
    CoreKeccak
  } core_e;

  // The node hash that the pieces belong to. Keccak needs its whole block before the first round,
  // so it takes only the operand as pieces, and the address and the last digest by wire.
  typedef struct packed {
    logic [255:0] address;        // Uncompressed, first byte at the top.
    logic         is_pair;
    logic         operand_first;  // The operand is the only child, or the left one.
    logic         is_operand;     // This piece is the operand's, and starts...
    logic [2:0]   word;           // ...at the word of this number.
  } node_t;

  typedef struct packed {
    logic busy;
    logic error;
    logic node_hashed;
    logic digest_written;
  } unit_status_t;

  // The data of a piece that starts at the first or the second word of a pair.
  function automatic logic [63:0] from_word(logic [63:0] pair, logic second);
    return {second ? pair[31:0] : pair[63:32], pair[31:0]};
  endfunction

  // Memory is little-endian and pieces are big-endian.
  function automatic logic [31:0] swap_bytes(logic [31:0] word);
    return {word[7:0], word[15:8], word[23:16], word[31:24]};
  endfunction

endpackage
