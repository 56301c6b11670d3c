// Operands, results, working values and constants. The bus and the datapath see the same words.
module bignum_store
  import bignum_base_pkg::*;
(
    input logic clk_i,

    // Datapath side.
    input  logic     read_i,
    input  address_t a_address_i,
    input  address_t b_address_i,
    output word_t    a_o,
    output word_t    b_o,
    input  logic     write_i,
    input  address_t d_address_i,
    input  word_t    d_i,

    // Bus side: one 32-bit lane of a word, or the whole digest.
    input  address_t        bus_address_i,
    input  logic     [ 2:0] bus_lane_i,
    output logic     [31:0] bus_rdata_o,
    input  logic            bus_write_i,
    input  logic     [31:0] bus_wdata_i,
    input  logic            digest_write_i,
    input  word_t           digest_i
);

  word_t words_q[StoreWords];

  function automatic word_t read(address_t address);
    unique case (int'(address))
      Zero:    return '0;
      One:     return word_t'(1);
      TopBit:  return word_t'(1) << (WordBits - 1);
      Prime:   return CurveP;
      Order:   return CurveN;
      CurveB:  return 256'hdc30061d04874834_e5a220abf7212ed6_acf005cd78843090_d89cdf6229c4bddf;
      BaseX:   return 256'h6b17d1f2e12c4247_f8bce6e563a440f2_77037d812deb33a0_f4a13945d898c296;
      BaseY:   return 256'h4fe342e2fe1a7f9b_8ee7eb4a7c0f9e16_2bce33576b315ece_cbb6406837bf51f5;
      default: return words_q[address];
    endcase
  endfunction

  always_comb begin
    a_o = '0;
    b_o = '0;
    if (read_i) begin
      a_o = read(a_address_i);
      b_o = read(b_address_i);
    end
  end

  assign bus_rdata_o = words_q[bus_address_i][32*bus_lane_i+:32];

  always_ff @(posedge clk_i) begin
    if (write_i) words_q[d_address_i] <= d_i;
    else if (digest_write_i) words_q[Digest] <= digest_i;
    else if (bus_write_i) words_q[bus_address_i][32*bus_lane_i+:32] <= bus_wdata_i;
  end

endmodule
