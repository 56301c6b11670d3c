// The host port with a board's pins. In place of the chip, a small memory takes the load, and then
// prints slot A, slot B and OTP on the console: once, or for ever if OTP's last byte is not blank.
module host_port_bench
  import cairn_soc_pkg::*;
(
    input logic clk_i,
    input logic button_i,

    input  logic rx_i,
    output logic tx_o,

    output logic [7:0] led_o
);

  localparam int unsigned StoredSlotAddrBits = 8;
  localparam int unsigned FlashWords = 2 ** (StoredSlotAddrBits - 1);
  localparam int unsigned Words = FlashWords + cairn_layout_pkg::kOtpSizeBytes / 4;
  typedef logic [$clog2(Words)-1:0] word_index_t;
  typedef logic [$clog2(Words)+1:0] byte_index_t;

  /* verilator lint_off SYNCASYNCNET */  // the loader's lock is the reset
  logic chip_rst_n;
  /* verilator lint_on SYNCASYNCNET */
  logic console, overflowed;
  load_t load;

  cairn_host_port #(
      .StoredSlotAddrBits(StoredSlotAddrBits),
      .SilenceBits(10)
  ) u_host_port (
      .clk_i,
      .button_i,
      .rx_i,
      .tx_o,
      .chip_rst_no         (chip_rst_n),
      .load_o              (load),
      .console_i           (console),
      .console_overflowed_o(overflowed)
  );

  logic loading, ready, printing_q, done_q, written_late_q, last, unused_addr;
  word_index_t flash_index, otp_index;
  byte_index_t printed_q;
  logic [31:0] word;
  logic [7:0] character;
  assign loading = load.to_flash || load.to_otp;
  assign flash_index = word_index_t'({load.addr[SlotAddrBits], load.addr[StoredSlotAddrBits-1:2]});
  assign otp_index = word_index_t'(FlashWords) + word_index_t'(load.addr);
  assign unused_addr = ^load.addr;
  assign last = printed_q == byte_index_t'(4 * Words - 1);

  cairn_ram #(
      .Words(Words)
  ) u_ram (
      .clk_i,
      .write_i     (loading),
      .write_addr_i(load.to_otp ? otp_index : flash_index),
      .write_data_i(load.data),
      .read_i      (1'b1),
      .read_addr_i (word_index_t'(printed_q >> 2)),
      .read_data_o (word)
  );

  // Synthesis fails unless it has kept a barrier.
  cairn_barrier #(
      .Width(8)
  ) u_barrier (
      .in_i (word[8*printed_q[1:0]+:8]),
      .out_o(character)
  );

  cairn_uart_tx u_tx (
      .clk_i,
      .rst_ni         (chip_rst_n),
      .tick_i         (1'b1),
      .abort_i        (1'b0),
      .ticks_per_bit_i(16'd4),
      .parity_i       (1'b0),
      .odd_i          (1'b0),
      .valid_i        (printing_q),
      .byte_i         (character),
      .ready_o        (ready),
      .tx_o           (console)
  );

  always_ff @(posedge clk_i or negedge chip_rst_n) begin
    if (!chip_rst_n) begin
      {printing_q, done_q, printed_q, written_late_q} <= '0;
    end else begin
      printing_q <= !done_q;
      if (printing_q && ready) begin
        printed_q <= last ? '0 : printed_q + 1'b1;
        done_q <= last && character == '0;
      end
      if (loading) written_late_q <= 1'b1;
    end
  end

  assign led_o = {overflowed, written_late_q, 4'b0, chip_rst_n, !chip_rst_n};

endmodule
