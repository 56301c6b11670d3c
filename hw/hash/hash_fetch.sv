// Reads operands ahead of the commands that use them.
module hash_fetch
  import cairn_bus_pkg::*;
  import hash_pkg::*;
  import hash_regs_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    // RESET, SOURCE and FETCH take effect here. They retire only while `quiet_o` is high.
    input  command_t command_i,
    input  logic     retire_i,
    output logic     quiet_o,

    output fetch_req_t fetch_o,
    input  fetch_rsp_t fetch_i,

    // Once the operands have run out they are zero and valid, so that no command can hang.
    input  logic        two_words_i,
    output logic        operand_valid_o,
    output logic [63:0] operand_o,        // The first word is the top one.
    output logic        last_o,
    output logic        exhausted_o,
    input  logic        take_i,

    output logic error_o
);

  localparam int unsigned LgDepth = 2;

  /* verilator lint_off UNUSEDSIGNAL */  // reserved bits
  hash__SOURCE__external__fields__out_t source;
  hash__FETCH__external__fields__out_t  fetch;
  /* verilator lint_on UNUSEDSIGNAL */
  assign source = command_i.argument;
  assign fetch  = command_i.argument;

  logic [31:2] address_q;
  logic [19:0] words_left_q;
  pass_e pass_q;
  // Words requested and not yet used: the queue must have room for all of them.
  logic [LgDepth:0] reserved_q, queued;
  logic [31:0] first, second;
  logic [1:0] wanted, pops;
  logic granted, drop, runs_out;

  assign fetch_o.valid = words_left_q != '0 && !reserved_q[LgDepth];
  assign fetch_o.pass = pass_q;
  assign fetch_o.addr = address_q;
  assign granted = fetch_o.valid && fetch_i.grant;
  assign quiet_o = !fetch_o.valid && reserved_q == queued;

  assign exhausted_o = words_left_q == '0 && reserved_q == '0;
  assign last_o = words_left_q == '0 && reserved_q == 1;
  assign wanted = two_words_i ? 2'd2 : 2'd1;
  assign runs_out = exhausted_o || (two_words_i && last_o);
  assign operand_valid_o = exhausted_o || queued >= (last_o ? 1 : (LgDepth + 1)'(wanted));
  assign operand_o = {exhausted_o ? '0 : swap_bytes(first), runs_out ? '0 : swap_bytes(second)};
  assign error_o = (fetch_i.rvalid && fetch_i.error) || (take_i && runs_out);

  assign pops = !take_i ? '0 : runs_out ? 2'(last_o) : wanted;
  assign drop = retire_i && command_i.op inside {OpReset, OpSource};

  hash_fifo #(
      .Width  (32),
      .LgDepth(LgDepth)
  ) u_operands (
      .clk_i,
      .rst_ni,
      .clear_i (drop),
      .push_i  (fetch_i.rvalid),
      .data_i  (fetch_i.rdata),
      .pops_i  (pops),
      .data_o  (first),
      .second_o(second),
      .count_o (queued)
  );

  always_ff @(posedge clk_i) begin
    if (retire_i && command_i.op == OpSource) address_q <= source.WORD_ADDRESS;
    else if (granted) address_q <= address_q + 1'b1;
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      words_left_q <= '0;
      reserved_q <= '0;
      pass_q <= PassNone;
    end else if (drop) begin
      words_left_q <= '0;
      reserved_q   <= '0;
    end else if (retire_i && command_i.op == OpFetch) begin
      words_left_q <= fetch.WORDS;
      pass_q <= pass_e'(fetch.PASS);
    end else begin
      if (granted) words_left_q <= words_left_q - 1'b1;
      reserved_q <= reserved_q + (LgDepth + 1)'(granted) - (LgDepth + 1)'(pops);
    end
  end

endmodule
