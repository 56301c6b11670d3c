// Each open call's return address and stack pointer, where no store can reach them.
module monitor_shadow_stack #(
    parameter int unsigned Width = 1
) (
    input logic clk_i,
    input logic rst_ni,

    input logic             clear_i,
    input logic             call_i,
    input logic             return_i,
    input logic [Width-1:0] frame_i,

    output logic mismatch_o
);

  localparam int unsigned LgDepth = 4;

  logic [Width-1:0] frames_q[2**LgDepth];
  logic [LgDepth:0] depth_q, top;
  assign top = depth_q - 1'b1;

  assign mismatch_o = (call_i && depth_q[LgDepth]) ||
      (return_i && (top[LgDepth] || frames_q[top[LgDepth-1:0]] != frame_i));

  always_ff @(posedge clk_i) begin
    if (call_i) frames_q[depth_q[LgDepth-1:0]] <= frame_i;
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) depth_q <= '0;
    else if (clear_i) depth_q <= '0;
    else if (call_i) depth_q <= depth_q + 1'b1;
    else if (return_i) depth_q <= top;
  end

endmodule
