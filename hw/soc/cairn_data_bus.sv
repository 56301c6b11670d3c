// Routes loads and stores: the core's or, while it works, the image controller's.
module cairn_data_bus
  import cairn_bus_pkg::*;
  import cairn_soc_pkg::*;
  import integrity_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input logic stop_i,

    input  request_t  core_request_i,
    input  logic      core_refused_i,
    output logic      core_gnt_o,
    output response_t core_response_o,

    input  logic      image_busy_i,
    input  request_t  image_request_i,
    output logic      image_gnt_o,
    output response_t image_response_o,

    output logic alert_o,

    // For the memories.
    output logic  [FlashAddrBits-1:2] addr_o,
    output logic                      we_o,
    output logic  [              3:0] be_o,
    output word_t                     word_o,

    output logic      rom_req_o,
    input  response_t rom_response_i,
    output logic      sram_req_o,
    input  logic      sram_gnt_i,
    input  response_t sram_response_i,
    output logic      flash_req_o,
    input  logic      flash_gnt_i,
    input  response_t flash_response_i,

    output reg_req_t device_o[NumDevices],
    input  reg_rsp_t device_i[NumDevices]
);

  request_t request;
  logic [31:0] addr;
  assign request = image_busy_i ? image_request_i : core_request_i;
  assign addr = {request.addr, 2'b00};
  assign {addr_o, we_o, be_o, word_o} = {
    addr[FlashAddrBits-1:2], request.write, request.be, request.word
  };
  assign alert_o = is_damaged(request);

  // The instructions that a stopped core still holds must have no effect.
  logic req, allowed;
  assign req = request.valid && !alert_o && !stop_i;
  assign allowed = req && (image_busy_i || !core_refused_i);

  assign rom_req_o = allowed && !we_o && in_region(addr, RomBase, RomAddrBits);
  assign flash_req_o = allowed && !we_o && in_region(addr, FlashBase, FlashAddrBits);
  assign sram_req_o = allowed && in_region(addr, SramBase, SramAddrBits);

  logic [NumDevices-1:0] selected;
  for (genvar i = 0; i < NumDevices; i++) begin : gen_devices
    assign selected[i] = allowed && &be_o && in_region(addr, DeviceBase[i], DeviceAddrBits);
    assign device_o[i] = '{
            valid: selected[i],
            write: we_o,
            offset: addr[11:0],
            wdata: word_o.data
        };
  end

  reg_rsp_t device;
  always_comb begin
    device = '0;
    for (int unsigned i = 0; i < NumDevices; i++) begin
      if (selected[i] && device_i[i].ready) device = device_i[i];
    end
  end

  logic unmapped, gnt;
  assign unmapped = req && !(rom_req_o || flash_req_o || sram_req_o || |selected);
  assign gnt = rom_req_o || sram_gnt_i || flash_gnt_i || device.ready || unmapped;
  assign core_gnt_o = gnt && !image_busy_i;
  assign image_gnt_o = gnt && image_busy_i;

  response_t device_q, answer;
  logic for_image_q;
  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      device_q    <= '0;
      for_image_q <= 1'b0;
    end else begin
      device_q    <= '0;
      for_image_q <= image_gnt_o;
      if (device.ready || unmapped) begin
        device_q <= response(request.addr, unmapped || device.error, device.rdata);
      end
    end
  end

  assign answer = rom_response_i | sram_response_i | flash_response_i | device_q;
  assign core_response_o = for_image_q ? '0 : answer;
  assign image_response_o = for_image_q ? answer : '0;

endmodule
