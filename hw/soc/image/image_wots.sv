// SEC_CM: WOTS.DIGITS.CHECK
// Holds each CHAIN command's digit against the node that the chains sign (FIPS 205, algorithm 8).
//
// One wrong digit is a forgery. The ROM derives each twice, but a compiler is free to share a
// register between the two derivations.
module image_wots
  import cairn_bus_pkg::*;
  import hash_pkg::*;
  import hash_regs_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input logic clear_i,

    // The hash engine's port, valid only in the cycle in which it takes an access.
    input reg_req_t         hash_i,
    input logic     [255:0] digest_i,

    // Since the clear there was a signature, and every digit was right.
    output logic right_o
);

  /* verilator lint_off UNUSEDSIGNAL */  // other fields
  hash__CONFIGURE__external__fields__out_t configure;
  hash__CHAIN__external__fields__out_t     chain;
  /* verilator lint_on UNUSEDSIGNAL */
  assign configure = hash_i.wdata;
  assign chain = hash_i.wdata;

  function automatic logic is_command(op_e op);
    return hash_i.valid && hash_i.write && hash_i.offset == 12'({op, 2'b00});
  endfunction

  logic [3:0] node_words_q;
  logic [2:0] lg_w_q;
  logic [255:0] node_q, node;
  logic [8:0] bits_left_q, bits_left;
  // The sum of the message's steps, and the value of the digits after the message.
  logic [11:0] steps_q, checksum_q;
  logic open_q, signed_q, wrong_q;

  // The ROM has read the node by the first chain, so the engine is holding it.
  logic [3:0] digit, last_step;
  assign node = open_q ? node_q : digest_i;
  assign bits_left = open_q ? bits_left_q : {node_words_q, 5'b0};
  assign digit = node[255:252] >> (3'd4 - lg_w_q);
  assign last_step = ~(4'hf << lg_w_q);
  assign right_o = signed_q && !wrong_q && !open_q;

  always_ff @(posedge clk_i) begin
    if (is_command(OpChain)) node_q <= node << lg_w_q;
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {node_words_q, lg_w_q, bits_left_q, steps_q, checksum_q, open_q, signed_q, wrong_q} <= '0;
    end else if (clear_i) begin
      {steps_q, checksum_q, open_q, signed_q, wrong_q} <= '0;
    end else if (is_command(OpConfigure)) begin
      {node_words_q, lg_w_q} <= {configure.NODE_WORDS, configure.LG_W};
      if (open_q) wrong_q <= 1'b1;
    end else if (is_command(OpChain) && bits_left != '0) begin
      open_q <= 1'b1;
      bits_left_q <= bits_left - 9'(lg_w_q);
      steps_q <= steps_q + 12'(last_step ^ digit);
      if (chain.START != digit) wrong_q <= 1'b1;
    end else if (is_command(OpChain)) begin
      checksum_q <= checksum_q << lg_w_q | 12'(chain.START);
      if (!open_q) wrong_q <= 1'b1;
    end else if (is_command(OpFinish) && open_q) begin
      {steps_q, checksum_q, open_q, signed_q} <= {25'b0, 1'b1};
      if (bits_left_q != '0 || checksum_q != steps_q) wrong_q <= 1'b1;
    end
  end

endmodule
