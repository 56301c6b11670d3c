// What the two tables are made of: the steps of a command, and the segments of a longer hash.
package sign_steps_pkg;
  import sign_pkg::*;

  typedef enum logic [3:0] {
    StepEnd,
    StepSkip,
    StepSettle,
    StepHash,
    StepPrf,  // at an address that no PRF of the standard has
    StepReveal,
    StepStore,
    StepGather,  // eight words become the result
    StepKeepPublicSeed,
    StepWriteKey,  // eight words
    StepClear,  // the store, and Keccak
    StepLocate,
    StepTree,
    StepCheckIdentity
  } action_e;

  // The parts of an address that come from the digest.
  typedef enum logic [1:0] {
    FieldTree,
    FieldLeaf,
    FieldForsIndex
  } field_e;

  // Each action uses at most one of the other members.
  typedef struct packed {
    action_e    action;
    message_e   message;
    reveal_e    part;
    store_req_t store;
    origin_e    origin;
    field_e     field;
  } step_t;

  // How far a signature has come.
  typedef struct packed {
    logic       in_hypertree;
    logic [5:0] index;         // of the next FORS tree, or layer
  } progress_t;

  typedef enum logic [3:0] {
    SegmentClose,
    SegmentOpen,
    SegmentSkip,
    SegmentConstant,
    SegmentKeyPad,
    SegmentPublicSeed,
    SegmentAddress,
    SegmentStore,
    SegmentIdentity,
    SegmentCommands  // up to END
  } source_e;

  typedef struct packed {
    source_e     source;
    logic [5:0]  words;
    logic [6:0]  nodes;     // SegmentStore: so many slots, and that many words of each
    slot_t       slot;
    logic [31:0] constant;
  } segment_t;

endpackage
