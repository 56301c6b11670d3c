// The mask ROM, with a port for fetches and one for loads. A port gives zero unless it is answering.
module cairn_rom
  import cairn_soc_pkg::*;
(
    input logic clk_i,

    input  logic                   instr_req_i,
    input  logic [RomAddrBits-1:2] instr_addr_i,
    output logic [           31:0] instr_rdata_o,

    input  logic                   data_req_i,
    input  logic [RomAddrBits-1:2] data_addr_i,
    output logic [           31:0] data_rdata_o
);

  // Stands for a macro: the simulator fills it.
  /* verilator lint_off UNDRIVEN */
  logic [31:0] words[2**(RomAddrBits-2)];
  /* verilator lint_on UNDRIVEN */

  always_ff @(posedge clk_i) begin
    instr_rdata_o <= instr_req_i ? words[instr_addr_i] : '0;
    data_rdata_o  <= data_req_i ? words[data_addr_i] : '0;
  end

endmodule
