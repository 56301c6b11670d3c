// Receives a start bit, eight data bits from the lowest, and a stop bit.
module cairn_uart_rx #(
    parameter int unsigned ClocksPerBit = 25
) (
    input logic clk_i,
    input logic rst_ni,

    // Synchronous to the clock.
    input logic rx_i,

    // For one cycle. A frame with no stop bit gives nothing.
    output logic       valid_o,
    output logic [7:0] byte_o
);

  typedef logic [$clog2(ClocksPerBit)-1:0] clocks_t;
  localparam logic [3:0] FrameBits = 4'd10;

  logic [3:0] bits_left_q;
  clocks_t clocks_left_q;

  assign valid_o = bits_left_q == 4'd1 && clocks_left_q == '0 && rx_i;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {bits_left_q, clocks_left_q, byte_o} <= '0;
    end else if (bits_left_q == '0) begin
      // Half a bit puts each sample in the middle of its bit.
      clocks_left_q <= clocks_t'(ClocksPerBit / 2 - 1);
      if (!rx_i) bits_left_q <= FrameBits;
    end else if (clocks_left_q != '0) begin
      clocks_left_q <= clocks_left_q - 1'b1;
    end else begin
      clocks_left_q <= clocks_t'(ClocksPerBit - 1);
      byte_o <= {rx_i, byte_o[7:1]};
      // A start bit that has gone by its middle was a glitch.
      bits_left_q <= bits_left_q == FrameBits && rx_i ? '0 : bits_left_q - 4'd1;
    end
  end

endmodule
