// The engine's memory of public nodes. It also holds each command's output back until it is checked.
module sign_store
  import sign_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input logic  is_second_i,
    input node_t result_i,

    input  store_req_t request_i,
    output logic       done_o,
    output node_t      node_o,
    output logic       differs_o
);

  // SEC_CM: SIGN.OUTPUT.RECOMPUTE
  store_op_e op;
  assign op = request_i.op != StoreOutput ? request_i.op : is_second_i ? StoreCheck : StoreKeep;

  logic comparing_q;
  assign done_o = op == StoreKeep || comparing_q;
  assign differs_o = comparing_q && node_o != result_i;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) comparing_q <= 1'b0;
    else comparing_q <= op == StoreCheck && !comparing_q;
  end

  cairn_ram #(
      .Width($bits(node_t)),
      .Words(Slots)
  ) u_ram (
      .clk_i,
      .write_i     (op == StoreKeep),
      .write_addr_i(request_i.slot),
      .write_data_i(result_i),
      .read_i      (op != StoreKeep),
      .read_addr_i (request_i.slot),
      .read_data_o (node_o)
  );

endmodule
