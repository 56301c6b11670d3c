// The image's entry point, once from each pass.
module gate_entry (
    input logic clk_i,
    input logic rst_ni,

    input logic             clear_i,
    input logic [1:0]       write_i,
    input logic [1:0][31:0] wdata_i,

    output logic [31:0] entry_o,
    output logic        agree_o
);

  // No word starts there.
  localparam logic [31:0] Unset = '1;

  logic [31:0] entry_q, inverse_q;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) {entry_q, inverse_q} <= {Unset, ~Unset};
    else if (clear_i) {entry_q, inverse_q} <= {Unset, ~Unset};
    else begin
      if (write_i[0]) entry_q <= wdata_i[0];
      if (write_i[1]) inverse_q <= ~wdata_i[1];
    end
  end

  assign entry_o = entry_q;
  assign agree_o = entry_q == ~inverse_q;

endmodule
