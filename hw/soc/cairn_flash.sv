// Flash, one word at a time. A read holds the array for its wait states and is granted in its last
// cycle. Loads go first, then fetches, then the engine. A word gets its check bits here.
module cairn_flash
  import cairn_soc_pkg::*;
  import integrity_pkg::*;
#(
    // Past this much of it, a slot reads as erased.
    parameter int unsigned StoredSlotAddrBits = SlotAddrBits
) (
    input logic clk_i,
    input logic rst_ni,

    input logic [7:0] wait_states_i,
    input load_t load_i,

    input  logic                          data_req_i,
    input  logic      [FlashAddrBits-1:2] data_addr_i,
    output logic                          data_gnt_o,
    output response_t                     data_response_o,

    input  logic                          instr_req_i,
    input  logic      [FlashAddrBits-1:2] instr_addr_i,
    output logic                          instr_gnt_o,
    output response_t                     instr_response_o,

    input  logic                          engine_req_i,
    input  logic      [FlashAddrBits-1:2] engine_addr_i,
    output logic                          engine_gnt_o,
    output response_t                     engine_response_o
);

  typedef enum logic [1:0] {
    OwnerNone,
    OwnerData,
    OwnerInstr,
    OwnerEngine
  } owner_e;

  owner_e owner_q;
  logic [7:0] waited_q;

  logic free, core_req, serve_data, serve_instr, serve_engine, done;
  assign free = owner_q == OwnerNone;
  assign core_req = data_req_i || instr_req_i;
  assign serve_data = data_req_i && (free || owner_q == OwnerData);
  assign serve_instr = instr_req_i && (free ? !data_req_i : owner_q == OwnerInstr);
  assign serve_engine = engine_req_i && (free ? !core_req : owner_q == OwnerEngine);
  assign done = waited_q >= wait_states_i;

  assign data_gnt_o = serve_data && done;
  assign instr_gnt_o = serve_instr && done;
  assign engine_gnt_o = serve_engine && done;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      owner_q  <= OwnerNone;
      waited_q <= '0;
    end else if (!done && (serve_data || serve_instr || serve_engine)) begin
      owner_q  <= serve_data ? OwnerData : serve_instr ? OwnerInstr : OwnerEngine;
      waited_q <= waited_q + 8'd1;
    end else begin
      owner_q  <= OwnerNone;
      waited_q <= '0;
    end
  end

  logic [FlashAddrBits-1:2] addr;
  assign addr = serve_data ? data_addr_i : serve_instr ? instr_addr_i : engine_addr_i;

  function automatic logic is_stored(logic [SlotAddrBits-1:2] in_slot);
    return in_slot >> (StoredSlotAddrBits - 2) == '0;
  endfunction

  function automatic logic [StoredSlotAddrBits:2] place(logic [FlashAddrBits-1:2] word_addr);
    return {1'(word_addr >> (SlotAddrBits - 2)), (StoredSlotAddrBits - 2)'(word_addr)};
  endfunction

  logic [FlashAddrBits-1:2] addr_q;
  logic [31:0] stored, data;
  logic granted, unused_load;
  assign granted = data_gnt_o || instr_gnt_o || engine_gnt_o;
  assign data = is_stored(addr_q[SlotAddrBits-1:2]) ? stored : '1;
  assign unused_load = load_i.to_otp;

  cairn_ram #(
      .Words(2 ** (StoredSlotAddrBits - 1))
  ) u_ram (
      .clk_i,
      .write_i     (load_i.to_flash && is_stored(load_i.addr[SlotAddrBits-1:2])),
      .write_addr_i(place(load_i.addr)),
      .write_data_i(load_i.data),
      .read_i      (granted),
      .read_addr_i (place(addr)),
      .read_data_o (stored)
  );

  always_ff @(posedge clk_i) addr_q <= addr;

  word_t word;
  assign word = bind_to({FlashBase[31:FlashAddrBits], addr_q}, 1'b0, encode(data));

  cairn_read_answer u_data (
      .clk_i,
      .rst_ni,
      .granted_i (data_gnt_o),
      .word_i    (word),
      .response_o(data_response_o)
  );

  cairn_read_answer u_instr (
      .clk_i,
      .rst_ni,
      .granted_i (instr_gnt_o),
      .word_i    (word),
      .response_o(instr_response_o)
  );

  cairn_read_answer u_engine (
      .clk_i,
      .rst_ni,
      .granted_i (engine_gnt_o),
      .word_i    (word),
      .response_o(engine_response_o)
  );

endmodule
