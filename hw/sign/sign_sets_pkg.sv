// The parameter sets of FIPS 205, table 2. All have w = 16.
package sign_sets_pkg;

  typedef struct packed {
    logic       sha2;
    logic [3:0] node_words;   // n / 4
    logic [4:0] top_layer;    // d - 1
    logic [3:0] tree_height;  // h'
    logic [3:0] fors_height;  // a
    logic [5:0] fors_trees;   // k
    // Where the indices of the tree and the leaf start in the digest (algorithm 19), in bits.
    logic [8:0] tree_bit;
    logic [8:0] leaf_bit;
  } params_t;

  localparam logic [3:0] FirstShakeSet = 6;
  localparam logic [3:0] Sets = 12;

  function automatic int whole_bytes(int bits);
    return (bits + 7) / 8 * 8;
  endfunction

  function automatic params_t shape(int n, int d, int h, int a, int k);
    int tree_end = whole_bytes(k * a) + whole_bytes((d - 1) * h);
    return
    '{
        sha2: 1'b0,
        node_words: 4'(n / 4),
        top_layer: 5'(d - 1),
        tree_height: 4'(h),
        fors_height: 4'(a),
        fors_trees: 6'(k),
        tree_bit: 9'(tree_end - (d - 1) * h),
        leaf_bit: 9'(tree_end + whole_bytes(h) - h)
    }
    ;
  endfunction

  // A build with one family says so, and loses the other's logic.
  function automatic params_t params_of(logic [3:0] set, logic has_sha2, logic has_shake);
    params_t params;
    unique case (set)
      0, 6: params = shape(16, 7, 9, 12, 14);
      1, 7: params = shape(16, 22, 3, 6, 33);
      2, 8: params = shape(24, 7, 9, 14, 17);
      3, 9: params = shape(24, 22, 3, 8, 33);
      4, 10: params = shape(32, 8, 8, 14, 22);
      default: params = shape(32, 17, 4, 9, 35);
    endcase
    params.sha2 = !has_shake || (has_sha2 && set < FirstShakeSet);
    return params;
  endfunction

  // `cores` is the engine's parameter.
  function automatic logic is_built(logic [3:0] set, logic [2:0] cores);
    if (set >= FirstShakeSet) return set < Sets && cores[hash_pkg::CoreKeccak];
    return cores[hash_pkg::CoreSha256] && (set < 2 || cores[hash_pkg::CoreSha512]);
  endfunction

  // len1 and len, of section 5.
  function automatic logic [6:0] message_chains(logic [3:0] node_words);
    return {node_words, 3'b0};
  endfunction

  function automatic logic [6:0] chains(logic [3:0] node_words);
    return message_chains(node_words) + 7'd3;
  endfunction

endpackage
