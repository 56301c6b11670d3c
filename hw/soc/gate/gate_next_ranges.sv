// The further ranges that accepted code opens for later stages.
module gate_next_ranges
  import gate_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input  logic        clear_i,
    input  logic        write_start_i,
    input  logic        write_limit_i,
    input  logic [31:0] wdata_i,
    output logic        bad_write_o,

    input  logic [31:2] fetch_addr_i,
    output logic        hit_o,

    output logic fault_o
);

  localparam int unsigned NumRanges = 3;

  // Writes go to the first range that has no limit yet. That is read from the ranges themselves: a
  // flip in a pointer could join one range's start to another's limit.
  logic [NumRanges-1:0] free, target, ends_early, hit, fault;
  assign target = free & -free;

  for (genvar i = 0; i < NumRanges; i++) begin : gen_ranges
    range_t range, range_d;
    assign range_d = write_start_i ?
        '{start: wdata_i, limit: '0} :
        '{start: range.start, limit: wdata_i};

    gate_range_reg u_range (
        .clk_i,
        .rst_ni,
        .clear_i,
        .write_i(target[i] && (write_start_i || write_limit_i)),
        .range_i(range_d),
        .range_o(range),
        .fault_o(fault[i])
    );

    assign free[i] = range.limit == '0;
    assign ends_early[i] = wdata_i <= range.start;
    assign hit[i] = holds_word(range, fetch_addr_i);
  end

  assign bad_write_o = ((write_start_i || write_limit_i) && free == '0) ||
                       (write_limit_i && |(target & ends_early));
  assign hit_o = |hit;
  assign fault_o = |fault;

endmodule
