`include "cairn_regs.svh"

// OTP, read-only, and the two words that hardware takes from it. See rom/base/otp_layout.h.
module cairn_otp
  import cairn_layout_pkg::*;
  import cairn_bus_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input  reg_req_t reg_i,
    output reg_rsp_t reg_o,

    output logic [31:0] spx_enable_o
);

  localparam int unsigned SpxEnableWord = kOtpSpxEnable / 4;
  localparam int unsigned LifeCycleWord = kOtpLifeCycle / 4;

  // Stands for a macro: the simulator fills it.
  /* verilator lint_off UNDRIVEN */
  logic [31:0] words[kOtpSizeBytes/4];
  /* verilator lint_on UNDRIVEN */

  // TEST_UNLOCKEDn is 2n + 1 times the first, for n up to 7.
  logic test_unlocked;
  always_comb begin
    test_unlocked = 1'b0;
    for (int unsigned n = 0; n < 8; n++) begin
      test_unlocked |= words[LifeCycleWord] == kRawTestUnlocked0 * (2 * n + 1);
    end
  end

  assign spx_enable_o = test_unlocked ? gate_pkg::SpxOffWord : words[SpxEnableWord];

  otp_regs_pkg::otp__in_t  hwif_in;
  otp_regs_pkg::otp__out_t hwif_out;
  `CAIRN_REGS(otp_regs, otp_regs_pkg::OTP_REGS_MIN_ADDR_WIDTH)

  assign hwif_in.WORDS.rd_ack = hwif_out.WORDS.req;
  assign hwif_in.WORDS.rd_data = words[hwif_out.WORDS.addr[10:2]];
  assign hwif_in.WORDS.wr_ack = 1'b0;
  assign hwif_in.LIFE_CYCLE.RAW.next = words[LifeCycleWord];
  assign hwif_in.SPX_ENABLE.WORD.next = spx_enable_o;

endmodule
