// The mask ROM, with a port for fetches and one for loads.
module cairn_rom
  import cairn_soc_pkg::*;
  import integrity_pkg::*;
(
    input logic clk_i,

    input  logic                        instr_req_i,
    input  logic      [RomAddrBits-1:2] instr_addr_i,
    output response_t                   instr_response_o,

    input  logic                        data_req_i,
    input  logic      [RomAddrBits-1:2] data_addr_i,
    output response_t                   data_response_o
);

  // SEC_CM: ROM.MEM.INTEGRITY
  // Stands for a macro: the simulator fills it, with each word bound to its address.
  /* verilator lint_off UNDRIVEN */
  word_t words[2**(RomAddrBits-2)];
  /* verilator lint_on UNDRIVEN */

  always_ff @(posedge clk_i) begin
    instr_response_o <= instr_req_i ? stored_response(words[instr_addr_i]) : '0;
    data_response_o  <= data_req_i ? stored_response(words[data_addr_i]) : '0;
  end

endmodule
