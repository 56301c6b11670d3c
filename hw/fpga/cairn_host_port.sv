// A board's reset and serial port. The port is the loader's until that locks, and then the console's.
module cairn_host_port
  import cairn_soc_pkg::*;
#(
    parameter int unsigned ClocksPerBit = 25,
    parameter int unsigned StoredSlotAddrBits = 16,
    parameter int unsigned SilenceBits = 23
) (
    input logic clk_i,

    // The board's pins. Neither input need be synchronous.
    input  logic button_i,
    input  logic rx_i,
    output logic tx_o,

    output logic  chip_rst_no,
    output load_t load_o,
    input  logic  console_i,
    output logic  console_overflowed_o
);

  // Configuration clears these flip-flops, which makes the power-on reset.
  /* verilator lint_off SYNCASYNCNET */  // the synchroniser's output is the reset
  logic [1:0] released_q;
  /* verilator lint_on SYNCASYNCNET */
  logic rst_n;
  initial released_q = '0;
  always @(posedge clk_i) released_q <= {released_q[0], !button_i};
  assign rst_n = released_q[1];

  logic [1:0] rx_q;
  always_ff @(posedge clk_i or negedge rst_n) begin
    if (!rst_n) rx_q <= '1;
    else rx_q <= {rx_q[0], rx_i};
  end

  logic received, answer_valid, console_valid, tx_ready;
  logic [7:0] received_byte, answer, console_byte;

  cairn_uart_rx #(
      .ClocksPerBit(ClocksPerBit)
  ) u_rx (
      .clk_i,
      .rst_ni (rst_n),
      .rx_i   (rx_q[1]),
      .valid_o(received),
      .byte_o (received_byte)
  );

  cairn_loader #(
      .StoredSlotAddrBits(StoredSlotAddrBits),
      .SilenceBits(SilenceBits)
  ) u_loader (
      .clk_i,
      .rst_ni        (rst_n),
      .valid_i       (received),
      .byte_i        (received_byte),
      .answer_valid_o(answer_valid),
      .answer_o      (answer),
      .load_o,
      .locked_o      (chip_rst_no)
  );

  cairn_console_queue u_console (
      .clk_i,
      .rst_ni      (chip_rst_no),
      .console_i,
      .valid_o     (console_valid),
      .byte_o      (console_byte),
      .ready_i     (tx_ready),
      .overflowed_o(console_overflowed_o)
  );

  // An answer finds the transmitter free: answers are a message apart, and the chip is in reset.
  cairn_uart_tx u_tx (
      .clk_i,
      .rst_ni         (rst_n),
      .tick_i         (1'b1),
      .ticks_per_bit_i(16'(ClocksPerBit)),
      .parity_i       (1'b0),
      .odd_i          (1'b0),
      .abort_i        (1'b0),
      .valid_i        (answer_valid || console_valid),
      .byte_i         (answer_valid ? answer : console_byte),
      .ready_o        (tx_ready),
      .tx_o
  );

endmodule
