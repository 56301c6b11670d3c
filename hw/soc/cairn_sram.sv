// SRAM, one access a cycle. The core goes first, so it never waits. A port gives zero unless it is
// answering.
module cairn_sram
  import cairn_soc_pkg::*;
(
    input logic clk_i,

    input  logic                    data_req_i,
    input  logic                    data_we_i,
    input  logic [             3:0] data_be_i,
    input  logic [SramAddrBits-1:2] data_addr_i,
    input  logic [            31:0] data_wdata_i,
    output logic [            31:0] data_rdata_o,

    input  logic                    engine_req_i,
    input  logic [SramAddrBits-1:2] engine_addr_i,
    output logic                    engine_gnt_o,
    output logic [            31:0] engine_rdata_o
);

  logic [31:0] words[2**(SramAddrBits-2)];

  assign engine_gnt_o = engine_req_i && !data_req_i;

  logic [SramAddrBits-1:2] addr;
  assign addr = data_req_i ? data_addr_i : engine_addr_i;

  always_ff @(posedge clk_i) begin
    data_rdata_o   <= data_req_i && !data_we_i ? words[addr] : '0;
    engine_rdata_o <= engine_gnt_o ? words[addr] : '0;
    if (data_req_i && data_we_i) begin
      for (int unsigned i = 0; i < 4; i++) begin
        if (data_be_i[i]) words[addr][8*i+:8] <= data_wdata_i[8*i+:8];
      end
    end
  end

endmodule
