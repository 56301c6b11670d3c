// Routes the hash engine's fetches to SRAM, flash or the key store. Anything else is an error.
module cairn_engine_bus
  import cairn_soc_pkg::*;
  import integrity_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input logic has_key_store_i,

    input  request_t  request_i,
    output logic      gnt_o,
    output response_t response_o,
    output logic      alert_o,

    output logic             sram_req_o,
    input  logic             sram_gnt_i,
    input  response_t        sram_response_i,
    output logic             flash_req_o,
    input  logic             flash_gnt_i,
    input  response_t        flash_response_i,
    input  logic      [31:0] key_word_i
);

  logic req, key_req, unmapped;
  logic [31:0] addr;
  assign alert_o = is_damaged(request_i);
  assign req = request_i.valid && !alert_o;
  assign addr = {request_i.addr, 2'b00};

  assign sram_req_o = req && in_region(addr, SramBase, SramAddrBits);
  assign flash_req_o = req && in_region(addr, FlashBase, FlashAddrBits);
  assign key_req = req && has_key_store_i && in_region(addr, KeyStoreBase, KeyStoreAddrBits);
  assign unmapped = req && !sram_req_o && !flash_req_o && !key_req;
  assign gnt_o = sram_gnt_i || flash_gnt_i || key_req || unmapped;

  response_t own_q;
  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) own_q <= '0;
    else if (key_req) own_q <= response(request_i.addr, 1'b0, key_word_i);
    else if (unmapped) own_q <= response(request_i.addr, 1'b1, '0);
    else own_q <= '0;
  end

  assign response_o = sram_response_i | flash_response_i | own_q;

endmodule
