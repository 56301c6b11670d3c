// Sends a start bit, eight data bits from the lowest, and a stop bit.
module cairn_uart_tx (
    input logic clk_i,
    input logic rst_ni,

    // Read once for each byte. Zero counts as one.
    input logic [15:0] clocks_per_bit_i,

    input  logic       valid_i,
    input  logic [7:0] byte_i,
    output logic       ready_o,

    output logic tx_o
);

  logic [8:0] frame_q;
  logic [3:0] bits_left_q;
  logic [15:0] period_q, clocks_q;

  assign ready_o = bits_left_q == '0;
  assign tx_o = frame_q[0];

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      frame_q     <= '1;
      bits_left_q <= '0;
      period_q    <= '0;
      clocks_q    <= '0;
    end else if (ready_o) begin
      if (valid_i) begin
        frame_q     <= {byte_i, 1'b0};
        bits_left_q <= 4'd10;
        period_q    <= clocks_per_bit_i;
        clocks_q    <= 16'd1;
      end
    end else if (clocks_q < period_q) begin
      clocks_q <= clocks_q + 16'd1;
    end else begin
      frame_q     <= {1'b1, frame_q[8:1]};
      bits_left_q <= bits_left_q - 4'd1;
      clocks_q    <= 16'd1;
    end
  end

endmodule
