// One program as a read-only table, addressed by routine and step.
module bignum_program
  import bignum_base_pkg::*;
#(
    parameter int Length = 1,
    parameter instruction_t Code[Length] = '{default: '0}
) (
    input  logic         fetch_i,
    input  routine_t     routine_i,
    input  step_t        step_i,
    output instruction_t instruction_o
);

  typedef logic [$clog2(Length)-1:0] line_t;
  typedef line_t entries_t[2**$bits(routine_t)];

  function automatic entries_t find_entries();
    entries_t entries = '{default: '0};
    for (int line = Length - 1; line >= 0; line--) begin
      if (Code[line].op == OpRoutine) entries[routine_t'(Code[line].d)] = line_t'(line + 1);
    end
    return entries;
  endfunction

  localparam entries_t Entries = find_entries();

  assign instruction_o = fetch_i ? Code[Entries[routine_i]+line_t'(step_i)] : '0;

endmodule
