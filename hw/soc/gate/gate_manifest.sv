// Takes the code's range and its entry from the manifest as one pass hashes it.
module gate_manifest
  import cairn_layout_pkg::*;
  import cairn_bus_pkg::*;
#(
    parameter pass_e Pass = PassFirst
) (
    input logic clk_i,
    input logic rst_ni,

    input fetch_req_t         hashed_i,
    input logic       [ 31:0] hashed_data_i,  // of the last cycle's fetch
    // A manifest is aligned to its size, and a pass starts inside it.
    input logic       [31:10] manifest_i,

    output logic        translation_o,
    output logic        signed_end_o,
    output logic        code_start_o,
    output logic        code_end_o,
    output logic        entry_o,
    output logic [31:0] address_o
);

  localparam logic [9:0] AddressTranslation = 10'(kManifestAddressTranslation);
  localparam logic [9:0] SignedRegionEnd = 10'(kManifestSignedRegionEnd);
  localparam logic [9:0] CodeStart = 10'(kManifestCodeStart);
  localparam logic [9:0] CodeEnd = 10'(kManifestCodeEnd);
  localparam logic [9:0] EntryPoint = 10'(kManifestEntryPoint);

  logic in_manifest;
  logic [9:0] offset;
  assign in_manifest = hashed_i.valid && hashed_i.pass == Pass &&
      hashed_i.addr[31:10] == manifest_i;
  assign offset = {hashed_i.addr[9:2], 2'b00};

  logic [4:0] arriving_q;
  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) arriving_q <= '0;
    else if (!in_manifest) arriving_q <= '0;
    else begin
      arriving_q <= {
        offset == AddressTranslation,
        offset == SignedRegionEnd,
        offset == CodeStart,
        offset == CodeEnd,
        offset == EntryPoint
      };
    end
  end

  assign {translation_o, signed_end_o, code_start_o, code_end_o, entry_o} = arriving_q;
  assign address_o = {manifest_i, 10'b0} + hashed_data_i;

endmodule
