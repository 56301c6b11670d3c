// What the image controller tells the gate of each signature.
module image_verdicts
  import cairn_layout_pkg::*;
  import cairn_soc_pkg::*;
  import gate_pkg::*;
  import image_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input logic       clear_i,
    input operation_e operation_i,
    input logic       succeeded_i,

    input logic   [31:0] trusted_key_i,
    input logic   [ 3:0] node_words_i,
    input range_t        signed_i,

    output verdicts_t verdicts_o
);

  localparam verdicts_t NoVerdicts = '{default: HardenedFalse};

  // The first key of each kind.
  localparam logic [31:0] ClassicalKeys = kOtpBase + kOtpClassicalKeys;
  localparam logic [31:0] SpxKeys = kOtpBase + kOtpSpxKeys;

  // SEC_CM: IMAGE.KEY.TRUSTED
  function automatic logic is_trusted(logic [31:0] first, logic [31:0] stride, logic [29:0] words);
    for (int unsigned slot = 0; slot < kOtpKeySlots; slot++) begin
      if (trusted_key_i == first + slot * stride) return 1'b1;
    end
    return holds_word(
        signed_i, trusted_key_i[31:2]
    ) && holds_word(
        signed_i, trusted_key_i[31:2] + words - 1'b1
    );
  endfunction

  logic [1:0] passes_d, passes_q;
  verdicts_t verdicts_d, kept_verdicts, verdicts_q;
  assign verdicts_o = verdicts_q;

  logic checked, classical_holds, spx_holds;
  assign checked = succeeded_i && &passes_q;
  assign classical_holds = checked && is_trusted(ClassicalKeys, kOtpClassicalSlotBytes, 16);
  assign spx_holds = checked && node_words_i inside {4, 6, 8} && is_trusted(
      SpxKeys, kOtpSpxSlotBytes, 8
  );

  // SEC_CM: IMAGE.VERDICT.CLEAR
  // A verdict is its last check's, and is for the operands and the two passes that came before it.
  always_comb begin
    passes_d   = passes_q;
    verdicts_d = verdicts_q;
    if (clear_i || operation_i == OpSelect) begin
      passes_d   = '0;
      verdicts_d = NoVerdicts;
    end else if (operation_i inside {OpFirstPass, OpSecondPass}) begin
      passes_d   = operation_i == OpFirstPass ? {1'b0, succeeded_i} : {succeeded_i, passes_q[0]};
      verdicts_d = NoVerdicts;
    end else if (operation_i == OpCheckClassical) begin
      verdicts_d.classical = classical_holds ? HardenedTrue : HardenedFalse;
    end else if (operation_i == OpCheckSpx) begin
      verdicts_d.spx = spx_holds ? HardenedTrue : HardenedFalse;
    end
  end

  cairn_barrier #(
      .Width($bits(verdicts_t))
  ) u_barrier (
      .in_i (verdicts_d),
      .out_o(kept_verdicts)
  );

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) {passes_q, verdicts_q} <= {2'b00, NoVerdicts};
    else {passes_q, verdicts_q} <= {passes_d, kept_verdicts};
  end

endmodule
