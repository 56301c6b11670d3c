// The SoC on the simulator's bench: fills its memories, and brings out what the simulator watches.
// Nothing here can disturb the chip once it runs.
module cairn_sim_top
  import cairn_soc_pkg::*;
  import integrity_pkg::*;
#(
    parameter bit Lockstep = 1'b1
) (
    input logic clk_i,
    input logic rst_ni,

    // Read once, at time zero.
    input logic [63:0] contents_i,
    input logic [7:0] flash_wait_states_i,
    input logic layer2_i,

    output logic [ 7:0] phase_o,
    output logic [ 1:0] stop_o,
    output logic [31:0] stop_code_o,
    output logic        hash_busy_o,
    output logic        bignum_busy_o,

    output logic        uart_tx_o,
    output logic        uart_idle_o,
    output logic [15:0] uart_clocks_per_bit_o,

    output logic        flash_fetch_o,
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
    output logic        asleep_o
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

  cairn_system #(
      .Lockstep(Lockstep)
  ) u_soc (
      .clk_i,
      .rst_ni,
      .layer2_i           (layer2),
      .flash_wait_states_i(flash_wait_states),
      .load_i             ('0),
      .uart_tx_o,
      .status_o           (status),
      .hash_busy_o,
      .bignum_busy_o
  );

`ifdef CAIRN_ASSERT
  cairn_system_assert u_assert (
      .clk_i,
      .rst_ni
  );
`endif

  assign phase_o = status.phase;
  assign stop_o = status.stop;
  assign stop_code_o = status.stop_code;

  assign uart_idle_o = u_soc.u_uart.empty && u_soc.u_uart.tx_ready;
  assign uart_clocks_per_bit_o = u_soc.u_uart.u_tx.period_q;

  assign flash_fetch_o = u_soc.instr_flash_gnt;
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
  assign issue_o = u_soc.u_core.u_ibex.u_ibex_core.instr_id_done;
  assign pc_o = u_soc.u_core.u_ibex.u_ibex_core.pc_id;
  assign instruction_o = u_soc.u_core.u_ibex.u_ibex_core.instr_is_compressed_id ?
      32'(u_soc.u_core.u_ibex.u_ibex_core.instr_rdata_c_id) :
      u_soc.u_core.u_ibex.u_ibex_core.instr_rdata_id;
  assign trap_pc_o = u_soc.u_core.u_ibex.u_ibex_core.csr_mepc;
  assign asleep_o = !u_soc.u_core.u_ibex.clock_en;

endmodule
