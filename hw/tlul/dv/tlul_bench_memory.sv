// The chip as the hash wrapper's host port sees it. bench.cc holds the words and chooses the timing.
module tlul_bench_memory
  import tlul_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input logic        a_ready_i,
    input logic        d_valid_i,
    input logic [ 7:0] d_source_i,
    input logic [31:0] d_data_i,
    input logic        d_error_i,
    input logic        corrupt_i,
    // For a response to no request, or in its request's cycle. The checker accepts neither.
    input logic        unchecked_i,

    input  tl_h2d_t tl_i,
    output tl_d2h_t tl_o
);

  tl_d2h_t response, protected_response;
  always_comb begin
    response = TL_D2H_DEFAULT;
    response.a_ready = a_ready_i;
    response.d_valid = d_valid_i;
    response.d_opcode = AccessAckData;
    response.d_size = 2'd2;
    response.d_source = d_source_i;
    response.d_data = d_data_i;
    response.d_error = d_error_i;
  end

  tlul_rsp_intg_gen u_protect (
      .tl_i(response),
      .tl_o(protected_response)
  );

  always_comb begin
    tl_o = protected_response;
    tl_o.d_user.rsp_intg[0] ^= corrupt_i;
  end

  tlul_assert #(
      .EndpointType("Host")
  ) u_tlul_assert (
      .clk_i,
      .rst_ni(rst_ni && !unchecked_i),
      .h2d   (tl_i),
      .d2h   (tl_o)
  );

  logic corrupt_request;

  tlul_cmd_intg_chk u_check (
      .tl_i,
      .err_o(corrupt_request)
  );

  Integrity_A :
  assert property (@(posedge clk_i) disable iff (!rst_ni) !corrupt_request);

endmodule
