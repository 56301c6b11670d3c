// Takes the chip's console, which is too fast for a serial port, and keeps its bytes until they
// can be sent.
module cairn_console_queue #(
    parameter int unsigned AddrBits = 12
) (
    input logic clk_i,
    input logic rst_ni,

    input logic console_i,

    // A byte stays until it is taken.
    output logic       valid_o,
    output logic [7:0] byte_o,
    input  logic       ready_i,

    // A byte has found the queue full, and is lost.
    output logic overflowed_o
);

  // The reset value of the UART's DIVISOR, which the ROM leaves alone.
  localparam int unsigned ChipClocksPerBit = 4;

  logic received;
  logic [7:0] received_byte;

  cairn_uart_rx #(
      .ClocksPerBit(ChipClocksPerBit)
  ) u_rx (
      .clk_i,
      .rst_ni,
      .rx_i   (console_i),
      .valid_o(received),
      .byte_o (received_byte)
  );

  // The pointers have one bit more than an index, to tell full from empty.
  logic [AddrBits:0] head_q, tail_q;
  logic full, push, pop;
  assign full = head_q == {~tail_q[AddrBits], tail_q[AddrBits-1:0]};
  assign push = received && !full;
  assign pop  = head_q != tail_q && !valid_o;

  cairn_ram #(
      .Width(8),
      .Words(2 ** AddrBits)
  ) u_ram (
      .clk_i,
      .write_i     (push),
      .write_addr_i(tail_q[AddrBits-1:0]),
      .write_data_i(received_byte),
      .read_i      (pop),
      .read_addr_i (head_q[AddrBits-1:0]),
      .read_data_o (byte_o)
  );

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {head_q, tail_q, valid_o, overflowed_o} <= '0;
    end else begin
      if (push) tail_q <= tail_q + 1'b1;
      if (pop) head_q <= head_q + 1'b1;
      valid_o <= pop || (valid_o && !ready_i);
      if (received && full) overflowed_o <= 1'b1;
    end
  end

endmodule
