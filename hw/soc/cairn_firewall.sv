// Says which of the core's loads and stores are bus errors because an image is being verified.
module cairn_firewall
  import cairn_soc_pkg::*;
  import gate_pkg::holds_word;
  import gate_pkg::range_t;
(
    input logic clk_i,
    input logic rst_ni,

    input logic   layer2_i,
    input logic   verifying_i,
    input range_t signed_i,        // of the stage that is verifying; empty for the ROM
    input logic   field_ready_i,
    input logic   image_hashing_i,

    input  logic [31:2] addr_i,
    input  logic        write_i,
    input  logic        granted_i,
    output logic        refused_o
);

  logic [31:0] addr;
  assign addr = {addr_i, 2'b00};

  // The checksum can be inverted, and covers the operands and lengths in the controller's commands.
  logic checksum_untrusted_q;
  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) checksum_untrusted_q <= 1'b0;
    else if (image_hashing_i) checksum_untrusted_q <= 1'b1;
    else if (granted_i && write_i && addr == HashReset) checksum_untrusted_q <= 1'b0;
  end

  // SEC_CM: FIREWALL.ATTACKER_BYTES
  // So a pointer that strays finds nothing that the attacker chose.
  logic untrusted;
  always_comb begin
    if (in_region(addr, FlashBase, FlashAddrBits)) untrusted = !holds_word(signed_i, addr_i);
    else if (in_region(addr, DeviceBase[DeviceBignum], DeviceAddrBits)) begin
      untrusted = !in_region(addr, BignumDigest, 5);
    end else untrusted = addr == HashChecksum && checksum_untrusted_q;
  end

  logic of_layer2;
  assign of_layer2 = in_region(
      addr, DeviceBase[DeviceImage], DeviceAddrBits
  ) || in_region(
      addr, GateRearm, 5
  );

  assign refused_o = (verifying_i && untrusted) || (addr == ImageField && !field_ready_i) ||
      (of_layer2 && !layer2_i);

endmodule
