// SHA-512's compression function (FIPS 180-4, section 6.4.2). Vulkan does not promise 64-bit
// integers, so a word is a uvec2: x is its high half.

const uvec2 K512[80] = uvec2[](
    uvec2(0x428a2f98u, 0xd728ae22u), uvec2(0x71374491u, 0x23ef65cdu),
    uvec2(0xb5c0fbcfu, 0xec4d3b2fu), uvec2(0xe9b5dba5u, 0x8189dbbcu),
    uvec2(0x3956c25bu, 0xf348b538u), uvec2(0x59f111f1u, 0xb605d019u),
    uvec2(0x923f82a4u, 0xaf194f9bu), uvec2(0xab1c5ed5u, 0xda6d8118u),
    uvec2(0xd807aa98u, 0xa3030242u), uvec2(0x12835b01u, 0x45706fbeu),
    uvec2(0x243185beu, 0x4ee4b28cu), uvec2(0x550c7dc3u, 0xd5ffb4e2u),
    uvec2(0x72be5d74u, 0xf27b896fu), uvec2(0x80deb1feu, 0x3b1696b1u),
    uvec2(0x9bdc06a7u, 0x25c71235u), uvec2(0xc19bf174u, 0xcf692694u),
    uvec2(0xe49b69c1u, 0x9ef14ad2u), uvec2(0xefbe4786u, 0x384f25e3u),
    uvec2(0x0fc19dc6u, 0x8b8cd5b5u), uvec2(0x240ca1ccu, 0x77ac9c65u),
    uvec2(0x2de92c6fu, 0x592b0275u), uvec2(0x4a7484aau, 0x6ea6e483u),
    uvec2(0x5cb0a9dcu, 0xbd41fbd4u), uvec2(0x76f988dau, 0x831153b5u),
    uvec2(0x983e5152u, 0xee66dfabu), uvec2(0xa831c66du, 0x2db43210u),
    uvec2(0xb00327c8u, 0x98fb213fu), uvec2(0xbf597fc7u, 0xbeef0ee4u),
    uvec2(0xc6e00bf3u, 0x3da88fc2u), uvec2(0xd5a79147u, 0x930aa725u),
    uvec2(0x06ca6351u, 0xe003826fu), uvec2(0x14292967u, 0x0a0e6e70u),
    uvec2(0x27b70a85u, 0x46d22ffcu), uvec2(0x2e1b2138u, 0x5c26c926u),
    uvec2(0x4d2c6dfcu, 0x5ac42aedu), uvec2(0x53380d13u, 0x9d95b3dfu),
    uvec2(0x650a7354u, 0x8baf63deu), uvec2(0x766a0abbu, 0x3c77b2a8u),
    uvec2(0x81c2c92eu, 0x47edaee6u), uvec2(0x92722c85u, 0x1482353bu),
    uvec2(0xa2bfe8a1u, 0x4cf10364u), uvec2(0xa81a664bu, 0xbc423001u),
    uvec2(0xc24b8b70u, 0xd0f89791u), uvec2(0xc76c51a3u, 0x0654be30u),
    uvec2(0xd192e819u, 0xd6ef5218u), uvec2(0xd6990624u, 0x5565a910u),
    uvec2(0xf40e3585u, 0x5771202au), uvec2(0x106aa070u, 0x32bbd1b8u),
    uvec2(0x19a4c116u, 0xb8d2d0c8u), uvec2(0x1e376c08u, 0x5141ab53u),
    uvec2(0x2748774cu, 0xdf8eeb99u), uvec2(0x34b0bcb5u, 0xe19b48a8u),
    uvec2(0x391c0cb3u, 0xc5c95a63u), uvec2(0x4ed8aa4au, 0xe3418acbu),
    uvec2(0x5b9cca4fu, 0x7763e373u), uvec2(0x682e6ff3u, 0xd6b2b8a3u),
    uvec2(0x748f82eeu, 0x5defb2fcu), uvec2(0x78a5636fu, 0x43172f60u),
    uvec2(0x84c87814u, 0xa1f0ab72u), uvec2(0x8cc70208u, 0x1a6439ecu),
    uvec2(0x90befffau, 0x23631e28u), uvec2(0xa4506cebu, 0xde82bde9u),
    uvec2(0xbef9a3f7u, 0xb2c67915u), uvec2(0xc67178f2u, 0xe372532bu),
    uvec2(0xca273eceu, 0xea26619cu), uvec2(0xd186b8c7u, 0x21c0c207u),
    uvec2(0xeada7dd6u, 0xcde0eb1eu), uvec2(0xf57d4f7fu, 0xee6ed178u),
    uvec2(0x06f067aau, 0x72176fbau), uvec2(0x0a637dc5u, 0xa2c898a6u),
    uvec2(0x113f9804u, 0xbef90daeu), uvec2(0x1b710b35u, 0x131c471bu),
    uvec2(0x28db77f5u, 0x23047d84u), uvec2(0x32caab7bu, 0x40c72493u),
    uvec2(0x3c9ebe0au, 0x15c9bebcu), uvec2(0x431d67c4u, 0x9c100d4cu),
    uvec2(0x4cc5d4beu, 0xcb3e42b6u), uvec2(0x597f299cu, 0xfc657e2au),
    uvec2(0x5fcb6fabu, 0x3ad6faecu), uvec2(0x6c44198cu, 0x4a475817u));

uvec2 add(uvec2 a, uvec2 b) {
  uvec2 sum = a + b;
  return uvec2(sum.x + uint(sum.y < a.y), sum.y);
}

// For 1 to 31 bits. A longer rotation starts from `x.yx`, which is a rotation by 32.
uvec2 rotate(uvec2 x, uint bits) { return x >> bits | x.yx << (32 - bits); }

uvec2 shift(uvec2 x, uint bits) { return x >> bits | uvec2(0, x.x << (32 - bits)); }

void sha512_compress(inout uvec2 state[8], uvec2 w[16]) {
  uvec2 a = state[0], b = state[1], c = state[2], d = state[3];
  uvec2 e = state[4], f = state[5], g = state[6], h = state[7];
  // Sixteen rounds make every index of w a constant. All 80 would only be slower to compile.
  [[dont_unroll]] for (uint first = 0; first < 80; first += 16) {
    [[unroll]] for (uint t = 0; t < 16; t++) {
      uvec2 t1 = add(add(h, rotate(e, 14) ^ rotate(e, 18) ^ rotate(e.yx, 9)),
                     add(add(g ^ (e & (f ^ g)), K512[first + t]), w[t]));
      uvec2 t2 = add(rotate(a, 28) ^ rotate(a.yx, 2) ^ rotate(a.yx, 7), b ^ ((a ^ b) & (b ^ c)));
      h = g, g = f, f = e, e = add(d, t1);
      d = c, c = b, b = a, a = add(t1, t2);
    }
    if (first == 64) break;
    [[unroll]] for (uint t = 0; t < 16; t++) {
      uvec2 x = w[(t + 1) % 16], y = w[(t + 14) % 16];
      w[t] = add(add(w[t], rotate(x, 1) ^ rotate(x, 8) ^ shift(x, 7)),
                 add(w[(t + 9) % 16], rotate(y, 19) ^ rotate(y.yx, 29) ^ shift(y, 6)));
    }
  }
  uvec2 sums[8] = uvec2[](a, b, c, d, e, f, g, h);
  [[unroll]] for (uint i = 0; i < 8; i++) state[i] = add(state[i], sums[i]);
}
