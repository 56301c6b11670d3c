// The padded block of a node hash, but for its seed (FIPS 205, section 11.1): the address, then one
// child or two. Each is a whole number of lanes, so it is only wiring and a choice of n.
module keccak_node_block
  import hash_pkg::*;
  import keccak_pkg::*;
#(
    // The words in each piece of an operand: 1 or 2.
    parameter int unsigned PieceWords = 1
) (
    input logic clk_i,
    input logic rst_ni,

    input logic [3:0] node_words_i,  // 4, 6 or 8

    input logic                      piece_valid_i,
    input logic  [32*PieceWords-1:0] data_i,
    input node_t                     node_i,
    input logic  [            255:0] digest_i,

    // The block is zero unless this is high.
    input  logic         take_i,
    output lane_t [16:0] block_o,
    output logic         error_o
);

  // The operand's lanes are stored turned, so that lane i of the block is always lane i mod 4 here.
  lane_t [3:0] operand_q;
  logic [2:0] operand_start, operand_word;
  logic takes_operand;
  assign takes_operand = piece_valid_i && node_i.is_operand;
  assign operand_start = node_i.operand_first ? 3'(node_words_i) : 3'(2 * node_words_i);
  assign operand_word  = operand_start + node_i.word;

  always_ff @(posedge clk_i) begin
    for (int i = 0; i < 8; i++) begin
      if (takes_operand && 32'(operand_word) / PieceWords == i / PieceWords) begin
        operand_q[i/2][32*(i%2)+:32] <= swap_bytes(data_i[32*(PieceWords-1-i%PieceWords)+:32]);
      end
    end
  end

  function automatic lane_t lane_of(logic [255:0] bytes, int index);
    return {swap_bytes(bytes[223-64*index-:32]), swap_bytes(bytes[255-64*index-:32])};
  endfunction

  // Which of the two children each is.
  logic [1:0] operand_is, digest_is;
  assign operand_is = {node_i.is_pair && !node_i.operand_first, node_i.operand_first};
  assign digest_is  = {node_i.is_pair && node_i.operand_first, !node_i.operand_first};

  // SEC_CM: HASH.OPERAND.ONCE
  // The register keeps an operand after its hash, and no other hash may have it.
  logic loaded_q;
  assign error_o = take_i && operand_is != '0 && !loaded_q;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) loaded_q <= 1'b0;
    else if (takes_operand) loaded_q <= 1'b1;
    else if (take_i) loaded_q <= 1'b0;
  end

  logic [15:0] operand_lanes;
  always_comb begin
    block_o = '0;
    operand_lanes = '0;
    for (int lanes = 2; lanes <= 4; lanes++) begin
      automatic logic fits = take_i && node_words_i == 4'(2 * lanes);
      for (int i = 0; i < 4; i++) block_o[lanes+i] |= fits ? lane_of(node_i.address, i) : '0;
      for (int i = 0; i < 2 * lanes; i++) begin
        operand_lanes[lanes+4+i] |= fits && operand_is[i/lanes];
        block_o[lanes+4+i] |= fits && digest_is[i/lanes] ? lane_of(digest_i, i % lanes) : '0;
      end
      block_o[2*lanes+4] |= fits && !node_i.is_pair ? 64'(ShakeSuffix) : '0;
      block_o[3*lanes+4] |= fits && node_i.is_pair ? 64'(ShakeSuffix) : '0;
    end
    for (int i = 0; i < 16; i++) block_o[i] |= operand_lanes[i] ? operand_q[i%4] : '0;
    block_o[16][63] = take_i;
  end

endmodule
