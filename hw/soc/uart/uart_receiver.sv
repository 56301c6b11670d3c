// Receives frames by sampling the line 16 times in each bit.
module uart_receiver (
    input logic clk_i,
    input logic rst_ni,

    input logic       enable_i,
    input logic       tick_i,
    input logic       parity_i,
    input logic       odd_i,
    input logic [1:0] break_level_i,

    input logic line_i,

    output logic idle_o,
    // In the middle of each bit, and at that rate between frames.
    output logic bit_tick_o,

    // Each for one cycle. A frame with an error gives no byte.
    output logic       valid_o,
    output logic [7:0] byte_o,
    output logic       frame_error_o,
    output logic       parity_error_o,
    output logic       break_o
);

  logic [3:0] ticks_q, bits_left_q, frame_bits;
  logic [8:0] bits_q;
  assign frame_bits = 4'd10 + 4'(parity_i);
  assign idle_o = bits_left_q == '0;
  assign bit_tick_o = enable_i && tick_i && &ticks_q;

  // The line now holds the stop bit.
  logic ended;
  assign ended = bit_tick_o && bits_left_q == 4'd1;
  assign byte_o = parity_i ? bits_q[7:0] : bits_q[8:1];
  assign frame_error_o = ended && !line_i;
  assign parity_error_o = ended && parity_i && ^{bits_q, odd_i};
  assign valid_o = ended && !frame_error_o && !parity_error_o;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {ticks_q, bits_left_q, bits_q} <= '0;
    end else if (!enable_i) begin
      {ticks_q, bits_left_q} <= '0;
    end else if (idle_o && !line_i) begin
      ticks_q     <= 4'd8;
      bits_left_q <= frame_bits;
    end else begin
      if (tick_i) ticks_q <= ticks_q + 1'b1;
      if (bit_tick_o && !idle_o) begin
        bits_q      <= {line_i, bits_q[8:1]};
        // A start bit that has gone by its middle was a glitch.
        bits_left_q <= bits_left_q == frame_bits && line_i ? '0 : bits_left_q - 1'b1;
      end
    end
  end

  // A break is reported once, however long the line stays low.
  logic [4:0] low_frames_q;
  logic is_low_frame, reported_q;
  assign is_low_frame = frame_error_o && byte_o == '0;
  assign break_o = is_low_frame && !reported_q && low_frames_q + 5'd1 >= 5'd2 << break_level_i;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {low_frames_q, reported_q} <= '0;
    end else begin
      if (ended) low_frames_q <= is_low_frame && !reported_q && !break_o ? low_frames_q + 1'b1 : '0;
      reported_q <= break_o || (reported_q && !line_i);
    end
  end

endmodule
