// The memory map, as in rom/base/memory_map.h, and the types that only the SoC's own parts share.
package cairn_soc_pkg;

  // Each region is a power of two in size, and aligned to it.
  localparam logic [31:0] RomBase = 32'h0000_8000;
  localparam logic [31:0] SramBase = 32'h1000_0000;
  localparam logic [31:0] FlashBase = 32'h2000_0000;
  localparam logic [31:0] WindowBase = 32'h9000_0000;
  // For the hash engine alone.
  localparam logic [31:0] KeyStoreBase = 32'h3000_0000;
  localparam logic [31:0] SignatureViewBase = 32'h3001_0000;

  localparam int unsigned RomAddrBits = 15;
  localparam int unsigned SramAddrBits = 17;
  localparam int unsigned FlashAddrBits = 20;
  localparam int unsigned SlotAddrBits = 19;
  localparam int unsigned DeviceAddrBits = 12;
  localparam int unsigned KeyStoreAddrBits = 6;
  localparam int unsigned SignatureViewAddrBits = 16;

  localparam int unsigned DeviceUart = 0;
  localparam int unsigned DeviceOtp = 1;
  localparam int unsigned DeviceControl = 2;
  localparam int unsigned DeviceGate = 3;
  localparam int unsigned DeviceHash = 4;
  localparam int unsigned DeviceBignum = 5;
  localparam int unsigned DeviceImage = 6;
  localparam int unsigned NumDevices = 7;

  localparam logic [31:0] DeviceBase[NumDevices] = '{
      DeviceUart: 32'h4000_0000,
      DeviceOtp: 32'h4013_0000,
      DeviceControl: 32'h4040_0000,
      DeviceGate: 32'h4100_0000,
      DeviceHash: 32'h4111_0000,
      DeviceBignum: 32'h4113_0000,
      DeviceImage: 32'h4112_0000
  };

  // The registers that hardware other than their own device knows, as in the .rdl files.
  localparam logic [31:0] ControlWindow = DeviceBase[DeviceControl] + 'h0c;
  localparam logic [31:0] GateRearm = DeviceBase[DeviceGate] + 'h20;
  localparam logic [31:0] HashReset = DeviceBase[DeviceHash] + 'h00;
  localparam logic [31:0] HashChecksum = DeviceBase[DeviceHash] + 'h84;
  localparam logic [31:0] BignumDigest = DeviceBase[DeviceBignum] + 'h20;
  localparam logic [31:0] ImageField = DeviceBase[DeviceImage] + 'h18;

  typedef struct packed {
    logic enable;
    logic slot;
  } window_t;

  // An instruction as it leaves the core's last stage. A register that it does not use is x0.
  typedef struct packed {
    logic        valid;
    logic        trap;
    logic [31:0] instruction;
    logic [31:0] next_pc;
    logic [4:0]  rs1;
    logic [4:0]  rs2;
    logic [4:0]  rs3;
    logic [4:0]  rd;
    logic [31:0] rd_value;
    logic [31:2] addr;
  } retired_t;

  // Why the core has stopped.
  typedef enum logic [1:0] {
    StopNone  = 2'd0,
    StopHalt  = 2'd1,
    StopExit  = 2'd2,
    StopAlert = 2'd3
  } stop_e;

  typedef struct packed {
    logic [7:0]  phase;
    stop_e       stop;
    logic [31:0] stop_code;  // the word written to HALT or EXIT
  } status_t;

  function automatic logic in_region(logic [31:0] addr, logic [31:0] base, int unsigned addr_bits);
    return addr >> addr_bits == base >> addr_bits;
  endfunction

  // The physical address for one of the core's.
  function automatic logic [31:0] translate(logic [31:0] addr, window_t window);
    if (window.enable && in_region(addr, WindowBase, SlotAddrBits)) begin
      return {FlashBase[31:FlashAddrBits], window.slot, addr[SlotAddrBits-1:0]};
    end
    return addr;
  endfunction

endpackage
