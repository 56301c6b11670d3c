// Steps through a program, and tells the datapath what to do in each cycle.
module bignum_sequencer
  import bignum_base_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input logic       start_i,
    input algorithm_e algorithm_i,
    input logic       run_i,
    input logic [3:0] digit_i,

    output control_t  control_o,
    output position_t position_o
);

  position_t position_d, position_q;
  frame_t frame;
  instruction_t ecdsa_instruction, rsa_instruction, instruction;

  assign position_o = position_q;
  assign frame = position_q.frames[0];

  bignum_program #(
      .Length(bignum_ecdsa_pkg::Length),
      .Code  (bignum_ecdsa_pkg::Code)
  ) u_ecdsa (
      .routine_i    (frame.routine),
      .step_i       (frame.step),
      .instruction_o(ecdsa_instruction)
  );

  bignum_program #(
      .Length(bignum_rsa_pkg::Length),
      .Code  (bignum_rsa_pkg::Code)
  ) u_rsa (
      .routine_i    (frame.routine),
      .step_i       (frame.step),
      .instruction_o(rsa_instruction)
  );

  assign instruction = position_q.algorithm == AlgorithmRsa ? rsa_instruction : ecdsa_instruction;

  function automatic address_t resolve(operand_t operand);
    address_t base = address_t'(operand);
    unique case (int'(operand) - int'(base))
      Index:      return base + frame.index;
      OuterIndex: return base + position_q.frames[1].index;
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

  logic multiplying;
  column_t last_column;

  assign multiplying = instruction.op inside {OpMul, OpMac} && position_q.row != FinishRow;
  assign last_column = instruction.op == OpMul && position_q.modulus == ModN ?
      2 * QuotientColumn : QuotientColumn - 1;

  always_comb begin
    position_d = position_q;
    if (!run_i) begin
      // Nothing moves.
    end else if (multiplying) begin
      position_d.column = position_q.column + 1;
      if (position_q.column == last_column) begin
        position_d.column = '0;
        position_d.row = position_q.row + 1;
      end
    end else begin
      position_d.row = '0;
      position_d.frames[0].step = frame.step + 1;
      unique case (instruction.op)
        OpCall: begin
          position_d.frames = position_d.frames << $bits(frame_t);
          position_d.frames[0].routine = routine_t'(instruction.d);
          position_d.frames[0].last_index = index_t'(instruction.a);
        end
        OpRoutine: begin
          position_d.frames[0].step  = '0;
          position_d.frames[0].index = frame.index + 1;
          if (frame.index == frame.last_index) begin
            position_d.frames = position_q.frames >> $bits(frame_t);
          end
        end
        OpModulus: position_d.modulus = modulus_e'(instruction.d[0]);
        OpDigit:   position_d.digit = digit_i;
        default:   ;
      endcase
    end
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      position_q <= '0;
    end else if (start_i) begin
      position_q <= '{algorithm: algorithm_i, modulus: ModP, default: '0};
    end else if (run_i) begin
      position_q <= position_d;
    end
  end

endmodule
