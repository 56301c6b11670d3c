`include "cairn_regs.svh"

// The console: a queue of bytes in front of a serial transmitter.
module cairn_uart
  import cairn_bus_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input  reg_req_t reg_i,
    output reg_rsp_t reg_o,

    output logic tx_o
);

  localparam int unsigned QueueAddrBits = 5;

  uart_regs_pkg::uart__in_t  hwif_in;
  uart_regs_pkg::uart__out_t hwif_out;
  `CAIRN_REGS(uart_regs, uart_regs_pkg::UART_REGS_MIN_ADDR_WIDTH)

  // The pointers have one bit more than an index, to tell full from empty.
  logic [7:0] queue_q[2**QueueAddrBits];
  logic [QueueAddrBits:0] head_q, tail_q;
  logic empty, full;
  assign empty = head_q == tail_q;
  assign full  = head_q == {~tail_q[QueueAddrBits], tail_q[QueueAddrBits-1:0]};

  // The block announces a write once; its data stays on the bus until it is acknowledged.
  logic stalled_q, writing, push, tx_ready;
  assign writing = hwif_out.TX.req || stalled_q;
  assign push = writing && !full;
  assign hwif_in.TX.wr_ack = push;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      stalled_q <= 1'b0;
      head_q    <= '0;
      tail_q    <= '0;
    end else begin
      stalled_q <= writing && full;
      if (push) tail_q <= tail_q + 1'b1;
      if (tx_ready && !empty) head_q <= head_q + 1'b1;
    end
  end

  always_ff @(posedge clk_i) begin
    if (push) queue_q[tail_q[QueueAddrBits-1:0]] <= hwif_out.TX.wr_data.BYTE;
  end

  cairn_uart_tx u_tx (
      .clk_i,
      .rst_ni,
      .clocks_per_bit_i(hwif_out.DIVISOR.CLOCKS_PER_BIT.value),
      .valid_i         (!empty),
      .byte_i          (queue_q[head_q[QueueAddrBits-1:0]]),
      .ready_o         (tx_ready),
      .tx_o
  );

endmodule
