// The padded block of a node hash, but for its seed (FIPS 205, section 11.1): the address, then one
// child or two. Each is a whole number of lanes, so it is only wiring and a choice of n.
module keccak_node_block
  import hash_pkg::*;
  import keccak_pkg::*;
(
    input logic clk_i,

    // One bit each for n of 16, 24 and 32. With none, the block is zero.
    input logic [2:0] size_i,

    input logic          piece_valid_i,
    input logic  [ 31:0] data_i,
    input node_t         node_i,
    input logic  [255:0] digest_i,

    output lane_t [16:0] block_o
);

  logic [7:0][31:0] operand_q, address_words, digest_words;

  always_ff @(posedge clk_i) begin
    for (int i = 0; i < 8; i++) begin
      if (piece_valid_i && node_i.is_operand && node_i.word == 3'(i)) begin
        operand_q[i] <= swap_bytes(data_i);
      end
    end
  end

  lane_t [3:0] address, first, second;

  always_comb begin
    block_o = '0;
    {address_words, digest_words, address, first, second} = '0;
    if (size_i != '0) begin
      for (int i = 0; i < 8; i++) begin
        address_words[i] = swap_bytes(node_i.address[255-32*i-:32]);
        digest_words[i]  = swap_bytes(digest_i[255-32*i-:32]);
      end
      address = address_words;
      first = node_i.operand_first ? operand_q : digest_words;
      second = !node_i.is_pair ? 256'(ShakeSuffix) : node_i.operand_first ? digest_words : operand_q;

      for (int lanes = 2; lanes <= 4; lanes++) begin
        if (size_i[lanes-2]) begin
          for (int i = 0; i < 4; i++) block_o[lanes+i] |= address[i];
          for (int i = 0; i < lanes; i++) begin
            block_o[lanes+4+i] |= first[i];
            block_o[2*lanes+4+i] |= second[i];
          end
          if (node_i.is_pair) block_o[3*lanes+4] |= 64'(ShakeSuffix);
        end
      end
      block_o[16][63] = 1'b1;
    end
  end

endmodule
