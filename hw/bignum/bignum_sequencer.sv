// Steps through a program, and tells the datapath what to do in each cycle.
module bignum_sequencer
  import bignum_base_pkg::*;
(
    input logic clk_i,

    input logic             start_i,
    input algorithm_e       algorithm_i,
    input logic             run_i,
    input logic       [3:0] digit_i,

    output control_t control_o
);

  // One running routine.
  typedef struct packed {
    routine_t routine;
    step_t    step;
    index_t   index;
    index_t   last_index;
  } frame_t;

  typedef struct packed {
    algorithm_e algorithm;
    modulus_e   modulus;
    logic [3:0] digit;
    row_t       row;
    column_t    column;
    frame_t     frame;
  } position_t;

  // RSA goes deepest: Main, Square, Multiply and MultiplyRow are all waiting while AddProduct runs.
  localparam int MaxCallers = 4;

  position_t position_d, position_q;
  frame_t [MaxCallers-1:0] callers_q;  // the nearest first
  frame_t frame;
  instruction_t ecdsa_instruction, rsa_instruction, instruction;

  assign frame = position_q.frame;

  bignum_program #(
      .Length(bignum_ecdsa_pkg::Length),
      .Code  (bignum_ecdsa_pkg::Code)
  ) u_ecdsa (
      .fetch_i      (run_i && position_q.algorithm == AlgorithmEcdsa),
      .routine_i    (frame.routine),
      .step_i       (frame.step),
      .instruction_o(ecdsa_instruction)
  );

  bignum_program #(
      .Length(bignum_rsa_pkg::Length),
      .Code  (bignum_rsa_pkg::Code)
  ) u_rsa (
      .fetch_i      (run_i && position_q.algorithm == AlgorithmRsa),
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
      Digit:      return base + address_t'(position_q.digit);
      default:    return base;
    endcase
  endfunction

  always_comb begin
    control_o = '0;
    if (run_i) begin
      control_o = '{
          op: instruction.op,
          d: resolve(instruction.d),
          a: resolve(instruction.a),
          b: resolve(instruction.b),
          modulus: position_q.modulus,
          row: position_q.row,
          column: position_q.column,
          index: frame.index
      };
    end
  end

  logic multiplying, calling, returning;
  column_t last_column;

  assign multiplying = instruction.op inside {OpMul, OpMac} && position_q.row != FinishRow;
  assign calling = instruction.op == OpCall;
  assign returning = instruction.op == OpRoutine && frame.index == frame.last_index;
  assign last_column = instruction.op == OpMul && position_q.modulus == ModN ?
      2 * QuotientColumn : QuotientColumn - 1;

  always_comb begin
    position_d = position_q;
    if (multiplying && position_q.column != last_column) begin
      position_d.column = position_q.column + 1;
    end else if (multiplying) begin
      position_d.column = '0;
      position_d.row = position_q.row + 1;
    end else if (calling) begin
      position_d.frame = '0;
      position_d.frame.routine = routine_t'(instruction.d);
      position_d.frame.last_index = index_t'(instruction.a);
    end else if (returning) begin
      position_d.frame = callers_q[0];
      position_d.frame.step = callers_q[0].step + 1;
    end else if (instruction.op == OpRoutine) begin
      position_d.frame.step  = '0;
      position_d.frame.index = frame.index + 1;
    end else begin
      position_d.row = '0;
      position_d.frame.step = frame.step + 1;
      if (instruction.op == OpModulus) position_d.modulus = modulus_e'(instruction.d[0]);
      if (instruction.op == OpDigit) position_d.digit = digit_i;
    end
  end

  // Nothing here is looked at before start_i, so it needs no reset.
  always_ff @(posedge clk_i) begin
    if (start_i) begin
      position_q <= '{algorithm: algorithm_i, modulus: ModP, default: '0};
    end else if (run_i) begin
      position_q <= position_d;
      if (calling) callers_q <= {callers_q[MaxCallers-2:0], frame};
      if (returning) callers_q <= callers_q >> $bits(frame_t);
    end
  end

endmodule
