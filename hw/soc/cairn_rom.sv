// The mask ROM, with a port for fetches and one for loads.
module cairn_rom
  import cairn_soc_pkg::*;
  import integrity_pkg::*;
#(
    parameter string File = ""
) (
    input logic clk_i,
    input logic rst_ni,

    input  logic                        instr_req_i,
    input  logic      [RomAddrBits-1:2] instr_addr_i,
    output response_t                   instr_response_o,

    input  logic                        data_req_i,
    input  logic      [RomAddrBits-1:2] data_addr_i,
    output response_t                   data_response_o
);

  // SEC_CM: ROM.MEM.INTEGRITY
  // Each word is stored with check bits that bind it to its address.
  word_t instr_word, data_word;

  cairn_ram #(
      .Width    ($bits(word_t)),
      .Words    (2 ** (RomAddrBits - 2)),
      .ReadPorts(2),
      .InitFile (File)
  ) u_ram (
      .clk_i,
      .write_i     (1'b0),
      .write_addr_i('0),
      .write_data_i('0),
      .read_i      ({instr_req_i, data_req_i}),
      .read_addr_i ({instr_addr_i, data_addr_i}),
      .read_data_o ({instr_word, data_word})
  );

  cairn_read_answer u_instr (
      .clk_i,
      .rst_ni,
      .granted_i (instr_req_i),
      .word_i    (instr_word),
      .response_o(instr_response_o)
  );

  cairn_read_answer u_data (
      .clk_i,
      .rst_ni,
      .granted_i (data_req_i),
      .word_i    (data_word),
      .response_o(data_response_o)
  );

endmodule
