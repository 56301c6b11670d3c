// A queue of bytes. It ignores a push while it is full, and a pop while it is empty.
module uart_fifo #(
    parameter int unsigned AddrBits = 5
) (
    input logic clk_i,
    input logic rst_ni,

    input logic       clear_i,
    input logic       push_i,
    input logic [7:0] byte_i,
    input logic       pop_i,

    output logic [7:0] byte_o,
    output logic [7:0] level_o,
    output logic       empty_o,
    output logic       full_o
);

  // The pointers have one bit more than an index, to tell full from empty.
  logic [7:0] bytes_q[2**AddrBits];
  logic [AddrBits:0] head_q, tail_q, level;
  assign level   = tail_q - head_q;
  assign level_o = 8'(level);
  assign empty_o = head_q == tail_q;
  assign full_o  = level[AddrBits];
  assign byte_o  = bytes_q[head_q[AddrBits-1:0]];

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {head_q, tail_q} <= '0;
    end else if (clear_i) begin
      {head_q, tail_q} <= '0;
    end else begin
      if (push_i && !full_o) tail_q <= tail_q + 1'b1;
      if (pop_i && !empty_o) head_q <= head_q + 1'b1;
    end
  end

  always_ff @(posedge clk_i) begin
    if (push_i && !full_o) bytes_q[tail_q[AddrBits-1:0]] <= byte_i;
  end

endmodule
