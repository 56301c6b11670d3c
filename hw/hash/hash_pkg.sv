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
  // hash function is another unit behind the same port.
  typedef struct packed {
    piece_kind_e kind;
    logic        seeded;    // PieceBegin
    logic        midstate;  // PieceBegin
    logic [2:0]  bytes;     // PieceData: 1 to 4
    logic [31:0] data;      // PieceData: the first byte is the top one
  } piece_t;

  // Memory is little-endian and the hash functions are big-endian.
  function automatic logic [31:0] swap_bytes(logic [31:0] word);
    return {word[7:0], word[15:8], word[23:16], word[31:24]};
  endfunction

endpackage
