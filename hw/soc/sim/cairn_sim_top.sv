// The SoC on the simulator's bench: fills its memories, and brings out what the simulator watches.
// Only the UART's pin and the debug port reach the chip once it runs.
module cairn_sim_top
  import cairn_soc_pkg::*;
  import integrity_pkg::*;
#(
    parameter bit Lockstep = 1'b1
) (
    input logic clk_i,
    input logic rst_ni,

`ifdef CAIRN_SIGNING
    // The same clock, but that it may go on alone while the core waits for the signing engine.
    input  logic sign_clk_i,
    output logic sign_awaited_o,
`endif

    // Read once, at time zero.
    input logic [63:0] contents_i,
    input logic [7:0] flash_wait_states_i,
    input logic layer2_i,

    output logic [ 7:0] phase_o,
    output logic [ 1:0] stop_o,
    output logic [31:0] stop_code_o,
    output logic        hash_busy_o,
    output logic        bignum_busy_o,

    // The far end of the UART follows the chip's own rate and parity.
    input  logic        uart_rx_i,
    output logic        uart_tx_o,
    output logic        uart_idle_o,
    output logic        uart_tx_tick_o,
    output logic [15:0] uart_ticks_per_bit_o,
    output logic        uart_rx_tick_o,
    output logic        uart_parity_o,
    output logic        uart_odd_o,
    output logic        uart_listening_o,
    output logic        uart_has_room_o,

    output logic        flash_fetch_o,
    output logic        entered_o,
    output logic [31:0] fetch_addr_o,

    output logic        access_o,
    output logic        access_write_o,
    output logic        access_error_o,
    output logic [ 3:0] access_bytes_o,
    output logic [31:0] access_addr_o,
    output logic [31:0] access_data_o,

    output logic        issue_o,
    output logic [31:0] pc_o,
    output logic [31:0] instruction_o,
    output logic [31:0] trap_pc_o,
    output logic        asleep_o,

    // The core has taken a trap, or left one.
    output logic trapped_o,
    output logic returned_o,
    // Whether an interrupt that mie allows may come by itself, or by a typed byte.
    output logic may_wake_o,
    output logic may_wake_on_input_o,
    output logic takes_interrupts_o,

    input  logic        debug_strobe_i,
    input  logic [ 2:0] debug_operation_i,
    input  logic [31:0] debug_addr_i,
    input  logic [31:0] debug_data_i,
    output logic [31:0] debug_data_o,
    // The next instruction, whether it begins in this cycle, and whether all before it have ended.
    output logic [31:0] next_pc_o,
    output logic        begins_o,
    output logic        drained_o
);

  import "DPI-C" pure function int unsigned cairn_sim_word(
    longint unsigned contents,
    int unsigned addr
  );

  // Logic that depends on an input is evaluated again on both edges, so the chip gets a copy.
  logic [7:0] flash_wait_states;
  logic layer2;

  function automatic word_t stored(logic [31:0] addr);
    return bind_to(addr[31:2], 1'b0, encode(cairn_sim_word(contents_i, addr)));
  endfunction

  initial begin
    flash_wait_states = flash_wait_states_i;
    layer2 = layer2_i;
    foreach (u_soc.u_rom.u_ram.words_q[i]) begin
      u_soc.u_rom.u_ram.words_q[i] = stored(RomBase + 4 * i);
    end
    foreach (u_soc.u_sram.u_ram.words_q[i]) begin
      // Where the chip initialises SRAM, the bench leaves no good word there.
      u_soc.u_sram.u_ram.words_q[i] = stored(SramBase + 4 * i) ^ 39'(layer2_i);
    end
    foreach (u_soc.u_flash.u_ram.words_q[i]) begin
      u_soc.u_flash.u_ram.words_q[i] = cairn_sim_word(contents_i, FlashBase + 4 * i);
    end
    foreach (u_soc.u_otp.u_ram.words_q[i]) begin
      u_soc.u_otp.u_ram.words_q[i] = cairn_sim_word(contents_i, DeviceBase[DeviceOtp] + 4 * i);
    end
  end

  status_t status;
  logic hold;

  cairn_bus_pkg::reg_req_t sign_req;
  cairn_bus_pkg::reg_rsp_t sign_rsp;
  cairn_bus_pkg::identity_req_t identity_req;
  cairn_bus_pkg::identity_rsp_t identity_rsp;

`ifdef CAIRN_SIGNING
  localparam bit Signing = 1'b1;

  cairn_sim_signer #(
      .Masked(`CAIRN_SIGNING)
  ) u_signer (
      .clk_i(sign_clk_i),
      .rst_ni,
      .reg_i(sign_req),
      .reg_o(sign_rsp),
      .identity_o(identity_req),
      .identity_i(identity_rsp),
      .awaited_o(sign_awaited_o)
  );
