// The UART. Its first two registers are the console's until CTRL is written, and then OpenTitan's.
module cairn_uart
  import cairn_bus_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input  reg_req_t reg_i,
    output reg_rsp_t reg_o,

    input  logic rx_i,
    output logic tx_o,

    output logic [cairn_soc_pkg::UartInterrupts-1:0] interrupts_o
);

  reg_req_t console_req, core_req;
  reg_rsp_t console_rsp, core_rsp;
  logic configured, for_console, push, full;
  logic [15:0] clocks_per_bit;

  assign for_console = !configured && reg_i.offset >> uart_regs_pkg::UART_REGS_MIN_ADDR_WIDTH == '0;
  assign reg_o = for_console ? console_rsp : core_rsp;

  always_comb begin
    {console_req, core_req} = {2{reg_i}};
    console_req.valid &= for_console;
    core_req.valid &= !for_console;
  end

  uart_console u_console (
      .clk_i,
      .rst_ni,
      .reg_i           (console_req),
      .reg_o           (console_rsp),
      .clocks_per_bit_o(clocks_per_bit),
      .push_o          (push),
      .full_i          (full)
  );

  uart_core u_core (
      .clk_i,
      .rst_ni,
      .reg_i                   (core_req),
      .reg_o                   (core_rsp),
      .console_clocks_per_bit_i(clocks_per_bit),
      .console_push_i          (push),
      .tx_full_o               (full),
      .configured_o            (configured),
      .rx_i,
      .tx_o,
      .interrupts_o
  );

endmodule
