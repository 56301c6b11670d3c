`include "cairn_regs.svh"

// The image controller: its registers (image.rdl), its store, and its port on the data bus.
module image_ctrl
  import cairn_layout_pkg::*;
  import cairn_bus_pkg::*;
  import cairn_soc_pkg::*;
  import image_pkg::*;
  import integrity_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input  reg_req_t reg_i,
    output reg_rsp_t reg_o,
    output logic     field_ready_o,

    output logic      busy_o,
    output logic      hashing_o,
    output request_t  request_o,
    input  logic      grant_i,
    input  response_t response_i,
    output logic      alert_o,

    // Of and for the hash engine.
    input  reg_req_t                        hash_i,
    input  logic     [               255:0] digest_i,
    input  logic     [KeyStoreAddrBits-1:2] key_addr_i,
    output logic     [                31:0] key_word_o,
    output logic     [   FlashAddrBits-1:2] signature_o,

    input  logic                rearm_i,
    input  gate_pkg::range_t    signed_i,
    output pass_e               pass_o,
    output gate_pkg::verdicts_t verdicts_o
);

  localparam logic [15:0] ManifestMajorRsa = 16'(kManifestMajorRsa);
  localparam logic [19:0] ExtensionHeaderBytes = 20'(kExtensionHeaderBytes);

  image_regs_pkg::image__in_t  hwif_in;
  image_regs_pkg::image__out_t hwif_out;
  `CAIRN_REGS(image_regs, image_regs_pkg::IMAGE_REGS_MIN_ADDR_WIDTH)

  operation_e operation_q;
  logic [19:10] manifest_q;
  logic [16:2] usage_q;
  logic [31:2] trusted_key_q;
  logic [3:0] node_words_q;
  logic [9:2] field_offset_q;
  part_e field_part_q;
  logic field_ready_q;
  logic [31:0] store_q[StoreWords];

  logic [19:0] manifest, part;
  image_t image;
  assign manifest = {manifest_q, 10'b0};

  always_comb begin
    unique case (field_part_q)
      PartManifest: part = manifest;
      PartSpxKey: part = manifest + store_q[KeyOffset][19:0];
      PartSpxSignature: part = manifest + store_q[SignatureOffset][19:0];
      default: part = manifest ^ (20'd1 << SlotAddrBits);
    endcase
  end

  assign image = '{
          manifest: manifest,
          signed_end: store_q[SignedEnd][19:0],
          spx_key: manifest + store_q[KeyOffset][19:0] + ExtensionHeaderBytes,
          field: part + 20'({field_offset_q, 2'b00}),
          usage: SramBase | 32'({usage_q, 2'b00}),
          trusted_key: {trusted_key_q, 2'b00},
          node_words: node_words_q,
          is_rsa: store_q[Version][31:16] == ManifestMajorRsa
      };
  assign signature_o = 18'((manifest + store_q[SignatureOffset][19:0] + ExtensionHeaderBytes) >> 2);
  assign key_word_o = store_q[store_addr_t'(key_addr_i)];

  always_comb begin
    hwif_in.SELECT.wr_ack = hwif_out.SELECT.req;
    hwif_in.USAGE.wr_ack = hwif_out.USAGE.req;
    hwif_in.TRUSTED_KEY.wr_ack = hwif_out.TRUSTED_KEY.req;
    hwif_in.COMMAND.wr_ack = hwif_out.COMMAND.req;
    hwif_in.FIELD_SELECT.wr_ack = hwif_out.FIELD_SELECT.req;
    hwif_in.SELECTED.ADDRESS.next = FlashBase | 32'(manifest);
    hwif_in.FIELD.rd_ack = hwif_out.FIELD.req;
    hwif_in.FIELD.rd_data = store_q[Field];
  end

  step_t step;
  logic [3:0] number;
  logic finished, failed;
  assign busy_o = operation_q != OpNone;
  assign finished = step.action == StepEnd;
  assign hashing_o = !(operation_q inside {OpNone, OpSelect, OpField});
  assign field_ready_o = field_ready_q;
  assign pass_o = operation_q == OpFirstPass ? PassFirst :
      operation_q == OpSecondPass ? PassSecond : PassNone;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      operation_q <= OpNone;
      field_part_q <= PartManifest;
      {manifest_q, usage_q, trusted_key_q, node_words_q, field_offset_q, field_ready_q} <= '0;
    end else if (busy_o) begin
      if (finished) operation_q <= OpNone;
    end else if (hwif_out.SELECT.req) begin
      operation_q <= OpSelect;
      manifest_q  <= hwif_out.SELECT.wr_data.ADDRESS;
    end else if (hwif_out.FIELD_SELECT.req) begin
      operation_q <= OpField;
      field_offset_q <= hwif_out.FIELD_SELECT.wr_data.OFFSET;
      field_part_q <= part_e'(hwif_out.FIELD_SELECT.wr_data.PART);
      field_ready_q <= 1'b1;
    end else if (hwif_out.COMMAND.req && hwif_out.COMMAND.wr_data.OPERATION < OpSelect) begin
      operation_q  <= operation_e'(hwif_out.COMMAND.wr_data.OPERATION);
      node_words_q <= hwif_out.COMMAND.wr_data.NODE_WORDS;
    end else begin
      if (hwif_out.USAGE.req) usage_q <= hwif_out.USAGE.wr_data.ADDRESS;
      if (hwif_out.TRUSTED_KEY.req) trusted_key_q <= hwif_out.TRUSTED_KEY.wr_data.ADDRESS;
      if (hwif_out.FIELD.req) field_ready_q <= 1'b0;
    end
  end

  image_program u_program (
      .operation_i(operation_q),
      .number_i   (number),
      .image_i    (image),
      .step_o     (step)
  );

  logic valid, write, rvalid, error, store_write, in_store;
  logic [31:2] addr;
  logic [31:0] wdata, rdata;
  logic [6:0] unused_check;
  store_addr_t store_addr;
  assign in_store = store_addr < store_addr_t'(StoreWords);

  image_sequencer u_sequencer (
      .clk_i,
      .rst_ni,
      .start_i      (!busy_o),
      .number_o     (number),
      .step_i       (step),
      .failed_o     (failed),
      .valid_o      (valid),
      .write_o      (write),
      .addr_o       (addr),
      .wdata_o      (wdata),
      .rvalid_i     (rvalid),
      .error_i      (error),
      .rdata_i      (rdata),
      .store_addr_o (store_addr),
      .store_write_o(store_write),
      .store_rdata_i(in_store ? store_q[store_addr] : '0)
  );

  always_ff @(posedge clk_i) begin
    if (store_write && in_store) store_q[store_addr] <= wdata;
  end

  integrity_initiator u_port (
      .clk_i,
      .rst_ni,
      .valid_i (valid),
      .write_i (write),
      .be_i    ('1),
      .addr_i  (addr),
      .wdata_i (encode(wdata)),
      .rvalid_o(rvalid),
      .error_o (error),
      .rdata_o ({unused_check, rdata}),
      .request_o,
      .grant_i,
      .response_i,
      .alert_o
  );

  logic digits_right;

  image_wots u_wots (
      .clk_i,
      .rst_ni,
      .clear_i(pass_o != PassNone),
      .hash_i,
      .digest_i,
      .right_o(digits_right)
  );

  image_verdicts u_verdicts (
      .clk_i,
      .rst_ni,
      .clear_i      (rearm_i),
      .operation_i  (operation_q),
      .succeeded_i  (finished && !failed && (operation_q != OpCheckSpx || digits_right)),
      .trusted_key_i(image.trusted_key),
      .node_words_i (node_words_q),
      .signed_i,
      .verdicts_o
  );

endmodule
