// The memory map, and the types that only the SoC's own parts share.
package cairn_soc_pkg;
  import cairn_layout_pkg::*;

  // Each region is a power of two in size, and aligned to it.
  localparam logic [31:0] RomBase = kRomBase;
  localparam logic [31:0] SramBase = kSramBase;
  localparam logic [31:0] FlashBase = kFlashBase;
  localparam logic [31:0] WindowBase = kWindowBase;
  localparam logic [31:0] OwnerWindowBase = kOwnerWindowBase;
  // For the hash engine alone.
  localparam logic [31:0] KeyStoreBase = kKeyStoreBase;
  localparam logic [31:0] SignatureViewBase = kSignatureViewBase;

  localparam int unsigned RomAddrBits = $clog2(kRomSizeBytes);
  localparam int unsigned SramAddrBits = $clog2(kSramSizeBytes);
  localparam int unsigned FlashAddrBits = $clog2(kFlashSizeBytes);
  localparam int unsigned SlotAddrBits = $clog2(kSlotSizeBytes);
  localparam int unsigned DeviceAddrBits = 12;
  localparam int unsigned PlicAddrBits = $clog2(kPlicSizeBytes);
  localparam int unsigned KeyStoreAddrBits = 6;
  localparam int unsigned SignatureViewAddrBits = 16;

  localparam int unsigned DeviceUart = 0;
  localparam int unsigned DeviceOtp = 1;
  localparam int unsigned DeviceControl = 2;
  localparam int unsigned DeviceGate = 3;
  localparam int unsigned DeviceHash = 4;
  localparam int unsigned DeviceBignum = 5;
  localparam int unsigned DeviceImage = 6;
  localparam int unsigned DeviceTimer = 7;
  localparam int unsigned DevicePlic = 8;
  localparam int unsigned DeviceSign = 9;  // in the signing build alone
  localparam int unsigned NumDevices = 10;

  localparam int unsigned UartInterrupts = 9;

  localparam logic [31:0] DeviceBase[NumDevices] = '{
      DeviceUart: kUartBase,
      DeviceOtp: kOtpBase,
      DeviceControl: kControlBase,
      DeviceGate: kGateBase,
      DeviceHash: kHashBase,
      DeviceBignum: kBignumBase,
      DeviceImage: kImageBase,
      DeviceTimer: kTimerBase,
      DevicePlic: kPlicBase,
      DeviceSign: kSignBase
  };

  // The registers that hardware other than their own device knows.
  localparam logic [31:0] ControlWindow = DeviceBase[DeviceControl] + kControlWindow;
  localparam logic [31:0] GateRearm = DeviceBase[DeviceGate] + kGateRearm;
  localparam logic [31:0] HashReset = DeviceBase[DeviceHash] + kHashReset;
  localparam logic [31:0] HashChecksum = DeviceBase[DeviceHash] + kHashChecksum;
  localparam logic [31:0] BignumDigest = DeviceBase[DeviceBignum] + kBignumDigest;
  localparam logic [31:0] ImageField = DeviceBase[DeviceImage] + kImageField;

  // As control.WINDOW has them.
  typedef struct packed {
    logic owner_slot;
    logic owner_enable;
    logic slot;
    logic enable;
  } window_t;

  typedef struct packed {
    logic external;
    logic timer;
    logic software;
  } interrupts_t;

  // One word for flash or for OTP, at an offset from the start of that memory.
  typedef struct packed {
    logic                     to_flash;
    logic                     to_otp;
    logic [FlashAddrBits-1:2] addr;
    logic [31:0]              data;
  } load_t;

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
    if (window.owner_enable && in_region(addr, OwnerWindowBase, SlotAddrBits)) begin
      return {FlashBase[31:FlashAddrBits], window.owner_slot, addr[SlotAddrBits-1:0]};
    end
    return addr;
  endfunction

endpackage
