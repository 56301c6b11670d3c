// The bignum engine's instruction set and store layout.
//
// The engine computes on 256-bit words; W stands for 2^256. A program is a list of routines that
// call each other a fixed number of times. There is no branch, so every command that succeeds
// runs the same instructions for the same number of cycles, whatever its operands.
package bignum_base_pkg;

  localparam int WordBits = 256;
  localparam int LimbBits = 64;
  localparam int RsaWords = 3072 / WordBits;

  typedef logic [WordBits-1:0] word_t;
  typedef logic [LimbBits-1:0] limb_t;
  typedef logic [WordBits:0] carried_t;  // a word, and its carry or borrow
  typedef logic [WordBits+LimbBits-1:0] term_t;  // a product of two limbs, moved to its place

  // P-256 (SP 800-186, section 3.2.1.3).
  localparam word_t CurveP = 256'hffffffff000000010000000000000000_00000000ffffffffffffffffffffffff;
  localparam word_t CurveN = 256'hffffffff00000000ffffffffffffffff_bce6faada7179e84f3b9cac2fc632551;

  typedef enum logic {
    ModP,
    ModN
  } modulus_e;

  typedef enum logic {
    AlgorithmEcdsa,
    AlgorithmRsa
  } algorithm_e;

  // Addresses. Programs write only from Result up, so operands read back as they were given.
  localparam int Key = 0;
  localparam int Signature = Key + RsaWords;
  localparam int Digest = Signature + RsaWords;
  localparam int Result = Digest + 1;
  localparam int StoreWords = 96;

  // Constants are wired, so that there is no bit of them to flip.
  localparam int Zero = StoreWords;
  localparam int One = Zero + 1;
  localparam int TopBit = Zero + 2;  // W/2
  localparam int Prime = Zero + 3;  // p
  localparam int Order = Zero + 4;  // n
  localparam int CurveB = Zero + 5;  // b*W mod p
  localparam int BaseX = Zero + 6;
  localparam int BaseY = Zero + 7;

  typedef logic [6:0] address_t;

  // An operand is an address, to which a program may add one of these.
  localparam int Index = 1 << $bits(address_t);  // the current routine's turn, from 0
  localparam int OuterIndex = 2 * Index;  // its caller's turn
  localparam int Digit = 3 * Index;  // what OpDigit last took

  typedef logic [$bits(address_t)+1:0] operand_t;

  // `carry` is the multiplier's accumulator. It must be 0 before OpMul, which leaves it 0.
  typedef enum logic [4:0] {
    OpNone,          // an empty stage of the pipeline
    OpRoutine,       // starts routine d, and so ends the one above it
    OpCall,          // runs routine d, with Index going from 0 to a
    OpFinish,        // the command has succeeded
    OpModulus,       // the modulus m becomes d
    OpAccept,        // the operands are good, so only a fault can fail a requirement from here on
    OpDigit,         // Digit = 4 * (pair of bits of a) + (pair of b); Index 0 takes the top pairs
    OpAdd,           // d = a + b mod m
    OpSub,           // d = a - b mod m
    OpMul,           // d = a * b / W mod m
    OpNot,           // d = W - 1 - b
    OpIfZero,        // d = b if a is 0, else 0
    OpCarry,         // carry += a
    OpSum,           // {carry, d} = carry + a + b
    OpMac,           // {carry, d} = carry + a * b
    OpRequireDigit,  // the command fails unless OpDigit would take the same Digit again
    OpRequireEqual,  // the command fails unless a = b
    OpRequireLess    // the command fails unless a < b
  } op_e;

  typedef struct packed {
    op_e      op;
    operand_t d;
    operand_t a;
    operand_t b;
  } instruction_t;

  typedef logic [4:0] routine_t;
  typedef logic [5:0] step_t;
  typedef logic [6:0] index_t;
  typedef logic [3:0] digit_t;

  // Every program starts here.
  localparam routine_t Main = '0;

  // An instruction for the datapath, with all that it needs from the sequencer.
  typedef struct packed {
    op_e      op;
    modulus_e modulus;
    logic     accepted;
    address_t d;
    address_t a;
    address_t b;
    index_t   index;
  } task_t;

  // The number of a limb in its word.
  typedef logic [$clog2(WordBits/LimbBits)-1:0] place_t;

  typedef enum logic [1:0] {
    FactorsOperands,  // a limb of a, and a limb of b
    FactorsQuotient,  // -1/n, and the accumulator's low limb
    FactorsFirstOfN,  // the first limb of n, and the quotient that has just been found
    FactorsRestOfN    // another limb of n, and the same quotient
  } factors_e;

  // One cycle of a task, as it goes from stage to stage. A multiplication has a row of beats for
  // each limb of b, and any other task has one beat.
  typedef struct packed {
    op_e      op;
    modulus_e modulus;
    factors_e factors;
    place_t   place;     // of the limb of a or n
    logic     ends_row;
    logic     writes;
    address_t d;
  } beat_t;

  // What only the select stage needs to know of a beat.
  typedef struct packed {
    logic     accepted;
    address_t a;
    address_t b;
    place_t   row;
    index_t   index;
  } selection_t;

  // What each stage of the pipeline does in one cycle, from the first to the last.
  typedef struct packed {
    logic       read;
    address_t   read_a;
    address_t   read_b;
    selection_t selection;
    beat_t      select;
    beat_t      multiply;
    beat_t      accumulate;
    beat_t      write;
  } control_t;

endpackage
