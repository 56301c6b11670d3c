// The compression function of SHA-256 or SHA-512, at one or two rounds a step. A block comes in
// beats, of a word for each round of a step.
//
// Step 0 takes the first beat and loads the state. Step t runs the rounds of beat t - 1, and takes
// beat t while the block has one. One more cycle adds the result into its context. A block that goes
// on from that context shares the cycle, and at two rounds a step so does one that starts where the
// last one started, as the hashes of a chain do.
module sha2_core
  import sha2_pkg::*;
#(
    parameter int unsigned WordBits = 32,
    parameter int unsigned RoundsPerStep = 1
) (
    input logic clk_i,
    input logic rst_ni,

    input logic beat_valid_i,
    input logic [RoundsPerStep*WordBits-1:0] beat_i,  // The first word is the top one.
    input route_t route_i,
    output logic beat_ready_o,
    output logic last_beat_o,

    output logic                  idle_o,
    output logic                  error_o,
    output logic                  digest_written_o,
    output logic [8*WordBits-1:0] digest_o
);

  typedef logic [WordBits-1:0] word_t;
  typedef word_t [RoundsPerStep-1:0] beat_t;
  typedef struct packed {word_t a, b, c, d, e, f, g, h;} state_t;

  localparam bit Wide = WordBits == 64;
  localparam int unsigned Beats = 16 / RoundsPerStep;
  localparam int unsigned Steps = (Wide ? 80 : 64) / RoundsPerStep;
  localparam int unsigned LgSteps = $clog2(Steps);

  typedef logic [$clog2(Steps+1)-1:0] step_t;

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

  function automatic beat_t next_beat(word_t [15:0] w);
    beat_t beat;
    for (int i = 0; i < RoundsPerStep; i++) begin
      beat[RoundsPerStep-1-i] = expand(w[15-i], w[14-i], w[6-i], w[1-i]);
    end
    return beat;
  endfunction

  // A sum whose carries are not yet propagated. Adding to it takes two gates at any width, so a
  // round has one carry chain from end to end, and its latest terms come last.
  typedef struct packed {word_t bits, carries;} saved_t;

  function automatic saved_t add_saved(saved_t sum, word_t term);
    word_t half = sum.bits ^ sum.carries;
    return {half ^ term, ((sum.bits & sum.carries) | (half & term)) << 1};
  endfunction

  // Step 3.
  function automatic state_t run_round(state_t s, word_t k, word_t w);
    word_t sum0, sum1, choice, majority;
    saved_t t1, a, e;
    sum0 = rotr(s.a, Wide ? 28 : 2) ^ rotr(s.a, Wide ? 34 : 13) ^ rotr(s.a, Wide ? 39 : 22);
    sum1 = rotr(s.e, Wide ? 14 : 6) ^ rotr(s.e, Wide ? 18 : 11) ^ rotr(s.e, Wide ? 41 : 25);
    choice = (s.e & s.f) | (~s.e & s.g);
    majority = (s.a & s.b) | (s.c & (s.a | s.b));
    t1 = add_saved(add_saved(add_saved({s.h, w}, k), choice), sum1);
    e = add_saved(t1, s.d);
    a = add_saved(add_saved(t1, majority), sum0);
    return {word_t'(a.bits + a.carries), s.a, s.b, s.c, word_t'(e.bits + e.carries), s.e, s.f, s.g};
  endfunction

  function automatic state_t run_step(state_t s, beat_t k, beat_t w);
    for (int i = RoundsPerStep - 1; i >= 0; i--) s = run_round(s, k[i], w[i]);
    return s;
  endfunction

  // By the low bits of the step, so that no subtraction comes before the rounds.
  function automatic beat_t [2**LgSteps-1:0] step_constants();
    step_constants = '0;
    for (int round = 0; round < Steps * RoundsPerStep; round++) begin
      int step = round / RoundsPerStep + 1;
      int word = RoundsPerStep - 1 - round % RoundsPerStep;
      step_constants[step%2**LgSteps][word] = RoundConstants[79-round][63-:WordBits];
    end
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
  localparam beat_t [2**LgSteps-1:0] StepConstants = step_constants();

  step_t step_d, step_q, step_inverse_d, step_inverse_q;
  logic adding_q, adding_inverse_d, adding_inverse_q;
  logic advance, loading, last_step, continues, restarts;
  context_e from_q, to_q;

  state_t working_q, seed_q, stream_q, node_q, digest_q, base;
  word_t [15:0] schedule_q;  // Index 0 is the newest word.

  assign continues = route_i.from == to_q;
  assign restarts = RoundsPerStep > 1 && route_i.from == from_q && !continues;
  assign loading = step_q < step_t'(Beats);
  assign beat_ready_o = adding_q ? continues || restarts : loading;
  assign last_beat_o = step_q == step_t'(Beats - 1);
  assign last_step = step_q >= step_t'(Steps);
  assign advance = !loading || (beat_valid_i && beat_ready_o);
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
  // A hash that is cut short can be inverted, so the steps are also counted down. A hash that is
  // never added leaves the last digest in place of its own, so that flag has a copy too.
  assign error_o = step_q != ~step_inverse_q || adding_q == adding_inverse_q ||
      (adding_q && step_q != '0);

  assign step_d = last_step ? '0 : step_q + 1'b1;
  cairn_barrier #(
      .Width($bits(step_t) + 1)
  ) u_inverse_barrier (
      .in_i ({last_step ? step_t'('1) : step_inverse_q - 1'b1, !last_step}),
      .out_o({step_inverse_d, adding_inverse_d})
  );

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      step_q <= '0;
      step_inverse_q <= '1;
      adding_q <= 1'b0;
      adding_inverse_q <= 1'b1;
    end else begin
      adding_q <= last_step;
      adding_inverse_q <= adding_inverse_d;
      if (advance) begin
        step_q <= step_d;
        step_inverse_q <= step_inverse_d;
      end
    end
  end

  always_ff @(posedge clk_i) begin
    if (advance) begin
      if (step_q == '0) from_q <= route_i.from;
      if (last_beat_o) to_q <= route_i.to;
      schedule_q <= {schedule_q[15-RoundsPerStep:0], loading ? beat_i : next_beat(schedule_q)};
    end

    if (adding_q) begin
      automatic state_t sum = add_states(base, working_q);
      working_q <= restarts ? base : sum;
      unique case (to_q)
        ContextSeed: seed_q <= sum;
        ContextStream: stream_q <= sum;
        ContextNode: node_q <= sum;
        default: digest_q <= sum;
      endcase
    end else if (advance) begin
      if (step_q == '0) working_q <= base;
      else
        working_q <= run_step(
            working_q, StepConstants[LgSteps'(step_q)], schedule_q[RoundsPerStep-1:0]
        );
    end
  end

endmodule
