// Ibex as OpenTitan configures it, less the instruction cache, with the ePMP set from reset.
module cairn_core
  import cairn_soc_pkg::*;
  import ibex_pkg::*;
  import integrity_pkg::word_t;
#(
    // Ibex has one switch for its shadow core and for the integrity bits on its buses and registers.
    parameter bit Lockstep = 1'b1,
    // Shortens the path from a register to ePMP's answer, which sets an FPGA's clock: the registers
    // are in distributed RAM, and there is no bit manipulation before the adder.
    parameter bit ForFpga  = 1'b0
) (
    input logic clk_i,
    input logic rst_ni,

    output logic         instr_req_o,
    output logic  [31:0] instr_addr_o,
    input  logic         instr_gnt_i,
    input  logic         instr_rvalid_i,
    input  logic         instr_err_i,
    input  word_t        instr_rdata_i,

    output logic         data_req_o,
    output logic         data_we_o,
    output logic  [ 3:0] data_be_o,
    output logic  [31:0] data_addr_o,
    output word_t        data_wdata_o,
    input  logic         data_gnt_i,
    input  logic         data_rvalid_i,
    input  logic         data_err_i,
    input  word_t        data_rdata_i,

    input interrupts_t interrupts_i,

    output retired_t retired_o,

    input  logic stop_i,
    output logic alert_o
);

  // Entries are numbered as in OpenTitan. The ROM adds 3 and 4 for the code, and 6 for the window.
  localparam pmp_cfg_t Off = '{lock: 0, mode: PMP_MODE_OFF, exec: 0, write: 0, read: 0};
  localparam pmp_cfg_t PmpCfg[16] = '{
      2: '{lock: 1, mode: PMP_MODE_NAPOT, exec: 1, write: 0, read: 1},
      5: '{lock: 1, mode: PMP_MODE_NAPOT, exec: 0, write: 0, read: 1},
      11: '{lock: 1, mode: PMP_MODE_TOR, exec: 0, write: 1, read: 1},
      15: '{lock: 1, mode: PMP_MODE_NAPOT, exec: 0, write: 1, read: 1},
      default: Off
  };

  function automatic logic [33:0] napot(logic [31:0] base, int unsigned addr_bits);
    return 34'(base) | ((34'd1 << (addr_bits - 1)) - 34'd4);
  endfunction

  localparam logic [33:0] PmpAddr[16] = '{
      2: napot(RomBase, RomAddrBits),
      5: napot(FlashBase, FlashAddrBits),
      10: 34'h0_4000_0000,
      11: 34'h0_5000_0000,
      15: napot(SramBase, SramAddrBits),
      default: '0
  };

  // MMWP denies what no entry matches. RLB lets the ROM change locked entries.
  localparam pmp_mseccfg_t PmpMseccfg = '{rlb: 1, mmwp: 1, mml: 0};

  logic alert_internal, alert_bus, double_fault;
  logic unused_alert_minor, unused_scramble_req, unused_sleep;
  crash_dump_t unused_crash_dump;

  word_t wdata;
  assign data_wdata_o = Lockstep ? wdata : integrity_pkg::encode(wdata.data);

  logic trapped, interrupted;
  logic [1:0] unused_byte;
  assign retired_o.trap = trapped || interrupted;

  // SEC_CM: CORE.LOGIC.SHADOW
  /* verilator lint_off PINMISSING */  // the rest of RVFI
  ibex_top #(
      .RV32E           (1'b0),
      .RV32M           (RV32MSingleCycle),
      .RV32B           (ForFpga ? RV32BNone : RV32BOTEarlGrey),
      .RegFile         (ForFpga ? RegFileFPGA : RegFileFF),
      .BranchTargetALU (1'b1),
      .WritebackStage  (1'b1),
      .ICache          (1'b0),
      .BranchPredictor (1'b0),
      .DbgTriggerEn    (1'b1),
      .SecureIbex      (Lockstep),
      .PMPEnable       (1'b1),
      .PMPGranularity  (0),
      .PMPNumRegions   (16),
      .PMPRstCfg       (PmpCfg),
      .PMPRstAddr      (PmpAddr),
      .PMPRstMsecCfg   (PmpMseccfg),
      .MHPMCounterNum  (10),
      .MHPMCounterWidth(32)
  ) u_ibex (
      .clk_i,
      .rst_ni,
      .test_en_i  (1'b0),
      .scan_rst_ni(1'b1),
      .ram_cfg_i  ('0),
      .hart_id_i  ('0),
      .boot_addr_i(RomBase),

      .instr_req_o,
      .instr_addr_o,
      .instr_gnt_i,
      .instr_rvalid_i,
      .instr_err_i,
      .instr_rdata_i(instr_rdata_i.data),
      .instr_rdata_intg_i(instr_rdata_i.check),

      .data_req_o,
      .data_we_o,
      .data_be_o,
      .data_addr_o,
      .data_wdata_o(wdata.data),
      .data_wdata_intg_o(wdata.check),
      .data_gnt_i,
      .data_rvalid_i,
      .data_err_i,
      .data_rdata_i(data_rdata_i.data),
      .data_rdata_intg_i(data_rdata_i.check),

      .rvfi_valid(retired_o.valid),
      .rvfi_trap(trapped),
      .rvfi_intr(interrupted),
      .rvfi_insn(retired_o.instruction),
      .rvfi_pc_wdata(retired_o.next_pc),
      .rvfi_rs1_addr(retired_o.rs1),
      .rvfi_rs2_addr(retired_o.rs2),
      .rvfi_rs3_addr(retired_o.rs3),
      .rvfi_rd_addr(retired_o.rd),
      .rvfi_rd_wdata(retired_o.rd_value),
      .rvfi_mem_addr({retired_o.addr, unused_byte}),

      .irq_software_i(interrupts_i.software),
      .irq_timer_i   (interrupts_i.timer),
      .irq_external_i(interrupts_i.external),
      .irq_fast_i    ('0),
      .irq_nm_i      (1'b0),
      .debug_req_i   (1'b0),

      .scramble_key_valid_i(1'b0),
      .scramble_key_i      ('0),
      .scramble_nonce_i    ('0),
      .scramble_req_o      (unused_scramble_req),

      .fetch_enable_i        (stop_i ? IbexMuBiOff : IbexMuBiOn),
      .core_sleep_o          (unused_sleep),
      .crash_dump_o          (unused_crash_dump),
      .double_fault_seen_o   (double_fault),
      .alert_minor_o         (unused_alert_minor),
      .alert_major_internal_o(alert_internal),
      .alert_major_bus_o     (alert_bus)
  );
  /* verilator lint_on PINMISSING */

  assign alert_o = alert_internal | alert_bus | double_fault;

endmodule
