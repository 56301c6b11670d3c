// The hash engine's port on the bus. It shows the image's SLH-DSA signature at one fixed address,
// so that the core need not know where that is.
module cairn_engine_port
  import cairn_bus_pkg::*;
  import cairn_soc_pkg::*;
  import integrity_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input logic                      layer2_i,
    input logic  [FlashAddrBits-1:2] signature_i,
    input pass_e                     pass_i,

    input  fetch_req_t fetch_i,
    output fetch_rsp_t fetch_o,
    // For the gate: the request, valid only in the cycle of its grant.
    output fetch_req_t granted_o,

    output request_t  request_o,
    input  logic      grant_i,
    input  response_t response_i,
    output logic      alert_o
);

  logic [31:2] physical;
  always_comb begin
    physical = fetch_i.addr;
    if (layer2_i && in_region({physical, 2'b00}, SignatureViewBase, SignatureViewAddrBits)) begin
      physical = {
        FlashBase[31:FlashAddrBits], signature_i + 18'(fetch_i.addr[SignatureViewAddrBits-1:2])
      };
    end
  end

  logic rvalid, error;
  logic [31:0] rdata;
  logic [ 6:0] unused_check;

  integrity_initiator u_port (
      .clk_i,
      .rst_ni,
      .valid_i (fetch_i.valid),
      .write_i (1'b0),
      .be_i    ('1),
      .addr_i  (physical),
      .wdata_i ('0),
      .rvalid_o(rvalid),
      .error_o (error),
      .rdata_o ({unused_check, rdata}),
      .request_o,
      .grant_i,
      .response_i,
      .alert_o
  );

  assign fetch_o = '{grant: grant_i, rvalid: rvalid, error: error, rdata: rdata};

  // Only the image controller can make a pass, since only it is sure to hash what it fetches.
  assign granted_o = '{
          valid: grant_i,
          pass: layer2_i && fetch_i.pass != pass_i ? PassNone : fetch_i.pass,
          addr: fetch_i.addr
      };

endmodule
