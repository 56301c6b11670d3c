// SRAM, one access a cycle: the engine's first, then the core's, then the initialisation. The core's
// request comes too late in a cycle for the engine's grant to wait for it.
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

  function automatic logic [31:2] whole(logic [AddrBits-1:2] addr);
    return {Base[31:AddrBits], addr};
  endfunction

  logic [AddrBits-1:2] addr, init_addr;
  logic [31:0] init_data;
  logic init_req, init_gnt, init_alert, data_pending, engine_pending, serve_data, have_old_q;

  assign engine_gnt_o = engine_req_i && !engine_pending && !have_old_q;
  assign serve_data = data_req_i && !data_pending && !engine_gnt_o;
  assign addr = engine_gnt_o ? engine_addr_i : data_addr_i;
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
      .probe_i  ({data_addr_i, engine_addr_i}),
      .pending_o({data_pending, engine_pending}),
      .alert_o  (init_alert)
  );

  // A store of part of a word takes a cycle more, to read the rest.
  logic partial;
  logic [AddrBits-1:2] old_addr_q;
  word_t stored;
  assign partial = data_we_i && !(&data_be_i);
  assign data_gnt_o = serve_data && (!partial || (have_old_q && old_addr_q == data_addr_i));

  // The old word is checked here, or its new check bits would hide a flip.
  assign alert_o = init_alert || (have_old_q && !is_codeword(
      bind_to(whole(old_addr_q), 1'b0, stored)
  ));

  always_ff @(posedge clk_i) old_addr_q <= addr;

  function automatic word_t merged();
    logic [31:0] data;
    for (int unsigned i = 0; i < 4; i++) begin
      data[8*i+:8] = data_be_i[i] ? data_word_i.data[8*i+:8] : stored.data[8*i+:8];
    end
    return bind_to(whole(addr), 1'b0, encode(data));
  endfunction

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) have_old_q <= 1'b0;
    else have_old_q <= serve_data && !data_gnt_o;
  end

  logic  data_writes;
  word_t written;
  assign data_writes = data_gnt_o && data_we_i;

  always_comb begin
    written = data_word_i;
    if (init_gnt) written = bind_to(whole(init_addr), 1'b0, encode(init_data));
    else if (have_old_q) written = merged();
  end

  // SEC_CM: SRAM.MEM.INTEGRITY
  // Each word keeps the check bits that its writer gave it. No cycle has both a read and a write,
  // so one port is enough.
  cairn_ram #(
      .Width($bits(word_t)),
      .Words(2 ** (AddrBits - 2))
  ) u_ram (
      .clk_i,
      .write_i     (init_gnt || data_writes),
      .write_addr_i(init_gnt ? init_addr : addr),
      .write_data_i(written),
      .read_i      (engine_gnt_o || (serve_data && !data_writes)),
      .read_addr_i (addr),
      .read_data_o (stored)
  );

  response_t read_response, write_response_q;
  assign data_response_o = read_response | write_response_q;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) write_response_q <= '0;
    else write_response_q <= data_writes ? response(whole(addr), 1'b0, '0) : '0;
  end

  cairn_read_answer u_data (
      .clk_i,
      .rst_ni,
      .granted_i (data_gnt_o && !data_we_i),
      .word_i    (stored),
      .response_o(read_response)
  );

  cairn_read_answer u_engine (
      .clk_i,
      .rst_ni,
      .granted_i (engine_gnt_o),
      .word_i    (stored),
      .response_o(engine_response_o)
  );

endmodule
