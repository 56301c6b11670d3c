// A small queue. The user must not push when it is full, or pop more entries than it has.
module hash_fifo #(
    parameter int unsigned Width   = 32,
    parameter int unsigned LgDepth = 2
) (
    input  logic             clk_i,
    input  logic             rst_ni,
    input  logic             clear_i,
    input  logic             push_i,
    input  logic [Width-1:0] data_i,
    input  logic [      1:0] pops_i,
    output logic [Width-1:0] data_o,
    output logic [Width-1:0] second_o,
    output logic [LgDepth:0] count_o
);

  logic [Width-1:0] entries_q[2**LgDepth];
  logic [LgDepth:0] head_q, tail_q;

  assign data_o   = entries_q[head_q[LgDepth-1:0]];
  assign second_o = entries_q[head_q[LgDepth-1:0]+1'b1];
  assign count_o  = tail_q - head_q;

  always_ff @(posedge clk_i) begin
    if (push_i) entries_q[tail_q[LgDepth-1:0]] <= data_i;
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      head_q <= '0;
      tail_q <= '0;
    end else begin
      if (push_i) tail_q <= tail_q + 1'b1;
      if (clear_i) head_q <= tail_q;
      else head_q <= head_q + (LgDepth + 1)'(pops_i);
    end
  end

endmodule
