// Runs a command's steps a word at a time: it takes one operand, then writes or compares the other.
module image_sequencer
  import image_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input  logic        start_i,
    output logic  [3:0] number_o,
    input  step_t       step_i,
    // A comparison did not hold, or an access was a bus error.
    output logic        failed_o,

    output logic        valid_o,
    output logic        write_o,
    output logic [31:2] addr_o,
    output logic [31:0] wdata_o,
    input  logic        rvalid_i,
    input  logic        error_i,
    input  logic [31:0] rdata_i,

    output store_addr_t        store_addr_o,
    output logic               store_write_o,
    input  logic        [31:0] store_rdata_i
);

  // SHA-256's DigestInfo and the zero byte before it, as in rom/sigverify/classical.c.
  localparam logic [4:0][31:0] DigestInfo = {
    32'h0030_3130, 32'h0d06_0960, 32'h8648_0165, 32'h0304_0201, 32'h0500_0420
  };

  logic [3:0] number_q;
  logic [6:0] index_q;
  logic second_q, failed_q;
  logic [31:0] word_q;

  operand_t operand;
  logic running, on_bus, writing, ready;
  logic [31:0] word;

  assign operand = second_q ? step_i.to : step_i.from;
  assign running = step_i.action != StepEnd;
  assign on_bus = operand.place inside {PlaceBus, PlaceRegister, PlaceStream};
  assign writing = second_q && step_i.action == StepMove;
  assign ready = running && (!on_bus || rvalid_i);

  assign number_o = number_q;
  assign failed_o = failed_q;
  assign valid_o = running && on_bus && !rvalid_i;
  assign write_o = writing;
  assign addr_o = operand.value[31:2] + (operand.place == PlaceBus ? 30'(index_q) : '0);
  assign wdata_o = operand.place == PlaceStream ? hash_pkg::swap_bytes(word_q) : word_q;

  assign store_write_o = running && writing && operand.place == PlaceStore;
  assign store_addr_o = operand.place == PlaceEncoding ? 5'(Digest + 7) - index_q[4:0] :
      operand.value[4:0] + index_q[4:0];

  always_comb begin
    case (operand.place)
      PlaceConstant: word = operand.value;
      PlaceStore: word = store_rdata_i;
      PlaceEncoding:
      if (index_q < 7'd8) word = hash_pkg::swap_bytes(store_rdata_i);
      else if (index_q < 7'd13) word = DigestInfo[index_q[2:0]];
      else word = index_q == 7'd95 ? 32'h0001_ffff : '1;
      default: word = rdata_i;
    endcase
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {number_q, index_q, second_q, failed_q, word_q} <= '0;
    end else if (start_i) begin
      {number_q, index_q, second_q, failed_q} <= '0;
    end else if (ready) begin
      second_q <= !second_q;
      if ((on_bus && error_i) || (second_q && !writing && word != word_q)) failed_q <= 1'b1;
      if (!second_q) word_q <= word;
      else if (index_q + 1'b1 < step_i.words) index_q <= index_q + 1'b1;
      else {number_q, index_q} <= {number_q + 1'b1, 7'b0};
    end
  end

endmodule
