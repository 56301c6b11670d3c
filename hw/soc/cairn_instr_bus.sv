// Routes the core's fetches to ROM, or to flash through the gate. Anything else is an error.
module cairn_instr_bus
  import cairn_soc_pkg::*;
  import integrity_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input  request_t  request_i,
    output logic      gnt_o,
    output response_t response_o,
    output logic      alert_o,

    output logic      rom_req_o,
    input  response_t rom_response_i,

    output logic      gate_req_o,
    input  logic      gate_refuse_i,
    input  logic      flash_gnt_i,
    input  response_t flash_response_i,

    // The last fetch was the ROM's. Ibex fetches no further than the next jump, so a store is then
    // the ROM's too.
    output logic in_rom_o
);

  logic req;
  assign alert_o = is_damaged(request_i);
  assign req = request_i.valid && !alert_o;

  assign rom_req_o = req && in_region({request_i.addr, 2'b00}, RomBase, RomAddrBits);
  assign gate_req_o = req && in_region({request_i.addr, 2'b00}, FlashBase, FlashAddrBits);

  logic error;
  assign error = gate_refuse_i || (req && !rom_req_o && !gate_req_o);
  assign gnt_o = rom_req_o || flash_gnt_i || error;

  response_t error_q;
  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      error_q  <= '0;
      in_rom_o <= 1'b1;
    end else begin
      error_q <= error ? response(request_i.addr, 1'b1, '0) : '0;
      if (rom_req_o || flash_gnt_i) in_rom_o <= rom_req_o;
    end
  end

  // There is no select bit whose flip would turn a word that was read as data into an instruction.
  assign response_o = rom_response_i | flash_response_i | error_q;

endmodule
