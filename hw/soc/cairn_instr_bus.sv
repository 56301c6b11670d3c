// Routes the core's fetches to ROM, or to flash through the gate. Anything else is an error.
module cairn_instr_bus
  import cairn_soc_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input window_t window_i,

    input  logic        req_i,
    input  logic [31:0] addr_i,
    output logic        gnt_o,
    output logic        rvalid_o,
    output logic        err_o,
    output logic [31:0] rdata_o,

    output logic [31:2] physical_o,

    output logic        rom_req_o,
    input  logic [31:0] rom_rdata_i,

    output logic        gate_req_o,
    input  logic        gate_refuse_i,
    input  logic        flash_gnt_i,
    input  logic [31:0] flash_rdata_i
);

  logic [31:0] physical;
  assign physical   = translate(addr_i, window_i);
  assign physical_o = physical[31:2];

  assign rom_req_o  = req_i && in_region(physical, RomBase, RomAddrBits);
  assign gate_req_o = req_i && in_region(physical, FlashBase, FlashAddrBits);

  logic error;
  assign error = gate_refuse_i || (req_i && !rom_req_o && !gate_req_o);
  assign gnt_o = rom_req_o || flash_gnt_i || error;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      rvalid_o <= 1'b0;
      err_o    <= 1'b0;
    end else begin
      rvalid_o <= gnt_o;
      err_o    <= error;
    end
  end

  // SEC_CM: FETCH.DATA.NO_SELECT
  // A memory's port gives zero unless it is answering, so there is no select bit whose flip would
  // turn a word that was read as data into an instruction.
  assign rdata_o = rom_rdata_i | flash_rdata_i;

endmodule
