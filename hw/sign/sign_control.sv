// Decides which command may run, runs it once or twice, and only then lets its output be read.
module sign_control
  import sign_pkg::*;
  import sign_regs_pkg::*;
  import sign_sets_pkg::*;
  import sign_steps_pkg::*;
#(
    parameter logic [2:0] Cores = 3'b111
) (
    input logic clk_i,
    input logic rst_ni,

    // OpNone while the queue is empty.
    input  command_t command_i,
    output logic     takes_command_o,

    // The computation that is under way.
    output op_e           op_o,
    output logic    [3:0] set_o,
    output params_t       params_o,
    output logic          is_second_o,
    output logic          deterministic_o,
    output logic    [5:0] index_o,
    output logic          is_last_o,
    output logic          restart_o,
    input  logic          finished_i,
    input  logic          given_up_i,
    input  logic          fault_i,

    output sign__STATUS__phase_e       phase_o,
    output logic                       error_o,
    output logic                       fault_o,
    output logic                 [6:0] output_nodes_o
);

  typedef struct packed {
    op_e        op;
    logic [3:0] set;
    logic       has_key;
    logic       allows_deterministic;
    logic       signing;
    logic       once;
    logic       deterministic;
    logic       is_second;
    logic       fault;
  } mode_t;

  // Reset leaves the key registers as they were, so it starts a wipe.
  localparam mode_t Wiping = '{op: OpWipe, set: FirstShakeSet, default: '0};

  mode_t mode_d, mode_q, mode_inverse_d, mode_inverse_q;
  progress_t progress_q[2], progress;
  logic error_d, error_q;
  logic [6:0] nodes_d, nodes_q;

  assign {op_o, set_o, is_second_o} = {mode_q.op, mode_q.set, mode_q.is_second};
  assign {deterministic_o, fault_o} = {mode_q.deterministic, mode_q.fault};
  assign {error_o, output_nodes_o} = {error_q, nodes_q};
  assign params_o = params_of(mode_q.set, Cores[hash_pkg::CoreSha256], Cores[hash_pkg::CoreKeccak]);

  // Each computation keeps its own place, so that one fault cannot make both pass over a layer.
  assign progress = progress_q[mode_q.is_second];
  assign index_o = progress.index;
  assign is_last_o = progress.index ==
      (progress.in_hypertree ? 6'(params_o.top_layer) : params_o.fors_trees - 1'b1);

  always_comb begin
    if (!mode_q.has_key) phase_o = sign__STATUS__phase__NO_KEY;
    else if (!mode_q.signing) phase_o = sign__STATUS__phase__READY;
    else if (!progress.in_hypertree) phase_o = sign__STATUS__phase__FORS;
    else phase_o = sign__STATUS__phase__HYPERTREE;
  end

  /* verilator lint_off UNUSEDSIGNAL */  // reserved bits
  sign__WRITE_KEY__external__fields__out_t key;
  sign__BEGIN__external__fields__out_t     start;
  /* verilator lint_on UNUSEDSIGNAL */
  assign key   = command_i.argument;
  assign start = command_i.argument;

  // SEC_CM: SIGN.COMMAND.ORDER
  // A key is whole or absent, and a signature's parts come once each, in order.
  logic allowed;
  always_comb begin
    case (command_i.op)
      OpWipe: allowed = 1'b1;
      OpWriteKey, OpDeriveKey: allowed = !mode_q.has_key && is_built(key.SET, Cores);
      OpPublicKey: allowed = mode_q.has_key;
      // Nothing shows that R is of the message that is signed. If R were known beforehand, firmware
      // could search for messages that all use one FORS key.
      OpBegin: allowed = mode_q.has_key && (!start.DETERMINISTIC || mode_q.allows_deterministic);
      OpForsTree: allowed = phase_o == sign__STATUS__phase__FORS;
      OpSubtree: allowed = phase_o == sign__STATUS__phase__HYPERTREE;
      default: allowed = 1'b0;
    endcase
  end

  function automatic logic [6:0] nodes_of(op_e op);
    case (op)
      OpPublicKey: return 2;
      OpBegin: return 1;
      OpForsTree: return 7'(params_o.fors_height) + 1'b1;
      OpSubtree: return chains(params_o.node_words) + 7'(params_o.tree_height);
      default: return 0;
    endcase
  endfunction

  assign takes_command_o = command_i.op != OpNone && (mode_q.op == OpNone || mode_q.fault);

  // SEC_CM: SIGN.MODE.SHADOW
  // Both computations rely on the mode, so comparing them would not show a flip in it.
  logic mode_differs, is_astray;
  assign mode_differs = mode_q != ~mode_inverse_q;
  // The first computation's place chose the command, so the second's must agree with it.
  assign is_astray = mode_q.op == (progress.in_hypertree ? OpForsTree : OpSubtree);
  assign restart_o = ((fault_i || is_astray) && !mode_q.fault) || mode_differs;

  always_comb begin
    mode_d  = mode_q;
    error_d = error_q;
    nodes_d = nodes_q;

    if (takes_command_o && !mode_q.fault) begin
      nodes_d = '0;
      if (!allowed) begin
        error_d = 1'b1;
      end else if (command_i.op inside {OpForsTree, OpSubtree}) begin
        mode_d.op = command_i.op;
      end else begin
        error_d = 1'b0;
        {mode_d.op, mode_d.signing} = {command_i.op, 1'b0};
        {mode_d.once, mode_d.deterministic} = {start.ONCE, start.DETERMINISTIC};
        if (command_i.op inside {OpWriteKey, OpDeriveKey}) begin
          mode_d.set = key.SET;
          mode_d.allows_deterministic = command_i.op == OpWriteKey && key.DETERMINISTIC;
        end
        if (command_i.op inside {OpWipe, OpWriteKey}) {mode_d.once, mode_d.has_key} = 2'b10;
        if (command_i.op == OpDeriveKey) mode_d.once = 1'b0;
      end
    end else if (given_up_i) begin
      {mode_d.op, mode_d.is_second, error_d} = {OpNone, 1'b0, 1'b1};
    end else if (finished_i && !mode_q.is_second && !mode_q.once && mode_q.op != OpWipe) begin
      mode_d.is_second = 1'b1;
    end else if (finished_i) begin
      {mode_d.op, mode_d.is_second} = {OpNone, 1'b0};
      nodes_d = nodes_of(mode_q.op);
      if (mode_q.op inside {OpWriteKey, OpDeriveKey}) mode_d.has_key = 1'b1;
      if (mode_q.op == OpBegin) mode_d.signing = 1'b1;
      if (mode_q.op == OpSubtree && is_last_o) mode_d.signing = 1'b0;
    end

    if (restart_o) begin
      mode_d = Wiping;
      mode_d.fault = 1'b1;
      nodes_d = '0;
    end
  end

  cairn_barrier #(
      .Width($bits(mode_t))
  ) u_barrier (
      .in_i (~mode_d),
      .out_o(mode_inverse_d)
  );

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {mode_q, mode_inverse_q} <= {Wiping, ~Wiping};
      {error_q, nodes_q} <= '0;
      progress_q <= '{default: '0};
    end else begin
      {mode_q, mode_inverse_q} <= {mode_d, mode_inverse_d};
      {error_q, nodes_q} <= {error_d, nodes_d};
      if (finished_i) begin
        if (mode_q.op == OpBegin) progress_q[mode_q.is_second] <= '0;
        else if (is_last_o) progress_q[mode_q.is_second] <= '{in_hypertree: 1'b1, index: '0};
        else progress_q[mode_q.is_second].index <= progress.index + 1'b1;
      end
    end
  end

endmodule
