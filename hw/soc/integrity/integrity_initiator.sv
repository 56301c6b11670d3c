// One user's port on the bus: it gives each request its check bits, and checks each response.
module integrity_initiator
  import integrity_pkg::*;
#(
    // Its bus has a cairn_request_stage, and so answers in the next cycle that has a grant.
    parameter bit Staged = 1'b0
) (
    input logic clk_i,
    input logic rst_ni,

    input  logic         valid_i,
    input  logic         write_i,
    input  logic  [ 3:0] be_i,
    input  logic  [31:2] addr_i,
    input  word_t        wdata_i,
    output logic         rvalid_o,
    output logic         error_o,
    output word_t        rdata_o,

    output request_t  request_o,
    input  logic      grant_i,
    input  response_t response_i,

    output logic alert_o
);

  assign request_o = '{
          valid: valid_i,
          write: write_i,
          be: be_i,
          addr_check: addr_check(addr_i, write_i, be_i),
          addr: addr_i,
          word: bind_to(addr_i, 1'b0, wdata_i)
      };

  logic granted_q, waiting, due;
  logic [31:2] addr_q;
  assign waiting = Staged && !grant_i;
  assign due = granted_q && !waiting;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) {granted_q, addr_q} <= '0;
    else if (!waiting) {granted_q, addr_q} <= {valid_i && grant_i, addr_i};
  end

  assign rvalid_o = response_i.valid;
  assign error_o = response_i.error;
  assign rdata_o = bind_to(addr_q, response_i.error, response_i.word);

  // SEC_CM: BUS.RESPONSE.INTEGRITY
  // The handshake has no check bits: a flip in it shows as a response that is missing or unasked.
  assign alert_o = response_i.valid != due || (waiting && !granted_q) ||
      (response_i.valid && !is_codeword(
      rdata_o
  ));

endmodule
