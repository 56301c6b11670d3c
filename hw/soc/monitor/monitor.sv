// Watches each instruction that the core retires while an image is being verified.
//
// It sees an instruction two cycles late, when its effect has been had. That is soon enough, since
// the gate grants the entry point only once the monitor has seen the jump there.
module monitor
  import cairn_soc_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input logic     enable_i,
    input retired_t retired_i,
    input logic     entered_i,

    output logic handed_off_o,
    output logic alert_o
);

  localparam int unsigned StackAddrBits = 12;
  localparam logic [31:0] RomStackTop = SramBase + (1 << SramAddrBits);
  localparam logic [4:0] Ra = 5'd1, Sp = 5'd2;

  // A flip here takes a guard away, or raises an alert. Neither boots anything by itself.
  typedef enum logic [1:0] {
    Watching,
    HandedOff,
    Idle,       // accepted code is running
    Trapped     // the handler may report it, and nothing is entered again
  } state_e;

  state_e state_q;
  logic [31:0] sp_q, stack_top_q;
  logic [31:0] untrusted_q;  // a bit for each register
  logic sealed_q;

  logic load, store, jal, is_return, indirect, csr, csr_write, csr_swap, pmp;

  monitor_decoder u_decoder (
      .instruction_i(retired_i.instruction),
      .load_o       (load),
      .store_o      (store),
      .jal_o        (jal),
      .return_o     (is_return),
      .indirect_o   (indirect),
      .csr_o        (csr),
      .csr_write_o  (csr_write),
      .csr_swap_o   (csr_swap),
      .pmp_o        (pmp)
  );

  logic seen, watched, done, writes_sp, rearmed;
  assign seen = enable_i && retired_i.valid;
  assign watched = seen && state_q == Watching;
  assign done = watched && !retired_i.trap;
  assign writes_sp = retired_i.rd == Sp && !retired_i.trap;
  assign rearmed = seen && state_q == Idle && !retired_i.trap && store &&
      retired_i.addr == GateRearm[31:2];

  // SEC_CM: MONITOR.TAINT
  // A word of the image may be computed on and branched on. It never becomes an address, is never
  // stored, and never reaches a CSR.
  logic uses_untrusted, leaked;
  assign uses_untrusted = untrusted_q[retired_i.rs1] || untrusted_q[retired_i.rs2] ||
      untrusted_q[retired_i.rs3];
  assign leaked = watched && uses_untrusted &&
      (load || store || is_return || indirect || csr || writes_sp);

  // SEC_CM: MONITOR.SHADOW_STACK
  logic bad_return;

  monitor_shadow_stack #(
      .Width(31 + StackAddrBits + 1)
  ) u_stack (
      .clk_i,
      .rst_ni,
      .clear_i(rearmed),
      .call_i(done && jal && retired_i.rd == Ra),
      .return_i(done && is_return),
      .frame_i({jal ? retired_i.rd_value[31:1] : retired_i.next_pc[31:1], sp_q[StackAddrBits:0]}),
      .mismatch_o(bad_return)
  );

  // SEC_CM: MONITOR.STACK_BOUNDS
  logic bad_sp;
  assign bad_sp = done && writes_sp && stack_top_q - retired_i.rd_value > 1 << StackAddrBits;

  // SEC_CM: MONITOR.INDIRECT_JUMP
  // The one that is allowed is the last instruction before the entry point, which is a whole word.
  logic bad_jump;
  assign bad_jump = (done && indirect && retired_i.next_pc[1:0] != '0) ||
      (seen && state_q == HandedOff && !retired_i.trap);

  // SEC_CM: MONITOR.MAPPING_SEAL
  // Once ePMP has begun to be read back, neither it nor the window changes.
  logic bad_mapping;
  assign bad_mapping = done && ((csr_write && (sealed_q || !pmp || !csr_swap)) ||
                                (store && sealed_q && retired_i.addr == ControlWindow[31:2]));

  assign alert_o = leaked || bad_return || bad_sp || bad_jump || bad_mapping;
  assign handed_off_o = state_q == HandedOff;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      state_q     <= Watching;
      sp_q        <= RomStackTop;
      stack_top_q <= RomStackTop;
      untrusted_q <= '0;
      sealed_q    <= 1'b0;
    end else begin
      if (seen && writes_sp) sp_q <= retired_i.rd_value;
      if (done && retired_i.rd != '0) begin
        untrusted_q[retired_i.rd] <= load ? retired_i.addr == ImageField[31:2] : uses_untrusted;
      end
      if (done && csr && pmp && !csr_write) sealed_q <= 1'b1;

      if (rearmed) begin
        state_q     <= Watching;
        stack_top_q <= sp_q;
        untrusted_q <= '0;
        sealed_q    <= 1'b0;
      end else if (entered_i) state_q <= Idle;
      else if (seen && state_q != Idle && retired_i.trap) state_q <= Trapped;
      else if (done && indirect) state_q <= HandedOff;
    end
  end

endmodule
