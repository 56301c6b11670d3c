`include "cairn_regs.svh"

// OpenTitan's interrupt controller, with flip-flops only for the sources that this chip has.
module cairn_plic
  import cairn_bus_pkg::*;
  import cairn_soc_pkg::*;
#(
    localparam int unsigned Sources = UartInterrupts
) (
    input logic clk_i,
    input logic rst_ni,

    input  logic     [PlicAddrBits-1:DeviceAddrBits] page_i,
    input  reg_req_t                                 reg_i,
    output reg_rsp_t                                 reg_o,

    input  logic [Sources:1] sources_i,
    output logic             external_o,
    output logic             software_o
);

  logic [PlicAddrBits-1:0] offset;
  assign offset = {page_i, reg_i.offset};

  rv_plic_regs_pkg::rv_plic__in_t  hwif_in;
  rv_plic_regs_pkg::rv_plic__out_t hwif_out;
  `CAIRN_REGS_AT(rv_plic_regs, rv_plic_regs_pkg::RV_PLIC_REGS_MIN_ADDR_WIDTH, offset)

  // A source is in service from when it becomes pending until it is completed.
  logic [Sources:1] pending_q, in_service_q, enabled_q;
  logic [Sources:1][1:0] priority_q;

  // Among equals, the lowest number wins.
  logic [7:0] winner;
  logic [1:0] urgency;
  always_comb begin
    {winner, urgency} = '0;
    for (int unsigned id = Sources; id > 0; id--) begin
      if (pending_q[id] && enabled_q[id] && priority_q[id] >= urgency) begin
        {winner, urgency} = {8'(id), priority_q[id]};
      end
    end
  end

  logic [9:0] index;
  logic [1:0] indexed_priority;
  assign index = reg_i.offset[11:2];
  always_comb begin
    indexed_priority = '0;
    for (int unsigned id = 1; id <= Sources; id++) begin
      if (index == 10'(id)) indexed_priority = priority_q[id];
    end
  end

  assign hwif_in.PRIO.rd_data = 32'(indexed_priority);
  assign hwif_in.IP.rd_data = index == '0 ? 32'({pending_q, 1'b0}) : '0;
  assign hwif_in.IE0.rd_data = index == '0 ? 32'({enabled_q, 1'b0}) : '0;
  assign hwif_in.CC0.rd_data = '{ID: winner, default: '0};

  assign hwif_in.PRIO.rd_ack = hwif_out.PRIO.req && !reg_i.write;
  assign hwif_in.PRIO.wr_ack = hwif_out.PRIO.req && reg_i.write;
  assign hwif_in.IP.rd_ack = hwif_out.IP.req && !reg_i.write;
  assign hwif_in.IP.wr_ack = hwif_out.IP.req && reg_i.write;
  assign hwif_in.IE0.rd_ack = hwif_out.IE0.req && !reg_i.write;
  assign hwif_in.IE0.wr_ack = hwif_out.IE0.req && reg_i.write;
  assign hwif_in.CC0.rd_ack = hwif_out.CC0.req && !reg_i.write;
  assign hwif_in.CC0.wr_ack = hwif_out.CC0.req && reg_i.write;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {pending_q, in_service_q, enabled_q, priority_q, external_o} <= '0;
    end else begin
      for (int unsigned id = 1; id <= Sources; id++) begin
        if (!in_service_q[id]) begin
          {pending_q[id], in_service_q[id]} <= {2{sources_i[id]}};
        end else if (pending_q[id]) begin
          pending_q[id] <= !(hwif_in.CC0.rd_ack && winner == 8'(id));
        end else begin
          in_service_q[id] <= !(hwif_in.CC0.wr_ack && reg_i.wdata[7:0] == 8'(id));
        end
        if (hwif_in.PRIO.wr_ack && index == 10'(id)) priority_q[id] <= reg_i.wdata[1:0];
      end
      if (hwif_in.IE0.wr_ack && index == '0) enabled_q <= reg_i.wdata[Sources:1];
      external_o <= urgency > hwif_out.THRESHOLD0.THRESHOLD.value;
    end
  end

  assign software_o = hwif_out.MSIP0.MSIP.value;

endmodule
