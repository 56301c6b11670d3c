`include "cairn_regs.svh"

// OpenTitan's UART. Until CTRL is written, it sends at the console's rate.
module uart_core
  import cairn_bus_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input  reg_req_t reg_i,
    output reg_rsp_t reg_o,

    // A push takes its byte from the bus.
    input  logic [15:0] console_clocks_per_bit_i,
    input  logic        console_push_i,
    output logic        tx_full_o,
    output logic        configured_o,

    input  logic rx_i,
    output logic tx_o,

    output logic [cairn_soc_pkg::UartInterrupts-1:0] interrupts_o
);

  localparam logic [15:0] TicksPerBit = 16'd16;

  ot_uart_regs_pkg::ot_uart__in_t  hwif_in;
  ot_uart_regs_pkg::ot_uart__out_t hwif_out;
  `CAIRN_REGS(ot_uart_regs, ot_uart_regs_pkg::OT_UART_REGS_MIN_ADDR_WIDTH)

  logic tx_on, rx_on, parity, tick_q, configured_q;
  logic [15:0] phase_q;
  assign tx_on = hwif_out.CTRL.TX.value || !configured_q;
  assign rx_on = hwif_out.CTRL.RX.value;
  assign parity = hwif_out.CTRL.PARITY_EN.value;
  assign configured_o = configured_q;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {configured_q, tick_q, phase_q} <= '0;
    end else begin
      if (hwif_out.CTRL.TX.swmod) configured_q <= 1'b1;
      {tick_q, phase_q} <= 17'(phase_q) + 17'(tx_on || rx_on ? hwif_out.CTRL.NCO.value : '0);
    end
  end

  // The transmitter. A byte that began at the console's rate ends at it.

  logic [7:0] tx_byte, tx_level;
  logic tx_empty, tx_ready, tx_line, by_nco_q, was_ready_q;

  uart_fifo #(
      .AddrBits(5)
  ) u_tx_fifo (
      .clk_i,
      .rst_ni,
      .clear_i(hwif_out.FIFO_CTRL.TXRST.value),
      .push_i (console_push_i || hwif_out.WDATA.WDATA.swmod),
      .byte_i (reg_i.wdata[7:0]),
      .pop_i  (tx_ready && tx_on),
      .byte_o (tx_byte),
      .level_o(tx_level),
      .empty_o(tx_empty),
      .full_o (tx_full_o)
  );

  cairn_uart_tx u_tx (
      .clk_i,
      .rst_ni,
      .tick_i         (tick_q || !by_nco_q),
      .abort_i        (by_nco_q && !tx_on),
      .ticks_per_bit_i(configured_q ? TicksPerBit : console_clocks_per_bit_i),
      .parity_i       (parity),
      .odd_i          (hwif_out.CTRL.PARITY_ODD.value),
      .valid_i        (!tx_empty && tx_on),
      .byte_i         (tx_byte),
      .ready_o        (tx_ready),
      .tx_o           (tx_line)
  );

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) {by_nco_q, was_ready_q} <= 2'b01;
    else {by_nco_q, was_ready_q} <= {tx_ready ? configured_q : by_nco_q, tx_ready};
  end

  // The pins. The first two samples only bring the pin to the clock.

  logic [3:0] samples_q;
  logic pin, rx_line;
  assign pin = hwif_out.CTRL.NF.value ? $countones(samples_q[3:1]) > 1 : samples_q[1];
  assign rx_line = hwif_out.CTRL.SLPBK.value ? tx_line : hwif_out.CTRL.LLPBK.value || pin;
  assign tx_o = hwif_out.CTRL.LLPBK.value ? samples_q[1] :
      hwif_out.OVRD.TXEN.value ? hwif_out.OVRD.TXVAL.value : hwif_out.CTRL.SLPBK.value || tx_line;

  logic [15:0] history_q;
  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      samples_q <= '1;
      history_q <= '0;
    end else begin
      samples_q <= {samples_q[2:0], rx_i};
      if (tick_q) history_q <= {history_q[14:0], rx_line};
    end
  end

  // The receiver.

  logic [7:0] received, rx_byte, rx_level;
  logic rx_idle, rx_valid, rx_empty, rx_full, rx_pop, bit_tick, frame_error, parity_error, rx_break;
  assign rx_pop = hwif_out.RDATA.RDATA.swacc && !reg_i.write;

  uart_receiver u_rx (
      .clk_i,
      .rst_ni,
      .enable_i      (rx_on),
      .tick_i        (tick_q),
      .parity_i      (parity),
      .odd_i         (hwif_out.CTRL.PARITY_ODD.value),
      .break_level_i (hwif_out.CTRL.RXBLVL.value),
      .line_i        (rx_line),
      .idle_o        (rx_idle),
      .bit_tick_o    (bit_tick),
      .valid_o       (rx_valid),
      .byte_o        (received),
      .frame_error_o (frame_error),
      .parity_error_o(parity_error),
      .break_o       (rx_break)
  );

  uart_fifo #(
      .AddrBits(6)
  ) u_rx_fifo (
      .clk_i,
      .rst_ni,
      .clear_i(hwif_out.FIFO_CTRL.RXRST.value),
      .push_i (rx_valid),
      .byte_i (received),
      .pop_i  (rx_pop),
      .byte_o (rx_byte),
      .level_o(rx_level),
      .empty_o(rx_empty),
      .full_o (rx_full)
  );

  logic [23:0] waited_q;
  logic timing, timed_out;
  assign timing = hwif_out.TIMEOUT_CTRL.EN.value && !rx_empty;
  assign timed_out = hwif_out.TIMEOUT_CTRL.EN.value && waited_q == hwif_out.TIMEOUT_CTRL.VAL.value;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) waited_q <= '0;
    else if (!timing || timed_out || rx_pop || (rx_valid && !rx_full)) waited_q <= '0;
    else if (bit_tick) waited_q <= waited_q + 1'b1;
  end

  // What software sees.

  assign hwif_in.STATUS.TXFULL.next = tx_full_o;
  assign hwif_in.STATUS.RXFULL.next = rx_full;
  assign hwif_in.STATUS.TXEMPTY.next = tx_empty;
  assign hwif_in.STATUS.TXIDLE.next = tx_empty && tx_ready;
  assign hwif_in.STATUS.RXIDLE.next = rx_idle;
  assign hwif_in.STATUS.RXEMPTY.next = rx_empty;
  assign hwif_in.RDATA.RDATA.next = rx_empty ? '0 : rx_byte;
  assign hwif_in.FIFO_STATUS.TXLVL.next = tx_level;
  assign hwif_in.FIFO_STATUS.RXLVL.next = rx_level;
  assign hwif_in.VAL.RX.next = history_q;

  logic [2:0] tx_mark, rx_mark;
  assign tx_mark = hwif_out.FIFO_CTRL.TXILVL.value;
  assign rx_mark = hwif_out.FIFO_CTRL.RXILVL.value;

  logic rx_above_mark, tx_below_mark;
  assign rx_above_mark = rx_level >= (rx_mark == 3'd6 ? 8'd62 : 8'd1 << rx_mark);
  assign tx_below_mark = tx_level < (tx_mark > 3'd4 ? 8'd16 : 8'd1 << tx_mark);

  // In the order of INTR_STATE.
  logic [cairn_soc_pkg::UartInterrupts-1:0] state, enabled;
  assign state = {
    tx_empty || hwif_out.INTR_TEST.TX_EMPTY.value,
    hwif_out.INTR_STATE.RX_PARITY_ERR.value,
    hwif_out.INTR_STATE.RX_TIMEOUT.value,
    hwif_out.INTR_STATE.RX_BREAK_ERR.value,
    hwif_out.INTR_STATE.RX_FRAME_ERR.value,
    hwif_out.INTR_STATE.RX_OVERFLOW.value,
    hwif_out.INTR_STATE.TX_DONE.value,
    rx_above_mark || hwif_out.INTR_TEST.RX_WATERMARK.value,
    tx_below_mark || hwif_out.INTR_TEST.TX_WATERMARK.value
  };
  assign enabled = {
    hwif_out.INTR_ENABLE.TX_EMPTY.value,
    hwif_out.INTR_ENABLE.RX_PARITY_ERR.value,
    hwif_out.INTR_ENABLE.RX_TIMEOUT.value,
    hwif_out.INTR_ENABLE.RX_BREAK_ERR.value,
    hwif_out.INTR_ENABLE.RX_FRAME_ERR.value,
    hwif_out.INTR_ENABLE.RX_OVERFLOW.value,
    hwif_out.INTR_ENABLE.TX_DONE.value,
    hwif_out.INTR_ENABLE.RX_WATERMARK.value,
    hwif_out.INTR_ENABLE.TX_WATERMARK.value
  };
  assign interrupts_o = state & enabled;

  assign hwif_in.INTR_STATE.TX_WATERMARK.next = state[0];
  assign hwif_in.INTR_STATE.RX_WATERMARK.next = state[1];
  assign hwif_in.INTR_STATE.TX_EMPTY.next = state[8];
  assign hwif_in.INTR_STATE.TX_DONE.hwset =
      (tx_empty && tx_ready && !was_ready_q) || hwif_out.INTR_TEST.TX_DONE.value;
  assign hwif_in.INTR_STATE.RX_OVERFLOW.hwset =
      (rx_valid && rx_full) || hwif_out.INTR_TEST.RX_OVERFLOW.value;
  assign hwif_in.INTR_STATE.RX_FRAME_ERR.hwset =
      frame_error || hwif_out.INTR_TEST.RX_FRAME_ERR.value;
  assign hwif_in.INTR_STATE.RX_BREAK_ERR.hwset = rx_break || hwif_out.INTR_TEST.RX_BREAK_ERR.value;
  assign hwif_in.INTR_STATE.RX_TIMEOUT.hwset = timed_out || hwif_out.INTR_TEST.RX_TIMEOUT.value;
  assign hwif_in.INTR_STATE.RX_PARITY_ERR.hwset =
      parity_error || hwif_out.INTR_TEST.RX_PARITY_ERR.value;

endmodule
