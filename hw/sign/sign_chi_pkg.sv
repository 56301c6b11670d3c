// Keccak's chi on three shares: the threshold implementation of Bertoni, Daemen, Peeters and Van
// Assche, made uniform by Daemen's "changing of the guards" (CHES 2017).
//
// A row's guards are bits 3 and 4 of the second and the third share of the row before. Its shares
// and guards determine, and are determined by, its output and the next row's guards.
package sign_chi_pkg;
  import keccak_pkg::lane_t;

  // Bit x of one share of the output, for 64 rows. `p` and `q` are the next two shares of the input,
  // at x, x + 1 and x + 2.
  function automatic lane_t chi_share(lane_t p0, lane_t p1, lane_t p2, lane_t q1, lane_t q2);
    return p0 ^ (~p1 & p2) ^ (p1 & q2) ^ (p2 & q1);
  endfunction

  // What bit x of that share gets of its two guards.
  function automatic lane_t guard(int share, int x, lane_t b, lane_t c);
    if (x < 3) return '0;
    return (share != 1 ? b : '0) ^ (share != 2 ? c : '0);
  endfunction

endpackage
