// Routes loads and stores: the core's or, while it works, the image controller's.
module cairn_data_bus
  import cairn_bus_pkg::*;
  import cairn_soc_pkg::*;
  import integrity_pkg::*;
#(
    parameter bit Signing = 1'b0
) (
    input logic clk_i,
    input logic rst_ni,

    input logic stop_i,

    input  request_t  core_request_i,
    output logic      core_gnt_o,
    output response_t core_response_o,

    // For the firewall: the core's request, once it is held.
    output logic [31:2] held_addr_o,
    output logic        held_write_o,
    output logic        held_served_o,
    input  logic        held_refused_i,

    input  logic      image_busy_i,
    input  request_t  image_request_i,
    output logic      image_gnt_o,
    output response_t image_response_o,

    output logic alert_o,

    // For ROM and SRAM.
    output logic  [SramAddrBits-1:2] addr_o,
    output logic                     we_o,
    output logic  [             3:0] be_o,
    output word_t                    word_o,

    output logic                          rom_req_o,
    input  response_t                     rom_response_i,
    output logic                          sram_req_o,
    input  logic                          sram_gnt_i,
    input  response_t                     sram_response_i,
    output logic                          flash_req_o,
    output logic      [FlashAddrBits-1:2] flash_addr_o,
    input  logic                          flash_gnt_i,
    input  response_t                     flash_response_i,

    output logic [PlicAddrBits-1:DeviceAddrBits] plic_page_o,

    output reg_req_t device_o[NumDevices],
    input  reg_rsp_t device_i[NumDevices]
);

  request_t held;
  logic core_served, stage_alert, image_alert;

  cairn_request_stage u_stage (
      .clk_i,
      .rst_ni,
      .request_i(core_request_i),
      .gnt_o    (core_gnt_o),
      .held_o   (held),
      .served_i (core_served),
      .alert_o  (stage_alert)
  );

  assign image_alert = is_damaged(image_request_i);
  assign alert_o = stage_alert || image_alert;

  // Both of these come early in the cycle, and may go to any target.
  request_t request;
  logic [31:0] addr;
  assign request = image_busy_i ? image_request_i : held;
  assign addr = {request.addr, 2'b00};

  // The instructions that a stopped core still holds must have no effect.
  logic req, allowed, for_rom, for_sram;
  assign req = request.valid && !image_alert && !stop_i;
  assign allowed = req && (image_busy_i || !held_refused_i);
  assign for_rom = !request.write && in_region(addr, RomBase, RomAddrBits);
  assign for_sram = in_region(addr, SramBase, SramAddrBits);

  // The core's new request goes only to ROM or SRAM, neither of which the firewall refuses.
  request_t memory_request;
  logic is_new, new_req, new_for_rom, new_for_sram, unused_request;
  assign is_new = core_gnt_o && !image_busy_i;
  assign new_req = core_request_i.valid && is_new && !stop_i;
  assign new_for_rom = !core_request_i.write && in_region(
      {core_request_i.addr, 2'b00}, RomBase, RomAddrBits
  );
  assign new_for_sram = in_region({core_request_i.addr, 2'b00}, SramBase, SramAddrBits);

  assign memory_request = is_new ? core_request_i : request;
  assign {addr_o, we_o, be_o, word_o} = {
    memory_request.addr[SramAddrBits-1:2],
    memory_request.write,
    memory_request.be,
    memory_request.word
  };
  assign unused_request = ^{memory_request, request.addr_check};
  assign rom_req_o = (new_req && new_for_rom) || (allowed && for_rom);
  assign sram_req_o = (new_req && new_for_sram) || (allowed && for_sram);

  assign flash_req_o = allowed && !request.write && in_region(addr, FlashBase, FlashAddrBits);
  assign flash_addr_o = addr[FlashAddrBits-1:2];

  logic [NumDevices-1:0] selected;
  for (genvar i = 0; i < NumDevices; i++) begin : gen_devices
    localparam int unsigned AddrBits = i == DevicePlic ? PlicAddrBits : DeviceAddrBits;
    logic addressed;
    assign addressed = (Signing || i != DeviceSign) && in_region(addr, DeviceBase[i], AddrBits);
    assign selected[i] = allowed && &request.be && addressed;
    assign device_o[i] = '{
            valid: selected[i],
            write: request.write,
            offset: addr[11:0],
            wdata: request.word.data
        };
  end

  assign plic_page_o = addr[PlicAddrBits-1:DeviceAddrBits];

  reg_rsp_t device;
  always_comb begin
    device = '0;
    for (int unsigned i = 0; i < NumDevices; i++) begin
      if (selected[i] && device_i[i].ready) device = device_i[i];
    end
  end

  logic unmapped, gnt;
  assign unmapped = req && !((allowed && (for_rom || for_sram)) || flash_req_o || |selected);
  assign gnt = rom_req_o || sram_gnt_i || flash_gnt_i || device.ready || unmapped;
  assign core_served = gnt && !image_busy_i;
  assign image_gnt_o = gnt && image_busy_i;
  assign {held_addr_o, held_write_o} = {held.addr, held.write};
  assign held_served_o = device.ready && !image_busy_i;

  // The core may be waiting on a load while the image controller reads the attacker's bytes. So two
  // flip-flops must agree that an answer is the core's, as in cairn_read_answer.
  response_t device_q, answer;
  logic for_core_d, for_core_q, for_image_q;

  cairn_barrier u_barrier (
      .in_i (core_served),
      .out_o(for_core_d)
  );

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      device_q    <= '0;
      for_core_q  <= 1'b0;
      for_image_q <= 1'b0;
    end else begin
      device_q    <= '0;
      for_core_q  <= for_core_d;
      for_image_q <= image_gnt_o;
      if (device.ready || unmapped) begin
        device_q <= response(request.addr, unmapped || device.error, device.rdata);
      end
    end
  end

  assign answer = rom_response_i | sram_response_i | flash_response_i | device_q;
  assign core_response_o = for_core_q && !for_image_q ? answer : '0;
  assign image_response_o = for_image_q ? answer : '0;

endmodule
