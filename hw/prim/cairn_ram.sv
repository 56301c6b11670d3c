// Every memory of the chip. It infers block RAM, and an ASIC flow replaces this one file with macros.
//
// A read gives its word in the next cycle, and the port keeps that until its next read. No user
// depends on what it reads from a word in the cycle in which that word is written.
(* keep_hierarchy *)
module cairn_ram #(
    parameter int unsigned Width = 32,
    parameter int unsigned Words = 512,
    // The parts of a word that can be written apart.
    parameter int unsigned Lanes = 1,
    parameter int unsigned ReadPorts = 1,
    // For $readmemh, where the memory can start with contents, as on an FPGA.
    parameter string InitFile = "",
    localparam int unsigned AddrBits = $clog2(Words)
) (
    input logic clk_i,

    input logic [   Lanes-1:0] write_i,
    input logic [AddrBits-1:0] write_addr_i,
    input logic [   Width-1:0] write_data_i,

    input  logic [ReadPorts-1:0]               read_i,
    input  logic [ReadPorts-1:0][AddrBits-1:0] read_addr_i,
    output logic [ReadPorts-1:0][   Width-1:0] read_data_o
);

  localparam int unsigned LaneBits = Width / Lanes;

  (* no_rw_check *) logic [Width-1:0] words_q[Words];

  if (InitFile != "") begin : gen_init
    initial $readmemh(InitFile, words_q);
  end

  always_ff @(posedge clk_i) begin
    for (int unsigned lane = 0; lane < Lanes; lane++) begin
      if (write_i[lane]) begin
        words_q[write_addr_i][LaneBits*lane+:LaneBits] <= write_data_i[LaneBits*lane+:LaneBits];
      end
    end
  end

  for (genvar port = 0; port < ReadPorts; port++) begin : gen_port
    logic [Width-1:0] data_q;
    always_ff @(posedge clk_i) begin
      if (read_i[port]) data_q <= words_q[read_addr_i[port]];
    end
    assign read_data_o[port] = data_q;
  end

endmodule
