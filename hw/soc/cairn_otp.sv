`include "cairn_regs.svh"

// OTP, read-only, and the two words that hardware takes from it. See rom/base/otp_layout.h.
module cairn_otp
  import cairn_layout_pkg::*;
  import cairn_bus_pkg::*;
#(
    // Whether the device's secret is kept from the bus, for the signing engine.
    parameter bit HasSecret = 1'b0
) (
    input logic clk_i,
    input logic rst_ni,

    input cairn_soc_pkg::load_t load_i,

    input  reg_req_t reg_i,
    output reg_rsp_t reg_o,

    output logic [31:0] spx_enable_o,
    output logic [31:0] life_cycle_o,

    // The request is held until the word is given.
    input  logic        secret_req_i,
    input  logic [ 2:0] secret_index_i,
    output logic        secret_valid_o,
    output logic [31:0] secret_word_o
);

  typedef logic [$clog2(kOtpSizeBytes)-1:2] address_t;
  localparam address_t SpxEnableWord = address_t'(kOtpSpxEnable / 4);
  localparam address_t LifeCycleWord = address_t'(kOtpLifeCycle / 4);

  otp_regs_pkg::otp__in_t  hwif_in;
  otp_regs_pkg::otp__out_t hwif_out;
  `CAIRN_REGS(otp_regs, otp_regs_pkg::OTP_REGS_MIN_ADDR_WIDTH)

  // In every cycle that the bus leaves free, one of the two words is read again, so a flip in its
  // copy does not last. Until then they are blank: no state that boots, and SLH-DSA on.
  logic [31:0] word, life_cycle_q, spx_enable_q;
  address_t address, address_q;
  logic for_bus_q, unused_load;
  assign unused_load = ^load_i;

  function automatic logic is_secret(address_t it);
    return HasSecret &&
        cairn_soc_pkg::in_region(32'({it, 2'b00}), kOtpSecret, $clog2(kOtpSecretBytes));
  endfunction

  // SEC_CM: OTP.SECRET.HIDDEN
  // The bus cannot have a word of the secret read, and is not given one that was.
  address_t bus_address, secret_address;
  logic hidden;
  assign bus_address = hwif_out.WORDS.addr[10:2];
  assign secret_address = address_t'(kOtpSecret / 4) | address_t'(secret_index_i);
  always_comb begin
    if (hwif_out.WORDS.req && !is_secret(bus_address)) address = bus_address;
    else if (HasSecret && secret_req_i) address = secret_address;
    else address = address_q == LifeCycleWord ? SpxEnableWord : LifeCycleWord;
  end

  if (HasSecret) begin : gen_secret
    logic asked_for_secret_q;
    always_ff @(posedge clk_i) asked_for_secret_q <= is_secret(bus_address);
    assign hidden = asked_for_secret_q || is_secret(address_q);
  end else begin : gen_no_secret
    assign hidden = 1'b0;
  end

  assign secret_valid_o = HasSecret && secret_req_i && address_q == secret_address;
  assign secret_word_o  = secret_valid_o ? word : '0;
  assign life_cycle_o   = life_cycle_q;

  cairn_ram #(
      .Words(kOtpSizeBytes / 4)
  ) u_ram (
      .clk_i,
      .write_i     (load_i.to_otp),
      .write_addr_i(address_t'(load_i.addr)),
      .write_data_i(load_i.data),
      .read_i      (1'b1),
      .read_addr_i (address),
      .read_data_o (word)
  );

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {for_bus_q, address_q, life_cycle_q, spx_enable_q} <= '0;
    end else begin
      for_bus_q <= hwif_out.WORDS.req;
      address_q <= address;
      if (address_q == LifeCycleWord) life_cycle_q <= word;
      if (address_q == SpxEnableWord) spx_enable_q <= word;
    end
  end

  // TEST_UNLOCKEDn is 2n + 1 times the first, for n up to 7.
  logic test_unlocked;
  always_comb begin
    test_unlocked = 1'b0;
    for (int unsigned n = 0; n < 8; n++) begin
      test_unlocked |= life_cycle_q == kRawTestUnlocked0 * (2 * n + 1);
    end
  end

  assign spx_enable_o = test_unlocked ? gate_pkg::SpxOffWord : spx_enable_q;

  assign hwif_in.WORDS.rd_ack = for_bus_q;
  assign hwif_in.WORDS.rd_data = hidden ? '0 : word;
  assign hwif_in.WORDS.wr_ack = 1'b0;
  assign hwif_in.LIFE_CYCLE.RAW.next = life_cycle_q;
  assign hwif_in.SPX_ENABLE.WORD.next = spx_enable_o;

endmodule
