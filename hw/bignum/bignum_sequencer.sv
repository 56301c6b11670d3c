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

  position_t position_q;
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

  task_t task_q;
  logic  task_done;

  bignum_issue u_issue (
      .clk_i,
      .run_i,
      .task_i(task_q),
      .done_o(task_done),
      .control_o
  );

  function automatic task_t resolved_task();
    return
    '{
        op: instruction.op,
        modulus: position_q.modulus,
        accepted: position_q.accepted,
        d: resolve(instruction.d),
        a: resolve(instruction.a),
        b: resolve(instruction.b),
        index: frame.index
    }
    ;
  endfunction

  // Calls, returns and modes are no tasks, so they are done while the task before them still runs.
  always_ff @(posedge clk_i) begin
    if (!run_i) begin
      position_q <= '{modulus: ModP, default: '0};
      digit_q <= '0;
      task_q <= '0;
    end else begin
      if (control_o.select.op == OpDigit) digit_q <= digit_i;
      if (task_done) task_q <= '0;
      case (instruction.op)
        OpCall: begin
          callers_q <= {callers_q[MaxCallers-2:0], frame};
          position_q.frame <= '{
              routine: routine_t'(instruction.d),
              last_index: index_t'(instruction.a),
              default: '0
          };
        end
        OpRoutine: begin
          if (frame.index == frame.last_index) begin
            callers_q <= callers_q >> $bits(frame_t);
            position_q.frame <= callers_q[0];
            position_q.frame.step <= callers_q[0].step + 1;
          end else begin
            position_q.frame.step  <= '0;
            position_q.frame.index <= frame.index + 1;
          end
        end
        OpModulus: begin
          position_q.modulus <= modulus_e'(instruction.d[0]);
          position_q.frame.step <= frame.step + 1;
        end
        OpAccept: begin
          position_q.accepted   <= 1'b1;
          position_q.frame.step <= frame.step + 1;
        end
        default: begin
          if (task_done) begin
            task_q <= resolved_task();
            // Main has no caller to return to.
            if (instruction.op != OpFinish) position_q.frame.step <= frame.step + 1;
          end
        end
      endcase
    end
  end

  assign digit_o = digit_q;

`ifndef SYNTHESIS
  function automatic logic uses_digit(operand_t operand);
    return int'(operand) >= Digit;
  endfunction

  DigitKnownBeforeUse_A :
  assert property (@(posedge clk_i) disable iff (!run_i) task_done && (uses_digit(
      instruction.a
  ) || uses_digit(
      instruction.b
  )) |-> task_q.op != OpDigit && control_o.select.op != OpDigit);
`endif

endmodule
