// Runs the command at the head of the queue, by handing pieces of message to a hash unit.
//
// A node hash is Address, Left, Right (for a tree node only) and Close. A unit takes it in less
// time than it needs to hash it, so the sequencer is back with the next one early.
module hash_sequencer
  import hash_pkg::*;
  import hash_regs_pkg::*;
#(
    parameter logic [2:0] Cores = 3'b111,
    parameter logic [2:0] TwoRounds = 3'b111
) (
    input logic clk_i,
    input logic rst_ni,

    input  logic     command_valid_i,
    input  command_t command_i,
    output logic     retire_o,
    // The command makes no sense.
    output logic     error_o,
    // The sequencer's own state makes no sense, which no command can cause.
    output logic     fault_o,

    input  logic        fetch_quiet_i,
    output logic        two_words_o,
    input  logic        operand_valid_i,
    input  logic [63:0] operand_i,
    input  logic        operand_last_i,
    input  logic        operands_exhausted_i,
    output logic        operand_take_o,

    output logic          piece_valid_o,
    output core_e         core_o,
    output lane_e         lane_o,
    output piece_t        piece_o,
    output node_t         node_o,
    output logic   [ 3:0] node_words_o,
    input  logic          piece_ready_i,
    input  logic          unit_idle_i,
    input  logic          digest_written_i,
    output logic   [ 3:0] word_o,
    input  logic   [63:0] digest_words_i
);

  typedef enum logic [2:0] {
    Dispatch,
    Address,
    Left,
    Right,
    Close,
    Settle,  // until the last node hash is done
    Append  // a node or digest goes to the stream
  } state_e;

  /* verilator lint_off UNUSEDSIGNAL */  // reserved bits
  hash__CONFIGURE__external__fields__out_t     configure;
  hash__BEGIN__external__fields__out_t         start;
  hash__ABSORB__external__fields__out_t        absorb;
  hash__ABSORB_DIGEST__external__fields__out_t absorb_digest;
  hash__CHAIN__external__fields__out_t         chain;
  hash__CLIMB__external__fields__out_t         climb;
  /* verilator lint_on UNUSEDSIGNAL */
  assign configure = command_i.argument;
  assign start = command_i.argument;
  assign absorb = command_i.argument;
  assign absorb_digest = command_i.argument;
  assign chain = command_i.argument;
  assign climb = command_i.argument;

  localparam core_e FirstCore = Cores[CoreSha256] ? CoreSha256 : CoreKeccak;

  state_e state_d, state_q;
  logic [3:0] word_d, word_q;
  logic [4:0] step_d, step_q;
  logic fresh_d, fresh_q;  // The node is still an operand: no hash has replaced it yet.
  // SEC_CM: HASH.OPERAND.ONCE
  // A chain that goes back to its operand has lost steps that the checksum still counts.
  logic fresh_inverse_d, fresh_inverse_q, fresh_differs;
  assign fresh_differs = fresh_q == fresh_inverse_q;
  logic [2:0] last_node_word_q;
  logic [3:0] chain_end_q;  // w - 1
  core_e core_q;

  op_e op;
  logic configure_ok, core_ok, keccak, is_pair, ascend, came_from_right;
  logic [63:0] address_data;

  assign op = command_i.op;
  assign word_o = word_q;
  assign is_pair = op == OpClimb && !fresh_q;
  assign core_ok = 1'(Cores >> configure.CORE) &&
      !(configure.CORE == CoreKeccak && configure.NODE_WORDS[0]);
  assign configure_ok = configure.NODE_WORDS inside {[4 : 8]} && configure.LG_W inside {[2 : 4]} &&
      core_ok;
  assign node_words_o = 4'(last_node_word_q) + 1'b1;

  // Above 128 bits, SHA2 sets still hash a lone node with SHA-256 (FIPS 205, section 11.2.2).
  assign keccak = Cores[CoreKeccak] && core_q == CoreKeccak;
  always_comb begin
    core_o = keccak ? CoreKeccak : FirstCore;
    if (Cores[CoreSha512] && core_q == CoreSha512 && (lane_o == LaneStream || is_pair)) begin
      core_o = CoreSha512;
    end
  end

  hash_address u_address (
      .clk_i,
      .command_i,
      .retire_i         (retire_o),
      .step_i           (step_q),
      .ascend_i         (ascend),
      .came_from_right_o(came_from_right),
      .address_o        (node_o.address),
      .compressed_i     (!keccak),
      .piece_i          (word_q[2:0]),
      .data_o           (address_data)
  );

  // A core that runs two rounds a cycle takes two words of a node at once, so that it never waits
  // for the second. Keccak's stream has only one word's XOR.
  logic fast_core;
  logic [3:0] last_word, piece_end;
  assign fast_core = 1'((TwoRounds & Cores) >> core_o);
  assign two_words_o = fast_core && !(keccak && lane_o == LaneStream) && state_q != Dispatch &&
      word_q != last_word;
  assign piece_end = word_q | 4'(two_words_o);
  assign lane_o = state_q inside {Dispatch, Append} || op == OpBegin ? LaneStream : LaneNode;

  // The piece that this state offers, and where its data comes from.
  logic offer, from_operand, sent;
  always_comb begin
    offer = 1'b1;
    from_operand = 1'b0;
    piece_o.kind = PieceData;
    piece_o.seeded = start.SEEDED;
    piece_o.midstate = start.MIDSTATE;
    piece_o.bytes = two_words_o ? 4'd8 : 4'd4;
    piece_o.data = digest_words_i;
    unique case (state_q)
      Dispatch: begin
        offer = command_valid_i && (op inside {OpBegin, OpAbsorbWord, OpFinish} ||
                                    (op == OpAbsorb && !operands_exhausted_i));
        from_operand = op == OpAbsorb;
        piece_o.data[63:32] = command_i.argument;
        if (op == OpBegin) piece_o.kind = PieceBegin;
        if (op == OpFinish) piece_o.kind = PieceFinish;
        if (op == OpAbsorb && operand_last_i && absorb.TAIL_BYTES != '0) begin
          piece_o.bytes = 4'(absorb.TAIL_BYTES);
        end
      end
      Address: begin
        piece_o.data = address_data;
        if (word_q == '0 && !keccak) piece_o.bytes = two_words_o ? 4'd6 : 4'd2;
      end
      Left: from_operand = node_o.operand_first;
      Right: from_operand = !came_from_right;
      Close: piece_o.kind = PieceFinish;
      Append: from_operand = fresh_q;
      default: offer = 1'b0;
    endcase
    if (from_operand) piece_o.data = operand_i;
  end

  assign piece_valid_o = offer && (!from_operand || operand_valid_i);
  assign sent = piece_valid_o && piece_ready_i;
  assign operand_take_o = sent && from_operand;

  assign node_o.is_pair = is_pair;
  assign node_o.operand_first = fresh_q || (is_pair && came_from_right);
  assign node_o.is_operand = from_operand;
  assign node_o.word = word_q[2:0];

  logic sent_last, appends_node, settled;
  state_e node_start;
  always_comb begin
    if (state_q == Address) last_word = keccak ? 4'd7 : 4'd5;
    else if (op == OpAbsorbDigest) last_word = absorb_digest.LONG ? 4'd15 : 4'd7;
    else last_word = 4'(last_node_word_q);
  end
  assign sent_last = sent && piece_end == last_word;
  assign node_start = keccak ? Left : Address;

  // These two commands settle just after a hash of their own, so the next digest is the one.
  assign appends_node = op == OpChain || (op == OpClimb && climb.FORS);
  assign settled = unit_idle_i || (fast_core && appends_node && digest_written_i);

  always_comb begin
    state_d  = state_q;
    word_d   = word_q;
    step_d   = step_q;
    fresh_d  = fresh_q;
    ascend   = 1'b0;
    retire_o = 1'b0;
    error_o  = 1'b0;
    fault_o  = fresh_differs;

    if (sent && state_q inside {Address, Left, Right, Append}) begin
      word_d = sent_last ? '0 : piece_end + 1'b1;
    end

    unique case (state_q)
      Dispatch:
      if (command_valid_i) begin
        fresh_d = appends_node;
        unique case (op)
          OpReset: retire_o = fetch_quiet_i && unit_idle_i;
          OpSource, OpFetch: retire_o = fetch_quiet_i;
          OpConfigure: {retire_o, error_o} = {unit_idle_i, !configure_ok};
          OpBegin: begin
            retire_o = sent && !start.ADDRESSED;
            if (sent && start.ADDRESSED) state_d = Address;
          end
          OpAbsorb: retire_o = operands_exhausted_i;
          OpAbsorbWord, OpFinish: retire_o = sent;
          OpAbsorbDigest: state_d = Settle;
          OpChain: begin
            step_d  = 5'(chain.START);
            error_o = chain.START > chain_end_q;
            state_d = chain.START < chain_end_q ? node_start : Append;
          end
          OpClimb: begin
            step_d  = climb.FORS ? 5'd0 : 5'd1;
            ascend  = !climb.FORS && climb.HEIGHT != '0;
            state_d = climb.FORS || ascend ? node_start : Settle;
          end
          default: retire_o = 1'b1;  // the address commands
        endcase
      end
      Address:
      if (sent_last) begin
        retire_o = op == OpBegin;
        state_d  = op == OpBegin ? Dispatch : Left;
      end
      Left:  if (sent_last) state_d = is_pair ? Right : Close;
      Right: if (sent_last) state_d = Close;
      Close:
      if (sent) begin
        fresh_d = 1'b0;
        step_d  = step_q + 1'b1;
        if (op == OpChain) begin
          state_d = step_d < 5'(chain_end_q) ? node_start : Settle;
        end else begin
          ascend  = step_q < climb.HEIGHT;
          state_d = ascend ? node_start : Settle;
        end
      end
      Settle:
      if (settled) begin
        retire_o = op == OpClimb && !climb.FORS;
        state_d  = retire_o ? Dispatch : Append;
      end
      Append:
      if (sent_last) begin
        retire_o = 1'b1;
        state_d  = Dispatch;
      end
      default: begin
        fault_o = 1'b1;
        state_d = Dispatch;
      end
    endcase
  end

  // The state passes through too, or synthesis would encode it anew and drop the unused value.
  logic [$bits(state_e)-1:0] kept_state_d;
  cairn_barrier #(
      .Width($bits(state_e) + 1)
  ) u_barrier (
      .in_i ({state_d, !fresh_d}),
      .out_o({kept_state_d, fresh_inverse_d})
  );

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      state_q <= Dispatch;
      word_q <= '0;
      step_q <= '0;
      fresh_q <= 1'b0;
      fresh_inverse_q <= 1'b1;
      last_node_word_q <= 3'd3;
      chain_end_q <= 4'd15;
      core_q <= FirstCore;
    end else begin
      state_q <= state_e'(kept_state_d);
      word_q <= word_d;
      step_q <= step_d;
      fresh_q <= fresh_d;
      fresh_inverse_q <= fresh_inverse_d;
      if (retire_o && op == OpConfigure && configure_ok) begin
        last_node_word_q <= 3'(configure.NODE_WORDS - 1'b1);
        chain_end_q <= ~(4'hf << configure.LG_W);
        core_q <= core_e'(configure.CORE);
      end
      if (retire_o && op == OpReset) core_q <= FirstCore;
    end
  end

endmodule
