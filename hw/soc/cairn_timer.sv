`include "cairn_regs.svh"

// OpenTitan's timer.
module cairn_timer
  import cairn_bus_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input  reg_req_t reg_i,
    output reg_rsp_t reg_o,

    output logic interrupt_o
);

  rv_timer_regs_pkg::rv_timer__in_t  hwif_in;
  rv_timer_regs_pkg::rv_timer__out_t hwif_out;
  `CAIRN_REGS(rv_timer_regs, rv_timer_regs_pkg::RV_TIMER_REGS_MIN_ADDR_WIDTH)

  logic [63:0] now, compare;
  logic [11:0] clocks_q;
  logic active, tick, expired, compare_written;
  assign now = {hwif_out.TIMER_V_UPPER0.V.value, hwif_out.TIMER_V_LOWER0.V.value};
  assign compare = {hwif_out.COMPARE_UPPER0_0.V.value, hwif_out.COMPARE_LOWER0_0.V.value};
  assign active = hwif_out.CTRL.ACTIVE.value;
  assign tick = active && clocks_q >= hwif_out.CFG0.PRESCALE.value;
  assign expired = active && now >= compare;
  assign compare_written = hwif_out.COMPARE_LOWER0_0.V.swmod || hwif_out.COMPARE_UPPER0_0.V.swmod;

  assign {hwif_in.TIMER_V_UPPER0.V.next, hwif_in.TIMER_V_LOWER0.V.next} =
      now + 64'(hwif_out.CFG0.STEP.value);
  assign hwif_in.TIMER_V_LOWER0.V.we = tick;
  assign hwif_in.TIMER_V_UPPER0.V.we = tick;
  assign hwif_in.INTR_STATE0.IS.we = expired || compare_written || hwif_out.INTR_TEST0.T.value;
  assign hwif_in.INTR_STATE0.IS.next = !compare_written;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {clocks_q, interrupt_o} <= '0;
    end else begin
      clocks_q <= active && !tick ? clocks_q + 1'b1 : '0;
      interrupt_o <= hwif_out.INTR_STATE0.IS.value && hwif_out.INTR_ENABLE0.IE.value;
    end
  end

endmodule
