// Writes every word of SRAM once after reset, since it powers up with wrong check bits.
module cairn_sram_init #(
    parameter logic        [31:0] Base     = '0,
    parameter int unsigned        AddrBits = 17
) (
    input logic clk_i,
    input logic rst_ni,

    input logic skip_i,

    output logic                valid_o,
    output logic [AddrBits-1:2] addr_o,
    output logic [        31:0] data_o,
    input  logic                grant_i,

    // Whether it has yet to write each of these words.
    input  logic [1:0][AddrBits-1:2] probe_i,
    output logic [1:0]               pending_o,

    output logic alert_o
);

  // It starts in the ROM's stack and wraps round to its workspace, so a boot hardly waits.
  localparam logic [AddrBits-1:2] First = '1 << (AddrBits > 10 ? 8 : 0);

  // Not zeros, so that no program comes to rely on them: the address times this, made odd.
  localparam logic [31:0] Factor = 32'h9e37_79b1;

  // SEC_CM: SRAM.INIT.REDUN
  // A count that went back would overwrite live words, with good check bits.
  logic [AddrBits:2] count_q, inverse_q, inverse_d;
  logic [31:0] data_q;

  assign valid_o = !count_q[AddrBits] && !skip_i;
  assign addr_o  = First + count_q[AddrBits-1:2];
  assign data_o  = data_q | 32'd1;
  assign alert_o = count_q != ~inverse_q;

  for (genvar i = 0; i < 2; i++) begin : gen_probes
    assign pending_o[i] = valid_o && probe_i[i] - First >= count_q[AddrBits-1:2];
  end

  cairn_barrier #(
      .Width(AddrBits - 1)
  ) u_barrier (
      .in_i (grant_i ? inverse_q - 1'b1 : inverse_q),
      .out_o(inverse_d)
  );

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      count_q   <= '0;
      inverse_q <= '1;
      data_q    <= (Base | 32'({First, 2'b00})) * Factor;
    end else begin
      inverse_q <= inverse_d;
      if (grant_i) begin
        count_q <= count_q + 1'b1;
        data_q  <= &addr_o ? Base * Factor : data_q + 4 * Factor;
      end
    end
  end

endmodule
