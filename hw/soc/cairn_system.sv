// The chip's parts, connected. A bench may turn layer 2 off here; cairn_soc does not.
module cairn_system
  import cairn_bus_pkg::*;
  import cairn_soc_pkg::*;
  import integrity_pkg::*;
#(
    parameter bit Lockstep = 1'b1,
    parameter logic [2:0] HashCores = 3'b111,
    parameter logic [2:0] HashTwoRounds = 3'b111,
    // Whether a signing engine is on the last four ports.
    parameter bit Signing = 1'b0,
    // For an FPGA: a quicker core, the ROM's contents, and how much of each slot there is memory for.
    parameter bit ForFpga = 1'b0,
    parameter string RomFile = "",
    parameter int unsigned StoredSlotAddrBits = SlotAddrBits
) (
    input logic clk_i,
    input logic rst_ni,

    // While it is low the chip has only the guards of the first release, and the check bits. SRAM
    // must then hold good words at reset.
    input logic layer2_i,

    input logic [7:0] flash_wait_states_i,

    // For a board that fills flash and OTP. It may write only while it holds the chip in reset.
    input load_t load_i,

    // For a bench's debugger: while it is high the core begins no instruction.
    input logic hold_i,

    input  logic    uart_rx_i,
    output logic    uart_tx_o,
    output status_t status_o,
    output logic    hash_busy_o,
    output logic    bignum_busy_o,

    output reg_req_t      sign_o,
    input  reg_rsp_t      sign_i = '0,
    input  identity_req_t identity_i = '0,
    output identity_rsp_t identity_o
);

  logic core_alert, monitor_alert, integrity_alert, alert, stop;
  logic [3:0] port_alert;
  logic [2:0] bus_alert;
  logic sram_alert;
  assign integrity_alert = |{port_alert, bus_alert, sram_alert};
  assign alert = core_alert || monitor_alert || integrity_alert;

  window_t window;
  logic entered, handed_off, rearm, verifying;
  gate_pkg::range_t stage_signed;

  // The core, its ports and its monitor.

  logic instr_req, instr_gnt, instr_rvalid, instr_err;
  logic data_req, data_we, data_gnt, data_rvalid, data_err;
  logic [3:0] data_be;
  logic [31:0] instr_addr, instr_physical, data_addr, data_physical;
  word_t instr_rdata, data_wdata, data_rdata;
  retired_t retired;
  interrupts_t interrupts;

  cairn_core #(
      .Lockstep(Lockstep),
      .ForFpga (ForFpga)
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
      .interrupts_i  (interrupts),
      .retired_o     (retired),
      .stop_i        (stop || hold_i),
      .alert_o       (core_alert)
  );

  monitor u_monitor (
      .clk_i,
      .rst_ni,
      .enable_i    (layer2_i),
      .retired_i   (retired),
      .entered_i   (entered),
      .handed_off_o(handed_off),
      .alert_o     (monitor_alert)
  );

  request_t instr_request, data_request;
  response_t instr_response, data_response;
  logic unused_bytes;
  assign instr_physical = translate(instr_addr, window);
  assign data_physical  = translate(data_addr, window);
  assign unused_bytes   = ^{instr_physical[1:0], data_physical[1:0]};

  integrity_initiator #(
      .Staged(1'b1)
  ) u_instr_port (
      .clk_i,
      .rst_ni,
      .valid_i   (instr_req),
      .write_i   (1'b0),
      .be_i      ('1),
      .addr_i    (instr_physical[31:2]),
      .wdata_i   ('0),
      .rvalid_o  (instr_rvalid),
      .error_o   (instr_err),
      .rdata_o   (instr_rdata),
      .request_o (instr_request),
      .grant_i   (instr_gnt),
      .response_i(instr_response),
      .alert_o   (port_alert[0])
  );

  integrity_initiator #(
      .Staged(1'b1)
  ) u_data_port (
      .clk_i,
      .rst_ni,
      .valid_i   (data_req),
      .write_i   (data_we),
      .be_i      (data_be),
      .addr_i    (data_physical[31:2]),
      .wdata_i   (data_wdata),
      .rvalid_o  (data_rvalid),
      .error_o   (data_err),
      .rdata_o   (data_rdata),
      .request_o (data_request),
      .grant_i   (data_gnt),
      .response_i(data_response),
      .alert_o   (port_alert[1])
  );

  // The engines, and the image controller that feeds them.

  reg_req_t device_req[NumDevices];
  reg_rsp_t device_rsp[NumDevices];
  fetch_req_t engine_req, engine_granted;
  fetch_rsp_t engine_rsp;
  logic [255:0] digest;
  // The ROM waits by stalling, and a fault in an engine's work also withholds its result.
  logic [3:0] unused_engines;

  hash_engine #(
      .Cores(HashCores),
      .TwoRounds(HashTwoRounds)
  ) u_hash (
      .clk_i,
      .rst_ni,
      .reg_i   (device_req[DeviceHash]),
      .reg_o   (device_rsp[DeviceHash]),
      .fetch_o (engine_req),
      .fetch_i (engine_rsp),
      .digest_o(digest),
      .busy_o  (hash_busy_o),
      .idle_o  (unused_engines[0]),
      .full_o  (unused_engines[1]),
      .alert_o (unused_engines[2])
  );

  bignum_engine u_bignum (
      .clk_i,
      .rst_ni,
      .reg_i   (device_req[DeviceBignum]),
      .reg_o   (device_rsp[DeviceBignum]),
      .digest_i(digest),
      .busy_o  (bignum_busy_o),
      .alert_o (unused_engines[3])
  );

  request_t engine_request, image_request;
  response_t engine_response, image_response;
  logic engine_gnt, image_gnt, image_busy, image_hashing, field_ready;
  logic [31:0] key_word;
  logic [FlashAddrBits-1:2] signature;
  pass_e image_pass;
  gate_pkg::verdicts_t verdicts;

  reg_req_t hash_taken;
  assign hash_taken = device_rsp[DeviceHash].ready ? device_req[DeviceHash] : '0;

  image_ctrl u_image (
      .clk_i,
      .rst_ni,
      .reg_i        (device_req[DeviceImage]),
      .reg_o        (device_rsp[DeviceImage]),
      .field_ready_o(field_ready),
      .busy_o       (image_busy),
      .hashing_o    (image_hashing),
      .request_o    (image_request),
      .grant_i      (image_gnt),
      .response_i   (image_response),
      .alert_o      (port_alert[2]),
      .hash_i       (hash_taken),
      .digest_i     (digest),
      .key_addr_i   (engine_request.addr[KeyStoreAddrBits-1:2]),
      .key_word_o   (key_word),
      .signature_o  (signature),
      .rearm_i      (rearm),
      .signed_i     (stage_signed),
      .pass_o       (image_pass),
      .verdicts_o   (verdicts)
  );

  cairn_engine_port u_engine_port (
      .clk_i,
      .rst_ni,
      .layer2_i,
      .signature_i(signature),
      .pass_i     (image_pass),
      .fetch_i    (engine_req),
      .fetch_o    (engine_rsp),
      .granted_o  (engine_granted),
      .request_o  (engine_request),
      .grant_i    (engine_gnt),
      .response_i (engine_response),
      .alert_o    (port_alert[3])
  );

  // The three buses.

  logic instr_rom_req, instr_gate_req, instr_gate_refuse, instr_flash_req, instr_flash_gnt, in_rom;
  logic [RomAddrBits-1:2] instr_rom_addr;
  logic [31:2] instr_gate_addr;
  logic instr_translated;
  response_t instr_rom_response, instr_flash_response;

  cairn_instr_bus u_instr_bus (
      .clk_i,
      .rst_ni,
      .request_i        (instr_request),
      .translated_i     (instr_physical != instr_addr),
      .gnt_o            (instr_gnt),
      .response_o       (instr_response),
      .alert_o          (bus_alert[0]),
      .rom_req_o        (instr_rom_req),
      .rom_addr_o       (instr_rom_addr),
      .rom_response_i   (instr_rom_response),
      .gate_req_o       (instr_gate_req),
      .gate_addr_o      (instr_gate_addr),
      .gate_translated_o(instr_translated),
      .gate_refuse_i    (instr_gate_refuse),
      .flash_gnt_i      (instr_flash_gnt),
      .flash_response_i (instr_flash_response),
      .in_rom_o         (in_rom)
  );

  logic [31:2] held_addr;
  logic held_write, held_served, data_refused;

  cairn_firewall u_firewall (
      .clk_i,
      .rst_ni,
      .layer2_i,
      .verifying_i    (verifying),
      .signed_i       (stage_signed),
      .field_ready_i  (field_ready),
      .image_hashing_i(image_hashing),
      .addr_i         (held_addr),
      .write_i        (held_write),
      .granted_i      (held_served),
      .refused_o      (data_refused)
  );

  logic [SramAddrBits-1:2] memory_addr;
  logic [FlashAddrBits-1:2] data_flash_addr;
  logic [PlicAddrBits-1:DeviceAddrBits] plic_page;
  logic memory_we;
  logic [3:0] memory_be;
  word_t memory_word;
  logic data_rom_req, data_sram_req, data_sram_gnt, data_flash_req, data_flash_gnt;
  response_t data_rom_response, data_sram_response, data_flash_response;

  cairn_data_bus #(
      .Signing(Signing)
  ) u_data_bus (
      .clk_i,
      .rst_ni,
      .stop_i          (stop),
      .core_request_i  (data_request),
      .core_gnt_o      (data_gnt),
      .core_response_o (data_response),
      .held_addr_o     (held_addr),
      .held_write_o    (held_write),
      .held_served_o   (held_served),
      .held_refused_i  (data_refused),
      .image_busy_i    (image_busy),
      .image_request_i (image_request),
      .image_gnt_o     (image_gnt),
      .image_response_o(image_response),
      .alert_o         (bus_alert[1]),
      .addr_o          (memory_addr),
      .we_o            (memory_we),
      .be_o            (memory_be),
      .word_o          (memory_word),
      .rom_req_o       (data_rom_req),
      .rom_response_i  (data_rom_response),
      .sram_req_o      (data_sram_req),
      .sram_gnt_i      (data_sram_gnt),
      .sram_response_i (data_sram_response),
      .flash_req_o     (data_flash_req),
      .flash_addr_o    (data_flash_addr),
      .flash_gnt_i     (data_flash_gnt),
      .flash_response_i(data_flash_response),
      .plic_page_o     (plic_page),
      .device_o        (device_req),
      .device_i        (device_rsp)
  );

  logic engine_sram_req, engine_sram_gnt, engine_flash_req, engine_flash_gnt;
  response_t engine_sram_response, engine_flash_response;

  cairn_engine_bus u_engine_bus (
      .clk_i,
      .rst_ni,
      .has_key_store_i (layer2_i),
      .request_i       (engine_request),
      .gnt_o           (engine_gnt),
      .response_o      (engine_response),
      .alert_o         (bus_alert[2]),
      .sram_req_o      (engine_sram_req),
      .sram_gnt_i      (engine_sram_gnt),
      .sram_response_i (engine_sram_response),
      .flash_req_o     (engine_flash_req),
      .flash_gnt_i     (engine_flash_gnt),
      .flash_response_i(engine_flash_response),
      .key_word_i      (key_word)
  );

  // The memories.

  cairn_rom #(
      .File(RomFile)
  ) u_rom (
      .clk_i,
      .rst_ni,
      .instr_req_i     (instr_rom_req),
      .instr_addr_i    (instr_rom_addr),
      .instr_response_o(instr_rom_response),
      .data_req_i      (data_rom_req),
      .data_addr_i     (memory_addr[RomAddrBits-1:2]),
      .data_response_o (data_rom_response)
  );

  cairn_sram u_sram (
      .clk_i,
      .rst_ni,
      .skip_init_i      (!layer2_i),
      .data_req_i       (data_sram_req),
      .data_we_i        (memory_we),
      .data_be_i        (memory_be),
      .data_addr_i      (memory_addr),
      .data_word_i      (memory_word),
      .data_gnt_o       (data_sram_gnt),
      .data_response_o  (data_sram_response),
      .engine_req_i     (engine_sram_req),
      .engine_addr_i    (engine_request.addr[SramAddrBits-1:2]),
      .engine_gnt_o     (engine_sram_gnt),
      .engine_response_o(engine_sram_response),
      .alert_o          (sram_alert)
  );

  cairn_flash #(
      .StoredSlotAddrBits(StoredSlotAddrBits)
  ) u_flash (
      .clk_i,
      .rst_ni,
      .load_i,
      .wait_states_i    (flash_wait_states_i),
      .data_req_i       (data_flash_req),
      .data_addr_i      (data_flash_addr),
      .data_gnt_o       (data_flash_gnt),
      .data_response_o  (data_flash_response),
      .instr_req_i      (instr_flash_req),
      .instr_addr_i     (instr_gate_addr[FlashAddrBits-1:2]),
      .instr_gnt_o      (instr_flash_gnt),
      .instr_response_o (instr_flash_response),
      .engine_req_i     (engine_flash_req),
      .engine_addr_i    (engine_request.addr[FlashAddrBits-1:2]),
      .engine_gnt_o     (engine_flash_gnt),
      .engine_response_o(engine_flash_response)
  );

  // The small devices, and the gate.

  logic [UartInterrupts-1:0] uart_interrupts;

  cairn_uart u_uart (
      .clk_i,
      .rst_ni,
      .reg_i       (device_req[DeviceUart]),
      .reg_o       (device_rsp[DeviceUart]),
      .rx_i        (uart_rx_i),
      .tx_o        (uart_tx_o),
      .interrupts_o(uart_interrupts)
  );

  cairn_timer u_timer (
      .clk_i,
      .rst_ni,
      .reg_i      (device_req[DeviceTimer]),
      .reg_o      (device_rsp[DeviceTimer]),
      .interrupt_o(interrupts.timer)
  );

  cairn_plic u_plic (
      .clk_i,
      .rst_ni,
      .page_i    (plic_page),
      .reg_i     (device_req[DevicePlic]),
      .reg_o     (device_rsp[DevicePlic]),
      .sources_i (uart_interrupts),
      .external_o(interrupts.external),
      .software_o(interrupts.software)
  );

  logic [31:0] spx_enable, life_cycle, secret_word;
  logic [2:0] secret_index;
  logic secret_req, secret_valid;

  cairn_otp #(
      .HasSecret(Signing)
  ) u_otp (
      .clk_i,
      .rst_ni,
      .load_i,
      .reg_i         (device_req[DeviceOtp]),
      .reg_o         (device_rsp[DeviceOtp]),
      .spx_enable_o  (spx_enable),
      .life_cycle_o  (life_cycle),
      .secret_req_i  (secret_req),
      .secret_index_i(secret_index),
      .secret_valid_o(secret_valid),
      .secret_word_o (secret_word)
  );

  assign sign_o = device_req[DeviceSign];
  assign device_rsp[DeviceSign] = sign_i;

  if (Signing) begin : gen_identity
    cairn_identity u_identity (
        .clk_i,
        .rst_ni,
        .identity_i,
        .identity_o,
        .secret_req_o(secret_req),
        .secret_index_o(secret_index),
        .secret_valid_i(secret_valid),
        .secret_word_i(secret_word),
        .life_cycle_i(life_cycle),
        .pass_i(image_pass),
        .digest_i(digest),
        .entered_i(entered)
    );
  end else begin : gen_no_identity
    logic unused;
    assign unused = ^{identity_i, life_cycle, secret_valid, secret_word};
    assign {identity_o, secret_req, secret_index} = '0;
  end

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
      .layer2_i,
      .reg_i             (device_req[DeviceGate]),
      .reg_o             (device_rsp[DeviceGate]),
      .in_rom_i          (in_rom),
      .spx_enable_i      (spx_enable),
      .hashed_i          (engine_granted),
      .hashed_data_i     (engine_rsp.rdata),
      .verdicts_i        (verdicts),
      .handed_off_i      (handed_off),
      .shut_i            (alert || stop),
      .fetch_req_i       (instr_gate_req),
      .fetch_addr_i      (instr_gate_addr),
      .fetch_translated_i(instr_translated),
      .fetch_refuse_o    (instr_gate_refuse),
      .flash_req_o       (instr_flash_req),
      .flash_gnt_i       (instr_flash_gnt),
      .entered_o         (entered),
      .rearm_o           (rearm),
      .verifying_o       (verifying),
      .signed_o          (stage_signed)
  );

endmodule
