// One transfer over any of the four ports, with one bit flipped anywhere on its way.
//
// The outputs speak of the last cycle and this one, and hold from any state at all. The initiator,
// the three buses and SRAM are the chip's own, with SRAM cut to four words. ROM and flash are a
// source of any good word.
module integrity_proof
  import cairn_bus_pkg::*;
  import cairn_soc_pkg::*;
  import integrity_pkg::*;
(
    input logic clk_i,

    input logic [ 1:0] port_i,
    input logic        valid_i,
    input logic        write_i,
    input logic [ 3:0] be_i,
    input logic [31:2] addr_i,
    input logic [31:0] wdata_i,

    // Whatever the targets hold or do.
    input logic     [31:0] data_i,
    input logic            slow_i,
    input logic            refused_i,
    input reg_rsp_t        device_i,

    // Which bit flips. Past the last, none does.
    input logic [7:0] flip_i,

    output logic missed_o,         // never high
    output logic served_o,         // never high: a damaged request reached a target
    output logic miscount_o,       // never high: SRAM's initialisation has lost its place unnoticed
    output logic false_alert_o,    // never high
    output logic clean_transfer_o  // can be high, or a bus that did nothing would pass
);

  typedef enum logic [1:0] {
    PortInstr,
    PortData,
    PortImage,
    PortEngine
  } port_e;

  localparam int unsigned AddrBits = 4;

  // The response is flipped a cycle later than the rest.
  typedef struct packed {
    request_t    request;
    logic        grant;
    logic [31:2] addr;      // past the bus's checker, on its way to ROM or flash
    word_t       stored;
    response_t   response;
  } flips_t;

  flips_t flips;
  response_t response_flip_q;
  logic [1:0] port_q;
  assign flips = flips_t'(1) << flip_i;

  request_t sent, request;
  response_t responses[4], received;
  logic [3:0] grants;
  logic [2:0] bus_alerts;
  logic port_alert, sram_alert, rvalid, unused_error;
  word_t unused_rdata;

  assign request  = sent ^ flips.request;
  assign received = responses[port_q] ^ response_flip_q;

  integrity_initiator u_port (
      .clk_i,
      .rst_ni    (1'b1),
      .valid_i,
      .write_i,
      .be_i,
      .addr_i,
      .wdata_i   (encode(wdata_i)),
      .rvalid_o  (rvalid),
      .error_o   (unused_error),
      .rdata_o   (unused_rdata),
      .request_o (sent),
      .grant_i   (grants[port_i] ^ flips.grant),
      .response_i(received),
      .alert_o   (port_alert)
  );

  function automatic request_t on(port_e port);
    return port_i == port ? request : '0;
  endfunction

  // By bus: instructions, data, the engine.
  logic [2:0] rom_req, flash_req, flash_gnt;
  logic [1:0] sram_req, sram_gnt;
  response_t sram_responses[2], rom_q[2], flash_q[3];
  assign rom_req[2] = 1'b0;
  assign flash_gnt  = slow_i || (port_i == PortInstr && refused_i) ? '0 : flash_req;

  always_ff @(posedge clk_i) begin
    foreach (rom_q[i]) rom_q[i] <= rom_req[i] ? response(request.addr ^ flips.addr, 0, data_i) : '0;
    foreach (flash_q[i])
    flash_q[i] <= flash_gnt[i] ? response(request.addr ^ flips.addr, 0, data_i) : '0;
  end

  logic unused_in_rom;

  cairn_instr_bus u_instr_bus (
      .clk_i,
      .rst_ni          (1'b1),
      .request_i       (on(PortInstr)),
      .gnt_o           (grants[PortInstr]),
      .response_o      (responses[PortInstr]),
      .alert_o         (bus_alerts[0]),
      .rom_req_o       (rom_req[0]),
      .rom_response_i  (rom_q[0]),
      .gate_req_o      (flash_req[0]),
      .gate_refuse_i   (flash_req[0] && refused_i),
      .flash_gnt_i     (flash_gnt[0]),
      .flash_response_i(flash_q[0]),
      .in_rom_o        (unused_in_rom)
  );

  logic [FlashAddrBits-1:AddrBits] unused_addr;
  logic [AddrBits-1:2] memory_addr;
  logic memory_we;
  logic [3:0] memory_be;
  word_t memory_word;
  reg_req_t device_req[NumDevices];
  reg_rsp_t device_rsp[NumDevices];
  assign device_rsp = '{default: device_i};

  cairn_data_bus u_data_bus (
      .clk_i,
      .rst_ni          (1'b1),
      .stop_i          (1'b0),
      .core_request_i  (on(PortData)),
      .core_refused_i  (refused_i),
      .core_gnt_o      (grants[PortData]),
      .core_response_o (responses[PortData]),
      .image_busy_i    (port_i == PortImage),
      .image_request_i (on(PortImage)),
      .image_gnt_o     (grants[PortImage]),
      .image_response_o(responses[PortImage]),
      .alert_o         (bus_alerts[1]),
      .addr_o          ({unused_addr, memory_addr}),
      .we_o            (memory_we),
      .be_o            (memory_be),
      .word_o          (memory_word),
      .rom_req_o       (rom_req[1]),
      .rom_response_i  (rom_q[1]),
      .sram_req_o      (sram_req[0]),
      .sram_gnt_i      (sram_gnt[0]),
      .sram_response_i (sram_responses[0]),
      .flash_req_o     (flash_req[1]),
      .flash_gnt_i     (flash_gnt[1]),
      .flash_response_i(flash_q[1]),
      .device_o        (device_req),
      .device_i        (device_rsp)
  );

  cairn_engine_bus u_engine_bus (
      .clk_i,
      .rst_ni          (1'b1),
      .has_key_store_i (1'b1),
      .request_i       (on(PortEngine)),
      .gnt_o           (grants[PortEngine]),
      .response_o      (responses[PortEngine]),
      .alert_o         (bus_alerts[2]),
      .sram_req_o      (sram_req[1]),
      .sram_gnt_i      (sram_gnt[1]),
      .sram_response_i (sram_responses[1]),
      .flash_req_o     (flash_req[2]),
      .flash_gnt_i     (flash_gnt[2]),
      .flash_response_i(flash_q[2]),
      .key_word_i      (data_i)
  );

  cairn_sram #(
      .AddrBits(AddrBits)
  ) u_sram (
      .clk_i,
      .rst_ni           (1'b1),
      .skip_init_i      (1'b0),
      .data_req_i       (sram_req[0]),
      .data_we_i        (memory_we),
      .data_be_i        (memory_be),
      .data_addr_i      (memory_addr),
      .data_word_i      (memory_word),
      .data_gnt_o       (sram_gnt[0]),
      .data_response_o  (sram_responses[0]),
      .engine_req_i     (sram_req[1]),
      .engine_addr_i    (request.addr[AddrBits-1:2]),
      .engine_gnt_o     (sram_gnt[1]),
      .engine_response_o(sram_responses[1]),
      .alert_o          (sram_alert)
  );

  // The word at the address was stored rightly, and has since had the flip if there is one.
  logic stored_as_said, reads_sram, starts_merge;
  assign stored_as_said = u_sram.words[addr_i[AddrBits-1:2]] == (bind_to(
      addr_i, 1'b0, encode(data_i)
  ) ^ flips.stored);
  assign reads_sram = sram_gnt[1] || (sram_gnt[0] && !write_i);
  assign starts_merge = u_sram.serve_data && !sram_gnt[0];

  // A read's data lines carry nothing, and a request that is held back is only late.
  logic damaged, matters, granted, selected;
  assign granted = grants[port_i];
  assign damaged = valid_i && flips.request != '0 && !flips.request.valid &&
      (write_i || flips.request.word == '0);
  assign matters = damaged || (flips.request.valid && !valid_i && granted) ||
      (flips.grant && valid_i) ||
      (flips.addr != '0 && {rom_req, flash_gnt} != '0) ||
 (flips.stored != '0 && (reads_sram || starts_merge)) ||
      (flips.response != '0 && (granted || flips.response.valid));

  always_comb begin
    selected = |{rom_req, sram_req, flash_req, grants};
    foreach (device_req[i]) selected |= device_req[i].valid;
  end

  // Past its four words, this SRAM would answer for another address.
  logic exists;
  assign exists = sram_req == '0 || in_region({addr_i, 2'b00}, SramBase, AddrBits);

  logic must_alert_q, alerted_q, clean_q, merging_q;
  logic [31:2] addr_q;

  always_ff @(posedge clk_i) begin
    {port_q, addr_q, response_flip_q} <= {port_i, addr_i, flips.response};
    must_alert_q <= matters && stored_as_said && exists;
    merging_q <= starts_merge;
    alerted_q <= |bus_alerts;
    clean_q <= flips == '0 && stored_as_said && exists;
  end

  // A store that is waiting for the rest of its word is held, and there is only the one flip.
  logic held;
  assign held = !merging_q ||
      (addr_i == addr_q && port_i == port_q && valid_i && flips == '0 && !refused_i);

  assign missed_o = must_alert_q && held && !(alerted_q || port_alert || sram_alert);
  assign miscount_o = $countones(
      u_sram.u_init.count_q ^ ~u_sram.u_init.inverse_q
  ) == 1 && !sram_alert;
  assign served_o = damaged && selected;
  assign false_alert_o = clean_q && (alerted_q || port_alert);
  assign clean_transfer_o = clean_q && rvalid;

endmodule
