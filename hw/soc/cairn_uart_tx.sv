// Sends a start bit, eight data bits from the lowest, a parity bit if asked, and a stop bit.
module cairn_uart_tx (
    input logic clk_i,
    input logic rst_ni,

    input logic tick_i,
    input logic abort_i,

    // Read once for each byte. Zero ticks count as one.
    input logic [15:0] ticks_per_bit_i,
    input logic        parity_i,
    input logic        odd_i,

    input  logic       valid_i,
    input  logic [7:0] byte_i,
    output logic       ready_o,

    output logic tx_o
);

  logic [9:0] frame_q;
  logic [3:0] bits_left_q;
  logic [15:0] period_q, ticks_q;

  assign ready_o = bits_left_q == '0;
  assign tx_o = frame_q[0];

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      frame_q     <= '1;
      bits_left_q <= '0;
      period_q    <= '0;
      ticks_q     <= '0;
    end else if (ready_o) begin
      if (valid_i) begin
        frame_q     <= {!parity_i || ^{byte_i, odd_i}, byte_i, 1'b0};
        bits_left_q <= 4'd10 + 4'(parity_i);
        period_q    <= ticks_per_bit_i;
        ticks_q     <= 16'd1;
      end
    end else if (abort_i) begin
      frame_q     <= '1;
      bits_left_q <= '0;
    end else if (tick_i && ticks_q < period_q) begin
      ticks_q <= ticks_q + 16'd1;
    end else if (tick_i) begin
      frame_q     <= {1'b1, frame_q[9:1]};
      bits_left_q <= bits_left_q - 4'd1;
      ticks_q     <= 16'd1;
    end
  end

endmodule
