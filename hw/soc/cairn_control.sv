`include "cairn_regs.svh"

// The progress code, the windows, and the three ways in which the core stops until reset.
module cairn_control
  import cairn_bus_pkg::*;
  import cairn_soc_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input  reg_req_t reg_i,
    output reg_rsp_t reg_o,

    input  logic    alert_i,
    output logic    stop_o,
    output window_t window_o,
    output status_t status_o
);

  control_regs_pkg::control__in_t  hwif_in;
  control_regs_pkg::control__out_t hwif_out;
  `CAIRN_REGS(control_regs, control_regs_pkg::CONTROL_REGS_MIN_ADDR_WIDTH)

  assign hwif_in.HALT.wr_ack = hwif_out.HALT.req;
  assign hwif_in.EXIT.wr_ack = hwif_out.EXIT.req;

  stop_e stop_q;
  logic [31:0] stop_code_q;

  // The first cause stands.
  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      stop_q      <= StopNone;
      stop_code_q <= '0;
    end else if (!stop_o) begin
      if (alert_i) begin
        stop_q <= StopAlert;
      end else if (hwif_out.HALT.req) begin
        stop_q      <= StopHalt;
        stop_code_q <= hwif_out.HALT.wr_data.FAULT;
      end else if (hwif_out.EXIT.req) begin
        stop_q      <= StopExit;
        stop_code_q <= hwif_out.EXIT.wr_data.STATUS;
      end
    end
  end

  assign stop_o = stop_q != StopNone;
  assign window_o = '{
          enable: hwif_out.WINDOW.ENABLE.value,
          slot: hwif_out.WINDOW.SLOT.value,
          owner_enable: hwif_out.WINDOW.OWNER_ENABLE.value,
          owner_slot: hwif_out.WINDOW.OWNER_SLOT.value
      };
  assign status_o = '{phase: hwif_out.PHASE.CODE.value, stop: stop_q, stop_code: stop_code_q};

endmodule
