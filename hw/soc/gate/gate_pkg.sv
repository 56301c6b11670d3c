// The gate's words, states and ranges.
package gate_pkg;

  localparam logic [31:0] ClassicalSuccessWord = cairn_layout_pkg::kClassicalSuccess;
  localparam logic [31:0] SpxOffWord = cairn_layout_pkg::kSpxSuccess;
  localparam logic [31:0] UnlockWord = cairn_layout_pkg::kUnlockWord;

  // SEC_CM: GATE.FSM.SPARSE
  // Hamming distance 4, from each other and from all zeros and all ones. The wait for an alert is a
  // run of states, because one flip could cut a counter short.
  typedef enum logic [7:0] {
    StClosed  = 8'h0f,
    StArmed   = 8'h33,  // the classical word is in
    StSettle1 = 8'h55,
    StSettle2 = 8'h66,
    StSettle3 = 8'h96,
    StSettle4 = 8'h99,
    StOpen    = 8'hf0,
    StRunning = 8'hcc,  // accepted code has been fetched
    StShut    = 8'h3c
  } state_e;

  typedef enum logic [11:0] {
    HardenedTrue  = 12'(cairn_layout_pkg::kHardenedTrue),
    HardenedFalse = 12'(cairn_layout_pkg::kHardenedFalse)
  } hardened_bool_e;

  // Any value but HardenedTrue is no verdict.
  typedef struct packed {
    hardened_bool_e classical;
    hardened_bool_e spx;
  } verdicts_t;

  // A manifest whose address_translation is neither word sets neither bit.
  typedef struct packed {
    logic [31:0] address;
    logic translated;
    logic direct;
  } entry_t;

  // The bytes from `start` up to, but not including, `limit`.
  typedef struct packed {
    logic [31:0] start;
    logic [31:0] limit;
  } range_t;

  // Stays empty until both of its ends are written.
  localparam range_t EmptyRange = '{start: '1, limit: '0};

  function automatic logic is_empty(range_t range);
    return range.start >= range.limit;
  endfunction

  function automatic logic covers(range_t outer, range_t inner);
    return outer.start <= inner.start && inner.limit <= outer.limit;
  endfunction

  // All four bytes must be inside.
  function automatic logic holds_word(range_t range, logic [31:2] addr);
    return range.start <= {addr, 2'b00} && {addr, 2'b11} < range.limit;
  endfunction

endpackage
