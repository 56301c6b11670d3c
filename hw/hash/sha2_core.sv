// The compression function of SHA-256 or SHA-512, at one round a cycle.
//
// Step 0 takes the first word and loads the state. Step t runs round t - 1, and takes word t while
// t is below 16. One more cycle adds the result into its context. A block that goes on from that
// context shares the cycle, so a block costs one cycle more than its rounds, and a lone block two.
module sha2_core
  import sha2_pkg::*;
#(
    parameter int unsigned WordBits = 32
) (
    input logic clk_i,
    input logic rst_ni,

    input  logic                  word_valid_i,
    input  logic   [WordBits-1:0] word_i,
    input  route_t                route_i,
    output logic                  word_ready_o,
    output logic                  last_word_o,

    output logic                  idle_o,
    output logic                  error_o,
    output logic                  digest_written_o,
    output logic [8*WordBits-1:0] digest_o
);

  typedef logic [WordBits-1:0] word_t;
  typedef struct packed {word_t a, b, c, d, e, f, g, h;} state_t;

  localparam bit Wide = WordBits == 64;
  localparam logic [6:0] Rounds = Wide ? 80 : 64;

  function automatic word_t rotr(word_t x, int unsigned count);
    return (x >> count) | (x << (WordBits - count));
  endfunction

  // Sections 6.2.2 and 6.4.2, step 1: W[t] from W[t-16], W[t-15], W[t-7] and W[t-2].
  function automatic word_t expand(word_t w16, word_t w15, word_t w7, word_t w2);
    word_t sigma0, sigma1;
    sigma0 = rotr(w15, Wide ? 1 : 7) ^ rotr(w15, Wide ? 8 : 18) ^ (w15 >> (Wide ? 7 : 3));
    sigma1 = rotr(w2, Wide ? 19 : 17) ^ rotr(w2, Wide ? 61 : 19) ^ (w2 >> (Wide ? 6 : 10));
    return w16 + sigma0 + w7 + sigma1;
  endfunction

  // Step 3.
  function automatic state_t run_round(state_t s, logic [6:0] step, word_t w);
    word_t sum0, sum1, choice, majority, t1;
    sum0 = rotr(s.a, Wide ? 28 : 2) ^ rotr(s.a, Wide ? 34 : 13) ^ rotr(s.a, Wide ? 39 : 22);
    sum1 = rotr(s.e, Wide ? 14 : 6) ^ rotr(s.e, Wide ? 18 : 11) ^ rotr(s.e, Wide ? 41 : 25);
    choice = (s.e & s.f) | (~s.e & s.g);
    majority = (s.a & s.b) | (s.c & (s.a | s.b));
    t1 = s.h + w + choice + sum1 + round_constant(step);
    return {word_t'(t1 + sum0 + majority), s.a, s.b, s.c, word_t'(s.d + t1), s.e, s.f, s.g};
  endfunction

  function automatic word_t round_constant(logic [6:0] step);
    logic [6:0] round = Wide ? step - 1'b1 : {1'b0, step[5:0] - 1'b1};
    return RoundConstants[7'd79-round][63-:WordBits];
  endfunction

  // Step 4.
  function automatic state_t add_states(logic [7:0][WordBits-1:0] x, logic [7:0][WordBits-1:0] y);
    for (int i = 0; i < 8; i++) x[i] += y[i];
    return x;
  endfunction

  function automatic state_t initial_state();
    logic [7:0][WordBits-1:0] words;
    for (int i = 0; i < 8; i++) words[i] = InitialWords[i][63-:WordBits];
    return words;
  endfunction

  localparam state_t InitialState = initial_state();

  logic [6:0] step_q, step_inverse_q;
  logic adding_q, advance, last_step;
  context_e from_q, to_q;

  state_t working_q, seed_q, stream_q, node_q, digest_q, base;
  word_t [15:0] schedule_q;  // Index 0 is the newest word.

  assign word_ready_o = adding_q ? route_i.from == to_q : step_q < 16;
  assign last_word_o = step_q == 15;
  assign last_step = step_q >= Rounds;
  assign advance = step_q >= 16 || (word_valid_i && word_ready_o);
  assign digest_o = digest_q;
  assign idle_o = step_q == '0 && !adding_q;
  assign digest_written_o = adding_q && to_q == ContextDigest;

  always_comb begin
    unique case (adding_q ? from_q : route_i.from)
      ContextSeed: base = seed_q;
      ContextStream: base = stream_q;
      ContextNode: base = node_q;
      default: base = InitialState;
    endcase
  end

  // SEC_CM: HASH.ROUND.REDUNDANT
  // A hash that is cut short can be inverted, so the steps are also counted down.
  assign error_o = step_q != ~step_inverse_q || (adding_q && step_q != '0);

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      step_q <= '0;
      step_inverse_q <= '1;
      adding_q <= 1'b0;
    end else begin
      adding_q <= last_step;
      if (advance) begin
        step_q <= last_step ? '0 : step_q + 1'b1;
        step_inverse_q <= last_step ? '1 : step_inverse_q - 1'b1;
      end
    end
  end

  always_ff @(posedge clk_i) begin
    if (advance) begin
      if (step_q == '0) from_q <= route_i.from;
      if (last_word_o) to_q <= route_i.to;
      schedule_q <= {
        schedule_q[14:0],
        step_q < 16 ? word_i : expand(schedule_q[15], schedule_q[14], schedule_q[6], schedule_q[1])
      };
    end

    if (adding_q) begin
      automatic state_t sum = add_states(base, working_q);
      working_q <= sum;
      unique case (to_q)
        ContextSeed: seed_q <= sum;
        ContextStream: stream_q <= sum;
        ContextNode: node_q <= sum;
        default: digest_q <= sum;
      endcase
    end else if (advance) begin
      if (step_q == '0) working_q <= base;
      else working_q <= run_round(working_q, step_q, schedule_q[0]);
    end
  end

endmodule
