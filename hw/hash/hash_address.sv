// Holds the SLH-DSA address, and gives it whole or in pieces (FIPS 205, sections 4.2 and 11.2).
module hash_address
  import hash_pkg::*;
  import hash_regs_pkg::*;
(
    input logic clk_i,

    input command_t command_i,
    input logic     retire_i,

    // The chain step or the height that the sequencer has reached.
    input  logic [4:0] step_i,
    // Moves the tree index up to the parent node.
    input  logic       ascend_i,
    // The node that was left behind is the right child, so its sibling is hashed first.
    output logic       came_from_right_o,

    output logic [255:0] address_o,
    // It is eight words, or compressed it is two bytes and five words.
    input  logic         compressed_i,
    input  logic [  2:0] piece_i,
    output logic [ 31:0] data_o
);

  /* verilator lint_off UNUSEDSIGNAL */  // reserved bits
  hash__ADDRESS__external__fields__out_t  address;
  hash__KEY_PAIR__external__fields__out_t key_pair;
  hash__CHAIN__external__fields__out_t    chain;
  /* verilator lint_on UNUSEDSIGNAL */
  assign address = command_i.argument;
  assign key_pair = command_i.argument;
  assign chain = command_i.argument;

  logic [7:0] layer_q;
  logic [2:0] kind_q;
  logic [31:0] tree_high_q, tree_low_q, index_q;
  logic [24:0] key_pair_q;

  always_ff @(posedge clk_i) begin
    if (retire_i) begin
      unique case (command_i.op)
        OpAddress: {layer_q, kind_q} <= {address.LAYER, address.KIND};
        OpTreeHigh: tree_high_q <= command_i.argument;
        OpTreeLow: tree_low_q <= command_i.argument;
        OpKeyPair: key_pair_q <= key_pair.VALUE;
        OpIndex: index_q <= command_i.argument;
        default: ;
      endcase
    end else if (ascend_i) begin
      {index_q, came_from_right_o} <= {1'b0, index_q};
    end
  end

  // The last two words: chain and step, height and index, or zeros for a compression.
  logic [31:0] position, offset;
  always_comb begin
    unique case (command_i.op)
      OpChain: {position, offset} = {32'(chain.CHAIN), 32'(step_i)};
      OpClimb: {position, offset} = {32'(step_i), index_q};
      default: {position, offset} = '0;
    endcase
    unique case (piece_i)
      3'd0: data_o = {layer_q, tree_high_q[31:24], 16'b0};
      3'd1: data_o = {tree_high_q[23:0], tree_low_q[31:24]};
      3'd2: data_o = {tree_low_q[23:0], 8'(kind_q)};
      3'd3: data_o = 32'(key_pair_q);
      3'd4: data_o = position;
      default: data_o = offset;
    endcase
    address_o = {
      32'(layer_q), 32'b0, tree_high_q, tree_low_q, 32'(kind_q), 32'(key_pair_q), position, offset
    };
    if (!compressed_i) data_o = address_o[{~piece_i, 5'b0}+:32];
  end

endmodule
