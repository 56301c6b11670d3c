// One round of Keccak-f[1600] (FIPS 202, section 3). Byte i of a state is bits 8i + 7 to 8i.
package keccak_pkg;

  typedef logic [63:0] lane_t;
  typedef lane_t [24:0] state_t;  // Lane (x, y) has the index x + 5y.
  typedef lane_t lanes_t[25];  // The same. A simulator is far quicker with these.

  localparam int unsigned Rounds = 24;
  localparam int unsigned RateWords = 34;  // SHAKE256's 136 bytes
  localparam logic [7:0] ShakeSuffix = 8'h1f;  // with the first bit of the padding

  // Algorithm 2.
  function automatic logic [24:0][5:0] rho_offsets();
    int x = 1, y = 0;
    rho_offsets = '0;
    for (int t = 0; t < 24; t++) begin
      int next_y = (2 * x + 3 * y) % 5;
      rho_offsets[x+5*y] = 6'((t + 1) * (t + 2) / 2);
      x = y;
      y = next_y;
    end
  endfunction

  // Algorithms 5 and 6. Bit j of an entry is bit 2^j - 1 of the constant, whose others are zero.
  // Entry 0 is unused: the core counts its rounds from 1.
  function automatic logic [31:0][6:0] iota_bits();
    logic [7:0] lfsr = 8'h01;
    iota_bits = '0;
    for (int round = 1; round <= Rounds; round++) begin
      for (int j = 0; j < 7; j++) begin
        iota_bits[round][j] = lfsr[0];
        lfsr = (lfsr << 1) ^ (lfsr[7] ? 8'h71 : 8'h00);
      end
    end
  endfunction

  localparam logic [24:0][5:0] RhoOffsets = rho_offsets();
  localparam logic [31:0][6:0] IotaBits = iota_bits();

  function automatic lane_t rotate_left(lane_t lane, logic [5:0] count);
    return (lane << count) | (lane >> (64 - count));
  endfunction

  // Theta, rho and pi.
  function automatic lanes_t run_linear_steps(state_t state);
    lane_t parity[5], theta[5];
    lanes_t moved;
    for (int x = 0; x < 5; x++) begin
      parity[x] = state[x] ^ state[x+5] ^ state[x+10] ^ state[x+15] ^ state[x+20];
    end
    for (int x = 0; x < 5; x++) theta[x] = parity[(x+4)%5] ^ rotate_left(parity[(x+1)%5], 1);
    for (int i = 0; i < 25; i++) begin
      moved[i/5+5*((2*i+3*(i/5))%5)] = rotate_left(state[i] ^ theta[i%5], RhoOffsets[i]);
    end
    return moved;
  endfunction

  function automatic lane_t round_constant(logic [4:0] round);
    round_constant = '0;
    for (int j = 0; j < 7; j++) round_constant[2**j-1] = IotaBits[round][j];
  endfunction

  // Algorithm 7.
  function automatic state_t run_round(state_t state, logic [4:0] round);
    lanes_t moved = run_linear_steps(state);
    for (int i = 0; i < 25; i++) begin
      state[i] = moved[i] ^ (~moved[i/5*5+(i+1)%5] & moved[i/5*5+(i+2)%5]);
    end
    state[0] ^= round_constant(round);
    return state;
  endfunction

endpackage
