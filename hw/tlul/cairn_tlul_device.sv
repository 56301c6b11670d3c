// A TL-UL device port in front of a register port, for one access at a time. Request and response
// are both registered, so no path leads from the bus to an engine or back.
module cairn_tlul_device
  import cairn_bus_pkg::*;
  import tlul_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input  tl_h2d_t tl_i,
    output tl_d2h_t tl_o,

    output reg_req_t reg_o,
    input  reg_rsp_t reg_i,

    // The response on offer is a write's error, whatever its reason.
    output logic write_failed_o,
    // A request's integrity bits are wrong.
    output logic fault_o
);

  logic illegal, is_write, partial_write;

  tlul_err u_legal (
      .clk_i,
      .rst_ni,
      .tl_i,
      .err_o(illegal)
  );

  // SEC_CM: TLUL.BUS.INTEGRITY
  tlul_cmd_intg_chk u_check (
      .tl_i,
      .err_o(fault_o)
  );

  assign is_write = tl_i.a_opcode != Get;
  assign partial_write = is_write && tl_i.a_mask != '1;

  logic asking_q, answering_q, malformed_q, write_q, error_q;
  logic [11:2] word_q;
  logic [31:0] wdata_q, rdata_q;
  logic [top_pkg::TL_AIW-1:0] source_q;
  logic [top_pkg::TL_SZW-1:0] size_q;
  logic vacant, accepted, answered, error;

  assign vacant = !asking_q && !answering_q;
  assign accepted = vacant && tl_i.a_valid;
  assign answered = asking_q && (malformed_q || reg_i.ready);
  assign error = malformed_q || reg_i.error;
  assign write_failed_o = answering_q && write_q && error_q;

  assign reg_o = '{
          valid: asking_q && !malformed_q,
          write: write_q,
          offset: {word_q, 2'b00},
          wdata: wdata_q
      };

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      asking_q <= 1'b0;
      answering_q <= 1'b0;
    end else begin
      asking_q <= accepted || (asking_q && !answered);
      answering_q <= answered || (answering_q && !tl_i.d_ready);
    end
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {malformed_q, write_q, word_q, wdata_q, source_q, size_q, error_q, rdata_q} <= '0;
    end else if (accepted) begin
      malformed_q <= illegal || fault_o || partial_write || tl_a_user_chk(tl_i.a_user);
      write_q <= is_write;
      word_q <= tl_i.a_address[11:2];
      wdata_q <= tl_i.a_data;
      source_q <= tl_i.a_source;
      size_q <= tl_i.a_size;
    end else if (answered) begin
      error_q <= error;
      // All ones, as from OpenTitan's own registers.
      rdata_q <= error || write_q ? '1 : reg_i.rdata;
    end
  end

  tl_d2h_t response;
  always_comb begin
    response = TL_D2H_DEFAULT;
    response.a_ready = vacant;
    response.d_valid = answering_q;
    response.d_opcode = write_q ? AccessAck : AccessAckData;
    response.d_size = size_q;
    response.d_source = source_q;
    response.d_data = rdata_q;
    response.d_error = error_q;
  end

  tlul_rsp_intg_gen u_protect (
      .tl_i(response),
      .tl_o
  );

endmodule
