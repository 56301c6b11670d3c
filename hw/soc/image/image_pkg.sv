// The image controller's commands, and the steps that they are made of.
package image_pkg;

  // As in rom/drivers/image.h. The last two are started by their own registers.
  typedef enum logic [3:0] {
    OpNone,
    OpFirstPass,
    OpSecondPass,
    OpAbsorbMessage,
    OpHashKey,
    OpHashResult,
    OpHashR,
    OpCheckClassical,
    OpCheckSpx,
    OpSelect,
    OpField
  } operation_e;

  typedef enum logic [1:0] {
    PartManifest,
    PartSpxKey,
    PartSpxSignature,
    PartOtherManifest
  } part_e;

  // The words of the controller's store.
  localparam int unsigned KeyWords = 16;
  localparam int unsigned Key = 0;
  localparam int unsigned Digest = Key + KeyWords;
  localparam int unsigned Field = Digest + 8;
  localparam int unsigned Version = Field + 1;
  localparam int unsigned SignedEnd = Field + 2;
  localparam int unsigned KeyOffset = Field + 3;
  localparam int unsigned SignatureOffset = Field + 4;
  localparam int unsigned StoreWords = Field + 5;

  typedef logic [4:0] store_addr_t;

  // What the steps depend on. Addresses are within flash, and wrap there.
  typedef struct packed {
    logic [19:0] manifest;
    logic [19:0] signed_end;
    logic [19:0] spx_key;
    logic [19:0] field;
    logic [31:0] usage;
    logic [31:0] trusted_key;
    logic [3:0]  node_words;
    logic        is_rsa;
  } image_t;

  typedef enum logic [2:0] {
    PlaceConstant,
    PlaceBus,       // consecutive addresses
    PlaceRegister,  // one address
    PlaceStream,    // the same, and each word goes high byte first
    PlaceStore,
    PlaceEncoding   // EMSA-PKCS1-v1_5 of the stored digest
  } place_e;

  typedef struct packed {
    place_e      place;
    logic [31:0] value;
  } operand_t;

  typedef enum logic [1:0] {
    StepEnd,
    StepMove,
    StepCompare
  } action_e;

  typedef struct packed {
    action_e    action;
    operand_t   from;
    operand_t   to;
    logic [6:0] words;
  } step_t;

endpackage
