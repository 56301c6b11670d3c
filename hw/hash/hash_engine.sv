// The hash engine: a queue of short commands, run over operands that it fetches itself.
//
//   port -> queue -> sequencer -> hash units -> digest
//                       ^  ^                      |
//            fetch -----+  +----------------------+
module hash_engine
  import cairn_bus_pkg::*;
  import hash_pkg::*;
  import hash_regs_pkg::*;
#(
    // From bit 0: SHA-256, SHA-512 (which needs SHA-256) and Keccak.
    parameter logic [2:0] Cores = 3'b111,
    // The cores, in the same order, that run two rounds a cycle and not one.
    parameter logic [2:0] TwoRounds = 3'b111
) (
    input logic clk_i,
    input logic rst_ni,

    input  reg_req_t reg_i,
    output reg_rsp_t reg_o,

    output fetch_req_t fetch_o,
    input  fetch_rsp_t fetch_i,

    // The last digest's first 32 bytes, first byte at the top. The bignum engine reads it.
    output logic [255:0] digest_o,
    // A hash core is working.
    output logic         busy_o,
    // No read would stall.
    output logic         idle_o,
    // A write would stall.
    output logic         full_o,
    // A check of the engine's own state fails in this cycle. STATUS then shows ERROR too.
    output logic         alert_o
);

  // Chains differ in length. The faster the core, the more of them it takes to even that out, so
  // that neither the CPU nor the core waits for the other.
  localparam logic [2:0] FastCores = Cores & TwoRounds;
  localparam int unsigned LgQueueDepth = FastCores[CoreKeccak] ? 4 : FastCores[CoreSha256] ? 3 : 2;

  command_t incoming, command, unused_second_command;
  logic [LgQueueDepth:0] queued;
  logic push, retire;

  logic fetch_quiet, operand_valid, operand_last, operands_exhausted, operand_take, two_words;
  logic [63:0] operand;
  logic [31:0] checksum;
  logic fetch_error, command_error, sequencer_fault;

  piece_t piece;
  lane_e lane;
  core_e core;
  node_t node;
  logic [3:0] node_words;
  logic piece_valid, piece_ready;
  unit_status_t unit_status;
  logic [511:0] digest;

  hash__STATUS__status_e status_d, status_q;

  assign busy_o   = unit_status.busy;
  assign idle_o   = queued == '0 && !unit_status.busy && fetch_quiet;
  assign full_o   = queued[LgQueueDepth];
  assign alert_o  = unit_status.error || sequencer_fault;
  assign digest_o = digest[511:256];

  // The port reads only when no command is queued, so it shares the sequencer's multiplexer.
  logic [3:0] sequencer_word, word;
  logic [63:0] digest_words;
  assign word = queued != '0 ? sequencer_word : reg_i.offset[5:2];
  assign digest_words = from_word(digest[{~word[3:1], 6'b0}+:64], word[0]);

  always_comb begin
    status_d = status_q;
    if (retire && command.op == OpReset) begin
      status_d = hash__STATUS__status__EMPTY;
    end else if (fetch_error || command_error || alert_o) begin
      status_d = hash__STATUS__status__ERROR;
    end else if (unit_status.digest_written && status_q == hash__STATUS__status__EMPTY) begin
      status_d = hash__STATUS__status__VALID;
    end
  end

  logic [$bits(status_d)-1:0] kept_status_d;
  cairn_barrier #(
      .Width($bits(status_d))
  ) u_status_barrier (
      .in_i (status_d),
      .out_o(kept_status_d)
  );

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) status_q <= hash__STATUS__status__EMPTY;
    else status_q <= hash__STATUS__status_e'(kept_status_d);
  end

  hash_port u_port (
      .clk_i,
      .rst_ni,
      .reg_i,
      .reg_o,
      .queue_full_i (full_o),
      .push_o       (push),
      .command_o    (incoming),
      .idle_i       (idle_o),
      .status_i     (status_q),
      .digest_word_i(digest_words[63:32]),
      .cores_i      (Cores),
      .checksum_i   (checksum)
  );

  // A command stays at the head of the queue until it is done.
  hash_fifo #(
      .Width  ($bits(command_t)),
      .LgDepth(LgQueueDepth)
  ) u_queue (
      .clk_i,
      .rst_ni,
      .clear_i (1'b0),
      .push_i  (push),
      .data_i  (incoming),
      .pops_i  (2'(retire)),
      .data_o  (command),
      .second_o(unused_second_command),
      .count_o (queued)
  );

  hash_fetch u_fetch (
      .clk_i,
      .rst_ni,
      .command_i      (command),
      .retire_i       (retire),
      .quiet_o        (fetch_quiet),
      .fetch_o,
      .fetch_i,
      .two_words_i    (two_words),
      .operand_valid_o(operand_valid),
      .operand_o      (operand),
      .last_o         (operand_last),
      .exhausted_o    (operands_exhausted),
      .take_i         (operand_take),
      .error_o        (fetch_error)
  );

  hash_sequencer #(
      .Cores(Cores),
      .TwoRounds(TwoRounds)
  ) u_sequencer (
      .clk_i,
      .rst_ni,
      .command_valid_i     (queued != '0),
      .command_i           (command),
      .retire_o            (retire),
      .error_o             (command_error),
      .fault_o             (sequencer_fault),
      .fetch_quiet_i       (fetch_quiet),
      .two_words_o         (two_words),
      .operand_valid_i     (operand_valid),
      .operand_i           (operand),
      .operand_last_i      (operand_last),
      .operands_exhausted_i(operands_exhausted),
      .operand_take_o      (operand_take),
      .piece_valid_o       (piece_valid),
      .core_o              (core),
      .node_o              (node),
      .node_words_o        (node_words),
      .lane_o              (lane),
      .piece_o             (piece),
      .piece_ready_i       (piece_ready),
      .unit_idle_i         (!unit_status.busy),
      .digest_written_i    (unit_status.digest_written),
      .word_o              (sequencer_word),
      .digest_words_i      (digest_words)
  );

  hash_units #(
      .Cores(Cores),
      .TwoRounds(TwoRounds)
  ) u_units (
      .clk_i,
      .rst_ni,
      .piece_valid_i(piece_valid),
      .core_i       (core),
      .lane_i       (lane),
      .piece_i      (piece),
      .piece_ready_o(piece_ready),
      .node_i       (node),
      .node_words_i (node_words),
      .status_o     (unit_status),
      .digest_o     (digest)
  );

  hash_checksum u_checksum (
      .clk_i,
      .command_i      (command),
      .retire_i       (retire),
      .node_hashed_i  (unit_status.node_hashed),
      .fetch_granted_i(fetch_o.valid && fetch_i.grant),
      .fetch_address_i(fetch_o.addr),
      .checksum_o     (checksum)
  );

endmodule
