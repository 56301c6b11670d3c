// The functions of SHA-256 (FIPS 180-4), and the port of its core.
package sha256_pkg;

  // The chaining values that the core keeps. A block starts from one and is added into one.
  typedef enum logic [2:0] {
    ContextInitial,  // start only
    ContextSeed,
    ContextStream,
    ContextNode,     // between the blocks of a long node hash
    ContextDigest    // end only
  } context_e;

  // `from` counts with the first word of a block, and `to` with the last.
  typedef struct packed {
    context_e    from;
    context_e    to;
    logic [31:0] data;
  } block_word_t;

  typedef struct packed {logic [31:0] a, b, c, d, e, f, g, h;} state_t;

  // Section 5.3.3.
  localparam state_t InitialState = {
    128'h6a09e667_bb67ae85_3c6ef372_a54ff53a, 128'h510e527f_9b05688c_1f83d9ab_5be0cd19
  };

  // Section 4.2.2. The first constant has the highest index.
  localparam logic [63:0][31:0] RoundConstants = {
    128'h428a2f98_71374491_b5c0fbcf_e9b5dba5,
    128'h3956c25b_59f111f1_923f82a4_ab1c5ed5,
    128'hd807aa98_12835b01_243185be_550c7dc3,
    128'h72be5d74_80deb1fe_9bdc06a7_c19bf174,
    128'he49b69c1_efbe4786_0fc19dc6_240ca1cc,
    128'h2de92c6f_4a7484aa_5cb0a9dc_76f988da,
    128'h983e5152_a831c66d_b00327c8_bf597fc7,
    128'hc6e00bf3_d5a79147_06ca6351_14292967,
    128'h27b70a85_2e1b2138_4d2c6dfc_53380d13,
    128'h650a7354_766a0abb_81c2c92e_92722c85,
    128'ha2bfe8a1_a81a664b_c24b8b70_c76c51a3,
    128'hd192e819_d6990624_f40e3585_106aa070,
    128'h19a4c116_1e376c08_2748774c_34b0bcb5,
    128'h391c0cb3_4ed8aa4a_5b9cca4f_682e6ff3,
    128'h748f82ee_78a5636f_84c87814_8cc70208,
    128'h90befffa_a4506ceb_bef9a3f7_c67178f2
  };

  function automatic logic [31:0] rotate_right(logic [31:0] x, int unsigned count);
    return (x >> count) | (x << (32 - count));
  endfunction

  // Section 6.2.2, step 1: W[t] from W[t-16], W[t-15], W[t-7] and W[t-2].
  function automatic logic [31:0] expand(logic [31:0] w16, logic [31:0] w15, logic [31:0] w7,
                                         logic [31:0] w2);
    logic [31:0] sigma0, sigma1;
    sigma0 = rotate_right(w15, 7) ^ rotate_right(w15, 18) ^ (w15 >> 3);
    sigma1 = rotate_right(w2, 17) ^ rotate_right(w2, 19) ^ (w2 >> 10);
    return w16 + sigma0 + w7 + sigma1;
  endfunction

  // Section 6.2.2, step 3.
  function automatic state_t run_round(state_t s, logic [5:0] round, logic [31:0] w);
    logic [31:0] sum0, sum1, choice, majority, t1;
    sum0 = rotate_right(s.a, 2) ^ rotate_right(s.a, 13) ^ rotate_right(s.a, 22);
    sum1 = rotate_right(s.e, 6) ^ rotate_right(s.e, 11) ^ rotate_right(s.e, 25);
    choice = (s.e & s.f) | (~s.e & s.g);
    majority = (s.a & s.b) | (s.c & (s.a | s.b));
    t1 = s.h + w + choice + sum1 + RoundConstants[~round];
    return
    '{a: t1 + sum0 + majority, b: s.a, c: s.b, d: s.c, e: s.d + t1, f: s.e, g: s.f, h: s.g}
    ;
  endfunction

  // Section 6.2.2, step 4.
  function automatic state_t add_states(state_t x, state_t y);
    state_t sum;
    for (int i = 0; i < 8; i++) sum[32*i+:32] = x[32*i+:32] + y[32*i+:32];
    return sum;
  endfunction

endpackage
