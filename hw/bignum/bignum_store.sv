// Operands, results, working values and constants. The bus and the datapath take turns at one RAM.
module bignum_store
  import bignum_base_pkg::*;
(
    input logic clk_i,
    // The datapath has the ports while this is high, and the bus while it is low.
    input logic run_i,

    // Datapath side. From the cycle after a read, selected_*_i repeat its addresses to get its words.
    input  logic     read_i,
    input  address_t read_a_i,
    input  address_t read_b_i,
    input  address_t selected_a_i,
    input  address_t selected_b_i,
    output word_t    a_o,
    output word_t    b_o,
    input  logic     write_i,
    input  address_t d_address_i,
    input  word_t    d_i,

    // Bus side: one 32-bit lane of a word, or the whole digest. A read's data comes a cycle later.
    input  address_t        bus_address_i,
    input  logic     [ 2:0] bus_lane_i,
    input  logic            bus_read_i,
    output logic     [31:0] bus_rdata_o,
    input  logic            bus_write_i,
    input  logic            bus_is_digest_i,
    input  logic     [31:0] bus_wdata_i,
    input  word_t           digest_i
);

  localparam int Lanes = WordBits / 32;

  logic [Lanes-1:0] write_lanes;
  address_t write_address;
  word_t write_data;
  logic [1:0] read;
  address_t [1:0] read_address;
  word_t [1:0] read_data;

  function automatic logic is_stored(address_t address);
    return address < address_t'(StoreWords);
  endfunction

  function automatic word_t constant(address_t address);
    unique case (int'(address))
      One:     return word_t'(1);
      TopBit:  return word_t'(1) << (WordBits - 1);
      Prime:   return CurveP;
      Order:   return CurveN;
      CurveB:  return 256'hdc30061d04874834_e5a220abf7212ed6_acf005cd78843090_d89cdf6229c4bddf;
      BaseX:   return 256'h6b17d1f2e12c4247_f8bce6e563a440f2_77037d812deb33a0_f4a13945d898c296;
      BaseY:   return 256'h4fe342e2fe1a7f9b_8ee7eb4a7c0f9e16_2bce33576b315ece_cbb6406837bf51f5;
      default: return '0;
    endcase
  endfunction

  always_comb begin
    if (run_i) begin
      read = {read_i && is_stored(read_b_i), read_i && is_stored(read_a_i)};
      read_address = {read_b_i, read_a_i};
      write_lanes = {Lanes{write_i}};
      write_address = d_address_i;
      write_data = d_i;
    end else begin
      read = {1'b0, bus_read_i};
      read_address = {read_b_i, bus_address_i};
      write_lanes = {Lanes{bus_write_i}} & (bus_is_digest_i ? '1 : Lanes'(1) << bus_lane_i);
      write_address = bus_address_i;
      write_data = bus_is_digest_i ? digest_i : {Lanes{bus_wdata_i}};
    end
  end

  cairn_ram #(
      .Width    (WordBits),
      .Words    (StoreWords),
      .Lanes    (Lanes),
      .ReadPorts(2)
  ) u_ram (
      .clk_i,
      .write_i     (write_lanes),
      .write_addr_i(write_address),
      .write_data_i(write_data),
      .read_i      (read),
      .read_addr_i (read_address),
      .read_data_o (read_data)
  );

  always_comb begin
    a_o = '0;
    b_o = '0;
    if (run_i) begin
      if (is_stored(selected_a_i)) a_o = read_data[0];
      else a_o = constant(selected_a_i);
      if (is_stored(selected_b_i)) b_o = read_data[1];
      else b_o = constant(selected_b_i);
    end
  end

  assign bus_rdata_o = read_data[0][32*bus_lane_i+:32];

`ifndef SYNTHESIS
  for (genvar port = 0; port < 2; port++) begin : gen_port
    NoReadDuringWrite_A :
    assert property (@(posedge clk_i)
        read[port] && write_lanes != '0 |-> read_address[port] != write_address);
  end
`endif

endmodule
