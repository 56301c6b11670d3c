`include "cairn_regs.svh"

// The two registers that the UART has from reset. The ROM uses only these.
module uart_console
  import cairn_bus_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input  reg_req_t reg_i,
    output reg_rsp_t reg_o,

    output logic [15:0] clocks_per_bit_o,
    output logic        push_o,
    input  logic        full_i
);

  uart_regs_pkg::uart__in_t  hwif_in;
  uart_regs_pkg::uart__out_t hwif_out;
  `CAIRN_REGS(uart_regs, uart_regs_pkg::UART_REGS_MIN_ADDR_WIDTH)

  // The block announces a write once; its data stays on the bus until it is acknowledged.
  logic stalled_q, writing;
  assign writing = hwif_out.TX.req || stalled_q;
  assign push_o = writing && !full_i;
  assign hwif_in.TX.wr_ack = push_o;
  assign clocks_per_bit_o = hwif_out.DIVISOR.CLOCKS_PER_BIT.value;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) stalled_q <= 1'b0;
    else stalled_q <= writing && full_i;
  end

endmodule
