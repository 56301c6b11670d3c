// Steps through a program, and tells the datapath what to do in each cycle.
module bignum_sequencer
  import bignum_base_pkg::*;
(
    input logic clk_i,

    // While this is low the sequencer waits at the start, so it needs no reset.
    input logic       run_i,
    input algorithm_e algorithm_i,
    // What the select stage finds, if it holds an OpDigit.
    input digit_t     digit_i,

    output control_t control_o,
    output digit_t   digit_o
);

  // One running routine.
  typedef struct packed {
    routine_t routine;
    step_t    step;
    index_t   index;
    index_t   last_index;
  } frame_t;

  typedef struct packed {
    logic     accepted;
    modulus_e modulus;
    frame_t   frame;
  } position_t;

  // RSA goes deepest: Main, Square, Multiply and MultiplyRow are all waiting while AddProduct runs.
  localparam int MaxCallers = 4;

  position_t position_d, position_q;
  frame_t [MaxCallers-1:0] callers_q;  // the nearest first
  digit_t digit_q;
  frame_t frame;
  instruction_t ecdsa_instruction, rsa_instruction, instruction;

  assign frame = position_q.frame;

  bignum_program #(
      .Length(bignum_ecdsa_pkg::Length),
      .Code  (bignum_ecdsa_pkg::Code)
  ) u_ecdsa (
      .fetch_i      (run_i && algorithm_i == AlgorithmEcdsa),
      .routine_i    (frame.routine),
      .step_i       (frame.step),
      .instruction_o(ecdsa_instruction)
  );

  bignum_program #(
      .Length(bignum_rsa_pkg::Length),
      .Code  (bignum_rsa_pkg::Code)
  ) u_rsa (
      .fetch_i      (run_i && algorithm_i == AlgorithmRsa),
      .routine_i    (frame.routine),
      .step_i       (frame.step),
      .instruction_o(rsa_instruction)
  );

  assign instruction = ecdsa_instruction | rsa_instruction;

  function automatic address_t resolve(operand_t operand);
    address_t base = address_t'(operand);
    unique case (int'(operand) - int'(base))
      Index:      return base + frame.index;
      OuterIndex: return base + callers_q[0].index;
      Digit:      return base + address_t'(digit_q);
      default:    return base;
    endcase
  endfunction

  // Calls, returns and modes need no beat, so they are done while the task before them still runs.
  task_t next_task;
  logic is_task, task_taken, calling, returning;

  assign is_task   = !(instruction.op inside {OpRoutine, OpCall, OpModulus, OpAccept});
  assign calling   = instruction.op == OpCall;
  assign returning = instruction.op == OpRoutine && frame.index == frame.last_index;

  always_comb begin
    next_task = '0;
    if (task_taken && is_task) begin
      next_task = '{
          op: instruction.op,
          modulus: position_q.modulus,
          accepted: position_q.accepted,
          d: resolve(instruction.d),
          a: resolve(instruction.a),
          b: resolve(instruction.b),
          index: frame.index
      };
    end
  end

  bignum_issue u_issue (
      .clk_i,
      .run_i,
      .task_i (next_task),
      .ready_o(task_taken),
      .control_o
  );

  always_comb begin
    position_d = position_q;
    if (calling) begin
      position_d.frame = '0;
      position_d.frame.routine = routine_t'(instruction.d);
      position_d.frame.last_index = index_t'(instruction.a);
    end else if (returning) begin
      position_d.frame = callers_q[0];
      position_d.frame.step = callers_q[0].step + 1;
    end else if (instruction.op == OpRoutine) begin
      position_d.frame.step  = '0;
      position_d.frame.index = frame.index + 1;
    end else if (!is_task || (task_taken && instruction.op != OpFinish)) begin
      position_d.frame.step = frame.step + 1;
      if (instruction.op == OpModulus) position_d.modulus = modulus_e'(instruction.d[0]);
      if (instruction.op == OpAccept) position_d.accepted = 1'b1;
    end
  end

  always_ff @(posedge clk_i) begin
    if (!run_i) begin
      position_q <= '{modulus: ModP, default: '0};
      digit_q <= '0;
    end else begin
      position_q <= position_d;
      if (control_o.select.op == OpDigit) digit_q <= digit_i;
      if (calling) callers_q <= {callers_q[MaxCallers-2:0], frame};
      if (returning) callers_q <= callers_q >> $bits(frame_t);
    end
  end

  assign digit_o = digit_q;

`ifndef SYNTHESIS
  function automatic logic uses_digit(operand_t operand);
    return int'(operand) >= Digit;
  endfunction

  DigitKnownBeforeUse_A :
  assert property (@(posedge clk_i) disable iff (!run_i) task_taken && (uses_digit(
      instruction.a
  ) || uses_digit(
      instruction.b
  )) |-> u_issue.task_q.op != OpDigit && control_o.select.op != OpDigit);
`endif

endmodule
