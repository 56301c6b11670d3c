// The gate's one try: the classical word, then the second word, then a wait for any alert.
module gate_fsm
  import gate_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input logic        write_classical_i,
    input logic        write_spx_i,
    input logic        write_code_range_i,
    input logic        write_next_range_i,
    input logic        rearm_i,
    input logic [31:0] wdata_i,

    input logic [31:0] spx_enable_i,
    input logic        code_agrees_i,
    input logic        code_hashed_i,
    input logic        vouched_i,
    input logic        fetched_i,
    input logic        shut_i,

    output state_e state_o
);

  (* fsm_encoding = "none" *) state_e state_q;
  state_e state_d;
  logic [31:0] classical_q;

  // SEC_CM: GATE.WORDS.SEPARATE
  // The classical word must be right by itself, or two equal errors would cancel. The stand-in for
  // the SLH-DSA word comes from OTP by wire, so software cannot supply it.
  logic [31:0] second;
  logic words_right;
  assign second = spx_enable_i == SpxOffWord ? spx_enable_i : wdata_i;
  assign words_right = classical_q == ClassicalSuccessWord && (classical_q ^ second) == UnlockWord;

  logic good_try, tried, out_of_order;
  assign good_try = words_right && code_agrees_i && code_hashed_i && vouched_i;
  assign tried = !(state_q inside {StClosed, StArmed});
  assign out_of_order = (write_classical_i && state_q != StClosed) ||
                        (write_spx_i && state_q != StArmed) ||
                        (write_code_range_i && (tried || write_spx_i)) ||
                        (write_next_range_i && state_q != StRunning);

  always_comb begin
    state_d = state_q;
    case (state_q)
      // Checked here as well as at the try, so that a flip cannot mend a stored word.
      StClosed: if (write_classical_i) state_d = wdata_i == ClassicalSuccessWord ? StArmed : StShut;
      StArmed: if (write_spx_i) state_d = good_try ? StSettle1 : StShut;
      // SEC_CM: GATE.FSM.SETTLE
      // Lockstep reports a faulted store up to three cycles after it has reached the bus.
      StSettle1: state_d = StSettle2;
      StSettle2: state_d = StSettle3;
      StSettle3: state_d = StSettle4;
      StSettle4: state_d = StOpen;
      StOpen: if (fetched_i) state_d = StRunning;
      StRunning: if (rearm_i) state_d = StClosed;
      // SEC_CM: GATE.FSM.TERMINAL
      default: state_d = StShut;
    endcase
    if (shut_i || out_of_order || (tried && !code_agrees_i)) state_d = StShut;
  end

  logic [$bits(state_e)-1:0] kept_state;

  cairn_barrier #(
      .Width($bits(state_e))
  ) u_barrier (
      .in_i (state_d),
      .out_o(kept_state)
  );

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      state_q     <= StClosed;
      classical_q <= '0;
    end else begin
      state_q <= state_e'(kept_state);
      if (write_classical_i) classical_q <= wdata_i;
    end
  end

  assign state_o = state_q;

endmodule
