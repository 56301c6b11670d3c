// The whole chip. This file only connects its parts.
module cairn_soc
  import cairn_bus_pkg::*;
  import cairn_soc_pkg::*;
#(
    parameter bit Lockstep = 1'b1,
    // As hash_engine's Cores. The ROM needs SHA-256, bit 0.
    parameter logic [2:0] HashCores = 3'b111
) (
    input logic clk_i,
    input logic rst_ni,

    input logic [7:0] flash_wait_states_i,

    output logic    uart_tx_o,
    output status_t status_o,
    output logic    hash_busy_o,
    output logic    bignum_busy_o
);

  // The core and its two buses.

  logic alert, stop;
  window_t window;

  logic instr_req, instr_gnt, instr_rvalid, instr_err;
  logic [31:0] instr_addr, instr_rdata;
  logic data_req, data_we, data_gnt, data_rvalid, data_err;
  logic [3:0] data_be;
  logic [31:0] data_addr, data_wdata, data_rdata;

  cairn_core #(
      .Lockstep(Lockstep)
  ) u_core (
      .clk_i,
      .rst_ni,
      .instr_req_o   (instr_req),
      .instr_addr_o  (instr_addr),
      .instr_gnt_i   (instr_gnt),
      .instr_rvalid_i(instr_rvalid),
      .instr_err_i   (instr_err),
      .instr_rdata_i (instr_rdata),
      .data_req_o    (data_req),
      .data_we_o     (data_we),
      .data_be_o     (data_be),
      .data_addr_o   (data_addr),
      .data_wdata_o  (data_wdata),
      .data_gnt_i    (data_gnt),
      .data_rvalid_i (data_rvalid),
      .data_err_i    (data_err),
      .data_rdata_i  (data_rdata),
      .stop_i        (stop),
      .alert_o       (alert)
  );

  logic [31:2] instr_physical;
  logic instr_rom_req, instr_gate_req, instr_gate_refuse, instr_flash_req, instr_flash_gnt;
  logic [31:0] instr_rom_rdata, instr_flash_rdata;

  cairn_instr_bus u_instr_bus (
      .clk_i,
      .rst_ni,
      .window_i     (window),
      .req_i        (instr_req),
      .addr_i       (instr_addr),
      .gnt_o        (instr_gnt),
      .rvalid_o     (instr_rvalid),
      .err_o        (instr_err),
      .rdata_o      (instr_rdata),
      .physical_o   (instr_physical),
      .rom_req_o    (instr_rom_req),
      .rom_rdata_i  (instr_rom_rdata),
      .gate_req_o   (instr_gate_req),
      .gate_refuse_i(instr_gate_refuse),
      .flash_gnt_i  (instr_flash_gnt),
      .flash_rdata_i(instr_flash_rdata)
  );

  logic [FlashAddrBits-1:2] data_physical;
  logic data_rom_req, data_sram_req, data_flash_req, data_flash_gnt;
  logic [31:0] data_rom_rdata, data_sram_rdata, data_flash_rdata;
  reg_req_t device_req[NumDevices];
  reg_rsp_t device_rsp[NumDevices];

  cairn_data_bus u_data_bus (
      .clk_i,
      .rst_ni,
      .window_i     (window),
      .stop_i       (stop),
      .req_i        (data_req),
      .we_i         (data_we),
      .be_i         (data_be),
      .addr_i       (data_addr),
      .wdata_i      (data_wdata),
      .gnt_o        (data_gnt),
      .rvalid_o     (data_rvalid),
      .err_o        (data_err),
      .rdata_o      (data_rdata),
      .physical_o   (data_physical),
      .rom_req_o    (data_rom_req),
      .rom_rdata_i  (data_rom_rdata),
      .sram_req_o   (data_sram_req),
      .sram_rdata_i (data_sram_rdata),
      .flash_req_o  (data_flash_req),
      .flash_gnt_i  (data_flash_gnt),
      .flash_rdata_i(data_flash_rdata),
      .device_o     (device_req),
      .device_i     (device_rsp)
  );

  // The engines.

  fetch_req_t engine_req, engine_granted;
  fetch_rsp_t engine_rsp;
  logic [255:0] digest;

  hash_engine #(
      .Cores(HashCores)
  ) u_hash (
      .clk_i,
      .rst_ni,
      .reg_i   (device_req[DeviceHash]),
      .reg_o   (device_rsp[DeviceHash]),
      .fetch_o (engine_req),
      .fetch_i (engine_rsp),
      .digest_o(digest),
      .busy_o  (hash_busy_o)
  );

  bignum_engine u_bignum (
      .clk_i,
      .rst_ni,
      .reg_i   (device_req[DeviceBignum]),
      .reg_o   (device_rsp[DeviceBignum]),
      .digest_i(digest),
      .busy_o  (bignum_busy_o)
  );

  logic engine_sram_req, engine_sram_gnt, engine_flash_req, engine_flash_gnt;
  logic [31:0] engine_sram_rdata, engine_flash_rdata;

  cairn_engine_bus u_engine_bus (
      .clk_i,
      .rst_ni,
      .fetch_i      (engine_req),
      .fetch_o      (engine_rsp),
      .granted_o    (engine_granted),
      .sram_req_o   (engine_sram_req),
      .sram_gnt_i   (engine_sram_gnt),
      .sram_rdata_i (engine_sram_rdata),
      .flash_req_o  (engine_flash_req),
      .flash_gnt_i  (engine_flash_gnt),
      .flash_rdata_i(engine_flash_rdata)
  );

  // The memories.

  cairn_rom u_rom (
      .clk_i,
      .instr_req_i  (instr_rom_req),
      .instr_addr_i (instr_physical[RomAddrBits-1:2]),
      .instr_rdata_o(instr_rom_rdata),
      .data_req_i   (data_rom_req),
      .data_addr_i  (data_physical[RomAddrBits-1:2]),
      .data_rdata_o (data_rom_rdata)
  );

  cairn_sram u_sram (
      .clk_i,
      .data_req_i    (data_sram_req),
      .data_we_i     (data_we),
      .data_be_i     (data_be),
      .data_addr_i   (data_physical[SramAddrBits-1:2]),
      .data_wdata_i  (data_wdata),
      .data_rdata_o  (data_sram_rdata),
      .engine_req_i  (engine_sram_req),
      .engine_addr_i (engine_req.addr[SramAddrBits-1:2]),
      .engine_gnt_o  (engine_sram_gnt),
      .engine_rdata_o(engine_sram_rdata)
  );

  cairn_flash u_flash (
      .clk_i,
      .rst_ni,
      .wait_states_i (flash_wait_states_i),
      .data_req_i    (data_flash_req),
      .data_addr_i   (data_physical),
      .data_gnt_o    (data_flash_gnt),
      .data_rdata_o  (data_flash_rdata),
      .instr_req_i   (instr_flash_req),
      .instr_addr_i  (instr_physical[FlashAddrBits-1:2]),
      .instr_gnt_o   (instr_flash_gnt),
      .instr_rdata_o (instr_flash_rdata),
      .engine_req_i  (engine_flash_req),
      .engine_addr_i (engine_req.addr[FlashAddrBits-1:2]),
      .engine_gnt_o  (engine_flash_gnt),
      .engine_rdata_o(engine_flash_rdata)
  );

  // The small devices, and the gate.

  cairn_uart u_uart (
      .clk_i,
      .rst_ni,
      .reg_i(device_req[DeviceUart]),
      .reg_o(device_rsp[DeviceUart]),
      .tx_o (uart_tx_o)
  );

  logic [31:0] spx_enable;

  cairn_otp u_otp (
      .clk_i,
      .rst_ni,
      .reg_i       (device_req[DeviceOtp]),
      .reg_o       (device_rsp[DeviceOtp]),
      .spx_enable_o(spx_enable)
  );

  cairn_control u_control (
      .clk_i,
      .rst_ni,
      .reg_i   (device_req[DeviceControl]),
      .reg_o   (device_rsp[DeviceControl]),
      .alert_i (alert),
      .stop_o  (stop),
      .window_o(window),
      .status_o
  );

  // The alert has its own wire to the gate, so that it does not depend on the control block.
  gate u_gate (
      .clk_i,
      .rst_ni,
      .reg_i         (device_req[DeviceGate]),
      .reg_o         (device_rsp[DeviceGate]),
      .spx_enable_i  (spx_enable),
      .hashed_i      (engine_granted),
      .shut_i        (alert || stop),
      .fetch_req_i   (instr_gate_req),
      .fetch_addr_i  (instr_physical),
      .fetch_refuse_o(instr_gate_refuse),
      .flash_req_o   (instr_flash_req),
      .flash_gnt_i   (instr_flash_gnt)
  );

endmodule
