// SRAM, one access a cycle: the core's first, then the engine's, then the initialisation.
module cairn_sram
  import integrity_pkg::*;
#(
    parameter logic        [31:0] Base     = cairn_soc_pkg::SramBase,
    parameter int unsigned        AddrBits = cairn_soc_pkg::SramAddrBits
) (
    input logic clk_i,
    input logic rst_ni,

    input logic skip_init_i,

    input  logic                     data_req_i,
    input  logic                     data_we_i,
    input  logic      [         3:0] data_be_i,
    input  logic      [AddrBits-1:2] data_addr_i,
    input  word_t                    data_word_i,
    output logic                     data_gnt_o,
    output response_t                data_response_o,

    input  logic                     engine_req_i,
    input  logic      [AddrBits-1:2] engine_addr_i,
    output logic                     engine_gnt_o,
    output response_t                engine_response_o,

    output logic alert_o
);

  // SEC_CM: SRAM.MEM.INTEGRITY
  // Each word keeps the check bits that its writer gave it.
  word_t words[2**(AddrBits-2)];

  function automatic logic [31:2] whole(logic [AddrBits-1:2] addr);
    return {Base[31:AddrBits], addr};
  endfunction

  logic [AddrBits-1:2] addr, init_addr;
  logic [31:0] init_data;
  logic init_req, init_gnt, init_pending, init_alert, serve_data;

  assign addr = data_req_i ? data_addr_i : engine_addr_i;
  assign serve_data = data_req_i && !init_pending;
  assign engine_gnt_o = engine_req_i && !data_req_i && !init_pending;
  assign init_gnt = init_req && !serve_data && !engine_gnt_o;

  cairn_sram_init #(
      .Base    (Base),
      .AddrBits(AddrBits)
  ) u_init (
      .clk_i,
      .rst_ni,
      .skip_i   (skip_init_i),
      .valid_o  (init_req),
      .addr_o   (init_addr),
      .data_o   (init_data),
      .grant_i  (init_gnt),
      .probe_i  (addr),
      .pending_o(init_pending),
      .alert_o  (init_alert)
  );

  // A store of part of a word takes a cycle more, to read the rest.
  logic partial, have_old_q;
  word_t old_q;
  assign partial = data_we_i && !(&data_be_i);
  assign data_gnt_o = serve_data && (!partial || have_old_q);

  // The old word is checked here, or its new check bits would hide a flip.
  assign alert_o = init_alert || (have_old_q && !is_codeword(bind_to(whole(addr), 1'b0, old_q)));

  function automatic word_t merged();
    logic [31:0] data;
    for (int unsigned i = 0; i < 4; i++) begin
      data[8*i+:8] = data_be_i[i] ? data_word_i.data[8*i+:8] : old_q.data[8*i+:8];
    end
    return bind_to(whole(addr), 1'b0, encode(data));
  endfunction

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) have_old_q <= 1'b0;
    else have_old_q <= serve_data && !data_gnt_o;
  end

  always_ff @(posedge clk_i) begin
    data_response_o   <= '0;
    engine_response_o <= engine_gnt_o ? stored_response(words[addr]) : '0;
    if (init_gnt) begin
      words[init_addr] <= bind_to(whole(init_addr), 1'b0, encode(init_data));
    end else if (data_gnt_o && data_we_i) begin
      words[addr] <= partial ? merged() : data_word_i;
      data_response_o <= response(whole(addr), 1'b0, '0);
    end else if (data_gnt_o) begin
      data_response_o <= stored_response(words[addr]);
    end else if (serve_data) begin
      old_q <= words[addr];
    end
  end

endmodule
