// The signing build of the hash engine: makes SLH-DSA keys and signatures, and never shows the key.
//
//   port -> queue -> control -> sequencer -> vault: keys, hash units -> result
//    ^                                                                    |
//    +------------------------------- store <-----------------------------+
module sign_engine
  import cairn_bus_pkg::*;
  import sign_pkg::*;
  import sign_regs_pkg::*;
  import sign_sets_pkg::*;
#(
    // From bit 0: SHA-256, SHA-512 (which needs SHA-256) and Keccak.
    parameter logic [2:0] Cores = 3'b111,
    // Whether Keccak and its keys are in three shares. SHA-2 never is.
    parameter bit Masked = 1'b1
) (
    input logic clk_i,
    input logic rst_ni,

    input  reg_req_t reg_i,
    output reg_rsp_t reg_o,

    input entropy_t entropy_i,

    output identity_req_t identity_o,
    input  identity_rsp_t identity_i,

    // Reading STATUS would stall.
    output logic busy_o,
    // A check has failed. It stays high until reset.
    output logic alert_o
);

  localparam int unsigned LgQueueDepth = 1;

  command_t incoming, head, unused_second, command;
  logic [LgQueueDepth:0] queued;
  logic push, control_takes, sequencer_takes, wants_command;

  op_e op;
  logic [3:0] set;
  params_t params;
  logic [5:0] index;
  logic is_second, deterministic, is_last, finished, given_up, restart, error;
  sign__STATUS__phase_e phase;
  logic [6:0] output_nodes;

  store_req_t port_store, sequencer_store;
  vault_req_t vault;
  node_t stored, result, public_seed;
  logic store_done, vault_done, differs, vault_error, sequencer_fault;

  assign command = queued != '0 ? head : '{op: OpNone, argument: '0};
  assign busy_o  = !alert_o && (queued != '0 || (op != OpNone && !wants_command));

  sign_port #(
      .Cores (Cores),
      .Masked(Masked)
  ) u_port (
      .clk_i,
      .rst_ni,
      .reg_i,
      .reg_o,
      .queue_full_i  (queued[LgQueueDepth]),
      .push_o        (push),
      .command_o     (incoming),
      .busy_i        (busy_o),
      .phase_i       (phase),
      .error_i       (error),
      .fault_i       (alert_o),
      .node_words_i  (params.node_words),
      .output_nodes_i(output_nodes),
      .store_o       (port_store),
      .node_i        (stored)
  );

  hash_fifo #(
      .Width  ($bits(command_t)),
      .LgDepth(LgQueueDepth)
  ) u_queue (
      .clk_i,
      .rst_ni,
      .clear_i (1'b0),
      .push_i  (push),
      .data_i  (incoming),
      .pops_i  (2'(queued != '0 && (control_takes || sequencer_takes || head.op == OpNone))),
      .data_o  (head),
      .second_o(unused_second),
      .count_o (queued)
  );

  sign_control #(
      .Cores(Cores)
  ) u_control (
      .clk_i,
      .rst_ni,
      .command_i      (command),
      .takes_command_o(control_takes),
      .op_o           (op),
      .set_o          (set),
      .params_o       (params),
      .is_second_o    (is_second),
      .deterministic_o(deterministic),
      .index_o        (index),
      .is_last_o      (is_last),
      .restart_o      (restart),
      .finished_i     (finished),
      .given_up_i     (given_up),
      .fault_i        (differs || vault_error || sequencer_fault),
      .phase_o        (phase),
      .error_o        (error),
      .fault_o        (alert_o),
      .output_nodes_o (output_nodes)
  );

  sign_sequencer #(
      .Cores(Cores)
  ) u_sequencer (
      .clk_i,
      .rst_ni,
      .op_i           (op),
      .set_i          (set),
      .params_i       (params),
      .is_second_i    (is_second),
      .deterministic_i(deterministic),
      .index_i        (index),
      .is_last_i      (is_last),
      .restart_i      (restart),
      .finished_o     (finished),
      .given_up_o     (given_up),
      .fault_o        (sequencer_fault),
      .command_i      (command),
      .wants_command_o(wants_command),
      .takes_command_o(sequencer_takes),
      .entropy_i      (entropy_i.masks[0]),
      .identity_o,
      .identity_i,
      .store_o        (sequencer_store),
      .store_done_i   (store_done),
      .stored_i       (stored),
      .vault_o        (vault),
      .vault_done_i   (vault_done),
      .result_i       (result),
      .public_seed_o  (public_seed)
  );

  sign_vault #(
      .Cores (Cores),
      .Masked(Masked)
  ) u_vault (
      .clk_i,
      .rst_ni,
      .entropy_i,
      .sha2_i       (params.sha2),
      .node_words_i (params.node_words),
      .public_seed_i(public_seed),
      .left_i       (stored),
      .request_i    (vault),
      .done_o       (vault_done),
      .result_o     (result),
      .error_o      (vault_error)
  );

  sign_store u_store (
      .clk_i,
      .rst_ni,
      .is_second_i(is_second),
      .result_i   (result),
      .request_i  (port_store | sequencer_store),
      .done_o     (store_done),
      .node_o     (stored),
      .differs_o  (differs)
  );

endmodule
