// How the image is to be entered, once from each pass: where, and whether through a window.
module gate_entry
  import gate_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input logic              clear_i,
    input logic [ 1:0]       write_address_i,
    input logic [ 1:0][31:0] address_i,
    input logic [ 1:0]       write_translation_i,
    input logic [31:0]       translation_i,

    output entry_t entry_o,
    output logic   agree_o
);

  // No word starts there.
  localparam entry_t Unset = '{address: '1, default: 1'b0};

  logic [1:0] mode;
  assign mode = {translation_i == 32'(HardenedTrue), translation_i == 32'(HardenedFalse)};

  entry_t entry_q, inverse_q;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) {entry_q, inverse_q} <= {Unset, ~Unset};
    else if (clear_i) {entry_q, inverse_q} <= {Unset, ~Unset};
    else begin
      if (write_address_i[0]) entry_q.address <= address_i[0];
      if (write_address_i[1]) inverse_q.address <= ~address_i[1];
      if (write_translation_i[0]) {entry_q.translated, entry_q.direct} <= mode;
      if (write_translation_i[1]) {inverse_q.translated, inverse_q.direct} <= ~mode;
    end
  end

  assign entry_o = entry_q;
  assign agree_o = entry_q == ~inverse_q;

endmodule
