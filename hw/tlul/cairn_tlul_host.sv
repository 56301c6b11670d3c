// A fetch port in front of a TL-UL host port. TL-UL may answer in any order, or in the cycle of the
// request, and a fetch port may not. So each request has a slot, named by its source, where its
// response waits for its turn.
module cairn_tlul_host
  import cairn_bus_pkg::*;
  import tlul_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input  fetch_req_t fetch_i,
    output fetch_rsp_t fetch_o,

    output tl_h2d_t tl_o,
    input  tl_d2h_t tl_i,

    // A response has wrong integrity bits, or answers no request.
    output logic fault_o
);

  localparam int unsigned Slots = 4;
  typedef logic [$clog2(Slots)-1:0] slot_t;

  slot_t newest_q, oldest_q, answered;
  logic [Slots-1:0] taken_q, filled_q, error_q;
  logic [Slots-1:0][31:0] data_q;
  logic corrupt, awaited, fill;

  tl_h2d_t request;
  always_comb begin
    request = TL_H2D_DEFAULT;
    request.a_valid = fetch_i.valid && !taken_q[newest_q];
    request.a_opcode = Get;
    request.a_size = top_pkg::TL_SZW'(2);
    request.a_source = top_pkg::TL_AIW'(newest_q);
    request.a_address = {fetch_i.addr, 2'b00};
    request.a_mask = '1;
    request.a_user = TL_A_USER_DEFAULT;
  end

  tlul_cmd_intg_gen u_protect (
      .tl_i(request),
      .tl_o
  );

  // SEC_CM: TLUL.BUS.INTEGRITY
  tlul_rsp_intg_chk u_check (
      .tl_i,
      .err_o(corrupt)
  );

  assign fetch_o = '{
          grant: request.a_valid && tl_i.a_ready,
          rvalid: filled_q[oldest_q],
          error: error_q[oldest_q],
          rdata: data_q[oldest_q]
      };

  assign answered = slot_t'(tl_i.d_source);
  assign awaited = tl_i.d_source == top_pkg::TL_AIW'(answered) && !filled_q[answered] &&
      (taken_q[answered] || (fetch_o.grant && answered == newest_q));
  assign fill = tl_i.d_valid && awaited;
  assign fault_o = corrupt || (tl_i.d_valid && !awaited);

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {newest_q, oldest_q, taken_q, filled_q} <= '0;
    end else begin
      if (fetch_o.grant) begin
        taken_q[newest_q] <= 1'b1;
        newest_q <= newest_q + 1'b1;
      end
      if (fill) filled_q[answered] <= 1'b1;
      if (fetch_o.rvalid) begin
        taken_q[oldest_q] <= 1'b0;
        filled_q[oldest_q] <= 1'b0;
        oldest_q <= oldest_q + 1'b1;
      end
    end
  end

  always_ff @(posedge clk_i) begin
    if (fill) begin
      data_q[answered]  <= tl_i.d_data;
      error_q[answered] <= tl_i.d_error || corrupt || tl_i.d_opcode != AccessAckData;
    end
  end

  // Only Cairn's gate has a use for this tag.
  pass_e unused_pass;
  assign unused_pass = fetch_i.pass;

endmodule
