// Instantiates a PeakRDL block behind the enclosing module's `reg_i` and `reg_o`, and connects it to
// that module's `hwif_in` and `hwif_out`. The block decodes only the low `addr_bits` of the offset,
// so the rest of the page is refused here.
`ifndef CAIRN_REGS_SVH
`define CAIRN_REGS_SVH

`define CAIRN_REGS(block, addr_bits) `CAIRN_REGS_AT(block, addr_bits, reg_i.offset)

// For a block of more than one page, whose `offset` has more bits than the port's.
`define CAIRN_REGS_AT(block, addr_bits, offset) \
  logic beyond, rd_ack, rd_err, wr_ack, wr_err, unused_stall_rd, unused_stall_wr; \
  logic [31:0] rd_data; \
  assign beyond = offset >> (addr_bits) != '0; \
  assign reg_o = '{ \
      ready: beyond || rd_ack || wr_ack, \
      error: beyond || rd_err || wr_err, \
      rdata: rd_ack ? rd_data : '0 \
  }; \
  block u_regs ( \
      .clk                 (clk_i), \
      .arst_n              (rst_ni), \
      .s_cpuif_req         (reg_i.valid && !beyond), \
      .s_cpuif_req_is_wr   (reg_i.write), \
      .s_cpuif_addr        (offset[(addr_bits)-1:0]), \
      .s_cpuif_wr_data     (reg_i.wdata), \
      .s_cpuif_wr_biten    ('1), \
      .s_cpuif_req_stall_wr(unused_stall_wr), \
      .s_cpuif_req_stall_rd(unused_stall_rd), \
      .s_cpuif_rd_ack      (rd_ack), \
      .s_cpuif_rd_err      (rd_err), \
      .s_cpuif_rd_data     (rd_data), \
      .s_cpuif_wr_ack      (wr_ack), \
      .s_cpuif_wr_err      (wr_err), \
      .hwif_in, \
      .hwif_out \
  );

`endif  // CAIRN_REGS_SVH
