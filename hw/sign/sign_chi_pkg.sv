// Keccak's chi on three shares: the threshold implementation of Bertoni, Daemen, Peeters and Van
// Assche, made uniform by Daemen's "changing of the guards" (CHES 2017).
package sign_chi_pkg;
  import keccak_pkg::lane_t;

  // 64 rows side by side.
  typedef lane_t [4:0] plane_t;
  // Bits 3 and 4 of the second and the third share of the row before.
  typedef struct packed {lane_t [4:3] b, c;} guards_t;

  // One share of the output, from the two other shares of the input.
  function automatic plane_t chi_share(plane_t p, plane_t q);
    plane_t share;
    for (int x = 0; x < 5; x++) begin
      share[x] = p[x] ^ (~p[(x+1)%5] & p[(x+2)%5]) ^ (p[(x+1)%5] & q[(x+2)%5]) ^
          (p[(x+2)%5] & q[(x+1)%5]);
    end
    return share;
  endfunction

  /* verilator lint_off UNUSEDSIGNAL */  // the other bits
  function automatic guards_t guards_from(plane_t [2:0] shares);
    return '{b: shares[1][4:3], c: shares[2][4:3]};
  endfunction
  /* verilator lint_on UNUSEDSIGNAL */

  // A row's shares and guards determine, and are determined by, its output and the next row's guards.
  function automatic plane_t [2:0] shared_chi(plane_t [2:0] shares, guards_t guards);
    plane_t [2:0] result;
    for (int i = 0; i < 3; i++) result[i] = chi_share(shares[(i+1)%3], shares[(i+2)%3]);
    result[0][4:3] ^= guards.b ^ guards.c;
    result[1][4:3] ^= guards.c;
    result[2][4:3] ^= guards.b;
    return result;
  endfunction

endpackage
