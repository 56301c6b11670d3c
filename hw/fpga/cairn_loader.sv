// Fills flash and OTP from one message, and then locks until reset. docs/fpga.md gives the format.
module cairn_loader
  import cairn_soc_pkg::*;
#(
    parameter int unsigned StoredSlotAddrBits = 16,
    // A message is over when no byte has come for two to the power of this many clocks.
    parameter int unsigned SilenceBits = 23
) (
    input logic clk_i,
    input logic rst_ni,

    input logic       valid_i,
    input logic [7:0] byte_i,

    // For one cycle, once for each message.
    output logic       answer_valid_o,
    output logic [7:0] answer_o,

    output load_t load_o,
    // Straight from a flip-flop, so that it can be the chip's reset.
    output logic  locked_o
);

  localparam logic [31:0] Magic = {"N", "R", "A", "C"};
  localparam logic [7:0] Accepted = 8'h06;
  localparam logic [7:0] Refused = 8'h15;
  localparam logic [31:0] Crc32Polynomial = 32'hedb88320;

  localparam int unsigned SlotWords = 2 ** (StoredSlotAddrBits - 2);
  localparam int unsigned OtpWords = cairn_layout_pkg::kOtpSizeBytes / 4;

  typedef enum logic [2:0] {
    StateErase,
    StateMagic,
    StateCount,
    StateWords,
    StateChecksum,
    StateDiscard,
    StateLocked
  } state_e;

  // In the order of a message.
  typedef enum logic [1:0] {
    PartSlotA,
    PartSlotB,
    PartOtp
  } part_e;

  typedef logic [SlotAddrBits-2:0] count_t;

  function automatic logic [31:0] crc32(logic [31:0] crc, logic [7:0] data);
    logic [31:0] next;
    next = crc ^ 32'(data);
    for (int unsigned i = 0; i < 8; i++) next = (next >> 1) ^ (next[0] ? Crc32Polynomial : '0);
    return next;
  endfunction

  state_e state_q;
  part_e  part_q;
  count_t count_q, index_q, capacity;
  assign capacity = count_t'(part_q == PartOtp ? OtpWords : SlotWords);

  logic erasing;
  assign erasing = state_q == StateErase;

  // Bytes become little-endian words. The checksum's own bytes stay out of the sum.
  logic [31:0] word_q, crc_q;
  logic [1:0] bytes_q;
  logic word_valid_q, started_q;
  logic [SilenceBits:0] silence_q;

  always_ff @(posedge clk_i) begin
    if (erasing) begin
      {bytes_q, word_valid_q, started_q, silence_q} <= '0;
      crc_q <= '1;
    end else if (state_q != StateLocked) begin
      word_valid_q <= valid_i && bytes_q == '1;
      silence_q <= valid_i || !started_q ? '0 : silence_q + 1'b1;
      if (valid_i) begin
        started_q <= 1'b1;
        word_q <= {byte_i, word_q[31:8]};
        bytes_q <= bytes_q + 1'b1;
        if (state_q != StateChecksum) crc_q <= crc32(crc_q, byte_i);
      end
    end
  end

  logic writing, part_done, last_part, refusing_q;
  assign writing = erasing || (state_q == StateWords && word_valid_q);
  assign part_done = erasing ? index_q == capacity - 1'b1 :
      state_q == StateWords && index_q == count_q;
  assign last_part = part_q == PartOtp;

  // SEC_CM: LOADER.LOCK
  // The ROM runs what it has hashed, so nothing but reset may leave StateLocked.
  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      state_q <= StateErase;
      part_q <= PartSlotA;
      {count_q, index_q, refusing_q, answer_valid_o, locked_o} <= '0;
    end else begin
      answer_valid_o <= 1'b0;
      if (writing) index_q <= index_q + 1'b1;
      if (part_done) begin
        index_q <= '0;
        part_q  <= last_part ? PartSlotA : part_e'(part_q + 1'b1);
      end

      unique case (state_q)
        StateErase: begin
          // A refusal waits for the erase, so that the host may send again at once.
          if (part_done && last_part) {state_q, answer_valid_o} <= {StateMagic, refusing_q};
        end
        StateMagic: if (word_valid_q) state_q <= word_q == Magic ? StateCount : StateDiscard;
        StateCount: begin
          count_q <= count_t'(word_q);
          if (word_valid_q) state_q <= word_q <= 32'(capacity) ? StateWords : StateDiscard;
        end
        StateWords: if (part_done) state_q <= last_part ? StateChecksum : StateCount;
        StateChecksum: begin
          if (word_valid_q && word_q == ~crc_q) {state_q, answer_valid_o} <= {StateLocked, 1'b1};
          else if (word_valid_q) state_q <= StateDiscard;
        end
        StateLocked: locked_o <= 1'b1;
        default: ;
      endcase

      if (silence_q[SilenceBits] && !(state_q inside {StateErase, StateLocked})) begin
        state_q <= StateErase;
        part_q <= PartSlotA;
        index_q <= '0;
        refusing_q <= 1'b1;
      end
    end
  end

  assign answer_o = state_q == StateLocked ? Accepted : Refused;

  // Erased flash is all ones, and blank OTP all zeros. Whatever the state, nothing is written while
  // the chip is out of reset.
  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      load_o <= '0;
    end else begin
      load_o.to_flash <= writing && !locked_o && part_q != PartOtp;
      load_o.to_otp <= writing && !locked_o && part_q == PartOtp;
      load_o.addr <= {part_q == PartSlotB, index_q[SlotAddrBits-3:0]};
      load_o.data <= erasing ? {32{part_q != PartOtp}} : word_q;
    end
  end

endmodule
