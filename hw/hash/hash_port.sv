// The register port: a write becomes a command, and a read waits for the engine.
module hash_port
  import cairn_bus_pkg::*;
  import hash_pkg::*;
  import hash_regs_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input  reg_req_t reg_i,
    output reg_rsp_t reg_o,

    input  logic     queue_full_i,
    output logic     push_o,
    output command_t command_o,

    input logic                         idle_i,
    input hash__STATUS__status_e        status_i,
    // The word of the digest that the access names, first byte at the top.
    input logic                  [31:0] digest_word_i,
    input logic                  [ 2:0] cores_i,
    input logic                  [31:0] checksum_i
);

  localparam int unsigned AddressBits = HASH_REGS_MIN_ADDR_WIDTH;

  hash__in_t  hwif_in;
  hash__out_t hwif_out;
  logic in_range, write_ack, read_error, write_error;
  logic [31:0] read_data;
  logic [ 2:0] unused_handshake;

  assign in_range = reg_i.offset[11:AddressBits] == '0;
  assign reg_o.ready = reg_i.write ? !queue_full_i : idle_i;
  assign reg_o.error = !in_range || read_error || write_error;

  // SEC_CM: HASH.RESULT.CLEAR
  logic shows_result;
  assign shows_result = reg_i.valid && !reg_i.write && reg_i.offset[11:6] == 6'd1 &&
      status_i == hash__STATUS__status__VALID;
  assign reg_o.rdata = read_data | (shows_result ? swap_bytes(digest_word_i) : '0);

  hash_regs u_regs (
      .clk                 (clk_i),
      .arst_n              (rst_ni),
      .s_cpuif_req         (reg_i.valid && reg_o.ready && in_range),
      .s_cpuif_req_is_wr   (reg_i.write),
      .s_cpuif_addr        (reg_i.offset[AddressBits-1:0]),
      .s_cpuif_wr_data     (reg_i.wdata),
      .s_cpuif_wr_biten    ('1),
      .s_cpuif_req_stall_wr(unused_handshake[0]),
      .s_cpuif_req_stall_rd(unused_handshake[1]),
      .s_cpuif_rd_ack      (unused_handshake[2]),
      .s_cpuif_rd_err      (read_error),
      .s_cpuif_rd_data     (read_data),
      .s_cpuif_wr_ack      (write_ack),
      .s_cpuif_wr_err      (write_error),
      .hwif_in,
      .hwif_out
  );

  assign push_o = write_ack && !write_error;
  assign command_o = '{op: op_e'(reg_i.offset[5:2]), argument: reg_i.wdata};

  always_comb begin
    // A write gets this far only when the queue has room.
    hwif_in.RESET.wr_ack = hwif_out.RESET.req;
    hwif_in.CONFIGURE.wr_ack = hwif_out.CONFIGURE.req;
    hwif_in.SOURCE.wr_ack = hwif_out.SOURCE.req;
    hwif_in.FETCH.wr_ack = hwif_out.FETCH.req;
    hwif_in.BEGIN.wr_ack = hwif_out.BEGIN.req;
    hwif_in.ABSORB.wr_ack = hwif_out.ABSORB.req;
    hwif_in.ABSORB_WORD.wr_ack = hwif_out.ABSORB_WORD.req;
    hwif_in.ABSORB_DIGEST.wr_ack = hwif_out.ABSORB_DIGEST.req;
    hwif_in.FINISH.wr_ack = hwif_out.FINISH.req;
    hwif_in.ADDRESS.wr_ack = hwif_out.ADDRESS.req;
    hwif_in.TREE_HIGH.wr_ack = hwif_out.TREE_HIGH.req;
    hwif_in.TREE_LOW.wr_ack = hwif_out.TREE_LOW.req;
    hwif_in.KEY_PAIR.wr_ack = hwif_out.KEY_PAIR.req;
    hwif_in.INDEX.wr_ack = hwif_out.INDEX.req;
    hwif_in.CHAIN.wr_ack = hwif_out.CHAIN.req;
    hwif_in.CLIMB.wr_ack = hwif_out.CLIMB.req;

    // RESULT's data goes round the register block, which would choose among its words again.
    for (int i = 0; i < 16; i++) hwif_in.RESULT[i].WORD.next = '0;
    hwif_in.STATUS.STATUS.next  = status_i;
    hwif_in.CHECKSUM.VALUE.next = checksum_i;
    hwif_in.CORES.PRESENT.next  = cores_i;
  end

endmodule
