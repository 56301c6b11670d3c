// One transfer over any of the four ports, with one bit flipped anywhere on its way.
//
// The outputs speak of the last cycle and this one, and hold from any state at all. The initiator,
// the three buses and SRAM are the chip's own, with SRAM cut to four words. ROM and flash are a
// source of any good word. A request of the core's is either new, or held in its bus's stage; a flip
// in one that is held stands for a flip in the stage's register.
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

    output logic missed_o,  // never high
    output logic served_o,  // never high: a damaged request was served, unless at once
    output logic strayed_o,  // never high: one flip gave a port a word that it did not ask for
    output logic miscount_o,  // never high: SRAM's initialisation has lost its place unnoticed
    output logic false_alert_o,  // never high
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
  logic port_alert, sram_alert, rvalid;

  assign request  = sent ^ flips.request;
  assign received = responses[port_q] ^ response_flip_q;

  // With and without a stage.
  request_t requests[2];
  logic [1:0] port_alerts, rvalids, unused_errors;
  word_t unused_rdata[2];
  logic  staged;
  assign staged = port_i inside {PortInstr, PortData};
  assign {sent, port_alert, rvalid} = {requests[staged], port_alerts[staged], rvalids[staged]};

  for (genvar i = 0; i < 2; i++) begin : gen_ports
    integrity_initiator #(
        .Staged(1'(i))
    ) u_port (
        .clk_i,
        .rst_ni    (1'b1),
        .valid_i,
        .write_i,
        .be_i,
        .addr_i,
        .wdata_i   (encode(wdata_i)),
        .rvalid_o  (rvalids[i]),
        .error_o   (unused_errors[i]),
        .rdata_o   (unused_rdata[i]),
        .request_o (requests[i]),
        .grant_i   (grants[port_i] ^ flips.grant),
        .response_i(received),
        .alert_o   (port_alerts[i])
    );
  end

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

  logic unused_in_rom, unused_translated, unused_held_write, unused_held_served;
  logic [  RomAddrBits-1:2] unused_rom_addr;
  logic [FlashAddrBits-1:2] unused_flash_addr;
  logic [31:2] unused_gate_addr, unused_held_addr;

  cairn_instr_bus u_instr_bus (
      .clk_i,
      .rst_ni           (1'b1),
      .request_i        (on(PortInstr)),
      .translated_i     (1'b0),
      .gnt_o            (grants[PortInstr]),
      .response_o       (responses[PortInstr]),
      .alert_o          (bus_alerts[0]),
      .rom_req_o        (rom_req[0]),
      .rom_response_i   (rom_q[0]),
      .rom_addr_o       (unused_rom_addr),
      .gate_req_o       (flash_req[0]),
      .gate_addr_o      (unused_gate_addr),
      .gate_translated_o(unused_translated),
      .gate_refuse_i    (flash_req[0] && refused_i),
      .flash_gnt_i      (flash_gnt[0]),
      .flash_response_i (flash_q[0]),
      .in_rom_o         (unused_in_rom)
  );

  logic [SramAddrBits-1:AddrBits] unused_addr;
  logic [AddrBits-1:2] memory_addr;
  logic memory_we;
  logic [3:0] memory_be;
  word_t memory_word;
  logic [PlicAddrBits-1:DeviceAddrBits] unused_plic_page;
  reg_req_t device_req[NumDevices];
  reg_rsp_t device_rsp[NumDevices];
  assign device_rsp = '{default: device_i};

  cairn_data_bus u_data_bus (
      .clk_i,
      .rst_ni          (1'b1),
      .stop_i          (1'b0),
      .core_request_i  (on(PortData)),
      .held_addr_o     (unused_held_addr),
      .held_write_o    (unused_held_write),
      .held_served_o   (unused_held_served),
      .held_refused_i  (refused_i),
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
      .flash_addr_o    (unused_flash_addr),
      .flash_gnt_i     (flash_gnt[1]),
      .flash_response_i(flash_q[1]),
      .plic_page_o     (unused_plic_page),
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
  assign stored_as_said = u_sram.u_ram.words_q[addr_i[AddrBits-1:2]] == (bind_to(
      addr_i, 1'b0, encode(data_i)
  ) ^ flips.stored);
  assign reads_sram = sram_gnt[1] || (sram_gnt[0] && !write_i);
  assign starts_merge = u_sram.serve_data && !sram_gnt[0];

  // A stage in which a boot can be: empty, or holding this port's request for it.
  logic [1:0] holds, sound;
  request_t in_stage;
  logic is_held, port_waits, stages_as_said;
  assign holds = {u_data_bus.u_stage.held_q, u_instr_bus.u_stage.held_q};
  assign sound = ~{u_data_bus.u_stage.alert_o, u_instr_bus.u_stage.alert_o};
  assign in_stage = port_i == PortData ? u_data_bus.u_stage.last_q : u_instr_bus.u_stage.last_q;
  assign is_held = staged && holds[port_i[0]];
  assign port_waits = gen_ports[1].u_port.granted_q;

  always_comb begin
    stages_as_said = !staged || (port_q == port_i && response_flip_q == '0);
    foreach (holds[i]) stages_as_said &= (is_held && port_i == 2'(i)) || (!holds[i] && sound[i]);
    if (is_held) begin
      stages_as_said &= valid_i && in_stage == request && !received.valid && port_waits &&
          gen_ports[1].u_port.addr_q == addr_i;
    end else if (staged) stages_as_said &= received.valid == port_waits;
  end

  // A read's data lines carry nothing, and a request that is not yet taken is only late.
  logic damaged, matters, served, selected;
  assign served = port_i == PortInstr ? u_instr_bus.u_stage.served_i :
      port_i == PortData ? u_data_bus.u_stage.served_i : grants[port_i];
  assign damaged = valid_i && flips.request != '0 && !flips.request.valid &&
      (write_i || flips.request.word == '0);
  assign matters = damaged ||
      (flips.request.valid && (staged ? !is_held : !valid_i && served)) ||
      (flips.grant && valid_i) ||
      (flips.addr != '0 && {rom_req, flash_gnt} != '0) ||
      (flips.stored != '0 && (reads_sram || starts_merge)) ||
      (flips.response != '0 && (served || flips.response.valid));

  // ROM and SRAM serve a new request of the core's before it is checked.
  always_comb begin
    selected = |flash_req || ((is_held || !staged) && |{rom_req, sram_req, served});
    foreach (device_req[i]) selected |= device_req[i].valid;
  end

  // Past its four words, this SRAM would answer for another address.
  logic as_said;
  assign as_said = stored_as_said && stages_as_said && (sram_req == '0 || in_region(
      {addr_i, 2'b00}, SramBase, AddrBits
  ));

  logic must_alert_q, bus_alerted_q, port_alerted_q, clean_q;

  always_ff @(posedge clk_i) begin
    {port_q, response_flip_q} <= {port_i, flips.response};
    must_alert_q <= matters && as_said;
    bus_alerted_q <= |bus_alerts;
    port_alerted_q <= port_alert;
    clean_q <= flips == '0 && as_said;
  end

  // There is only the one flip, and the one port.
  logic quiet, alerted;
  assign quiet = flips == '0 && port_i == port_q;
  assign alerted = bus_alerted_q || |bus_alerts || port_alert;

  assign missed_o = must_alert_q && quiet && !(alerted || port_alerted_q || sram_alert);
  assign miscount_o = $countones(
      u_sram.u_init.count_q ^ ~u_sram.u_init.inverse_q
  ) == 1 && !sram_alert;
  assign served_o = damaged && stages_as_said && selected;
  assign false_alert_o = clean_q && quiet && alerted;
  assign clean_transfer_o = clean_q && quiet && rvalid;

  // A clock mends these pairs, so only the last cycle can have had a flip in one.
  always_ff @(posedge clk_i) begin
    strayed_o <=
        (u_sram.u_engine.granted_q == u_sram.u_engine.refused_q && sram_responses[1] != '0) ||
        (u_data_bus.for_core_q == u_data_bus.for_image_q && responses[PortData] != '0);
  end

endmodule
