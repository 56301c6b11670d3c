// The constants of SHA-512 (FIPS 180-4), whose top halves are SHA-256's, and the port of their core.
package sha2_pkg;

  // The chaining values that a core keeps. A block starts from one and is added into one.
  typedef enum logic [2:0] {
    ContextInitial,  // start only
    ContextSeed,
    ContextStream,
    ContextNode,     // between the blocks of a long node hash
    ContextDigest    // end only
  } context_e;

  // `from` counts with the first word of a block, and `to` with the last.
  typedef struct packed {
    context_e from;
    context_e to;
  } route_t;

  // Section 5.3.5. The first word has the highest index.
  localparam logic [7:0][63:0] InitialWords = {
    256'h6a09e667f3bcc908_bb67ae8584caa73b_3c6ef372fe94f82b_a54ff53a5f1d36f1,
    256'h510e527fade682d1_9b05688c2b3e6c1f_1f83d9abfb41bd6b_5be0cd19137e2179
  };

  // Section 4.2.3. The first constant has the highest index.
  localparam logic [79:0][63:0] RoundConstants = {
    256'h428a2f98d728ae22_7137449123ef65cd_b5c0fbcfec4d3b2f_e9b5dba58189dbbc,
    256'h3956c25bf348b538_59f111f1b605d019_923f82a4af194f9b_ab1c5ed5da6d8118,
    256'hd807aa98a3030242_12835b0145706fbe_243185be4ee4b28c_550c7dc3d5ffb4e2,
    256'h72be5d74f27b896f_80deb1fe3b1696b1_9bdc06a725c71235_c19bf174cf692694,
    256'he49b69c19ef14ad2_efbe4786384f25e3_0fc19dc68b8cd5b5_240ca1cc77ac9c65,
    256'h2de92c6f592b0275_4a7484aa6ea6e483_5cb0a9dcbd41fbd4_76f988da831153b5,
    256'h983e5152ee66dfab_a831c66d2db43210_b00327c898fb213f_bf597fc7beef0ee4,
    256'hc6e00bf33da88fc2_d5a79147930aa725_06ca6351e003826f_142929670a0e6e70,
    256'h27b70a8546d22ffc_2e1b21385c26c926_4d2c6dfc5ac42aed_53380d139d95b3df,
    256'h650a73548baf63de_766a0abb3c77b2a8_81c2c92e47edaee6_92722c851482353b,
    256'ha2bfe8a14cf10364_a81a664bbc423001_c24b8b70d0f89791_c76c51a30654be30,
    256'hd192e819d6ef5218_d69906245565a910_f40e35855771202a_106aa07032bbd1b8,
    256'h19a4c116b8d2d0c8_1e376c085141ab53_2748774cdf8eeb99_34b0bcb5e19b48a8,
    256'h391c0cb3c5c95a63_4ed8aa4ae3418acb_5b9cca4f7763e373_682e6ff3d6b2b8a3,
    256'h748f82ee5defb2fc_78a5636f43172f60_84c87814a1f0ab72_8cc702081a6439ec,
    256'h90befffa23631e28_a4506cebde82bde9_bef9a3f7b2c67915_c67178f2e372532b,
    256'hca273eceea26619c_d186b8c721c0c207_eada7dd6cde0eb1e_f57d4f7fee6ed178,
    256'h06f067aa72176fba_0a637dc5a2c898a6_113f9804bef90dae_1b710b35131c471b,
    256'h28db77f523047d84_32caab7b40c72493_3c9ebe0a15c9bebc_431d67c49c100d4c,
    256'h4cc5d4becb3e42b6_597f299cfc657e2a_5fcb6fab3ad6faec_6c44198c4a475817
  };

endpackage
