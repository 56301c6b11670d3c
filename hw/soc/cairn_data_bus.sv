// Routes the core's loads and stores. Each is answered in the cycle after its grant.
module cairn_data_bus
  import cairn_bus_pkg::*;
  import cairn_soc_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input window_t window_i,
    input logic    stop_i,

    input  logic        req_i,
    input  logic        we_i,
    input  logic [ 3:0] be_i,
    input  logic [31:0] addr_i,
    input  logic [31:0] wdata_i,
    output logic        gnt_o,
    output logic        rvalid_o,
    output logic        err_o,
    output logic [31:0] rdata_o,

    output logic [FlashAddrBits-1:2] physical_o,

    output logic        rom_req_o,
    input  logic [31:0] rom_rdata_i,
    output logic        sram_req_o,
    input  logic [31:0] sram_rdata_i,
    output logic        flash_req_o,
    input  logic        flash_gnt_i,
    input  logic [31:0] flash_rdata_i,

    output reg_req_t device_o[NumDevices],
    input  reg_rsp_t device_i[NumDevices]
);

  logic [31:0] physical;
  assign physical   = translate(addr_i, window_i);
  assign physical_o = physical[FlashAddrBits-1:2];

  // The instructions that a stopped core still holds must have no effect.
  logic req;
  assign req = req_i && !stop_i;

  assign rom_req_o = req && !we_i && in_region(physical, RomBase, RomAddrBits);
  assign flash_req_o = req && !we_i && in_region(physical, FlashBase, FlashAddrBits);
  assign sram_req_o = req && in_region(physical, SramBase, SramAddrBits);

  logic [NumDevices-1:0] selected;
  for (genvar i = 0; i < NumDevices; i++) begin : gen_devices
    assign selected[i] = req && &be_i && in_region(physical, DeviceBase[i], DeviceAddrBits);
    assign device_o[i] = '{
            valid: selected[i],
            write: we_i,
            offset: physical[11:0],
            wdata: wdata_i
        };
  end

  reg_rsp_t device;
  always_comb begin
    device = '0;
    for (int unsigned i = 0; i < NumDevices; i++) begin
      if (selected[i] && device_i[i].ready) device = device_i[i];
    end
  end

  logic unmapped;
  assign unmapped = req && !(rom_req_o || flash_req_o || sram_req_o || |selected);
  assign gnt_o = rom_req_o || sram_req_o || flash_gnt_i || device.ready || unmapped;

  logic [31:0] device_rdata_q;
  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      rvalid_o       <= 1'b0;
      err_o          <= 1'b0;
      device_rdata_q <= '0;
    end else begin
      rvalid_o       <= gnt_o;
      err_o          <= unmapped || device.error;
      device_rdata_q <= device.rdata;
    end
  end

  // A memory's port gives zero unless it is answering.
  assign rdata_o = rom_rdata_i | sram_rdata_i | flash_rdata_i | device_rdata_q;

endmodule
