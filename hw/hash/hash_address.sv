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
    // It is eight words, or compressed it is two bytes and five words. A piece starts at one of
    // these, and from an even one it may take the next too.
    input  logic         compressed_i,
    input  logic [  2:0] piece_i,
    output logic [ 63:0] data_o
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
  logic [63:0] pair;
  always_comb begin
    unique case (command_i.op)
      OpChain: {position, offset} = {32'(chain.CHAIN), 32'(step_i)};
      OpClimb: {position, offset} = {32'(step_i), index_q};
      default: {position, offset} = '0;
    endcase
    address_o = {
      32'(layer_q), 32'b0, tree_high_q, tree_low_q, 32'(kind_q), 32'(key_pair_q), position, offset
    };
    unique case (piece_i[2:1])
      2'd0: pair = {16'b0, layer_q, tree_high_q, tree_low_q[31:24]};
      2'd1: pair = {tree_low_q[23:0], 8'(kind_q), 32'(key_pair_q)};
      default: pair = {position, offset};
    endcase
    if (!compressed_i) pair = address_o[{~piece_i[2:1], 6'b0}+:64];
    data_o = compressed_i && piece_i == '0 ? pair << 16 : from_word(pair, piece_i[0]);
  end

endmodule
