// Takes from the digest the tree and the leaf at which a signature stands (FIPS 205, algorithms 12,
// 16 and 19). Firmware has no say in them.
module sign_locator
  import sign_pkg::*;
  import sign_sets_pkg::*;
  import sign_steps_pkg::*;
(
    input logic clk_i,

    input params_t       params_i,
    input slot_t         digest_i,
    input logic    [4:0] layer_i,
    input logic    [5:0] fors_tree_i,

    // Forgets all three.
    input logic   clear_i,
    input logic   run_i,
    input field_e field_i,

    output bits_req_t bits_o,
    input  bits_rsp_t bits_i,

    output logic [63:0] tree_o,
    output logic [ 8:0] leaf_o,
    output logic [13:0] fors_index_o
);

  logic [63:0] tree_q;
  logic [ 8:0] leaf_q;
  logic [13:0] fors_index_q;
  assign {tree_o, leaf_o, fors_index_o} = {tree_q, leaf_q, fors_index_q};

  // Each layer above takes its leaf from the low end of the tree's index.
  logic [4:0] layers_above;
  logic [6:0] tree_bits;
  logic unused;
  assign layers_above = params_i.top_layer - layer_i;
  assign tree_bits = 7'(layers_above) * 7'(params_i.tree_height);
  assign unused = ^{params_i, bits_i.done};

  always_comb begin
    bits_o = '{valid: 1'b1, slot: digest_i, first: params_i.tree_bit, count: tree_bits};
    if (field_i == FieldLeaf) begin
      bits_o.first = layer_i == '0 ? params_i.leaf_bit : params_i.tree_bit + 9'(tree_bits);
      bits_o.count = 7'(params_i.tree_height);
    end else if (field_i == FieldForsIndex) begin
      bits_o.first = 9'(fors_tree_i) * 9'(params_i.fors_height);
      bits_o.count = 7'(params_i.fors_height);
    end
    if (!run_i) bits_o = '0;
  end

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      {tree_q, leaf_q, fors_index_q} <= '0;
    end else if (run_i && bits_i.valid) begin
      if (field_i == FieldTree) tree_q <= {tree_q[62:0], bits_i.value};
      if (field_i == FieldLeaf) leaf_q <= {leaf_q[7:0], bits_i.value};
      if (field_i == FieldForsIndex) fors_index_q <= {fors_index_q[12:0], bits_i.value};
    end
  end

endmodule
