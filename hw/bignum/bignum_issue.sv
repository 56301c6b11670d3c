// Cuts tasks into beats, and takes each beat's control through the pipeline:
//
//   read        the store gets the addresses of a and b
//   select      the ALU adds or checks them, or the multiplier takes a limb of each
//   multiply    the limbs are multiplied
//   accumulate  the product or sum joins the accumulator
//   write       the result is reduced and stored
//
// Only the read stage ever waits. That depends on addresses, and never on what the words hold.
module bignum_issue
  import bignum_base_pkg::*;
(
    input logic clk_i,
    // While this is low the pipeline is emptied.
    input logic run_i,

    // Held until the cycle of its last beat, in which done_o is high.
    input  task_t task_i,
    output logic  done_o,

    output control_t control_o
);

  typedef logic [3:0] column_t;

  // Modulo n a row also finds a quotient and multiplies n by it. The quotient comes as soon as the
  // first product is in the accumulator, and the last limb of a fills the wait for it.
  localparam column_t QuotientColumn = 3, LastOfAColumn = 4, FirstOfNColumn = 5;
  localparam column_t LastColumnModN = 8, LastColumn = 3;

  place_t row_q;
  column_t column_q;
  selection_t selection_q;
  beat_t select_q, multiply_q, accumulate_q, write_q;
  logic finds_quotient, ends_row, is_last, waiting;

  function automatic logic has_result(op_e op);
    return op inside {OpAdd, OpSub, OpMul, OpNot, OpIfZero, OpSum, OpMac};
  endfunction

  function automatic logic is_awaited(logic writes, address_t d);
    return writes && (d == task_i.a || d == task_i.b);
  endfunction

  assign finds_quotient = task_i.op == OpMul && task_i.modulus == ModN;
  assign ends_row = column_q == (finds_quotient ? LastColumnModN : LastColumn);
  assign is_last = !(task_i.op inside {OpMul, OpMac}) || (ends_row && row_q == '1);

  always_comb begin
    waiting = is_awaited(select_q.writes, select_q.d);
    waiting |= is_awaited(multiply_q.writes, multiply_q.d);
    waiting |= is_awaited(accumulate_q.writes, accumulate_q.d);
    waiting |= is_awaited(write_q.writes, write_q.d);
  end

  assign done_o = is_last && !waiting;

  function automatic beat_t next_beat();
    beat_t beat = '{
        op: task_i.op,
        modulus: task_i.modulus,
        factors: FactorsOperands,
        place: place_t'(column_q),
        ends_row: ends_row,
        writes: is_last && has_result(task_i.op),
        d: task_i.d
    };
    if (finds_quotient && column_q >= QuotientColumn) begin
      unique case (column_q)
        QuotientColumn: {beat.factors, beat.place} = {FactorsQuotient, 2'd0};
        LastOfAColumn: {beat.factors, beat.place} = {FactorsOperands, 2'd3};
        FirstOfNColumn: {beat.factors, beat.place} = {FactorsFirstOfN, 2'd0};
        default: {beat.factors, beat.place} = {FactorsRestOfN, 2'(column_q - FirstOfNColumn)};
      endcase
    end
    return beat;
  endfunction

  always_ff @(posedge clk_i) begin
    if (!run_i) begin
      row_q <= '0;
      column_q <= '0;
      selection_q <= '0;
      select_q <= '0;
      multiply_q <= '0;
      accumulate_q <= '0;
      write_q <= '0;
    end else begin
      if (ends_row) begin
        row_q <= row_q + 1;
        column_q <= '0;
      end else if (!is_last && !waiting) begin
        column_q <= column_q + 1;
      end
      selection_q <= {task_i.accepted, task_i.a, task_i.b, row_q, task_i.index};
      select_q <= waiting ? '0 : next_beat();
      multiply_q <= select_q;
      accumulate_q <= multiply_q;
      write_q <= accumulate_q;
    end
  end

  // The store keeps a and b for the rest of a multiplication's beats.
  assign control_o = '{
          read: task_i.op != OpNone && row_q == '0 && column_q == '0 && !waiting,
          read_a: task_i.a,
          read_b: task_i.b,
          selection: selection_q,
          select: select_q,
          multiply: multiply_q,
          accumulate: accumulate_q,
          write: write_q
      };

`ifndef SYNTHESIS
  // The quotient's path counts on a row's beats being in consecutive cycles.
  MultiplicationNeverWaitsMidway_A :
  assert property (@(posedge clk_i) waiting |-> row_q == '0 && column_q == '0);

  QuotientReadyWhenTaken_A :
  assert property (@(posedge clk_i) disable iff (!run_i)
      select_q.factors == FactorsFirstOfN |-> accumulate_q.factors == FactorsQuotient);
`endif

endmodule
