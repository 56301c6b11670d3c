// Routes the core's fetches to ROM, or to flash through the gate. Anything else is an error.
module cairn_instr_bus
  import cairn_soc_pkg::*;
  import integrity_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input  request_t  request_i,
    input  logic      translated_i,
    output logic      gnt_o,
    output response_t response_o,
    output logic      alert_o,

    output logic                        rom_req_o,
    output logic      [RomAddrBits-1:2] rom_addr_o,
    input  response_t                   rom_response_i,

    output logic             gate_req_o,
    output logic      [31:2] gate_addr_o,
    output logic             gate_translated_o,
    input  logic             gate_refuse_i,
    input  logic             flash_gnt_i,
    input  response_t        flash_response_i,

    // The last fetch was the ROM's. Ibex fetches no further than the next jump, so a store is then
    // the ROM's too.
    output logic in_rom_o
);

  request_t held;
  logic error, translated_q, unused_held;

  cairn_request_stage u_stage (
      .clk_i,
      .rst_ni,
      .request_i,
      .gnt_o,
      .held_o  (held),
      .served_i(rom_req_o || flash_gnt_i || error),
      .alert_o
  );

  // The ROM is always free, so it has no fetch that was held.
  assign rom_req_o = request_i.valid && gnt_o && in_region(
      {request_i.addr, 2'b00}, RomBase, RomAddrBits
  );
  assign rom_addr_o = request_i.addr[RomAddrBits-1:2];

  assign gate_req_o = held.valid && in_region({held.addr, 2'b00}, FlashBase, FlashAddrBits);
  assign gate_addr_o = held.addr;
  assign gate_translated_o = translated_q;
  assign error = gate_refuse_i || (held.valid && !gate_req_o);
  assign unused_held = ^held;

  response_t error_q;
  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      error_q <= '0;
      in_rom_o <= 1'b1;
      translated_q <= 1'b0;
    end else begin
      error_q <= error ? response(held.addr, 1'b1, '0) : '0;
      if (rom_req_o || flash_gnt_i) in_rom_o <= rom_req_o;
      if (gnt_o) translated_q <= translated_i;
    end
  end

  // There is no select bit whose flip would turn a word that was read as data into an instruction.
  assign response_o = rom_response_i | flash_response_i | error_q;

endmodule
