// Routes the hash engine's fetches to SRAM or flash, by physical address. Anything else is an error.
module cairn_engine_bus
  import cairn_bus_pkg::*;
  import cairn_soc_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input  fetch_req_t fetch_i,
    output fetch_rsp_t fetch_o,

    // The request, valid only in the cycle of its grant.
    output fetch_req_t granted_o,

    output logic        sram_req_o,
    input  logic        sram_gnt_i,
    input  logic [31:0] sram_rdata_i,
    output logic        flash_req_o,
    input  logic        flash_gnt_i,
    input  logic [31:0] flash_rdata_i
);

  assign sram_req_o  = fetch_i.valid && in_region({fetch_i.addr, 2'b00}, SramBase, SramAddrBits);
  assign flash_req_o = fetch_i.valid && in_region({fetch_i.addr, 2'b00}, FlashBase, FlashAddrBits);

  logic unmapped, grant;
  assign unmapped = fetch_i.valid && !sram_req_o && !flash_req_o;
  assign grant = sram_gnt_i || flash_gnt_i || unmapped;

  logic rvalid_q, error_q;
  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      rvalid_q <= 1'b0;
      error_q  <= 1'b0;
    end else begin
      rvalid_q <= grant;
      error_q  <= unmapped;
    end
  end

  // A memory's port gives zero unless it is answering.
  assign fetch_o = '{
          grant: grant,
          rvalid: rvalid_q,
          error: error_q,
          rdata: sram_rdata_i | flash_rdata_i
      };
  assign granted_o = '{valid: grant, pass: fetch_i.pass, addr: fetch_i.addr};

endmodule
