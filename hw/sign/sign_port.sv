// The register port: a write becomes a command, and a read of OUTPUT takes a word from the store.
// Every answer comes from a register, a cycle after its access is accepted.
module sign_port
  import cairn_bus_pkg::*;
  import sign_pkg::*;
  import sign_regs_pkg::*;
#(
    parameter logic [2:0] Cores = 3'b111,
    parameter bit Masked = 1'b1
) (
    input logic clk_i,
    input logic rst_ni,

    input  reg_req_t reg_i,
    output reg_rsp_t reg_o,

    input  logic     queue_full_i,
    output logic     push_o,
    output command_t command_o,

    input logic                       busy_i,
    input sign__STATUS__phase_e       phase_i,
    input logic                       error_i,
    input logic                       fault_i,
    input logic                 [3:0] node_words_i,
    // Zero from the start of a command until its end.
    input logic                 [6:0] output_nodes_i,

    output store_req_t store_o,
    input  node_t      node_i
);

  localparam int unsigned AddressBits = SIGN_REGS_MIN_ADDR_WIDTH;
  localparam logic [11:0] StatusOffset = 12'h40, OutputOffset = 12'h44;

  sign__in_t hwif_in;
  sign__out_t hwif_out;
  reg_rsp_t response_q;
  logic [6:0] node_q;
  logic [2:0] word_q;
  logic was_busy_q;  // The store needs a cycle to give the first node.

  logic in_range, stalls, accepts, write_ack, read_error, write_error;
  logic [31:0] read_data;
  logic [ 2:0] unused_handshake;
  assign in_range = reg_i.offset[11:AddressBits] == '0;
  assign stalls = reg_i.write ? queue_full_i :
      reg_i.offset inside {StatusOffset, OutputOffset} && (busy_i || was_busy_q);
  assign accepts = reg_i.valid && !stalls && !response_q.ready;
  assign reg_o = response_q;

  sign_regs u_regs (
      .clk                 (clk_i),
      .arst_n              (rst_ni),
      .s_cpuif_req         (accepts && in_range),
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

  logic has_output;
  assign has_output = node_q < output_nodes_i;
  assign store_o = has_output ? '{op: StoreRead, slot: SlotOutput + slot_t'(node_q)} : '0;

  always_comb begin
    // A write gets this far only when the queue has room.
    hwif_in.WIPE.wr_ack = hwif_out.WIPE.req;
    hwif_in.WRITE_KEY.wr_ack = hwif_out.WRITE_KEY.req;
    hwif_in.DERIVE_KEY.wr_ack = hwif_out.DERIVE_KEY.req;
    hwif_in.PUBLIC_KEY.wr_ack = hwif_out.PUBLIC_KEY.req;
    hwif_in.BEGIN.wr_ack = hwif_out.BEGIN.req;
    hwif_in.DATA.wr_ack = hwif_out.DATA.req;
    hwif_in.END.wr_ack = hwif_out.END.req;
    hwif_in.FORS_TREE.wr_ack = hwif_out.FORS_TREE.req;
    hwif_in.SUBTREE.wr_ack = hwif_out.SUBTREE.req;

    hwif_in.OUTPUT.rd_ack = hwif_out.OUTPUT.req;
    hwif_in.OUTPUT.rd_data = has_output ? node_i[word_q] : '0;
    hwif_in.STATUS.PHASE.next = phase_i;
    hwif_in.STATUS.ERROR.next = error_i;
    hwif_in.STATUS.FAULT.next = fault_i;
    hwif_in.STATUS.NODES.next = output_nodes_i;
    hwif_in.STATUS.NODE_WORDS.next = node_words_i;
    hwif_in.ACTIVITY.BUSY.next = busy_i;
    hwif_in.BUILD.CORES.next = Cores;
    hwif_in.BUILD.MASKED.next = Masked;
  end

  logic ends_node;
  assign ends_node = 4'(word_q) + 1'b1 >= node_words_i;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {response_q, node_q, word_q, was_busy_q} <= '0;
    end else begin
      was_busy_q <= busy_i;
      response_q <= '0;
      if (accepts) begin
        response_q <= '{
            ready: 1'b1,
            error: !in_range || read_error || write_error,
            rdata: read_data
        };
      end
      if (output_nodes_i == '0) {node_q, word_q} <= '0;
      else if (hwif_out.OUTPUT.req && has_output) begin
        {node_q, word_q} <= ends_node ? {node_q + 1'b1, 3'd0} : {node_q, word_q + 1'b1};
      end
    end
  end

endmodule