`else
  localparam bit Signing = 1'b0;

  logic unused_signing;
  assign unused_signing = ^{sign_req, identity_rsp};
  assign {sign_rsp, identity_req} = '0;
`endif

  cairn_system #(
      .Lockstep(Lockstep),
      .Signing (Signing)
  ) u_soc (
      .clk_i,
      .rst_ni,
      .layer2_i           (layer2),
      .flash_wait_states_i(flash_wait_states),
      .load_i             ('0),
      .hold_i             (hold),
      .uart_rx_i,
      .uart_tx_o,
      .status_o           (status),
      .hash_busy_o,
      .bignum_busy_o,
      .sign_o             (sign_req),
      .sign_i             (sign_rsp),
      .identity_i         (identity_req),
      .identity_o         (identity_rsp)
  );

`ifdef CAIRN_DEBUG
  cairn_debug_port #(
      .Lockstep(Lockstep)
  ) u_debug (
      .strobe_i   (debug_strobe_i),
      .operation_i(debug_operation_i),
      .addr_i     (debug_addr_i),
      .data_i     (debug_data_i),
      .data_o     (debug_data_o),
      .hold_o     (hold)
  );
`else
  logic unused_debug;
  assign unused_debug = ^{debug_strobe_i, debug_operation_i, debug_addr_i, debug_data_i};
  assign {hold, debug_data_o} = '0;
`endif

`ifdef CAIRN_ASSERT
  cairn_system_assert u_assert (
      .clk_i,
      .rst_ni
  );
`endif

  assign phase_o = status.phase;
  assign stop_o = status.stop;
  assign stop_code_o = status.stop_code;

  `define UART u_soc.u_uart.u_core
  `define TIMER u_soc.u_timer
  `define CORE u_soc.u_core.u_ibex.u_ibex_core

  logic has_rate;
  assign has_rate = `UART.hwif_out.CTRL.NCO.value != '0;
  assign uart_idle_o = (`UART.tx_ready && (`UART.tx_empty || !`UART.tx_on)) ||
      (`UART.by_nco_q && !has_rate);
  assign uart_tx_tick_o = `UART.u_tx.tick_i;
  assign uart_ticks_per_bit_o = `UART.by_nco_q ? `UART.TicksPerBit : `UART.u_tx.period_q;
  assign uart_rx_tick_o = `UART.tick_q;
  assign uart_parity_o = `UART.parity;
  assign uart_odd_o = `UART.hwif_out.CTRL.PARITY_ODD.value;
  assign uart_listening_o = `UART.rx_on && has_rate && !`UART.hwif_out.CTRL.SLPBK.value;
  assign uart_has_room_o = !`UART.rx_full;

  assign flash_fetch_o = u_soc.instr_flash_gnt;
  assign entered_o = u_soc.entered;
  assign fetch_addr_o = {u_soc.instr_gate_addr, 2'b00};

  // The core's accesses to a device, and its stores to SRAM, as they are served.
  assign access_o = u_soc.held_served ||
      (u_soc.data_sram_gnt && u_soc.memory_we && !u_soc.image_busy);
  assign access_write_o = u_soc.memory_we;
  assign access_error_o = u_soc.u_data_bus.device.error;
  assign access_bytes_o = u_soc.memory_be;
  assign access_addr_o = {u_soc.u_data_bus.memory_request.addr, 2'b00};
  assign access_data_o = u_soc.memory_we ? u_soc.memory_word.data : u_soc.u_data_bus.device.rdata;

  // An instruction is issued when it leaves the execute stage.
  assign issue_o = `CORE.instr_id_done;
  assign pc_o = `CORE.pc_id;
  assign instruction_o = `CORE.instr_is_compressed_id ? 32'(`CORE.instr_rdata_c_id) :
      `CORE.instr_rdata_id;
  assign trap_pc_o = `CORE.csr_mepc;
  assign asleep_o = !u_soc.u_core.u_ibex.clock_en;

  assign trapped_o = `CORE.csr_save_cause;
  assign returned_o = `CORE.csr_restore_mret_id;

  logic timer_runs, uart_runs;
  assign timer_runs = `TIMER.active && `TIMER.hwif_out.INTR_ENABLE0.IE.value &&
      `TIMER.hwif_out.CFG0.STEP.value != '0 && !(&`TIMER.compare);
  assign uart_runs = !uart_idle_o || !`UART.rx_idle ||
      (`UART.timing && !`UART.hwif_out.INTR_STATE.RX_TIMEOUT.value);
  assign may_wake_o = `CORE.irq_pending_o || (`CORE.cs_registers_i.mie_q.irq_timer && timer_runs) ||
      (`CORE.cs_registers_i.mie_q.irq_external && uart_runs);
  assign may_wake_on_input_o = `CORE.cs_registers_i.mie_q.irq_external && uart_listening_o &&
      uart_has_room_o;
  assign takes_interrupts_o = `CORE.csr_mstatus_mie || `CORE.priv_mode_id != ibex_pkg::PRIV_LVL_M;

  assign next_pc_o = `CORE.pc_if;
  assign begins_o = `CORE.if_stage_i.instr_new_id_d && !`CORE.pc_set;
  assign drained_o = !`CORE.instr_valid_id && !`CORE.pc_set && !`CORE.if_busy &&
      !`CORE.wb_stage_i.g_writeback_stage.wb_valid_q;

endmodule
