// Reads a field of a digest, or a digit of a node, from the store: a bit each cycle, the top one first.
module sign_bits
  import sign_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input  bits_req_t request_i,
    output bits_rsp_t response_o,

    output store_req_t store_o,
    input  node_t      node_i
);

  logic [6:0] asked_q;
  logic [7:0] index_q;
  logic arriving_q, asks;
  logic [  8:0] position;
  logic [255:0] bits;

  assign position = request_i.first + 9'(asked_q);
  assign asks = request_i.valid && asked_q < request_i.count;
  assign store_o = asks ? '{op: StoreRead, slot: request_i.slot + slot_t'(position[8])} : '0;

  assign bits = node_i;
  assign response_o = '{
          valid: arriving_q,
          value: bits[index_q],
          done: request_i.valid && !asks && !arriving_q
      };

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {asked_q, index_q, arriving_q} <= '0;
    end else begin
      asked_q <= !request_i.valid || response_o.done ? '0 : asked_q + 7'(asks);
      arriving_q <= asks;
      if (asks) index_q <= {position[7:3], ~position[2:0]};
    end
  end

endmodule
