// The little that the monitor needs to know of an instruction, compressed or not.
module monitor_decoder (
    input logic [31:0] instruction_i,

    output logic load_o,
    output logic store_o,
    output logic jal_o,
    output logic return_o,
    output logic indirect_o,   // any other jump to an address that is not in the instruction
    output logic csr_o,
    output logic csr_write_o,
    output logic csr_swap_o,   // a write of the whole register
    output logic pmp_o         // the CSR is one of ePMP's entries
);

  logic [6:0] opcode;
  logic [2:0] funct3;
  logic [4:0] short_op;  // a compressed instruction's funct3 and quadrant
  logic c_jalr;

  assign opcode = instruction_i[6:0];
  assign funct3 = instruction_i[14:12];
  assign short_op = {instruction_i[15:13], instruction_i[1:0]};
  assign c_jalr = short_op == 5'b100_10 && instruction_i[6:2] == '0 && instruction_i[11:7] != '0;

  assign load_o = opcode == 7'h03 || short_op inside {5'b010_00, 5'b010_10};
  assign store_o = opcode == 7'h23 || short_op inside {5'b110_00, 5'b110_10};
  assign jal_o = opcode == 7'h6f || short_op == 5'b001_01;
  assign return_o = instruction_i inside {32'h0000_8067, 32'h0000_8082};
  assign indirect_o = ((opcode == 7'h67 || c_jalr) && !return_o) || instruction_i == 32'h3020_0073;

  assign csr_o = opcode == 7'h73 && funct3 != '0;
  assign csr_swap_o = funct3[1:0] == 2'b01;
  assign csr_write_o = csr_o && (csr_swap_o || instruction_i[19:15] != '0);
  assign pmp_o = instruction_i[31:25] == 7'(12'h3a0 >> 5);

endmodule
